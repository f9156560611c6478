//! Gives each storage buffer an access that the targets accept for what is done with it.

use std::borrow::Cow;

use shaderport_ir::{Access, BufferKind, Program, Stage, Usage};

pub(super) fn run(program: &mut Cow<'_, Program>) {
    let is_writable = |kind| matches!(kind, BufferKind::Storage(Access::ReadWrite | Access::Write));
    if !program.buffers.iter().any(|(_, buffer)| is_writable(buffer.kind)) {
        return;
    }
    let (vertex, all) = (Usage::of_stage(program, Stage::Vertex), Usage::of_program(program));
    for id in program.buffers.ids() {
        let any = |usage, test: fn(&Usage, _) -> bool| {
            program[id].members.iter().any(|&member| test(usage, member))
        };
        let access = match program[id].kind {
            // WebGPU's vertex stage takes no other kind.
            kind if is_writable(kind) && any(&vertex, Usage::uses) && !any(&all, Usage::writes) => {
                Access::Read
            }
            // Some drivers let a shader read what it declared `writeonly`.
            BufferKind::Storage(Access::Write) if any(&all, Usage::reads) => Access::ReadWrite,
            _ => continue,
        };
        program.to_mut()[id].kind = BufferKind::Storage(access);
    }
}
