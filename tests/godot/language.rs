//! What is accepted and refused, what the messages say, and which version a file is taken for.

use shaderport::{Options, Target, batch, translate_str};
use shaderport_ir::Language;

use super::written_in;
use crate::support::Folder;

const LOCALS: &str = "float x = UV.x; int i = int(x); uint u = uint(x); bool b = x > 0.5; \
    vec2 v2 = UV; vec3 v3 = vec3(x); vec4 v4 = vec4(x); ivec2 iv2 = ivec2(i); \
    mat2 m2 = mat2(x); mat3 m3 = mat3(x); mat4 m4 = mat4(x);";

/// The shader that a line of `verdicts.txt` stands for.
fn shader(case: &str) -> String {
    let typed =
        case.split_once(':').filter(|(word, _)| word.bytes().all(|b| b.is_ascii_lowercase()));
    let (kind, code) = typed.unwrap_or(("canvas_item", case));
    let code = match code.split_once('@') {
        Some((items, body)) => format!("{items}void fragment() {{ {LOCALS}\n{body}\n}}"),
        None => code.to_owned(),
    };
    format!("shader_type {kind};\n{}\n", code.replace("\\n", "\n"))
}

#[test]
fn verdicts_are_the_engines() {
    let lines = include_str!("verdicts.txt").lines();
    let lines: Vec<_> = lines.filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
    assert!(lines.len() > 500);
    let wrong = batch::map(lines, |line| {
        let (marks, case) = line.split_at(3);
        let verdicts = [Language::Godot4, Language::Godot3].into_iter().zip(marks.chars());
        let wrong = verdicts.filter_map(|(language, mark)| {
            // SPIR-V passes through naga's validator.
            let options = Options { source: written_in(language), ..Options::to([Target::Spirv]) };
            let result = translate_str("case.gdshader", &shader(case), &options);
            let said = result.as_ref().map_or_else(ToString::to_string, |_| "accepted".to_owned());
            let is_right = result.is_ok() == "43+".contains(mark) && !said.contains("godot/");
            (!is_right).then(|| format!("{line}\n{language:?}: {said}"))
        });
        wrong.collect::<Vec<_>>()
    });
    assert!(wrong.concat().is_empty(), "{}", wrong.concat().join("\n"));
}

fn check(text: &str, from: &str) -> crate::support::Run {
    Folder::with(&[("a.gdshader", text)]).run(&format!("check a.gdshader {from}"))
}

#[test]
fn one_run_reports_every_error_with_its_remedy() {
    let text = "shader_type spatial;
render_mode unshadded, depth_test_disable;
uniform vec4 tint : hint_color;
float height() { return UV.y; }
void fragment() {
    ALBEDO = texture(SCREEN_TEXTURE, UV).rgb;
    ROUGHNES = WORLD_MATRIX[0].x;
    METALLIC = WORLD_MATRIX[0].x;
    return;
}";
    check(text, "--from godot4")
        .expect(1, "did you mean `unshaded`?")
        .expect(1, "write `depth_test_disabled`")
        .expect(1, "write `source_color`")
        .expect(1, "a.gdshader:4:25")
        .expect(1, "pass it as an argument")
        .expect(1, "hint_screen_texture")
        .expect(1, "did you mean `ROUGHNESS`?")
        .expect(1, "write `MODEL_MATRIX`")
        .expect(1, "`fragment()` may not `return`");
}

#[test]
fn godot_3_is_told_its_own_spelling() {
    let text = "shader_type spatial;\nuniform vec4 tint : source_color;";
    check(text, "--from godot3").expect(1, "write `hint_color` or `hint_albedo`");
}

#[test]
fn what_is_not_honoured_is_named_in_a_warning_and_the_manifest() {
    let text = "shader_type spatial;\nvoid fragment() { SSS_STRENGTH = 1.0; }";
    let folder = Folder::with(&[("skin.gdshader", text)]);
    folder.run("translate skin.gdshader -o out").expect(0, "`SSS_STRENGTH` is not honoured");
    let manifest: serde_json::Value = serde_json::from_str(&folder.read("out/skin.json")).unwrap();
    assert_eq!(manifest["unhonoured"][0]["name"], "SSS_STRENGTH");
}

/// The language in the manifest of `a.gdshader` or `a.shader`, or else the messages.
fn version(files: &[(&str, &str)]) -> String {
    let folder = Folder::with(files);
    let run = folder.run(&format!("translate {} --to json -o out", files[0].0));
    if run.status != 0 {
        return run.stderr;
    }
    let manifest: serde_json::Value = serde_json::from_str(&folder.read("out/a.json")).unwrap();
    manifest["language"].as_str().unwrap().to_owned()
}

const IN_BOTH: &str = "shader_type canvas_item;\nvoid fragment() { COLOR.a = 0.5; }";

#[test]
fn the_project_or_the_name_settles_the_version() {
    assert_eq!(
        version(&[("x/y/a.gdshader", IN_BOTH), ("project.godot", "config_version=4")]),
        "godot3"
    );
    assert_eq!(
        version(&[("x/a.gdshader", IN_BOTH), ("x/project.godot", "config_version=5\r\n")]),
        "godot4"
    );
    assert_eq!(version(&[("a.shader", IN_BOTH)]), "godot3");
}

#[test]
fn else_the_text_does() {
    let of = |code: &str| version(&[("a.gdshader", &format!("{IN_BOTH}\n{code}"))]);
    assert_eq!(of("uniform vec4 c : hint_color; // not source_color, source_color"), "godot3");
    assert_eq!(of("uniform vec4 c : source_color;"), "godot4");
    assert_eq!(of("const float PI = 3.0;"), "godot3");
    assert_eq!(of("const float HALF = PI / 2.0;"), "godot4");
    assert_eq!(of("uniform float source_color;"), "godot3");
}

#[test]
fn a_shader_with_two_meanings_needs_its_version_stated() {
    let of = |text: &str| version(&[("a.gdshader", text)]);
    let asked = of(IN_BOTH);
    assert!(
        asked.contains("multiplied by `TEXTURE`") && asked.contains("--from godot3"),
        "{asked}"
    );
    assert!(
        of("shader_type spatial; void fragment() { ALBEDO.rg = SCREEN_UV; }").contains("y down")
    );
    assert!(of("shader_type spatial; uniform mat3 m;").contains("identity"));
    assert_eq!(of("shader_type canvas_item; void fragment() { COLOR = vec4(UV, UV); }"), "godot4");
    assert_eq!(of("shader_type spatial; void fragment() { ALBEDO.rg = UV; }"), "godot4");
}
