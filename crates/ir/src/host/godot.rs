//! The host values of Godot.

use serde::{Deserialize, Serialize};

/// Lights come as arrays with an element each, directional lights first. Colours are linear in 3D.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum GodotValue {
    /// The model matrix's upper 3x3, or its inverse transpose if it scales unevenly.
    ModelNormalMatrix,
    AmbientLight,
    LightCount,
    /// In view space: a position and 1, or the direction towards a directional light and 0.
    LightPositions,
    /// The colour times the energy, then the specular amount.
    LightColors,
    /// The range, the decay with distance, the cosine of a spot light's angle, the decay with angle.
    LightFalloffs,
    /// Where a spot light points in view space, and 1. Zero for other lights.
    LightAxes,

    /// The colour that a canvas item is multiplied by.
    Modulate,
    /// The colour of a 2D scene where no light falls.
    CanvasModulate,
    /// The picture of a canvas item.
    ItemTexture,
    ItemNormalTexture,
    ItemSpecularTexture,
    /// The signed distance in pixels to the nearest 2D occluder, over the whole target.
    DistanceField,
    CanvasLightCount,
    /// In pixels, or the direction towards a directional light; the height; then 0 to add the light,
    /// 1 to subtract it or 2 to mix it in.
    CanvasLightPositions,
    /// The colour, then the energy.
    CanvasLightColors,
    /// The change in the light texture's u for a pixel in x and in y, then in its v. Zero for a
    /// directional light.
    CanvasLightAxes,
    /// The shape that all 2D point lights have.
    CanvasLightTexture,

    /// How many directional lights there are.
    SkyLightCount,
    /// The direction towards the light in world space, then its angular size.
    SkyLightDirections,
    /// The colour, then the energy.
    SkyLightColors,
    /// The sky as a cube map.
    Radiance,

    /// The material gives this sampler no picture.
    NoTexture,
    /// A picture that a material describes instead of naming a file.
    GradientTexture(Box<GradientTexture>),
    CurveTexture(Box<CurveTexture>),
    NoiseTexture(Box<NoiseTexture>),
    SimplexTexture(Box<SimplexTexture>),
}

macro_rules! described {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        #[serde(rename_all = "snake_case")]
        $item
    )*};
}

described! {
    pub struct GradientTexture {
        pub size: [u32; 2],
        pub gradient: Gradient,
        pub fill: GradientFill,
        /// Where the gradient starts and ends, from 0 to 1 across the picture.
        pub from: [f32; 2],
        pub to: [f32; 2],
        pub beyond: GradientEnd,
        /// Colours may leave the range from 0 to 1.
        pub high_range: bool,
    }

    pub struct Gradient {
        /// Offsets in rising order, each with its sRGB colour.
        pub stops: Vec<(f32, [f32; 4])>,
        pub steps: GradientSteps,
        pub space: GradientSpace,
    }

    #[derive(Copy, Eq)]
    pub enum GradientSteps {
        Linear,
        Constant,
        Cubic,
    }

    /// Where colours are mixed.
    #[derive(Copy, Eq)]
    pub enum GradientSpace {
        Srgb,
        Linear,
        Oklab,
    }

    #[derive(Copy, Eq)]
    pub enum GradientFill {
        Linear,
        Radial,
        Square,
        Conic,
    }

    #[derive(Copy, Eq)]
    pub enum GradientEnd {
        Clamp,
        Repeat,
        Mirror,
    }

    /// One row of texels.
    pub struct CurveTexture {
        pub width: u32,
        /// For red, green and blue. A curve without points is zero.
        pub curves: [Vec<CurvePoint>; 3],
    }

    #[derive(Copy)]
    pub struct CurvePoint {
        pub position: [f32; 2],
        /// The slope on the left and on the right.
        pub slopes: [f32; 2],
    }

    pub struct NoiseTexture {
        /// The depth is 1 for a 2D texture.
        pub size: [u32; 3],
        pub noise: FastNoise,
        /// A 2D texture is a slice of 3D noise.
        pub sliced: bool,
        /// The values are stretched to run from 0 to 1.
        pub normalize: bool,
        pub invert: bool,
        /// The share of each side over which opposite edges are blended, so that it tiles.
        pub seam: Option<f32>,
        pub ramp: Option<Gradient>,
        /// It is turned into a normal map of this strength.
        pub bump: Option<f32>,
    }

    /// Godot 3's `NoiseTexture`, with its `OpenSimplexNoise`.
    pub struct SimplexTexture {
        pub size: [u32; 2],
        pub seed: i32,
        /// In texels.
        pub period: f32,
        pub fractal: Fractal,
        pub offset: [f32; 2],
        /// It tiles: the texels lie on a torus in 4D noise, and the offset does not count.
        pub seamless: bool,
        /// It is turned into a normal map of this strength.
        pub bump: Option<f32>,
    }

    /// Kinds are numbered as in Godot's `FastNoiseLite`.
    pub struct FastNoise {
        pub noise_type: u8,
        pub seed: i32,
        pub frequency: f32,
        pub offset: [f32; 3],
        pub fractal_type: u8,
        pub fractal: Fractal,
        pub weighted_strength: f32,
        pub ping_pong_strength: f32,
        pub cellular_distance_function: u8,
        pub cellular_return_type: u8,
        pub cellular_jitter: f32,
        pub warp: Option<DomainWarp>,
    }

    pub struct DomainWarp {
        pub warp_type: u8,
        pub amplitude: f32,
        pub frequency: f32,
        pub fractal_type: u8,
        pub fractal: Fractal,
    }

    #[derive(Copy)]
    pub struct Fractal {
        pub octaves: u8,
        pub lacunarity: f32,
        pub gain: f32,
    }
}
