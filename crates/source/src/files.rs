//! The one way in which the compiler reads files.

use std::collections::BTreeMap;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// The largest source, script or material file that is read.
pub const MAX_FILE_BYTES: u64 = 16 << 20;

/// Where sources, includes and scripts come from.
pub trait Files: Sync {
    /// The file's text, decoded by [`decode`].
    fn read(&self, path: &Path) -> io::Result<String>;

    fn is_file(&self, path: &Path) -> bool;

    /// Every file in or below `folder`, sorted. Hidden folders are left out.
    fn list(&self, folder: &Path) -> Vec<PathBuf>;

    /// The one name of a file or folder that exists, by which two paths are compared.
    fn canonical(&self, path: &Path) -> io::Result<PathBuf>;
}

/// Text from UTF-8, or from UTF-16 with a byte-order mark. Other bytes become U+FFFD.
pub fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}

/// The machine's file system.
#[derive(Clone, Copy, Debug, Default)]
pub struct Disk;

impl Files for Disk {
    fn read(&self, path: &Path) -> io::Result<String> {
        let file = std::fs::File::open(path)?;
        let mut bytes = Vec::with_capacity(file.metadata()?.len().min(MAX_FILE_BYTES) as usize + 1);
        file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > MAX_FILE_BYTES {
            let reason = format!("the file is over the limit of {} MiB", MAX_FILE_BYTES >> 20);
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, reason));
        }
        Ok(decode(&bytes))
    }

    fn is_file(&self, path: &Path) -> bool {
        path.is_file()
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let hidden = |entry: &walkdir::DirEntry| {
            entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".")
        };
        walkdir::WalkDir::new(or_current(folder))
            .sort_by_file_name()
            .into_iter()
            .filter_entry(|entry| !hidden(entry))
            .flatten()
            .filter(|entry| entry.file_type().is_file() || entry.path().is_file())
            .map(walkdir::DirEntry::into_path)
            .collect()
    }

    fn canonical(&self, path: &Path) -> io::Result<PathBuf> {
        or_current(path).canonicalize()
    }
}

/// The parent of a bare file name is the empty path, which the system does not open.
fn or_current(path: &Path) -> &Path {
    if path.as_os_str().is_empty() { Path::new(".") } else { path }
}

/// Files held in memory, for translating strings.
#[derive(Clone, Debug, Default)]
pub struct MemoryFiles(BTreeMap<PathBuf, String>);

impl MemoryFiles {
    pub fn with(mut self, path: impl AsRef<Path>, text: impl Into<String>) -> Self {
        self.0.insert(without_dots(path.as_ref()), text.into());
        self
    }
}

impl Files for MemoryFiles {
    fn read(&self, path: &Path) -> io::Result<String> {
        let text = self.0.get(&without_dots(path)).ok_or(io::ErrorKind::NotFound)?;
        Ok(decode(text.as_bytes()))
    }

    fn is_file(&self, path: &Path) -> bool {
        self.0.contains_key(&without_dots(path))
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let folder = without_dots(folder);
        self.0.keys().filter(|path| path.starts_with(&folder)).cloned().collect()
    }

    fn canonical(&self, path: &Path) -> io::Result<PathBuf> {
        Ok(without_dots(path))
    }
}

fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for component in path.components() {
        match component {
            std::path::Component::CurDir => {}
            std::path::Component::ParentDir if plain.file_name().is_some() => _ = plain.pop(),
            other => plain.push(other),
        }
    }
    plain
}

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn byte_order_marks_and_latin_1_decode() {
        assert_eq!(decode(b"\xEF\xBB\xBFx"), "x");
        assert_eq!(decode(b"\xFF\xFEx\0;\0"), "x;");
        assert_eq!(decode(b"// caf\xE9\nx"), "// caf\u{FFFD}\nx");
    }
}
