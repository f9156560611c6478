//! `#define` and `#undef`, and the table of macros.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use shaderport_source::{Diagnostic, Failed, FileId, Notes, Span};

use super::Preprocessor;
use super::directive::Line;
use crate::ast::{Define, Expr, ExprKind, UnaryOp};
use crate::token::{Kind, Symbol, Token};
use crate::{Language, lexer, literal};

pub(super) struct Macro {
    /// `None` for an object-like macro.
    pub parameters: Option<Parameters>,
    pub body: Vec<Token>,
    /// Its index among the unit's defines, if it stands for a number.
    pub number: Option<u32>,
}

#[derive(PartialEq)]
pub(super) struct Parameters {
    /// Each name's position.
    pub positions: FxHashMap<Symbol, usize>,
    /// Whether the last takes all the remaining arguments.
    pub is_variadic: bool,
}

#[derive(Default)]
pub(super) struct Macros {
    by_symbol: Vec<Slot>,
    numbers: Vec<Rc<Macro>>,
}

#[derive(Clone, Default)]
struct Slot {
    definition: Option<Rc<Macro>>,
    is_expanding: bool,
}

impl Macros {
    pub(super) fn get(&self, name: Symbol) -> Option<&Rc<Macro>> {
        self.by_symbol.get(name as usize)?.definition.as_ref()
    }

    pub(super) fn is_expanding(&self, name: Symbol) -> bool {
        self.by_symbol.get(name as usize).is_some_and(|slot| slot.is_expanding)
    }

    pub(super) fn set_expanding(&mut self, name: Symbol, is_expanding: bool) {
        self.slot(name).is_expanding = is_expanding;
    }

    /// The tokens that a [`Kind::Define`] stands for.
    pub(super) fn number(&self, index: u32) -> &[Token] {
        &self.numbers[index as usize].body
    }

    fn slot(&mut self, name: Symbol) -> &mut Slot {
        if self.by_symbol.len() <= name as usize {
            self.by_symbol.resize(name as usize + 1, Slot::default());
        }
        &mut self.by_symbol[name as usize]
    }
}

impl Preprocessor<'_> {
    pub(super) fn define(&mut self, line: &Line) -> Result<(), Failed> {
        let (name, mut definition) = match self.definition(&line.operands) {
            Ok(parsed) => parsed,
            Err(reason) => return self.report(line.error(reason)),
        };
        if let Some(earlier) = self.macros.get(name.symbol) {
            let is_same = self.is_same(earlier, &definition);
            let reason = format!("the macro `{}` is already defined", self.symbols.text(&name));
            match self.options.language {
                Language::Godot4 => return self.report(Diagnostic::error(name.span, reason)),
                _ if is_same => return Ok(()),
                _ => self.diagnostics.warn(name.span, reason),
            }
        }
        let is_named = self.options.names_numbers && definition.parameters.is_none();
        match self.number_value(&definition.body).filter(|_| is_named) {
            Some(value) => {
                definition.number = Some(self.out.defines.len() as u32);
                let notes = self.define_notes(line);
                self.out.defines.push(Define { name: self.ident(&name), value, notes });
                self.out.define_places.push(self.out.tokens.len());
            }
            None => line.comments.iter().for_each(|comment| self.keep_comment(comment, false)),
        }
        let definition = Rc::new(definition);
        if definition.number.is_some() {
            self.macros.numbers.push(definition.clone());
        }
        self.macros.slot(name.symbol).definition = Some(definition);
        Ok(())
    }

    pub(super) fn define_from_options(&mut self, name: &str, body: &str) -> Result<(), Failed> {
        let nowhere = Span::new(FileId::NONE, 0..0);
        let text = format!("{name} {body}");
        let parsed = lexer::lex(&text, nowhere, self.options.language, &mut self.symbols)
            .map_err(|error| error.message)
            .and_then(|mut tokens| {
                tokens.retain(|token| token.kind != Kind::Comment);
                self.definition(&tokens).map_err(String::from)
            });
        let (name, definition) = parsed.map_err(|reason| {
            self.diagnostics.error(Span::NONE, format!("cannot define `{name}`: {reason}"))
        })?;
        self.macros.slot(name.symbol).definition = Some(Rc::new(definition));
        Ok(())
    }

    pub(super) fn undefine(&mut self, line: &Line) -> Result<(), Failed> {
        match line.operands.first() {
            Some(name) if name.is_word() => self.macros.slot(name.symbol).definition = None,
            _ => self.report(line.error("`#undef` needs a macro's name"))?,
        }
        Ok(())
    }

    fn definition(&mut self, tokens: &[Token]) -> Result<(Token, Macro), &'static str> {
        let (&name, rest) = tokens
            .split_first()
            .filter(|(name, _)| name.is_word())
            .ok_or("a macro's name must be an identifier")?;
        let (parameters, body) = match rest {
            [open, rest @ ..] if open.kind == Kind::OpenParen && !open.has(Token::AFTER_SPACE) => {
                let close = rest.iter().position(|token| token.kind == Kind::CloseParen);
                let close = close.ok_or("the macro's parameters have no `)`")?;
                (Some(self.parameters(&rest[..close])?), &rest[close + 1..])
            }
            _ => (None, rest),
        };
        if [body.first(), body.last()].iter().flatten().any(|end| end.kind == Kind::HashHash) {
            return Err("`##` needs a token on each side");
        }
        Ok((name, Macro { parameters, body: body.to_vec(), number: None }))
    }

    fn parameters(&mut self, list: &[Token]) -> Result<Parameters, &'static str> {
        let mut parameters = Parameters { positions: FxHashMap::default(), is_variadic: false };
        for written in list.split(|token| token.kind == Kind::Comma).filter(|_| !list.is_empty()) {
            let name = match written {
                _ if parameters.is_variadic => return Err("`...` must be the last parameter"),
                [name] if name.is_word() => name.symbol,
                [dots] if dots.kind == Kind::Ellipsis && !self.options.language.is_godot() => {
                    parameters.is_variadic = true;
                    self.symbols.token(Kind::Name, "__VA_ARGS__", dots.span).symbol
                }
                _ => return Err("a macro's parameters are names with commas between them"),
            };
            if parameters.positions.insert(name, parameters.positions.len()).is_some() {
                return Err("two of the macro's parameters have the same name");
            }
        }
        Ok(parameters)
    }

    fn is_same(&self, one: &Macro, other: &Macro) -> bool {
        let text = |token| self.symbols.text(token);
        one.parameters == other.parameters
            && one.body.iter().map(text).eq(other.body.iter().map(text))
    }

    /// The expression of a body such as `2`, `-2.0` or `(-2.0)`.
    fn number_value(&self, body: &[Token]) -> Option<Expr> {
        if body.len() > 6 {
            return None;
        }
        let span = body.first()?.span.to(body.last()?.span);
        let kind = match body {
            [number] if number.kind == Kind::Number => {
                literal::number(self.symbols.text(number), self.options.language).ok()?
            }
            [sign, rest @ ..] if matches!(sign.kind, Kind::Minus | Kind::Plus) => {
                let op = if sign.kind == Kind::Minus { UnaryOp::Negate } else { UnaryOp::Plus };
                ExprKind::Unary(op, Box::new(self.number_value(rest)?))
            }
            [open, inner @ .., close]
                if (open.kind, close.kind) == (Kind::OpenParen, Kind::CloseParen) =>
            {
                ExprKind::Parenthesized(Box::new(self.number_value(inner)?))
            }
            _ => return None,
        };
        Some(Expr { kind, span })
    }

    /// Takes the comments above a `#define` and on its line.
    fn define_notes(&mut self, line: &Line) -> Notes {
        let blank_line_before = std::mem::take(&mut self.blank_line);
        let (last, others) = line.comments.split_last().unzip();
        others.into_iter().flatten().for_each(|comment| self.keep_comment(comment, false));
        let place = self.out.tokens.len();
        let comments = &mut self.out.comments;
        let earlier = comments.iter().rposition(|kept| kept.place != place || kept.follows_code);
        let above = comments.drain(earlier.map_or(0, |index| index + 1)..);
        let before = above.map(|placed| placed.comment).collect();
        let after = last.map(|comment| lexer::comment_text(self.written(comment.span)));
        Notes { before, blank_line_before, after }
    }
}
