//! Makes the meshes and textures of the Goknar scenes.

mod meshes;
mod textures;

use std::fs;

use anyhow::Context;
use shaderport::Status;

use crate::tools::repository;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Write the meshes and textures of the Goknar scenes in sources/ again
    GoknarAssets,
}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<Status> {
        let path = |name| repository("sources").join(name);
        for (name, obj) in meshes::all() {
            fs::write(path(name), obj).with_context(|| format!("writing {name}"))?;
        }
        for (name, picture) in textures::all() {
            picture.save(path(name)).with_context(|| format!("writing {name}"))?;
        }
        Ok(crate::tools::status(true))
    }
}
