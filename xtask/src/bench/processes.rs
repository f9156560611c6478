//! Races of whole processes. Every run writes into a new folder, so that it really writes.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use shaderport::{Disk, Effect, Files, Language, Stage};
use shaderport_ir::Domain;

use super::clock::{best_of, peer, process};
use super::{Outcome, Race, Subjects, spread};
use crate::corpus::Sample;

/// OpenGL's SPIR-V takes loose uniforms, and these give them locations.
const GLSLC_FLAGS: [&str; 4] =
    ["-c", "--target-env=opengl", "-fauto-map-locations", "-fauto-bind-uniforms"];

pub(super) fn translate(subjects: &Subjects, input: &Path, targets: &str) -> Result<Command> {
    let mut command = Command::new(&subjects.program);
    command.arg("translate").arg(input).args(["--to", targets, "-o"]).arg(subjects.folder()?);
    Ok(command)
}

pub(super) fn translate_sample(
    subjects: &Subjects,
    sample: &Sample,
    targets: &str,
) -> Result<Command> {
    let mut command = translate(subjects, &sample.path, targets)?;
    let options = &sample.options;
    let names = [
        ("--from", serde_json::json!(options.language)),
        ("--stage", serde_json::json!(options.stage)),
    ];
    command.args(names.iter().filter_map(|(flag, name)| Some([flag, name.as_str()?])).flatten());
    command.args(options.entry.iter().flat_map(|entry| ["--entry", entry]));
    if let Some(root) = &options.root {
        command.arg("--root").arg(root).arg("-I").arg(root);
    }
    Ok(command)
}

pub(super) fn on_threads(threads: usize, command: Result<Command>) -> Result<Command> {
    let mut command = command?;
    command.env("RAYON_NUM_THREADS", threads.to_string());
    Ok(command)
}

pub(super) fn cgc(subjects: &Subjects) -> Outcome {
    peer("cgc")?;
    let mut shaders = subjects.in_language(&[Language::Cg]);
    shaders.retain(|(_, effect)| stage(effect) == Stage::Fragment);
    let flame = Sample {
        path: crate::tools::repository("sources/ogre_fire/ogre_fire.cg"),
        options: shaderport::SourceOptions {
            entry: Some("flame_fragment".into()),
            stage: Some(Stage::Fragment),
            ..Default::default()
        },
    };
    let samples = spread(shaders, 50).into_iter().map(|(sample, _)| sample).chain([&flame]);
    Race::of(samples.filter_map(|sample| {
        let theirs = best_of(5, || {
            let mut cgc = peer("cgc")?;
            cgc.args([
                "-profile",
                "glslf",
                "-entry",
                sample.options.entry.as_deref().unwrap_or("main"),
            ]);
            cgc.args(
                sample.options.include_dirs.iter().map(|folder| format!("-I{}", folder.display())),
            );
            cgc.arg(&sample.path).arg("-o").arg(subjects.folder()?.join("a.frag"));
            Ok(cgc)
        });
        let ours = best_of(5, || translate_sample(subjects, sample, "glsl"));
        Some((ours.ok()?.cpu, theirs.ok()?.cpu))
    }))
}

/// The chain stops at GLSL: it does not even write the WGSL.
pub(super) fn chain(subjects: &Subjects) -> Outcome {
    chain_over(subjects, subjects.in_language(&[Language::Glsl]))
}

/// Most of glslang's time goes into declaring the built-in functions, which grow with the version.
pub(super) fn modern_chain(subjects: &Subjects) -> Outcome {
    let mut shaders = subjects.in_language(&[Language::Glsl]);
    shaders.retain(|(sample, _)| {
        let text = Disk.read(&sample.path).unwrap_or_default();
        text.contains("#version 450") || text.contains("#version 460")
    });
    chain_over(subjects, shaders)
}

fn chain_over(subjects: &Subjects, shaders: Vec<&(Sample, Effect)>) -> Outcome {
    peer("glslangValidator").and(peer("spirv-cross"))?;
    let shaders = spread(shaders, 60);
    Race::of(shaders.into_iter().filter_map(|(sample, effect)| {
        let spirv = subjects.folder().ok()?.join("a.spv");
        let glslang = |api| {
            best_of(2, || {
                let mut glslang = peer("glslangValidator")?;
                glslang.args([
                    api,
                    "--auto-map-locations",
                    "--auto-map-bindings",
                    "-S",
                    ending(effect),
                ]);
                glslang.arg(&sample.path).arg("-o").arg(&spirv);
                Ok(glslang)
            })
        };
        let glslang = glslang("-G").or_else(|_| glslang("-V")).ok()?;
        let cross = best_of(2, || {
            let mut cross = peer("spirv-cross")?;
            cross.arg(&spirv).arg("--output").arg(spirv.with_extension("glsl"));
            Ok(cross)
        });
        let ours = best_of(5, || translate_sample(subjects, sample, "wgsl,glsl,spirv"));
        Some((ours.ok()?.cpu, glslang.cpu + cross.ok()?.cpu))
    }))
}

/// Start-up is what each takes over an empty shader of every version and stage in the folder.
pub(super) fn glslc(subjects: &Subjects) -> Outcome {
    let glslc = |folder: &Path, output: &Path| {
        let mut glslc = peer("glslc")?;
        glslc.args(GLSLC_FLAGS).args(Disk.list(folder)).current_dir(output);
        Ok::<_, anyhow::Error>(glslc)
    };
    let folder = standalone_copies(subjects, &subjects.in_language(&[Language::Glsl]), "spirv")?;
    let trial = subjects.folder()?;
    process(&mut glslc(&folder, &trial)?)?;
    let (empties, mut kinds) = (subjects.folder()?, BTreeSet::new());
    for path in Disk.list(&folder) {
        let name = path.file_name().unwrap_or_default().display().to_string();
        let text = Disk.read(&path)?;
        let version = text.lines().find(|line| line.contains("#version")).unwrap_or_default();
        let ending = name.rsplit('.').next().unwrap_or_default().to_owned();
        if !trial.join(format!("{name}.spv")).exists() {
            fs::remove_file(path)?;
        } else if kinds.insert((version.split_whitespace().collect::<String>(), ending.clone())) {
            let size = if ending == "comp" { "layout(local_size_x = 1) in;" } else { "" };
            fs::write(empties.join(name), format!("{version}\n{size}\nvoid main() {{}}\n"))?;
        }
    }
    let files = count(&folder);
    ensure!(files >= 4 * kinds.len().max(5), "too few files to tell work from start-up");
    let ours = |folder| best_of(5, || on_threads(1, translate(subjects, folder, "spirv")));
    let theirs = |folder| best_of(3, || glslc(folder, &subjects.folder()?));
    let (ours, theirs) =
        (ours(&folder)?.cpu - ours(&empties)?.cpu, theirs(&folder)?.cpu - theirs(&empties)?.cpu);
    Ok(Race { files, ours, theirs })
}

pub(super) fn cores(subjects: &Subjects) -> Outcome {
    const FILES: usize = 1000;
    const TARGETS: &str = "wgsl,glsl,essl,spirv,json";
    let shaders = subjects.in_language(&[Language::Glsl, Language::Godot4]);
    let many: Vec<_> = shaders.into_iter().cycle().take(FILES).collect();
    let folder = standalone_copies(subjects, &many, TARGETS)?;
    let wall = |threads| best_of(5, || on_threads(threads, translate(subjects, &folder, TARGETS)));
    Ok(Race { files: count(&folder), ours: wall(2)?.wall, theirs: wall(1)?.wall })
}

/// Neither has a cache of compiled shaders to start from. Ours draws the bare stage too.
pub(super) fn drawing(subjects: &Subjects) -> Outcome {
    let mut godot = peer("render-godot")?;
    let mut shaders = subjects.in_language(&[Language::Godot4]);
    shaders.retain(|(_, effect)| {
        effect.domain == Domain::Spatial && effect.sources.files().count() == 1
    });
    let folder = standalone_copies(subjects, &spread(shaders, 100), "wgsl")?;
    let mut ours = Command::new(&subjects.program);
    ours.arg("compare").arg(&folder).args(["--backend", "wgpu-wgsl", "--size", "128", "--report"]);
    ours.arg(subjects.folder()?);
    let pictures = subjects.folder()?;
    godot.args(["--engine", "4", "--out"]).arg(&pictures).arg(&folder);
    let wall = |command: &mut Command| process(command.env("MESA_SHADER_CACHE_DISABLE", "true"));
    let (ours, theirs) = (wall(&mut ours)?.wall, wall(&mut godot)?.wall);
    ensure!(!Disk.list(&pictures).is_empty(), "Godot drew nothing");
    Ok(Race { files: count(&folder), ours, theirs })
}

/// A folder with a numbered copy of each shader that translates there with no flags.
fn standalone_copies(
    subjects: &Subjects,
    shaders: &[&(Sample, Effect)],
    targets: &str,
) -> Result<PathBuf> {
    ensure!(!shaders.is_empty(), "no shader of the kind");
    let folder = subjects.folder()?;
    fs::write(folder.join("project.godot"), "config_version=5\n")?;
    for (index, (sample, effect)) in shaders.iter().enumerate() {
        fs::write(folder.join(format!("s{index}.{}", ending(effect))), Disk.read(&sample.path)?)?;
    }
    let report = translate(subjects, &folder, targets)?.args(["--format", "json"]).output()?;
    let report: serde_json::Value = serde_json::from_slice(&report.stdout)?;
    for input in
        report["inputs"].as_array().into_iter().flatten().filter(|it| it["status"] != "fine")
    {
        fs::remove_file(input["input"].as_str().unwrap_or_default())?;
    }
    if shaders.iter().all(|(_, effect)| effect.language != Language::Godot4) {
        fs::remove_file(folder.join("project.godot"))?;
    }
    Ok(folder)
}

fn count(folder: &Path) -> usize {
    Disk.list(folder).iter().filter(|path| !path.ends_with("project.godot")).count()
}

fn stage(effect: &Effect) -> Stage {
    effect.passes[0].program.entry_points[0].stage
}

fn ending(effect: &Effect) -> &'static str {
    match (effect.language, stage(effect)) {
        (Language::Godot4, _) => "gdshader",
        (_, Stage::Vertex) => "vert",
        (_, Stage::Fragment) => "frag",
        (_, Stage::Compute) => "comp",
    }
}
