//! An engine's varying that the fragment stage never uses is only a global of the vertex stage.

use shaderport_ir::{Program, Stage, Storage, Usage};

pub(super) fn keep_unused_private(program: &mut Program) {
    let is_engines = |variable: &shaderport_ir::Variable| {
        matches!(variable.storage, Storage::Varying(_)) && !variable.span.is_users()
    };
    if program.entry_points.len() < 2
        || !program.variables.iter().any(|(_, variable)| is_engines(variable))
    {
        return;
    }
    let fragment = Usage::of_stage(program, Stage::Fragment);
    let unused = program
        .variables
        .iter_mut()
        .filter(|(id, variable)| is_engines(variable) && !fragment.uses(*id));
    unused.for_each(|(_, variable)| variable.storage = Storage::Private);
}
