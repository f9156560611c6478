//! From a folder of sources to a folder of generated code.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use shaderport::batch::{self, Translated};
use shaderport::output::{Guard, Overwrite, remove_stale, safe_name};
use shaderport::{Disk, Files, Input, Options, Status, Target};

use crate::tools::{self, repository};
use crate::validate;

/// The file that declares the Rust module of every effect.
const INDEX: &str = "effects.rs";

pub(crate) struct Generation {
    pub sources: PathBuf,
    pub generated: PathBuf,
    pub targets: &'static [Target],
}

impl Generation {
    pub(crate) fn of_effects() -> Self {
        Self {
            sources: repository("sources"),
            generated: repository("generated"),
            targets: &Target::ALL,
        }
    }

    /// The shaders whose Rust modules the tests compile.
    pub(crate) fn of_tests() -> Self {
        let [sources, generated] =
            ["sources", "generated"].map(|it| repository("tests/bindings").join(it));
        Self { sources, generated, targets: &[Target::Rust] }
    }

    /// Translates and validates every source, and writes those that are right. The earlier output
    /// of one that is not stays as it was.
    pub(crate) fn write(&self, overwrite: Overwrite) -> Result<Status> {
        let generated = &self.generated;
        let all = batch::map(self.translate()?, |mut one| {
            let verdict = validate::translation(&one.translation);
            one.translation.log.keep(verdict);
            one
        });
        let (mut right, wrong): (Vec<_>, Vec<_>) =
            all.into_iter().partition(|one| one.translation.log.status == Status::Fine);
        let mut written = batch::write(&mut right, generated, overwrite);
        if wrong.is_empty() {
            let text = index(&right);
            written += Guard::new(overwrite, []).write_folder(
                generated,
                &self.sources,
                &[(INDEX, text.as_bytes())],
            )?;
        }
        let files = right.iter().flat_map(|one| one.paths(generated));
        let spared = wrong.iter().map(|one| generated.join(&one.input.folder));
        let wanted: HashSet<_> = files.chain(spared).chain([generated.join(INDEX)]).collect();
        let removed =
            remove_stale(generated, |path| path.ancestors().any(|it| wanted.contains(it)))?;

        let logs = || right.iter().chain(&wrong).map(|one| &one.translation.log);
        logs().for_each(|log| eprint!("{}", log.render()));
        let (changed, unchanged) = (written.changed, written.unchanged);
        eprintln!(
            "{}: {changed} written, {unchanged} unchanged, {removed} removed",
            generated.display()
        );
        Ok(logs().map(|log| log.status).max().unwrap_or_default())
    }

    /// Names each file that is missing, out of date or left over.
    pub(crate) fn check(&self, remedy: &str) -> Result<Status> {
        let (generated, all) = (&self.generated, self.translate()?);
        let errors = all.iter().filter_map(|one| one.translation.log.check().err());
        let mut faults: Vec<_> = errors.map(|error| error.to_string()).collect();
        let mut left_over: HashSet<_> = Disk.list(generated).into_iter().collect();
        let index = index(&all).into_bytes();
        let files = all.iter().flat_map(|one| {
            one.paths(generated).zip(one.translation.files.iter().map(|file| &file.bytes))
        });
        for (path, bytes) in files.chain([(generated.join(INDEX), &index)]) {
            if !left_over.remove(&path) {
                faults.push(format!("missing: {}", path.display()));
            } else if fs::read(&path)? != *bytes {
                faults.push(format!("stale: {}", path.display()));
            }
        }
        faults.extend(left_over.iter().map(|path| format!("left over: {}", path.display())));
        faults.sort();
        faults.iter().for_each(|fault| println!("{fault}"));
        let verdict =
            if faults.is_empty() { "up to date".into() } else { format!("stale: run `{remedy}`") };
        println!("{} is {verdict}", generated.display());
        Ok(tools::status(faults.is_empty()))
    }

    fn translate(&self) -> Result<Vec<Translated>> {
        let options = Options::to(self.targets);
        let sources = std::slice::from_ref(&self.sources);
        let mut inputs = Input::find(sources, &options.source, Some(&self.generated))?;
        // A shader that was dropped in by itself gets a folder like any other effect.
        for input in inputs.iter_mut().filter(|input| input.folder.as_os_str().is_empty()) {
            input.folder =
                safe_name(&input.path.file_stem().unwrap_or_default().to_string_lossy()).into();
        }
        Ok(batch::translate(inputs, &options, &|| {}))
    }
}

/// A module is named for its folder, and for its file too where the two differ.
fn index(all: &[Translated]) -> String {
    let mut text = String::from("// The wgpu bindings of every effect.\n");
    let mut taken = HashSet::new();
    let paths = all.iter().flat_map(|one| one.paths(Path::new("")));
    for path in paths.filter(|path| path.extension().is_some_and(|ending| ending == "rs")) {
        let stem = path.with_extension("");
        let mut parts: Vec<_> =
            stem.iter().map(|part| part.to_string_lossy().to_lowercase()).collect();
        parts.dedup();
        let mut name = parts.join("_").replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        // A raw identifier may be any keyword but these.
        if !name.starts_with(char::is_alphabetic) || ["crate", "self", "super"].contains(&&*name) {
            name.insert_str(0, "effect_");
        }
        while !taken.insert(name.clone()) {
            name.push('_');
        }
        let file = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
        let raw = if name.contains('_') { "" } else { "r#" };
        text += &format!("\npub mod {raw}{name} {{\n    include!({file:?});\n}}\n");
    }
    text
}
