//! Comments, written so that they stay comments in either language.

use std::borrow::Cow;

use shaderport_source::{Comment, Notes};

use super::text::Text;

impl Text {
    /// What stands above a statement or declaration.
    pub(super) fn notes_before(&mut self, notes: &Notes) {
        self.comments(&notes.before);
        if notes.blank_line_before {
            self.blank();
        }
    }

    /// The comment that ends the line just written.
    pub(super) fn notes_after(&mut self, notes: &Notes) {
        if let Some(comment) = &notes.after {
            self.resume().push(" ").comment(comment);
        }
    }

    pub(super) fn comments(&mut self, comments: &[Comment]) {
        for comment in comments {
            if comment.blank_line_before {
                self.blank();
            }
            self.start().comment(&comment.text);
        }
    }

    /// Writes a comment, from the present place to the end of a line.
    pub(super) fn comment(&mut self, comment: &str) {
        let comment = without_odd_breaks(comment);
        let Some(inside) = comment.strip_prefix("/*") else {
            for (number, line) in comment.split('\n').enumerate() {
                if number > 0 {
                    self.start().push("// ");
                }
                self.end(trimmed(line));
            }
            return;
        };
        // WGSL's block comments nest.
        let mut inside = inside.strip_suffix("*/").unwrap_or(inside).replace("/*", "/ *");
        if inside.ends_with('/') {
            inside.push(' ');
        }
        let whole = format!("/*{inside}*/");
        let margin = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
        let later = whole.split('\n').skip(1).filter(|line| !line.trim().is_empty());
        let common = later.clone().map(margin).min().unwrap_or(0);
        let has_stars = later.clone().all(|line| line.trim_start().starts_with('*'));
        let is_framed = later.clone().last().is_some_and(|last| last.trim() == "*/");
        for (number, line) in whole.split('\n').enumerate() {
            match trimmed(line) {
                line if number == 0 => self.end(line),
                "" => self.end(""),
                line if has_stars => self.start().push(" ").end(line.trim_start()),
                line => self
                    .start()
                    .push(if is_framed { "" } else { "   " })
                    .end(&line[common.min(margin(line))..]),
            }
        }
    }
}

/// A backslash at the end would join the next line to it in GLSL.
fn trimmed(line: &str) -> &str {
    line.trim_end_matches(|letter: char| letter == '\\' || letter.is_whitespace())
}

/// WGSL ends a line at several characters that GLSL does not.
fn without_odd_breaks(comment: &str) -> Cow<'_, str> {
    let is_odd = |letter: char| {
        letter.is_control() && !matches!(letter, '\n' | '\t')
            || matches!(letter, '\u{2028}' | '\u{2029}')
    };
    if comment.contains(is_odd) { comment.replace(is_odd, " ").into() } else { comment.into() }
}
