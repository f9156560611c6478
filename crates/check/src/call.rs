//! Calls: finding the overload, and passing the arguments.

use shaderport_ir::{Direction, Expr, TextureClass, Type};
use shaderport_source::Span;
use shaderport_syntax::ast;
use smallvec::SmallVec;

use crate::Checker;
use crate::builtins::Instance;
use crate::convert::{Rank, Site};
use crate::expr::after;
use crate::fault::{Checked, Fault, closest, fail};
use crate::function::{OverloadId, Parameter};
use crate::types::{Ty, Typed};

/// An overload that could take the arguments.
pub(crate) struct Candidate {
    pub callee: Callee,
    /// Of each argument.
    pub ranks: SmallVec<[Rank; 16]>,
}

#[derive(Clone, Copy)]
pub(crate) enum Callee {
    Function(OverloadId),
    Builtin(Instance),
}

impl Candidate {
    pub(crate) fn cost(&self) -> u32 {
        self.ranks.iter().map(|rank| rank.cost()).sum()
    }
}

/// What must happen round a call whose arguments are not places of the parameters' types.
#[derive(Default)]
pub(crate) struct Copies {
    before: Vec<Expr>,
    after: Vec<Expr>,
}

impl<'a> Checker<'a> {
    pub(crate) fn call(
        &mut self,
        name: &ast::Ident,
        arguments: &'a [ast::Expr],
        span: Span,
    ) -> Checked<Typed> {
        let arguments = self.exprs(arguments)?;
        let mut overloads = self.module_overloads(self.context.module, &name.name).to_vec();
        if overloads.is_empty()
            && let Some(ty) = self.find_type(&name.name, name.span)
            && !ty.as_ref().is_ok_and(|ty| is_also_a_function(ty.ir))
        {
            return self.construct(ty?, arguments, span);
        }
        self.check_callable(name)?;
        if let Some(this) = self.context.function.as_ref().and_then(|function| function.this)
            && !self.methods(self.program[this].ty, &name.name).is_empty()
        {
            return self.call_method(self.program.read(this), name, arguments);
        }
        if let Some((outer, exposed)) = self.exposed(&name.name) {
            overloads.extend(self.module_overloads(outer, &exposed.name));
        }
        let mut candidates = self.candidates(&overloads, &arguments);
        let is_exact = self.dialect().lets_functions_replace_builtins()
            && candidates.iter().any(|candidate| candidate.cost() == 0);
        let is_builtin =
            !is_exact && self.builtin_candidates(&name.name, &arguments, &mut candidates);
        let arguments = match self.special_call(name, arguments, &candidates, span) {
            Ok(result) => return result,
            Err(arguments) => arguments,
        };
        match self.choose(candidates) {
            Some(Callee::Function(id)) => self.invoke(id, None, arguments, span),
            Some(Callee::Builtin(instance)) => self.call_builtin(instance, arguments, span),
            None => Err(self.no_overload(name, &arguments, &overloads, is_builtin)),
        }
    }

    fn no_overload(
        &self,
        name: &ast::Ident,
        arguments: &[Typed],
        overloads: &[OverloadId],
        is_builtin: bool,
    ) -> Fault {
        if let Some(fault) = self.module().broken_functions.get(&name.name) {
            return fault.clone();
        }
        if overloads.is_empty() && !is_builtin {
            return self.unknown("function", &name.name, name.span);
        }
        let takes = |id: &OverloadId| {
            let types = self.overloads[id.0]
                .parameters
                .iter()
                .map(|parameter| self.type_name(parameter.ty.ir));
            format!("({})", types.collect::<Vec<_>>().join(", "))
        };
        let lists: Vec<_> = overloads.iter().take(4).map(takes).collect();
        let help =
            (!lists.is_empty() && !is_builtin).then(|| format!("it takes {}", lists.join(" or ")));
        self.bad_arguments(name, arguments).help(help)
    }

    pub(crate) fn bad_arguments(&self, name: &ast::Ident, arguments: &[Typed]) -> Fault {
        Fault::at(
            name.span,
            format!("`{}` cannot be called with ({})", name.name, self.type_list(arguments)),
        )
    }

    fn candidates(&self, overloads: &[OverloadId], arguments: &[Typed]) -> Vec<Candidate> {
        let candidate = |id: &OverloadId| {
            let (given, rest) =
                self.overloads[id.0].parameters.split_at_checked(arguments.len())?;
            let ranks = arguments
                .iter()
                .zip(given)
                .map(|(argument, p)| self.argument_rank(argument, p.ty, p.direction));
            let ranks = ranks
                .collect::<Option<_>>()
                .filter(|_| rest.iter().all(|p| p.default.is_some()))?;
            Some(Candidate { callee: Callee::Function(*id), ranks })
        };
        overloads.iter().filter_map(candidate).collect()
    }

    pub(crate) fn argument_rank(
        &self,
        argument: &Typed,
        parameter: Ty,
        direction: Direction,
    ) -> Option<Rank> {
        if self.is_generic(parameter.ir) {
            return self.satisfies(argument.expr.ty, parameter.ir).then_some(Rank::Exact);
        }
        let inward = || self.rank(argument, parameter, Site::Argument);
        let outward = || {
            let result =
                Typed { expr: Expr::construct(parameter.ir, Vec::new()), flavor: parameter.flavor };
            self.rank(&result, argument.ty(), Site::Assignment)
        };
        match direction {
            Direction::In => inward(),
            Direction::Out => outward(),
            Direction::InOut => Some(inward()?.max(outward()?)),
        }
    }

    /// Whether `actual` can stand for an interface, or for an array without a size.
    fn satisfies(&self, actual: Type, generic: Type) -> bool {
        match (actual, generic) {
            (Type::Struct(id), Type::Struct(interface)) => {
                self.structs.get(&id).is_some_and(|info| info.implements == Some(interface))
            }
            (Type::Array(actual), Type::Array(generic)) => {
                let (actual, generic) = (self.program.types[actual], self.program.types[generic]);
                actual.length.is_some()
                    && generic.length.is_none_or(|length| Some(length) == actual.length)
                    && (actual.element == generic.element
                        || self.satisfies(actual.element, generic.element))
            }
            _ => false,
        }
    }

    fn invoke(
        &mut self,
        id: OverloadId,
        object: Option<Expr>,
        arguments: Vec<Typed>,
        span: Span,
    ) -> Checked<Typed> {
        let overload = &mut self.overloads[id.0];
        overload.called_at.get_or_insert(span);
        let (module, result, count) = (overload.module, overload.result, overload.parameters.len());
        let (mut given, mut copies) = (arguments.into_iter(), Copies::default());
        let (mut passed, mut types) = (Vec::from_iter(object), Vec::with_capacity(count));
        for position in 0..count {
            let Parameter { mut ty, direction, default } =
                self.overloads[id.0].parameters[position];
            let argument = match (given.next(), default) {
                (Some(argument), _) => argument,
                (None, Some(default)) => {
                    self.within(module, |checker| checker.initializer(default, ty))?.into()
                }
                (None, None) => return fail(span, "this call has too few arguments"),
            };
            if self.is_generic(ty.ir) {
                ty.ir = argument.expr.ty;
            }
            types.push(ty.ir);
            passed.push(self.pass(argument, ty.ir, direction, &mut copies)?);
        }
        let function = self.instance(id, &types);
        let call = self.program.call(function, passed).at(span);
        Ok(Typed { expr: self.with_copies(call, copies)?, flavor: result.flavor })
    }

    /// The argument for a parameter that it has a rank for.
    pub(crate) fn pass(
        &mut self,
        argument: Typed,
        ty: Type,
        direction: Direction,
        copies: &mut Copies,
    ) -> Checked<Expr> {
        let argument = argument.expr;
        if direction == Direction::In {
            return Ok(self.cast(argument, ty));
        }
        self.check_place(&argument)?;
        self.context.can_hoist = false;
        if argument.ty == ty && argument.root().is_some() {
            return Ok(argument);
        }
        let copy = self.scratch(ty, "argument", argument.span)?;
        let place = self.reusable_place(argument);
        copies.before.extend(place.setup);
        if direction == Direction::InOut {
            let incoming = self.cast(place.value.clone(), ty);
            copies.before.push(copy.clone().assign(incoming));
        }
        let outgoing = self.cast(copy.clone(), place.value.ty);
        copies.after.push(self.store(place.value, outgoing));
        Ok(copy)
    }

    pub(crate) fn with_copies(&mut self, call: Expr, mut copies: Copies) -> Checked<Expr> {
        if copies.after.is_empty() {
            return Ok(after(copies.before, call));
        }
        let (call, result) = if call.ty == Type::Void {
            (call, None)
        } else {
            let result = self.scratch(call.ty, "result", call.span)?;
            (result.clone().assign(call), Some(result))
        };
        copies.before.push(call);
        let steps = copies.before.into_iter().chain(copies.after).chain(result);
        Ok(steps.reduce(Expr::then).unwrap_or(Expr::bool(false)))
    }

    pub(crate) fn method_call(
        &mut self,
        object: &'a ast::Expr,
        name: &ast::Ident,
        arguments: &'a [ast::Expr],
    ) -> Checked<Typed> {
        let (object, arguments) = (self.expr(object)?.expr, self.exprs(arguments)?);
        if name.name == "length" && arguments.is_empty() && !matches!(object.ty, Type::Struct(_)) {
            return self.length_of(object);
        }
        self.call_method(object, name, arguments)
    }

    fn call_method(
        &mut self,
        object: Expr,
        name: &ast::Ident,
        arguments: Vec<Typed>,
    ) -> Checked<Typed> {
        let methods = self.methods(object.ty, &name.name);
        if methods.is_empty() {
            let message =
                format!("a `{}` has no method `{}`", self.type_name(object.ty), name.name);
            return Err(Fault::at(name.span, message).help(closest(&name.name, ["length"])));
        }
        let Some(Callee::Function(id)) = self.choose(self.candidates(&methods, &arguments)) else {
            return Err(self.no_overload(name, &arguments, &methods, false));
        };
        if object.root().is_some_and(|root| self.why_read_only(root).is_none()) {
            return self.invoke(id, Some(object), arguments, name.span);
        }
        if self.context.function.is_none() {
            return fail(name.span, "outside a function, a method needs a variable to act on");
        }
        let copy = self.temporary(object, "object");
        let result = self.invoke(id, Some(copy.value), arguments, name.span)?;
        Ok(Typed { expr: after(copy.setup, result.expr), ..result })
    }

    fn methods(&self, ty: Type, name: &str) -> Vec<OverloadId> {
        let info = if let Type::Struct(id) = ty { self.structs.get(&id) } else { None };
        let all = info.iter().flat_map(|info| &info.methods).copied();
        all.filter(|id| self.overloads[id.0].syntax.name.name == name).collect()
    }
}

/// Vulkan's type `texture2D` has no constructor, and is the name of an older function.
fn is_also_a_function(ty: Type) -> bool {
    matches!(ty, Type::Texture(texture) if texture.class == TextureClass::Separate)
}
