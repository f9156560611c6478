//! The Godot project that a file lies in.

use std::path::{Component, Path, PathBuf};

use shaderport_source::{Diagnostic, Span};

use super::kind::Version;
use crate::job::Job;

const SETTINGS: &str = "project.godot";

#[derive(Clone, Debug)]
pub(super) struct Project {
    /// What `res://` means.
    pub root: PathBuf,
    /// Its `project.godot`, if it has one.
    pub settings: Option<PathBuf>,
}

impl Project {
    pub(super) fn find(job: &Job) -> Self {
        let folder = job.path.parent().unwrap_or(Path::new(""));
        let has_settings = |folder: &&Path| job.files.is_file(&folder.join(SETTINGS));
        let given = job.options.root.as_deref();
        // The path as it was given reads best in messages, but it may start below the project.
        let is_inside =
            |above: &&Path| folder.strip_prefix(above).is_ok_and(|r| !r.starts_with(".."));
        let home =
            given.into_iter().chain(folder.ancestors().take_while(is_inside)).find(has_settings);
        let home = home.map(Path::to_owned).or_else(|| {
            job.files.canonical(folder).ok()?.ancestors().find(has_settings).map(Path::to_owned)
        });
        let root = given.or(home.as_deref()).unwrap_or(folder).to_owned();
        Self { root, settings: home.map(|home| home.join(SETTINGS)) }
    }

    pub(super) fn version(&self, job: &Job) -> Option<Version> {
        let text = job.files.read(self.settings.as_ref()?).ok()?;
        let stated = text.lines().find_map(|line| line.strip_prefix("config_version"))?;
        let number: u32 = stated.trim_matches([' ', '=', '\t']).parse().ok()?;
        Some(if number >= 5 { Version::Godot4 } else { Version::Godot3 })
    }

    /// The file that a resource in `folder` names, which may not lie outside the project.
    pub(super) fn resolve(
        &self,
        job: &Job,
        folder: &Path,
        name: &str,
        named_at: Span,
    ) -> Result<PathBuf, Diagnostic> {
        let (base, inner) = match name.strip_prefix("res://") {
            Some(inner) => (&*self.root, inner.trim_start_matches('/')),
            None => (folder, name),
        };
        let path = base.join(inner);
        let real = job.files.canonical(&path).ok();
        let real =
            real.or_else(|| Some(without_dots(&job.files.canonical(base).ok()?.join(inner))));
        let allowed = [&*self.root, job.path.parent().unwrap_or(Path::new(""))];
        let allowed = allowed.into_iter().chain(job.options.include_dirs.iter().map(|dir| &**dir));
        let mut allowed = allowed.filter_map(|folder| job.files.canonical(folder).ok());
        let holds = |folder: PathBuf| {
            let inner = real.as_ref().and_then(|real| real.strip_prefix(folder).ok());
            inner.is_some_and(|inner| inner.is_relative() && !inner.starts_with(".."))
        };
        if allowed.any(holds) {
            return Ok(path);
        }
        let error = Diagnostic::error(named_at, format!("`{name}` lies outside the project"));
        Err(error.with_help("name the project's folder with `--root`"))
    }
}

/// The way to `path` from the folder of the input.
pub(super) fn from_input(job: &Job, path: &Path) -> PathBuf {
    let real = |path: &Path| {
        let found =
            path.ancestors().find_map(|above| Some((above, job.files.canonical(above).ok()?)));
        let joined =
            found.and_then(|(above, real)| Some(real.join(path.strip_prefix(above).ok()?)));
        without_dots(joined.as_deref().unwrap_or(path))
    };
    let (from, to) = (real(job.path.parent().unwrap_or(Path::new(""))), real(path));
    let shared = from.components().zip(to.components()).take_while(|(a, b)| a == b).count();
    let up = from.components().skip(shared).map(|_| Component::ParentDir);
    up.chain(to.components().skip(shared)).collect()
}

fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if plain.file_name().is_some() => _ = plain.pop(),
            other => plain.push(other),
        }
    }
    plain
}
