//! Sets all of a draw's fixed-function state, so that none is left from the draw before.

use glow::HasContext;
use shaderport_frame::{Cull, DepthBias, State, Winding};

use crate::context::Gl;
use crate::convert::{blend_factor, blend_operation, compare, stencil_operation};

pub(crate) fn apply(gl: &Gl, state: &State, color_targets: usize) {
    let switch =
        |capability, on| unsafe { if on { gl.enable(capability) } else { gl.disable(capability) } };
    switch(glow::BLEND, state.blend.is_some());
    switch(glow::CULL_FACE, state.cull != Cull::None);
    switch(glow::DEPTH_TEST, true);
    switch(glow::POLYGON_OFFSET_FILL, state.depth_bias != DepthBias::default());
    switch(glow::STENCIL_TEST, state.stencil.is_some());
    unsafe {
        for location in 0..color_targets {
            let [red, green, blue, alpha] = state.write_mask(location);
            // ES before 3.2 has only one mask for all targets.
            if location == 0 {
                gl.color_mask(red, green, blue, alpha);
            } else if state.write_mask(location) != state.write_mask(0) {
                gl.color_mask_draw_buffer(location as u32, red, green, blue, alpha);
            }
        }
        gl.front_face(if state.front_face == Winding::Clockwise { glow::CW } else { glow::CCW });
        gl.cull_face(if state.cull == Cull::Front { glow::FRONT } else { glow::BACK });
        gl.depth_func(compare(state.depth_compare));
        gl.depth_mask(state.depth_write);
        gl.polygon_offset(state.depth_bias.slope, state.depth_bias.constant as f32);
        if let Some(blend) = state.blend {
            let (color, alpha) = (blend.color, blend.alpha);
            gl.blend_equation_separate(
                blend_operation(color.operation),
                blend_operation(alpha.operation),
            );
            gl.blend_func_separate(
                blend_factor(color.source),
                blend_factor(color.destination),
                blend_factor(alpha.source),
                blend_factor(alpha.destination),
            );
        }
        // A clear obeys this mask even with the test off.
        gl.stencil_mask(state.stencil.map_or(u8::MAX, |stencil| stencil.write_mask).into());
        if let Some(stencil) = state.stencil {
            let (reference, mask) = (stencil.reference.into(), stencil.read_mask.into());
            gl.stencil_func(compare(stencil.compare), reference, mask);
            let [fail, depth_fail, pass] =
                [stencil.fail, stencil.depth_fail, stencil.pass].map(stencil_operation);
            gl.stencil_op(fail, depth_fail, pass);
        }
    }
}
