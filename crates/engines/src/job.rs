//! One input on its way to effects.

use std::path::Path;
use std::sync::Arc;

use shaderport_ir::{Domain, Effect, Language, Pass};
use shaderport_source::{Diagnostics, Failed, FileId, Files, SourceMap, Span};

use crate::Options;

pub(crate) struct Job<'a> {
    pub path: &'a Path,
    /// The text at `path`.
    pub file: FileId,
    pub options: &'a Options,
    pub files: &'a dyn Files,
    pub sources: SourceMap,
    pub diagnostics: Diagnostics,
}

impl<'a> Job<'a> {
    pub(crate) fn open(
        path: &'a Path,
        options: &'a Options,
        files: &'a dyn Files,
    ) -> std::io::Result<Self> {
        let mut sources = SourceMap::default();
        let file = sources.add(path, files.read(path)?);
        Ok(Self { path, file, options, files, sources, diagnostics: Diagnostics::default() })
    }

    pub(crate) fn text(&self) -> Arc<str> {
        self.sources.text(self.file).cloned().unwrap_or_default()
    }

    /// Where a message about the input as a whole points.
    pub(crate) fn start(&self) -> Span {
        Span::new(self.file, 0..0)
    }

    /// Reads another file, which the text at `named_at` asks for.
    pub(crate) fn read(&mut self, path: &Path, named_at: Span) -> Result<FileId, Failed> {
        match self.files.read(path) {
            Ok(text) => Ok(self.sources.add(path, text)),
            Err(cause) => Err(self
                .diagnostics
                .error(named_at, format!("cannot read {}: {cause}", path.display()))),
        }
    }

    /// An effect named after the input.
    pub(crate) fn effect(&self, language: Language, domain: Domain, passes: Vec<Pass>) -> Effect {
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
        let name = stem.strip_suffix(".goknar").unwrap_or(&stem).to_owned();
        Effect {
            name,
            language,
            domain,
            passes,
            unhonoured: Vec::new(),
            sources: SourceMap::default(),
        }
    }
}
