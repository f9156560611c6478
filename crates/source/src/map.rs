//! The texts of one translation, and positions in them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A text in a [`SourceMap`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FileId(u32);

impl FileId {
    /// An engine's template. The id is fixed so that a template is parsed once for all shaders.
    pub const ENGINE: Self = Self(u32::MAX - 1);
    /// Code that the compiler made up.
    pub const NONE: Self = Self(u32::MAX);
}

/// A range of bytes in one text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    pub file: FileId,
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// The span of code that the compiler made up.
    pub const NONE: Self = Self { file: FileId::NONE, start: 0, end: 0 };

    pub fn new(file: FileId, bytes: std::ops::Range<usize>) -> Self {
        Self { file, start: bytes.start as u32, end: bytes.end as u32 }
    }

    /// From the start of `self` to the end of `last`; just `self` if they lie in different files.
    pub fn to(self, last: Self) -> Self {
        if self.file == last.file { Self { end: self.end.max(last.end), ..self } } else { self }
    }

    pub fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }

    /// Whether the user wrote this, rather than an engine or the compiler.
    pub fn is_users(self) -> bool {
        self.file < FileId::ENGINE
    }
}

/// Where a span starts. Lines and columns count from 1, columns in characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location<'a> {
    pub path: &'a Path,
    pub line: usize,
    pub column: usize,
}

/// Every text that one translation read. Cloning it shares the texts.
#[derive(Clone, Debug, Default)]
pub struct SourceMap {
    files: Vec<File>,
    engine: Option<File>,
}

#[derive(Clone, Debug)]
struct File {
    path: PathBuf,
    text: Arc<str>,
}

impl SourceMap {
    pub fn add(&mut self, path: impl Into<PathBuf>, text: impl Into<Arc<str>>) -> FileId {
        self.files.push(File { path: path.into(), text: text.into() });
        FileId(self.files.len() as u32 - 1)
    }

    /// Gives [`FileId::ENGINE`] its text.
    pub fn set_engine(&mut self, path: impl Into<PathBuf>, text: Arc<str>) {
        self.engine = Some(File { path: path.into(), text });
    }

    pub fn path(&self, file: FileId) -> Option<&Path> {
        self.file(file).map(|file| file.path.as_path())
    }

    pub fn text(&self, file: FileId) -> Option<&Arc<str>> {
        self.file(file).map(|file| &file.text)
    }

    pub fn snippet(&self, span: Span) -> Option<&str> {
        self.text(span.file)?.get(span.range())
    }

    pub fn location(&self, span: Span) -> Option<Location<'_>> {
        let file = self.file(span.file)?;
        let before = file.text.get(..span.start as usize)?;
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        Some(Location {
            path: &file.path,
            line: before.matches('\n').count() + 1,
            column: before[line_start..].chars().count() + 1,
        })
    }

    /// The user's files with their texts, in the order they were read.
    pub fn files(&self) -> impl Iterator<Item = (&Path, &str)> {
        self.files.iter().map(|file| (file.path.as_path(), &*file.text))
    }

    fn file(&self, file: FileId) -> Option<&File> {
        if file == FileId::ENGINE { self.engine.as_ref() } else { self.files.get(file.0 as usize) }
    }
}
