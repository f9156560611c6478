//! Runs directives and expands macros, giving the parser one stream of tokens.

mod condition;
mod define;
mod directive;
mod expand;
mod include;
mod predefined;

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use shaderport_source::{Comment, Diagnostic, Diagnostics, Failed, FileId, SourceMap, Span};

use crate::limits::{MAX_ERRORS, MAX_TOKENS};
use crate::token::{Kind, Symbols, Token};
use crate::words::Word;
use crate::{Options, ast, lexer};
use define::Macros;
use directive::Group;

/// What the parser reads. The tokens end with [`Kind::End`].
#[derive(Default)]
pub(crate) struct Stream {
    pub tokens: Vec<Token>,
    pub comments: Vec<PlacedComment>,
    pub defines: Vec<ast::Define>,
    /// For each define, the index of the token that follows it.
    pub define_places: Vec<usize>,
    pub version: Option<ast::Version>,
    pub extensions: Vec<ast::Ident>,
}

pub(crate) struct PlacedComment {
    pub comment: Comment,
    /// The index of the token that follows it.
    pub place: usize,
    /// Whether it shares a line with the token before it.
    pub follows_code: bool,
}

/// A lexed text.
#[derive(Clone)]
struct Text {
    file: FileId,
    /// All of the file, of which the tokens may cover a part.
    source: Arc<str>,
    tokens: Rc<Vec<Token>>,
}

/// A text that is being read.
struct OpenText {
    text: Text,
    next: usize,
    groups: Vec<Group>,
    /// A byte offset and its value of `__LINE__`.
    known_line: (usize, i64),
}

pub(crate) struct Preprocessor<'a> {
    options: &'a Options<'a>,
    sources: &'a mut SourceMap,
    diagnostics: &'a mut Diagnostics,
    errors_before: usize,
    input: FileId,
    symbols: Symbols,
    macros: Macros,
    open: Vec<OpenText>,
    /// Includes by canonical path. `None` for one that is not to be read again.
    included: FxHashMap<PathBuf, Option<Text>>,
    /// Tokens from macros, read before any more of the file; the next is last.
    pending: Vec<Token>,
    argument_depth: u32,
    in_condition: bool,
    /// Set by Godot's `#pragma disable_preprocessor`.
    disabled: bool,
    /// Whether a blank line was passed since the last token or comment was handed on.
    blank_line: bool,
    tokens_spent: usize,
    out: Stream,
}

impl<'a> Preprocessor<'a> {
    pub(crate) fn new(
        input: FileId,
        options: &'a Options<'a>,
        sources: &'a mut SourceMap,
        diagnostics: &'a mut Diagnostics,
    ) -> Result<Self, Failed> {
        let mut preprocessor = Self {
            options,
            sources,
            errors_before: diagnostics.error_count(),
            diagnostics,
            input,
            symbols: Symbols::new(options.language),
            macros: Macros::default(),
            open: Vec::new(),
            included: FxHashMap::default(),
            pending: Vec::new(),
            argument_depth: 0,
            in_condition: false,
            disabled: false,
            blank_line: false,
            tokens_spent: 0,
            out: Stream::default(),
        };
        for (name, body) in options.defines {
            preprocessor.define_from_options(name, body)?;
        }
        Ok(preprocessor)
    }

    pub(crate) fn run(&mut self, span: Span) -> Result<Stream, Failed> {
        self.errors_before = self.diagnostics.error_count();
        self.open.clear();
        self.pending.clear();
        self.out = Stream::default();
        let text = self.lex(span)?;
        self.out.tokens.reserve(text.tokens.len() + 1);
        self.open_text(text, span)?;
        loop {
            self.hand_on_plain_run();
            let token = self.next_expanded()?;
            if token.kind == Kind::End {
                break;
            }
            self.hand_on(token);
        }
        if self.diagnostics.error_count() > self.errors_before {
            return Err(Failed);
        }
        self.out.tokens.push(Token::new(Kind::End, Span { start: span.end, ..span }));
        Ok(std::mem::take(&mut self.out))
    }

    /// What the parser needs beside the stream.
    pub(crate) fn lend(&mut self) -> (&Symbols, &mut Diagnostics) {
        (&self.symbols, self.diagnostics)
    }

    fn lex(&mut self, span: Span) -> Result<Text, Failed> {
        let source = self.sources.text(span.file).cloned().unwrap_or_default();
        let part = source.get(span.range()).unwrap_or_default();
        let tokens = lexer::lex(part, span, self.options.language, &mut self.symbols)
            .map_err(|error| self.diagnostics.fail(error))?;
        Ok(Text { file: span.file, source, tokens: Rc::new(tokens) })
    }

    fn open_text(&mut self, text: Text, blame: Span) -> Result<(), Failed> {
        self.spend(text.tokens.len(), Span { end: blame.start, ..blame })?;
        self.open.push(OpenText { text, next: 0, groups: Vec::new(), known_line: (0, 1) });
        Ok(())
    }

    /// Counts work against the limit, which bounds time and memory whatever the macros do.
    fn spend(&mut self, tokens: usize, blame: Span) -> Result<(), Failed> {
        self.tokens_spent += tokens;
        if self.tokens_spent <= MAX_TOKENS {
            return Ok(());
        }
        let reason = format!(
            "with its includes and macros, the shader is over the limit of {MAX_TOKENS} tokens"
        );
        Err(self.diagnostics.error(blame, reason))
    }

    /// Reports an error after which reading can go on, unless there have been too many.
    fn report(&mut self, error: Diagnostic) -> Result<(), Failed> {
        let failed = self.diagnostics.fail(error);
        let errors = self.diagnostics.error_count() - self.errors_before;
        if errors < MAX_ERRORS { Ok(()) } else { Err(failed) }
    }

    /// The next token of code in the open files, once directives and comments are dealt with.
    fn next_from_file(&mut self) -> Result<Token, Failed> {
        while let Some(open) = self.open.last_mut() {
            let Some(&token) = open.text.tokens.get(open.next) else {
                self.close_text()?;
                continue;
            };
            open.next += 1;
            let is_live = open.is_live();
            self.blank_line |= is_live && token.has(Token::AFTER_BLANK_LINE);
            match token.kind {
                Kind::Hash if token.has(Token::STARTS_LINE) => self.directive(token)?,
                _ if !is_live => {}
                Kind::Comment => self.keep_comment(&token, !token.has(Token::STARTS_LINE)),
                _ => return Ok(token),
            }
        }
        Ok(Token::new(Kind::End, Span::NONE))
    }

    /// The text of the innermost open file at `span`.
    fn written(&self, span: Span) -> &str {
        self.open.last().and_then(|open| open.text.source.get(span.range())).unwrap_or_default()
    }

    fn keep_comment(&mut self, token: &Token, follows_code: bool) {
        let text = lexer::comment_text(self.written(token.span));
        let comment = Comment { text, blank_line_before: std::mem::take(&mut self.blank_line) };
        let place = self.out.tokens.len();
        self.out.comments.push(PlacedComment { comment, place, follows_code });
    }

    /// Copies the tokens up to the next comment, directive or macro, which is most of any file.
    fn hand_on_plain_run(&mut self) {
        let is_idle = self.pending.is_empty() && !self.blank_line;
        let Some(open) = self.open.last_mut().filter(|open| is_idle && open.is_live()) else {
            return;
        };
        let needs_work = |token: &Token| match token.kind {
            Kind::Name | Kind::Keyword => {
                token.word == Word::Predefined || self.macros.get(token.symbol).is_some()
            }
            kind => matches!(kind, Kind::Hash | Kind::Comment),
        };
        let rest = &open.text.tokens[open.next..];
        let run = &rest[..rest.iter().position(needs_work).unwrap_or(rest.len())];
        self.out.tokens.extend_from_slice(run);
        open.next += run.len();
    }

    fn hand_on(&mut self, mut token: Token) {
        token.flags = 0;
        if std::mem::take(&mut self.blank_line) {
            token.flags = Token::AFTER_BLANK_LINE;
        }
        if token.kind == Kind::Define && self.is_sign_an_operator(&token) {
            let tokens = self.spelled_out(&[token]);
            self.out.tokens.extend(tokens);
        } else {
            self.out.tokens.push(token);
        }
    }

    /// With `#define DOWN -1`, `x DOWN` subtracts.
    fn is_sign_an_operator(&self, define: &Token) -> bool {
        use Kind::*;
        let is_signed = matches!(self.macros.number(define.symbol)[0].kind, Minus | Plus);
        let before = self.out.tokens.last().map(|token| token.kind);
        is_signed
            && matches!(
                before,
                Some(Name | Number | Define | CloseParen | CloseBracket | PlusPlus | MinusMinus)
            )
    }

    fn ident(&self, token: &Token) -> ast::Ident {
        ast::Ident { name: self.symbols.name(token), span: token.span }
    }
}
