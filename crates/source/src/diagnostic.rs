//! Errors and warnings, and how they are shown.

use codespan_reporting::{diagnostic as codespan, term};

use crate::excerpt::Excerpt;
use crate::{SourceMap, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
}

/// One message about a place in the user's text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub severity: Severity,
    pub message: String,
    pub span: Span,
    /// What to do about it.
    pub help: Option<String>,
}

impl Diagnostic {
    pub fn error(span: Span, message: impl Into<String>) -> Self {
        Self { severity: Severity::Error, message: message.into(), span, help: None }
    }

    pub fn warning(span: Span, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(span, message) }
    }

    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// The message with its file, line, column and source line, as a terminal shows it.
    pub fn render(&self, sources: &SourceMap) -> String {
        let severity = match self.severity {
            Severity::Error => codespan::Severity::Error,
            Severity::Warning => codespan::Severity::Warning,
        };
        let mut shown = codespan::Diagnostic::new(severity).with_message(&self.message);
        shown.notes.extend(self.help.iter().map(|help| format!("help: {help}")));
        let excerpt = Excerpt::of(self.span, sources);
        shown.labels.extend(
            excerpt.iter().map(|excerpt| codespan::Label::primary((), excerpt.marked.clone())),
        );
        term::emit_into_string(&term::Config::default(), &excerpt.unwrap_or_default(), &shown)
            .unwrap_or_else(|_| format!("{}\n", self.message))
    }
}

/// Proof that an error is in the [`Diagnostics`], so the caller need only stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Failed;

/// The messages of one translation, in order and without repeats.
#[derive(Clone, Debug, Default)]
pub struct Diagnostics {
    messages: Vec<Diagnostic>,
    errors: usize,
}

impl Diagnostics {
    /// More than this many of one severity only bury the first.
    const MAX_KEPT: usize = 50;

    pub fn push(&mut self, diagnostic: Diagnostic) {
        self.errors += usize::from(diagnostic.severity == Severity::Error);
        let kept = self.iter().filter(|kept| kept.severity == diagnostic.severity).count();
        if kept < Self::MAX_KEPT && !self.messages.contains(&diagnostic) {
            self.messages.push(diagnostic);
        }
    }

    /// Records an error.
    pub fn fail(&mut self, error: Diagnostic) -> Failed {
        self.push(error);
        Failed
    }

    pub fn error(&mut self, span: Span, message: impl Into<String>) -> Failed {
        self.fail(Diagnostic::error(span, message))
    }

    pub fn warn(&mut self, span: Span, message: impl Into<String>) {
        self.push(Diagnostic::warning(span, message));
    }

    /// How many errors were reported, repeats included.
    pub fn error_count(&self) -> usize {
        self.errors
    }

    /// `Err` once any error has been reported.
    pub fn status(&self) -> Result<(), Failed> {
        if self.errors == 0 { Ok(()) } else { Err(Failed) }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Diagnostic> {
        self.messages.iter()
    }

    pub fn render(&self, sources: &SourceMap) -> String {
        self.iter().map(|diagnostic| diagnostic.render(sources)).collect()
    }
}

impl Extend<Diagnostic> for Diagnostics {
    fn extend<T: IntoIterator<Item = Diagnostic>>(&mut self, diagnostics: T) {
        diagnostics.into_iter().for_each(|diagnostic| self.push(diagnostic));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_shows_file_line_column_and_source() {
        let mut sources = SourceMap::default();
        let file = sources.add("a.frag", "one\ntwo three\n");
        let shown = Diagnostic::error(Span::new(file, 8..13), "no").render(&sources);
        assert!(shown.contains("a.frag:2:5") && shown.contains("two three"), "{shown}");
    }

    #[test]
    fn a_long_line_is_cut_round_the_error() {
        let mut sources = SourceMap::default();
        let file = sources.add("a.frag", format!("\n{0}wrong{0}", "é;".repeat(50_000)));
        let shown = Diagnostic::error(Span::new(file, 150_001..150_006), "no").render(&sources);
        assert!(shown.contains("a.frag:2:100001") && shown.contains(";wrongé"), "{shown}");
        assert!(shown.len() < 1000, "{shown}");
    }
}
