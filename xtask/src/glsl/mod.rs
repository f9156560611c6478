//! Chores for GLSL.

mod piglit;
mod random;

use shaderport::Status;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Run piglit's GLSL execution tests through the compiler
    Piglit(piglit::Piglit),
    /// Hold the backends against the OpenGL driver on random GLSL programs
    RandomGlsl(random::Random),
}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<Status> {
        match self {
            Self::Piglit(piglit) => piglit.run(),
            Self::RandomGlsl(random) => random.run(),
        }
    }
}
