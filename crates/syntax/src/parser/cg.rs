//! What only Cg has: casts, semantics, profiles, annotations, techniques and states.

use super::{Parsed, Parser};
use crate::Language;
use crate::ast::{
    Annotation, Declaration, Expr, ExprKind, Function, Ident, Item, ItemKind, State, Technique,
    TechniquePass, TypeBase, TypeSpec,
};
use crate::token::{Kind, Token};
use crate::words::{Word, is_cg_numeric_type};

impl Parser<'_> {
    pub(super) fn at_cast(&self) -> bool {
        if !self.at(Kind::OpenParen) {
            return false;
        }
        let inner = self.ahead(1);
        if matches!(inner.word, Word::Qualifier(_) | Word::Struct | Word::Signed | Word::Unsigned) {
            return self.ahead(3).kind != Kind::OpenParen || self.ahead(2).kind != Kind::Name;
        }
        if inner.kind != Kind::Name {
            return false;
        }
        let close = self.past_brackets(2);
        if self.ahead(close).kind != Kind::CloseParen {
            return false;
        }
        let next = self.ahead(close + 1);
        match next.kind {
            Kind::Name
            | Kind::Number
            | Kind::Define
            | Kind::OpenParen
            | Kind::Not
            | Kind::Tilde => true,
            Kind::Keyword => matches!(next.word, Word::True | Word::False | Word::Unsigned),
            // Only here does it matter whether the name is a type's: `(a) - b`.
            Kind::Plus | Kind::Minus | Kind::PlusPlus | Kind::MinusMinus => {
                is_cg_numeric_type(self.symbols.text(inner))
                    || self.type_names.contains(&inner.symbol)
            }
            _ => false,
        }
    }

    pub(super) fn cast(&mut self) -> Parsed<Expr> {
        let start = self.advance().span;
        self.qualifiers()?;
        let ty = self.type_spec()?;
        let height = self.height;
        self.expect(Kind::CloseParen)?;
        let value = self.nested(Self::unary)?;
        self.node(ExprKind::Cast(Box::new(ty), Box::new(value)), start, height)
    }

    /// Whether a name stands before a function's type, as in `arbfp1 float4 shade(`.
    pub(super) fn at_profile(&self) -> bool {
        if self.language != Language::Cg || !self.at(Kind::Name) || self.token().word == Word::Class
        {
            return false;
        }
        let mut ty = 1;
        while matches!(self.ahead(ty).word, Word::Qualifier(_) | Word::Signed | Word::Unsigned) {
            ty += 1;
        }
        self.ahead(ty).kind == Kind::Name
            && self.ahead(self.past_brackets(ty + 1)).kind == Kind::Name
            && !is_cg_numeric_type(self.symbols.text(self.token()))
    }

    pub(super) fn at_method_owner(&self) -> bool {
        use Kind::{Colon, Name, OpenParen};
        self.language == Language::Cg
            && self.nesting == 0
            && [0, 1, 2, 3, 4].map(|at| self.ahead(at).kind)
                == [Name, Colon, Colon, Name, OpenParen]
    }

    /// Makes a method that is defined outside its struct one of the struct's own.
    pub(super) fn move_into_struct(
        &mut self,
        method: &mut Item,
        owner: &Ident,
        earlier: &mut [Item],
    ) {
        let ItemKind::Function(function) = std::mem::replace(&mut method.kind, ItemKind::Empty)
        else {
            return;
        };
        let definition = earlier.iter_mut().rev().find_map(|item| match &mut item.kind {
            ItemKind::Declaration(Declaration {
                ty: TypeSpec { base: TypeBase::Struct(definition), .. },
                ..
            }) if definition.name.as_ref().is_some_and(|name| name.name == owner.name) => {
                Some(definition)
            }
            _ => None,
        });
        let is_its_prototype = |other: &&mut Function| {
            other.body.is_none()
                && other.name.name == function.name.name
                && other.parameters.len() == function.parameters.len()
        };
        match definition.and_then(|definition| definition.methods.iter_mut().find(is_its_prototype))
        {
            Some(prototype) => *prototype = function,
            None => _ = self.error(owner.span, format!("`{}` declares no such method", owner.name)),
        }
    }

    /// Passes over a geometry or tessellation function, so that the file's other programs work.
    pub(super) fn skip_other_stage(&mut self) -> bool {
        if self.language != Language::Cg {
            return false;
        }
        let rest = &self.stream.tokens[self.position..];
        let ends = |token: &Token| matches!(token.kind, Kind::OpenBrace | Kind::Semicolon);
        let heading = &rest[..rest.iter().position(ends).unwrap_or(0)];
        let Some(open @ 1..) = heading.iter().position(|token| token.kind == Kind::OpenParen)
        else {
            return false;
        };
        let is_marked = heading.windows(2).any(|pair| {
            pair[0].word == Word::OtherStage && (pair[1].is_word() || pair[1].kind == Kind::Less)
        });
        if !is_marked || heading[open - 1].kind != Kind::Name {
            return false;
        }
        let name = heading[open - 1];
        self.other_stages.push(Ident { name: self.symbols.name(&name), span: name.span });
        self.position += heading.len();
        let mut braces = 0;
        loop {
            match self.advance().kind {
                Kind::OpenBrace => braces += 1,
                Kind::CloseBrace => braces -= 1,
                Kind::End => braces = 0,
                _ => {}
            }
            if braces == 0 {
                self.comments_before(self.position - 1, &mut Vec::new());
                return true;
            }
        }
    }

    /// Each `: SEMANTIC` or `: register(..)`. `state.light[0].position` gives the name
    /// `state.light.position` and the argument 0.
    pub(super) fn semantics(&mut self) -> Parsed<Vec<Annotation>> {
        let mut annotations = Vec::new();
        while self.eat(Kind::Colon) {
            let first = self.word("a semantic")?;
            let mut name = first.name.to_string();
            let mut arguments = Vec::new();
            if self.eat(Kind::OpenParen) {
                arguments = self.arguments()?;
            }
            loop {
                if self.eat(Kind::Dot) {
                    name.push('.');
                    name += &self.word("the rest of the semantic")?.name;
                } else if let Some(index) = self.optional_index()? {
                    arguments.push(index);
                } else {
                    break;
                }
            }
            let name = Ident { name: name.into(), span: self.since(first.span) };
            annotations.push(Annotation { name, arguments });
        }
        self.skip_annotations()?;
        Ok(annotations)
    }

    fn optional_index(&mut self) -> Parsed<Option<Expr>> {
        if !self.eat(Kind::OpenBracket) {
            return Ok(None);
        }
        let index = self.nested(Self::expression)?;
        self.expect(Kind::CloseBracket)?;
        Ok(Some(index))
    }

    /// Passes over `< string label = "x"; >`, which only an effect's host reads.
    fn skip_annotations(&mut self) -> Parsed<()> {
        if !self.eat(Kind::Less) {
            return Ok(());
        }
        loop {
            match self.token().kind {
                Kind::Greater => return self.expect(Kind::Greater),
                Kind::GreaterEqual => {
                    self.stream.tokens[self.position].kind = Kind::Assign;
                    return Ok(());
                }
                Kind::End => return self.expect(Kind::Greater),
                _ => while !matches!(self.advance().kind, Kind::Semicolon | Kind::End) {},
            }
        }
    }

    /// The words of effects ignore case.
    fn at_effect_word(&self, word: &str) -> bool {
        self.at(Kind::Name) && self.symbols.text(self.token()).eq_ignore_ascii_case(word)
    }

    pub(super) fn at_technique(&self) -> bool {
        self.language == Language::Cg
            && (self.at_effect_word("technique") || self.at_effect_word("technique10"))
    }

    pub(super) fn technique(&mut self) -> Parsed<Technique> {
        let name = self.effect_heading()?;
        self.expect(Kind::OpenBrace)?;
        let mut passes = Vec::new();
        while !self.eat(Kind::CloseBrace) {
            if !self.at_effect_word("pass") {
                return Err(self.expected("`pass` or `}`"));
            }
            passes.push(TechniquePass { name: self.effect_heading()?, states: self.states()? });
            self.eat(Kind::Semicolon);
        }
        Ok(Technique { name, passes })
    }

    /// `technique` or `pass`, and the name if there is one.
    fn effect_heading(&mut self) -> Parsed<Option<Ident>> {
        self.advance();
        let name = self.token().is_word().then(|| self.take_ident());
        self.skip_annotations()?;
        Ok(name)
    }

    /// `{ Name = value; .. }`
    pub(super) fn states(&mut self) -> Parsed<Vec<State>> {
        self.expect(Kind::OpenBrace)?;
        let (mut states, mut height) = (Vec::new(), 0);
        while !self.eat(Kind::CloseBrace) {
            states.push(self.state()?);
            height = height.max(self.height);
            if !self.at(Kind::CloseBrace) {
                self.expect(Kind::Semicolon)?;
            }
        }
        self.height = height;
        Ok(states)
    }

    fn state(&mut self) -> Parsed<State> {
        let name = self.word("a state's name")?;
        let index = self.optional_index()?;
        self.expect(Kind::Assign)?;
        let mut compile = None;
        if self.at_effect_word("compile") {
            self.advance();
            compile = Some(self.name("a profile")?);
            // Options for the compiler.
            self.eat(Kind::String);
        }
        if self.at_effect_word("asm") {
            return Err(self.error(self.token().span, "assembly programs are not supported"));
        }
        let value = if self.eat(Kind::Less) {
            let texture = self.name("a texture")?;
            self.expect(Kind::Greater)?;
            Expr { kind: ExprKind::Name(texture.name), span: texture.span }
        } else {
            self.initializer()?
        };
        Ok(State { name, index, compile, value })
    }
}
