//! Qualifiers, types, structs and declarators.

use shaderport_source::Name;

use super::{Parsed, Parser};
use crate::Language;
use crate::ast::{
    Annotation, Declaration, Declarator, Dimension, Function, Ident, ItemKind, Member, Qualifier,
    Qualifiers, Struct, TypeBase, TypeSpec,
};
use crate::limits::MAX_DIMENSIONS;
use crate::token::Kind;
use crate::words::{Word, is_cg_numeric_type};

impl Parser<'_> {
    /// Whether a statement that starts here declares something. Types are not known by name, but
    /// no expression has two names in a row.
    pub(super) fn at_declaration(&self) -> bool {
        let token = self.token();
        match token.word {
            Word::Qualifier(_) | Word::Struct | Word::Signed | Word::Unsigned => true,
            _ if token.kind == Kind::Name => {
                let next = self.ahead(self.past_brackets(1));
                next.kind == Kind::Name || matches!(next.word, Word::Qualifier(_) | Word::Struct)
            }
            _ => false,
        }
    }

    /// A declaration without its `;`.
    pub(super) fn declaration(&mut self) -> Parsed<Declaration> {
        let mut qualifiers = self.qualifiers()?;
        let ty = self.qualified_type(&mut qualifiers)?;
        self.declarators(qualifiers, ty)
    }

    pub(super) fn declarators(
        &mut self,
        qualifiers: Qualifiers,
        ty: TypeSpec,
    ) -> Parsed<Declaration> {
        let is_typedef = qualifiers.has(Qualifier::Typedef);
        let mut declarators = Vec::new();
        if !self.at(Kind::Semicolon) {
            declarators = self.separated(Kind::Comma, |parser| {
                if is_typedef {
                    parser.type_names.insert(parser.token().symbol);
                }
                let name = parser.new_name()?;
                parser.declarator(name, &ty)
            })?;
        }
        Ok(Declaration { qualifiers, ty, declarators })
    }

    /// What follows a declared name.
    pub(super) fn declarator(&mut self, name: Ident, ty: &TypeSpec) -> Parsed<Declarator> {
        let dimensions = self.dimensions()?;
        if let Some(second) = ty.dimensions.iter().chain(&dimensions).nth(1) {
            self.refuse_in_godot(second.span, "an array of arrays");
        }
        let annotations = match self.language {
            Language::Glsl => Vec::new(),
            Language::Cg => self.semantics()?,
            Language::Godot4 | Language::Godot3 => self.hints()?,
        };
        let has_value =
            self.eat(Kind::Assign) && (dimensions.is_empty() || !self.eat_no_elements());
        let value = has_value.then(|| self.initializer()).transpose()?;
        Ok(Declarator { name, dimensions, annotations, value })
    }

    /// Godot 3 takes `vec3 a[3] = vec3[];` for an array without a value.
    fn eat_no_elements(&mut self) -> bool {
        let rest = [Kind::OpenBracket, Kind::CloseBracket, Kind::Semicolon];
        let is_next = self.language == Language::Godot3
            && self.token().is_word()
            && [1, 2, 3].map(|count| self.ahead(count).kind) == rest;
        self.position += 3 * usize::from(is_next);
        is_next
    }

    pub(super) fn qualifiers(&mut self) -> Parsed<Qualifiers> {
        let mut qualifiers = Qualifiers::default();
        self.more_qualifiers(&mut qualifiers)?;
        Ok(qualifiers)
    }

    pub(super) fn more_qualifiers(&mut self, qualifiers: &mut Qualifiers) -> Parsed<()> {
        loop {
            let token = *self.token();
            match token.word {
                Word::Qualifier(word) => qualifiers.words.push((word, token.span)),
                Word::SoftQualifier(word) if self.is_soft_word_a_qualifier() => {
                    qualifiers.words.push((word, token.span));
                }
                Word::Layout if self.ahead(1).kind == Kind::OpenParen => {
                    self.position += 2;
                    qualifiers.layout.extend(self.separated(Kind::Comma, Self::layout_entry)?);
                    self.expect(Kind::CloseParen)?;
                    continue;
                }
                Word::Subroutine if !self.type_names.contains(&token.symbol) => {
                    return Err(self.error(token.span, "subroutines are not supported"));
                }
                _ => return Ok(()),
            }
            self.advance();
        }
    }

    fn is_soft_word_a_qualifier(&self) -> bool {
        // `layout(std430) buffer;` has no word after it.
        let next = self.ahead(1);
        (next.is_word() || next.kind == Kind::Semicolon)
            && !self.type_names.contains(&self.token().symbol)
    }

    fn layout_entry(&mut self) -> Parsed<Annotation> {
        let name = self.word("a layout qualifier")?;
        let arguments = if self.eat(Kind::Assign) { vec![self.assignment()?] } else { Vec::new() };
        Ok(Annotation { name, arguments })
    }

    /// Passes over `precision highp float`, if that is next.
    pub(super) fn skip_precision(&mut self) -> Parsed<bool> {
        let is_next = self.token().word == Word::Precision
            && self.ahead(1).kind == Kind::Name
            && !self.type_names.contains(&self.token().symbol);
        if is_next {
            self.advance();
            // Shaders for both desktop and ES often define the precision word away.
            self.eat_word(Word::SoftQualifier(Qualifier::Precision));
            self.type_spec()?;
        }
        Ok(is_next)
    }

    /// A type, and the qualifiers that Cg allows after it.
    pub(super) fn qualified_type(&mut self, qualifiers: &mut Qualifiers) -> Parsed<TypeSpec> {
        let (first, second) = (*self.token(), *self.ahead(1));
        let is_before_type = matches!(second.word, Word::Qualifier(_))
            || second.kind == Kind::Name && self.ahead(2).kind == Kind::Name;
        if self.language != Language::Cg && first.kind == Kind::Name && is_before_type {
            let word = self.symbols.text(&first);
            // A missing `;` after `float x` leaves names in a row too.
            if first.word != Word::Reserved && !is_cg_numeric_type(word) {
                return Err(
                    self.error(first.span, format!("`{word}` is not a supported qualifier"))
                );
            }
        }
        let ty = self.type_spec()?;
        while let (Language::Cg, Word::Qualifier(word)) = (self.language, self.token().word) {
            qualifiers.words.push((word, self.advance().span));
        }
        Ok(ty)
    }

    pub(super) fn type_spec(&mut self) -> Parsed<TypeSpec> {
        let start = self.token().span;
        let base = match self.token().word {
            Word::Struct | Word::Interface => self.nested(Self::struct_type)?,
            Word::Class if self.ahead(1).kind == Kind::Name => self.nested(Self::struct_type)?,
            Word::Signed | Word::Unsigned => TypeBase::Named(self.signed_type()),
            _ => TypeBase::Named(self.name("a type")?.name),
        };
        if let (TypeBase::Named(name), Language::Glsl) = (&base, self.language)
            && self.at(Kind::Less)
        {
            let reason = format!("`{name}<..>` cannot be translated: no target has such types");
            return Err(self.error(start, reason));
        }
        let dimensions = self.dimensions()?;
        Ok(TypeSpec { base, dimensions, span: self.since(start) })
    }

    fn signed_type(&mut self) -> Name {
        let prefix = if self.advance().word == Word::Unsigned { "u" } else { "" };
        let text = self.symbols.text(self.token());
        let has_type = is_cg_numeric_type(text);
        self.position += usize::from(has_type);
        [prefix, if has_type { text } else { "int" }].concat().into()
    }

    fn dimensions(&mut self) -> Parsed<Vec<Dimension>> {
        let (mut dimensions, mut height) = (Vec::new(), 0);
        while self.at(Kind::OpenBracket) {
            let start = self.advance().span;
            if dimensions.len() >= MAX_DIMENSIONS {
                let limit = dimensions.len();
                return Err(
                    self.give_up(format!("this array is over the limit of {limit} dimensions"))
                );
            }
            let mut size = None;
            if !self.at(Kind::CloseBracket) {
                size = Some(self.nested(Self::assignment)?);
                height = height.max(self.height);
            }
            self.expect(Kind::CloseBracket)?;
            dimensions.push(Dimension { size, span: self.since(start) });
        }
        self.height = height;
        Ok(dimensions)
    }

    fn struct_type(&mut self) -> Parsed<TypeBase> {
        let is_interface = self.advance().word == Word::Interface;
        let is_cg = self.language == Language::Cg;
        let mut name = None;
        if !self.at(Kind::OpenBrace) {
            self.type_names.insert(self.token().symbol);
            let written = self.new_name()?;
            if is_cg && !self.at(Kind::OpenBrace) && !self.at(Kind::Colon) {
                return Ok(TypeBase::Named(written.name));
            }
            name = Some(written);
        }
        let implements = match is_cg && self.eat(Kind::Colon) {
            true => Some(self.name("an interface")?),
            false => None,
        };
        let (members, methods) = self.members()?;
        Ok(TypeBase::Struct(Box::new(Struct { name, is_interface, implements, members, methods })))
    }

    /// All from `{` to `}` of a struct or block.
    pub(super) fn members(&mut self) -> Parsed<(Vec<Member>, Vec<Function>)> {
        self.expect(Kind::OpenBrace)?;
        let (mut members, mut methods) = (Vec::new(), Vec::new());
        while !self.eat(Kind::CloseBrace) {
            if !self.language.is_godot() && self.eat(Kind::Semicolon) {
                continue;
            }
            let mut notes = self.open_notes();
            let qualifiers = self.qualifiers()?;
            let member = self.function_or_variables(qualifiers)?;
            self.close_notes(&mut notes);
            match member {
                ItemKind::Declaration(declaration) => {
                    self.check_godot_member(&declaration);
                    members.push(Member { declaration, notes });
                }
                ItemKind::Function(method) if self.language == Language::Cg => methods.push(method),
                ItemKind::Function(method) => {
                    self.error(method.name.span, "a function cannot be a member");
                }
                _ => {}
            }
        }
        if let Some(last) = members.last_mut() {
            self.comments_before(self.position - 1, &mut last.notes.before);
        }
        Ok((members, methods))
    }
}
