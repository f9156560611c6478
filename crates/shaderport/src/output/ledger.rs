//! The record of what was written into a folder, by which an edit is noticed.
//!
//! Each source has a ledger of its own, so that parallel runs into one folder share no file.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use shaderport_source::{Disk, Files};

use super::staged::Staged;
use super::{NOT_OURS, safe_name};
use crate::Error;

const FOLDER: &str = ".shaderport";

pub(super) struct Ledger {
    folder: PathBuf,
    path: PathBuf,
    /// The source of the files now being written, from `folder`.
    origin: String,
    entries: BTreeMap<String, Entry>,
    changed: bool,
}

#[derive(PartialEq)]
struct Entry {
    sum: String,
    origin: String,
}

impl Ledger {
    /// Makes the folder too.
    pub(super) fn open(folder: &Path, origin: &Path) -> Result<Self, Error> {
        let ledgers = folder.join(FOLDER);
        fs::create_dir_all(&ledgers).map_err(Error::writing(folder))?;
        let name = safe_name(&origin.file_name().unwrap_or_default().to_string_lossy());
        let canonical = Disk.canonical(origin).ok().zip(Disk.canonical(folder).ok());
        let relative = canonical.and_then(|(origin, folder)| pathdiff::diff_paths(origin, folder));
        let origin = relative.as_deref().unwrap_or(origin).to_string_lossy();
        let origin = origin.replace(std::path::MAIN_SEPARATOR, "/").replace(char::is_control, "?");
        Ok(Self { origin, ..Self::read(folder, ledgers.join(format!("{name}.sums"))) })
    }

    /// Why the file may not be replaced, given what it holds now.
    pub(super) fn objection(&self, name: &str, bytes: &[u8]) -> Option<String> {
        let Some(entry) = self.entries.get(name) else { return Some(NOT_OURS.into()) };
        if entry.sum != sum(bytes) {
            return Some("it was edited since shaderport wrote it".into());
        }
        // A source that is gone has been moved, and has no claim left.
        let other = (entry.origin != self.origin).then(|| self.folder.join(&entry.origin));
        Some(format!("it was made from {}", other?.canonicalize().ok()?.display()))
    }

    pub(super) fn record(&mut self, name: &str, bytes: &[u8]) {
        let entry = Entry { sum: sum(bytes), origin: self.origin.clone() };
        self.changed |= self.entries.get(name) != Some(&entry);
        self.entries.insert(name.to_owned(), entry);
    }

    /// What is yet to be committed, if anything.
    pub(super) fn stage(&self) -> Result<Option<Staged>, Error> {
        if !self.changed {
            return Ok(None);
        }
        let line =
            |(name, entry): (_, &Entry)| format!("{}\t{name}\t{}\n", entry.sum, entry.origin);
        let text: String = self.entries.iter().map(line).collect();
        // A first ledger replaces nothing, and does no harm by being early or cut short.
        match fs::File::create_new(&self.path).and_then(|mut it| it.write_all(text.as_bytes())) {
            Ok(()) => Ok(None),
            Err(_) => Staged::new(self.path.clone(), text.as_bytes()).map(Some),
        }
    }

    /// A missing or damaged ledger vouches for nothing.
    fn read(folder: &Path, path: PathBuf) -> Self {
        let entry = |line: &str| {
            let (sum, (name, origin)) = line
                .split_once('\t')
                .and_then(|(sum, rest)| Some((sum, rest.split_once('\t')?)))?;
            let entry = Entry { sum: sum.to_owned(), origin: origin.to_owned() };
            (Path::new(name).file_name()? == name).then(|| (name.to_owned(), entry))
        };
        let entries =
            fs::read_to_string(&path).unwrap_or_default().lines().filter_map(entry).collect();
        Self { folder: folder.to_owned(), path, origin: String::new(), entries, changed: false }
    }

    /// Every ledger in or below `root`, in folders that hold a file.
    fn all(root: &Path) -> Vec<Self> {
        let files = Disk.list(root);
        let folders: HashSet<_> = files.iter().filter_map(|file| file.parent()).collect();
        let ledgers = |folder: &Path| {
            let found = fs::read_dir(folder.join(FOLDER)).into_iter().flatten().flatten();
            found.map(|file| Self::read(folder, file.path())).collect::<Vec<_>>()
        };
        folders.into_iter().flat_map(ledgers).collect()
    }
}

/// The files in or below `root` that shaderport wrote, edited since or not.
#[cfg(feature = "pipeline")]
pub(crate) fn written_files(root: &Path) -> HashSet<PathBuf> {
    let files =
        |ledger: Ledger| ledger.entries.into_keys().map(move |name| ledger.folder.join(name));
    Ledger::all(root).into_iter().flat_map(files).collect()
}

/// Removes each file in or below `root` that shaderport wrote, that nobody edited, and that is not
/// `wanted`. Returns how many went.
pub fn remove_stale(root: &Path, wanted: impl Fn(&Path) -> bool) -> Result<usize, Error> {
    let mut removed = 0;
    for mut ledger in Ledger::all(root) {
        let stale = |name: &String, entry: &mut Entry| {
            let path = ledger.folder.join(name);
            !wanted(&path) && fs::read(path).is_ok_and(|bytes| sum(&bytes) == entry.sum)
        };
        for (name, _) in ledger.entries.extract_if(.., stale) {
            let path = ledger.folder.join(name);
            fs::remove_file(&path).map_err(Error::writing(&path))?;
            (removed, ledger.changed) = (removed + 1, true);
        }
        if ledger.changed && ledger.entries.is_empty() {
            fs::remove_file(&ledger.path).map_err(Error::writing(&ledger.path))?;
            // These fail, as they should, where anything is left.
            _ = fs::remove_dir(ledger.folder.join(FOLDER));
            _ = fs::remove_dir(&ledger.folder);
        } else if let Some(staged) = ledger.stage()? {
            staged.commit()?;
        }
    }
    Ok(removed)
}

fn sum(bytes: &[u8]) -> String {
    format!("{:08x}:{}", crc32fast::hash(bytes), bytes.len())
}
