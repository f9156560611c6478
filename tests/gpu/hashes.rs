//! The cure for sine hashes, and warnings of what has no cure.

use shaderport::{Options, Target};

use super::fragment;
use crate::support::{Folder, assert_passed};

const HASHES: &str = "
    float direct(vec2 p) { return fract(sin(dot(p, vec2(12.9898, 78.233))) * 43758.5453); }
    float solid(vec3 p) { return fract(753.5453 * cos(dot(p, vec3(127.1, 311.7, 74.7)))); }
    vec2 pair(vec2 p) {
        p = vec2(dot(p, vec2(127.1, 311.7)), dot(p, vec2(269.5, 183.3)));
        return fract(sin(p) * 43758.5453);
    }
    float named(vec2 p) {
        float scale = 43758.5453;
        float along = dot(p, vec2(12.9898, 78.233));
        float angle = mod(along, 3.14);
        return fract(sin(angle) * scale);
    }
    float summed(vec2 p) { return mod(sin(p.x * 12.9898 + p.y * 78.233) * 43758.5453, 1.0); }";
const USE: &str = "vec2 p = floor(gl_FragCoord.xy / 4.0);
    color = vec4(direct(p), solid(p.xyx), mix(pair(p).y, named(p), step(8.0, p.x)), summed(p));";

fn glsl(declarations: &str, body: &str) -> String {
    let options = Options::to([Target::Glsl]);
    let translation = shaderport::translate_str("a.frag", &fragment(declarations, body), &options);
    translation.unwrap().text(Target::Glsl).unwrap().to_owned()
}

#[test]
fn each_usual_spelling_of_the_hash_is_pinned() {
    let text = glsl(HASHES, USE);
    let sines = text.lines().filter(|line| line.contains("sin(") || line.contains("cos("));
    assert_eq!(sines.filter(|line| line.contains("pinned")).count(), 5, "{text}");
    let mut code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
    assert!(!code.any(|line| line.replace("pinned_dot(", "").contains("dot(")), "{text}");
}

#[test]
fn a_wave_is_left_alone() {
    let body =
        "color = vec4(fract(sin(gl_FragCoord.x) * 4.0), sin(gl_FragCoord.y) * 1000.0, 0, 1);";
    assert!(!glsl("", body).contains("pinned"));
}

#[test]
fn the_cure_keeps_the_noise_that_the_software_driver_gives_the_original() {
    use shaderport::frame::AdapterChoice::Software;
    let folder = Folder::with(&[("a.frag", &fragment(HASHES, USE))]);
    let drawable = folder.drawable("a.frag", "size = [64, 64]");
    let plan = shaderport::draw::Plan { adapters: vec![Software], ..Default::default() };
    let comparison =
        drawable.compare(crate::support::devices(), &plan).unwrap().remove(0).comparison;
    assert_eq!(comparison.variants[0].backend, "gl-original");
    assert_passed([comparison]);
}

#[test]
fn check_warns_only_of_what_is_certainly_undefined() {
    let body = "float x = gl_FragCoord.x;\ncolor.r = pow(-abs(x), 1.5);\n\
                color.gb = normalize(vec2(0.0));\ncolor.a = pow(x, 1.5) + pow(-2.0, 2.0);";
    let run = Folder::with(&[("a.frag", &fragment("", body))]).run("check a.frag");
    let run = run.expect(0, "`pow` of a negative number").expect(0, "`normalize` of zero");
    assert_eq!(run.stderr.matches("is undefined").count(), 2, "{run:?}");
    run.expect(0, "a.frag:6:11");
}

#[test]
fn a_square_is_multiplied_out_where_its_base_may_be_negative() {
    let body = "vec2 p = gl_FragCoord.xx - 4.0;
        color = vec4(pow(p, vec2(2.0)), pow(p.x - 1.0, 2.0), pow(abs(p.x), 2.0) + pow(p.x, 3.0));";
    let options = Options::to([Target::Wgsl]);
    let translation = shaderport::translate_str("a.frag", &fragment("", body), &options).unwrap();
    let text = translation.text(Target::Wgsl).unwrap();
    assert!(
        text.contains("p * p, square(p.x - 1.0), pow(abs(p.x), 2.0) + pow(p.x, 3.0)"),
        "{text}"
    );
}
