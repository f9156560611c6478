//! The printer.

use shaderport_source::{Diagnostics, Failed, Span};

use crate::prepare::Prepared;
use crate::{File, GlslVersion};

pub(crate) fn wgsl(_: &Prepared<'_>, diagnostics: &mut Diagnostics) -> Result<Vec<File>, Failed> {
    Err(diagnostics.error(Span::NONE, "WGSL is not written yet"))
}

pub(crate) fn glsl(
    _: &Prepared<'_>,
    _es: bool,
    _: Option<GlslVersion>,
    diagnostics: &mut Diagnostics,
) -> Result<Vec<File>, Failed> {
    Err(diagnostics.error(Span::NONE, "GLSL is not written yet"))
}
