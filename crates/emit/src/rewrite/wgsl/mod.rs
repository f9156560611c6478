//! WGSL's rewrites. They start from a program that naga can hold.

mod constant_errors;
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

use shaderport_ir::{Level, Program};
use shaderport_source::Diagnostics;

pub(crate) use self::entry_points::{Bindings, Bound, builtin_name};
pub(crate) use self::loops::{has_simple_step, negated};
pub(crate) use self::unsupported::check;
use super::{level_zero, missing_returns};

/// Afterwards each statement and expression has a direct spelling in WGSL.
pub(crate) fn run(program: &mut Program, diagnostics: &mut Diagnostics) -> Bindings {
    points::run(program, diagnostics);
    level_zero::run(program, &[Level::Automatic, Level::Bias]);
    samplers::run(program);
    // Before statements, so that outputs that become locals are passed by pointer.
    let bindings = entry_points::run(program);
    // Before constant errors, which would take a label's constness away.
    switches::run(program);
    constant_errors::run(program);
    statements::run(program);
    operands::run(program);
    parameters::run(program);
    missing_returns::run(program);
    bindings
}
