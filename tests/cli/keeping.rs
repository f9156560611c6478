//! Nothing is lost, and nothing lands outside the output folder.

use std::fs::File;
use std::time::SystemTime;

use super::{FLAT, PROGRAMS, WATER, script};
use crate::support::Folder;

#[test]
fn an_unchanged_file_is_not_touched_and_a_changed_one_is_replaced() {
    let folder = Folder::with(&[("flat.frag", FLAT)]);
    folder.run("translate flat.frag -o out").expect(0, "");
    let modified = || folder.path("out/flat.wgsl").metadata().unwrap().modified().unwrap();
    let wgsl = File::options().write(true).open(folder.path("out/flat.wgsl")).unwrap();
    wgsl.set_modified(SystemTime::UNIX_EPOCH).unwrap();
    folder.run("translate flat.frag -o out").expect(0, "wrote 0 files to out, 5 unchanged");
    assert_eq!(modified(), SystemTime::UNIX_EPOCH);

    folder.write("flat.frag", FLAT.replace("= tint", "= tint * 0.25"));
    folder.run("translate flat.frag -o out").expect(0, "");
    assert!(folder.read("out/flat.wgsl").contains("0.25"));
}

#[test]
fn an_edited_file_stays_and_so_do_its_fellows() {
    let folder = Folder::with(&[("flat.frag", FLAT)]);
    folder.run("translate flat.frag -o out").expect(0, "");
    let glsl = folder.read("out/flat.frag");
    folder.write("out/flat.wgsl", "// mine now");
    folder.write("flat.frag", FLAT.replace("= tint", "= tint * 0.25"));
    folder.run("translate flat.frag -o out").expect(2, "it was edited since");
    assert_eq!(
        [folder.read("out/flat.wgsl"), folder.read("out/flat.frag")],
        ["// mine now", &glsl]
    );
    folder.run("translate flat.frag -o out --force").expect(0, "");
    assert!(folder.read("out/flat.wgsl").contains("0.25"));
}

#[test]
fn a_file_that_is_not_ours_stays() {
    let folder =
        Folder::with(&[("flat.frag", FLAT), ("out/flat.json", "{}"), ("a.png", "a photo")]);
    folder.run("translate flat.frag -o out").expect(2, "did not write it");
    folder.run("render flat.frag -o a.png").expect(2, "did not write it");
    assert_eq!([folder.read("out/flat.json"), folder.read("a.png")], ["{}", "a photo"]);
    folder.run("render flat.frag -o a.png --force").expect(0, "");
    folder.run("render flat.frag -o a.png --size 8").expect(0, "");
}

#[test]
fn an_input_is_never_overwritten() {
    let textured = "uniform sampler2D s;\nvoid main() { gl_FragColor = texture2D(s, vec2(0)); }";
    let folder = Folder::with(&[("flat.frag", FLAT), ("read.frag", textured)]);
    folder.run("translate flat.frag -o . --force").expect(2, "it is an input");
    assert_eq!(folder.read("flat.frag"), FLAT);
    folder.run("render flat.frag -o a.png --size 4").expect(0, "");
    folder.run("render read.frag --texture s=a.png -o a.png --force").expect(2, "it is an input");
}

#[test]
fn a_failed_translation_leaves_the_earlier_output_whole() {
    let folder = Folder::with(&[("flat.frag", FLAT)]);
    folder.run("translate flat.frag -o out").expect(0, "");
    let before = (folder.list("out"), folder.read("out/flat.wgsl"));
    folder.write("flat.frag", "void main() {");
    folder.run("translate flat.frag -o out").expect(1, "");
    assert_eq!((folder.list("out"), folder.read("out/flat.wgsl")), before);
}

#[test]
fn two_inputs_of_one_name_both_survive() {
    let other = WATER.replace("= tint", "= tint * 0.25");
    let folder = Folder::with(&[("a/water.gdshader", WATER), ("b/water.gdshader", &other)]);
    folder.run("translate a b -o together --to wgsl").expect(0, "2 of 2");
    assert_eq!(folder.list("together"), ["a/water.wgsl", "b/water.wgsl"]);

    folder.run("translate a -o apart --to wgsl").expect(0, "");
    folder.run("translate b -o apart --to wgsl").expect(2, "it was made from");
    assert_eq!(folder.read("apart/water.wgsl"), folder.read("together/a/water.wgsl"));
}

#[test]
fn two_folders_that_each_hold_a_clash_are_kept_apart_too() {
    let scene =
        "[gd_scene format=3]\n[sub_resource type=\"Shader\" id=\"a\"]\ncode = \"shader_type sky;\"";
    let files = [
        ("a/x.gdshader", WATER),
        ("a/x.tscn", scene),
        ("b/x.gdshader", WATER),
        ("b/x.tscn", scene),
    ];
    let folder = Folder::with(&files);
    folder.run("translate a b -o out --to wgsl").expect(0, "4 of 4");
    assert_eq!(folder.list("out").len(), 4);
}

#[test]
fn a_material_name_cannot_choose_the_path() {
    let script = script(&["../../escape", "/tmp/absolute", "Twin/A", "twin:a"]);
    let folder = Folder::with(&[("in/programs.cg", PROGRAMS), ("in/all.material", &script)]);
    folder.run("translate in/all.material -o deep/out --to wgsl").expect(0, "wrote 4 files");
    let names = ["Twin_A", "_.._escape", "_tmp_absolute", "twin_a_4"];
    assert_eq!(folder.list("deep"), names.map(|name| format!("out/{name}.wgsl")));
}

#[test]
fn output_inside_the_input_folder_is_not_translated_again() {
    let folder = Folder::with(&[("game/water.gdshader", WATER)]);
    for written in ["wrote 7 files", "wrote 0 files"] {
        folder.run("translate game -o game/out").expect(0, "1 of 1 input;").expect(0, written);
    }
}

#[cfg(unix)]
#[test]
fn a_link_in_the_output_folder_is_not_followed() {
    let folder = Folder::with(&[("flat.frag", FLAT), ("out/other", ""), ("precious", "keep")]);
    std::os::unix::fs::symlink(folder.path("precious"), folder.path("out/flat.wgsl")).unwrap();
    folder.run("translate flat.frag -o out --force").expect(0, "");
    assert_eq!(folder.read("precious"), "keep");
}
