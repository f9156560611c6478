//! SPIR-V, through naga.

use shaderport_ir::Program;
use shaderport_source::{Diagnostics, Failed, Span};

use crate::File;
use crate::prepare::Prepared;

pub(crate) struct Module;

pub(crate) fn lower(_: &Program, _: &mut Diagnostics) -> Result<Module, Failed> {
    Ok(Module)
}

pub(crate) fn vulkan(_: &Prepared<'_>, diagnostics: &mut Diagnostics) -> Result<Vec<File>, Failed> {
    Err(diagnostics.error(Span::NONE, "SPIR-V is not written yet"))
}

pub(crate) fn opengl(_: &Prepared<'_>, diagnostics: &mut Diagnostics) -> Result<Vec<File>, Failed> {
    Err(diagnostics.error(Span::NONE, "SPIR-V is not written yet"))
}
