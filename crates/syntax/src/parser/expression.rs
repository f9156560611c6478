//! Expressions. Each function leaves the height of its result in `Parser::height`.

use shaderport_source::Span;

use super::{Parsed, Parser};
use crate::ast::{BinaryOp, Expr, ExprKind, Ident, TypeBase, UnaryOp};
use crate::token::Kind;
use crate::words::Word;
use crate::{Language, literal};

/// The operator, and how tightly it binds.
pub(crate) fn binary_operator(kind: Kind) -> Option<(BinaryOp, u8)> {
    Some(match kind {
        Kind::BarBar => (BinaryOp::Or, 1),
        Kind::CaretCaret => (BinaryOp::Xor, 2),
        Kind::AmpAmp => (BinaryOp::And, 3),
        Kind::Bar => (BinaryOp::BitOr, 4),
        Kind::Caret => (BinaryOp::BitXor, 5),
        Kind::Amp => (BinaryOp::BitAnd, 6),
        Kind::Equal => (BinaryOp::Equal, 7),
        Kind::NotEqual => (BinaryOp::NotEqual, 7),
        Kind::Less => (BinaryOp::Less, 8),
        Kind::LessEqual => (BinaryOp::LessEqual, 8),
        Kind::Greater => (BinaryOp::Greater, 8),
        Kind::GreaterEqual => (BinaryOp::GreaterEqual, 8),
        Kind::ShiftLeft => (BinaryOp::ShiftLeft, 9),
        Kind::ShiftRight => (BinaryOp::ShiftRight, 9),
        Kind::Plus => (BinaryOp::Add, 10),
        Kind::Minus => (BinaryOp::Subtract, 10),
        Kind::Star => (BinaryOp::Multiply, 11),
        Kind::Slash => (BinaryOp::Divide, 11),
        Kind::Percent => (BinaryOp::Remainder, 11),
        _ => return None,
    })
}

fn assignment_operator(kind: Kind) -> Option<Option<BinaryOp>> {
    Some(Some(match kind {
        Kind::Assign => return Some(None),
        Kind::PlusAssign => BinaryOp::Add,
        Kind::MinusAssign => BinaryOp::Subtract,
        Kind::StarAssign => BinaryOp::Multiply,
        Kind::SlashAssign => BinaryOp::Divide,
        Kind::PercentAssign => BinaryOp::Remainder,
        Kind::AmpAssign => BinaryOp::BitAnd,
        Kind::BarAssign => BinaryOp::BitOr,
        Kind::CaretAssign => BinaryOp::BitXor,
        Kind::ShiftLeftAssign => BinaryOp::ShiftLeft,
        Kind::ShiftRightAssign => BinaryOp::ShiftRight,
        _ => return None,
    }))
}

fn prefix_operator(kind: Kind) -> Option<UnaryOp> {
    Some(match kind {
        Kind::Plus => UnaryOp::Plus,
        Kind::Minus => UnaryOp::Negate,
        Kind::Not => UnaryOp::Not,
        Kind::Tilde => UnaryOp::BitNot,
        Kind::PlusPlus => UnaryOp::PreIncrement,
        Kind::MinusMinus => UnaryOp::PreDecrement,
        _ => return None,
    })
}

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> Parsed<Expr> {
        let first = self.assignment()?;
        if self.at(Kind::Comma) {
            self.refuse_in_godot(self.token().span, "the comma operator");
        }
        self.comma_chain(first)
    }

    pub(super) fn comma_chain(&mut self, mut left: Expr) -> Parsed<Expr> {
        while self.eat(Kind::Comma) {
            let (start, height) = (left.span, self.height);
            let right = self.assignment()?;
            left = self.node(ExprKind::Comma(Box::new(left), Box::new(right)), start, height)?;
        }
        Ok(left)
    }

    /// An expression or a list in braces.
    pub(super) fn initializer(&mut self) -> Parsed<Expr> {
        let start = self.token().span;
        if self.language.is_godot() || !self.eat(Kind::OpenBrace) {
            return self.assignment();
        }
        let elements = self.list(Kind::CloseBrace)?;
        self.node(ExprKind::List(elements), start, 0)
    }

    /// An expression without a comma operator.
    pub(super) fn assignment(&mut self) -> Parsed<Expr> {
        // An argument is often one token, with no operator to look for.
        if matches!(self.ahead(1).kind, Kind::Comma | Kind::CloseParen)
            && matches!(self.token().kind, Kind::Name | Kind::Number)
        {
            return self.primary();
        }
        let left = self.binary(0)?;
        let (start, height) = (left.span, self.height);
        if self.eat(Kind::Question) {
            return self.conditional(left);
        }
        let Some(op) = assignment_operator(self.token().kind) else { return Ok(left) };
        self.advance();
        let value = self.deeper(Self::assignment)?;
        self.node(ExprKind::Assign(op, Box::new(left), Box::new(value)), start, height)
    }

    /// The arguments after a `(`.
    pub(super) fn arguments(&mut self) -> Parsed<Vec<Expr>> {
        if self.at_void_list() {
            self.advance();
        }
        self.list(Kind::CloseParen)
    }

    pub(super) fn at_void_list(&self) -> bool {
        self.ahead(1).kind == Kind::CloseParen && self.symbols.text(self.token()) == "void"
    }

    /// Makes a node that ends here, over the last expression parsed and others of `height`.
    pub(super) fn node(&mut self, kind: ExprKind, start: Span, height: u32) -> Parsed<Expr> {
        self.height = self.height.max(height) + 1;
        self.check_depth(self.height)?;
        Ok(Expr { kind, span: self.since(start) })
    }

    fn list(&mut self, close: Kind) -> Parsed<Vec<Expr>> {
        let in_braces = close == Kind::CloseBrace;
        let read = if in_braces { Self::initializer } else { Self::assignment };
        let (mut elements, mut height) = (Vec::new(), 0);
        while !self.eat(close) {
            if !elements.is_empty() && !self.eat(Kind::Comma) {
                return Err(self.expected(&format!("`,` or `{}`", close.text())));
            }
            if in_braces && self.at(close) {
                self.refuse_in_godot(self.previous_span(), "a comma after the last element");
                continue;
            }
            elements.push(self.nested(read)?);
            height = height.max(self.height);
            // The arguments of `emitVertex`, which only a geometry program reaches, have semantics.
            if self.language == Language::Cg && self.at(Kind::Colon) {
                self.nested(Self::semantics)?;
            }
        }
        self.height = height;
        Ok(elements)
    }

    fn conditional(&mut self, test: Expr) -> Parsed<Expr> {
        let (start, mut height) = (test.span, self.height);
        let accept = self.nested(Self::expression)?;
        height = height.max(self.height);
        self.expect(Kind::Colon)?;
        let reject = self.deeper(Self::assignment)?;
        for branch in [&accept, &reject] {
            if matches!(branch.kind, ExprKind::Conditional(_)) {
                self.refuse_in_godot3(branch.span, "`?:` inside `?:` without parentheses");
            }
        }
        self.node(ExprKind::Conditional(Box::new([test, accept, reject])), start, height)
    }

    fn binary(&mut self, loosest: u8) -> Parsed<Expr> {
        let mut left = self.unary()?;
        while let Some((op, precedence)) = binary_operator(self.token().kind)
            && precedence > loosest
        {
            let operator = self.advance();
            if op == BinaryOp::Xor {
                self.refuse_in_godot(operator.span, "the operator `^^`");
            }
            let (start, height) = (left.span, self.height);
            let right = self.deeper(|parser| parser.binary(precedence))?;
            left =
                self.node(ExprKind::Binary(op, Box::new(left), Box::new(right)), start, height)?;
        }
        Ok(left)
    }

    pub(super) fn unary(&mut self) -> Parsed<Expr> {
        let start = self.token().span;
        if let Some(op) = prefix_operator(self.token().kind) {
            self.advance();
            let operand = self.nested(Self::unary)?;
            return self.node(ExprKind::Unary(op, Box::new(operand)), start, 0);
        }
        if self.language == Language::Cg && self.at_cast() {
            return self.cast();
        }
        let mut value = self.primary()?;
        while matches!(
            self.token().kind,
            Kind::Dot | Kind::OpenBracket | Kind::PlusPlus | Kind::MinusMinus
        ) {
            value = self.postfix(Box::new(value))?;
        }
        Ok(value)
    }

    fn postfix(&mut self, object: Box<Expr>) -> Parsed<Expr> {
        let (start, height) = (object.span, self.height);
        let kind = match self.advance().kind {
            Kind::PlusPlus => ExprKind::Unary(UnaryOp::PostIncrement, object),
            Kind::MinusMinus => ExprKind::Unary(UnaryOp::PostDecrement, object),
            Kind::OpenBracket => {
                let index = self.nested(Self::expression)?;
                self.expect(Kind::CloseBracket)?;
                ExprKind::Index(object, Box::new(index))
            }
            _ => {
                let name = self.name("a member or a swizzle")?;
                match self.eat(Kind::OpenParen) {
                    true => ExprKind::MethodCall(object, name, self.arguments()?),
                    false => ExprKind::Field(object, name),
                }
            }
        };
        self.node(kind, start, height)
    }

    fn primary(&mut self) -> Parsed<Expr> {
        let token = *self.token();
        self.height = 0;
        let kind = match (token.kind, token.word) {
            (_, Word::SamplerState) if self.ahead(1).kind == Kind::OpenBrace => {
                self.advance();
                ExprKind::SamplerState(self.nested(Self::states)?)
            }
            (Kind::Name, _) => self.named()?,
            (_, Word::Signed | Word::Unsigned) => self.constructor()?,
            (Kind::OpenParen, _) => {
                self.advance();
                let inner = self.nested(Self::expression)?;
                self.expect(Kind::CloseParen)?;
                ExprKind::Parenthesized(Box::new(inner))
            }
            // In Godot a list is an array wherever it stands.
            (Kind::OpenBrace, _) if self.language.is_godot() => {
                self.advance();
                ExprKind::List(self.list(Kind::CloseBrace)?)
            }
            _ => self.literal()?,
        };
        self.node(kind, token.span, 0)
    }

    fn literal(&mut self) -> Parsed<ExprKind> {
        let token = *self.token();
        let text = self.symbols.text(&token);
        let kind = match (token.kind, token.word) {
            (Kind::Number, _) => literal::number(text, self.language)
                .map_err(|reason| self.error(token.span, reason))?,
            (Kind::Define, _) => ExprKind::Define(token.symbol as usize),
            (Kind::String, _) => ExprKind::String(text[1..text.len() - 1].into()),
            (_, Word::True) => ExprKind::Bool(true),
            (_, Word::False) => ExprKind::Bool(false),
            _ => return Err(self.expected("an expression")),
        };
        self.advance();
        Ok(kind)
    }

    /// A variable, a call or a constructor.
    fn named(&mut self) -> Parsed<ExprKind> {
        if self.ahead(1).kind == Kind::OpenBracket
            && self.ahead(self.past_brackets(1)).kind == Kind::OpenParen
        {
            return self.constructor();
        }
        let name = self.take_ident();
        Ok(match self.eat(Kind::OpenParen) {
            true => ExprKind::Call(name, self.arguments()?),
            false => ExprKind::Name(name.name),
        })
    }

    /// A constructor of a type that is more than one word.
    fn constructor(&mut self) -> Parsed<ExprKind> {
        let ty = self.type_spec()?;
        let size_height = self.height;
        self.expect(Kind::OpenParen)?;
        let arguments = self.arguments()?;
        self.height = self.height.max(size_height);
        Ok(match ty.base {
            TypeBase::Named(name) if ty.dimensions.is_empty() => {
                ExprKind::Call(Ident { name, span: ty.span }, arguments)
            }
            _ => ExprKind::ArrayConstructor(Box::new(ty), arguments),
        })
    }
}
