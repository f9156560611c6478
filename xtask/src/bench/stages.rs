//! Where the time of one translation goes.

use anyhow::Result;
use shaderport::{Disk, Effect, Language, Log, Target};
use shaderport_emit::Emitter;
use shaderport_source::{Diagnostics, SourceMap};

use super::clock::{Spent, best_of, fastest, peak_memory, show};
use super::{Subjects, processes, spread};
use crate::corpus::Sample;

const LANGUAGES: [(&str, Language, shaderport_syntax::Language); 4] = [
    ("GLSL", Language::Glsl, shaderport_syntax::Language::Glsl),
    ("Cg", Language::Cg, shaderport_syntax::Language::Cg),
    ("Godot 4", Language::Godot4, shaderport_syntax::Language::Godot4),
    ("Godot 3", Language::Godot3, shaderport_syntax::Language::Godot3),
];
const TARGETS: [Target; 5] = shaderport::Options::DEFAULT_TARGETS;
const MOST_FILES: usize = 60;

/// The mean over each language's files.
pub(super) fn print(subjects: &Subjects) -> Result<()> {
    println!(
        "\n| Source | Files | Parse | Check, link | WGSL | GLSL | ES | SPIR-V | Manifest | Whole process | Most memory |"
    );
    println!("|---|{}", "--:|".repeat(10));
    for (name, language, syntax) in LANGUAGES {
        let shaders = spread(subjects.in_language(&[language]), MOST_FILES);
        let (mut files, mut totals, mut memory) = (0, [0.0; 8], None::<f64>);
        for (sample, effect) in &shaders {
            let command =
                || processes::translate_sample(subjects, sample, "wgsl,glsl,essl,spirv,json");
            // A target may refuse the shader.
            let Ok(Spent { cpu: whole, .. }) = best_of(5, command) else { continue };
            files += 1;
            let times = front_end(sample, effect, syntax).into_iter().chain(back_ends(effect));
            totals.iter_mut().zip(times.chain([whole])).for_each(|(total, time)| *total += time);
            memory = peak_memory(&command()?).into_iter().chain(memory).reduce(f64::max);
        }
        if files > 0 {
            let times = totals.map(|total| show(total / f64::from(files))).join(" | ");
            let memory = memory.map_or(String::new(), |megabytes| format!("{megabytes:.1} MB"));
            println!("| {name} | {files} | {times} | {memory} |");
        }
    }
    Ok(())
}

fn front_end(sample: &Sample, effect: &Effect, language: shaderport_syntax::Language) -> [f64; 2] {
    let text = effect.sources.files().next().map_or("", |(_, text)| text);
    let options = shaderport_syntax::Options {
        root: sample.options.root.as_deref(),
        include_dirs: &sample.options.include_dirs,
        ..shaderport_syntax::Options::new(language, &Disk)
    };
    let parse = fastest(|| {
        let mut sources = SourceMap::default();
        let file = sources.add(&sample.path, text);
        shaderport_syntax::parse(file, &options, &mut sources, &mut Diagnostics::default())
    });
    let both =
        fastest(|| shaderport::compile(&sample.path, &sample.options, &Disk, &mut Log::default()));
    [parse, both - parse]
}

/// Each as if it were the only target.
fn back_ends(effect: &Effect) -> [f64; 5] {
    let options = shaderport_emit::Options::default();
    let emit =
        |target| Emitter::new(effect, "a", &options).emit(target, &mut Diagnostics::default());
    TARGETS.map(|target| fastest(|| emit(target)))
}
