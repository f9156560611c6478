//! Which targets are stored as a window is, with the top row first in memory.
//!
//! Drivers round an interpolated value by the pixel's row in memory. A window has the same rows as
//! Vulkan has, and a framebuffer object the opposite ones, which a shader that magnifies the last bit
//! shows. So targets that no shader reads are drawn in a window's order, wherever the shaders that
//! draw them cannot tell.

use std::ffi::CStr;

use glow::HasContext;
use shaderport_frame::{BackendError, Bound, Frame, Render, Rows, Step, TextureId};

use crate::Done;
use crate::context::Gl;

#[derive(Clone, Copy, PartialEq)]
enum Means {
    /// Mesa hides the order from shaders, copies and `glReadPixels` alike.
    FlippedFramebuffer,
    /// This function turns clip space over, and nothing else.
    ClipControl(&'static CStr),
}

pub(crate) struct WindowOrder {
    means: Option<Means>,
    /// For each of the frame's textures, whether it is stored so.
    textures: Vec<bool>,
}

impl WindowOrder {
    pub(crate) fn of(gl: &Gl, frame: &Frame) -> Self {
        let known = [
            ("GL_MESA_framebuffer_flip_y", Means::FlippedFramebuffer),
            ("GL_ARB_clip_control", Means::ClipControl(c"glClipControl")),
            ("GL_EXT_clip_control", Means::ClipControl(c"glClipControlEXT")),
        ];
        let offered = known.into_iter().find(|(name, _)| gl.supported_extensions().contains(*name));
        let means = offered.map(|(_, means)| means);
        let possible = |rows| means.is_some() && rows == Rows::AsTarget;
        let mut textures: Vec<_> = frame.textures.iter().map(|it| possible(it.rows)).collect();
        for binding in frame.inputs().flat_map(|inputs| &inputs.bindings) {
            if let Bound::Sampled(texture, _) | Bound::Image(texture, _) = binding.resource {
                textures[texture.0] = false;
            }
        }
        // The targets of one step have one order, so one that cannot have it takes its fellows along.
        let must_change = |render: &&Render, textures: &[bool]| {
            let would_tell = means != Some(Means::FlippedFramebuffer)
                && render.draws.iter().any(|draw| draw.state.reads_window_y);
            let stored_so = || render.surfaces().map(|surface| textures[surface.texture.0]);
            stored_so().any(|so| so) && (would_tell || !stored_so().all(|so| so))
        };
        let renders = frame.steps.iter().filter_map(|step| match step {
            Step::Render(render) => Some(render),
            _ => None,
        });
        while let Some(render) = renders.clone().find(|render| must_change(render, &textures)) {
            render.surfaces().for_each(|surface| textures[surface.texture.0] = false);
        }
        Self { means, textures }
    }

    pub(crate) fn holds(&self, texture: TextureId) -> bool {
        self.textures[texture.0]
    }

    /// Whether a framebuffer shows the texture upside down to viewports, copies and reads.
    pub(crate) fn shows(&self, texture: TextureId) -> bool {
        self.holds(texture) && self.means != Some(Means::FlippedFramebuffer)
    }

    /// Call on attaching a texture to the framebuffer that is bound to `binding`.
    pub(crate) fn attached(&self, gl: &Gl, binding: u32, texture: TextureId) -> Done {
        const FRAMEBUFFER_FLIP_Y: u32 = 0x8BBB;
        type Set = unsafe extern "system" fn(u32, u32, i32);
        if self.holds(texture) && !self.shows(texture) {
            unsafe {
                gl.function::<Set>(c"glFramebufferParameteri")?(binding, FRAMEBUFFER_FLIP_Y, 1)
            };
        }
        Ok(())
    }

    /// Call before drawing. Returns whether viewports then count from the top.
    pub(crate) fn begin(&self, gl: &Gl, render: &Render) -> Result<bool, BackendError> {
        type Control = unsafe extern "system" fn(u32, u32);
        let turned = render.surfaces().any(|surface| self.shows(surface.texture));
        if let Some(Means::ClipControl(name)) = self.means {
            let origin = if turned { glow::UPPER_LEFT } else { glow::LOWER_LEFT };
            unsafe { gl.function::<Control>(name)?(origin, glow::NEGATIVE_ONE_TO_ONE) };
        }
        Ok(turned)
    }
}
