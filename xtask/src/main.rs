//! The pipeline and the chores. Run `cargo xtask --help`.
#![allow(clippy::print_stdout, clippy::print_stderr, reason = "it is a program for a terminal")]

mod bench;
mod cg;
mod corpus;
mod generate;
mod glsl;
mod goknar;
mod pipeline;
mod review;
mod setup;
mod strip;
mod tools;
mod trials;
mod validate;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use shaderport::Status;
use shaderport::output::Overwrite;

use crate::generate::Generation;

/// As in the program, so that `bench` measures what it would.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// With no command: translate sources/ into generated/, validate it, draw it on every backend and
/// compare the pictures.
#[derive(Parser)]
#[command(bin_name = "cargo xtask", args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(flatten)]
    pipeline: pipeline::Pipeline,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Fail if generated/ is not what sources/ gives
    Check,
    /// Run the pipeline again each time that a source is saved
    Watch(pipeline::Pipeline),
    /// Show each snapshot that changed, and ask whether to accept it
    Review(review::Review),
    /// After a change to the compiler: rewrite generated/, the snapshots and docs/effects.png
    Regenerate,
    /// Run all tests
    Test {
        /// Passed on to `cargo test`
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<String>,
    },
    /// Time each stage and the whole program, in a release build, beside each installed peer
    Bench(bench::Bench),
    /// Check generated/ with Tint and glslang
    Validate,
    /// Install the drivers and tools that are missing
    Setup,
    #[command(flatten)]
    Trial(trials::Trial),
    #[command(flatten)]
    Cg(cg::Command),
    #[command(flatten)]
    Glsl(glsl::Command),
    #[command(flatten)]
    Goknar(goknar::Command),
}

fn main() -> ExitCode {
    shaderport::gpu::serve_if_worker();
    let cli = Cli::parse();
    let outcome = cli.command.map_or_else(|| cli.pipeline.run(), Command::run);
    let fail = |error| {
        eprintln!("error: {error:#}");
        Status::Trouble
    };
    outcome.unwrap_or_else(fail).into()
}

impl Command {
    fn run(self) -> anyhow::Result<Status> {
        match self {
            Self::Check => check(),
            Self::Watch(pipeline) => pipeline.watch(),
            Self::Review(review) => review.run(),
            Self::Regenerate => regenerate(),
            Self::Test { arguments } => test(&arguments),
            Self::Bench(bench) => bench.run(),
            Self::Validate => validate::with_other_compilers(),
            Self::Setup => setup::for_drawing().map(|_| Status::Fine),
            Self::Trial(trial) => trial.run(),
            Self::Cg(command) => command.run(),
            Self::Glsl(command) => command.run(),
            Self::Goknar(command) => command.run(),
        }
    }
}

fn check() -> anyhow::Result<Status> {
    let effects = Generation::of_effects().check("cargo xtask")?;
    Ok(effects.max(Generation::of_tests().check("cargo xtask regenerate")?))
}

fn regenerate() -> anyhow::Result<Status> {
    let status = pipeline::Pipeline::default().run()?;
    let status = status.max(Generation::of_tests().write(Overwrite::Anything)?);
    strip::write()?;
    Ok(status.max(review::Review::ACCEPT_ALL.run()?))
}

fn test(arguments: &[String]) -> anyhow::Result<Status> {
    setup::for_drawing()?;
    setup::programs(&[setup::GLSLANG])?;
    let passed = tools::cargo().args(["test", "--workspace"]).args(arguments).status()?.success();
    Ok(tools::status(passed))
}
