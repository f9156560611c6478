//! What only Godot has, and the parts of GLSL's syntax that it refuses.

use shaderport_source::{Diagnostic, Span};

use super::{Parsed, Parser};
use crate::Language;
use crate::ast::Qualifier::{
    self, Const, Flat, Global, In, InOut, Instance, Out, Precision, Smooth, Uniform, Varying,
};
use crate::ast::{
    Annotation, Declaration, Declarator, ExprKind, Function, Item, ItemKind, Loop, Parameter,
    Qualifiers, StmtKind, TypeBase, TypeSpec,
};
use crate::token::Kind;
use crate::words::Word;

impl Parser<'_> {
    pub(super) fn refuse_in_godot(&mut self, span: Span, what: &str) {
        if self.language.is_godot() {
            self.error(span, format!("Godot does not allow {what}"));
        }
    }

    pub(super) fn refuse_in_godot3(&mut self, span: Span, what: &str) {
        if self.language == Language::Godot3 {
            self.error(span, format!("Godot 3 does not allow {what}"));
        }
    }

    pub(super) fn godot_item(&mut self) -> Parsed<ItemKind> {
        let kind = if self.eat_word(Word::ShaderType) {
            ItemKind::ShaderType(self.name("a shader type")?)
        } else if self.eat_word(Word::RenderMode) {
            ItemKind::RenderModes(self.separated(Kind::Comma, |p| p.name("a render mode"))?)
        } else if self.eat_word(Word::StencilMode) {
            ItemKind::StencilModes(self.separated(Kind::Comma, Self::unary)?)
        } else if self.eat_word(Word::GroupUniforms) {
            let mut path = Vec::new();
            while !self.at(Kind::Semicolon) && path.len() < 2 {
                if !path.is_empty() {
                    self.expect(Kind::Dot)?;
                }
                path.push(self.new_name()?);
            }
            ItemKind::UniformGroup(path)
        } else {
            let qualifiers = self.qualifiers()?;
            let kind = self.function_or_variables(qualifiers)?;
            match &kind {
                ItemKind::Function(function) => self.check_function(function),
                ItemKind::Declaration(declaration) => self.check_global(declaration),
                _ => {}
            }
            return Ok(kind);
        };
        self.expect(Kind::Semicolon)?;
        Ok(kind)
    }

    /// `: hint, hint(..)`
    pub(super) fn hints(&mut self) -> Parsed<Vec<Annotation>> {
        if !self.eat(Kind::Colon) {
            return Ok(Vec::new());
        }
        let hints = self.separated(Kind::Comma, |parser| {
            let name = parser.name("a hint")?;
            let has_arguments = parser.eat(Kind::OpenParen);
            let arguments = if has_arguments { parser.arguments()? } else { Vec::new() };
            Ok(Annotation { name, arguments })
        })?;
        if let Some(second) = hints.get(1) {
            self.refuse_in_godot3(second.name.span, "more than one hint");
        }
        Ok(hints)
    }

    pub(super) fn check_godot_shader_type(&mut self, items: &[Item]) {
        if !self.language.is_godot() || self.errors > 0 {
            return;
        }
        let mut code = items.iter().filter(|item| !matches!(item.kind, ItemKind::Define(_)));
        let end = self.token().span;
        match code.next() {
            Some(Item { kind: ItemKind::ShaderType(_), span, .. }) if span.file == end.file => {}
            first => {
                let span = first.map_or(end, |item| item.span);
                let error = Diagnostic::error(span, "a Godot shader starts with its `shader_type`");
                self.fail(error.with_help("for example `shader_type spatial;`"));
                return;
            }
        }
        if let Some(second) = code.find(|item| matches!(item.kind, ItemKind::ShaderType(_))) {
            self.refuse_in_godot(second.span, "a second `shader_type`");
        }
    }

    pub(super) fn check_godot_local(&mut self, declaration: &Declaration) {
        if self.language.is_godot() {
            self.check_order(&declaration.qualifiers, &[&[Const], &[Precision]]);
            self.check_size_follows_name(&declaration.ty);
            self.check_variables(declaration);
        }
    }

    pub(super) fn check_godot_member(&mut self, declaration: &Declaration) {
        if self.language.is_godot() {
            self.check_order(&declaration.qualifiers, &[&[Precision]]);
            self.check_variables(declaration);
        }
    }

    pub(super) fn check_godot_for(&mut self, parsed: &Loop, keyword: Span) {
        match (parsed.init.as_ref().map(|init| (&init.kind, init.span)), self.language) {
            (Some((StmtKind::Expr(_), span)), Language::Godot4) => {
                self.refuse_in_godot(span, "a `for` that starts with anything but a declaration");
            }
            (Some((StmtKind::Declaration(declared), span)), _)
                if declared.declarators.len() > 1 =>
            {
                self.refuse_in_godot3(span, "several loop variables");
            }
            _ => {}
        }
        match &parsed.step {
            Some(step) if matches!(step.kind, ExprKind::Comma(..)) => {
                self.refuse_in_godot3(step.span, "the comma operator");
            }
            Some(_) if parsed.init.is_some() && parsed.condition.is_some() => {}
            _ => self.refuse_in_godot3(keyword, "a `for` with a part left out"),
        }
    }

    fn check_global(&mut self, declaration: &Declaration) {
        let Declaration { qualifiers, ty, declarators } = declaration;
        if let TypeBase::Struct(definition) = &ty.base {
            self.check_order(qualifiers, &[]);
            if definition.name.is_none() || definition.members.is_empty() {
                self.refuse_in_godot(ty.span, "a struct without a name or without members");
            }
            if let Some(variable) = declarators.first() {
                self.refuse_in_godot(variable.name.span, "a variable in a struct's declaration");
            }
            return;
        }
        if qualifiers.has(Const) {
            return self.check_godot_local(declaration);
        }
        if qualifiers.has(Uniform) {
            self.check_order(qualifiers, &[&[Global, Instance], &[Uniform], &[Precision]]);
            self.check_type(ty);
        } else if qualifiers.has(Varying) {
            self.check_order(qualifiers, &[&[Varying], &[Flat, Smooth], &[Precision]]);
            self.check_variables(declaration);
        } else {
            let what = "a global variable that is not `const`, `uniform` or `varying`";
            return self.refuse_in_godot(ty.span, what);
        }
        self.check_size_follows_name(ty);
        let dimension = declarators.first().and_then(|first| first.dimensions.first());
        if let Some(dimension) = dimension.filter(|_| qualifiers.has(Uniform)) {
            self.refuse_in_godot3(dimension.span, "an array as a uniform");
        }
        if declarators.len() != 1 {
            let span = declarators.get(1).map_or(ty.span, |second| second.name.span);
            self.error(span, "in Godot each uniform or varying has a declaration to itself");
        }
    }

    fn check_function(&mut self, function: &Function) {
        let constant: &[_] = if self.language == Language::Godot3 { &[Const] } else { &[] };
        self.check_order(&function.qualifiers, &[constant, &[Precision]]);
        self.check_size_follows_name(&function.result);
        self.check_type(&function.result);
        if function.body.is_none() {
            self.refuse_in_godot(function.name.span, "a function without a body");
        }
        for parameter in &function.parameters {
            self.check_order(&parameter.qualifiers, &[&[Const], &[In, Out, InOut], &[Precision]]);
            self.check_type(&parameter.ty);
            self.check_no_hint(&parameter.declarator);
            let Parameter { ty, declarator, .. } = parameter;
            if let Some(dimension) = ty.dimensions.first().or(declarator.dimensions.first()) {
                self.refuse_in_godot3(dimension.span, "an array as a parameter");
            }
        }
    }

    fn check_variables(&mut self, declaration: &Declaration) {
        self.check_type(&declaration.ty);
        if declaration.declarators.is_empty() {
            self.refuse_in_godot(declaration.ty.span, "a declaration without a name");
        }
        declaration.declarators.iter().for_each(|declarator| self.check_no_hint(declarator));
    }

    fn check_no_hint(&mut self, declarator: &Declarator) {
        if let Some(hint) = declarator.annotations.first() {
            self.refuse_in_godot(hint.name.span, "a hint on anything but a uniform");
        }
    }

    fn check_type(&mut self, ty: &TypeSpec) {
        if matches!(ty.base, TypeBase::Struct(_)) {
            self.refuse_in_godot(ty.span, "a struct to be declared here");
        }
    }

    fn check_size_follows_name(&mut self, ty: &TypeSpec) {
        if let Some(dimension) = ty.dimensions.first() {
            self.refuse_in_godot3(dimension.span, "an array's size after the type");
        }
    }

    /// Allows at most one qualifier from each of `places`, in their order.
    fn check_order(&mut self, qualifiers: &Qualifiers, places: &[&[Qualifier]]) {
        let mut places = places.iter();
        let mut words = qualifiers.words.iter();
        if let Some((_, span)) = words.find(|(word, _)| !places.any(|place| place.contains(word))) {
            self.refuse_in_godot(*span, "this qualifier here");
        }
    }
}
