//! Each light against the engine's formula.

use glam::Vec3;
use shaderport::frame::BackendKind;
use shaderport::scene::RenderPath;

use super::{EYE, FLOOR, draw_by, floor_at, stage};

const BASE: Vec3 = Vec3::new(0.9, 0.6, 0.4);
const EMISSION: Vec3 = Vec3::new(0.05, 0.1, 0.0);
const SPECULAR: Vec3 = Vec3::new(0.5, 0.25, 1.0);
const EXPONENT: f32 = 12.0;
const COLOR: Vec3 = Vec3::new(0.5, 0.8, 1.0);
const PIXELS: [(u32, u32); 7] =
    [(32, 32), (40, 28), (22, 36), (45, 45), (14, 20), (52, 12), (2, 61)];

/// The cosine at the floor, the highlight, and the factor for light from behind.
fn terms(at: Vec3, to_light: Vec3, translucency: f32) -> (f32, Vec3, f32) {
    let halfway = (to_light + (EYE - at).normalize()) / 2.0;
    let behind = if to_light.z < 0.0 { translucency } else { 1.0 };
    (to_light.z, SPECULAR * halfway.z.max(0.0).powf(EXPONENT), behind)
}

/// The same for a light at a position, with the cosine adjusted and the fall with distance.
fn local_terms(at: Vec3, light: Vec3, translucency: f32) -> (f32, Vec3, f32) {
    let (d, highlight, behind) = terms(at, (light - at).normalize(), translucency);
    let d = if d < 0.0 { (translucency - d).clamp(0.0, 1.0) } else { d };
    (d, highlight, behind / light.distance_squared(at))
}

/// Checks a light above the floor and mirrored below it, on an opaque and on a translucent floor.
fn check(keys: impl Fn(f32) -> String, formula: impl Fn(Vec3, f32, f32) -> Vec3) {
    for (side, translucency) in [(1.0, 0.0), (1.0, 0.4), (-1.0, 0.0), (-1.0, 0.4)] {
        let material = format!(
            "base_color = {BASE}\nemissive_color = {EMISSION}\nspecular = {SPECULAR}\n\
            phong_exponent = {EXPONENT}\ntranslucency = {translucency}"
        );
        let light = keys(side);
        let (_folder, scene) = stage(
            &material,
            &[],
            &format!("objects = [{FLOOR}]\nlights = [{{ color = {COLOR}, {light} }}]"),
        );
        for (path, backend) in [
            (RenderPath::Forward, BackendKind::WgpuWgsl),
            (RenderPath::Deferred, BackendKind::GlEssl),
        ] {
            let picture = draw_by(scene.clone(), path, backend);
            for (x, y) in PIXELS {
                let light_sum = COLOR * formula(floor_at(x, y), side, translucency);
                let expected = ((EMISSION + light_sum) * BASE).min(Vec3::ONE) * 255.0;
                let actual = Vec3::from_slice(&picture[(x, y)].0.map(f32::from));
                assert!(
                    actual.abs_diff_eq(expected, 1.0),
                    "{light}, t {translucency}, {path:?} at {x},{y}: {actual}, not {expected}"
                );
            }
        }
    }
}

#[test]
fn directional() {
    let direction = |side: f32| Vec3::new(0.5, -0.3, -0.6 * side);
    check(
        |side| format!("kind = 'directional', direction = {}", direction(side)),
        |at, side, t| {
            let (d, highlight, behind) = terms(at, -direction(side).normalize(), t);
            let d = if t > 0.0 { (d.abs() * (1.0 + t)).clamp(0.0, 1.0) } else { d };
            d * (1.0 + highlight) * behind
        },
    );
}

#[test]
fn point() {
    let position = |side: f32| Vec3::new(0.5, 0.2, 1.3 * side);
    check(
        |side| format!("kind = 'point', position = {}, radius = 2.5", position(side)),
        |at, side, t| {
            let (d, highlight, strength) = local_terms(at, position(side), t);
            if at.distance(position(side)) > 2.5 {
                Vec3::ZERO
            } else {
                strength * d * (1.0 + highlight)
            }
        },
    );
}

#[test]
fn spot() {
    let (position, direction) =
        (|side: f32| Vec3::new(0.2, 0.1, 1.4 * side), Vec3::new(0.1, 0.0, -1.0));
    let [coverage, falloff] = [55.0_f32, 15.0].map(|degrees| degrees.to_radians().cos());
    // From below, the light points away from the floor: a spot shines backwards too.
    check(
        |side| {
            format!(
                "kind = 'spot', position = {}, direction = {direction}, angle_degrees = 55, inner_angle_degrees = 15",
                position(side)
            )
        },
        |at, side, t| {
            let (d, highlight, strength) = local_terms(at, position(side), t);
            let c = (position(side) - at).normalize().dot(direction.normalize()).abs();
            strength
                * (d + highlight)
                * ((c - coverage) / (falloff - coverage)).clamp(0.0, 1.0).powi(4)
        },
    );
}
