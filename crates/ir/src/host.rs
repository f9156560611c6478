//! Values that the host computes, such as time and matrices.
//!
//! They are the same on every target. Matrices act on column vectors, and a projection is OpenGL's:
//! y up, depth -1 to 1. A value larger than its uniform is cut to fit, a matrix from the top left.

mod glsl;
mod godot;
mod goknar;
mod ogre;

pub use glsl::*;
pub use godot::*;
pub use goknar::*;
pub use ogre::*;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum HostValue {
    /// In seconds.
    Time,
    /// Seconds since the frame before.
    DeltaTime,
    /// Width and height of the target, in pixels.
    TargetSize,
    TargetHeight,
    Matrix(Matrix),
    /// In world space.
    CameraPosition,
    Glsl(GlslValue),
    Godot(GodotValue),
    Goknar(GoknarValue),
    Ogre(OgreValue),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Matrix {
    pub transform: Transform,
    pub inverse: bool,
    /// Stored row by row, as Cg and row-vector GLSL expect.
    pub transposed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Transform {
    Model,
    View,
    Projection,
    ModelView,
    ViewProjection,
    ModelViewProjection,
}

impl Matrix {
    pub const fn of(transform: Transform) -> Self {
        Self { transform, inverse: false, transposed: false }
    }

    pub const fn inverted(self) -> Self {
        Self { inverse: !self.inverse, ..self }
    }

    pub const fn transpose(self) -> Self {
        Self { transposed: !self.transposed, ..self }
    }
}
