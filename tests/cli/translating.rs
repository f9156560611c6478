//! `translate` and `check`: names, messages and exit statuses.

use std::process::Command;

use serde_json::Value;

use super::{FLAT, PROGRAMS, VERTEX, WATER, script};
use crate::support::{Folder, PROGRAM};

#[test]
fn a_bare_shader_gives_the_default_targets_with_no_other_program() {
    let folder = Folder::with(&[("water.gdshader", WATER)]);
    let mut command = Command::new(PROGRAM);
    command.args(["translate", "water.gdshader", "-o", "out"]).env_clear();
    folder.run_command(&mut command).expect(0, "Translated 1 of 1 input; wrote 7 files to out");
    let endings = ["es.frag", "es.vert", "frag", "json", "spv", "vert", "wgsl"];
    assert_eq!(folder.list("out"), endings.map(|ending| format!("water.{ending}")));
}

#[test]
fn a_lone_stage_stays_alone_and_a_pair_shares_a_stem() {
    let folder = Folder::with(&[("flat.frag", FLAT), ("flat.vert", VERTEX)]);
    folder.run("translate flat.frag -o lone --to glsl,gl-spirv,rust").expect(0, "");
    assert_eq!(folder.list("lone"), ["flat.frag", "flat.gl.spv", "flat.rs", "flat.wgsl"]);
    folder.run("translate flat.vert flat.frag -o pair --to wgsl").expect(0, "1 of 1 input");
    let wgsl = folder.read("pair/flat.wgsl");
    assert!(wgsl.contains("@vertex") && wgsl.contains("@fragment"), "{wgsl}");
}

#[test]
fn an_error_gives_file_line_column_and_source_line() {
    let folder = Folder::with(&[("bad.gdshader", &WATER.replace("= tint", "= tnit"))]);
    for verb in
        ["check bad.gdshader", "translate bad.gdshader -o out", "render bad.gdshader -o a.png"]
    {
        folder.run(verb).expect(1, "bad.gdshader:5:11").expect(1, "ALBEDO = tnit;");
    }
    assert_eq!(folder.list(""), ["bad.gdshader"]);
}

#[test]
fn a_fault_of_the_call_is_status_2() {
    let folder = Folder::with(&[("flat.frag", FLAT), ("empty/notes.txt", ""), ("effect.toml", "")]);
    folder.run("check absent.frag").expect(2, "cannot read absent.frag");
    folder.run("check flat.frag --vertex absent.vert").expect(2, "cannot read absent.vert");
    folder.run("check empty").expect(2, "holds no shader");
    folder.run("check effect.toml").expect(2, "must name its `shader`");
    folder.run("translate flat.frag").expect(2, "--output");
    folder.run("translate flat.frag -o out --to hlsl").expect(2, "wgsl, glsl, essl");
    folder.run("translate flat.frag -o flat.frag").expect(2, "cannot write flat.frag");
}

#[test]
fn a_target_that_refuses_does_not_stop_the_others() {
    let compute = "#version 430\nlayout(local_size_x = 1) in;\nvoid main() {}\n";
    let folder = Folder::with(&[("a.comp", compute)]);
    folder.run("translate a.comp -o out --to wgsl,glsl --glsl-version 330").expect(1, "error");
    assert_eq!(folder.list("out"), ["a.wgsl"]);
}

#[test]
fn a_folder_keeps_its_shape_and_one_bad_shader_does_not_stop_the_rest() {
    let folder = Folder::with(&[
        ("game/bad.frag", "void main() { oops; }"),
        ("game/sea/water.gdshader", WATER),
        ("game/theme.tres", "[gd_resource type=\"Theme\" format=3]\n\n[resource]\n"),
        ("game/ogre/programs.cg", PROGRAMS),
        ("game/ogre/all.material", &script(&["Grass"])),
    ]);
    let run = folder.run("translate game -o out --to wgsl");
    run.expect(1, "Translated 2 of 3 inputs").expect(1, "Failed: game");
    assert_eq!(folder.list("out"), ["ogre/Grass.wgsl", "sea/water.wgsl"]);
    folder.run("check game --from godot4").expect(0, "Passed 1 of 1 input");
    folder.run("check game/theme.tres").expect(1, "holds no shader");
}

#[test]
fn an_effect_file_names_the_shader_and_flags_win_over_it() {
    let shader = "#if LEVEL != 2\n#error wrong level\n#endif\nvoid main() {}\n";
    let effect =
        "shader = \"code.txt\"\nfrom = \"glsl\"\nstage = \"fragment\"\ndefine = [\"LEVEL=2\"]";
    let folder = Folder::with(&[("fx/code.txt", shader), ("fx/effect.toml", effect)]);
    folder.run("check fx").expect(0, "Passed 1 of 1");
    folder.run("check fx/effect.toml -D LEVEL").expect(1, "wrong level");
}

#[test]
fn json_gives_each_input_its_files_and_messages() {
    let folder = Folder::with(&[("bad.frag", "void main() {\n  oops;\n}"), ("flat.frag", FLAT)]);
    let run =
        folder.run("translate bad.frag flat.frag -o out --to wgsl --format json").expect(1, "");
    let report: Value = serde_json::from_str(&run.stdout).unwrap();
    let (message, good) = (&report["inputs"][0]["messages"][0], &report["inputs"][1]);
    assert_eq!([&message["line"], &message["column"]], [2, 3]);
    assert_eq!([&report["status"], &good["status"]], ["findings", "fine"]);
    assert!(folder.path(good["files"][0].as_str().unwrap()).is_file());
}

#[test]
fn a_depfile_lists_the_includes() {
    let shader = "#include \"my colors.glsl\"\nvoid main() { gl_FragColor = RED; }";
    let colors = "const vec4 RED = vec4(1, 0, 0, 1);";
    let folder =
        Folder::with(&[("a.frag", shader), ("my colors.glsl", colors), ("Makefile", "all:")]);
    folder.run("translate a.frag -o out --to wgsl --depfile a.d").expect(0, "");
    let rule = "out/a.wgsl: \\\n  a.frag \\\n  my\\ colors.glsl\n\na.frag:\n\nmy\\ colors.glsl:\n";
    assert_eq!(folder.read("a.d"), rule);
    folder.run("translate a.frag -o out --to json --depfile a.d").expect(0, "");
    folder.run("translate a.frag -o out --depfile Makefile").expect(2, "will not overwrite");
}

#[test]
fn completions_know_the_verbs_and_their_values() {
    Folder::with(&[]).run("completions bash").expect(0, "translate").expect(0, "gl-essl");
}
