//! The Godot project that a file lies in.

use std::path::{Component, Path, PathBuf};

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

    /// The file that a resource in `folder` calls `name`.
    pub(super) fn resolve(&self, folder: &Path, name: &str) -> PathBuf {
        match name.strip_prefix("res://") {
            Some(inner) => self.root.join(inner.trim_start_matches('/')),
            None => folder.join(name),
        }
    }
}

/// The way to `path` from the folder of the input.
pub(super) fn from_input(job: &Job, path: &Path) -> PathBuf {
    let real = |path: &Path| {
        let found =
            path.ancestors().find_map(|above| Some((above, job.files.canonical(above).ok()?)));
        let joined =
            found.and_then(|(above, real)| Some(real.join(path.strip_prefix(above).ok()?)));
        joined.unwrap_or_else(|| path.to_owned())
    };
    let (from, to) = (real(job.path.parent().unwrap_or(Path::new(""))), real(path));
    let shared = from.components().zip(to.components()).take_while(|(a, b)| a == b).count();
    let up = from.components().skip(shared).map(|_| Component::ParentDir);
    up.chain(to.components().skip(shared)).collect()
}
