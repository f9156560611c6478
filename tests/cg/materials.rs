//! OGRE's scripts.

use serde_json::json;

use super::{assert_center, manifest, named};
use crate::support::Folder;

const CG: &str = "
void place(float4 p : POSITION, out float4 clip : POSITION, uniform float4x4 to_clip) { clip = mul(to_clip, p); }
float4 paint(uniform float4 tint, uniform float2 steps[2], uniform float clocks[2]) : COLOR {
#if DOUBLE
    tint.r *= 2;
#endif
    return tint + float4(0, steps[1].x, clocks[1], 0);
}";

const PROGRAMS: &str = "
vertex_program Place cg {
    source Shaders.cg
    entry_point place
    default_params { param_named_auto to_clip worldviewproj_matrix }
}
fragment_program PaintHlsl hlsl { source paint.hlsl }
fragment_program PaintCg cg {
    source shaders.cg
    entry_point paint
    compile_arguments -DDOUBLE=1
    default_params { param_named tint float4 0.1 0 0 1 }
}
fragment_program Paint unified {
    delegate PaintHlsl
    delegate PaintCg
}
abstract pass Painted {
    vertex_program_ref Place {}
    fragment_program_ref Paint { param_named tint float4 $tint }
}";

fn tree(material: &str) -> Folder {
    Folder::with(&[
        ("materials/programs/shaders.cg", CG),
        ("materials/programs/shared.program", PROGRAMS),
        ("materials/textures/Rock.PNG", ""),
        ("materials/scripts/a.material", material),
    ])
}

const SCRIPT: &str = "materials/scripts/a.material";

#[test]
fn programs_bases_and_variables_come_from_other_scripts() {
    let folder = tree(
        "import Painted from \"shared.program\"
        material A {
            set $tint \"0.25 0 0 1\"
            technique { pass { fragment_program_ref PaintHlsl {} } }
            technique { pass : Painted { fragment_program_ref Paint {
                param_named steps float8 9 9 9 9 0.75 9 9 9
                param_named_auto clocks[1] time_0_1 4
            } } }
        }",
    );
    folder.run(&format!("check {SCRIPT}")).expect(0, "`PaintHlsl` is written in HLSL");
    assert_center(&folder, SCRIPT, "time = 5", [128, 191, 64]);
}

#[test]
fn passes_are_drawn_in_order_with_their_state() {
    let folder = tree(
        "material Base { technique {
            pass first : Painted { set $tint \"0.25 0 0 1\" }
            pass second : Painted { set $tint \"0 1 0 0.25\"
                scene_blend alpha_blend }
            pass third : Painted { set $tint \"0 0 1 0.25\"
                alpha_rejection greater 128 }
        } }
        material Child : Base { technique { pass s* { scene_blend one one } } }",
    );
    assert_center(&folder, SCRIPT, "material = 'Base'", [96, 64, 0]);
    assert_center(&folder, SCRIPT, "material = 'Child'", [128, 255, 0]);
    folder.run(&format!("check {SCRIPT} --material Chlid")).expect(1, "did you mean `Child`?");
}

#[test]
fn a_fixed_function_pass_is_lit_and_textured() {
    let folder = tree(
        "material A { technique { pass {
            ambient 0.5 0.5 0.5
            diffuse 1 0.5 0
            emissive 0 0 0.25
            texture_unit first { texture rock.png }
            texture_unit { colour_op_ex add src_manual src_current 0 0 0.5 }
        } } }",
    );
    // The light meets the quad at 60 degrees, so it gives half of the diffuse colour.
    let scene = "ambient = [0.2, 0.2, 0.2]\nlights = [{ kind = 'directional', direction = [0.8660254, 0, -0.5] }]
        textures = { first = { color = [1, 0.2, 1] } }";
    assert_center(&folder, SCRIPT, scene, [153, 18, 217]);
}

#[test]
fn texture_units_reach_the_manifest() {
    let folder = tree(
        "material A { technique { pass {
            lighting off
            depth_bias 1
            texture_unit { texture rock.png 2d gamma
                filtering none
                tex_address_mode clamp mirror }
            texture_unit { texture ../../../elsewhere/absent.png }
        } } }",
    );
    let manifest = manifest(&folder, SCRIPT, "A");
    let [found, absent] = ["texture0", "texture1"].map(|name| named(&manifest["passes"][0], name));
    assert_eq!([&found["file"], &absent["file"]], ["../textures/Rock.PNG", "absent.png"]);
    assert_eq!([&found["color_space"], &found["sampler"]["min"]], ["srgb", "nearest"]);
    assert_eq!(found["sampler"]["wrap"], json!(["clamp", "mirror", "repeat"]));
    assert_eq!(manifest["unhonoured"][0]["name"], "depth_bias");
}

#[test]
fn glsl_programs_get_values_and_units_by_name() {
    let folder = Folder::with(&[
        ("a.vert", "attribute vec4 vertex; uniform mat4 m; void main() { gl_Position = m * vertex; }"),
        ("a.frag", "uniform sampler2D s; uniform float w[2]; uniform mat4 k; vec4 tinted(vec4 c);
            void main() { gl_FragColor = tinted(texture2D(s, vec2(0.5))) * vec4(w[0], w[1], k[3].x, 1.0); }"),
        ("b.frag", "vec4 tinted(vec4 c) { return c * 0.5; }"),
        ("a.material", "vertex_program V glsl { source a.vert }
            fragment_program Lib glsl { source b.frag }
            fragment_program F glsl { source a.frag
                attach Lib }
            material A { technique { pass {
                vertex_program_ref V { param_named_auto m worldviewproj_matrix }
                fragment_program_ref F { param_named s int 1
                    param_named w float2 1 0.5
                    param_named k matrix4x4 0 0 0 2 0 0 0 0 0 0 0 0 0 0 0 0 }
                texture_unit zero {}
                texture_unit one {}
            } } }"),
    ]);
    let scene = "textures = { zero = { color = [0, 0, 0] }, one = { color = [1, 1, 1] } }";
    assert_center(&folder, "a.material", scene, [128, 64, 255]);
}

#[test]
fn a_script_without_materials_yields_its_programs() {
    let folder = tree("");
    let manifest = manifest(&folder, "materials/programs/shared.program", "PaintCg");
    assert_eq!(named(&manifest["passes"][0], "tint")["default"][3], 1.0);
    assert!(folder.list("out").contains(&"Place.wgsl".to_owned()));
}

#[test]
fn a_script_that_gives_nothing_says_why() {
    let doubling: String =
        (0..30).map(|level| format!("set $v{} \"$v{level} $v{level}\"\n", level + 1)).collect();
    let cases = [
        ("material A : A { }".to_owned(), "inherits from itself"),
        ("material A : Nowhere { }".into(), "no material `Nowhere`"),
        (
            "material A { technique { pass { vertex_program_ref Nowhere {} } } }".into(),
            "no script declares",
        ),
        ("vertex_program U unified { delegate U }".into(), "delegates to itself"),
        ("vertex_program V cg { source ../../../outside.cg }".into(), "cannot find"),
        (format!("set $v0 1\n{doubling}material A {{ receive_shadows $v30 }}"), "over the limit"),
    ];
    for (script, message) in cases {
        tree(&script).run(&format!("check {SCRIPT}")).expect(1, message);
    }
}
