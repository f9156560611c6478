//! Lines that start with `#`.

use shaderport_source::{Diagnostic, Failed, Span};

use super::{OpenText, Preprocessor};
use crate::Language;
use crate::ast::{Profile, Version};
use crate::token::{Kind, Token};

/// An `#if` whose `#endif` has not been reached.
pub(super) struct Group {
    opening: Span,
    state: Branch,
    has_else: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Branch {
    Live,
    /// No branch so far was taken.
    Waiting,
    /// An earlier branch was taken, or the whole group is skipped.
    Done,
}

impl OpenText {
    pub(super) fn is_live(&self) -> bool {
        self.groups.last().is_none_or(|group| group.state == Branch::Live)
    }
}

/// One directive.
pub(super) struct Line {
    /// The `#` and the directive's name.
    pub head: Span,
    pub operands: Vec<Token>,
    pub comments: Vec<Token>,
}

impl Line {
    pub(super) fn error(&self, message: impl Into<String>) -> Diagnostic {
        let last = self.operands.last().map_or(self.head, |token| token.span);
        Diagnostic::error(self.head.to(last), message)
    }
}

impl Preprocessor<'_> {
    pub(super) fn directive(&mut self, hash: Token) -> Result<(), Failed> {
        let language = self.options.language;
        if language == Language::Godot3 || self.disabled {
            self.rest_of_line(hash.span);
            let reason = match language {
                Language::Godot3 => "Godot 3 has no preprocessor",
                _ => "the preprocessor was turned off by `#pragma disable_preprocessor`",
            };
            return self.report(Diagnostic::error(hash.span, reason));
        }
        let mut line = self.rest_of_line(hash.span);
        let is_live = self.open.last().is_some_and(OpenText::is_live);
        if line.operands.is_empty() {
            return match language {
                Language::Godot4 if is_live => self.report(line.error("a `#` needs a directive")),
                _ => Ok(()),
            };
        }
        let word = line.operands.remove(0);
        line.head = hash.span.to(word.span);
        if is_live && language == Language::Godot4 && word.has(Token::AFTER_SPACE) {
            self.report(Diagnostic::error(line.head, "Godot allows no space after `#`"))?;
        }
        let name = self.ident_text(&word);
        let most_operands = match name.as_str() {
            "else" | "endif" => 0,
            "ifdef" | "ifndef" | "undef" => 1,
            _ => usize::MAX,
        };
        if language == Language::Godot4 && line.operands.len() > most_operands {
            self.report(line.error(format!("Godot allows nothing more after this `#{name}`")))?;
        }
        match (name.as_str(), language) {
            ("if" | "ifdef" | "ifndef", _) => return self.open_group(&name, &line, is_live),
            ("elif" | "else" | "endif", _) => return self.continue_group(&name, &line),
            _ if !is_live => return Ok(()),
            ("define", _) => return self.define(&line),
            _ => line.comments.iter().for_each(|comment| self.keep_comment(comment, false)),
        }
        match (name.as_str(), language) {
            ("undef", _) => self.undefine(&line),
            ("include", _) => self.include(&line),
            ("pragma", _) => self.pragma(&line),
            ("error", _) => self.report(line.error(format!("#error {}", self.operand_text(&line)))),
            ("warning", Language::Glsl | Language::Cg) => {
                self.diagnostics.warn(line.head, format!("#warning {}", self.operand_text(&line)));
                Ok(())
            }
            ("line", Language::Glsl | Language::Cg) => self.renumber(&line),
            ("version", Language::Glsl) => self.version(&line),
            ("extension", Language::Glsl) => self.extension(&line),
            // The line markers that cgc and other preprocessors write.
            (_, Language::Cg) if word.kind == Kind::Number => Ok(()),
            _ => self.report(Diagnostic::error(line.head, format!("unknown directive `#{name}`"))),
        }
    }

    fn ident_text(&self, token: &Token) -> shaderport_source::Name {
        self.symbols.text(token).into()
    }

    fn rest_of_line(&mut self, head: Span) -> Line {
        let mut line = Line { head, operands: Vec::new(), comments: Vec::new() };
        if let Some(open) = self.open.last_mut() {
            let rest = open.text.tokens[open.next..].iter();
            for &token in rest.take_while(|token| !token.has(Token::STARTS_LINE)) {
                open.next += 1;
                match token.kind {
                    Kind::Comment => line.comments.push(token),
                    _ => line.operands.push(token),
                }
            }
        }
        line
    }

    pub(super) fn operand_text(&self, line: &Line) -> &str {
        let ends = line.operands.first().zip(line.operands.last());
        ends.map_or("", |(first, last)| self.written(first.span.to(last.span)))
    }

    fn open_group(&mut self, name: &str, line: &Line, is_live: bool) -> Result<(), Failed> {
        let state = if is_live { self.branch(name, line)? } else { Branch::Done };
        if let Some(open) = self.open.last_mut() {
            open.groups.push(Group { opening: line.head, state, has_else: false });
        }
        Ok(())
    }

    fn continue_group(&mut self, name: &str, line: &Line) -> Result<(), Failed> {
        let Some(mut group) = self.open.last_mut().and_then(|open| open.groups.pop()) else {
            return self.report(line.error(format!("`#{name}` without `#if`")));
        };
        if name == "endif" {
            return Ok(());
        }
        if group.has_else {
            self.report(line.error(format!("`#{name}` after `#else`")))?;
        }
        group.has_else = name == "else";
        group.state = match group.state {
            Branch::Waiting => self.branch(name, line)?,
            Branch::Live | Branch::Done => Branch::Done,
        };
        if let Some(open) = self.open.last_mut() {
            open.groups.push(group);
        }
        Ok(())
    }

    fn branch(&mut self, name: &str, line: &Line) -> Result<Branch, Failed> {
        let is_taken = match (name, line.operands.first()) {
            ("else", _) => true,
            ("if" | "elif", _) => self.condition(line)?,
            (_, Some(word)) if word.is_word() => self.is_defined(word) == (name == "ifdef"),
            _ => {
                self.report(line.error(format!("`#{name}` needs a macro's name")))?;
                false
            }
        };
        Ok(if is_taken { Branch::Live } else { Branch::Waiting })
    }

    pub(super) fn close_text(&mut self) -> Result<(), Failed> {
        let Some(group) = self.open.pop().and_then(|mut open| open.groups.pop()) else {
            return Ok(());
        };
        let reason = "this condition has no `#endif`";
        if self.options.language != Language::Cg {
            return self.report(Diagnostic::error(group.opening, reason));
        }
        self.diagnostics.warn(group.opening, reason);
        Ok(())
    }

    fn pragma(&mut self, line: &Line) -> Result<(), Failed> {
        match (self.operand_text(line), self.options.language) {
            ("disable_preprocessor", Language::Godot4) => self.disabled = true,
            (_, Language::Godot4) => {
                return self.report(line.error("Godot's only pragma is `disable_preprocessor`"));
            }
            ("once", _) => self.include_only_once(),
            _ => {}
        }
        Ok(())
    }

    fn version(&mut self, line: &Line) -> Result<(), Failed> {
        let word = |index| line.operands.get(index).map_or("", |token| self.symbols.text(token));
        let number = word(0).parse().unwrap_or(0);
        let is_desktop = matches!(number, 110 | 120 | 130 | 140 | 150 | 330)
            || matches!(number, 400 | 410 | 420 | 430 | 440 | 450 | 460);
        let profile = match (number, word(1)) {
            (100, "" | "es") | (300 | 310 | 320, "es") => Profile::Es,
            (..150, "") | (_, "compatibility") if is_desktop => Profile::Compatibility,
            (_, "" | "core") if is_desktop => Profile::Core,
            _ => {
                let error = line.error(format!("there is no GLSL {}", self.operand_text(line)));
                let known = "versions are 110 to 460, 100, and `300 es` to `320 es`";
                return self.report(error.with_help(known));
            }
        };
        if self.out.version.is_some() {
            return self.report(line.error("a shader has only one `#version`"));
        }
        let span = line.head.to(line.operands[0].span);
        self.out.version = Some(Version { number, profile, span });
        Ok(())
    }

    fn extension(&mut self, line: &Line) -> Result<(), Failed> {
        if let [name, colon, behaviour] = &line.operands[..]
            && name.is_word()
            && colon.kind == Kind::Colon
        {
            let name = self.ident(name);
            match (name.name.as_str(), self.symbols.text(behaviour)) {
                ("all", "warn" | "disable") | (_, "disable") => return Ok(()),
                (_, "require" | "enable" | "warn") => {
                    self.out.extensions.push(name);
                    return Ok(());
                }
                _ => {}
            }
        }
        self.report(line.error("expected `#extension NAME : enable`"))
    }
}
