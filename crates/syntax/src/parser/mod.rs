//! Recursive descent over preprocessed tokens. After an error it goes on at the next statement.

mod cg;
mod declaration;
mod expression;
mod godot;
mod item;
mod statement;

use std::iter::Peekable;
use std::vec;

use rustc_hash::FxHashSet;
use shaderport_source::{Comment, Diagnostic, Diagnostics, Failed, Notes, Span};

use crate::Language;
use crate::ast::{Block, Expr, Ident};
use crate::limits::{MAX_DEPTH, MAX_ERRORS, MAX_NESTING};
use crate::preprocess::{PlacedComment, Stream};
use crate::token::{Kind, Symbol, Symbols, Token};
use crate::words::Word;
pub(crate) use expression::binary_operator;

type Parsed<T> = Result<T, Failed>;

pub(crate) struct Parser<'a> {
    stream: Stream,
    comments: Peekable<vec::IntoIter<PlacedComment>>,
    language: Language,
    symbols: &'a Symbols,
    diagnostics: &'a mut Diagnostics,
    position: usize,
    /// The names given to structs and typedefs so far.
    type_names: FxHashSet<Symbol>,
    other_stages: Vec<Ident>,
    /// The `Struct` of the `Struct::method` that was just parsed.
    method_owner: Option<Ident>,
    nesting: u32,
    /// How far below its item the node being parsed lies.
    depth: u32,
    /// The height of the expression that was parsed last.
    height: u32,
    errors: usize,
}

impl<'a> Parser<'a> {
    pub(crate) fn new(
        mut stream: Stream,
        language: Language,
        symbols: &'a Symbols,
        diagnostics: &'a mut Diagnostics,
    ) -> Self {
        Self {
            comments: std::mem::take(&mut stream.comments).into_iter().peekable(),
            stream,
            language,
            symbols,
            diagnostics,
            position: 0,
            type_names: FxHashSet::default(),
            other_stages: Vec::new(),
            method_owner: None,
            nesting: 0,
            depth: 0,
            height: 0,
            errors: 0,
        }
    }

    pub(crate) fn lone_statements(mut self) -> Parsed<Block> {
        let block = self.statements();
        self.finish(block)
    }

    pub(crate) fn lone_expression(mut self) -> Parsed<Expr> {
        let expression = self.expression()?;
        self.eat(Kind::Semicolon);
        self.finish(expression)
    }

    fn finish<T>(mut self, parsed: T) -> Parsed<T> {
        if !self.at(Kind::End) {
            return Err(self.expected("nothing more"));
        }
        if self.errors == 0 { Ok(parsed) } else { Err(Failed) }
    }

    fn token(&self) -> &Token {
        &self.stream.tokens[self.position]
    }

    /// The token `count` places ahead, or the end.
    fn ahead(&self, count: usize) -> &Token {
        let tokens = &self.stream.tokens;
        &tokens[(self.position + count).min(tokens.len() - 1)]
    }

    fn at(&self, kind: Kind) -> bool {
        self.token().kind == kind
    }

    fn advance(&mut self) -> Token {
        let token = *self.token();
        self.position += usize::from(token.kind != Kind::End);
        token
    }

    fn eat(&mut self, kind: Kind) -> bool {
        let is_next = self.at(kind);
        self.position += usize::from(is_next);
        is_next
    }

    fn eat_word(&mut self, word: Word) -> bool {
        let is_next = self.token().word == word;
        self.position += usize::from(is_next);
        is_next
    }

    fn expect(&mut self, kind: Kind) -> Parsed<()> {
        if self.eat(kind) { Ok(()) } else { Err(self.missing(kind)) }
    }

    fn previous_span(&self) -> Span {
        self.stream.tokens[self.position.saturating_sub(1)].span
    }

    /// From `start` to the last token read.
    fn since(&self, start: Span) -> Span {
        start.to(self.previous_span())
    }

    fn take_ident(&mut self) -> Ident {
        let token = self.advance();
        Ident { name: self.symbols.name(&token), span: token.span }
    }

    fn name(&mut self, what: &str) -> Parsed<Ident> {
        if self.at(Kind::Name) { Ok(self.take_ident()) } else { Err(self.expected(what)) }
    }

    /// A name, in a place where a keyword is one too.
    fn word(&mut self, what: &str) -> Parsed<Ident> {
        if self.token().is_word() { Ok(self.take_ident()) } else { Err(self.expected(what)) }
    }

    /// A name that is being declared.
    fn new_name(&mut self) -> Parsed<Ident> {
        if self.token().word == Word::Reserved {
            let word = self.symbols.text(self.token());
            self.error(self.token().span, format!("Godot reserves the word `{word}`"));
        }
        self.name("a name")
    }

    /// One or more of `read`, with `separator` between them.
    fn separated<T>(
        &mut self,
        separator: Kind,
        mut read: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let mut list = vec![read(self)?];
        while self.eat(separator) {
            list.push(read(self)?);
        }
        Ok(list)
    }

    /// The distance to the first token after the `[..]` groups that start `from` places ahead.
    fn past_brackets(&self, mut from: usize) -> usize {
        let mut open = 0;
        loop {
            match self.ahead(from).kind {
                Kind::OpenBracket if open <= MAX_NESTING => open += 1,
                Kind::CloseBracket if open > 0 => open -= 1,
                Kind::End | Kind::Semicolon | Kind::OpenBracket => return from,
                _ if open == 0 => return from,
                _ => {}
            }
            from += 1;
        }
    }
}

/// Errors and limits.
impl Parser<'_> {
    fn fail(&mut self, error: Diagnostic) -> Failed {
        if self.errors < MAX_ERRORS {
            self.diagnostics.push(error);
        }
        self.errors += 1;
        Failed
    }

    fn error(&mut self, span: Span, message: impl Into<String>) -> Failed {
        self.fail(Diagnostic::error(span, message))
    }

    #[cold]
    fn expected(&mut self, what: &str) -> Failed {
        self.expected_at(self.token().span, what)
    }

    /// What closes something is missing where that ends, not where the next thing starts.
    #[cold]
    fn missing(&mut self, kind: Kind) -> Failed {
        let is_after_previous = kind == Kind::Semicolon || self.at(Kind::End);
        let span = if is_after_previous { self.previous_span() } else { self.token().span };
        self.expected_at(span, &format!("`{}`", kind.text()))
    }

    fn expected_at(&mut self, span: Span, what: &str) -> Failed {
        let token = *self.token();
        let text = self.symbols.text(&token);
        let found = match token.kind {
            Kind::Junk => {
                let character = text.chars().next().unwrap_or_default();
                let shown = match character.is_ascii_graphic() {
                    true => format!("`{character}`"),
                    false => format!("U+{:04X}", u32::from(character)),
                };
                return self
                    .error(token.span, format!("the character {shown} cannot stand in code"));
            }
            Kind::End => "the end of the text".into(),
            Kind::Define => format!("`{}`", self.stream.defines[token.symbol as usize].name.name),
            Kind::Keyword => format!("the keyword `{text}`"),
            Kind::String => "a string".into(),
            _ => format!("`{text}`"),
        };
        self.error(span, format!("expected {what}, found {found}"))
    }

    /// Reports a broken limit, and stops all parsing.
    #[cold]
    fn give_up(&mut self, message: String) -> Failed {
        let failed = self.error(self.previous_span(), message);
        self.errors = self.errors.max(MAX_ERRORS);
        failed
    }

    fn check_depth(&mut self, height: u32) -> Parsed<()> {
        if self.depth + height <= MAX_DEPTH {
            return Ok(());
        }
        Err(self.give_up(format!(
            "this chain of operations or branches is over the limit of {MAX_DEPTH}; split it up"
        )))
    }

    /// Parses the next link of a chain.
    fn deeper<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.check_depth(1)?;
        self.depth += 1;
        let parsed = read(self);
        self.depth -= 1;
        parsed
    }

    /// Parses what lies inside brackets or a block.
    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.nesting >= MAX_NESTING {
            return Err(self.give_up(format!("nesting is over the limit of {MAX_NESTING} levels")));
        }
        self.nesting += 1;
        let parsed = self.deeper(read);
        self.nesting -= 1;
        parsed
    }

    /// Moves past the broken statement or item that began at `start`.
    fn recover(&mut self, start: usize) {
        if self.errors >= MAX_ERRORS {
            self.position = self.stream.tokens.len() - 1;
            return;
        }
        let failed_at = std::mem::replace(&mut self.position, start);
        let is_for = self.token().word == Word::For;
        let (mut braces, mut in_header) = (0u32, is_for);
        loop {
            if self.at(Kind::End) || self.at(Kind::CloseBrace) && braces == 0 {
                break;
            }
            let kind = self.advance().kind;
            match kind {
                Kind::OpenBrace => braces += 1,
                Kind::CloseBrace => braces -= 1,
                Kind::CloseParen if self.position > failed_at => in_header = false,
                _ => {}
            }
            let ends = kind == Kind::CloseBrace || kind == Kind::Semicolon && !in_header;
            if ends && braces == 0 && self.position > failed_at && !self.eat_word(Word::Else) {
                self.eat(Kind::Semicolon);
                break;
            }
        }
        if self.position == start {
            self.advance();
        }
    }
}

/// Comments.
impl Parser<'_> {
    /// Takes the comments that stand before the token at `place`.
    fn comments_before(&mut self, place: usize, into: &mut Vec<Comment>) {
        while let Some(placed) = self.comments.next_if(|placed| placed.place <= place) {
            into.push(placed.comment);
        }
    }

    /// The notes above what starts here.
    fn open_notes(&mut self) -> Notes {
        let blank_line_before = self.token().has(Token::AFTER_BLANK_LINE);
        let mut notes = Notes { blank_line_before, ..Notes::default() };
        self.comments_before(self.position, &mut notes.before);
        notes
    }

    /// Adds the comments from inside what ended here, and the one that ends its line.
    fn close_notes(&mut self, notes: &mut Notes) {
        let place = self.position;
        self.comments_before(place.saturating_sub(1), &mut notes.before);
        let trailing = self.comments.next_if(|placed| placed.place == place && placed.follows_code);
        notes.after = trailing.map(|placed| placed.comment.text);
    }
}
