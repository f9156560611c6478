//! Installs shaderport as a user would, and uses it where the checkout is out of reach.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::setup;
use crate::tools::{self, repository, target};

const SHADER: &str = "shader_type spatial;
uniform sampler2D bark : source_color;
void fragment() { ALBEDO = texture(bark, UV).rgb; }
";

#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum Source {
    /// The last commit, by a file:// URL
    Git,
    /// The crates that `cargo package` builds
    Package,
}

pub(super) fn run(source: Source) -> Result<()> {
    setup::for_drawing()?;
    // Outside the checkout, so that cargo finds no workspace above the unpacked crates.
    let home = tempfile::tempdir()?;
    let mut install = tools::cargo();
    install.args(["install", "--debug", "--root"]).arg(home.path());
    // In the checkout's target folder, cargo would take the checkout's build for this one.
    install.arg("--target-dir").arg(home.path().join("target"));
    install.args(["--config", "profile.dev.debug=false"]);
    install.args(["--config", "profile.dev.package.\"*\".opt-level=0"]);
    match source {
        Source::Git => {
            let url = format!("file://{}", repository("").display());
            install.args(["--locked", "--git", &url, "shaderport"]);
        }
        Source::Package => from_packages(&mut install, &home.path().join("crates"))?,
    }
    tools::run(&mut install)?;
    // What was not embedded in the program is now gone.
    _ = fs::remove_dir_all(home.path().join("crates"));

    fs::write(home.path().join("tree.gdshader"), SHADER)?;
    for arguments in ["translate tree.gdshader -o out", "compare tree.gdshader --report report"] {
        let mut shaderport = Command::new(home.path().join("bin/shaderport"));
        tools::run(shaderport.args(arguments.split(' ')).current_dir(&home))?;
    }
    for made in ["out/tree.wgsl", "report/index.html"] {
        ensure!(home.path().join(made).is_file(), "{made} was not written");
    }
    Ok(())
}

/// Unpacks every crate, and has cargo take each from there instead of from the registry.
fn from_packages(install: &mut Command, folder: &Path) -> Result<()> {
    let package = "package --workspace --exclude xtask --no-verify --allow-dirty --quiet";
    tools::run(tools::cargo().args(package.split(' ')))?;
    fs::create_dir(folder)?;
    let ending = format!("-{}.crate", env!("CARGO_PKG_VERSION"));
    for archive in fs::read_dir(target("package"))? {
        let archive = archive?;
        let file = archive.file_name().display().to_string();
        let Some(name) = file.strip_suffix(&ending) else { continue };
        tools::run(Command::new("tar").arg("-xzf").arg(archive.path()).arg("-C").arg(folder))?;
        let unpacked = folder.join(file.trim_end_matches(".crate"));
        if name == "shaderport" {
            install.arg("--path").arg(unpacked);
        } else {
            let path = toml::Value::from(unpacked.to_str().context("the path is not text")?);
            install.arg("--config").arg(format!("patch.crates-io.{name}.path={path}"));
        }
    }
    Ok(())
}
