//! Entry points, semantics, units and techniques.

use serde_json::json;

use super::{assert_center, manifest, named};
use crate::support::Folder;

const PAIR: &str = "
struct Between { float4 clip : POSITION; float4 tint : COLOR; float3 extra : TEXCOORD3; };
Between place(float4 position : POSITION, uniform float bright) {
    Between o = { position, float4(bright, 0.5, -1, 1), float3(0.25, 0.5, 0.75) };
    return o;
}
float4 paint(float4 tint : COLOR0, float2 near : TEXCOORD3, float4 far : TEX3, uniform float gain) : COLOR {
    return float4(tint.r * gain, near.y, far.w - far.z, 1);
}
float4 unreached() : COLOR { return no_such_function(); }
";

#[test]
fn without_main_the_candidates_are_listed() {
    let folder = Folder::with(&[("a.cg", PAIR)]);
    folder.run("check a.cg").expect(1, "`place` (vertex), `paint` (fragment)");
    folder.run("check a.cg --entry paint").expect(0, "");
    folder.run("check a.cg --entry unreached").expect(1, "a.cg:10:37");
}

#[test]
fn stages_link_by_semantic_and_colours_are_clamped_between_them() {
    let scene = "entry = 'paint'\nvertex = 'a.cg'\nuniforms = { bright = 4, gain = 0.5 }";
    assert_center(&Folder::with(&[("a.cg", PAIR)]), "a.cg", scene, [128, 128, 64]);
}

#[test]
fn stages_translated_apart_declare_the_same_varyings() {
    let folder = Folder::with(&[("a.cg", PAIR)]);
    for (entry, glsl) in [("place", "a.vert"), ("paint", "a.frag")] {
        folder
            .run(&format!("translate a.cg --entry {entry} --to wgsl,glsl -o {entry}"))
            .expect(0, "");
        let file = |ending: &str| {
            let name = folder.list(entry).into_iter().find(|name| name.ends_with(ending)).unwrap();
            folder.read(&format!("{entry}/{name}"))
        };
        assert!(file(".wgsl").contains("@location(3) texcoord3: vec4f"), "{}", file(".wgsl"));
        assert!(file(&glsl[1..]).contains("vec4 color0;"));
    }
}

#[test]
fn samplers_take_free_units_in_the_order_of_first_use() {
    let text = "float4 main(float2 uv, sampler2D late, sampler early, sampler2D fixed_one : register(s0)) : COLOR {
        return tex2D(fixed_one, uv) + texCUBE(early, uv.xyy) + tex2D(late, uv); }";
    let pass = &manifest(&Folder::with(&[("a.cg", text)]), "a.cg", "a")["passes"][0];
    assert_eq!(
        ["fixed_one", "early", "late"].map(|name| named(pass, name)["unit"].clone()),
        [0, 1, 2]
    );
    assert_eq!(named(pass, "early")["type"]["dimension"], "cube");
}

#[test]
fn a_technique_gives_its_passes_their_arguments_and_state() {
    let text = format!(
        "{PAIR} float gain = 0.25; float4x4 mvp : state.matrix.mvp;
        technique Fancy {{ pass {{ GeometryProgram = compile gp4gp other(); }} }}
        technique Plain {{ pass {{
            BlendEnable = true; BlendFunc = int2(One, One); LineWidth = 2;
            VertexProgram = compile arbvp1 place(gain * 2); FragmentProgram = compile arbfp1 paint(gain); }} }}"
    );
    let folder = Folder::with(&[("a.cgfx", &text)]);
    folder.run("check a.cgfx").expect(0, "the technique `Fancy` is skipped");
    assert_center(&folder, "a.cgfx", "clear = [0.5, 0, 0]", [160, 128, 64]);
    let manifest = manifest(&folder, "a.cgfx", "a");
    assert_eq!(manifest["unhonoured"][0]["name"], "LineWidth");
    assert_eq!(named(&manifest["passes"][0], "mvp")["host"]["matrix"]["transposed"], true);
}

#[test]
fn sampler_state_reaches_the_manifest() {
    let text = "sampler2D s = sampler_state { MinFilter = NearestMipMapLinear; AddressV = CLAMP; };
        float4 main(float2 uv : TEXCOORD0) : COLOR { return tex2D(s, uv); }";
    let manifest = manifest(&Folder::with(&[("a.cg", text)]), "a.cg", "a");
    let sampler = &named(&manifest["passes"][0], "s")["sampler"];
    assert_eq!([&sampler["min"], &sampler["mip"]], ["nearest", "linear"]);
    assert_eq!(sampler["wrap"], json!(["repeat", "clamp", "repeat"]));
}

#[test]
fn what_has_no_one_meaning_is_refused() {
    let cases = [
        ("return max(0.1, v).xxxx;", "`max` cannot be called with"),
        (
            "sampler2D s = a; if (v.x > 0) s = b; return tex2D(s, v.xy);",
            "must be known before the shader runs",
        ),
        ("sampler2D s; return tex2D(s, v.xy);", "no texture has been assigned"),
        ("int2x2 m = 1; return (m / 2)[0].xyxy;", "/"),
    ];
    for (body, message) in cases {
        let text = format!(
            "float4 main(float3 v : TEXCOORD0, sampler2D a, sampler2D b) : COLOR {{ {body} }}"
        );
        Folder::with(&[("a.cg", &text)]).run("check a.cg").expect(1, message);
    }
}

#[test]
fn a_struct_may_be_defined_again_only_alike() {
    let text = |second| {
        format!(
            "struct A {{ float x; }}; struct A {{ {second} }};\nfloat4 main(uniform A a) : COLOR {{ return a.x; }}"
        )
    };
    let folder = Folder::with(&[("alike.cg", &text("float x;")), ("other.cg", &text("float2 x;"))]);
    folder.run("check alike.cg").expect(0, "");
    folder.run("check other.cg").expect(1, "`A` is already declared");
}
