//! How time and memory grow with the size of the input.

use std::fs;
use std::path::Path;

use anyhow::Result;

use super::Subjects;
use super::clock::{best_of, peak_memory, show};
use super::processes::{on_threads, translate};

/// With this many steps, a shader has about 130 lines.
const USUAL_STEPS: usize = 16;
const SCALES: [usize; 3] = [1, 10, 100];

type Writer = fn(&Path, usize) -> std::io::Result<()>;

const SHAPES: [(&str, Writer); 3] = [
    ("Many functions", |folder, scale| {
        fs::write(folder.join("a.frag"), functions(scale * USUAL_STEPS))
    }),
    ("One long function", |folder, scale| {
        fs::write(folder.join("a.frag"), long(scale * USUAL_STEPS))
    }),
    ("Many files", |folder, scale| {
        (0..scale)
            .try_for_each(|n| fs::write(folder.join(format!("{n}.frag")), functions(USUAL_STEPS)))
    }),
];

/// The whole process, to the default targets, on one core.
pub(super) fn print(subjects: &Subjects) -> Result<()> {
    println!("\n| Shape | Usual size | 10 times | 100 times |\n|---|--:|--:|--:|");
    for (name, write) in SHAPES {
        let mut cells = Vec::new();
        for scale in SCALES {
            let folder = subjects.folder()?;
            write(&folder, scale)?;
            let command =
                || on_threads(1, translate(subjects, &folder, "wgsl,glsl,essl,spirv,json"));
            let memory = peak_memory(&command()?).map(|megabytes| format!(", {megabytes:.1} MB"));
            cells.push(show(best_of(5, command)?.cpu) + &memory.unwrap_or_default());
        }
        println!("| {name} | {} |", cells.join(" | "));
    }
    Ok(())
}

fn step(n: usize) -> String {
    format!(
        "    // Fold number {n}.
    vec2 q{n} = abs(p) / max(dot(p, p), 0.1) - vec2(0.{n}, gain);
    for (int i = 0; i < 3; i++) {{
        q{n} += 0.1 * texture(noise, q{n}).xy;
    }}
    p = q{n}.x > 0.5 ? q{n}.yx : mix(p, q{n}, 0.5);
"
    )
}

fn shader(before: &str, body: &str) -> String {
    format!(
        "#version 330 core\nuniform float gain;\nuniform sampler2D noise;\nin vec2 uv;\nout vec4 color;\n\
         {before}void main() {{\n    vec2 p = uv;\n{body}    color = vec4(p, 0.0, 1.0);\n}}\n"
    )
}

fn long(steps: usize) -> String {
    shader("", &(0..steps).map(step).collect::<String>())
}

fn functions(steps: usize) -> String {
    let function = |n| format!("vec2 fold{n}(vec2 p) {{\n{}    return p;\n}}\n", step(n));
    let call = |n| format!("    p = fold{n}(p);\n");
    shader(&(0..steps).map(function).collect::<String>(), &(0..steps).map(call).collect::<String>())
}
