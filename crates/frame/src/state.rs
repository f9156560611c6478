//! Fixed-function state of draws and samplers.

use serde::{Deserialize, Serialize};

/// As many as any driver has.
const MAX_COLOR_TARGETS: usize = 8;

/// The default draws everything, unblended, with no depth test or write.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct State {
    /// Applies to every colour target.
    pub blend: Option<Blend>,
    /// Red, green, blue, alpha.
    pub color_write: [bool; 4],
    /// For each colour target, how many channels the shader gives. The others are left alone.
    pub outputs: [u8; MAX_COLOR_TARGETS],
    /// As seen in the upright picture.
    pub front_face: Winding,
    pub cull: Cull,
    /// Depth and stencil state is ignored in a step that has no such target.
    pub depth_compare: Compare,
    pub depth_write: bool,
    pub depth_bias: DepthBias,
    pub stencil: Option<Stencil>,
    /// Unless this is false, the fragment shader may depend on which way the window's y runs.
    pub reads_window_y: bool,
}

impl State {
    /// The channels of a colour target that a draw writes.
    pub fn write_mask(&self, location: usize) -> [bool; 4] {
        let given = self.outputs.get(location).map_or(0, |&channels| usize::from(channels));
        std::array::from_fn(|channel| self.color_write[channel] && channel < given)
    }
}

impl Default for State {
    fn default() -> Self {
        Self {
            blend: None,
            color_write: [true; 4],
            outputs: [4; MAX_COLOR_TARGETS],
            front_face: Winding::CounterClockwise,
            cull: Cull::None,
            depth_compare: Compare::Always,
            depth_write: false,
            depth_bias: DepthBias::default(),
            stencil: None,
            reads_window_y: true,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Blend {
    pub color: BlendPart,
    pub alpha: BlendPart,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BlendPart {
    pub source: BlendFactor,
    pub destination: BlendFactor,
    pub operation: BlendOperation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BlendFactor {
    Zero,
    One,
    Source,
    OneMinusSource,
    SourceAlpha,
    OneMinusSourceAlpha,
    Destination,
    OneMinusDestination,
    DestinationAlpha,
    OneMinusDestinationAlpha,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BlendOperation {
    Add,
    Subtract,
    ReverseSubtract,
    Min,
    Max,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Winding {
    Clockwise,
    CounterClockwise,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cull {
    None,
    Front,
    Back,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Compare {
    Never,
    Less,
    Equal,
    LessEqual,
    Greater,
    NotEqual,
    GreaterEqual,
    Always,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct DepthBias {
    pub constant: i32,
    pub slope: f32,
}

/// The stencil test, the same for both faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stencil {
    pub compare: Compare,
    pub reference: u8,
    pub read_mask: u8,
    pub write_mask: u8,
    pub fail: StencilOperation,
    pub depth_fail: StencilOperation,
    pub pass: StencilOperation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum StencilOperation {
    Keep,
    Zero,
    Replace,
    Invert,
    IncrementClamp,
    DecrementClamp,
    IncrementWrap,
    DecrementWrap,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Sampler {
    pub magnify: Filter,
    pub minify: Filter,
    /// `None` reads level 0 only.
    pub mipmap: Option<Filter>,
    /// Along u, v and w.
    pub wrap: [Wrap; 3],
    /// What [`Wrap::Border`] reads.
    pub border: Border,
    pub compare: Option<Compare>,
}

impl Sampler {
    /// A sampler of level 0, with one filter and one wrap.
    pub fn new(filter: Filter, wrap: Wrap) -> Self {
        Self {
            magnify: filter,
            minify: filter,
            mipmap: None,
            wrap: [wrap; 3],
            border: Border::Transparent,
            compare: None,
        }
    }

    /// Whether it ever mixes texels. Integer textures, and depth read as a value, allow no mixing.
    pub fn filters(&self) -> bool {
        [Some(self.magnify), Some(self.minify), self.mipmap].contains(&Some(Filter::Linear))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Filter {
    Nearest,
    Linear,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Wrap {
    Repeat,
    Mirror,
    Clamp,
    Border,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Border {
    Transparent,
    Black,
    White,
}
