//! Statements and blocks.

use shaderport_source::{Notes, Span};

use super::{Parsed, Parser};
use crate::Language;
use crate::ast::{Block, Case, Expr, ExprKind, Ident, Loop, Stmt, StmtKind, UnaryOp};
use crate::token::Kind;
use crate::words::Word;

/// What a loop tests before each round.
enum Test {
    Expression(Expr),
    /// `bool more = next()`, as statements that start the body.
    Declared(Vec<Stmt>),
    Nothing,
}

impl Parser<'_> {
    pub(super) fn block(&mut self) -> Parsed<Block> {
        self.expect(Kind::OpenBrace)?;
        let block = self.nested(|parser| Ok(parser.statements()))?;
        self.expect(Kind::CloseBrace)?;
        Ok(block)
    }

    /// All up to a closing brace or the end.
    pub(super) fn statements(&mut self) -> Block {
        let mut block = self.statements_until(|_| false);
        self.comments_before(self.position, &mut block.closing);
        block
    }

    fn statements_until(&mut self, stops: fn(Word) -> bool) -> Block {
        let mut block = Block::default();
        while !self.at(Kind::CloseBrace) && !self.at(Kind::End) && !stops(self.token().word) {
            let start = self.position;
            match self.statement() {
                Ok(statement) => block.statements.push(statement),
                Err(_) => self.recover(start),
            }
        }
        block
    }

    fn statement(&mut self) -> Parsed<Stmt> {
        let start = self.token().span;
        let mut notes = self.open_notes();
        self.skip_attributes();
        let kind = match self.token().word {
            Word::If => self.if_statement(),
            Word::For => self.for_statement(),
            Word::While => self.while_statement(),
            Word::Do => self.do_statement(),
            Word::Switch => self.switch_statement(),
            Word::Break | Word::Continue | Word::Return | Word::Discard => self.jump(),
            _ if self.at(Kind::OpenBrace) => self.block().map(StmtKind::Block),
            _ => self.simple_statement(),
        }?;
        self.close_notes(&mut notes);
        Ok(Stmt { kind, span: self.since(start), notes })
    }

    /// `[[unroll]]` and the like, which change no value.
    pub(super) fn skip_attributes(&mut self) {
        if self.at(Kind::OpenBracket)
            && self.ahead(1).kind == Kind::OpenBracket
            && self.language == Language::Glsl
        {
            self.position += self.past_brackets(0);
        }
    }

    /// A declaration, an expression or nothing, with its `;`.
    fn simple_statement(&mut self) -> Parsed<StmtKind> {
        let kind = if self.at(Kind::Semicolon) {
            self.refuse_in_godot3(self.token().span, "an empty statement");
            StmtKind::Empty
        } else if self.skip_precision()? {
            StmtKind::Empty
        } else if self.at_declaration() {
            let declaration = self.declaration()?;
            self.check_godot_local(&declaration);
            StmtKind::Declaration(Box::new(declaration))
        } else {
            let expression = self.expression()?;
            // Godot 3 overlooks a missing `;` at the end of an inner block.
            if self.language == Language::Godot3 && self.nesting > 1 && self.at(Kind::CloseBrace) {
                return Ok(StmtKind::Expr(expression));
            }
            StmtKind::Expr(expression)
        };
        self.expect(Kind::Semicolon)?;
        Ok(kind)
    }

    fn body(&mut self) -> Parsed<Block> {
        if self.at(Kind::OpenBrace) {
            return self.block();
        }
        Ok(block_of(self.nested(Self::statement)?))
    }

    fn parenthesized(&mut self) -> Parsed<Expr> {
        self.expect(Kind::OpenParen)?;
        let inner = self.expression()?;
        self.expect(Kind::CloseParen)?;
        Ok(inner)
    }

    fn if_statement(&mut self) -> Parsed<StmtKind> {
        self.advance();
        let condition = self.parenthesized()?;
        self.skip_attributes();
        let accept = self.body()?;
        let reject = match self.eat_word(Word::Else) {
            true if self.token().word == Word::If => Some(block_of(self.deeper(Self::statement)?)),
            true => Some(self.body()?),
            false => None,
        };
        Ok(StmtKind::If { condition, accept, reject })
    }

    fn for_statement(&mut self) -> Parsed<StmtKind> {
        let keyword = self.advance().span;
        self.expect(Kind::OpenParen)?;
        let start = self.token().span;
        let init = match self.eat(Kind::Semicolon) {
            true => None,
            false => Some(bare(self.simple_statement()?, self.since(start))),
        };
        let test = if self.at(Kind::Semicolon) { Test::Nothing } else { self.test()? };
        self.expect(Kind::Semicolon)?;
        let mut step = None;
        if !self.at(Kind::CloseParen) {
            let first = self.assignment()?;
            step = Some(self.comma_chain(first)?);
        }
        self.expect(Kind::CloseParen)?;
        let mut parsed = self.loop_body(test)?;
        (parsed.is_while, parsed.init, parsed.step) = (false, init, step);
        self.check_godot_for(&parsed, keyword);
        Ok(StmtKind::Loop(parsed))
    }

    fn while_statement(&mut self) -> Parsed<StmtKind> {
        self.advance();
        self.expect(Kind::OpenParen)?;
        let test = match self.language {
            Language::Glsl => self.test()?,
            _ => Test::Expression(self.expression()?),
        };
        self.expect(Kind::CloseParen)?;
        self.loop_body(test).map(StmtKind::Loop)
    }

    fn test(&mut self) -> Parsed<Test> {
        if self.language == Language::Godot4 {
            let first = self.assignment()?;
            return self.comma_chain(first).map(Test::Expression);
        }
        if self.language != Language::Glsl || !self.at_declaration() {
            return self.expression().map(Test::Expression);
        }
        let start = self.token().span;
        let declaration = self.declaration()?;
        let span = self.since(start);
        let name = match &declaration.declarators[..] {
            [only] if only.value.is_some() => only.name.name.clone(),
            _ => return Err(self.error(span, "a condition declares one variable, with a value")),
        };
        let tested = Box::new(Expr { kind: ExprKind::Name(name), span });
        let stop = only_if(ExprKind::Unary(UnaryOp::Not, tested), StmtKind::Break, span);
        let declared = StmtKind::Declaration(Box::new(declaration));
        Ok(Test::Declared(vec![bare(declared, span), bare(stop, span)]))
    }

    fn loop_body(&mut self, test: Test) -> Parsed<Box<Loop>> {
        let mut body = self.body()?;
        let condition = match test {
            Test::Expression(condition) => Some(condition),
            Test::Declared(opening) => {
                let always = Expr { kind: ExprKind::Bool(true), span: opening[0].span };
                body.statements.splice(0..0, opening);
                Some(always)
            }
            Test::Nothing => None,
        };
        Ok(Box::new(Loop { is_while: true, init: None, condition, step: None, body }))
    }

    fn do_statement(&mut self) -> Parsed<StmtKind> {
        self.advance();
        let body = self.body()?;
        if !self.eat_word(Word::While) {
            return Err(self.expected("`while`"));
        }
        let condition = self.parenthesized()?;
        self.expect(Kind::Semicolon)?;
        Ok(StmtKind::DoWhile { body, condition })
    }

    fn switch_statement(&mut self) -> Parsed<StmtKind> {
        self.advance();
        let selector = self.parenthesized()?;
        self.expect(Kind::OpenBrace)?;
        let mut cases = Vec::new();
        while !self.at(Kind::CloseBrace) {
            cases.push(self.nested(Self::case)?);
        }
        match cases.last_mut() {
            Some(last) => self.comments_before(self.position, &mut last.body.closing),
            None => self.refuse_in_godot(self.token().span, "a `switch` without cases"),
        }
        self.advance();
        Ok(StmtKind::Switch { selector, cases })
    }

    fn case(&mut self) -> Parsed<Case> {
        let start = self.token().span;
        let mut notes = self.open_notes();
        let label = if self.eat_word(Word::Case) {
            Some(self.expression()?)
        } else if self.eat_word(Word::Default) {
            None
        } else {
            return Err(self.expected("`case`, `default` or `}`"));
        };
        self.expect(Kind::Colon)?;
        let span = self.since(start);
        self.close_notes(&mut notes);
        let body = self.statements_until(|word| matches!(word, Word::Case | Word::Default));
        Ok(Case { label, body, span, notes })
    }

    fn jump(&mut self) -> Parsed<StmtKind> {
        let keyword = self.advance();
        let has_value = !self.at(Kind::Semicolon);
        let kind = match keyword.word {
            Word::Break => StmtKind::Break,
            Word::Continue => StmtKind::Continue,
            Word::Return if has_value => StmtKind::Return(Some(self.expression()?)),
            Word::Return => StmtKind::Return(None),
            // Cg's `discard` may take a condition, of which any component counts.
            _ if has_value && self.language == Language::Cg => {
                let any = Ident { name: "any".into(), span: keyword.span };
                let condition = ExprKind::Call(any, vec![self.expression()?]);
                only_if(condition, StmtKind::Discard, self.since(keyword.span))
            }
            _ => StmtKind::Discard,
        };
        self.expect(Kind::Semicolon)?;
        Ok(kind)
    }
}

fn bare(kind: StmtKind, span: Span) -> Stmt {
    Stmt { kind, span, notes: Notes::default() }
}

fn block_of(statement: Stmt) -> Block {
    Block { statements: vec![statement], closing: Vec::new() }
}

fn only_if(condition: ExprKind, then: StmtKind, span: Span) -> StmtKind {
    let condition = Expr { kind: condition, span };
    StmtKind::If { condition, accept: block_of(bare(then, span)), reject: None }
}
