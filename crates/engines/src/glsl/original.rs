//! The text that an OpenGL driver is given to judge a translation by: the user's own, with what a
//! host would add round it.

use std::fmt::Write;
use std::path::Path;

use shaderport_source::{FileId, SourceMap};
use shaderport_syntax::ast;

use super::words::mentions;

/// A whole stage, with `defines` after its `#version` line.
pub(super) fn stage(
    sources: &SourceMap,
    file: FileId,
    version: Option<ast::Version>,
    defines: &[(String, String)],
) -> String {
    let text = sources.text(file).map_or("", |text| text);
    let line_end = |version: ast::Version| {
        let start = version.span.start as usize;
        text.get(start..)?.find('\n').map(|length| start + length + 1)
    };
    let version_end = version.filter(|it| it.span.file == file).and_then(line_end).unwrap_or(0);
    let (head, body) = text.split_at(version_end);
    let head = if version.is_none() && is_bare_es(text) { "#version 100\n" } else { head };
    head.to_owned() + &with_includes(sources, body, defines)
}

/// Whether a text without a version can only be ES, which a desktop driver must be told.
pub(super) fn is_bare_es(text: &str) -> bool {
    mentions(text, &["precision", "lowp", "mediump", "highp"]) && !mentions(text, &["GL_ES"])
}

/// `text` after `defines`, and with each included file in the place of its `#include`.
pub(crate) fn with_includes(
    sources: &SourceMap,
    text: &str,
    defines: &[(String, String)],
) -> String {
    let mut whole = String::with_capacity(text.len());
    for (name, value) in defines {
        _ = writeln!(whole, "#define {name} {value}");
    }
    if text.contains("include") {
        Includer { sources, open: Vec::new(), whole: &mut whole }.paste(text);
    } else {
        whole.push_str(text);
    }
    whole
}

struct Includer<'a> {
    sources: &'a SourceMap,
    /// The files being pasted, and those that ask to be pasted once.
    open: Vec<&'a Path>,
    whole: &'a mut String,
}

impl Includer<'_> {
    fn paste(&mut self, text: &str) {
        for line in text.lines() {
            let directive = line.trim_start().strip_prefix('#').unwrap_or_default().trim_start();
            if let Some(name) = directive.strip_prefix("include") {
                self.include(name.split(['"', '<', '>']).nth(1).unwrap_or_default());
            } else if !(directive.starts_with("extension") && directive.contains("_include")) {
                self.whole.push_str(line);
                self.whole.push('\n');
            }
        }
    }

    /// A file that was never read is in a branch that is not taken.
    fn include(&mut self, name: &str) {
        let ending = name.rsplit("./").next().unwrap_or(name).trim_start_matches('/');
        let found = self.sources.files().find(|(path, _)| path.ends_with(ending));
        let Some((path, text)) = found.filter(|(path, _)| !self.open.contains(path)) else {
            return;
        };
        if self.whole.len() as u64 > shaderport_source::MAX_FILE_BYTES {
            return;
        }
        self.open.push(path);
        self.paste(text);
        if !text.contains("pragma once") {
            self.open.retain(|open| *open != path);
        }
    }
}
