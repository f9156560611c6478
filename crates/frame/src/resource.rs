//! Textures, buffers and programs.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// An index into [`Frame::textures`](crate::Frame::textures).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TextureId(pub usize);

/// An index into [`Frame::buffers`](crate::Frame::buffers).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct BufferId(pub usize);

/// An index into [`Frame::programs`](crate::Frame::programs).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ProgramId(pub usize);

/// Shared bytes: cloning them copies nothing.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Bytes(Arc<[u8]>);

impl<T: Into<Arc<[u8]>>> From<T> for Bytes {
    fn from(bytes: T) -> Self {
        Self(bytes.into())
    }
}

impl std::ops::Deref for Bytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl std::fmt::Debug for Bytes {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} bytes", self.len())
    }
}

impl Serialize for Bytes {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(self)
    }
}

impl<'de> Deserialize<'de> for Bytes {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        serde_bytes::ByteBuf::deserialize(deserializer).map(|bytes| bytes.into_vec().into())
    }
}

/// Vertices, indices, uniforms or storage: a step decides which.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Buffer {
    pub label: String,
    pub data: Bytes,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Texture {
    pub label: String,
    pub dimension: Dimension,
    pub format: Format,
    /// Width, height, and depth or layers. A cube has six layers: +x, -x, +y, -y, +z, -z.
    pub size: [u32; 3],
    pub level_count: u32,
    /// The first levels' texels, tightly packed, layer after layer. Other levels start as zero.
    /// A depth texture takes none: clear it in a [`Render`](crate::Render) step.
    pub levels: Vec<Bytes>,
    pub rows: Rows,
}

impl Texture {
    /// A 2D texture of one level, to draw into.
    pub fn target(label: impl Into<String>, format: Format, [width, height]: [u32; 2]) -> Self {
        Self {
            label: label.into(),
            dimension: Dimension::D2,
            format,
            size: [width, height, 1],
            level_count: 1,
            levels: Vec::new(),
            rows: Rows::AsTarget,
        }
    }

    /// A 2D texture whose levels have their first row at v = 0.
    pub fn image(
        label: impl Into<String>,
        format: Format,
        size: [u32; 2],
        levels: Vec<Bytes>,
    ) -> Self {
        let level_count = levels.len().max(1) as u32;
        Self { level_count, levels, rows: Rows::AsGiven, ..Self::target(label, format, size) }
    }

    pub fn level_size(&self, level: u32) -> [u32; 3] {
        let [width, height, depth] = self.size;
        let halve = |side: u32| side.checked_shr(level).unwrap_or(0).max(1);
        let depth = if self.dimension == Dimension::D3 { halve(depth) } else { depth };
        [halve(width), halve(height), depth]
    }

    pub fn level_bytes(&self, level: u32) -> usize {
        let texels: usize = self.level_size(level).iter().map(|&side| side as usize).product();
        texels * self.format.texel_bytes()
    }
}

/// How a texture's rows lie in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Rows {
    /// The first row given is at v = 0 on every API, and is read back first.
    AsGiven,
    /// Given and read back top row first, but stored as the API would have drawn it.
    AsTarget,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Dimension {
    D1,
    D2,
    D2Array,
    D3,
    Cube,
    CubeArray,
    /// OpenGL's rectangle texture, addressed in texels. It is plain 2D elsewhere.
    Rectangle,
}

/// The kind of number that a shader reads from a texture or an attribute.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Scalar {
    Float,
    Sint,
    Uint,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Format {
    Rgba8,
    Rgba8Srgb,
    Rgba8Snorm,
    Rgba8Uint,
    Rgba8Sint,
    Rgba16Float,
    Rgba16Uint,
    Rgba16Sint,
    R32Float,
    R32Uint,
    R32Sint,
    Rg32Float,
    Rg32Uint,
    Rg32Sint,
    Rgba32Float,
    Rgba32Uint,
    Rgba32Sint,
    Depth32Float,
    Depth32FloatStencil8,
}

impl Format {
    pub fn channels(self) -> usize {
        match self {
            Self::R32Float | Self::R32Uint | Self::R32Sint => 1,
            Self::Depth32Float | Self::Depth32FloatStencil8 => 1,
            Self::Rg32Float | Self::Rg32Uint | Self::Rg32Sint => 2,
            _ => 4,
        }
    }

    /// The size of a texel as it is given or read back; stencil is neither.
    pub fn texel_bytes(self) -> usize {
        match self {
            Self::Rgba8 | Self::Rgba8Srgb | Self::Rgba8Snorm => 4,
            Self::Rgba8Uint | Self::Rgba8Sint => 4,
            Self::Rgba16Float | Self::Rgba16Uint | Self::Rgba16Sint => 8,
            _ => 4 * self.channels(),
        }
    }

    pub fn scalar(self) -> Scalar {
        use Format::*;
        match self {
            Rgba8Uint | Rgba16Uint | R32Uint | Rg32Uint | Rgba32Uint => Scalar::Uint,
            Rgba8Sint | Rgba16Sint | R32Sint | Rg32Sint | Rgba32Sint => Scalar::Sint,
            _ => Scalar::Float,
        }
    }

    pub fn is_depth(self) -> bool {
        matches!(self, Self::Depth32Float | Self::Depth32FloatStencil8)
    }

    pub fn has_stencil(self) -> bool {
        self == Self::Depth32FloatStencil8
    }
}

/// A vertex shader with or without a fragment shader, or one compute shader.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Program {
    pub label: String,
    pub shaders: Vec<Shader>,
}

impl Program {
    pub fn shader(&self, stage: Stage) -> Option<&Shader> {
        self.shaders.iter().find(|shader| shader.stage == stage)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Shader {
    pub stage: Stage,
    pub code: Code,
    /// The entry point's name. GLSL text has only `main`.
    pub entry: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Stage {
    Vertex,
    Fragment,
    Compute,
}

/// What the driver is given, in the language of the [`BackendKind`](crate::BackendKind).
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Code {
    Text(Arc<str>),
    SpirV(Bytes),
}
