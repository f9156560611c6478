//! The preprocessor and parser for GLSL, Cg and Godot's shading languages.

pub mod ast;
mod lexer;
pub mod limits;
mod literal;
mod parser;
mod preprocess;
mod token;
mod words;

use std::path::{Path, PathBuf};

use shaderport_source::{Diagnostics, Failed, FileId, Files, SourceMap, Span};

use parser::Parser;
use preprocess::Preprocessor;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Language {
    Glsl,
    Cg,
    Godot4,
    Godot3,
}

impl Language {
    pub fn is_godot(self) -> bool {
        matches!(self, Self::Godot4 | Self::Godot3)
    }
}

/// Finds an include by its name alone, as OGRE does.
pub type FindInclude<'a> = &'a dyn Fn(&str) -> Option<PathBuf>;

/// How a text is read.
#[derive(Clone, Copy)]
pub struct Options<'a> {
    pub language: Language,
    pub files: &'a dyn Files,
    /// Godot's `res://`. Includes may lie here, in `include_dirs`, or in the input's own folder.
    pub root: Option<&'a Path>,
    pub include_dirs: &'a [PathBuf],
    /// Macros by name and body. They may replace the language's own, and `VULKAN` is one.
    pub defines: &'a [(String, String)],
    /// Asked for an include that is neither beside its includer nor in a search folder.
    pub find_include: Option<FindInclude<'a>>,
    /// What `__VERSION__` and `GL_ES` say where there is no `#version` line.
    pub default_version: (u16, ast::Profile),
    /// Whether a macro that stands for a number keeps its name, as an [`ast::Define`].
    pub names_numbers: bool,
}

impl<'a> Options<'a> {
    pub fn new(language: Language, files: &'a dyn Files) -> Self {
        Self {
            language,
            files,
            root: None,
            include_dirs: &[],
            defines: &[],
            find_include: None,
            default_version: (110, ast::Profile::Compatibility),
            names_numbers: true,
        }
    }
}

/// Preprocesses and parses a whole file. Its includes are added to `sources`.
pub fn parse(
    file: FileId,
    options: &Options,
    sources: &mut SourceMap,
    diagnostics: &mut Diagnostics,
) -> Result<ast::Unit, Failed> {
    let whole = Span::new(file, 0..sources.text(file).map_or(0, |text| text.len()));
    let mut preprocessor = Preprocessor::new(file, options, sources, diagnostics)?;
    let stream = preprocessor.run(whole)?;
    let (symbols, diagnostics) = preprocessor.lend();
    Parser::new(stream, options.language, symbols, diagnostics).unit()
}

/// What a piece of a file is expected to hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SnippetKind {
    Items,
    Statements,
    /// One expression, with or without a `;` after it.
    Expression,
}

/// A parsed piece of a file. It holds no [`ast::Define`]: every macro is replaced by its body.
#[derive(Clone, Debug)]
pub enum Snippet {
    Items(ast::Unit),
    Statements(ast::Block),
    Expression(ast::Expr),
}

/// Parses code that lies inside a file of another format.
pub fn parse_snippet(
    span: Span,
    kind: SnippetKind,
    options: &Options,
    sources: &mut SourceMap,
    diagnostics: &mut Diagnostics,
) -> Result<Snippet, Failed> {
    parse_snippets(&[(span, kind)], options, sources, diagnostics)?.pop().ok_or(Failed)
}

/// Parses pieces in order, each seeing the macros of those before it.
pub fn parse_snippets(
    pieces: &[(Span, SnippetKind)],
    options: &Options,
    sources: &mut SourceMap,
    diagnostics: &mut Diagnostics,
) -> Result<Vec<Snippet>, Failed> {
    let file = pieces.first().map_or(FileId::NONE, |(span, _)| span.file);
    let options = &Options { names_numbers: false, ..*options };
    let mut preprocessor = Preprocessor::new(file, options, sources, diagnostics)?;
    let parse_piece = |&(span, kind): &(Span, SnippetKind)| {
        let stream = preprocessor.run(span)?;
        let (symbols, diagnostics) = preprocessor.lend();
        let parser = Parser::new(stream, options.language, symbols, diagnostics);
        match kind {
            SnippetKind::Items => parser.unit().map(Snippet::Items),
            SnippetKind::Statements => parser.lone_statements().map(Snippet::Statements),
            SnippetKind::Expression => parser.lone_expression().map(Snippet::Expression),
        }
    };
    // Every piece is parsed, so that one run reports the errors of all.
    let parsed: Vec<_> = pieces.iter().map(parse_piece).collect();
    parsed.into_iter().collect()
}
