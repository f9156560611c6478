//! The command line: one file a verb.

mod compare;
mod depfile;
mod inspect;
#[cfg(feature = "preview")]
mod preview;
mod render;
mod scene;
mod source;
mod terminal;
mod translate;

use clap::{CommandFactory, Parser, Subcommand};
use shaderport::{Error, Status};

/// Ports Godot, Cg, OGRE and GLSL shaders to WGSL, GLSL and SPIR-V, and shows that they draw the same.
#[derive(Parser)]
#[command(name = "shaderport", version, after_help = EXIT_STATUS)]
struct Cli {
    #[command(subcommand)]
    verb: Verb,
}

const EXIT_STATUS: &str = "Exit status: 0 fine; 1 a shader has errors or pictures differ; \
                           2 the call or the machine is at fault.";

#[derive(Subcommand)]
#[command(defer = true)]
enum Verb {
    /// Write shaders as WGSL, GLSL, SPIR-V, a manifest or Rust bindings
    Translate(translate::Translate),
    /// Report the errors in shaders, and write nothing
    Check(translate::Check),
    /// Draw a shader to a PNG, or over time to a GIF
    Render(render::Render),
    /// Draw shaders on every backend, and compare the pictures
    Compare(compare::Compare),
    /// Show a shader in a window, with a control for each uniform; it reloads on save
    #[cfg(feature = "preview")]
    Preview(preview::Preview),
    /// List the graphics cards and software drivers
    Adapters(inspect::Adapters),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

pub(crate) fn run() -> Status {
    let outcome = match Cli::parse().verb {
        Verb::Translate(verb) => verb.run(),
        Verb::Check(verb) => verb.run(),
        Verb::Render(verb) => verb.run(),
        Verb::Compare(verb) => verb.run(),
        #[cfg(feature = "preview")]
        Verb::Preview(verb) => verb.run(),
        Verb::Adapters(verb) => verb.run(),
        Verb::Completions { shell } => completions(shell),
    };
    outcome.unwrap_or_else(|error| {
        terminal::tell(&error.render());
        error.status()
    })
}

fn completions(shell: clap_complete::Shell) -> Result<Status, Error> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "shaderport", &mut script);
    terminal::print(&String::from_utf8_lossy(&script));
    Ok(Status::Fine)
}
