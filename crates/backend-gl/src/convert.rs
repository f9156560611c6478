//! A frame's enumerations in OpenGL's words.

use glow::*;
use shaderport_frame::{
    Access, BlendFactor, BlendOperation, Compare, Dimension, Filter, Format, Sampler, Scalar,
    StencilOperation, Topology, Wrap,
};

pub(crate) struct TexelFormat {
    pub(crate) internal: u32,
    pub(crate) channels: u32,
    pub(crate) scalar: u32,
}

pub(crate) fn format(format: Format) -> TexelFormat {
    let (internal, channels, scalar) = match format {
        Format::Rgba8 => (RGBA8, RGBA, UNSIGNED_BYTE),
        Format::Rgba8Srgb => (SRGB8_ALPHA8, RGBA, UNSIGNED_BYTE),
        Format::Rgba8Snorm => (RGBA8_SNORM, RGBA, BYTE),
        Format::Rgba8Uint => (RGBA8UI, RGBA_INTEGER, UNSIGNED_BYTE),
        Format::Rgba8Sint => (RGBA8I, RGBA_INTEGER, BYTE),
        Format::Rgba16Float => (RGBA16F, RGBA, HALF_FLOAT),
        Format::Rgba16Uint => (RGBA16UI, RGBA_INTEGER, UNSIGNED_SHORT),
        Format::Rgba16Sint => (RGBA16I, RGBA_INTEGER, SHORT),
        Format::R32Float => (R32F, RED, FLOAT),
        Format::R32Uint => (R32UI, RED_INTEGER, UNSIGNED_INT),
        Format::R32Sint => (R32I, RED_INTEGER, INT),
        Format::Rg32Float => (RG32F, RG, FLOAT),
        Format::Rg32Uint => (RG32UI, RG_INTEGER, UNSIGNED_INT),
        Format::Rg32Sint => (RG32I, RG_INTEGER, INT),
        Format::Rgba32Float => (RGBA32F, RGBA, FLOAT),
        Format::Rgba32Uint => (RGBA32UI, RGBA_INTEGER, UNSIGNED_INT),
        Format::Rgba32Sint => (RGBA32I, RGBA_INTEGER, INT),
        Format::Depth32Float => (DEPTH_COMPONENT32F, DEPTH_COMPONENT, FLOAT),
        Format::Depth32FloatStencil8 => (DEPTH32F_STENCIL8, DEPTH_COMPONENT, FLOAT),
    };
    TexelFormat { internal, channels, scalar }
}

pub(crate) fn texture_target(dimension: Dimension, es: bool) -> u32 {
    match dimension {
        Dimension::D1 if !es => TEXTURE_1D,
        Dimension::Rectangle if !es => TEXTURE_RECTANGLE,
        Dimension::D1 | Dimension::Rectangle | Dimension::D2 => TEXTURE_2D,
        Dimension::D2Array => TEXTURE_2D_ARRAY,
        Dimension::D3 => TEXTURE_3D,
        Dimension::Cube => TEXTURE_CUBE_MAP,
        Dimension::CubeArray => TEXTURE_CUBE_MAP_ARRAY,
    }
}

pub(crate) fn scalar(scalar: Scalar) -> u32 {
    match scalar {
        Scalar::Float => FLOAT,
        Scalar::Sint => INT,
        Scalar::Uint => UNSIGNED_INT,
    }
}

pub(crate) fn topology(topology: Topology) -> u32 {
    match topology {
        Topology::Points => POINTS,
        Topology::Lines => LINES,
        Topology::LineStrip => LINE_STRIP,
        Topology::Triangles => TRIANGLES,
        Topology::TriangleStrip => TRIANGLE_STRIP,
    }
}

pub(crate) fn access(access: Access) -> u32 {
    match access {
        Access::Read => READ_ONLY,
        Access::Write => WRITE_ONLY,
        Access::ReadWrite => READ_WRITE,
    }
}

pub(crate) fn compare(compare: Compare) -> u32 {
    match compare {
        Compare::Never => NEVER,
        Compare::Less => LESS,
        Compare::Equal => EQUAL,
        Compare::LessEqual => LEQUAL,
        Compare::Greater => GREATER,
        Compare::NotEqual => NOTEQUAL,
        Compare::GreaterEqual => GEQUAL,
        Compare::Always => ALWAYS,
    }
}

pub(crate) fn blend_factor(factor: BlendFactor) -> u32 {
    match factor {
        BlendFactor::Zero => ZERO,
        BlendFactor::One => ONE,
        BlendFactor::Source => SRC_COLOR,
        BlendFactor::OneMinusSource => ONE_MINUS_SRC_COLOR,
        BlendFactor::SourceAlpha => SRC_ALPHA,
        BlendFactor::OneMinusSourceAlpha => ONE_MINUS_SRC_ALPHA,
        BlendFactor::Destination => DST_COLOR,
        BlendFactor::OneMinusDestination => ONE_MINUS_DST_COLOR,
        BlendFactor::DestinationAlpha => DST_ALPHA,
        BlendFactor::OneMinusDestinationAlpha => ONE_MINUS_DST_ALPHA,
    }
}

pub(crate) fn blend_operation(operation: BlendOperation) -> u32 {
    match operation {
        BlendOperation::Add => FUNC_ADD,
        BlendOperation::Subtract => FUNC_SUBTRACT,
        BlendOperation::ReverseSubtract => FUNC_REVERSE_SUBTRACT,
        BlendOperation::Min => MIN,
        BlendOperation::Max => MAX,
    }
}

pub(crate) fn stencil_operation(operation: StencilOperation) -> u32 {
    match operation {
        StencilOperation::Keep => KEEP,
        StencilOperation::Zero => ZERO,
        StencilOperation::Replace => REPLACE,
        StencilOperation::Invert => INVERT,
        StencilOperation::IncrementClamp => INCR,
        StencilOperation::DecrementClamp => DECR,
        StencilOperation::IncrementWrap => INCR_WRAP,
        StencilOperation::DecrementWrap => DECR_WRAP,
    }
}

pub(crate) fn filter(filter: Filter) -> u32 {
    match filter {
        Filter::Nearest => NEAREST,
        Filter::Linear => LINEAR,
    }
}

pub(crate) fn minify_filter(sampler: &Sampler) -> u32 {
    match (sampler.minify, sampler.mipmap) {
        (minify, None) => filter(minify),
        (Filter::Nearest, Some(Filter::Nearest)) => NEAREST_MIPMAP_NEAREST,
        (Filter::Nearest, Some(Filter::Linear)) => NEAREST_MIPMAP_LINEAR,
        (Filter::Linear, Some(Filter::Nearest)) => LINEAR_MIPMAP_NEAREST,
        (Filter::Linear, Some(Filter::Linear)) => LINEAR_MIPMAP_LINEAR,
    }
}

pub(crate) fn wrap(wrap: Wrap) -> u32 {
    match wrap {
        Wrap::Repeat => REPEAT,
        Wrap::Mirror => MIRRORED_REPEAT,
        Wrap::Clamp => CLAMP_TO_EDGE,
        Wrap::Border => CLAMP_TO_BORDER,
    }
}
