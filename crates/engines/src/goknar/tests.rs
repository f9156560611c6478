//! A change to the base shader breaks no material.

use std::path::Path;

use shaderport_ir::Role;
use shaderport_source::{Disk, Files};
use shaderport_syntax::Language;

use super::{BASE_TEXT, compile_on};
use crate::Options;
use crate::job::Job;
use crate::template::Template;

fn edited(text: &str, old: &str, new: &str) -> String {
    assert!(text.contains(old), "the base shader no longer holds `{old}`");
    text.replace(old, new)
}

#[test]
fn every_material_builds_on_a_changed_base_shader() {
    // The new names are ones that the materials use for their own locals.
    let renamed = edited(BASE_TEXT, "highlight", "opacity");
    let with_term = edited(
        &renamed,
        "vec4 shade(Surface",
        "vec3 flow(vec3 n) { return vec3(0.1 * n.z); }\nvec4 shade(Surface",
    );
    let text =
        edited(&with_term, "= surface.emission;", "= surface.emission + flow(surface.normal);");
    let base = Box::leak(Box::new(Template::new("changed.glsl", Language::Glsl, text.leak())));

    let mut materials = Disk.list(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../sources"));
    materials.retain(|path| path.to_string_lossy().ends_with(".goknar.toml"));
    assert!(materials.len() >= 7, "{materials:?}");
    let options = Options::default();
    for path in materials {
        let mut job = Job::open(&path, &options, &Disk).unwrap();
        let effects = compile_on(&mut job, base)
            .unwrap_or_else(|_| panic!("{}", job.diagnostics.render(&job.sources)));
        assert_eq!(effects[0].passes.len(), 5);
        for pass in &effects[0].passes {
            let has = |name: &str| {
                pass.program.functions.iter().any(|(_, function)| function.name == name)
            };
            let is_lit = matches!(pass.role, Role::Color | Role::DeferredLighting);
            assert_eq!((has("flow"), has("opacity")), (is_lit, is_lit), "{}", path.display());
        }
    }
}
