//! Finding stages and partners, linking them, and what is refused.

use shaderport::frame::BackendKind;
use shaderport::{Manifest, Options, Stage, Target, translate_str};

use crate::support::{Folder, assert_passed, compare, draw};

fn manifest(name: &str, text: &str) -> Manifest {
    let translation = translate_str(name, text, &Options::to([Target::Json])).unwrap();
    serde_json::from_str(translation.text(Target::Json).unwrap()).unwrap()
}

fn stages(name: &str, text: &str) -> Vec<Stage> {
    manifest(name, text).passes[0].entry_points.iter().map(|entry| entry.stage).collect()
}

#[test]
fn the_stage_comes_from_the_ending_then_the_text_then_the_name() {
    assert_eq!(stages("a.vsh", "void main() {}"), [Stage::Vertex]);
    assert_eq!(stages("a_fs.glsl", "void main() { gl_Position = vec4(0); }"), [Stage::Vertex]);
    assert_eq!(stages("a.glsl", "layout(local_size_x = 1) in; void main() {}"), [Stage::Compute]);
    assert_eq!(stages("a.comp.glsl", "void main() {}"), [Stage::Compute]);
    assert_eq!(stages("a.glsl", "// no gl_Position\nvoid main() {}"), [Stage::Fragment]);
    let both = "#ifdef VERTEX_SHADER\nvoid main() {}\n#elif defined FRAGMENT_SHADER\nvoid main() {}\n#endif";
    assert_eq!(stages("a.glsl", both), [Stage::Vertex, Stage::Fragment]);
}

#[test]
fn a_block_and_a_texture_keep_one_number_on_opengl_and_do_not_clash_on_wgpu() {
    let shader = "#version 450
        layout(binding = 3) uniform Block { vec2 at; };
        layout(std430, binding = 3) readonly buffer Data { float gain; };
        layout(binding = 3) uniform sampler2D picture;
        out vec4 color;
        void main() { color = texture(picture, at) * gain; }";
    let pass = &manifest("a.frag", shader).passes[0];
    let buffers = pass.buffers.iter().map(|it| (it.slot, it.gl_binding));
    let all: Vec<_> =
        buffers.chain(pass.textures.iter().map(|it| (it.slot, it.gl_binding))).collect();
    let numbers: Vec<_> = all.iter().map(|(slot, gl)| [slot.group, slot.binding, *gl]).collect();
    assert_eq!(numbers, [[0, 3, 3], [2, 3, 3], [1, 3, 3]]);
}

#[test]
fn a_lone_stage_is_drawn_with_a_partner_that_the_driver_takes_too() {
    let vertex = "#version 150
        in vec3 aPos; in vec2 aUv;
        out Data { vec2 uv; flat int id; } data; out mat2 turn;
        void main() { data.uv = aUv; data.id = 1; turn = mat2(aUv.x); gl_Position = vec4(aPos * 0.5, 1); }";
    let fragment = "precision highp float; varying vec2 taps[2]; varying vec4 tint;
        void main() { gl_FragColor = tint * vec4(taps[0], taps[1].x, 1.0); }";
    let old = "void main() { gl_FragColor = gl_Color * gl_TexCoord[0]; }";
    let folder = Folder::with(&[("a.vert", vertex), ("b.frag", fragment), ("c.frag", old)]);
    let drawables =
        ["a.vert", "b.frag", "c.frag"].map(|name| folder.drawable(name, "size = [16, 16]"));
    assert!(drawables.iter().all(|drawable| drawable.has_original()));
    assert_passed(drawables.iter().map(compare));
}

#[test]
fn stages_that_disagree_are_refused_at_the_fragment_shaders_line() {
    for (vertex, fragment, message) in [
        ("const float a = 0.0;", "in float a;", "no output `a`"),
        ("uniform vec2 a;", "uniform vec3 a;", "`a` has another type"),
        ("uniform float a = 1.0;", "uniform float a = 2.0;", "`a` has another initial value"),
        ("uniform B { vec4 a; };", "uniform B { float a; };", "`B` has other members"),
    ] {
        let [vertex, fragment] = [vertex, fragment]
            .map(|it| format!("#version 330\n{it}\nfloat b; void main() {{ b = a.x; }}"));
        let folder = Folder::with(&[("a.vert", &vertex), ("a.frag", &fragment)]);
        folder.run("check a.frag --vertex a.vert").expect(1, message).expect(1, "a.frag:2:");
    }
}

#[test]
fn the_driver_is_given_includes_and_defines() {
    let folder = Folder::with(&[
        ("lib/green.glsl", "#pragma once\nvec4 green() { return vec4(0, LEVEL, 0, 1); }"),
        (
            "a.frag",
            "#version 120\n#include \"lib/green.glsl\"\n#include \"lib/green.glsl\"\nvoid main() { gl_FragColor = green(); }",
        ),
    ]);
    let drawable = folder.drawable("a.frag", "size = [4, 4]\ndefine = [\"LEVEL=1\"]");
    assert_eq!(draw(&drawable, BackendKind::GlOriginal).get_pixel(0, 0).0, [0, 255, 0, 255]);
}

#[test]
fn a_shadertoy_tab_sees_the_common_tab_and_may_declare_a_cube() {
    let image = "uniform samplerCube iChannel0;
        void mainImage(out vec4 c, in vec2 p) { c = texture(iChannel0, ray(p)); }";
    let common = "vec3 ray(vec2 p) { return vec3(p / iResolution.xy - 0.5, 1.0); }";
    let folder = Folder::with(&[("Image.glsl", image), ("Common.glsl", common)]);
    assert_passed([compare(&folder.drawable("Image.glsl", "size = [16, 16]"))]);
}

#[test]
fn the_original_gets_the_samplers_in_its_structs_and_arrays() {
    let text = "#version 330
        struct Material { sampler2D diffuse, specular; };
        uniform Material material;
        uniform sampler2D layers[2];
        in vec2 uv;
        out vec4 color;
        void main() {
            color = vec4(texture(material.diffuse, uv).r, texture(material.specular, uv).g,
                texture(layers[0], uv).b - texture(layers[1], uv).r + 0.5, 1.0);
        }";
    let drawable = Folder::with(&[("a.frag", text)]).drawable("a.frag", "size = [32, 32]");
    assert!(drawable.has_original());
    assert_passed([compare(&drawable)]);
}

#[test]
fn a_shadertoy_buffer_keeps_its_alpha() {
    let text = "void mainImage(out vec4 c, in vec2 p) { c = vec4(0.2); }";
    for (name, alpha) in [("Buffer A.glsl", 51), ("Image.glsl", 255)] {
        let drawable = Folder::with(&[(name, text)]).drawable(name, "size = [4, 4]");
        for backend in super::backends(&drawable) {
            assert_eq!(crate::support::draw(&drawable, backend)[(1, 1)].0, [51, 51, 51, alpha]);
        }
    }
}

#[test]
fn what_no_target_has_is_refused_by_name() {
    for (name, text, message) in [
        ("a.glsl", "void main() { EmitVertex(); }", "geometry shader"),
        (
            "a.frag",
            "in vec2 v; void main() { interpolateAtSample(v, 0); }",
            "`interpolateAtSample`",
        ),
        (
            "a.frag",
            "void f(atomic_uint c) { atomicCounterIncrement(c); } void main() {}",
            "named directly",
        ),
        ("a.comp", "uniform tensorARM<float, 4> t; void main() {}", "`tensorARM<..>` cannot"),
        ("a.frag", "void other() {}", "has no `main`"),
        ("a.glsl", "void mainImage(out vec3 c, vec2 p) {}", "a Shadertoy needs"),
        ("a.glsl", "vec2 mainSound(int i, float t) { return vec2(t); }", "sound, cube map"),
        (
            "a.frag",
            "layout(location = 1) uniform mat4 a[2]; layout(location = 3) uniform int b;
            layout(location = 2) uniform int c; void main() {}",
            "`c` and `a` have a location in common",
        ),
        ("a.frag", "in vec4 many[33]; void main() {}", "no location left for `many`"),
    ] {
        let folder = Folder::with(&[(name, &format!("#version 450\n{text}"))]);
        folder.run(&format!("check {name}")).expect(1, message);
    }
}
