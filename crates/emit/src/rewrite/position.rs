//! Gives a position to a vertex stage that writes none, since WebGPU and Vulkan demand one.

use shaderport_ir::{Expr, Program, Stage, Storage, SystemValue, Type};

use super::edit::{assign, at_start};

pub(super) fn run(program: &mut Program) {
    let storage = Storage::System(SystemValue::Position);
    if let Some(entry) = program.entry_point(Stage::Vertex).map(|entry| entry.function)
        && program.globals().all(|(_, variable)| variable.storage != storage)
    {
        let position = program.system(SystemValue::Position);
        at_start(program, entry, vec![assign(program.read(position), Expr::zero(Type::VEC4))]);
    }
}
