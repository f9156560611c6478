//! Shows how the snapshots of the generated code have changed, and takes the changes in.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use shaderport::{Disk, Files, Status};
use similar::TextDiff;

use crate::setup::{self, SPIRV_TOOLS};
use crate::tools::{self, repository};

#[derive(Args)]
pub(crate) struct Review {
    /// Accept every change without showing it
    #[arg(long)]
    accept: bool,
}

impl Review {
    pub(crate) const ACCEPT_ALL: Self = Self { accept: true };

    pub(crate) fn run(&self) -> Result<Status> {
        setup::programs(&[SPIRV_TOOLS])?;
        let changes = changes()?;
        let mut accepted = 0;
        for (snapshot, new) in &changes {
            if !self.accept {
                let name = snapshot.display().to_string();
                let old = fs::read_to_string(snapshot).unwrap_or_default();
                let difference =
                    TextDiff::from_lines(old.as_str(), new.as_deref().unwrap_or_default());
                print!("{}", difference.unified_diff().header(&name, &name));
            }
            if self.accept || tools::confirm("Accept?") {
                match new {
                    Some(new) => fs::write(snapshot, new)?,
                    None => fs::remove_file(snapshot)?,
                }
                accepted += 1;
            }
        }
        println!("{} snapshots changed, {accepted} accepted", changes.len());
        if accepted < changes.len() {
            println!("`cargo xtask review --accept` accepts them all");
        }
        Ok(tools::status(accepted == changes.len()))
    }
}

/// Each snapshot that is out of date, with its new text unless it is no longer taken.
fn changes() -> Result<Vec<(PathBuf, Option<String>)>> {
    let scratch = tempfile::tempdir()?;
    let references = scratch.path().join("references");
    tools::run(
        tools::cargo()
            .args([
                "test",
                "--quiet",
                "--package",
                "shaderport",
                "--test",
                "all",
                "effects::snapshots",
            ])
            .envs([("INSTA_UPDATE", "new"), ("INSTA_FORCE_PASS", "1"), ("INSTA_OUTPUT", "none")])
            .env("INSTA_SNAPSHOT_REFERENCES_FILE", &references),
    )?;
    let references = fs::read_to_string(references)?;
    let taken: HashSet<_> =
        references.lines().flat_map(|line| Path::new(line).canonicalize()).collect();
    let mut changes = Vec::new();
    for path in Disk.list(&repository("tests/snapshots")) {
        if path.extension().is_some_and(|ending| ending == "new") {
            // The line of the assertion would change with every edit to the test.
            let text = fs::read_to_string(&path)?;
            let lines =
                text.split_inclusive('\n').filter(|line| !line.starts_with("assertion_line:"));
            changes.push((path.with_extension(""), Some(lines.collect())));
            fs::remove_file(path)?;
        } else if !taken.contains(&path.canonicalize()?) {
            changes.push((path, None));
        }
    }
    Ok(changes)
}
