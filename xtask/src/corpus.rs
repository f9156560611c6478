//! Lists of real shaders that lie outside the repository.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use serde::de::DeserializeOwned;
use shaderport::{Disk, Files, Input, SourceOptions};

#[derive(Args)]
pub(crate) struct Corpus {
    /// Folders of shaders, or manifests: TSV files with a column `path`, and any of
    /// `dialect`, `stage`, `entry` and `root`
    #[arg(value_name = "FOLDER_OR_MANIFEST")]
    pub lists: Vec<PathBuf>,
    /// What a manifest's paths start from [default: its own folder]. With the columns `repo` and
    /// `commit`, they start from DIR/OWNER+NAME@COMMIT
    #[arg(long, value_name = "DIR")]
    pub files: Option<PathBuf>,
}

/// A shader, and how it is to be read.
#[derive(Clone)]
pub(crate) struct Sample {
    pub path: PathBuf,
    pub options: SourceOptions,
}

impl Corpus {
    pub(crate) fn samples(&self) -> Result<Vec<Sample>> {
        let mut samples = Vec::new();
        for list in &self.lists {
            if list.is_dir() {
                let inputs =
                    Input::find(std::slice::from_ref(list), &SourceOptions::default(), None)?;
                let shaders = inputs.into_iter().filter(|input| !input.is_effect_file());
                samples.extend(
                    shaders
                        .flat_map(|input| input.vertex.into_iter().chain([input.path]))
                        .map(|path| Sample { path, options: SourceOptions::default() }),
                );
            } else {
                samples.extend(self.manifest(list).with_context(|| list.display().to_string())?);
            }
        }
        Ok(samples)
    }

    fn manifest(&self, path: &Path) -> Result<Vec<Sample>> {
        let text = Disk.read(path)?;
        let mut lines = text.lines().filter(|line| !line.is_empty());
        let header: Vec<_> = lines.next().unwrap_or_default().split('\t').collect();
        ensure!(header.contains(&"path"), "it has no column `path`");
        let files = self.files.as_deref().or(path.parent()).unwrap_or(Path::new(""));
        let sample = |line: &str| {
            let row: HashMap<_, _> = header.iter().copied().zip(line.split('\t')).collect();
            let cell = |column| row.get(column).copied().filter(|cell| *cell != "-");
            let clone =
                cell("repo").zip(cell("commit")).map(|(repo, commit)| format!("{repo}@{commit}"));
            let base = files.join(clone.unwrap_or_default().replace('/', "+"));
            let root = cell("root").map(|root| base.join(root));
            let options = SourceOptions {
                language: cell("dialect").and_then(named),
                stage: cell("stage").and_then(named),
                entry: cell("entry").filter(|entry| *entry != "main").map(str::to_owned),
                include_dirs: root.clone().into_iter().collect(),
                root,
                ..SourceOptions::default()
            };
            let path = base.join(cell("path").unwrap_or_default());
            ensure!(path.is_file(), "{} is missing; is --files right?", path.display());
            Ok(Sample { path, options })
        };
        lines.map(sample).collect()
    }
}

/// The variant of an enumeration that has this name in files.
fn named<T: DeserializeOwned>(name: &str) -> Option<T> {
    serde_json::from_value(name.into()).ok()
}
