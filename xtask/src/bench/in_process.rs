//! Races that leave out the start of a process.

use std::collections::HashMap;

use serde_json::Value;
use shaderport::{Disk, Language};

use super::clock::{REPEATS, fastest, peer};
use super::{Outcome, Race, Subjects};

#[cfg(not(feature = "peers"))]
pub(super) fn naga(_: &Subjects) -> Outcome {
    anyhow::bail!("xtask was built without the feature `peers`")
}
#[cfg(feature = "peers")]
pub(super) use super::naga::race as naga;

/// `judge-godot` has the engine compile each file several times, and prints the quickest.
pub(super) fn godot(subjects: &Subjects) -> Outcome {
    let shaders = subjects.in_language(&[Language::Godot4]);
    anyhow::ensure!(!shaders.is_empty(), "no Godot 4 shader");
    let mut judge = peer("judge-godot")?;
    judge.args(["4", "--json", "--repeat", &REPEATS.to_string()]);
    let output = judge.args(shaders.iter().map(|(sample, _)| &sample.path)).output()?;
    let accepted = |line: &str| {
        let verdict: Value = serde_json::from_str(line).ok()?;
        let seconds = verdict["usec"].as_f64().filter(|_| verdict["verdict"] == "accept")? / 1e6;
        Some((verdict["file"].as_str()?.to_owned(), seconds))
    };
    let theirs: HashMap<_, _> =
        String::from_utf8_lossy(&output.stdout).lines().filter_map(accepted).collect();
    Race::of(shaders.iter().filter_map(|(sample, _)| {
        let theirs = *theirs.get(sample.path.to_str()?)?;
        let check = || shaderport_engines::godot_accepts(&sample.path, &sample.options, &Disk);
        check().ok()?.then(|| (fastest(check), theirs))
    }))
}
