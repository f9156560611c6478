//! What differs by language. The rest of the checker asks here, and never which language it is.

mod cg;
pub(crate) mod glsl;
mod godot;

use shaderport_ir::{Expr, Number, Type, UnaryOp};
use shaderport_source::{Name, Span};
use shaderport_syntax::ast;

use crate::builtins::Instance;
use crate::call::{Callee, Candidate};
use crate::convert::{Rank, Site};
use crate::expr::literal;
use crate::fault::{Checked, fail};
use crate::globals::Global;
use crate::types::{Flavor, Ty, Typed};
use crate::{Checker, Declared};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// Any version, ES and Vulkan. It accepts what a later version would, where that has one meaning.
    Glsl,
    Cg,
    Godot4,
    Godot3,
}

/// Each question, and the dialects that answer yes.
macro_rules! questions {
    ($($(#[$doc:meta])* $name:ident: $($dialect:ident)|+;)*) => {
        impl Dialect {$(
            $(#[$doc])*
            pub(crate) fn $name(self) -> bool {
                matches!(self, $(Self::$dialect)|+)
            }
        )*}
    };
}

questions! {
    /// Errors count only where the entry point reaches.
    checks_only_reached_code: Cg;
    allows_empty_structs: Cg;
    /// A struct may be defined again with the same members.
    allows_repeated_structs: Cg;
    converts_floats_to_integers: Cg;
    /// A constructor of one argument is a cast.
    constructs_by_casting: Cg;
    /// Braces in an initial value need not follow the type's structure.
    flattens_lists: Cg;
    /// Matrix swizzles, `array.length`, and scalars that can be indexed.
    has_cg_fields: Cg;
    /// Uniforms and inputs may be assigned, which changes a private copy.
    writes_inputs: Cg;
    /// `?:` takes a vector condition.
    selects_by_component: Cg;
    /// `&&` and `||` do not short-circuit.
    evaluates_both_sides: Cg;
    /// A case label may be signed where the selector is not.
    mixes_case_labels: Glsl | Cg;
    /// `{a, b}` is an array wherever it stands.
    has_array_literals: Godot4 | Godot3;
    /// Each case of a `switch` is a scope of its own.
    scopes_each_case: Godot4 | Godot3;
    lets_functions_replace_builtins: Glsl | Cg | Godot4;
    swizzles_scalars: Glsl | Cg;
    mixes_swizzle_sets: Godot3;
    /// `.length()` works on vectors and matrices.
    measures_vectors: Glsl;
    indexes_vectors_by_variables: Glsl | Cg | Godot4;
}

impl Dialect {
    pub(crate) fn swizzle_sets(self) -> &'static [&'static [u8; 4]] {
        if self == Self::Godot3 { &[b"xyzw", b"rgba"] } else { &[b"xyzw", b"rgba", b"stpq"] }
    }

    pub(crate) fn builtin_type(self, name: &str, span: Span) -> Option<Checked<Ty>> {
        match self {
            Self::Glsl => glsl::builtin_type(name, span),
            Self::Cg => cg::builtin_type(name, span),
            Self::Godot4 | Self::Godot3 => godot::builtin_type(name, self).map(|ty| Ok(ty.into())),
        }
    }

    /// Of any type but a struct or array.
    pub(crate) fn type_name(self, ty: Type) -> String {
        if self == Self::Cg { cg::type_name(ty) } else { glsl::type_name(ty) }
    }

    /// For "did you mean".
    pub(crate) fn common_types<'n>(self) -> impl Iterator<Item = &'n str> {
        let names = if self == Self::Cg { cg::COMMON_TYPES } else { glsl::COMMON_TYPES };
        names.split_whitespace()
    }

    /// For "did you mean".
    pub(crate) fn common_functions<'n>(self) -> impl Iterator<Item = &'n str> {
        let own = if self == Self::Cg { cg::COMMON_FUNCTIONS } else { glsl::COMMON_FUNCTIONS };
        own.split_whitespace().chain(crate::builtins::COMMON_FUNCTIONS.split_whitespace())
    }
}

impl<'a> Checker<'a> {
    /// How `value` converts to `to` without being asked; `None` if it does not.
    pub(crate) fn rank(&self, value: &Typed, to: Ty, site: Site) -> Option<Rank> {
        match self.dialect() {
            Dialect::Cg => cg::rank(&self.program.types, value.ty(), to),
            _ if value.expr.ty == to.ir => Some(Rank::Exact),
            Dialect::Glsl => glsl::rank(value.expr.ty, to.ir),
            Dialect::Godot4 | Dialect::Godot3 => godot::rank(&self.program, value, to.ir, site),
        }
    }

    /// The best of a call's candidates. The user's own come first and win a tie.
    pub(crate) fn choose(&self, candidates: Vec<Candidate>) -> Option<Callee> {
        let candidates = match self.dialect() {
            Dialect::Glsl => candidates,
            Dialect::Cg => cg::narrow(candidates),
            Dialect::Godot4 | Dialect::Godot3 => godot::narrow(candidates),
        };
        candidates.into_iter().min_by_key(Candidate::cost).map(|best| best.callee)
    }

    /// Adds the built-in overloads that could take the arguments; returns whether the name is built in.
    pub(crate) fn builtin_candidates(
        &self,
        name: &str,
        arguments: &[Typed],
        out: &mut Vec<Candidate>,
    ) -> bool {
        let dialect = self.dialect();
        let operations = match dialect {
            Dialect::Cg => cg::functions(name, arguments.len()),
            Dialect::Godot4 | Dialect::Godot3 if !godot::has_function(name, dialect) => None,
            _ => glsl::functions(name, arguments.len()),
        };
        let offered = |instance: &Instance| match dialect {
            Dialect::Glsl => glsl::offers(
                instance,
                self.module().unit.version,
                self.module().settings.is_template,
            ),
            Dialect::Cg => cg::offers(instance, arguments),
            Dialect::Godot4 | Dialect::Godot3 => godot::offers(instance, dialect),
        };
        for operation in operations.into_iter().flatten().flatten() {
            operation.instances(arguments, |instance| {
                if offered(&instance) {
                    out.extend(self.builtin_candidate(instance, arguments));
                }
            });
        }
        operations.is_some()
    }

    /// The type by which an argument of a built-in function is ranked.
    pub(crate) fn builtin_parameter(&self, ty: Type, argument: &Typed) -> Ty {
        // Cg's library has every function in every precision.
        let keeps = argument.flavor != Flavor::Literal && argument.expr.ty.scalar() == ty.scalar();
        Ty { ir: ty, flavor: if keeps { argument.flavor } else { Flavor::Plain } }
    }

    /// A call that no table describes, unless one of `candidates` takes it. Gives back the arguments
    /// of any other call.
    pub(crate) fn special_call(
        &mut self,
        name: &ast::Ident,
        arguments: Vec<Typed>,
        candidates: &[Candidate],
        span: Span,
    ) -> Result<Checked<Typed>, Vec<Typed>> {
        match self.dialect() {
            Dialect::Cg => self.cg_special_call(name, arguments, candidates, span),
            _ if !candidates.is_empty() => Err(arguments),
            dialect @ (Dialect::Godot4 | Dialect::Godot3)
                if !godot::has_function(&name.name, dialect) =>
            {
                Err(arguments)
            }
            _ => self.glsl_texture_call(name, arguments),
        }
    }

    /// Refuses a call that the language's scoping forbids.
    pub(crate) fn check_callable(&self, name: &ast::Ident) -> Checked<()> {
        let is_godot = matches!(self.dialect(), Dialect::Godot4 | Dialect::Godot3);
        if is_godot && self.context.locals.get(&name.name).is_some() {
            return fail(
                name.span,
                format!("`{}` is a variable here, and hides the function", name.name),
            );
        }
        Ok(())
    }

    /// The operand as `op` needs it; `None` if it cannot have it.
    pub(crate) fn unary_operand(&self, op: UnaryOp, operand: Typed) -> Option<Typed> {
        match self.dialect() {
            Dialect::Cg => cg::unary_operand(op, operand),
            Dialect::Godot4 | Dialect::Godot3 if !godot::allows_unary(op, operand.expr.ty) => None,
            _ => glsl::allows_unary(op, operand.expr.ty).then_some(operand),
        }
    }

    pub(crate) fn binary_operation(
        &mut self,
        op: ast::BinaryOp,
        left: Typed,
        right: Typed,
    ) -> Option<Typed> {
        match self.dialect() {
            Dialect::Cg => self.cg_binary(op, left, right),
            Dialect::Glsl => {
                let (left, right) = glsl::balance(op, left.expr, right.expr);
                self.glsl_shaped(op, left, right).map(Typed::from)
            }
            dialect if !godot::allows_binary(op, left.expr.ty, right.expr.ty, dialect) => None,
            _ => self.glsl_shaped(op, left.expr, right.expr).map(Typed::from),
        }
    }

    /// Whether a scalar, vector or matrix may be made of such arguments, if they are enough.
    pub(crate) fn allows_constructor(&self, ty: Type, arguments: &[Typed]) -> bool {
        matches!(self.dialect(), Dialect::Glsl | Dialect::Cg)
            || godot::allows_constructor(&self.program, ty, arguments)
    }

    pub(crate) fn float_literal(
        &self,
        value: f64,
        suffix: ast::FloatSuffix,
        spelling: &Name,
        span: Span,
    ) -> Checked<Typed> {
        let flavor = match (self.dialect(), suffix) {
            (Dialect::Glsl, ast::FloatSuffix::Double) => return fail(span, glsl::NO_DOUBLES),
            (Dialect::Cg, ast::FloatSuffix::Half) => Flavor::Half,
            (Dialect::Cg, ast::FloatSuffix::Fixed) => Flavor::Fixed,
            (Dialect::Cg, ast::FloatSuffix::Float | ast::FloatSuffix::Double) => Flavor::Plain,
            _ => Flavor::Literal,
        };
        let rounds = self.dialect() == Dialect::Godot3 && !self.context.in_uniform_default;
        let exact = value as f32;
        let kept = if rounds { godot::as_godot3_prints(exact) } else { exact };
        Ok(literal(
            Number::Float(kept),
            (kept == exact && kept.is_finite()).then(|| spelling.clone()),
            flavor,
        ))
    }

    pub(crate) fn builtin_variable(&mut self, name: &str, span: Span) -> Option<Checked<Typed>> {
        (self.dialect() == Dialect::Glsl).then(|| self.glsl_variable(name, span))?
    }

    /// `gl_FragData[i]`, whose elements are outputs of their own.
    pub(crate) fn indexed_output(
        &mut self,
        base: &ast::Expr,
        index: &'a ast::Expr,
    ) -> Option<Checked<Typed>> {
        let is_it = matches!(&base.kind, ast::ExprKind::Name(name) if name == "gl_FragData");
        (is_it && self.dialect() == Dialect::Glsl).then(|| self.fragment_data(index))
    }

    pub(crate) fn global_kind(&mut self, declared: Declared<'a>, ty: Type) -> Checked<Global> {
        match self.dialect() {
            Dialect::Glsl => self.glsl_global(declared, ty),
            Dialect::Cg => Ok(cg::global(declared)),
            Dialect::Godot4 | Dialect::Godot3 => self.godot_global(declared, ty),
        }
    }

    pub(crate) fn check_local(&self, declared: Declared<'a>, ty: Type) -> Checked<()> {
        let name = &declared.declarator.name;
        if self.dialect() == Dialect::Cg {
            return Ok(());
        }
        if ty.is_opaque() {
            return fail(name.span, "a sampler must be a uniform or a parameter");
        }
        if declared.qualifiers.has(ast::Qualifier::Const) && declared.declarator.value.is_none() {
            return fail(name.span, format!("the constant `{}` needs a value", name.name));
        }
        Ok(())
    }

    /// Whether a second body for one signature replaces the first.
    pub(crate) fn redefinition_wins(
        &self,
        earlier: &ast::Function,
        later: &ast::Function,
    ) -> Checked<bool> {
        if self.dialect() != Dialect::Cg {
            return fail(
                later.name.span,
                format!("`{}` is already defined with these parameters", later.name.name),
            );
        }
        let fit =
            |function: &ast::Function| cg::profile_fit(function, self.module().settings.stage);
        Ok(fit(later) > fit(earlier))
    }

    /// `sampler2D(texture, sampler)`.
    pub(crate) fn combine_sampler(
        &mut self,
        ty: Type,
        arguments: Vec<Typed>,
        span: Span,
    ) -> Checked<Expr> {
        match &arguments[..] {
            [texture, sampler] if glsl::combines(ty, texture.expr.ty, sampler.expr.ty) => Ok(
                Expr::construct(ty, arguments.into_iter().map(|argument| argument.expr).collect()),
            ),
            _ => self.no_constructor(ty, &arguments, span),
        }
    }
}
