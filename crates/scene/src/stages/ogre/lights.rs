//! A scene's lights as OGRE describes them.

use glam::{Mat4, Vec3, Vec4};

use crate::view::Lens;
use crate::{Light, LightKind, Scene};

/// OGRE's range for a light that sets none.
const FAR_RANGE: f32 = 100_000.0;
const DEFAULT_POSITION: Vec3 = Vec3::new(1.0, 2.0, 2.0);

#[derive(Clone, Copy)]
pub(super) struct OgreLight {
    /// For a directional light, the way towards it with a w of 0.
    pub position: Vec4,
    pub direction: Vec3,
    pub color: Vec4,
    pub power: f32,
    /// The range, then the constant, linear and quadratic terms.
    pub attenuation: Vec4,
    /// The cosines of the inner and outer half angles, the falloff, and 1.
    pub spot: Vec4,
    pub casts_shadows: bool,
}

impl OgreLight {
    /// What an index beyond the scene's lights reads.
    pub(super) const BLANK: Self = Self {
        position: Vec4::W,
        direction: Vec3::Z,
        color: Vec4::W,
        power: 1.0,
        attenuation: Vec4::Y,
        spot: Vec4::new(1.0, 0.0, 0.0, 1.0),
        casts_shadows: false,
    };

    fn new(light: &Light) -> Self {
        let position = light.position.map_or(DEFAULT_POSITION, Vec3::from);
        let direction = light.direction.map_or(-position, Vec3::from).normalize_or(Vec3::NEG_Y);
        let outer = light.angle_degrees.unwrap_or(20.0);
        let [inner, outer] = [light.inner_angle_degrees.unwrap_or(outer * 0.75), outer]
            .map(|angle| angle.to_radians().cos());
        let is_directional = light.kind == LightKind::Directional;
        Self {
            position: if is_directional { (-direction).extend(0.0) } else { position.extend(1.0) },
            direction,
            color: light.color.map_or(Vec4::ONE, |color| color.0.into()),
            power: light.energy.unwrap_or(1.0),
            attenuation: Vec4::new(light.range.unwrap_or(FAR_RANGE), 1.0, 0.0, 0.0),
            spot: if light.kind == LightKind::Spot {
                Vec4::new(inner, outer, 1.0, 1.0)
            } else {
                Self::BLANK.spot
            },
            casts_shadows: light.shadow,
        }
    }

    /// From world space to the coordinates of a texture projected from the light.
    pub(super) fn projector(&self, scene: &Scene) -> Mat4 {
        let is_directional = self.position.w == 0.0;
        let position = self.position.truncate() * if is_directional { 4.0 } else { 1.0 };
        let lens = Lens {
            position,
            look_at: position + self.direction,
            fov_y_degrees: 60.0,
            ..Lens::DEFAULT
        };
        let view = lens.view(scene, Mat4::IDENTITY);
        let to_texture = Mat4::from_translation(Vec3::new(0.5, 0.5, 0.0))
            * Mat4::from_scale(Vec3::new(0.5, -0.5, 1.0));
        to_texture * view.projection * view.view
    }
}

/// A scene that lists no lights has one white point light.
pub(super) fn of(scene: &Scene) -> Vec<OgreLight> {
    let default = OgreLight {
        position: DEFAULT_POSITION.extend(1.0),
        direction: -DEFAULT_POSITION.normalize(),
        color: Vec4::ONE,
        attenuation: Vec4::new(FAR_RANGE, 1.0, 0.0, 0.0),
        ..OgreLight::BLANK
    };
    scene
        .lights
        .as_ref()
        .map_or(vec![default], |lights| lights.iter().map(OgreLight::new).collect())
}
