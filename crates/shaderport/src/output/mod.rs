//! Writes files without losing any.
//!
//! A file is replaced whole or not at all, and not touched if it would not change. An input is
//! never replaced. Nor, unless [`Overwrite::Anything`] says so, is a file that shaderport did not
//! write, that was edited since, or that was made from another source.

mod ledger;
mod names;
mod staged;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::{fs, io};

use self::ledger::Ledger;
pub use self::ledger::remove_stale;
pub(crate) use self::names::Stems;
pub use self::names::safe_name;
use self::staged::Staged;
use crate::Error;

/// Which existing files may be replaced.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Overwrite {
    /// Those that shaderport wrote from the same source, and that nobody edited.
    #[default]
    OwnOutput,
    /// Any but an input.
    Anything,
}

/// How many files were written, and how many were already as they should be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Written {
    pub changed: usize,
    pub unchanged: usize,
}

impl std::ops::AddAssign for Written {
    fn add_assign(&mut self, other: Self) {
        self.changed += other.changed;
        self.unchanged += other.unchanged;
    }
}

/// Every write goes through one of these.
pub struct Guard {
    overwrite: Overwrite,
    inputs: HashSet<PathBuf>,
    /// Only worked out once a file is to be replaced.
    canonical_inputs: OnceLock<HashSet<PathBuf>>,
}

const NOT_OURS: &str = "shaderport did not write it from this source";

impl Guard {
    pub fn new<'a>(overwrite: Overwrite, inputs: impl IntoIterator<Item = &'a PathBuf>) -> Self {
        let inputs = inputs.into_iter().cloned().collect();
        Self { overwrite, inputs, canonical_inputs: OnceLock::new() }
    }

    /// Writes all the files that were made from `origin`, or none if one of them may not be replaced.
    /// Their checksums are kept in `.shaderport/` in the folder.
    pub fn write_folder(
        &self,
        folder: &Path,
        origin: &Path,
        files: &[(&str, &[u8])],
    ) -> Result<Written, Error> {
        if files.is_empty() {
            return Ok(Written::default());
        }
        let mut ledger = Ledger::open(folder, origin)?;
        let mut changed = Vec::new();
        for &(name, bytes) in files {
            if Path::new(name).file_name() != Some(name.as_ref()) {
                return Err(Error::Call(format!("`{name}` is not a plain file name")));
            }
            let path = folder.join(name);
            if self.needs_writing(&path, bytes, |old| ledger.objection(name, old))? {
                changed.push((path, bytes));
            }
            ledger.record(name, bytes);
        }
        let written = Written { changed: changed.len(), unchanged: files.len() - changed.len() };
        // All are staged before any is renamed, so that a full disk leaves the earlier set whole.
        let staged = changed.into_iter().map(|(path, bytes)| Staged::new(path, bytes));
        let staged: Vec<_> = staged.collect::<Result<_, _>>()?;
        staged.into_iter().chain(ledger.stage()?).try_for_each(Staged::commit)?;
        Ok(written)
    }

    /// Writes one file that the user named. `is_ours` says whether an old content may go.
    pub fn write_file(
        &self,
        path: &Path,
        bytes: &[u8],
        is_ours: impl FnOnce(&[u8]) -> bool,
    ) -> Result<(), Error> {
        // A device or a pipe takes the bytes; renaming over it would destroy it.
        if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
            return fs::write(path, bytes).map_err(Error::writing(path));
        }
        let path = &fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let objection = |old: &[u8]| {
            (!old.is_empty() && !is_ours(old))
                .then(|| "shaderport did not write it, or it was edited since".to_owned())
        };
        if self.needs_writing(path, bytes, objection)? {
            let folder = path.parent().unwrap_or(path);
            fs::create_dir_all(folder).map_err(Error::writing(folder))?;
            Staged::new(path.to_owned(), bytes)?.commit()?;
        }
        Ok(())
    }

    fn needs_writing(
        &self,
        path: &Path,
        bytes: &[u8],
        objection: impl FnOnce(&[u8]) -> Option<String>,
    ) -> Result<bool, Error> {
        let kept = |reason: String| Err(Error::Kept { path: path.to_owned(), reason });
        match fs::metadata(path) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(true),
            Ok(found) if !found.is_file() => return kept("it is not a plain file".into()),
            _ => {}
        }
        let old = fs::read(path).map_err(Error::writing(path))?;
        if old == bytes {
            return Ok(false);
        }
        if self.is_input(path) {
            return kept("it is an input".into());
        }
        match objection(&old).filter(|_| self.overwrite == Overwrite::OwnOutput) {
            Some(reason) => kept(format!("{reason} (--force replaces it)")),
            None => Ok(true),
        }
    }

    fn is_input(&self, path: &Path) -> bool {
        let canonical = || self.inputs.iter().flat_map(fs::canonicalize).collect();
        fs::canonicalize(path)
            .is_ok_and(|path| self.canonical_inputs.get_or_init(canonical).contains(&path))
    }
}

/// Tells which files in or below a folder shaderport wrote.
#[cfg(feature = "pipeline")]
pub(crate) use self::ledger::written_files;
