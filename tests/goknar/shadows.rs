//! Shadows follow what the slots and bones do. The caster hangs behind the camera, so a picture holds
//! only its shadow.

use shaderport::compare::RgbaImage;
use shaderport::frame::BackendKind;

use super::{FLOOR, differing, stage};
use crate::support::draw;

const LIGHTS: [&str; 3] = [
    "kind = 'directional', direction = [0, 0, -1]",
    "kind = 'spot', position = [0, 0, 6], direction = [0, 0, -1], angle_degrees = 40, energy = 30",
    "kind = 'point', position = [0, 0, 6], energy = 30",
];

/// The caster is a square of side 0.8, halfway up to the lights.
fn shadow(light: &str, material: &str, keys: &str, backend: BackendKind) -> RgbaImage {
    let caster = format!(
        "{{ shader = 'caster.goknar.toml', mesh = 'square.obj', scale = [0.4, 0.4, 0.4], {keys} }}"
    );
    let scene = format!("objects = [{FLOOR}, {caster}]\nlights = [{{ shadow = true, {light} }}]");
    let (_folder, scene) =
        stage("base_color = [1, 1, 1]", &[("caster.goknar.toml", material)], &scene);
    draw(&scene, backend)
}

fn is_dark(picture: &RgbaImage, x: u32, y: u32) -> bool {
    picture[(x, y)][0] < 60
}

#[test]
fn a_vertex_offset_and_a_bone_move_the_shadow() {
    let bone =
        "position = [0, 0, 3], bones = [[1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1.25, 1.25, 0, 1]]";
    for light in LIGHTS {
        let shadow = |material, keys| shadow(light, material, keys, BackendKind::WgpuWgsl);
        let (still, placed) =
            (shadow("", "position = [0, 0, 3]"), shadow("", "position = [0.5, 0.5, 3]"));
        assert!(
            is_dark(&still, 30, 34) && !is_dark(&placed, 30, 34) && is_dark(&placed, 43, 21),
            "{light}"
        );
        let offset = shadow(
            "slots.vertex_position_offset.result = 'vec3(1.25, 1.25, 0.0)'",
            "position = [0, 0, 3]",
        );
        assert_eq!(differing(&offset, &placed, 2), 0, "{light}");
        assert_eq!(differing(&shadow("bone_count = 2", bone), &placed, 2), 0, "{light}");
    }
}

#[test]
fn a_masked_material_casts_a_cut_out_shadow_and_a_transparent_one_none() {
    let top_half = "slots.base_color.result = 'vec4(1.0 - textureUV.y)'";
    for light in LIGHTS {
        for (blend, backend, expected) in [
            ("opaque", BackendKind::WgpuWgsl, [true, true]),
            ("masked", BackendKind::WgpuWgsl, [true, false]),
            ("masked", BackendKind::GlEssl, [true, false]),
            ("transparent", BackendKind::WgpuWgsl, [false, false]),
        ] {
            let picture = shadow(
                light,
                &format!("blend = '{blend}'\n{top_half}"),
                "position = [0, 0, 3]",
                backend,
            );
            assert_eq!(
                [is_dark(&picture, 32, 28), is_dark(&picture, 32, 36)],
                expected,
                "{blend}, {light}"
            );
        }
    }
}

#[test]
fn a_point_light_shadows_through_its_side_faces_too() {
    // Low over the floor, with a small wall between it and the corner that the test looks at.
    for (wall, turn, dark, lit) in
        [([0.5, 0.0], [0, 90, 0], (58, 30), (6, 30)), ([0.0, -0.5], [90, 0, 0], (30, 58), (30, 6))]
    {
        let [x, y] = wall;
        let keys = format!("position = [{x}, {y}, 0.3], rotation_degrees = {turn:?}");
        let picture = shadow(
            "kind = 'point', position = [0, 0, 0.5], energy = 8",
            "",
            &keys,
            BackendKind::WgpuWgsl,
        );
        assert!(is_dark(&picture, dark.0, dark.1) && !is_dark(&picture, lit.0, lit.1), "{keys}");
    }
}
