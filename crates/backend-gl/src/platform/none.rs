//! Apple's systems have no EGL, so the OpenGL backends find no adapter there.

use std::ffi::{CStr, c_void};

use shaderport_frame::BackendKind;

pub(crate) struct Context {
    never: std::convert::Infallible,
    pub(crate) software: bool,
}

pub(crate) fn contexts(_: BackendKind) -> impl Iterator<Item = Context> {
    std::iter::empty()
}

impl Context {
    pub(crate) fn make_current(&self) -> Result<(), String> {
        match self.never {}
    }

    pub(crate) fn address(&self, _: &CStr) -> *const c_void {
        match self.never {}
    }
}
