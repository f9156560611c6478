//! WGSL's rewrites. They start from a program that naga can hold.

mod barriers;
mod constant_errors;
mod divergence;
mod entry_points;
mod loops;
mod operands;
mod parameters;
mod points;
mod samplers;
mod statements;
mod switches;
mod swizzle_stores;
mod unsupported;

use rustc_hash::FxHashSet;
use shaderport_ir::{Level, Program, Usage, VariableId};
use shaderport_source::{Diagnostics, Failed};

pub(crate) use self::entry_points::{Bindings, Bound, builtin_name, location};
pub(crate) use self::loops::{has_simple_step, negated};
pub(crate) use self::unsupported::check;
use super::{late_declarations, level_zero, localize, missing_returns};

/// What the tree has no place for.
pub(crate) struct Adapted {
    pub(crate) bindings: Bindings,
    /// From before statements were moved.
    pub(crate) usage: Usage,
    /// Locals that are `var` even where `usage` has no write to them.
    pub(crate) variable: FxHashSet<VariableId>,
}

/// Afterwards each statement and expression has a direct spelling in WGSL.
pub(crate) fn run(program: &mut Program, diagnostics: &mut Diagnostics) -> Result<Adapted, Failed> {
    divergence::check(program, diagnostics)?;
    barriers::run(program, diagnostics)?;
    points::run(program, diagnostics);
    level_zero::run(program, &[Level::Automatic, Level::Bias]);
    localize::run(program);
    samplers::run(program);
    // Before statements, so that outputs that become locals are passed by pointer.
    let bindings = entry_points::run(program);
    late_declarations::run(program);
    // Before constant errors, which would take a label's constness away.
    switches::run(program);
    let mut variable = constant_errors::run(program);
    let usage = Usage::of_program(program);
    statements::run(program, &usage, &mut variable);
    operands::run(program);
    parameters::run(program, &usage);
    missing_returns::run(program);
    Ok(Adapted { bindings, usage, variable })
}
