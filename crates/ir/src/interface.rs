//! Where a variable lives, and what the host must know to feed it.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use shaderport_source::{Name, Notes, Span};

use crate::{
    Access, BufferId, HostValue, Program, SamplerState, Scalar, Type, Value, Variable, VariableId,
};

/// Bind group of what changes once a frame.
pub const FRAME_GROUP: u32 = 0;
/// Bind group of the material's uniforms and textures.
pub const MATERIAL_GROUP: u32 = 1;
/// Bind group of what changes with each object.
pub const OBJECT_GROUP: u32 = 2;

#[derive(Clone, Debug, PartialEq)]
pub enum Storage {
    Local,
    /// An `In` parameter may be assigned.
    Parameter(Direction),
    /// A global constant, or a `#define` of a number.
    Constant,
    /// A specialisation constant.
    Override {
        id: u32,
    },
    /// A global of each invocation's own.
    Private,
    Workgroup,
    /// A member of a uniform, push-constant or storage [`Buffer`].
    Uniform(Box<Uniform>),
    /// A texture, image or sampler.
    Resource(Box<Resource>),
    /// An input of the vertex stage.
    Attribute(Attribute),
    /// An output of the vertex stage, which may read it back, and an input of the fragment stage.
    /// It may be a matrix, array or struct.
    Varying(Varying),
    /// An output of the fragment stage, which may read it back. An array fills several locations.
    Output {
        location: Option<u32>,
        blend_source: u32,
    },
    System(SystemValue),
}

impl Storage {
    pub fn is_global(&self) -> bool {
        !matches!(self, Self::Local | Self::Parameter(_))
    }

    pub fn uniform(&self) -> Option<&Uniform> {
        if let Self::Uniform(uniform) = self { Some(uniform) } else { None }
    }

    pub fn resource(&self) -> Option<&Resource> {
        if let Self::Resource(resource) = self { Some(resource) } else { None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    In,
    Out,
    InOut,
}

/// A bind group, or descriptor set, and a binding in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Slot {
    pub group: u32,
    pub binding: u32,
}

/// A block of uniforms or of storage. Each member is a variable.
#[derive(Clone, Debug)]
pub struct Buffer {
    pub name: Name,
    /// The source's name for it in expressions.
    pub instance: Option<Name>,
    pub kind: BufferKind,
    pub packing: Packing,
    pub members: Vec<VariableId>,
    pub group: u32,
    /// `None` until it is linked, unless the source declares one.
    pub binding: Option<u32>,
    pub span: Span,
    pub notes: Notes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum BufferKind {
    /// Uniforms that the source declares one by one. They stay so in GLSL.
    Loose,
    Uniform,
    PushConstant,
    Storage(Access),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Packing {
    Std140,
    Std430,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Uniform {
    pub buffer: BufferId,
    /// `None` for a parameter of the material.
    pub host: Option<HostValue>,
    /// Zero if `None`.
    pub default: Option<Value>,
    /// The type as the source spells it.
    pub source_type: Name,
    /// What a scene calls it, where that is not the variable's name.
    pub scene_name: Option<Name>,
    pub hints: Hints,
    /// A declared byte offset.
    pub offset: Option<u32>,
    pub row_major: bool,
    /// A declared location, of a loose uniform.
    pub location: Option<u32>,
}

impl Uniform {
    pub fn new(buffer: BufferId) -> Self {
        Self {
            buffer,
            host: None,
            default: None,
            source_type: Name::default(),
            scene_name: None,
            hints: Hints::default(),
            offset: None,
            row_major: false,
            location: None,
        }
    }
}

/// How a uniform is edited and fed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Hints {
    /// It is a colour. With `Srgb`, the shader expects a colour picker's rgb decoded to linear;
    /// the default is already decoded.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub color: Option<ColorSpace>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub range: Option<Range>,
    /// Labels of an integer's values.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub choices: Vec<(String, i32)>,
    /// The heading that it is listed under.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scope: Option<Scope>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Range {
    pub min: f32,
    pub max: f32,
    pub step: Option<f32>,
}

/// Whose a parameter is, where it is not the material's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Scope {
    Global,
    Instance,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum ColorSpace {
    /// Stored values reach the shader as they are.
    #[default]
    Raw,
    /// Stored rgb is decoded to linear.
    Srgb,
}

/// A texture, image or sampler global.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Resource {
    pub group: u32,
    /// `None` until it is linked, unless the source declares one.
    pub binding: Option<u32>,
    /// The binding of a combined texture's sampler, in the same group, for targets that split them.
    pub sampler_binding: Option<u32>,
    pub feed: TextureFeed,
}

/// What the host binds to a texture, and how.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct TextureFeed {
    pub content: TextureContent,
    pub sampler: SamplerState,
    pub color_space: ColorSpace,
    /// The RGBA that it reads when unbound. `None` leaves that to the host.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unbound: Option<[f32; 4]>,
    /// The source's texture unit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unit: Option<u32>,
    /// Other names by which a scene may set it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub aliases: Vec<String>,
    /// The picture that the material names, relative to the material's folder.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<PathBuf>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scope: Option<Scope>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum TextureContent {
    /// A picture of the material's, with its first row at v = 0.
    #[default]
    Picture,
    /// A picture or table of the engine's, likewise.
    Host(HostValue),
    /// What an earlier pass drew, in the API's own row order. Each target adapts its reads.
    Target {
        name: String,
        /// It is a depth attachment, whatever the shader reads it as.
        depth: bool,
        /// The shader expects one minus the stored red.
        reversed: bool,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Attribute {
    pub location: Option<u32>,
    pub meaning: Option<Meaning>,
}

/// What a mesh feeds to an attribute.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Meaning {
    Position,
    Normal,
    Tangent,
    Binormal,
    Color(u8),
    TexCoord(u8),
    BoneIndices,
    BoneWeights,
    Custom(u8),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Varying {
    pub location: Option<u32>,
    /// Integers and booleans are always `Flat`.
    pub interpolation: Interpolation,
    pub sampling: Sampling,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Interpolation {
    #[default]
    Perspective,
    Linear,
    Flat,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sampling {
    #[default]
    Center,
    Centroid,
    Sample,
}

/// A value that the pipeline gives or takes. Its type is that of the GLSL variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SystemValue {
    Position,
    PointSize,
    /// An array of floats.
    ClipDistance,
    VertexIndex,
    InstanceIndex,
    FragCoord,
    FrontFacing,
    PointCoord,
    FragDepth,
    SampleIndex,
    PrimitiveIndex,
    ViewIndex,
    GlobalInvocationId,
    LocalInvocationId,
    LocalInvocationIndex,
    WorkgroupId,
    WorkgroupCount,
}

impl SystemValue {
    pub fn is_output(self) -> bool {
        matches!(self, Self::Position | Self::PointSize | Self::ClipDistance | Self::FragDepth)
    }

    pub fn glsl_name(self) -> &'static str {
        match self {
            Self::Position => "gl_Position",
            Self::PointSize => "gl_PointSize",
            Self::ClipDistance => "gl_ClipDistance",
            Self::VertexIndex => "gl_VertexID",
            Self::InstanceIndex => "gl_InstanceID",
            Self::FragCoord => "gl_FragCoord",
            Self::FrontFacing => "gl_FrontFacing",
            Self::PointCoord => "gl_PointCoord",
            Self::FragDepth => "gl_FragDepth",
            Self::SampleIndex => "gl_SampleID",
            Self::PrimitiveIndex => "gl_PrimitiveID",
            Self::ViewIndex => "gl_ViewIndex",
            Self::GlobalInvocationId => "gl_GlobalInvocationID",
            Self::LocalInvocationId => "gl_LocalInvocationID",
            Self::LocalInvocationIndex => "gl_LocalInvocationIndex",
            Self::WorkgroupId => "gl_WorkGroupID",
            Self::WorkgroupCount => "gl_NumWorkGroups",
        }
    }
}

impl Program {
    /// The variable of a system value, added if there is none. `ClipDistance` starts without a length.
    pub fn system(&mut self, value: SystemValue) -> VariableId {
        use SystemValue::*;
        let storage = Storage::System(value);
        if let Some((id, _)) =
            self.variables.iter().find(|(_, variable)| variable.storage == storage)
        {
            return id;
        }
        let ty = match value {
            Position | FragCoord => Type::VEC4,
            PointSize | FragDepth => Type::FLOAT,
            ClipDistance => self.types.array_of(Type::FLOAT, None),
            VertexIndex | InstanceIndex | SampleIndex | PrimitiveIndex | ViewIndex => Type::INT,
            FrontFacing => Type::BOOL,
            PointCoord => Type::VEC2,
            LocalInvocationIndex => Type::UINT,
            GlobalInvocationId | LocalInvocationId | WorkgroupId | WorkgroupCount => {
                Type::Vector(Scalar::Uint, 3)
            }
        };
        self.variables.add(Variable::new(value.glsl_name(), ty, storage))
    }

    /// The buffer of a group's loose uniforms, added if there is none.
    pub fn loose_buffer(&mut self, group: u32) -> BufferId {
        let is_it = |buffer: &Buffer| buffer.kind == BufferKind::Loose && buffer.group == group;
        if let Some((id, _)) = self.buffers.iter().find(|(_, buffer)| is_it(buffer)) {
            return id;
        }
        let (name, instance) = match group {
            FRAME_GROUP => ("Frame", "frame"),
            OBJECT_GROUP => ("Object", "object"),
            _ => ("Material", "material"),
        };
        self.buffers.add(Buffer {
            name: name.into(),
            instance: Some(instance.into()),
            kind: BufferKind::Loose,
            packing: Packing::Std140,
            members: Vec::new(),
            group,
            binding: None,
            span: Span::NONE,
            notes: Notes::default(),
        })
    }

    /// Makes a variable the last loose uniform of `group`, keeping what it had as a uniform.
    pub fn make_uniform(&mut self, id: VariableId, group: u32) -> &mut Uniform {
        if let Some(old) = self[id].storage.uniform().map(|uniform| uniform.buffer) {
            self[old].members.retain(|member| *member != id);
        }
        let buffer = self.loose_buffer(group);
        self[buffer].members.push(id);
        let storage = &mut self[id].storage;
        if storage.uniform().is_none() {
            *storage = Storage::Uniform(Box::new(Uniform::new(buffer)));
        }
        let Storage::Uniform(uniform) = storage else { unreachable!("it was just made one") };
        uniform.buffer = buffer;
        uniform
    }
}
