//! A scene's lights as the arrays that the templates read.

use glam::{Vec2, Vec3, Vec4};
use shaderport_ir::host::GodotValue;

use crate::builder::{Builder, HostData, srgb_to_linear};
use crate::view::View;
use crate::{Color, Light, LightBlend, LightKind, Scene};

/// The length of the templates' arrays.
const MAX_LIGHTS: usize = 16;
const AMBIENT: Color = Color([0.3, 0.3, 0.35, 1.0]);
const WHITE: Color = Color([1.0; 4]);

/// The value, if it is one that describes light.
pub(super) fn value(
    value: &GodotValue,
    scene: &Scene,
    view: &View,
    is_godot_3: bool,
) -> Option<HostData> {
    use GodotValue::*;
    let lights = match value {
        CanvasLightCount | CanvasLightPositions | CanvasLightColors | CanvasLightAxes => {
            let has_kind = |light: &Light| !is_godot_3 || light.kind != LightKind::Directional;
            in_order(scene.lights.iter().flatten().filter(|light| has_kind(light)).cloned())
        }
        SkyLightCount | SkyLightDirections | SkyLightColors => {
            let lights = in_world(scene).into_iter();
            lights.filter(|light| light.kind == LightKind::Directional).collect()
        }
        _ => in_world(scene),
    };
    let each = |part: &dyn Fn(&Light) -> Vec4| HostData::Vectors(lights.iter().map(part).collect());
    Some(match value {
        AmbientLight => linear(scene.ambient.unwrap_or(AMBIENT)).into(),
        CanvasModulate => scene.ambient.unwrap_or(WHITE).0.into(),
        LightCount | CanvasLightCount | SkyLightCount => (lights.len() as f32).into(),
        LightPositions => each(&|light| match light.kind {
            LightKind::Directional => view.view * (-direction(light)).extend(0.0),
            _ => view.view * position(light).extend(1.0),
        }),
        LightColors => each(&|light| (linear(color(light)) * energy(light)).extend(1.0)),
        LightFalloffs => each(&|light| falloff(light, is_godot_3)),
        LightAxes => each(&|light| match light.kind {
            LightKind::Spot => view.view.transform_vector3(direction(light)).extend(1.0),
            _ => Vec4::ZERO,
        }),
        SkyLightDirections => each(&|light| (-direction(light)).extend(0.0)),
        SkyLightColors => each(&|light| linear(color(light)).extend(energy(light))),
        CanvasLightPositions => each(&canvas_position),
        CanvasLightColors => each(&|light| Vec4::from(color(light).0).with_w(energy(light))),
        CanvasLightAxes => each(&|light| {
            let [width, height] = light.size.unwrap_or(scene.size.map(|side| side as f32));
            let axes = Vec4::new(1.0 / width, 0.0, 0.0, 1.0 / height);
            if light.kind == LightKind::Directional { Vec4::ZERO } else { axes }
        }),
        _ => return None,
    })
}

/// Says which of the scene's lights are not drawn as it asks.
pub(super) fn warn_of_limits(builder: &mut Builder) {
    let lights = builder.scene.lights.as_deref().unwrap_or_default();
    if lights.len() > MAX_LIGHTS {
        builder.warn(format!("a Godot shader takes {MAX_LIGHTS} lights; the rest are left out"));
    }
    if lights.iter().any(|light| light.shadow) {
        builder.warn("lights cast no shadows on a Godot shader");
    }
}

/// The scene's 3D lights, or else the stage's sun and lamp.
fn in_world(scene: &Scene) -> Vec<Light> {
    if let Some(lights) = &scene.lights {
        return in_order(lights.iter().cloned());
    }
    let sun = Light {
        direction: Some([0.48, -0.64, -0.6]),
        color: Some(Color([1.0, 0.95, 0.85, 1.0])),
        energy: Some(0.8),
        ..Light::default()
    };
    let lamp = Light {
        kind: LightKind::Point,
        position: Some([2.0, 0.5, 1.5]),
        color: Some(Color([0.5, 0.7, 1.0, 1.0])),
        energy: Some(1.5),
        range: Some(6.0),
        ..Light::default()
    };
    vec![sun, lamp]
}

/// Godot runs `light()` for directional lights, then omni lights, then spot lights.
fn in_order(lights: impl Iterator<Item = Light>) -> Vec<Light> {
    let mut lights: Vec<_> = lights.take(MAX_LIGHTS).collect();
    lights.sort_by_key(|light| light.kind as u8);
    lights
}

pub(super) fn linear(color: Color) -> Vec3 {
    Vec4::from(color.0).truncate().map(srgb_to_linear)
}

fn color(light: &Light) -> Color {
    light.color.unwrap_or(WHITE)
}

fn energy(light: &Light) -> f32 {
    light.energy.unwrap_or(1.0)
}

fn position(light: &Light) -> Vec3 {
    light.position.unwrap_or_default().into()
}

fn direction(light: &Light) -> Vec3 {
    Vec3::from(light.direction.unwrap_or_default()).normalize_or(Vec3::NEG_Z)
}

fn falloff(light: &Light, is_godot_3: bool) -> Vec4 {
    let cone_decay = light.angle_attenuation.unwrap_or(1.0);
    Vec4::new(
        light.range.unwrap_or(5.0),
        light.attenuation.unwrap_or(1.0),
        light.angle_degrees.unwrap_or(45.0).to_radians().cos(),
        if is_godot_3 { cone_decay } else { cone_decay.recip() },
    )
}

fn canvas_position(light: &Light) -> Vec4 {
    let place = match light.kind {
        LightKind::Directional => -direction(light).truncate().normalize_or(Vec2::Y),
        _ => position(light).truncate(),
    };
    let blend = match light.blend {
        LightBlend::Add => 0.0,
        LightBlend::Subtract => 1.0,
        LightBlend::Mix => 2.0,
    };
    place.extend(light.height.unwrap_or(0.0)).extend(blend)
}
