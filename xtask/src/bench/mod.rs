//! Times shaderport beside each installed peer, and prints the tables of `docs/performance.md`.

mod clock;
mod growth;
mod in_process;
#[cfg(feature = "peers")]
mod naga;
mod processes;
mod stages;

use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;
use clap::{Args, ValueEnum};
use shaderport::{Disk, Effect, Language, Log, Status, with_ample_stack};

use crate::corpus::{Corpus, Sample};
use crate::tools::{self, repository, target};

#[derive(Args)]
pub(crate) struct Bench {
    #[command(flatten)]
    corpus: Corpus,
    /// Measure only these
    #[arg(long, value_enum, value_delimiter = ',')]
    only: Vec<Part>,
    /// Build the program without the preview's window libraries, which is quicker
    #[arg(long)]
    no_preview: bool,
    /// Measure in this very process, which is the release build
    #[arg(long, hide = true)]
    here: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Part {
    Stages,
    Naga,
    Glslc,
    Godot,
    Cgc,
    Chain,
    Cores,
    Drawing,
    Growth,
}

/// The samples that shaderport accepts, and what to run.
struct Subjects {
    shaders: Vec<(Sample, Effect)>,
    program: PathBuf,
    scratch: tempfile::TempDir,
}

/// How long shaderport and a peer took over the same files, in seconds.
struct Race {
    files: usize,
    ours: f64,
    theirs: f64,
}

/// `Err` says why the race was not run.
type Outcome = Result<Race>;

struct Row {
    part: Part,
    work: &'static str,
    peer: &'static str,
    goal: f64,
    race: fn(&Subjects) -> Outcome,
}

#[rustfmt::skip]
const ROWS: [Row; 8] = [
    Row { part: Part::Naga, work: "GLSL to WGSL, in process", peer: "naga", goal: 2.0, race: in_process::naga },
    Row { part: Part::Glslc, work: "A folder of GLSL to SPIR-V, one core, without start-up", peer: "glslc -c", goal: 4.0, race: processes::glslc },
    Row { part: Part::Godot, work: "Godot 4 source to checked tree, in process", peer: "Godot's front end", goal: 3.0, race: in_process::godot },
    Row { part: Part::Cgc, work: "One Cg entry to GLSL, whole process", peer: "cgc", goal: 8.0, race: processes::cgc },
    Row { part: Part::Chain, work: "One GLSL file to WGSL, GLSL and SPIR-V, whole process", peer: "glslang + spirv-cross", goal: 50.0, race: processes::chain },
    Row { part: Part::Chain, work: "The same, only `#version` 450 and 460", peer: "glslang + spirv-cross", goal: 50.0, race: processes::modern_chain },
    Row { part: Part::Cores, work: "A folder on two cores (wall clock)", peer: "shaderport on one", goal: 1.8, race: processes::cores },
    Row { part: Part::Drawing, work: "Drawing spatial shaders (wall clock)", peer: "Godot", goal: 3.0, race: processes::drawing },
];

impl Bench {
    pub(crate) fn run(mut self) -> Result<Status> {
        let release = |name: &str| {
            target("release").join(name).with_extension(std::env::consts::EXE_EXTENSION)
        };
        if !self.here {
            let build =
                "build --release --package shaderport --package xtask --features xtask/peers";
            let lighter = ["--no-default-features", "--features", "shaderport/cli"];
            tools::run(
                tools::cargo()
                    .args(build.split(' '))
                    .args(lighter.iter().filter(|_| self.no_preview)),
            )?;
            tools::run(
                Command::new(release("xtask")).args(std::env::args_os().skip(1)).arg("--here"),
            )?;
            return Ok(Status::Fine);
        }
        if self.corpus.lists.is_empty() {
            self.corpus.lists.push(repository("sources"));
        }
        with_ample_stack(|| {
            let shaders = self.corpus.samples()?.into_iter().filter_map(accepted).collect();
            let scratch = tempfile::tempdir()?;
            self.print(&Subjects { shaders, program: release("shaderport"), scratch })
        })
    }

    fn print(&self, subjects: &Subjects) -> Result<Status> {
        let wanted = |part| self.only.is_empty() || self.only.contains(&part);
        if ROWS.iter().any(|row| wanted(row.part)) {
            println!("| Work | Files | shaderport, a file | Peer | Peer, a file | Ratio | Goal |");
            println!("|---|--:|--:|---|--:|--:|--:|");
        }
        for Row { work, peer, goal, race, .. } in ROWS.iter().filter(|row| wanted(row.part)) {
            match race(subjects) {
                Ok(Race { files, ours, theirs }) => {
                    let [our_time, their_time] =
                        [ours, theirs].map(|all| clock::show(all / files as f64));
                    let ratio = theirs / ours;
                    println!(
                        "| {work} | {files} | {our_time} | {peer} | {their_time} | **{ratio:.1}x** | {goal}x |"
                    );
                }
                Err(why) => {
                    let why = why.to_string().lines().next().unwrap_or_default().to_owned();
                    println!("| {work} | | | {peer} | | not run: {why} | {goal}x |");
                }
            }
        }
        if wanted(Part::Stages) {
            stages::print(subjects)?;
        }
        if wanted(Part::Growth) {
            growth::print(subjects)?;
        }
        Ok(Status::Fine)
    }
}

impl Subjects {
    fn in_language(&self, languages: &[Language]) -> Vec<&(Sample, Effect)> {
        self.shaders.iter().filter(|(_, effect)| languages.contains(&effect.language)).collect()
    }

    /// A new, empty folder.
    fn folder(&self) -> Result<PathBuf> {
        Ok(tempfile::tempdir_in(&self.scratch)?.keep())
    }
}

fn accepted(sample: Sample) -> Option<(Sample, Effect)> {
    let mut log = Log::default();
    let effects = shaderport::compile(&sample.path, &sample.options, &Disk, &mut log).ok()?;
    log.check().ok()?;
    Some((sample, effects.into_iter().next()?))
}

/// At most `count` of the items, evenly spaced.
fn spread<T>(items: Vec<T>, count: usize) -> Vec<T> {
    let step = (items.len() / count).max(1);
    items.into_iter().step_by(step).take(count).collect()
}

impl Race {
    /// The totals of our time and the peer's for each file.
    fn of(times: impl IntoIterator<Item = (f64, f64)>) -> Outcome {
        let mut race = Self { files: 0, ours: 0.0, theirs: 0.0 };
        for (ours, theirs) in times {
            race = Self {
                files: race.files + 1,
                ours: race.ours + ours,
                theirs: race.theirs + theirs,
            };
        }
        anyhow::ensure!(race.files > 0, "no file that both accept");
        Ok(race)
    }
}
