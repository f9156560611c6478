//! Cameras and the matrices that follow from them.

use glam::camera::rh::{proj::opengl, view::look_at_mat4};
use glam::{Mat4, Quat, Vec3};
use shaderport_ir::host::{Matrix, Transform};

use crate::{Camera, Scene};

/// Where an object is and what sees it. The projection is OpenGL's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct View {
    pub(crate) model: Mat4,
    pub(crate) view: Mat4,
    pub(crate) projection: Mat4,
}

impl View {
    /// Positions are already in clip space.
    pub(crate) const IDENTITY: Self =
        Self { model: Mat4::IDENTITY, view: Mat4::IDENTITY, projection: Mat4::IDENTITY };

    pub(crate) fn eye(&self) -> Vec3 {
        self.view.inverse().w_axis.truncate()
    }

    pub(crate) fn matrix(&self, wanted: Matrix) -> Mat4 {
        let matrix = match wanted.transform {
            Transform::Model => self.model,
            Transform::View => self.view,
            Transform::Projection => self.projection,
            Transform::ModelView => self.view * self.model,
            Transform::ViewProjection => self.projection * self.view,
            Transform::ModelViewProjection => self.projection * self.view * self.model,
        };
        let matrix = if wanted.inverse { matrix.inverse() } else { matrix };
        if wanted.transposed { matrix.transpose() } else { matrix }
    }
}

/// A camera with every value settled.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lens {
    pub(crate) position: Vec3,
    pub(crate) look_at: Vec3,
    pub(crate) up: Vec3,
    pub(crate) fov_y_degrees: f32,
    pub(crate) near: f32,
    pub(crate) far: f32,
}

impl Lens {
    /// Shows the whole of a mesh of about unit radius.
    pub(crate) const DEFAULT: Self = Self {
        position: Vec3::new(1.6, 1.7, 2.7),
        look_at: Vec3::ZERO,
        up: Vec3::Y,
        fov_y_degrees: 45.0,
        near: 0.1,
        far: 100.0,
    };

    /// This lens with whatever the scene's camera sets.
    pub(crate) fn with(self, camera: &Camera) -> Self {
        let lens = Self {
            position: camera.position.map_or(self.position, Vec3::from),
            look_at: camera.look_at.map_or(self.look_at, Vec3::from),
            up: camera.up.map_or(self.up, Vec3::from),
            fov_y_degrees: camera.fov_y_degrees.unwrap_or(self.fov_y_degrees),
            near: camera.near.unwrap_or(self.near),
            far: camera.far.unwrap_or(self.far),
        };
        camera.orbit.map_or(lens, |orbit| lens.orbited(orbit))
    }

    fn orbited(self, [yaw, pitch, zoom]: [f32; 3]) -> Self {
        let (up, away) = (self.up.normalize_or(Vec3::Y), self.position - self.look_at);
        let level = away.reject_from_normalized(up).normalize_or(up.any_orthonormal_vector());
        let level = Quat::from_axis_angle(up, yaw.to_radians()) * level;
        let elevation = (90.0 - away.angle_between(up).to_degrees() + pitch).clamp(-89.0, 89.0);
        let (rise, run) = elevation.to_radians().sin_cos();
        Self { position: self.look_at + (level * run + up * rise) * away.length() * zoom, ..self }
    }

    pub(crate) fn view(&self, scene: &Scene, model: Mat4) -> View {
        let forward = (self.look_at - self.position).normalize_or(Vec3::NEG_Z);
        // Looking along `up` would leave the roll undefined.
        let along_up = forward.cross(self.up).length_squared() < 1e-12;
        let up = if along_up { forward.any_orthonormal_vector() } else { self.up };
        let fov = self.fov_y_degrees.to_radians();
        View {
            model,
            view: look_at_mat4(self.position, self.position + forward, up),
            projection: opengl::perspective(fov, scene.aspect(), self.near, self.far),
        }
    }
}
