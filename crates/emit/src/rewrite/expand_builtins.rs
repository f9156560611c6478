//! Not written yet.

pub(super) fn run(_: &mut shaderport_ir::Program) {}
