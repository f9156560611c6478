//! The part of a source line that a message shows. A minified shader's line can be a whole file.

use std::ops::Range;

use codespan_reporting::files::{Error, Files};

use crate::{SourceMap, Span};

/// How many bytes are shown on each side of where a span starts.
const CONTEXT: usize = 120;

/// A one-line file that knows its place in the real one.
#[derive(Default)]
pub(crate) struct Excerpt<'a> {
    path: String,
    text: &'a str,
    /// The span within `text`.
    pub marked: Range<usize>,
    line: usize,
    column: usize,
}

impl<'a> Excerpt<'a> {
    pub(crate) fn of(span: Span, sources: &'a SourceMap) -> Option<Self> {
        let (location, whole, at) =
            (sources.location(span)?, sources.text(span.file)?, span.start as usize);
        let before = &whole[whole.ceil_char_boundary(at.saturating_sub(CONTEXT))..at];
        let after = &whole[at..whole.floor_char_boundary(at + CONTEXT)];
        let before = before.rsplit(['\n', '\r']).next()?.len();
        let after = after.split(['\n', '\r']).next()?.len();
        Some(Self {
            path: location.path.display().to_string(),
            text: &whole[at - before..at + after],
            marked: before..before + span.range().len().min(after),
            line: location.line,
            column: location.column,
        })
    }
}

impl<'a> Files<'a> for Excerpt<'_> {
    type FileId = ();
    type Name = &'a str;
    type Source = &'a str;

    fn name(&'a self, (): ()) -> Result<&'a str, Error> {
        Ok(&self.path)
    }

    fn source(&'a self, (): ()) -> Result<&'a str, Error> {
        Ok(self.text)
    }

    fn line_index(&'a self, (): (), _byte: usize) -> Result<usize, Error> {
        Ok(0)
    }

    fn line_number(&'a self, (): (), _line: usize) -> Result<usize, Error> {
        Ok(self.line)
    }

    fn column_number(&'a self, (): (), _line: usize, _byte: usize) -> Result<usize, Error> {
        Ok(self.column)
    }

    fn line_range(&'a self, (): (), line: usize) -> Result<Range<usize>, Error> {
        if line == 0 {
            Ok(0..self.text.len())
        } else {
            Err(Error::LineTooLarge { given: line, max: 0 })
        }
    }
}
