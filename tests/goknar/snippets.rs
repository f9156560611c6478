//! What a snippet may say, and what it is told when it is wrong.

use shaderport::frame::BackendKind;

use super::{FLOOR, stage};
use crate::support::{Folder, draw};

/// The colour at the floor's top left and bottom right, under a white light from above.
fn corners(material: &str) -> [[u8; 3]; 2] {
    let keys = format!("objects = [{FLOOR}]\nlights = [{{ kind = 'directional' }}]");
    let (_folder, scene) = stage(material, &[], &keys);
    let [first, second] = [BackendKind::WgpuWgsl, BackendKind::GlEssl].map(|backend| {
        let picture = draw(&scene, backend);
        [(8, 8), (56, 56)].map(|pixel| [0, 1, 2].map(|channel| picture[pixel][channel]))
    });
    assert_eq!(first, second, "{material}");
    first
}

#[test]
fn slots_give_the_engines_values() {
    let white = "base_color = [1, 1, 1]\n";
    let red =
        "textures.red = { color = [1, 0, 0], filter = 'nearest', wrap = ['repeat', 'border'] }\n";
    let cases = [
        ("slots.base_color.result = 'vec4(0.2); '".to_owned(), [[51; 3]; 2]),
        // A later slot sees an earlier one's locals, and a local may hide one of the engine's names.
        (
            "slots.base_color = { calculation = 'vec3 specular = vec3(0.f, 1.f, 3.f);', result = 'vec4(.2)' }\n\
            slots.emissive_color.result = 'specular'".to_owned(),
            [[51, 102, 204]; 2],
        ),
        (format!("{red}slots.base_color.result = 'texture2D(red, textureUV * 2.0)'"), [[255, 0, 0], [0; 3]]),
        ("textures.green = { color = [0, 1, 0], usage = 'diffuse' }".to_owned(), [[0, 255, 0]; 2]),
        ("slots.uv.result = 'step(0.5, uv)'\nslots.base_color.result = 'vec4(step(0.5, textureUV), 0, 1)'".to_owned(), [[0, 255, 0], [255, 0, 0]]),
        (format!("{white}slots.fragment_normal.result = 'vec3(0.0, 4.0, 3.0)'"), [[153; 3]; 2]),
        (format!("{white}slots.vertex_normal.result = '(vec3(4.0, 0.0, 0.0) + 3.0 * normal)'"), [[153; 3]; 2]),
        // Only the last term passes through the normal matrix, which halves it here.
        (format!("{white}slots.vertex_normal.result = 'vec3(4.0, 0.0, 0.0) + 6.0 * normal'"), [[153; 3]; 2]),
        (
            "vertex.uniforms = 'uniform float level = 0.4'\n\
            fragment = { uniforms = ['uniform float level;'], functions = \"float twice(float x) {\\n\\treturn x + x; // doubled\\n}\" }\n\
            slots.base_color.result = 'vec4(twice(level))'".to_owned(),
            [[204; 3]; 2],
        ),
    ];
    for (material, expected) in cases {
        assert_eq!(corners(&material), expected, "{material}");
    }
}

#[test]
fn a_normal_map_tilts_the_normal_along_the_pictures_axes() {
    for (texel, towards) in
        [("[0.8, 0.5, 0.9]", "[-0.6, 0, -0.8]"), ("[0.5, 0.8, 0.9]", "[0, -0.6, -0.8]")]
    {
        let material = format!(
            "base_color = [1, 1, 1]\ntextures.bumps = {{ color = {texel}, usage = 'normal' }}"
        );
        let keys = format!(
            "objects = [{FLOOR}]\nlights = [{{ kind = 'directional', direction = {towards} }}]"
        );
        let (_folder, scene) = stage(&material, &[], &keys);
        for backend in [BackendKind::WgpuWgsl, BackendKind::GlGlsl] {
            assert_eq!(draw(&scene, backend)[(20, 20)][0], 255, "{texel} on {backend}");
        }
    }
}

#[test]
fn an_error_points_into_the_material() {
    let cases = [
        (
            "[slots.base_color]\ncalculation = '''\nfloat a = 1.0;\nvec2 b = textureUv;\n'''",
            ":4:10",
            "did you mean `textureUV`?",
        ),
        ("\nslots.uv.calculation = \"float a;\\nint b = ;\"", ":2:43", "expected"),
        ("slots.base_color.result = 'vec3(1.0)'", ":1:28", "expected `vec4`, found `vec3`"),
        ("slots.uv.result = 'viewPosition.xy'", ":1:20", "only in the fragment stage"),
        ("slots.uv.result = 'weights.xy'", ":1:20", "`bone_count`"),
        ("slots.emissive_color.result = 'shadingNormal'", ":1:32", "unknown name `shadingNormal`"),
        ("blend = 'opaque'\n[slots.colour]", ":2:8", "unknown field `colour`"),
        ("textures.secret = '../../secret.png'", ":1:10", "outside"),
        ("format = 2\nsheen = 1", ":2:1", "newer shaderport"),
    ];
    for (material, place, message) in cases {
        let folder = Folder::with(&[("bad.goknar.toml", material)]);
        folder
            .run("check bad.goknar.toml")
            .expect(1, &format!("bad.goknar.toml{place}"))
            .expect(1, message);
    }
}
