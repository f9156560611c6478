//! Godot 4 and 3, against the engines' pictures and verdicts.

mod compute;
mod interface;
mod language;
mod projects;

use shaderport::compare::Tolerance;
use shaderport::draw::{Drawable, default_backends};
use shaderport::scene::Scene;
use shaderport::{Disk, Files, Options, SourceOptions, batch};
use shaderport_ir::Language;

use crate::support::{check_probes, draw, repository};

fn written_in(language: Language) -> SourceOptions {
    SourceOptions { language: Some(language), ..SourceOptions::default() }
}

#[test]
fn probes_draw_what_godot_4_draws() {
    check_probes("tests/godot/probes4", written_in(Language::Godot4), Tolerance::TIGHT);
}

#[test]
fn probes_draw_what_godot_3_draws() {
    check_probes("tests/godot/probes3", written_in(Language::Godot3), Tolerance::TIGHT);
}

/// Each draws green if its rule holds, and red if not.
#[test]
fn pitfalls_draw_green() {
    let failures = batch::map(Disk.list(&repository("tests/godot/pitfalls")), |path| {
        let is_old = path.extension().is_some_and(|ending| ending == "shader");
        let source = written_in(if is_old { Language::Godot3 } else { Language::Godot4 });
        let scene = Scene::parse("size = [8, 8]\nrect = [0, 0, 8, 8]", &path).unwrap();
        let options = Options { source, ..Options::default() };
        let drawable = Drawable::of_file(&path, &options, &scene.into()).unwrap();
        let is_green =
            |kind| draw(&drawable, kind).pixels().all(|pixel| pixel.0 == [0, 255, 0, 255]);
        let wrong = default_backends().0.into_iter().filter(|kind| !is_green(*kind));
        wrong.map(|kind| format!("{} on {kind}", path.display())).collect::<Vec<_>>()
    });
    assert!(failures.len() >= 5);
    assert_eq!(failures.concat(), [""; 0]);
}
