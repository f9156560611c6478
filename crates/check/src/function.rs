//! Functions: their signatures, their instances and their bodies.

use shaderport_ir::{Direction, Function, FunctionId, Storage, StructId, Type, Variable};
use shaderport_source::{Notes, Span};
use shaderport_syntax::ast::{self, Qualifier};

use crate::checker::Current;
use crate::fault::{Checked, fail};
use crate::module::Symbol;
use crate::types::Ty;
use crate::{Checker, Declared, ModuleId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct OverloadId(pub usize);

pub(crate) struct Overload<'a> {
    /// The definition, or a prototype until there is one.
    pub syntax: &'a ast::Function,
    pub module: ModuleId,
    pub parameters: Vec<Parameter<'a>>,
    pub result: Ty,
    /// The struct whose method it is.
    pub owner: Option<StructId>,
    /// Where a call first asked for it.
    pub called_at: Option<Span>,
    notes: Notes,
    /// One for each list of parameter types. Interfaces and unsized arrays allow several.
    instances: Vec<(Vec<Type>, FunctionId)>,
}

#[derive(Clone, Copy)]
pub(crate) struct Parameter<'a> {
    pub ty: Ty,
    pub direction: Direction,
    pub default: Option<&'a ast::Expr>,
}

impl<'a> Checker<'a> {
    pub(crate) fn function_item(&mut self, syntax: &'a ast::Function, notes: Notes) -> Checked<()> {
        let name = &syntax.name;
        let id = self.add_overload(syntax, notes, None).and_then(|new| self.merge_overload(new));
        let id = id.inspect_err(|fault| {
            let kept = self.fault_for_later(fault);
            self.module_mut().broken_functions.insert(name.name.clone(), kept);
        })?;
        let settings = self.module().settings;
        if syntax.body.is_some()
            && !settings.is_template
            && !settings.dialect.checks_only_reached_code()
        {
            let function = self.plain_instance(id)?;
            self.unchecked.retain(|waiting| *waiting != function);
            self.check_body(function);
        }
        Ok(())
    }

    pub(crate) fn add_overload(
        &mut self,
        syntax: &'a ast::Function,
        notes: Notes,
        owner: Option<StructId>,
    ) -> Checked<OverloadId> {
        let result = self.resolve_type(&syntax.result, None)?;
        if self.is_unsized(result.ir) {
            return fail(syntax.result.span, "a function's result needs a size");
        }
        let parameters = syntax.parameters.iter().map(|parameter| self.parameter(parameter));
        let parameters = parameters.collect::<Checked<_>>()?;
        let module = self.context.module;
        let instances = Vec::new();
        self.overloads.push(Overload {
            syntax,
            module,
            parameters,
            result,
            owner,
            called_at: None,
            notes,
            instances,
        });
        Ok(OverloadId(self.overloads.len() - 1))
    }

    fn parameter(&mut self, syntax: &'a ast::Parameter) -> Checked<Parameter<'a>> {
        let base = self.resolve_type(&syntax.ty, None)?;
        let ty = self.with_dimensions(base, &syntax.declarator.dimensions)?;
        self.check_variable_type(ty.ir, &syntax.declarator.name)?;
        let has = |word| syntax.qualifiers.has(word);
        let direction = match (has(Qualifier::In), has(Qualifier::Out), has(Qualifier::InOut)) {
            (true, true, _) | (.., true) => Direction::InOut,
            (_, true, _) => Direction::Out,
            _ => Direction::In,
        };
        if direction != Direction::In && ty.ir.is_opaque() {
            return fail(syntax.ty.span, "a sampler cannot be an output");
        }
        Ok(Parameter { ty, direction, default: syntax.declarator.value.as_ref() })
    }

    /// Lists a new overload under its name, or joins it to the earlier one of the same signature.
    fn merge_overload(&mut self, new: OverloadId) -> Checked<OverloadId> {
        let syntax = self.overloads[new.0].syntax;
        let types =
            |id: OverloadId| self.overloads[id.0].parameters.iter().map(|parameter| parameter.ty);
        let listed = self.module().functions.get(&syntax.name.name).map_or(&[][..], Vec::as_slice);
        let Some(old) = listed.iter().copied().find(|old| types(*old).eq(types(new))) else {
            self.module_mut().functions.entry(syntax.name.name.clone()).or_default().push(new);
            return Ok(new);
        };
        let earlier = self.overloads[old.0].syntax;
        let replaces = match (&earlier.body, &syntax.body) {
            (_, None) => false,
            (None, Some(_)) => true,
            (Some(_), Some(_)) => self.redefinition_wins(earlier, syntax)?,
        };
        let Ok([old_overload, new_overload]) = self.overloads.get_disjoint_mut([old.0, new.0])
        else {
            return Ok(old);
        };
        let directions = |overload: &Overload| {
            overload.parameters.iter().map(|p| p.direction).collect::<Vec<_>>()
        };
        let differs = old_overload.result.ir != new_overload.result.ir
            || directions(old_overload) != directions(new_overload);
        if differs && (earlier.body.is_none() || syntax.body.is_none()) {
            return fail(
                syntax.name.span,
                format!("`{}` differs from its earlier declaration", syntax.name.name),
            );
        }
        if replaces {
            for (old, new) in old_overload.parameters.iter_mut().zip(&new_overload.parameters) {
                *old = Parameter { default: new.default.or(old.default), ..*new };
            }
            let mut notes = std::mem::take(&mut new_overload.notes);
            notes.before.splice(..0, old_overload.notes.before.drain(..));
            (old_overload.syntax, old_overload.result, old_overload.notes) =
                (syntax, new_overload.result, notes);
        }
        Ok(old)
    }

    /// The overloads that a module gives to a name.
    pub(crate) fn module_overloads(&mut self, module: ModuleId, name: &str) -> &[OverloadId] {
        self.reach(module, name);
        self.modules[module.0].functions.get(name).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn defined_function(&mut self, name: &str) -> Checked<Option<FunctionId>> {
        let overloads = self.module_overloads(self.context.module, name).to_vec();
        match overloads.into_iter().find(|id| self.overloads[id.0].syntax.body.is_some()) {
            Some(id) => self.plain_instance(id).map(Some),
            None => self.module().broken_functions.get(name).cloned().map_or(Ok(None), Err),
        }
    }

    /// The instance with the parameter types as they are declared.
    fn plain_instance(&mut self, id: OverloadId) -> Checked<FunctionId> {
        let overload = &self.overloads[id.0];
        for (parameter, syntax) in overload.parameters.iter().zip(&overload.syntax.parameters) {
            if self.is_generic(parameter.ty.ir) {
                let ty = self.type_name(parameter.ty.ir);
                return fail(
                    syntax.ty.span,
                    format!("nothing here says which `{ty}` this parameter is"),
                );
            }
        }
        let types: Vec<_> = overload.parameters.iter().map(|parameter| parameter.ty.ir).collect();
        Ok(self.instance(id, &types))
    }

    /// Whether a parameter of this type takes its real type from the argument.
    pub(crate) fn is_generic(&self, ty: Type) -> bool {
        self.is_unsized(ty) || self.is_interface(self.program.types.innermost(ty))
    }

    /// The function for these parameter types. A new one's body waits to be checked.
    pub(crate) fn instance(&mut self, id: OverloadId, types: &[Type]) -> FunctionId {
        let overload = &self.overloads[id.0];
        if let Some((_, function)) = overload.instances.iter().find(|(known, _)| known == types) {
            return *function;
        }
        // Whether a method changes its object is settled once all bodies are checked.
        let this = overload.owner.map(|owner| ("self", Type::Struct(owner), Direction::InOut));
        let others = types
            .iter()
            .zip(&overload.parameters)
            .map(|(ty, parameter)| ("", *ty, parameter.direction));
        let parameters = this.into_iter().chain(others).map(|(name, ty, direction)| {
            self.program.variables.add(Variable::new(name, ty, Storage::Parameter(direction)))
        });
        let parameters = parameters.collect();
        let own_name = &overload.syntax.name.name;
        let name = match overload.owner {
            Some(owner) => format!("{}_{own_name}", self.program[owner].name).into(),
            None => own_name.clone(),
        };
        let function = Function::new(name, parameters, overload.result.ir, Default::default());
        let function = self.program.functions.add(function);
        self.overloads[id.0].instances.push((types.to_vec(), function));
        self.overload_of.insert(function, id);
        self.unchecked.push(function);
        function
    }

    pub(crate) fn check_reached_bodies(&mut self) {
        while let Some(function) = self.unchecked.pop() {
            self.check_body(function);
        }
    }

    fn check_body(&mut self, function: FunctionId) {
        let overload = &self.overloads[self.overload_of[&function].0];
        let (syntax, module, result) = (overload.syntax, overload.module, overload.result);
        let Some(body) = &syntax.body else { return };
        let flavors: Vec<_> =
            overload.parameters.iter().map(|parameter| parameter.ty.flavor).collect();
        let mut parameters = self.program[function].parameters.clone();
        let this = overload.owner.map(|_| parameters.remove(0));
        (self.program[function].span, self.program[function].notes) =
            (syntax.name.span, overload.notes.clone());
        self.within(module, |checker| {
            checker.context.function =
                Some(Current { name: syntax.name.name.clone(), result, this });
            for ((id, parameter), flavor) in
                parameters.into_iter().zip(&syntax.parameters).zip(flavors)
            {
                let ast::Parameter { qualifiers, ty, declarator, notes } = parameter;
                let name = &declarator.name;
                let variable = &mut checker.program[id];
                variable.name =
                    if name.name.is_empty() { "unused".into() } else { name.name.clone() };
                (variable.span, variable.notes) = (name.span, notes.clone());
                let info = checker.info_mut(id);
                (info.declared, info.module) =
                    (Some(Declared { qualifiers, ty, declarator }), module);
                (info.flavor, info.read_only) = (flavor, qualifiers.has(Qualifier::Const));
                if !name.name.is_empty() {
                    let declared = checker.declare(name, Symbol::Variable(id));
                    checker.report(declared);
                }
            }
            checker.program[function].body = checker.block(body);
        });
    }
}
