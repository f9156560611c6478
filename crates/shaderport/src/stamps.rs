//! Notices that a file was saved.

use std::path::PathBuf;
use std::time::{Duration, SystemTime};

/// The dates and sizes of some files. Two that differ mean that one was saved, made or removed.
///
/// A shader has few files, and asking them works on every file system and with every way that
/// editors have of saving.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stamps(Vec<(PathBuf, Option<(SystemTime, u64)>)>);

impl Stamps {
    /// How often it is worth looking.
    pub const INTERVAL: Duration = Duration::from_millis(200);

    pub fn of<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> Self {
        let stamp = |path: &PathBuf| {
            let about = path.metadata().ok()?;
            Some((about.modified().ok()?, about.len()))
        };
        Self(paths.into_iter().map(|path| (path.clone(), stamp(path))).collect())
    }
}
