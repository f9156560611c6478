//! The rewrites, and each target's list of them.

mod buffer_layout;
mod expand_builtins;

use std::borrow::Cow;

use shaderport_ir::{Program, VariableId};
use shaderport_source::{Diagnostics, Failed};

use crate::prepare::Prepared;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Api {
    WebGpu,
    OpenGl,
}

/// A separate texture with a sampler that reads it. OpenGL has only `combined`, WebGPU only the others.
pub(crate) struct Pair {
    pub(crate) texture: VariableId,
    /// `None` if the texture is only fetched from or measured.
    pub(crate) sampler: Option<VariableId>,
    pub(crate) combined: VariableId,
}

/// What changes the interface, and so must be the same for every target.
pub(crate) fn for_all(_: &mut Cow<'_, Program>) -> Vec<Pair> {
    Vec::new()
}

/// A program that naga's IR can hold.
pub(crate) fn for_naga(
    prepared: &Prepared<'_>,
    _: Api,
    diagnostics: &mut Diagnostics,
) -> Result<Program, Failed> {
    let mut program = Program::clone(&prepared.program);
    buffer_layout::run(&mut program, diagnostics)?;
    expand_builtins::run(&mut program);
    Ok(program)
}
