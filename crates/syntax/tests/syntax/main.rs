//! The preprocessor and parser, through their public functions.

mod comments;
mod glsl_lang;
mod grammar;
mod includes;
mod limits;
mod macros;
mod properties;
mod show;

use shaderport_source::{Diagnostics, MemoryFiles, SourceMap};
use shaderport_syntax::{Language, Options, Snippet, SnippetKind, ast};

/// The tree, or else every message as it is shown.
fn parse_with(text: &str, options: &Options) -> (Option<ast::Unit>, String) {
    let (mut sources, mut diagnostics) = (SourceMap::default(), Diagnostics::default());
    let file = sources.add("project/shaders/main", text);
    let unit = shaderport_syntax::parse(file, options, &mut sources, &mut diagnostics).ok();
    assert_eq!(unit.is_some(), diagnostics.status().is_ok(), "{text}");
    (unit, diagnostics.render(&sources))
}

#[track_caller]
fn parse(language: Language, text: &str) -> ast::Unit {
    let (unit, messages) = parse_with(text, &Options::new(language, &MemoryFiles::default()));
    unit.unwrap_or_else(|| panic!("{messages}"))
}

#[track_caller]
fn assert_refused(language: Language, text: &str, message: &str) {
    let (unit, messages) = parse_with(text, &Options::new(language, &MemoryFiles::default()));
    let start: String = text.chars().take(200).collect();
    assert!(unit.is_none() && messages.contains(message), "{start}\ngave: {messages:.600}");
}

/// The expression that `text` ends with, fully bracketed.
#[track_caller]
fn expression(language: Language, text: &str) -> String {
    let (mut sources, mut diagnostics) = (SourceMap::default(), Diagnostics::default());
    let span = shaderport_source::Span::new(sources.add("main", text), 0..text.len());
    let files = MemoryFiles::default();
    let options = Options::new(language, &files);
    let kind = SnippetKind::Expression;
    match shaderport_syntax::parse_snippet(span, kind, &options, &mut sources, &mut diagnostics) {
        Ok(Snippet::Expression(expr)) => show::expr(&expr),
        _ => panic!("{}", diagnostics.render(&sources)),
    }
}

/// The initial value of the unit's last declaration.
fn last_value(unit: &ast::Unit) -> String {
    let values = unit.items.iter().filter_map(|item| match &item.kind {
        ast::ItemKind::Declaration(declaration) => declaration.declarators.last()?.value.as_ref(),
        _ => None,
    });
    values.map(show::expr).next_back().unwrap()
}
