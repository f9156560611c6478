//! `render` and `compare`.

use std::fs::File;
use std::io::BufReader;

use image::codecs::gif::GifDecoder;
use image::{AnimationDecoder, RgbaImage};
use serde_json::Value;

use super::{FLAT, PROGRAMS, script};
use crate::support::Folder;

fn picture(folder: &Folder, name: &str) -> RgbaImage {
    image::open(folder.path(name)).unwrap().into_rgba8()
}

#[test]
fn flags_win_over_the_scene_and_an_unknown_name_is_a_warning() {
    let scene = "size = [6, 4]\n[uniforms]\ntint = [0, 0, 1, 1]\n";
    let folder = Folder::with(&[("flat.frag", FLAT), ("scene.toml", scene)]);
    folder.run("render flat.frag --scene scene.toml -o a.png").expect(0, "");
    assert_eq!(picture(&folder, "a.png"), RgbaImage::from_pixel(6, 4, [0, 0, 255, 255].into()));
    let flags = "--size 3x2 --set tint=0,1,0,1 --set tnit=1 --backend gl-spirv";
    folder
        .run(&format!("render flat.frag --scene scene.toml -o a.png {flags}"))
        .expect(0, "`tnit`");
    assert_eq!(picture(&folder, "a.png"), RgbaImage::from_pixel(3, 2, [0, 255, 0, 255].into()));
}

#[test]
fn a_gif_has_a_frame_for_each_moment() {
    let toy = "void mainImage(out vec4 color, vec2 at) { color = vec4(iTime / 2.55, 0, 0, 1); }";
    let folder = Folder::with(&[("toy.glsl", toy)]);
    folder.run("render toy.glsl -o a.gif --size 4").expect(0, "");
    folder.run("render toy.glsl -o a.gif --size 4 --time 1..2 --fps 5").expect(0, "");
    let decoder =
        GifDecoder::new(BufReader::new(File::open(folder.path("a.gif")).unwrap())).unwrap();
    let frames = decoder.into_frames().collect_frames().unwrap();
    let reds: Vec<_> = frames.iter().map(|frame| frame.buffer()[(0, 0)][0]).collect();
    assert_eq!(reds, [100, 120, 140, 160, 180]);
    assert_eq!(frames[0].delay().numer_denom_ms(), (200, 1));
}

#[test]
fn what_cannot_be_drawn_as_asked_is_status_2() {
    let script = script(&["A"]);
    let folder =
        Folder::with(&[("flat.frag", FLAT), ("programs.cg", PROGRAMS), ("a.material", &script)]);
    folder.run("render flat.frag -o a.jpg").expect(2, ".png or a .gif");
    folder.run("render flat.frag -o a.png --time 0..1").expect(2, "needs a .gif");
    folder.run("render flat.frag -o a.gif --time 1..0").expect(2, "from 1 to 10000 frames");
    folder.run("render . -o a.png").expect(2, "is a folder");
    folder.run("render a.material -o a.png --backend gl-original").expect(2, "OpenGL-style GLSL");
    folder.run("compare flat.frag --adapter no-such-card").expect(2, "cannot start");
    folder.run("compare flat.frag --reference absent.png").expect(2, "absent.png");
}

#[test]
fn a_wrong_reference_fails_and_the_report_shows_it() {
    let folder = Folder::with(&[("flat.frag", FLAT)]);
    folder.run("render flat.frag -o right.png --size 8").expect(0, "");
    folder.run("render flat.frag -o wrong.png --size 8 --set tint=1,0.5,0,0.9").expect(0, "");
    folder.run("compare flat.frag --reference right.png").expect(0, "1 of 1 agree");
    let run = folder.run("compare flat.frag --size 8 --reference wrong.png --report page");
    run.expect(1, "gl-essl: differs from the reference");
    assert!(folder.read("page/index.html").contains("color = tint;"));
    assert_eq!(picture(&folder, "page/flat_frag.gl-essl.vs.reference.png")[(0, 0)][0], 255);
}

#[test]
fn a_tolerance_needs_a_reason() {
    let loose = "[tolerance]\nmean = 30\noutliers = 1\n";
    let reasoned = format!("{loose}reason = \"an old screenshot\"");
    let folder = Folder::with(&[("flat.frag", FLAT), ("a.toml", loose), ("b.toml", &reasoned)]);
    folder.run("render flat.frag -o old.png --set tint=1,0.6,0,1").expect(0, "");
    let compare = "compare flat.frag --reference old.png --backend gl-glsl --scene";
    folder.run(&format!("{compare} a.toml")).expect(2, "reason");
    folder.run(&format!("{compare} b.toml")).expect(0, "an old screenshot");
}

#[test]
fn an_empty_picture_is_no_agreement() {
    let folder = Folder::with(&[("none.frag", "void main() { gl_FragColor = vec4(1); discard; }")]);
    folder.run("compare none.frag --size 8").expect(1, "wgpu-wgsl: nothing drawn");
}

#[test]
fn json_has_a_comparison_for_each_material_and_time() {
    let folder = Folder::with(&[("programs.cg", PROGRAMS), ("all.material", &script(&["A", "B"]))]);
    let run = folder.run("compare . --size 8 --time 0,1.5 --backend gl-glsl,gl-essl --format json");
    let report: Value = serde_json::from_str(&run.expect(0, "").stdout).unwrap();
    let effects = report["effects"].as_array().unwrap();
    let names: Vec<_> = effects.iter().map(|effect| effect["name"].as_str().unwrap()).collect();
    let expected = ["A at 0 s", "A at 1.5 s", "B at 0 s", "B at 1.5 s"];
    assert_eq!(names, expected.map(|name| format!("all.material: {name}")));
    assert_eq!(effects[0]["variants"][1]["against_baseline"]["max"], 0);
}

#[test]
fn a_second_output_and_a_buffer_count_as_drawn() {
    let second =
        "#version 330 core\nlayout(location = 1) out vec4 glow;\nvoid main() { glow = vec4(1); }";
    let compute = "#version 430\nlayout(local_size_x = 1) in;\n\
                   layout(std430, binding = 0) buffer Sums { uint sum; };\nvoid main() { sum = 7u; }";
    let folder = Folder::with(&[("second.frag", second), ("sum.comp", compute)]);
    folder.run("compare . --size 8").expect(0, "2 of 2 agree");
}
