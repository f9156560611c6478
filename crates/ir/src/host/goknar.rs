//! The host values of Goknar.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum GoknarValue {
    /// How many lights there are of one kind.
    LightCount(GoknarLight),
    /// An array with one element a light. Everything is in world space.
    Lights { kind: GoknarLight, property: GoknarLightProperty },
    /// Each bone's matrix, stored row by row.
    Bones,
    /// In the point-shadow pass: the light's position, then its radius.
    ShadowLight,
    /// In the point-shadow pass: 0 to 5 for +x, -x, +y, -y, +z, -z.
    ShadowFace,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum GoknarLight {
    Directional,
    Point,
    Spot,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum GoknarLightProperty {
    /// Colour times strength.
    Intensity,
    /// The way that the light travels.
    Direction,
    /// The position, then the radius.
    Position,
    /// Half the angle that a spot covers, then half the angle of its full strength, in radians.
    Cone,
    /// The light's first layer in the shadow maps, or -1 for none; then its shadow intensity.
    Shadow,
    /// The view-projection that its shadow map was drawn with, stored row by row.
    ShadowMatrix,
}

impl GoknarValue {
    /// The geometry buffer's colour targets, by output location.
    pub const GEOMETRY_TARGETS: [&str; 4] =
        ["surface_base", "surface_normal", "surface_specular", "surface_emission"];
    pub const DEPTH_TARGET: &str = "surface_depth";
    /// A depth array: one layer for a directional or spot light, six for a point light.
    pub const SHADOW_TARGET: &str = "shadow_maps";
}

impl GoknarLight {
    pub const ALL: [Self; 3] = [Self::Directional, Self::Point, Self::Spot];

    /// The most lights of this kind that a pass takes.
    pub fn limit(self) -> usize {
        match self {
            Self::Directional => 4,
            Self::Point => 16,
            Self::Spot => 8,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Directional => "directional",
            Self::Point => "point",
            Self::Spot => "spot",
        }
    }
}
