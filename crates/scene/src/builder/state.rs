//! A manifest's state in a frame's words.

use shaderport_frame::{self as frame, StencilOperation};
use shaderport_ir as ir;

/// Defines a conversion between two enumerations whose variants have the same names.
macro_rules! same_names {
    ($($visibility:vis fn $name:ident($ty:ident) { $($variant:ident)* })*) => {$(
        $visibility fn $name(value: ir::$ty) -> frame::$ty {
            match value {
                $(ir::$ty::$variant => frame::$ty::$variant,)*
            }
        }
    )*};
}

same_names! {
    pub(super) fn access(Access) { Read Write ReadWrite }
    fn blend_factor(BlendFactor) {
        Zero One Source OneMinusSource SourceAlpha OneMinusSourceAlpha
        Destination OneMinusDestination DestinationAlpha OneMinusDestinationAlpha
    }
    fn blend_operation(BlendOperation) { Add Subtract ReverseSubtract Min Max }
    fn compare(Compare) { Never Less Equal LessEqual Greater NotEqual GreaterEqual Always }
    fn filter(Filter) { Nearest Linear }
    fn winding(Winding) { Clockwise CounterClockwise }
}

pub(super) fn scalar(scalar: ir::Scalar) -> frame::Scalar {
    match scalar {
        ir::Scalar::Float => frame::Scalar::Float,
        ir::Scalar::Int => frame::Scalar::Sint,
        ir::Scalar::Uint | ir::Scalar::Bool => frame::Scalar::Uint,
    }
}

pub(super) fn render_state(pass: &ir::manifest::Pass) -> frame::State {
    let state = &pass.state;
    let part = |part: ir::BlendComponent| frame::BlendPart {
        source: blend_factor(part.source),
        destination: blend_factor(part.destination),
        operation: blend_operation(part.operation),
    };
    frame::State {
        blend: state.blend.map(|it| frame::Blend { color: part(it.color), alpha: part(it.alpha) }),
        color_write: [!state.color_masked; 4],
        outputs: std::array::from_fn(|location| {
            let output = pass.outputs.iter().find(|output| output.location as usize == location);
            output.map_or(0, |output| output.components)
        }),
        front_face: winding(state.front_face),
        cull: match state.cull {
            None => frame::Cull::None,
            Some(ir::Face::Front) => frame::Cull::Front,
            Some(ir::Face::Back) => frame::Cull::Back,
        },
        depth_compare: state.depth.map_or(frame::Compare::Always, |depth| compare(depth.compare)),
        depth_write: state.depth.is_some_and(|depth| depth.write),
        depth_bias: frame::DepthBias::default(),
        stencil: state.stencil.map(stencil),
        reads_window_y: pass.window_y,
    }
}

fn stencil(stencil: ir::Stencil) -> frame::Stencil {
    let operation = |write| if write { StencilOperation::Replace } else { StencilOperation::Keep };
    frame::Stencil {
        compare: compare(stencil.compare),
        reference: stencil.reference,
        read_mask: u8::MAX,
        write_mask: u8::MAX,
        fail: StencilOperation::Keep,
        depth_fail: operation(stencil.write_on_depth_fail),
        pass: operation(stencil.write_on_pass),
    }
}

/// `asked` is what the manifest says. A border in it is the shader's work, so the sampler clamps.
pub(super) fn sampler(state: ir::SamplerState, asked: ir::SamplerState) -> frame::Sampler {
    frame::Sampler {
        magnify: filter(state.mag),
        minify: filter(state.min),
        mipmap: state.mip.map(filter),
        wrap: [0, 1, 2].map(|axis| match state.wrap[axis] {
            ir::Wrap::Repeat => frame::Wrap::Repeat,
            ir::Wrap::Mirror => frame::Wrap::Mirror,
            ir::Wrap::Border if asked.wrap[axis] != ir::Wrap::Border => frame::Wrap::Border,
            ir::Wrap::Clamp | ir::Wrap::Border => frame::Wrap::Clamp,
        }),
        border: frame::Border::Transparent,
        compare: None,
    }
}

pub(super) fn image_format(format: ir::ImageFormat) -> Option<frame::Format> {
    use {frame::Format as To, ir::ImageFormat as From};
    Some(match format {
        From::Rgba8Unorm => To::Rgba8,
        From::Rgba8Snorm => To::Rgba8Snorm,
        From::Rgba8Uint => To::Rgba8Uint,
        From::Rgba8Sint => To::Rgba8Sint,
        From::Rgba16Float => To::Rgba16Float,
        From::Rgba16Uint => To::Rgba16Uint,
        From::Rgba16Sint => To::Rgba16Sint,
        From::R32Float => To::R32Float,
        From::R32Uint => To::R32Uint,
        From::R32Sint => To::R32Sint,
        From::Rg32Float => To::Rg32Float,
        From::Rg32Uint => To::Rg32Uint,
        From::Rg32Sint => To::Rg32Sint,
        From::Rgba32Float => To::Rgba32Float,
        From::Rgba32Uint => To::Rgba32Uint,
        From::Rgba32Sint => To::Rgba32Sint,
        _ => return None,
    })
}
