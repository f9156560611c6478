//! What an engine's stage tells the builder.

use std::sync::Arc;

use glam::{Mat4, Vec3, Vec4};
use shaderport_ir::HostValue;
use shaderport_ir::manifest::{Texture, Uniform};

use crate::view::View;
use crate::{Image, Scene};

/// The rate that a scene is taken to be drawn at.
pub(crate) const FRAMES_A_SECOND: f32 = 60.0;

/// The engine's side of one draw. A value that the scene sets wins over all of these.
pub(crate) trait Host {
    /// What the common matrices and the camera's position come from.
    fn view(&self) -> View;

    /// The value of a host-fed uniform. `None` leaves it to the common values, and else at its
    /// default.
    fn value(&self, _value: &HostValue, _uniform: &Uniform) -> Option<HostData> {
        None
    }

    /// The value of a parameter that has no default. `None` is zero.
    fn unset(&self, _uniform: &Uniform) -> Option<HostData> {
        None
    }

    /// The picture for a texture that is the engine's, or that no file is named for. `None` leaves
    /// it unbound, or if the manifest does not say what that reads, gives a test pattern.
    fn image(&self, _texture: &Texture) -> Option<Arc<Image>> {
        None
    }

    /// Whether files are uploaded with their last row at v = 0, unless the scene says.
    fn flips_files(&self) -> bool {
        false
    }
}

/// A host with nothing but matrices.
impl Host for View {
    fn view(&self) -> View {
        *self
    }
}

/// A value of any size, which is cut or padded with zeros to fit its uniform.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum HostData {
    /// Flat, as the manifest's defaults are.
    Numbers(Vec<f64>),
    /// One for each element of an array, each cut to the element's width.
    Vectors(Vec<Vec4>),
    /// One for each element, each cut from the top left. An array of vectors takes their columns.
    Matrices(Vec<Mat4>),
}

impl HostData {
    /// The values that mean the same in every engine.
    pub(super) fn common(value: &HostValue, scene: &Scene, view: &View) -> Option<Self> {
        let [width, height] = scene.size.map(|side| side as f32);
        Some(match value {
            HostValue::Time => scene.time.into(),
            HostValue::DeltaTime => FRAMES_A_SECOND.recip().into(),
            HostValue::TargetSize => [width, height, 1.0].into(),
            HostValue::TargetHeight => height.into(),
            HostValue::Matrix(matrix) => view.matrix(*matrix).into(),
            HostValue::CameraPosition => view.eye().extend(1.0).into(),
            _ => return None,
        })
    }

    pub(super) fn flatten(self, uniform: &Uniform) -> Vec<f64> {
        let rows = usize::from(uniform.rows);
        let columns = if uniform.columns == 1 { 4 } else { usize::from(uniform.columns) };
        let cut = |vector: Vec4| vector.to_array().into_iter().take(rows).map(f64::from);
        match self {
            Self::Numbers(numbers) => numbers,
            Self::Vectors(vectors) => vectors.into_iter().flat_map(cut).collect(),
            Self::Matrices(matrices) => {
                let vectors = matrices.iter().flat_map(|it| (0..columns).map(|at| it.col(at)));
                vectors.flat_map(cut).collect()
            }
        }
    }
}

impl From<f32> for HostData {
    fn from(number: f32) -> Self {
        [number].into()
    }
}

impl<const N: usize> From<[f32; N]> for HostData {
    fn from(numbers: [f32; N]) -> Self {
        Self::Numbers(numbers.map(f64::from).into())
    }
}

impl From<Vec3> for HostData {
    fn from(vector: Vec3) -> Self {
        vector.to_array().into()
    }
}

impl From<Vec4> for HostData {
    fn from(vector: Vec4) -> Self {
        vector.to_array().into()
    }
}

impl From<Mat4> for HostData {
    fn from(matrix: Mat4) -> Self {
        Self::Matrices(vec![matrix])
    }
}
