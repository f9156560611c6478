//! Not written yet.

use shaderport_source::{Diagnostics, Failed};

pub(super) fn run(_: &mut shaderport_ir::Program, _: &mut Diagnostics) -> Result<(), Failed> {
    Ok(())
}
