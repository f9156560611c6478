//! Makes a storage buffer that the vertex stage uses and nothing writes read-only, as WebGPU demands.

use std::borrow::Cow;

use shaderport_ir::{Access, BufferKind, Program, Stage, Usage};

pub(super) fn run(program: &mut Cow<'_, Program>) {
    let writable = BufferKind::Storage(Access::ReadWrite);
    if program.buffers.iter().all(|(_, buffer)| buffer.kind != writable) {
        return;
    }
    let (vertex, all) = (Usage::of_stage(program, Stage::Vertex), Usage::of_program(program));
    for id in program.buffers.ids() {
        let buffer = &program[id];
        if buffer.kind == writable
            && buffer.members.iter().any(|&member| vertex.uses(member))
            && !buffer.members.iter().any(|&member| all.writes(member))
        {
            program.to_mut()[id].kind = BufferKind::Storage(Access::Read);
        }
    }
}
