//! A context and its functions.

use std::ffi::{CStr, c_void};

use glow::HasContext;
use shaderport_frame::{Adapter, BackendError, BackendKind};

use crate::platform;

pub(crate) struct Gl {
    functions: glow::Context,
    context: platform::Context,
    pub(crate) kind: BackendKind,
}

impl std::ops::Deref for Gl {
    type Target = glow::Context;

    fn deref(&self) -> &glow::Context {
        &self.functions
    }
}

impl Gl {
    /// Each is made only when it is reached, and is current until the next.
    pub(crate) fn candidates(kind: BackendKind) -> impl Iterator<Item = (Adapter, Self)> {
        platform::contexts(kind).map(move |context| {
            let functions =
                unsafe { glow::Context::from_loader_function_cstr(|name| context.address(name)) };
            let gl = Self { functions, context, kind };
            gl.set_up();
            (gl.describe(), gl)
        })
    }

    fn describe(&self) -> Adapter {
        let name = unsafe { self.get_parameter_string(glow::RENDERER) };
        let version = unsafe { self.get_parameter_string(glow::VERSION) };
        Adapter {
            // Mesa also falls back to llvmpipe on a card that it has no driver for.
            software: self.context.software || name.starts_with("llvmpipe"),
            name,
            api: if self.is_es() { "OpenGL ES" } else { "OpenGL" }.to_owned(),
            driver: version.trim_start_matches("OpenGL ES ").to_owned(),
        }
    }

    /// Switches on what the other APIs always do.
    fn set_up(&self) {
        unsafe {
            self.disable(glow::DITHER);
            if !self.is_es() {
                self.enable(glow::FRAMEBUFFER_SRGB);
                self.enable(glow::TEXTURE_CUBE_MAP_SEAMLESS);
                self.enable(glow::PROGRAM_POINT_SIZE);
            }
            if self.kind == BackendKind::GlOriginal {
                self.enable(crate::fixed_function::POINT_SPRITE);
            }
        }
    }

    pub(crate) fn is_es(&self) -> bool {
        self.kind == BackendKind::GlEssl
    }

    /// Makes the context current, and forgets the errors of a frame that failed.
    pub(crate) fn begin(&self) -> Result<(), BackendError> {
        self.context.make_current().map_err(BackendError::Driver)?;
        _ = self.status("");
        Ok(())
    }

    /// `Err` if any call since the last look failed.
    pub(crate) fn status(&self, doing: &str) -> Result<(), BackendError> {
        let cause = match unsafe { self.get_error() } {
            glow::NO_ERROR => return Ok(()),
            glow::INVALID_ENUM => "GL_INVALID_ENUM",
            glow::INVALID_VALUE => "GL_INVALID_VALUE",
            glow::INVALID_OPERATION => "GL_INVALID_OPERATION",
            glow::INVALID_FRAMEBUFFER_OPERATION => "GL_INVALID_FRAMEBUFFER_OPERATION",
            glow::OUT_OF_MEMORY => "GL_OUT_OF_MEMORY",
            glow::CONTEXT_LOST => "GL_CONTEXT_LOST",
            _ => "an unknown error",
        };
        Err(BackendError::Driver(format!("{cause} while {doing}")))
    }

    /// A function that glow does not wrap.
    ///
    /// # Safety
    /// `F` must be the function's pointer type.
    pub(crate) unsafe fn function<F: Copy>(&self, name: &CStr) -> Result<F, BackendError> {
        const { assert!(size_of::<F>() == size_of::<*const c_void>()) };
        let address = self.context.address(name);
        if address.is_null() {
            return Err(BackendError::Unsupported(name.to_string_lossy().into_owned()));
        }
        Ok(unsafe { std::mem::transmute_copy(&address) })
    }
}
