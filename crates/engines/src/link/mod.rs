//! The last steps that every engine takes, from a checked program to a linked one.

mod copies;
mod initializers;
mod slots;
mod split_samplers;
mod stages;
mod texture_types;
mod undefined;
mod varyings;

use shaderport_ir::Program;
use shaderport_source::{Diagnostics, Failed};

/// Links a program whose entry points and conventions are set.
pub(crate) fn finish(program: &mut Program, diagnostics: &mut Diagnostics) -> Result<(), Failed> {
    let errors = diagnostics.error_count();
    let status = |diagnostics: &Diagnostics| {
        if diagnostics.error_count() == errors { Ok(()) } else { Err(Failed) }
    };
    split_samplers::split_samplers(program, diagnostics)?;
    copies::copy_written_inputs(program);
    initializers::run_in_entry_points(program);
    let usages = program.prune();
    varyings::keep_unused_private(program, &usages);
    undefined::warn(program, diagnostics);
    texture_types::settle(program, diagnostics);
    stages::check(program, &usages, diagnostics);
    status(diagnostics)?;
    order_engine_uniforms(program);
    slots::assign(program, diagnostics);
    status(diagnostics)
}

/// A template's uniforms arrive in the order they were reached, which an edit to the shader would change.
fn order_engine_uniforms(program: &mut Program) {
    for (_, buffer) in program.buffers.iter_mut() {
        let place_in_template =
            |id: &_| Some(program.variables[*id].span).filter(|span| !span.is_users());
        buffer.members.sort_by_key(place_in_template);
    }
}
