//! One input on its way to effects.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use shaderport_ir::{Domain, Effect, Language, Pass};
use shaderport_source::{Diagnostic, Diagnostics, Failed, FileId, Files, SourceMap, Span};

use shaderport_syntax::{self as syntax, ast};

use crate::Options;
use crate::template::Template;

pub(crate) struct Job<'a> {
    pub path: &'a Path,
    /// The text at `path`.
    pub file: FileId,
    pub options: &'a Options,
    /// The folder of the project that the input was found to belong to.
    pub project: Option<PathBuf>,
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
        Ok(Self {
            path,
            file,
            options,
            project: None,
            files,
            sources,
            diagnostics: Diagnostics::default(),
        })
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

    /// Refuses a path that the input names, if it leaves the input's folder, the root and the include
    /// folders. The file need not exist.
    pub(crate) fn check_reachable(&mut self, path: &Path, named_at: Span) -> Result<(), Failed> {
        let options = self.options;
        let folders = self
            .path
            .parent()
            .into_iter()
            .chain(options.root.as_deref())
            .chain(self.project.as_deref());
        let mut folders = folders.chain(options.include_dirs.iter().map(AsRef::as_ref));
        let real = path.ancestors().find_map(|start| {
            let rest = path.strip_prefix(start).ok()?;
            let climbs = rest.components().any(|part| part == Component::ParentDir);
            Some(self.files.canonical(start).ok()?.join(rest)).filter(|_| !climbs)
        });
        let holds = |folder: &Path| {
            real.as_ref()
                .zip(self.files.canonical(folder).ok())
                .is_some_and(|(real, folder)| real.starts_with(folder))
        };
        if folders.any(holds) {
            return Ok(());
        }
        let error = Diagnostic::error(
            named_at,
            format!("{} lies outside the input's folder and its project", path.display()),
        );
        Err(self.diagnostics.fail(
            error.with_help("to allow it, name a folder that holds it with `--root` or `-I`"),
        ))
    }

    /// The parser's options for the user's files.
    pub(crate) fn syntax_options(&self, language: syntax::Language) -> syntax::Options<'a> {
        syntax::Options {
            root: self.options.root.as_deref(),
            include_dirs: &self.options.include_dirs,
            defines: &self.options.defines,
            ..syntax::Options::new(language, self.files)
        }
    }

    pub(crate) fn parse(
        &mut self,
        file: FileId,
        language: syntax::Language,
    ) -> Result<ast::Unit, Failed> {
        syntax::parse(
            file,
            &self.syntax_options(language),
            &mut self.sources,
            &mut self.diagnostics,
        )
    }

    /// The template's tree. Its text becomes that of [`FileId::ENGINE`].
    pub(crate) fn template(
        &mut self,
        template: &'static Template,
    ) -> Result<&'static ast::Unit, Failed> {
        template.load(&mut self.sources, &mut self.diagnostics)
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
