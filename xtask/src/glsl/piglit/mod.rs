//! Runs piglit's `.shader_test` files, each of which draws and says what it should see.

mod run;
mod script;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use shaderport::frame::BackendKind;
use shaderport::{Disk, Files, Status, batch};

use self::script::Script;
use crate::{setup, tools};

/// A folder of piglit's, what its tests are called, and the percentage of them that must pass.
const SUITES: [(&str, &str, f64); 2] =
    [("tests", "hand-written", 97.0), ("generated_tests", "generated", 99.0)];

#[derive(clap::Args)]
pub(crate) struct Piglit {
    /// Leave out the generated tests
    #[arg(long)]
    hand_written: bool,
    /// Only the tests whose path holds this text
    #[arg(long, value_name = "TEXT", default_value = "")]
    only: String,
    /// Only every Nth test
    #[arg(long, value_name = "N", default_value = "1")]
    every: std::num::NonZeroUsize,
    #[arg(long, default_value = "wgpu-wgsl")]
    backend: BackendKind,
    /// A folder that holds piglit's tests/ and generated_tests/; by default Debian's are unpacked
    #[arg(long, value_name = "DIR")]
    folder: Option<PathBuf>,
}

impl Piglit {
    pub(super) fn run(self) -> Result<Status> {
        let devices = setup::for_drawing()?;
        let root = self.folder.clone().map_or_else(unpacked, Ok)?;
        let (mut enough, mut total) = (true, 0);
        for (folder, kind, wanted) in &SUITES[..if self.hand_written { 1 } else { 2 }] {
            let tests = self.select(&root.join(folder).join("spec"));
            let (count, progress) = (tests.len(), tools::progress(tests.len()));
            let passes = batch::map(tests, |(path, script)| {
                let outcome = run::test(&script, &devices, self.backend);
                progress.inc(1);
                let name = path.strip_prefix(&root).unwrap_or(&path).display();
                let report = |fault: &_| progress.suspend(|| println!("FAIL {name}: {fault:#}"));
                outcome.inspect_err(report).is_ok()
            });
            drop(progress);
            if count > 0 {
                let passed = passes.into_iter().filter(|&passed| passed).count();
                let share = 100.0 * passed as f64 / count as f64;
                println!("{kind}: {passed} of {count} pass ({share:.1}%) on {}", self.backend);
                enough &= share >= *wanted;
            }
            total += count;
        }
        ensure!(total > 0, "no test under {} was chosen", root.display());
        Ok(tools::status(enough))
    }

    fn select(&self, folder: &Path) -> Vec<(PathBuf, Script)> {
        let is_chosen = |path: &PathBuf| {
            let text = path.to_string_lossy();
            let inside = path.strip_prefix(folder).unwrap_or(path).to_string_lossy();
            text.ends_with(".shader_test")
                && inside.starts_with("glsl-")
                && text.contains(&self.only)
        };
        let read = |path: PathBuf| Some((Script::parse(&Disk.read(&path).ok()?)?, path));
        let paths = Disk.list(folder).into_iter().filter(is_chosen).collect();
        let tests = batch::map(paths, read).into_iter().flatten();
        tests.step_by(self.every.get()).map(|(script, path)| (path, script)).collect()
    }
}

/// Downloads the system's `piglit` package, once, and unpacks the few folders that are needed.
fn unpacked() -> Result<PathBuf> {
    let root = tools::target("piglit");
    if root.is_dir() {
        return Ok(root);
    }
    let help = "piglit comes as a Debian package; elsewhere, build it and pass `--folder`";
    tools::find_program("apt-get").context(help)?;
    fs::create_dir_all(tools::target(""))?;
    let scratch = tempfile::tempdir_in(tools::target(""))?;
    tools::output(Command::new("apt-get").args(["download", "piglit"]).current_dir(&scratch))
        .context("the package lists may need `apt-get update`")?;
    let package = fs::read_dir(&scratch)?.next().context("apt-get left no package")??.path();
    let mut archive = Command::new("dpkg-deb");
    let mut archive = archive.arg("--fsys-tarfile").arg(package).stdout(Stdio::piped()).spawn()?;
    let folder = scratch.path().join("piglit");
    fs::create_dir(&folder)?;
    // The five components are ./usr/lib/PLATFORM/piglit.
    let patterns = ["*/spec/glsl-[13].*.shader_test", "*/spec/glsl-es-*.shader_test"];
    let mut tar = Command::new("tar");
    tar.args(["-x", "--wildcards", "--strip-components=5"]).args(patterns).current_dir(&folder);
    tools::run(tar.stdin(archive.stdout.take().context("dpkg-deb has no output")?))?;
    ensure!(archive.wait()?.success(), "dpkg-deb cannot read the package");
    fs::rename(folder, &root)?;
    Ok(root)
}
