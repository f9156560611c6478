//! One draw: its geometry, and what its shaders read.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::{BufferId, Bytes, ProgramId, Sampler, Scalar, State, TextureId};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Draw {
    pub program: ProgramId,
    pub state: State,
    pub geometry: Geometry,
    pub inputs: Inputs,
    /// x, y, width and height in pixels from the top left; the whole target if `None`.
    pub viewport: Option<[u32; 4]>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Geometry {
    pub topology: Topology,
    pub attributes: Vec<Attribute>,
    /// 32-bit indices.
    pub indices: Option<BufferId>,
    /// The indices to draw, or the vertices if there are none.
    pub range: Range<u32>,
    pub instances: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Topology {
    Points,
    Lines,
    LineStrip,
    Triangles,
    TriangleStrip,
}

/// A vertex input, read from its own tightly packed buffer of 32-bit components.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Attribute {
    pub slot: AttributeSlot,
    pub buffer: BufferId,
    pub scalar: Scalar,
    /// 1 to 4.
    pub components: u32,
    pub per_instance: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum AttributeSlot {
    Location(u32),
    /// GLSL text only. `column` counts a matrix's columns or an array's elements. On
    /// `gl-original`, `gl_Vertex`, `gl_Normal`, `gl_Color`, `gl_SecondaryColor`, `gl_FogCoord` and
    /// `gl_MultiTexCoord0` to `7` feed the fixed-function arrays.
    Name {
        name: String,
        column: u32,
    },
}

/// What the shaders of a draw or dispatch read. OpenGL skips whatever its linker dropped.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Inputs {
    pub bindings: Vec<Binding>,
    /// GLSL text only.
    pub uniforms: Vec<Uniform>,
    /// wgpu only.
    pub push_constants: Bytes,
}

/// A uniform outside any block. It is converted to the type that the driver reports.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Uniform {
    /// As OpenGL names it: `tint`, `weights` for a whole array, `lights[1].color`. On
    /// `gl-original` also fixed-function state such as `gl_ModelViewMatrix`.
    pub name: String,
    /// Every component, matrices column by column.
    pub values: Vec<f64>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Binding {
    pub slot: Slot,
    pub resource: Bound,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Slot {
    /// wgpu.
    Group { group: u32, binding: u32 },
    /// OpenGL: a binding point, texture unit or image unit that the shader declares.
    Unit(u32),
    /// GLSL text: the name of a block, sampler or image.
    Name(String),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Bound {
    UniformBuffer(BufferId),
    StorageBuffer(BufferId, Access),
    /// Level 0 of a texture, as a storage image.
    Image(TextureId, Access),
    /// OpenGL's combined texture and sampler.
    Sampled(TextureId, Sampler),
    /// wgpu: a texture that the shader reads as numbers.
    Texture(TextureId),
    /// wgpu: a texture that the shader declares as a depth texture.
    DepthTexture(TextureId),
    /// wgpu.
    Sampler(Sampler),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Access {
    Read,
    Write,
    ReadWrite,
}
