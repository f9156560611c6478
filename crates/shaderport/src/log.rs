//! What was said and read while working on one input.

use std::path::PathBuf;

use serde::Serialize;
use shaderport_source::{Diagnostics, Severity, SourceMap};

use crate::{Error, Status};

#[derive(Clone, Debug, Default, Serialize)]
pub struct Log {
    pub status: Status,
    pub messages: Vec<Message>,
    /// Every file that the result depends on.
    #[serde(skip)]
    pub files_read: Vec<PathBuf>,
    /// Those of them that were compiled, rather than only searched.
    #[serde(skip)]
    pub(crate) sources: Vec<PathBuf>,
}

/// An error or a warning.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Message {
    pub is_error: bool,
    pub message: String,
    pub help: Option<String>,
    #[serde(flatten)]
    pub place: Option<Place>,
    /// As a terminal shows it, with the source line.
    pub rendered: String,
}

/// Lines and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Place {
    pub file: String,
    pub line: usize,
    pub column: usize,
}

impl Log {
    /// Every message as a terminal shows it.
    pub fn render(&self) -> String {
        self.messages.iter().map(|message| message.rendered.as_str()).collect()
    }

    /// The messages as an error, if any is one.
    pub fn check(&self) -> Result<(), Error> {
        if self.status == Status::Fine { Ok(()) } else { Err(Error::Shader(self.render())) }
    }

    /// Keeps the error, if there is one.
    pub fn keep<T>(&mut self, result: Result<T, Error>) -> Option<T> {
        let keep = |error: &Error| {
            self.status = self.status.max(error.status());
            self.add_plain(true, error.to_string(), error.render());
        };
        result.inspect_err(keep).ok()
    }

    pub fn warn(&mut self, message: impl Into<String>) {
        let message = message.into();
        let rendered = format!("warning: {message}\n");
        self.add_plain(false, message, rendered);
    }

    pub(crate) fn add(&mut self, diagnostics: &Diagnostics, sources: &SourceMap) {
        if diagnostics.status().is_err() {
            self.status = self.status.max(Status::Findings);
        }
        self.messages.extend(diagnostics.iter().map(|diagnostic| Message {
            is_error: diagnostic.severity == Severity::Error,
            message: diagnostic.message.clone(),
            help: diagnostic.help.clone(),
            place: sources.location(diagnostic.span).map(|at| Place {
                file: at.path.display().to_string(),
                line: at.line,
                column: at.column,
            }),
            rendered: diagnostic.render(sources),
        }));
    }

    fn add_plain(&mut self, is_error: bool, message: String, rendered: String) {
        self.messages.push(Message { is_error, message, help: None, place: None, rendered });
    }
}
