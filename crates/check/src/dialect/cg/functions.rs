//! The part of Cg's library that maps onto built-in functions. An engine supplies the rest as Cg text.

use shaderport_ir::{Axis, Builtin, Expr, ExprKind, Number, Precision, Scalar, Type, evaluate};
use shaderport_source::Span;
use shaderport_syntax::ast;

use super::textures::is_texture_function;
use crate::Checker;
use crate::builtins::{Instance, Operation, Operations, precision};
use crate::call::{Callee, Candidate};
use crate::convert::Rank;
use crate::expr::after;
use crate::fault::Checked;
use crate::types::{Flavor, Typed};

pub(crate) const COMMON_FUNCTIONS: &str = "atan2 ddx ddy fmod frac lerp mul rsqrt saturate tex1D tex2D tex2Dlod \
    tex2Dproj tex3D texCUBE";

pub(crate) fn functions(name: &str, count: usize) -> Option<Operations> {
    use Builtin::*;
    let bitcast = |from, to| Operation::Bitcast { from, to };
    let operation = match name {
        "lessThan" | "lessThanEqual" | "greaterThan" | "greaterThanEqual" | "equal"
        | "notEqual" | "not" => {
            return crate::dialect::glsl::functions(name, count);
        }
        "round" => Operation::RoundHalfUp,
        "log10" => Operation::Log10,
        "floatToIntBits" | "floatToRawIntBits" => bitcast(Scalar::Float, Scalar::Int),
        "intBitsToFloat" => bitcast(Scalar::Int, Scalar::Float),
        _ => Operation::Call(match name {
            "lerp" => Mix,
            "frac" => Fract,
            "fmod" => TruncatedMod,
            "rsqrt" => InverseSqrt,
            "saturate" => Saturate,
            "atan2" => Atan2,
            "atan" if count == 2 => Atan2,
            "ddx" => Derivative(Axis::X, Precision::Any),
            "ddy" => Derivative(Axis::Y, Precision::Any),
            _ => Builtin::from_glsl(name)
                .filter(|builtin| !matches!(builtin, Atomic(_) | Barrier(_) | Frexp | Ldexp))?,
        }),
    };
    Some([Some(operation), None])
}

/// Integer overloads are only for calls with nothing but integers.
pub(crate) fn offers(instance: &Instance, arguments: &[Typed]) -> bool {
    let integers = |ty: Type| matches!(ty.scalar(), Some(Scalar::Int | Scalar::Uint));
    !integers(instance.parameters[0]) || arguments.iter().all(|argument| integers(argument.expr.ty))
}

impl Checker<'_> {
    pub(crate) fn cg_special_call(
        &mut self,
        name: &ast::Ident,
        mut arguments: Vec<Typed>,
        candidates: &[Candidate],
        span: Span,
    ) -> Result<Checked<Typed>, Vec<Typed>> {
        let is_users = |candidate: &Candidate| matches!(candidate.callee, Callee::Function(_));
        let keeps_shapes =
            |candidate: &Candidate| candidate.ranks.iter().all(|rank| *rank <= Rank::Conversion);
        if candidates.iter().any(|candidate| is_users(candidate) && keeps_shapes(candidate)) {
            return Err(arguments);
        }
        let result = match (name.name.as_str(), &mut arguments[..]) {
            ("mul", [left, right]) => product(left, right).map(Ok),
            ("any" | "all", [only]) if only.expr.ty.is_scalar() => {
                Some(Ok(only.expr.take().convert(Scalar::Bool).into()))
            }
            ("transpose", [only]) if matches!(only.flavor, Flavor::Row | Flavor::Column) => {
                let flavor = if only.flavor == Flavor::Row { Flavor::Column } else { Flavor::Row };
                Some(Ok(Typed { expr: only.expr.take(), flavor }))
            }
            ("clamp", [value, low, high])
                if !value.expr.ty.is_matrix() && !self.are_ordered(low, high) =>
            {
                self.clamp_in_any_order(&arguments, span)
            }
            (_, [first, ..]) if first.expr.ty.is_opaque() => {
                let is_misused = candidates.is_empty() && is_texture_function(&name.name);
                let call = self.cg_texture_call(name, &arguments);
                call.or_else(|| is_misused.then(|| Err(self.bad_arguments(name, &arguments))))
            }
            (_, [first, ..]) if first.expr.ty.is_matrix() => self.by_rows(name, &arguments, span),
            _ => None,
        };
        result.ok_or(arguments)
    }

    fn are_ordered(&self, low: &Typed, high: &Typed) -> bool {
        let numbers = |bound: &Typed| {
            Some(evaluate(&self.program, &bound.expr)?.into_iter().map(Number::to_f64))
        };
        let highest_low = numbers(low).and_then(|all| all.reduce(f64::max));
        highest_low.zip(numbers(high)).is_some_and(|(low, mut high)| high.all(|high| low <= high))
    }

    /// Where the bounds cross, Cg's `clamp` gives the lower, and any other language's is undefined.
    fn clamp_in_any_order(&mut self, arguments: &[Typed], span: Span) -> Option<Checked<Typed>> {
        let mut candidates = Vec::new();
        self.builtin_candidates("clamp", arguments, &mut candidates);
        let Callee::Builtin(instance) = self.choose(candidates)? else { return None };
        Some(self.call_builtin(instance, arguments.to_vec(), span).map(|mut call| {
            if let ExprKind::Builtin(Builtin::Clamp, parts) = &mut call.expr.kind {
                let [value, low, high] = [0, 1, 2].map(|at| parts[at].take());
                call.expr = value.apply(Builtin::Min, [high]).apply(Builtin::Max, [low]).at(span);
            }
            call
        }))
    }

    /// A function that works by component, applied to each row of its matrix arguments.
    fn by_rows(
        &mut self,
        name: &ast::Ident,
        arguments: &[Typed],
        span: Span,
    ) -> Option<Checked<Typed>> {
        let ty @ Type::Matrix { columns, rows } = arguments[0].expr.ty else { return None };
        let row_type = Type::Vector(Scalar::Float, rows);
        let as_row = |argument: &Typed| match argument.expr.ty {
            own if own == ty => Some(Expr::zero(row_type).into()),
            own => own.is_scalar().then(|| argument.clone()),
        };
        let mut candidates = Vec::new();
        self.builtin_candidates(
            &name.name,
            &arguments.iter().map(as_row).collect::<Option<Vec<_>>>()?,
            &mut candidates,
        );
        let Callee::Builtin(instance) = self.choose(candidates)? else { return None };
        if instance.result != row_type {
            return None;
        }
        let whole: Vec<_> = arguments
            .iter()
            .map(|argument| self.reusable(argument.expr.clone(), "matrix"))
            .collect();
        let rows = (0..columns).map(|row| {
            let part = |value: Expr| {
                if value.ty == ty { value.part(row.into(), &self.program.types) } else { value }
            };
            let parts = whole.iter().map(|argument| part(argument.value.clone()).into()).collect();
            self.call_builtin(instance, parts, span).map(|row| row.expr)
        });
        let rows = rows.collect::<Checked<_>>();
        Some(rows.map(|rows| {
            after(whole.into_iter().filter_map(|once| once.setup), Expr::construct(ty, rows)).into()
        }))
    }
}

/// `mul(left, right)`. Both are held transposed, so the factors change places.
fn product(left: &mut Typed, right: &mut Typed) -> Option<Typed> {
    let is_outer = (left.flavor, right.flavor) == (Flavor::Column, Flavor::Row);
    let fits = match (left.expr.ty, right.expr.ty) {
        (
            Type::Matrix { rows: inner, .. },
            Type::Matrix { columns: other, .. } | Type::Vector(_, other),
        )
        | (Type::Vector(_, inner), Type::Matrix { columns: other, .. }) => inner == other,
        (Type::Vector(_, inner), Type::Vector(_, other)) => is_outer || inner == other,
        (a, b) => a.scalar().and(b.scalar()).is_some(),
    };
    if !fits {
        return None;
    }
    let flavor = precision([&*left, &*right]);
    let (a, b) =
        (left.expr.take().convert(Scalar::Float), right.expr.take().convert(Scalar::Float));
    let expr = match (a.ty, b.ty) {
        (Type::Vector(_, columns), Type::Vector(_, rows)) if is_outer => {
            Expr::builtin(Builtin::OuterProduct, vec![b, a], Type::Matrix { columns, rows })
        }
        (Type::Vector(..), Type::Vector(..)) => {
            Expr::builtin(Builtin::Dot, vec![a, b], Type::FLOAT)
        }
        _ => b * a,
    };
    let thin = [left.flavor, right.flavor]
        .into_iter()
        .find(|flavor| matches!(flavor, Flavor::Row | Flavor::Column));
    let flavor = thin.filter(|_| matches!(expr.ty, Type::Vector(..))).unwrap_or(flavor);
    Some(Typed { expr, flavor })
}
