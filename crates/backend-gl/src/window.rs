//! Which targets are stored as a window is, with the top row first in memory.
//!
//! Mesa rounds an interpolated value by the pixel's row in memory. A window has the same rows as
//! Vulkan has, and a framebuffer object the opposite ones, which a shader that magnifies the last bit
//! shows. So where Mesa allows it, targets that no shader reads are drawn as a window would be. To
//! the shader and to `glReadPixels` nothing changes.

use glow::HasContext;
use shaderport_frame::{Bound, Frame, Rows, Step};

use crate::context::Gl;

/// Says that the framebuffer that is bound to `binding` is stored so.
pub(crate) fn mark(gl: &Gl, binding: u32) {
    const FRAMEBUFFER_FLIP_Y: u32 = 0x8BBB;
    type Set = unsafe extern "system" fn(u32, u32, i32);
    // Every Mesa that has the extension has this function too.
    if let Ok(set) = unsafe { gl.function::<Set>(c"glFramebufferParameteri") } {
        unsafe { set(binding, FRAMEBUFFER_FLIP_Y, 1) };
    }
}

/// For each of the frame's textures, whether it is stored so.
pub(crate) fn window_textures(gl: &Gl, frame: &Frame) -> Vec<bool> {
    let possible = gl.supported_extensions().contains("GL_MESA_framebuffer_flip_y");
    let mut window: Vec<_> =
        frame.textures.iter().map(|texture| possible && texture.rows == Rows::AsTarget).collect();
    for binding in frame.inputs().flat_map(|inputs| &inputs.bindings) {
        if let Bound::Sampled(texture, _) | Bound::Image(texture, _) = binding.resource {
            window[texture.0] = false;
        }
    }
    // The targets of one step have one order, so a texture that is read takes its fellows along.
    let renders = frame.steps.iter().filter_map(|step| match step {
        Step::Render(render) => Some(Vec::from_iter(render.surfaces().map(|it| it.texture.0))),
        _ => None,
    });
    let renders: Vec<_> = renders.collect();
    while let Some(mixed) =
        renders.iter().find(|targets| targets.iter().any(|&at| window[at] != window[targets[0]]))
    {
        mixed.iter().for_each(|&at| window[at] = false);
    }
    window
}
