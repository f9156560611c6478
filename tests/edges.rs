//! What each crate may know.

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;

use crate::support::repository;

/// Each crate, and the crates of ours that it may depend on.
const EDGES: [(&str, &[&str]); 12] = [
    ("source", &[]),
    ("syntax", &["source"]),
    ("ir", &["source"]),
    ("check", &["ir", "source", "syntax"]),
    ("engines", &["check", "ir", "source", "syntax"]),
    ("lower", &["ir", "source"]),
    ("emit", &["ir", "lower", "source"]),
    ("frame", &[]),
    ("scene", &["frame", "ir", "source"]),
    ("backend-gl", &["frame"]),
    ("backend-wgpu", &["frame"]),
    ("compare", &[]),
];

#[test]
fn crates_depend_only_on_those_below_them() {
    for entry in fs::read_dir(repository("crates")).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        if name == "shaderport" {
            continue;
        }
        let (_, allowed) = EDGES.iter().find(|(known, _)| *known == name).expect(&name);
        let manifest =
            fs::read_to_string(repository(&format!("crates/{name}/Cargo.toml"))).unwrap();
        let manifest: toml::Table = manifest.parse().unwrap();
        for dependency in manifest["dependencies"].as_table().unwrap().keys() {
            let Some(ours) = dependency.strip_prefix("shaderport") else { continue };
            assert!(
                allowed.contains(&ours.trim_start_matches('-')),
                "{name} may not know {dependency}"
            );
        }
    }
}

/// The names of the packages that building one of ours builds.
fn built_for(arguments: &str) -> BTreeSet<String> {
    let output = Command::new(env!("CARGO"))
        .args(["tree", "--edges", "normal,build", "--prefix", "none"])
        .args(arguments.split(' '))
        .current_dir(repository(""))
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let tree = String::from_utf8(output.stdout).unwrap();
    tree.lines().filter_map(|line| line.split(' ').next()).map(str::to_owned).collect()
}

#[test]
fn the_translator_builds_without_a_graphics_library() {
    let built = built_for("--package shaderport --no-default-features");
    assert!(built.contains("naga"));
    for absent in ["wgpu", "glow", "glutin", "image", "clap"] {
        assert!(!built.contains(absent), "{absent} is built");
    }
}

#[test]
fn the_pipeline_builds_without_a_window_library() {
    let built = built_for("--package xtask");
    assert!(built.contains("wgpu") && !built.contains("winit"));
}
