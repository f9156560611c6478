//! A frame's enumerations in wgpu's words.

use shaderport_frame::{
    Attribute, Blend, BlendFactor, BlendOperation, BlendPart, Border, Compare, Cull, Dimension,
    Filter, Format, Geometry, Sampler, Scalar, State, Stencil, StencilOperation, Topology, Winding,
    Wrap,
};

pub(crate) fn format(format: Format) -> wgpu::TextureFormat {
    use wgpu::TextureFormat as To;
    match format {
        Format::Rgba8 => To::Rgba8Unorm,
        Format::Rgba8Srgb => To::Rgba8UnormSrgb,
        Format::Rgba8Snorm => To::Rgba8Snorm,
        Format::Rgba8Uint => To::Rgba8Uint,
        Format::Rgba8Sint => To::Rgba8Sint,
        Format::Rgba16Float => To::Rgba16Float,
        Format::Rgba16Uint => To::Rgba16Uint,
        Format::Rgba16Sint => To::Rgba16Sint,
        Format::R32Float => To::R32Float,
        Format::R32Uint => To::R32Uint,
        Format::R32Sint => To::R32Sint,
        Format::Rg32Float => To::Rg32Float,
        Format::Rg32Uint => To::Rg32Uint,
        Format::Rg32Sint => To::Rg32Sint,
        Format::Rgba32Float => To::Rgba32Float,
        Format::Rgba32Uint => To::Rgba32Uint,
        Format::Rgba32Sint => To::Rgba32Sint,
        Format::Depth32Float => To::Depth32Float,
        Format::Depth32FloatStencil8 => To::Depth32FloatStencil8,
    }
}

pub(crate) fn view_dimension(dimension: Dimension) -> wgpu::TextureViewDimension {
    use wgpu::TextureViewDimension as To;
    match dimension {
        Dimension::D1 => To::D1,
        Dimension::D2 | Dimension::Rectangle => To::D2,
        Dimension::D2Array => To::D2Array,
        Dimension::D3 => To::D3,
        Dimension::Cube => To::Cube,
        Dimension::CubeArray => To::CubeArray,
    }
}

pub(crate) fn vertex_format(attribute: &Attribute) -> wgpu::VertexFormat {
    use wgpu::VertexFormat::*;
    let widths = match attribute.scalar {
        Scalar::Float => [Float32, Float32x2, Float32x3, Float32x4],
        Scalar::Sint => [Sint32, Sint32x2, Sint32x3, Sint32x4],
        Scalar::Uint => [Uint32, Uint32x2, Uint32x3, Uint32x4],
    };
    widths[attribute.components as usize - 1]
}

pub(crate) fn primitive(geometry: &Geometry, state: &State) -> wgpu::PrimitiveState {
    let topology = match geometry.topology {
        Topology::Points => wgpu::PrimitiveTopology::PointList,
        Topology::Lines => wgpu::PrimitiveTopology::LineList,
        Topology::LineStrip => wgpu::PrimitiveTopology::LineStrip,
        Topology::Triangles => wgpu::PrimitiveTopology::TriangleList,
        Topology::TriangleStrip => wgpu::PrimitiveTopology::TriangleStrip,
    };
    wgpu::PrimitiveState {
        topology,
        strip_index_format: topology.is_strip().then_some(wgpu::IndexFormat::Uint32),
        front_face: match state.front_face {
            Winding::Clockwise => wgpu::FrontFace::Cw,
            Winding::CounterClockwise => wgpu::FrontFace::Ccw,
        },
        cull_mode: match state.cull {
            Cull::None => None,
            Cull::Front => Some(wgpu::Face::Front),
            Cull::Back => Some(wgpu::Face::Back),
        },
        ..Default::default()
    }
}

pub(crate) fn color_target(
    location: usize,
    target: Format,
    state: &State,
) -> wgpu::ColorTargetState {
    use wgpu::ColorWrites as Writes;
    let channels = [Writes::RED, Writes::GREEN, Writes::BLUE, Writes::ALPHA];
    let written =
        channels.into_iter().zip(state.write_mask(location)).filter(|(_, written)| *written);
    wgpu::ColorTargetState {
        format: format(target),
        // As in OpenGL, an integer target ignores blending.
        blend: state.blend.filter(|_| target.scalar() == Scalar::Float).map(blend),
        write_mask: written.map(|(channel, _)| channel).collect(),
    }
}

fn blend(blend: Blend) -> wgpu::BlendState {
    wgpu::BlendState { color: blend_part(blend.color), alpha: blend_part(blend.alpha) }
}

fn blend_part(part: BlendPart) -> wgpu::BlendComponent {
    // Every API ignores the factors of these two, and wgpu wants them to be one.
    let weighs = !matches!(part.operation, BlendOperation::Min | BlendOperation::Max);
    let factor = |factor| if weighs { blend_factor(factor) } else { wgpu::BlendFactor::One };
    wgpu::BlendComponent {
        src_factor: factor(part.source),
        dst_factor: factor(part.destination),
        operation: match part.operation {
            BlendOperation::Add => wgpu::BlendOperation::Add,
            BlendOperation::Subtract => wgpu::BlendOperation::Subtract,
            BlendOperation::ReverseSubtract => wgpu::BlendOperation::ReverseSubtract,
            BlendOperation::Min => wgpu::BlendOperation::Min,
            BlendOperation::Max => wgpu::BlendOperation::Max,
        },
    }
}

fn blend_factor(factor: BlendFactor) -> wgpu::BlendFactor {
    use wgpu::BlendFactor as To;
    match factor {
        BlendFactor::Zero => To::Zero,
        BlendFactor::One => To::One,
        BlendFactor::Source => To::Src,
        BlendFactor::OneMinusSource => To::OneMinusSrc,
        BlendFactor::SourceAlpha => To::SrcAlpha,
        BlendFactor::OneMinusSourceAlpha => To::OneMinusSrcAlpha,
        BlendFactor::Destination => To::Dst,
        BlendFactor::OneMinusDestination => To::OneMinusDst,
        BlendFactor::DestinationAlpha => To::DstAlpha,
        BlendFactor::OneMinusDestinationAlpha => To::OneMinusDstAlpha,
    }
}

pub(crate) fn depth_stencil(target: Format, state: &State) -> wgpu::DepthStencilState {
    wgpu::DepthStencilState {
        format: format(target),
        depth_write_enabled: Some(state.depth_write),
        depth_compare: Some(compare(state.depth_compare)),
        stencil: state.stencil.filter(|_| target.has_stencil()).map(stencil).unwrap_or_default(),
        bias: wgpu::DepthBiasState {
            constant: state.depth_bias.constant,
            slope_scale: state.depth_bias.slope,
            clamp: 0.0,
        },
    }
}

fn stencil(stencil: Stencil) -> wgpu::StencilState {
    let face = wgpu::StencilFaceState {
        compare: compare(stencil.compare),
        fail_op: stencil_operation(stencil.fail),
        depth_fail_op: stencil_operation(stencil.depth_fail),
        pass_op: stencil_operation(stencil.pass),
    };
    wgpu::StencilState {
        front: face,
        back: face,
        read_mask: stencil.read_mask.into(),
        write_mask: stencil.write_mask.into(),
    }
}

fn stencil_operation(operation: StencilOperation) -> wgpu::StencilOperation {
    use wgpu::StencilOperation as To;
    match operation {
        StencilOperation::Keep => To::Keep,
        StencilOperation::Zero => To::Zero,
        StencilOperation::Replace => To::Replace,
        StencilOperation::Invert => To::Invert,
        StencilOperation::IncrementClamp => To::IncrementClamp,
        StencilOperation::DecrementClamp => To::DecrementClamp,
        StencilOperation::IncrementWrap => To::IncrementWrap,
        StencilOperation::DecrementWrap => To::DecrementWrap,
    }
}

fn compare(compare: Compare) -> wgpu::CompareFunction {
    use wgpu::CompareFunction as To;
    match compare {
        Compare::Never => To::Never,
        Compare::Less => To::Less,
        Compare::Equal => To::Equal,
        Compare::LessEqual => To::LessEqual,
        Compare::Greater => To::Greater,
        Compare::NotEqual => To::NotEqual,
        Compare::GreaterEqual => To::GreaterEqual,
        Compare::Always => To::Always,
    }
}

pub(crate) fn sampler(sampler: &Sampler) -> wgpu::SamplerDescriptor<'static> {
    let filter = |filter| match filter {
        Filter::Nearest => wgpu::FilterMode::Nearest,
        Filter::Linear => wgpu::FilterMode::Linear,
    };
    let [u, v, w] = sampler.wrap.map(|wrap| match wrap {
        Wrap::Repeat => wgpu::AddressMode::Repeat,
        Wrap::Mirror => wgpu::AddressMode::MirrorRepeat,
        Wrap::Clamp => wgpu::AddressMode::ClampToEdge,
        Wrap::Border => wgpu::AddressMode::ClampToBorder,
    });
    wgpu::SamplerDescriptor {
        address_mode_u: u,
        address_mode_v: v,
        address_mode_w: w,
        mag_filter: filter(sampler.magnify),
        min_filter: filter(sampler.minify),
        mipmap_filter: match sampler.mipmap {
            Some(Filter::Linear) => wgpu::MipmapFilterMode::Linear,
            _ => wgpu::MipmapFilterMode::Nearest,
        },
        // A limit of 0 would read level 0 too, but always with the magnifying filter.
        lod_max_clamp: if sampler.mipmap.is_some() { 32.0 } else { 0.25 },
        compare: sampler.compare.map(compare),
        border_color: sampler.wrap.contains(&Wrap::Border).then_some(match sampler.border {
            Border::Transparent => wgpu::SamplerBorderColor::TransparentBlack,
            Border::Black => wgpu::SamplerBorderColor::OpaqueBlack,
            Border::White => wgpu::SamplerBorderColor::OpaqueWhite,
        }),
        ..Default::default()
    }
}
