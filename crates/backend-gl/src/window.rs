//! Draws as on a window, whose top row is first in memory.
//!
//! Drivers round an interpolated value by the pixel's row in memory. A window has the same rows as
//! Vulkan has, and a framebuffer object the opposite ones, which a shader that magnifies the last bit
//! shows. So a step that a window could hold is drawn on one, and copied to its target. Mesa can also
//! store a framebuffer object in a window's order, which serves other targets that no shader reads.
//! To the shader and to `glReadPixels` neither changes anything.

use glow::HasContext;
use shaderport_frame::{Bound, Format, Frame, Render, Rows, Step, Surface};

use crate::context::Gl;

/// Whether a step has just a window's targets: 8-bit colour, and depth that is of no use afterwards.
pub(crate) fn fits_a_window(frame: &Frame, render: &Render) -> bool {
    let format = |surface: Surface| frame.texture(surface.texture).format;
    let depth_fits = render.depth.is_none_or(|depth| {
        let is_it = |surface: Surface| surface.texture == depth.surface.texture;
        let needed_by = |step: &Step| match step {
            Step::Render(other) => !std::ptr::eq(other, render) && other.surfaces().any(is_it),
            Step::Copy { from, to } => is_it(*from) || is_it(*to),
            _ => false,
        };
        let mut bindings = frame.inputs().flat_map(|inputs| &inputs.bindings);
        format(depth.surface) == Format::Depth32Float
            && !frame.steps.iter().any(needed_by)
            && !bindings.any(|it| matches!(it.resource, Bound::Sampled(id, _) if is_it(id.into())))
    });
    matches!(render.colors[..], [only] if format(only.surface) == Format::Rgba8) && depth_fits
}

/// Says that the framebuffer that is bound to `binding` is stored in a window's order.
pub(crate) fn mark(gl: &Gl, binding: u32) {
    const FRAMEBUFFER_FLIP_Y: u32 = 0x8BBB;
    type Set = unsafe extern "system" fn(u32, u32, i32);
    // Every Mesa that has the extension has this function too.
    if let Ok(set) = unsafe { gl.function::<Set>(c"glFramebufferParameteri") } {
        unsafe { set(binding, FRAMEBUFFER_FLIP_Y, 1) };
    }
}

/// For each of the frame's textures, whether it is stored in a window's order.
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
