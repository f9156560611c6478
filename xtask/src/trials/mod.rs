//! Tests that need more than cargo and a driver: a browser, a display, an installation.

mod browser;
mod install;
mod window;

use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use shaderport::Status;

use crate::tools::target;

#[derive(clap::Subcommand)]
pub(crate) enum Trial {
    /// Draw effects on a WebGL 2 canvas from their manifests, and open a report, in Chromium
    Browser,
    /// Drive `shaderport preview` on a virtual X display
    Window,
    /// Install shaderport, and use it outside the checkout
    Install {
        /// Where to install from
        #[arg(value_enum, default_values = ["git", "package"])]
        from: Vec<install::Source>,
    },
}

impl Trial {
    pub(crate) fn run(self) -> Result<Status> {
        match self {
            Self::Browser => browser::run(),
            Self::Window => window::run().map(|()| Status::Fine),
            Self::Install { from } => {
                from.into_iter().try_for_each(install::run).map(|()| Status::Fine)
            }
        }
    }
}

/// An emptied folder under `target/`, where what a trial made can be looked at afterwards.
fn workplace(name: &str) -> Result<PathBuf> {
    let folder = std::path::absolute(target("xtask").join(name))?;
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::create_dir_all(&folder)?;
    Ok(folder)
}
