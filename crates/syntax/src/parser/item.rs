//! What stands at the top level of a file.

use shaderport_source::{Name, Notes, Span};

use super::{Parsed, Parser};
use crate::Language;
use crate::ast::{
    Function, Ident, InterfaceBlock, Item, ItemKind, Parameter, Qualifier, Qualifiers, TypeBase,
    TypeSpec, Unit,
};
use crate::token::Kind;

impl Parser<'_> {
    pub(crate) fn unit(mut self) -> Parsed<Unit> {
        let mut items = Vec::new();
        let mut defines_placed = 0;
        while !self.at(Kind::End) {
            let start = self.position;
            match self.item() {
                Ok(mut item) => {
                    if let Some(owner) = self.method_owner.take() {
                        self.move_into_struct(&mut item, &owner, &mut items);
                    }
                    self.place_defines(&mut defines_placed, self.position, &mut items);
                    items.push(item);
                }
                Err(_) => self.recover(start),
            }
        }
        self.place_defines(&mut defines_placed, usize::MAX, &mut items);
        let notes = Notes { blank_line_before: false, ..self.open_notes() };
        if !notes.before.is_empty() {
            items.push(Item { kind: ItemKind::Empty, span: self.token().span, notes });
        }
        self.check_godot_shader_type(&items);
        let unit = Unit {
            version: self.stream.version,
            extensions: std::mem::take(&mut self.stream.extensions),
            items,
            defines: std::mem::take(&mut self.stream.defines),
            other_stages: std::mem::take(&mut self.other_stages),
        };
        self.finish(unit)
    }

    /// Adds an item for each further define that was written before the token at `end - 1`.
    fn place_defines(&self, placed: &mut usize, end: usize, items: &mut Vec<Item>) {
        while self.stream.define_places.get(*placed).is_some_and(|&place| place < end) {
            let span = self.stream.defines[*placed].name.span;
            items.push(Item { kind: ItemKind::Define(*placed), span, notes: Notes::default() });
            *placed += 1;
        }
    }

    fn item(&mut self) -> Parsed<Item> {
        let start = self.token().span;
        let mut notes = self.open_notes();
        self.skip_attributes();
        let kind = if self.eat(Kind::Semicolon) {
            self.refuse_in_godot(start, "a `;` on its own outside a function");
            ItemKind::Empty
        } else if self.skip_precision()? {
            self.expect(Kind::Semicolon)?;
            ItemKind::Empty
        } else if self.language.is_godot() {
            self.godot_item()?
        } else if self.at_technique() {
            ItemKind::Technique(self.technique()?)
        } else if self.skip_other_stage() {
            ItemKind::Empty
        } else {
            self.qualified_item()?
        };
        self.close_notes(&mut notes);
        Ok(Item { kind, span: self.since(start), notes })
    }

    fn qualified_item(&mut self) -> Parsed<ItemKind> {
        let start = self.position;
        let qualifiers = self.qualifiers()?;
        if self.position == start {
            return self.function_or_variables(qualifiers);
        }
        let requalifies =
            qualifiers.has(Qualifier::Invariant) || qualifiers.has(Qualifier::Precise);
        let names = match (self.token().kind, self.ahead(1).kind) {
            (Kind::Name, Kind::OpenBrace) => return self.interface_block(qualifiers),
            (Kind::Semicolon, _) => Vec::new(),
            (Kind::Name, Kind::Semicolon | Kind::Comma) if requalifies => {
                self.separated(Kind::Comma, |parser| parser.name("a variable"))?
            }
            _ => return self.function_or_variables(qualifiers),
        };
        self.expect(Kind::Semicolon)?;
        Ok(ItemKind::Qualifiers(qualifiers, names))
    }

    fn interface_block(&mut self, qualifiers: Qualifiers) -> Parsed<ItemKind> {
        let name = self.take_ident();
        let (members, methods) = self.nested(Self::members)?;
        if let Some(method) = methods.first() {
            self.error(method.name.span, "a block cannot hold a function");
        }
        let mut instance = None;
        if self.at(Kind::Name) {
            let base = TypeBase::Named(name.name.clone());
            let ty = TypeSpec { base, dimensions: Vec::new(), span: name.span };
            let instance_name = self.take_ident();
            instance = Some(self.declarator(instance_name, &ty)?);
        } else if self.language == Language::Cg {
            self.semantics()?;
        }
        self.expect(Kind::Semicolon)?;
        Ok(ItemKind::Block(InterfaceBlock { qualifiers, name, members, instance }))
    }

    pub(super) fn function_or_variables(&mut self, mut qualifiers: Qualifiers) -> Parsed<ItemKind> {
        let profile = self.at_profile().then(|| self.take_ident());
        self.more_qualifiers(&mut qualifiers)?;
        let ty = self.qualified_type(&mut qualifiers)?;
        if self.at_method_owner() {
            self.method_owner = Some(self.take_ident());
            self.position += 2;
        }
        if self.at(Kind::Name) && self.ahead(1).kind == Kind::OpenParen {
            return self.function(qualifiers, profile, ty).map(ItemKind::Function);
        }
        if let Some(profile) = profile {
            let reason = format!("`{}` is not a qualifier; is a `;` missing?", profile.name);
            return Err(self.error(profile.span, reason));
        }
        let declaration = self.declarators(qualifiers, ty)?;
        self.expect(Kind::Semicolon)?;
        let is_forward = self.language == Language::Cg
            && declaration.declarators.is_empty()
            && matches!(declaration.ty.base, TypeBase::Named(_));
        Ok(if is_forward { ItemKind::Empty } else { ItemKind::Declaration(declaration) })
    }

    fn function(
        &mut self,
        qualifiers: Qualifiers,
        profile: Option<Ident>,
        result: TypeSpec,
    ) -> Parsed<Function> {
        let name = self.new_name()?;
        self.advance();
        if self.at_void_list() {
            let void = self.advance().span;
            self.refuse_in_godot(void, "`void` as a parameter list");
        }
        let mut parameters = Vec::new();
        let mut has_more = !self.at(Kind::CloseParen);
        while has_more {
            let mut parameter = self.parameter()?;
            let may_end = self.language.is_godot() && self.ahead(1).kind == Kind::CloseParen;
            has_more = self.eat(Kind::Comma) && !may_end;
            self.close_notes(&mut parameter.notes);
            parameters.push(parameter);
        }
        if !self.eat(Kind::CloseParen) {
            return Err(self.expected("`,` or `)`"));
        }
        // In a list of one parameter a line, the last one's comment follows the `)`.
        if let [.., before, last] = &mut parameters[..]
            && before.notes.after.is_some()
            && last.notes.after.is_none()
        {
            self.close_notes(&mut last.notes);
        }
        let annotations =
            if self.language == Language::Cg { self.semantics()? } else { Vec::new() };
        self.skip_attributes();
        let body = if self.eat(Kind::Semicolon) { None } else { Some(self.block()?) };
        Ok(Function { qualifiers, profile, result, name, parameters, annotations, body })
    }

    fn parameter(&mut self) -> Parsed<Parameter> {
        let notes = self.open_notes();
        let mut qualifiers = self.qualifiers()?;
        let ty = self.qualified_type(&mut qualifiers)?;
        let name = match self.token().is_word() || self.language.is_godot() {
            true => self.new_name()?,
            false => Ident { name: Name::default(), span: Span { start: ty.span.end, ..ty.span } },
        };
        let declarator = self.declarator(name, &ty)?;
        if let Some(value) = declarator.value.as_ref().filter(|_| self.language != Language::Cg) {
            self.error(value.span, "a parameter cannot have a default value");
        }
        Ok(Parameter { qualifiers, ty, declarator, notes })
    }
}
