//! Render and sampler state.

use serde::{Deserialize, Serialize};

/// Gives each type the derives that all state shares.
macro_rules! state {
    ($($item:item)*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        #[serde(rename_all = "snake_case")]
        $item
    )*};
}

state! {
    /// The default draws everything, unblended and without depth.
    #[derive(Default)]
    pub struct RenderState {
        pub blend: Option<Blend>,
        pub cull: Option<Face>,
        /// The winding of a front face as seen on the screen.
        pub front_face: Winding,
        pub depth: Option<Depth>,
        /// Only depth and stencil are written.
        pub color_masked: bool,
        pub stencil: Option<Stencil>,
        pub polygons: Polygons,
        /// The vertex of a triangle that the source takes flat varyings from.
        pub provoking_vertex: ProvokingVertex,
    }

    pub struct Blend {
        pub color: BlendComponent,
        pub alpha: BlendComponent,
    }

    pub struct BlendComponent {
        pub source: BlendFactor,
        pub destination: BlendFactor,
        pub operation: BlendOperation,
    }

    #[derive(Eq, Hash)]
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

    #[derive(Eq, Hash)]
    pub enum BlendOperation {
        Add,
        Subtract,
        ReverseSubtract,
        Min,
        Max,
    }

    #[derive(Eq, Hash)]
    pub enum Face {
        Front,
        Back,
    }

    #[derive(Default, Eq, Hash)]
    pub enum Winding {
        #[default]
        CounterClockwise,
        Clockwise,
    }

    /// Depth is 0 at the near plane and 1 at the far plane.
    pub struct Depth {
        pub compare: Compare,
        pub write: bool,
    }

    pub struct Stencil {
        pub compare: Compare,
        pub reference: u8,
        pub write_on_pass: bool,
        pub write_on_depth_fail: bool,
    }

    #[derive(Eq, Hash)]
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

    #[derive(Default, Eq, Hash)]
    pub enum Polygons {
        #[default]
        Fill,
        Lines,
        Points,
    }

    #[derive(Default, Eq, Hash)]
    pub enum ProvokingVertex {
        First,
        #[default]
        Last,
    }

    /// The default is trilinear and repeats.
    #[derive(Eq, Hash)]
    pub struct SamplerState {
        pub mag: Filter,
        pub min: Filter,
        /// `None` reads only the first level.
        pub mip: Option<Filter>,
        /// For u, v and w.
        pub wrap: [Wrap; 3],
        pub anisotropic: bool,
    }

    #[derive(Eq, Hash)]
    pub enum Filter {
        Nearest,
        Linear,
    }

    #[derive(Eq, Hash)]
    pub enum Wrap {
        Repeat,
        Mirror,
        Clamp,
        /// Transparent black outside. The shader does this, so the host's sampler clamps.
        Border,
    }
}

impl Blend {
    /// The same sum for colour and alpha.
    pub const fn adding(source: BlendFactor, destination: BlendFactor) -> Self {
        let component = BlendComponent { source, destination, operation: BlendOperation::Add };
        Self { color: component, alpha: component }
    }
}

impl Default for SamplerState {
    fn default() -> Self {
        let linear = Filter::Linear;
        Self {
            mag: linear,
            min: linear,
            mip: Some(linear),
            wrap: [Wrap::Repeat; 3],
            anisotropic: false,
        }
    }
}
