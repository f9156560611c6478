//! A file that appears whole or not at all.

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::Error;

/// Bytes under a hidden name beside their destination. They are removed unless committed.
pub(super) struct Staged {
    temporary: Option<PathBuf>,
    path: PathBuf,
}

impl Staged {
    pub(super) fn new(path: PathBuf, bytes: &[u8]) -> Result<Self, Error> {
        static COUNT: AtomicUsize = AtomicUsize::new(0);
        let (mut file, temporary) = loop {
            let count = COUNT.fetch_add(1, Ordering::Relaxed);
            let temporary = path.with_file_name(format!(".{}-{count}.part", std::process::id()));
            match File::create_new(&temporary) {
                Err(cause) if cause.kind() == std::io::ErrorKind::AlreadyExists => {}
                created => break (created.map_err(Error::writing(&path))?, temporary),
            }
        };
        let staged = Self { temporary: Some(temporary), path };
        file.write_all(bytes).map_err(Error::writing(&staged.path))?;
        Ok(staged)
    }

    pub(super) fn commit(mut self) -> Result<(), Error> {
        if let Some(temporary) = &self.temporary {
            fs::rename(temporary, &self.path).map_err(Error::writing(&self.path))?;
        }
        self.temporary = None;
        Ok(())
    }
}

impl Drop for Staged {
    fn drop(&mut self) {
        if let Some(temporary) = &self.temporary {
            _ = fs::remove_file(temporary);
        }
    }
}
