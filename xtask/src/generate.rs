//! From a folder of sources to a folder of generated code.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use shaderport::batch::{self, Translated};
use shaderport::output::{Overwrite, remove_stale, safe_name};
use shaderport::{Disk, Files, Input, Options, Status, Target};

use crate::tools::{self, repository};
use crate::validate;

/// Translates and validates every source, and writes those that are right. The earlier output of
/// one that is not stays as it was.
pub(crate) fn generate(sources: &Path, generated: &Path, overwrite: Overwrite) -> Result<Status> {
    let all = batch::map(translate(sources, generated)?, |mut one| {
        let verdict = validate::translation(&one.translation);
        one.translation.log.keep(verdict);
        one
    });
    let (mut right, wrong): (Vec<_>, Vec<_>) =
        all.into_iter().partition(|one| one.translation.log.status == Status::Fine);
    let written = batch::write(&mut right, generated, overwrite);
    let wanted: HashSet<_> = right.iter().flat_map(|one| one.paths(generated)).collect();
    let spared: HashSet<_> = wrong.iter().map(|one| generated.join(&one.input.folder)).collect();
    let is_spared = |path: &Path| path.ancestors().any(|folder| spared.contains(folder));
    let removed = remove_stale(generated, |path| wanted.contains(path) || is_spared(path))?;

    let logs = || right.iter().chain(&wrong).map(|one| &one.translation.log);
    logs().for_each(|log| eprint!("{}", log.render()));
    eprintln!(
        "{}: {} files written, {} unchanged, {removed} removed",
        generated.display(),
        written.changed,
        written.unchanged
    );
    Ok(logs().map(|log| log.status).max().unwrap_or_default())
}

/// Names each file of `generated/` that is missing, out of date or left over.
pub(crate) fn check() -> Result<Status> {
    let generated = repository("generated");
    let mut left_over: HashSet<PathBuf> = Disk.list(&generated).into_iter().collect();
    let mut faults = Vec::new();
    for one in translate(&repository("sources"), &generated)? {
        faults.extend(one.translation.log.check().err().map(|error| error.to_string()));
        for (path, file) in one.paths(&generated).zip(&one.translation.files) {
            if !left_over.remove(&path) {
                faults.push(format!("missing: {}", path.display()));
            } else if fs::read(&path)? != file.bytes {
                faults.push(format!("stale: {}", path.display()));
            }
        }
    }
    faults.extend(left_over.iter().map(|path| format!("left over: {}", path.display())));
    faults.sort();
    faults.iter().for_each(|fault| println!("{fault}"));
    let verdict = if faults.is_empty() { "is up to date" } else { "is stale: run `cargo xtask`" };
    println!("{} {verdict}", generated.display());
    Ok(tools::status(faults.is_empty()))
}

fn translate(sources: &Path, generated: &Path) -> Result<Vec<Translated>> {
    let options = Options::to(Target::ALL);
    let mut inputs = Input::find(&[sources.to_owned()], &options.source, Some(generated))?;
    // A shader that was dropped in by itself gets a folder like any other effect.
    for input in inputs.iter_mut().filter(|input| input.folder.as_os_str().is_empty()) {
        input.folder =
            safe_name(&input.path.file_stem().unwrap_or_default().to_string_lossy()).into();
    }
    Ok(batch::translate(inputs, &options, &|| {}))
}
