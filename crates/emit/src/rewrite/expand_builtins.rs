//! Not written yet.

pub(super) fn apply(_: &mut shaderport_ir::Program) {}
