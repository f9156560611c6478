//! A scene's lights with Goknar's defaults, and the cameras of their shadow maps.

use glam::camera::rh::{proj::opengl, view::look_at_mat4};
use glam::{Mat4, Vec2, Vec3, Vec4};
use shaderport_ir::host::{GoknarLight, GoknarLightProperty};

use crate::builder::HostData;
use crate::view::{Lens, View};
use crate::{Color, Light, LightKind, Scene, SceneError};

pub(super) struct Lamps(Vec<Lamp>);

pub(super) struct Lamp {
    pub(super) kind: GoknarLight,
    /// With the radius.
    pub(super) position: Vec4,
    /// Of its shadow map, unless it is a point light.
    pub(super) view: View,
    intensity: Vec3,
    direction: Vec3,
    cone: Vec2,
    first_layer: Option<u32>,
    shadow_intensity: f32,
}

impl Lamps {
    pub(super) fn of(scene: &Scene, lens: &Lens) -> Result<Self, SceneError> {
        let mut lamps = Self(Vec::new());
        for light in scene.lights.as_deref().unwrap_or(&default_lights()) {
            let lamp = Lamp::new(light, lens, light.shadow.then(|| lamps.shadow_layers()));
            let (name, limit) = (lamp.kind.name(), lamp.kind.limit());
            if lamps.of_kind(lamp.kind).count() == limit {
                return Err(SceneError::Invalid(format!(
                    "the scene is over Goknar's limit of {limit} {name} lights"
                )));
            }
            lamps.0.push(lamp);
        }
        Ok(lamps)
    }

    pub(super) fn of_kind(&self, kind: GoknarLight) -> impl Iterator<Item = &Lamp> {
        self.0.iter().filter(move |lamp| lamp.kind == kind)
    }

    /// Those that cast shadows, each with its first layer.
    pub(super) fn casting(&self) -> impl Iterator<Item = (&Lamp, u32)> {
        self.0.iter().filter_map(|lamp| Some((lamp, lamp.first_layer?)))
    }

    pub(super) fn shadow_layers(&self) -> u32 {
        self.casting().map(|(lamp, _)| lamp.layers()).sum()
    }

    pub(super) fn property(&self, kind: GoknarLight, property: GoknarLightProperty) -> HostData {
        let vectors =
            |value: fn(&Lamp) -> Vec4| HostData::Vectors(self.of_kind(kind).map(value).collect());
        match property {
            GoknarLightProperty::Intensity => vectors(|lamp| lamp.intensity.extend(0.0)),
            GoknarLightProperty::Direction => vectors(|lamp| lamp.direction.extend(0.0)),
            GoknarLightProperty::Position => vectors(|lamp| lamp.position),
            GoknarLightProperty::Cone => {
                vectors(|lamp| Vec4::new(lamp.cone.x, lamp.cone.y, 0.0, 0.0))
            }
            GoknarLightProperty::Shadow => vectors(|lamp| {
                Vec4::new(
                    lamp.first_layer.map_or(-1.0, |layer| layer as f32),
                    lamp.shadow_intensity,
                    0.0,
                    0.0,
                )
            }),
            GoknarLightProperty::ShadowMatrix => {
                let by_rows = |lamp: &Lamp| (lamp.view.projection * lamp.view.view).transpose();
                HostData::Matrices(self.of_kind(kind).map(by_rows).collect())
            }
        }
    }
}

impl Lamp {
    fn new(light: &Light, lens: &Lens, first_layer: Option<u32>) -> Self {
        let position = Vec3::from(light.position.unwrap_or_default());
        let direction = light
            .direction
            .and_then(|given| Vec3::from(given).try_normalize())
            .unwrap_or(Vec3::NEG_Z);
        let coverage = light.angle_degrees.unwrap_or(45.0).to_radians();
        let falloff = light.inner_angle_degrees.map_or(coverage * 2.0 / 3.0, f32::to_radians);
        let from = |eye: Vec3, projection| {
            let up = if direction.z.abs() > 0.99 { Vec3::X } else { Vec3::Z };
            View { model: Mat4::IDENTITY, view: look_at_mat4(eye, eye + direction, up), projection }
        };
        let (kind, view, shadow_intensity) = match light.kind {
            LightKind::Directional => {
                let ahead =
                    lens.position + (lens.look_at - lens.position).normalize_or_zero() * 25.0;
                let box_of_light = opengl::orthographic(-20.0, 20.0, -20.0, 20.0, -50.0, 50.0);
                (GoknarLight::Directional, from(ahead - direction * 10.0, box_of_light), 0.1)
            }
            LightKind::Point => (GoknarLight::Point, View::IDENTITY, 0.0),
            LightKind::Spot => {
                let field = (2.0 * coverage).clamp(0.01, 3.1);
                (
                    GoknarLight::Spot,
                    from(position, opengl::perspective(field, 1.0, 0.01, 100.0)),
                    0.1,
                )
            }
        };
        Self {
            kind,
            position: position.extend(light.range.unwrap_or(25.0)),
            view,
            intensity: light.color.map_or(Vec3::ONE, |color| Vec4::from(color.0).truncate())
                * light.energy.unwrap_or(1.0),
            direction,
            cone: Vec2::new(coverage, falloff),
            first_layer,
            shadow_intensity: light.shadow_intensity.unwrap_or(shadow_intensity),
        }
    }

    pub(super) fn layers(&self) -> u32 {
        if self.kind == GoknarLight::Point { 6 } else { 1 }
    }
}

/// The engine has no ambient light, so a scene without lights gets a sun and a fill.
fn default_lights() -> [Light; 2] {
    let sun = Light {
        direction: Some([0.6, -0.48, -0.64]),
        color: Some(Color([1.0, 0.95, 0.85, 1.0])),
        ..Light::default()
    };
    let fill = Light {
        kind: LightKind::Point,
        position: Some([-1.5, -2.5, 0.5]),
        color: Some(Color([0.5, 0.7, 1.0, 1.0])),
        energy: Some(2.0),
        ..Light::default()
    };
    [sun, fill]
}
