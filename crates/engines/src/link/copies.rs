//! Cg may assign to a uniform. Each such uniform gets a private copy, which the code then uses.

use rustc_hash::FxHashMap;
use shaderport_ir::{BufferKind, Program, Storage, Usage, Variable, VariableId};

pub(super) fn copy_written_inputs(program: &mut Program) {
    let usage = Usage::of_program(program);
    let is_written_uniform = |id: &VariableId| {
        let buffer = program[*id].storage.uniform().map(|uniform| &program[uniform.buffer]);
        usage.writes(*id)
            && buffer.is_some_and(|buffer| !matches!(buffer.kind, BufferKind::Storage(_)))
    };
    let written: Vec<_> = program.globals().map(|(id, _)| id).filter(is_written_uniform).collect();
    if written.is_empty() {
        return;
    }
    let mut copies = FxHashMap::default();
    for &id in &written {
        let Variable { name, ty, span, .. } = &program[id];
        let copy = Variable {
            initializer: Some(program.read(id)),
            span: *span,
            ..Variable::new(format!("{name}_copy"), *ty, Storage::Private)
        };
        copies.insert(id, program.variables.add(copy));
    }
    program.edit_bodies(|_, _, body| body.rename_variables(&copies));
}
