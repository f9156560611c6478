//! The expression of an `#if`.

use shaderport_source::Failed;

use super::Preprocessor;
use super::directive::Line;
use crate::ast::{BinaryOp, ExprKind};
use crate::limits::MAX_NESTING;
use crate::parser::binary_operator;
use crate::token::{Kind, Symbols, Token};
use crate::words::Word;
use crate::{Language, literal};

impl Preprocessor<'_> {
    pub(super) fn condition(&mut self, line: &Line) -> Result<bool, Failed> {
        self.in_condition = true;
        let expanded = self.expand_apart(&line.operands, line.head);
        self.in_condition = false;
        let tokens = self.spelled_out(&expanded?);
        let (symbols, language) = (&self.symbols, self.options.language);
        let mut reader = Reader { rest: &tokens, symbols, language, depth: 0, is_skipped: false };
        match reader.whole() {
            Ok(value) => Ok(value.is_true()),
            Err(reason) => self.report(line.error(reason)).map(|()| false),
        }
    }
}

/// The precedence of `&&`, the tightest of the logical operators.
const LOGICAL: u8 = 3;

/// Only Godot's conditions hold floats.
#[derive(Clone, Copy)]
enum Value {
    Int(i64),
    Float(f64),
}

impl Value {
    fn float(self) -> f64 {
        match self {
            Self::Int(value) => value as f64,
            Self::Float(value) => value,
        }
    }

    fn is_true(self) -> bool {
        self.float() != 0.0
    }
}

impl From<bool> for Value {
    fn from(value: bool) -> Self {
        Self::Int(value.into())
    }
}

struct Reader<'a> {
    rest: &'a [Token],
    symbols: &'a Symbols,
    language: Language,
    depth: u32,
    /// In an operand whose value does not count, which may therefore divide by zero.
    is_skipped: bool,
}

impl Reader<'_> {
    fn whole(&mut self) -> Result<Value, String> {
        let value = self.conditional()?;
        if self.rest.is_empty() { Ok(value) } else { Err(self.unexpected()) }
    }

    fn unexpected(&self) -> String {
        match self.rest.first() {
            Some(token) => format!("unexpected `{}` in the condition", self.symbols.text(token)),
            None => "the condition is incomplete".into(),
        }
    }

    /// Godot's conditions are GDScript's expressions, which may spell operators as words.
    fn next_kind(&self) -> Option<Kind> {
        let token = self.rest.first()?;
        Some(match (self.language, self.symbols.text(token)) {
            (Language::Godot4, "and") => Kind::AmpAmp,
            (Language::Godot4, "or") => Kind::BarBar,
            _ => token.kind,
        })
    }

    fn eat(&mut self, kind: Kind) -> bool {
        let is_next = self.rest.first().is_some_and(|token| token.kind == kind);
        self.rest = &self.rest[usize::from(is_next)..];
        is_next
    }

    fn expect(&mut self, kind: Kind) -> Result<(), String> {
        if self.eat(kind) { Ok(()) } else { Err(self.unexpected()) }
    }

    fn operand(
        &mut self,
        counts: bool,
        read: impl FnOnce(&mut Self) -> Result<Value, String>,
    ) -> Result<Value, String> {
        if self.depth >= MAX_NESTING {
            return Err(format!("the condition is nested over the limit of {MAX_NESTING} levels"));
        }
        let outer = (self.depth, self.is_skipped);
        (self.depth, self.is_skipped) = (self.depth + 1, self.is_skipped || !counts);
        let value = read(self);
        (self.depth, self.is_skipped) = outer;
        value
    }

    fn conditional(&mut self) -> Result<Value, String> {
        let test = self.binary(0)?;
        if self.language.is_godot() || !self.eat(Kind::Question) {
            return Ok(test);
        }
        let accept = self.operand(test.is_true(), Self::conditional)?;
        self.expect(Kind::Colon)?;
        let reject = self.operand(!test.is_true(), Self::conditional)?;
        Ok(if test.is_true() { accept } else { reject })
    }

    fn binary(&mut self, loosest: u8) -> Result<Value, String> {
        let mut left = self.unary()?;
        while let Some((op, precedence)) = self.next_kind().and_then(binary_operator)
            && precedence > loosest
        {
            self.rest = &self.rest[1..];
            let counts = match op {
                BinaryOp::And => left.is_true(),
                BinaryOp::Or => !left.is_true(),
                _ => true,
            };
            let right = self.operand(counts, |reader| reader.binary(precedence))?;
            left = match apply(op, left, right) {
                Err(_) if self.is_skipped => left,
                result => result?,
            };
        }
        Ok(left)
    }

    fn unary(&mut self) -> Result<Value, String> {
        let Some((token, rest)) = self.rest.split_first() else { return Err(self.unexpected()) };
        let before = std::mem::replace(&mut self.rest, rest);
        let text = self.symbols.text(token);
        let is_godot = self.language.is_godot();
        Ok(match token.kind {
            Kind::Plus => self.operand(true, Self::unary)?,
            Kind::Minus => {
                apply(BinaryOp::Subtract, Value::Int(0), self.operand(true, Self::unary)?)?
            }
            Kind::Tilde => {
                apply(BinaryOp::BitXor, Value::Int(-1), self.operand(true, Self::unary)?)?
            }
            Kind::Not => (!self.operand(true, Self::unary)?.is_true()).into(),
            Kind::OpenParen => {
                let value = self.operand(true, Self::conditional)?;
                self.expect(Kind::CloseParen)?;
                value
            }
            Kind::Number => match literal::number(text, self.language)? {
                ExprKind::Int { bits, .. } => Value::Int(bits.into()),
                ExprKind::Float { value, .. } if is_godot => Value::Float(value),
                _ => return Err(format!("a condition takes only integers, not `{text}`")),
            },
            _ if is_godot && matches!(token.word, Word::True | Word::False) => {
                (token.word == Word::True).into()
            }
            _ if is_godot && text == "not" => {
                (!self.operand(true, |reader| reader.binary(LOGICAL))?.is_true()).into()
            }
            _ if is_godot && token.is_word() => return Err(format!("`{text}` is not defined")),
            _ if token.is_word() => Value::Int(0),
            _ => {
                self.rest = before;
                return Err(self.unexpected());
            }
        })
    }
}

fn apply(op: BinaryOp, left: Value, right: Value) -> Result<Value, &'static str> {
    use BinaryOp::*;
    let (x, y) = (left.float(), right.float());
    Ok(match (op, left, right) {
        (And, ..) => (left.is_true() && right.is_true()).into(),
        (Or, ..) => (left.is_true() || right.is_true()).into(),
        (Xor, ..) => (left.is_true() != right.is_true()).into(),
        (Less, ..) => (x < y).into(),
        (LessEqual, ..) => (x <= y).into(),
        (Greater, ..) => (x > y).into(),
        (GreaterEqual, ..) => (x >= y).into(),
        (Equal, ..) => (x == y).into(),
        (NotEqual, ..) => (x != y).into(),
        (Divide | Remainder, Value::Int(_), Value::Int(0)) => {
            return Err("the condition divides by zero");
        }
        (_, Value::Int(a), Value::Int(b)) => Value::Int(match op {
            Add => a.wrapping_add(b),
            Subtract => a.wrapping_sub(b),
            Multiply => a.wrapping_mul(b),
            Divide => a.wrapping_div(b),
            Remainder => a.wrapping_rem(b),
            ShiftLeft => a.wrapping_shl(b as u32),
            ShiftRight => a.wrapping_shr(b as u32),
            BitAnd => a & b,
            BitOr => a | b,
            _ => a ^ b,
        }),
        (Add, ..) => Value::Float(x + y),
        (Subtract, ..) => Value::Float(x - y),
        (Multiply, ..) => Value::Float(x * y),
        (Divide, ..) => Value::Float(x / y),
        _ => return Err("this operator takes only integers"),
    })
}
