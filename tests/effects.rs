//! The effects in `sources/`: their pictures, and snapshots of their code.

use shaderport::compare::Verdict;
use shaderport::draw::{Drawable, Plan, SceneEdits};
use shaderport::frame::{BackendKind, Code};
use shaderport::{Options, OutputFile, Target, batch};
use spirv_tools::assembler::{self, Assembler, DisassembleOptions};

use crate::support::{assert_passed, compare, devices, draw, repository, sources};

fn open(effect: &str, options: &Options) -> Drawable {
    let path = repository(&format!("sources/{effect}/effect.toml"));
    Drawable::of_file(path, options, &SceneEdits::default()).unwrap()
}

#[test]
fn every_effect_agrees_on_every_backend() {
    let opened = batch::open(sources(), &Options::default(), &SceneEdits::default());
    let all = batch::compare(&opened, devices(), &Plan::default(), &|| {}).unwrap();
    let comparisons: Vec<_> = all.into_iter().map(|one| one.comparison).collect();
    let named = |name| comparisons.iter().find(|comparison| comparison.name == name).unwrap();
    assert_passed(comparisons.clone());
    for name in ["fire_pool", "god_rays", "lava_lamp", "ogre_fire"] {
        assert!(named(name).reference.is_some(), "{name} is not held against its engine");
    }
    assert_eq!(named("ripple_tiles").variants[0].backend, "gl-original");
}

#[test]
fn an_altered_variant_fails_the_comparison() {
    let drawable = open("fire_pool", &Options::default());
    let mut variants = BackendKind::TRANSLATED.map(|backend| (backend, drawable.variant(backend)));
    let (_, essl) =
        variants.iter_mut().find(|(backend, _)| *backend == BackendKind::GlEssl).unwrap();
    for shader in &mut essl.as_mut().unwrap().effects[0].programs[0].shaders {
        let Code::Text(text) = &shader.code else { panic!("GLSL is text") };
        shader.code = Code::Text(text.replace("glow * glow", "glow").into());
    }
    let compared = drawable.compare_variants(devices(), &Plan::default(), &variants).unwrap();
    let wrong = compared.comparison.variants.iter().filter(|one| one.verdict != Verdict::Agrees);
    let wrong: Vec<_> = wrong.map(|one| (one.backend.as_str(), one.verdict)).collect();
    assert_eq!(wrong, [("gl-essl", Verdict::Differs)]);
    assert_eq!(compared.status, shaderport::Status::Findings);
}

#[test]
fn optimized_spirv_is_other_code_that_draws_the_same() {
    let optimize = Options { optimize: true, ..Options::default() };
    for effect in ["fire_pool", "ogre_fire", "ripple_tiles"] {
        let (plain, optimized) = (open(effect, &Options::default()), open(effect, &optimize));
        for backend in [BackendKind::WgpuSpirv, BackendKind::GlSpirv] {
            let files = |drawable: &Drawable| drawable.variant(backend).unwrap().files;
            assert!(files(&plain) != files(&optimized), "{effect} was not optimised for {backend}");
        }
        assert_passed([compare(&optimized)]);
    }
}

#[test]
fn a_newer_glsl_version_draws_the_same() {
    for (version, backend) in [("450", BackendKind::GlGlsl), ("310es", BackendKind::GlEssl)] {
        let options = Options { glsl_version: version.parse().ok(), ..Options::default() };
        let newer = open("god_rays", &options);
        let text = newer.variant(backend).unwrap().files[0].text().unwrap().to_owned();
        assert!(text.starts_with(&format!("#version {}", &version[..3])), "{text}");
        assert!(draw(&newer, backend) == draw(&open("god_rays", &Options::default()), backend));
    }
}

#[test]
fn snapshots() {
    let options = Options::to([Target::Wgsl, Target::Glsl, Target::Spirv]);
    for one in batch::translate(sources(), &options, &|| {}) {
        one.translation.log.check().unwrap();
        let mut settings = insta::Settings::new();
        settings.set_snapshot_path(repository("tests/snapshots").join(&one.input.folder));
        settings.set_prepend_module_to_snapshot(false);
        settings.set_omit_expression(true);
        for file in &one.translation.files {
            let text = file.text().map_or_else(|| disassemble(file), str::to_owned);
            settings.bind(|| insta::assert_snapshot!(file.name.as_str(), text));
        }
    }
}

fn disassemble(file: &OutputFile) -> String {
    let words = bytemuck::pod_collect_to_vec::<u8, u32>(&file.bytes);
    let options = DisassembleOptions {
        use_friendly_names: true,
        no_header: true,
        indent: false,
        comment: false,
        color: false,
        ..DisassembleOptions::default()
    };
    assembler::create(None).disassemble(words, options).unwrap().unwrap()
}
