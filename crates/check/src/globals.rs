//! The items of a module: its globals, and the comments between them.

use shaderport_ir::{
    Expr, MATERIAL_GROUP, Number, Resource, Storage, Type, Variable, VariableId, evaluate,
};
use shaderport_source::{Name, Notes};
use shaderport_syntax::ast::{self, Qualifier};

use crate::fault::{Checked, Fault, fail};
use crate::module::Symbol;
use crate::types::{Flavor, Ty, Typed};
use crate::{Checker, Declared, ModuleId};

/// What a dialect makes of a global's qualifiers.
pub(crate) enum Global {
    /// One of the material's loose uniforms, or a texture.
    Uniform,
    Other(Storage),
}

impl<'a> Checker<'a> {
    /// Declares the current module's items in order, but for those that wait to be reached.
    pub(crate) fn declare_items(&mut self) {
        if std::mem::replace(&mut self.module_mut().is_complete, true) {
            return;
        }
        let unit = self.module().unit;
        for (index, item) in unit.items.iter().enumerate() {
            if !self.module().waits(item) {
                self.item(index);
            } else if !self.module().has_declared {
                self.item_notes(&item.notes);
            }
        }
        let rest = std::mem::take(&mut self.module_mut().carried);
        self.program.footer.extend(rest);
    }

    /// Declares the waiting items of that name.
    pub(crate) fn reach(&mut self, module: ModuleId, name: &str) {
        if let Some(items) = self.modules[module.0].waiting.remove(name) {
            self.within(module, |checker| items.into_iter().for_each(|index| checker.item(index)));
        }
    }

    fn item(&mut self, index: usize) {
        if std::mem::replace(&mut self.module_mut().declared[index], true) {
            return;
        }
        let unit = self.module().unit;
        let item = &unit.items[index];
        self.context.exposed.clear();
        let result = match &item.kind {
            ast::ItemKind::Declaration(declaration) => {
                let notes = self.item_notes(&item.notes);
                self.global_declaration(declaration, notes)
            }
            ast::ItemKind::Function(function) => {
                let notes = self.item_notes(&item.notes);
                self.function_item(function, notes)
            }
            ast::ItemKind::Block(block) => {
                let notes = self.item_notes(&item.notes);
                self.interface_block(block, item.span, notes)
            }
            ast::ItemKind::Qualifiers(qualifiers, _) => {
                self.carry(&item.notes);
                self.default_qualifiers(qualifiers)
            }
            ast::ItemKind::Define(define) => {
                let notes = self.item_notes(&item.notes);
                self.define_with_notes(*define, notes)
            }
            _ => {
                self.carry(&item.notes);
                Ok(())
            }
        };
        if !self.defers_faults() {
            self.report(result);
        }
    }

    /// Keeps the comments of an item that is not printed.
    pub(crate) fn carry(&mut self, notes: &Notes) {
        let after = notes
            .after
            .clone()
            .map(|text| shaderport_source::Comment { text, blank_line_before: false });
        let comments = notes.before.iter().cloned().chain(after);
        if self.module().has_declared {
            self.module_mut().carried.extend(comments);
        } else {
            self.add_to_header(comments);
        }
    }

    /// An item's notes with those carried to it, less the comments that open the file.
    fn item_notes(&mut self, notes: &Notes) -> Notes {
        let mut notes = notes.clone();
        notes.before.splice(..0, self.module_mut().carried.drain(..));
        if !std::mem::replace(&mut self.module_mut().has_declared, true) {
            let last_gap = notes.before.iter().rposition(|comment| comment.blank_line_before);
            let opening =
                if notes.blank_line_before { notes.before.len() } else { last_gap.unwrap_or(0) };
            self.add_to_header(notes.before.drain(..opening));
        }
        notes.before.retain(|comment| !self.program.header.contains(comment));
        notes
    }

    /// Two stages often open with the same licence, or are one file.
    fn add_to_header(&mut self, comments: impl Iterator<Item = shaderport_source::Comment>) {
        let comments: Vec<_> = comments.collect();
        let header = &mut self.program.header;
        let same = |run: &[shaderport_source::Comment]| {
            run.iter().zip(&comments).all(|(a, b)| a.text == b.text)
        };
        if !comments.is_empty() && !header.windows(comments.len()).any(same) {
            header.extend(comments);
        }
    }

    fn define_with_notes(&mut self, index: usize, notes: Notes) -> Checked<()> {
        // A number that the language refuses is no fault until it is used.
        let Ok(id) = self.define_constant(index) else { return Ok(()) };
        let own = &mut self.program[id].notes;
        if *own == Notes::default() {
            *own = notes;
        } else if own.before != notes.before {
            own.before.splice(..0, notes.before);
        }
        Ok(())
    }

    /// The constant that stands for a `#define` of a number.
    pub(crate) fn define_constant(&mut self, index: usize) -> Checked<VariableId> {
        let unit = self.module().unit;
        let define = &unit.defines[index];
        let Typed { expr, flavor } = self.expr(&define.value)?;
        let value = self.constant_value(&expr)?;
        let key = (define.name.name.clone(), value[0].to_f64().to_bits(), expr.ty);
        if let Some(id) = self.defines.get(&key) {
            return Ok(*id);
        }
        let id = self.program.variables.add(Variable {
            name: key.0.clone(),
            ty: expr.ty,
            storage: Storage::Constant,
            initializer: Some(expr),
            constant: Some(value),
            span: define.name.span,
            notes: define.notes.clone(),
        });
        self.info_mut(id).flavor = flavor;
        self.defines.insert(key, id);
        Ok(id)
    }

    fn global_declaration(
        &mut self,
        declaration: &'a ast::Declaration,
        mut notes: Notes,
    ) -> Checked<()> {
        self.declaration(declaration, &mut notes, |checker, declared, ty, notes| {
            let id = checker.global_variable(declared, ty)?;
            id.inspect(|id| checker.program[*id].notes = std::mem::take(notes));
            Ok(id)
        })?;
        self.carry(&notes);
        Ok(())
    }

    /// Declares a declaration's type and names, with `add` making each variable. A name whose
    /// declaration fails is still declared, so that its uses add no errors.
    pub(crate) fn declaration(
        &mut self,
        declaration: &'a ast::Declaration,
        notes: &mut Notes,
        mut add: impl FnMut(&mut Self, Declared<'a>, Ty, &mut Notes) -> Checked<Option<VariableId>>,
    ) -> Checked<()> {
        let is_typedef = declaration.qualifiers.has(Qualifier::Typedef);
        let defines_struct = matches!(declaration.ty.base, ast::TypeBase::Struct(_));
        let struct_notes = defines_struct.then(|| std::mem::take(notes));
        let base = self.resolve_type(&declaration.ty, struct_notes.as_ref());
        let mut first_fault = base.clone().err();
        for declarator in &declaration.declarators {
            let declared =
                Declared { qualifiers: &declaration.qualifiers, ty: &declaration.ty, declarator };
            let ty =
                base.clone().and_then(|base| self.with_dimensions(base, &declarator.dimensions));
            let outcome = if is_typedef {
                self.typedef(declared, ty)
            } else {
                match ty.and_then(|ty| add(self, declared, ty, notes)) {
                    Ok(Some(id)) => self.declare(&declarator.name, Symbol::Variable(id)),
                    Ok(None) => Ok(()),
                    Err(fault) => {
                        _ = self.declare(
                            &declarator.name,
                            Symbol::Broken(self.fault_for_later(&fault)),
                        );
                        Err(fault)
                    }
                }
            };
            first_fault = first_fault.or(outcome.err());
        }
        first_fault.map_or(Ok(()), Err)
    }

    fn typedef(&mut self, declared: Declared<'a>, ty: Checked<Ty>) -> Checked<()> {
        let name = &declared.declarator.name;
        if let (ast::TypeBase::Struct(definition), Ok(Ty { ir: Type::Struct(id), .. })) =
            (&declared.ty.base, &ty)
        {
            self.program[*id].name = name.name.clone();
            if definition.name.as_ref().is_some_and(|tag| tag.name == name.name) {
                return Ok(());
            }
        }
        self.declare_type(name, ty.clone().map_err(|fault| self.fault_for_later(&fault)))?;
        ty.map(drop)
    }

    /// `None` where the declaration only restates something.
    fn global_variable(&mut self, declared: Declared<'a>, ty: Ty) -> Checked<Option<VariableId>> {
        let name = &declared.declarator.name;
        if self.restates_builtin(declared, ty)? || self.sizes_earlier_array(name, ty.ir) {
            return Ok(None);
        }
        if let Some(counter) = self.atomic_counter(declared, ty)? {
            return Ok(Some(counter));
        }
        let global = self.global_kind(declared, ty.ir)?;
        let is_uniform = matches!(global, Global::Uniform);
        let given = declared
            .declarator
            .value
            .as_ref()
            .filter(|value| !matches!(value.kind, ast::ExprKind::SamplerState(_)));
        self.context.in_uniform_default = is_uniform;
        let value = given.map(|value| self.initializer(value, ty)).transpose();
        self.context.in_uniform_default = false;
        let value = value?;
        let ty = Ty { ir: value.as_ref().map_or(ty.ir, |value| value.ty), ..ty };
        self.check_variable_type(ty.ir, name)?;
        let id = match global {
            Global::Uniform => self.uniform(declared, ty, value)?,
            Global::Other(storage) => self.plain_global(declared, ty, storage, value)?,
        };
        self.size_by_use(id, name)?;
        Ok(Some(id))
    }

    pub(crate) fn plain_global(
        &mut self,
        declared: Declared<'a>,
        ty: Ty,
        mut storage: Storage,
        value: Option<Expr>,
    ) -> Checked<VariableId> {
        let name = &declared.declarator.name;
        let mut constant = None;
        match (&storage, &value) {
            (Storage::Constant | Storage::Override { .. }, None) => {
                return fail(name.span, format!("the constant `{}` needs a value", name.name));
            }
            (Storage::Constant, Some(value)) => {
                constant = evaluate(&self.program, value);
                if constant.is_none() {
                    storage = Storage::Private;
                }
            }
            (Storage::Override { .. }, Some(value)) => _ = self.constant_value(value)?,
            (Storage::Private, _) | (_, None) => {}
            (_, Some(value)) => {
                return fail(value.span, format!("`{}` cannot have an initial value", name.name));
            }
        }
        let id = self.add_variable(declared, ty, storage);
        (self.program[id].initializer, self.program[id].constant) = (value, constant);
        Ok(id)
    }

    fn uniform(
        &mut self,
        declared: Declared<'a>,
        ty: Ty,
        value: Option<Expr>,
    ) -> Checked<VariableId> {
        let layout = self.layout(declared.qualifiers)?;
        if self.program.types.innermost(ty.ir).is_opaque() {
            let group = layout.set.unwrap_or(MATERIAL_GROUP);
            let resource = Resource { group, binding: layout.binding, ..Resource::default() };
            let ty = self.image_type(ty, declared.qualifiers, &layout);
            return Ok(self.add_variable(declared, ty, Storage::Resource(Box::new(resource))));
        }
        let default = value.map(|value| self.constant_value(&value)).transpose()?;
        let source_type = self.source_type(declared, ty.ir);
        let id = self.add_variable(declared, ty, Storage::Private);
        let uniform = self.program.make_uniform(id, MATERIAL_GROUP);
        (uniform.default, uniform.source_type, uniform.location) =
            (default, source_type, layout.location);
        Ok(id)
    }

    pub(crate) fn source_type(&self, declared: Declared<'a>, ty: Type) -> Name {
        match (&declared.ty.base, ty) {
            (ast::TypeBase::Named(name), ty) if !matches!(ty, Type::Array(_)) => name.clone(),
            _ => self.type_name(ty).into(),
        }
    }

    /// Lets the indices of an array that has no size decide it.
    pub(crate) fn size_by_use(&mut self, id: VariableId, name: &ast::Ident) -> Checked<()> {
        let ty = self.program[id].ty;
        if !self.is_unsized(ty) {
            return Ok(());
        }
        if self.program.types.element(ty).is_some_and(|element| self.is_unsized(element)) {
            return fail(name.span, format!("`{}` needs a size", name.name));
        }
        self.implicit_sizes.insert(id, 1);
        Ok(())
    }

    /// Handles `float a[]; float a[3];`.
    pub(crate) fn sizes_earlier_array(&mut self, name: &ast::Ident, ty: Type) -> bool {
        let earlier = match self.context.function {
            Some(_) => self.context.locals.get(&name.name),
            None => self.module().symbols.get(&name.name),
        };
        let Some(&Symbol::Variable(id)) = earlier else { return false };
        let types = &self.program.types;
        let sizes = types.length(ty).is_some()
            && types.element(ty) == types.element(self.program[id].ty)
            && self.program[id].ty != ty
            && self.implicit_sizes.contains_key(&id);
        if sizes {
            self.implicit_sizes.insert(id, types.length(ty).unwrap_or(1));
            self.program[id].ty = ty;
        }
        sizes
    }

    pub(crate) fn constant_value(&self, expr: &Expr) -> Checked<Vec<Number>> {
        evaluate(&self.program, expr).ok_or_else(|| Fault::at(expr.span, "this must be a constant"))
    }

    /// A constant `int` or `uint`. A specialisation constant counts with its default.
    pub(crate) fn constant_integer(&mut self, syntax: &'a ast::Expr) -> Checked<i64> {
        let Typed { mut expr, flavor } = self.expr(syntax)?;
        if flavor != Flavor::Literal {
            self.freeze_overrides(&mut expr);
        }
        match self.constant_value(&expr)?[..] {
            [Number::Int(value)] => Ok(value.into()),
            [Number::Uint(value)] => Ok(value.into()),
            [Number::Float(value)] if self.dialect().converts_floats_to_integers() => {
                Ok(value as i64)
            }
            _ => fail(
                syntax.span,
                format!("expected an integer, found `{}`", self.type_name(expr.ty)),
            ),
        }
    }

    /// No target can size an array by a specialisation constant, so such a constant becomes a plain one.
    fn freeze_overrides(&mut self, expr: &mut Expr) {
        let mut named = Vec::new();
        expr.walk(&mut |part| named.extend(part.root()));
        for id in named {
            let variable = &self.program[id];
            let is_derived = variable.storage == Storage::Private && self.info(id).read_only;
            let is_override = matches!(variable.storage, Storage::Override { .. });
            let Some(mut initializer) =
                variable.initializer.clone().filter(|_| is_derived || is_override)
            else {
                continue;
            };
            self.freeze_overrides(&mut initializer);
            let Some(value) = evaluate(&self.program, &initializer) else { continue };
            (self.program[id].storage, self.program[id].constant) =
                (Storage::Constant, Some(value));
            if is_override {
                let name = &self.program[id].name;
                let message = format!(
                    "`{name}` gives a size, so it keeps its default and cannot be specialised"
                );
                self.diagnostics.warn(expr.span, message);
            }
        }
    }
}
