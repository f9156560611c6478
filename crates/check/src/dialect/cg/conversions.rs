//! Cg's conversions, casts, initial values and choice of overload.

use std::collections::VecDeque;

use shaderport_ir::{Expr, Scalar, Type, Types, evaluate};
use shaderport_source::Span;
use shaderport_syntax::ast;

use crate::Checker;
use crate::call::{Callee, Candidate};
use crate::convert::Rank;
use crate::fault::{Checked, Fault, fail};
use crate::types::{Flavor, Ty, Typed};

pub(crate) fn rank(types: &Types, from: Ty, to: Ty) -> Option<Rank> {
    if !holds_exactly(from, to.flavor) {
        return None;
    }
    let resized = match (from.ir, to.ir) {
        (Type::Texture(a), Type::Texture(b)) => {
            let is_bare = |ty: Ty| ty.flavor == Flavor::AnySampler;
            let same = (a.dimension, a.arrayed, a.texel) == (b.dimension, b.arrayed, b.texel);
            return if is_bare(from) == is_bare(to) {
                same.then_some(Rank::Exact)
            } else {
                Some(Rank::Conversion)
            };
        }
        (Type::Array(a), Type::Array(b)) if types[a].length == types[b].length => {
            let elements =
                rank(types, Ty { ir: types[a].element, ..from }, Ty { ir: types[b].element, ..to });
            return elements.filter(|rank| *rank <= Rank::Conversion);
        }
        (Type::Struct(a), Type::Struct(b)) => return (a == b).then_some(Rank::Exact),
        (Type::Scalar(_), Type::Scalar(_)) => None,
        (Type::Scalar(_), Type::Vector(..) | Type::Matrix { .. }) => Some(Rank::Spread),
        (Type::Vector(..) | Type::Matrix { .. }, Type::Scalar(_)) => Some(Rank::Truncation),
        (Type::Vector(_, a), Type::Vector(_, b)) if a >= b => (a > b).then_some(Rank::Truncation),
        (
            Type::Matrix { columns, rows },
            Type::Matrix { columns: fewer_columns, rows: fewer_rows },
        ) if columns >= fewer_columns && rows >= fewer_rows => {
            (from.ir != to.ir).then_some(Rank::Truncation)
        }
        _ => return None,
    };
    resized.or(Some(base_rank(from, to)))
}

/// Whether a matrix of whole numbers can take the value without rounding it, which nothing does.
pub(crate) fn holds_exactly(value: Ty, matrix: Flavor) -> bool {
    let is_bool = value.ir.scalar() == Some(Scalar::Bool) || value.flavor == Flavor::BoolMatrix;
    match matrix {
        Flavor::BoolMatrix => is_bool,
        Flavor::IntMatrix => {
            is_bool || value.flavor == matrix || value.ir.scalar() != Some(Scalar::Float)
        }
        _ => true,
    }
}

/// Between two types of one shape.
fn base_rank(from: Ty, to: Ty) -> Rank {
    use Flavor::{Fixed, Half, Literal, Plain};
    match (from.ir.scalar(), from.flavor, to.ir.scalar(), to.flavor) {
        (Some(Scalar::Float), Literal, Some(Scalar::Float), Plain) => Rank::Promotion,
        (Some(Scalar::Float), Literal, ..) => Rank::Conversion,
        (a, flavor, b, wanted) if a == b && (flavor == wanted || flavor == Literal) => Rank::Exact,
        (_, Fixed, _, Half | Plain) | (_, Half, _, Plain)
            if to.ir.scalar() == Some(Scalar::Float) =>
        {
            Rank::Promotion
        }
        (Some(Scalar::Int | Scalar::Uint), _, Some(Scalar::Float), Plain) => Rank::Promotion,
        _ => Rank::Conversion,
    }
}

/// Each argument in turn keeps the overloads that it matches exactly, or failing those, by promotion.
pub(crate) fn narrow(mut candidates: Vec<Candidate>) -> Vec<Candidate> {
    for position in 0..candidates.first().map_or(0, |first| first.ranks.len()) {
        let class = |candidate: &Candidate| candidate.ranks[position].min(Rank::Conversion);
        let best = candidates.iter().map(class).min();
        candidates.retain(|candidate| Some(class(candidate)) == best);
    }
    // With no argument to choose its precision, cgc finds `max(0.1, vector)` ambiguous.
    candidates.retain(|Candidate { callee, ranks }| {
        matches!(callee, Callee::Function(_))
            || ranks.contains(&Rank::Exact)
            || !ranks.contains(&Rank::Truncation)
    });
    candidates
}

impl<'a> Checker<'a> {
    /// `(ty) value`.
    pub(crate) fn cg_cast(&mut self, value: Typed, ty: Ty) -> Checked<Typed> {
        let (from, span) = (value.expr.ty, value.expr.span);
        let size = |ty| self.program.types.components(ty);
        let expr = if rank(&self.program.types, value.ty(), ty).is_some() {
            self.cast(value.expr, ty.ir)
        } else if from.is_scalar()
            && size(ty.ir) > 0
            && evaluate(&self.program, &value.expr).is_some_and(|zero| !zero[0].is_true())
        {
            self.check_variable_type(ty.ir, &ast::Ident { name: "this".into(), span })?;
            Expr::zero(ty.ir)
        } else if size(from) == size(ty.ir)
            && size(from) > 0
            && holds_exactly(value.ty(), ty.flavor)
        {
            self.take(ty.ir, &mut VecDeque::from([value.expr]))
        } else {
            return fail(
                span,
                format!(
                    "a `{}` cannot be cast to `{}`",
                    self.type_name(from),
                    self.type_name(ty.ir)
                ),
            );
        };
        Ok(Typed { expr, flavor: ty.flavor })
    }

    /// `{ .. }` as the value of a `ty`.
    pub(crate) fn cg_list(&mut self, items: &'a [ast::Expr], ty: Ty, span: Span) -> Checked<Expr> {
        if matches!(ty.flavor, Flavor::BoolMatrix | Flavor::IntMatrix) {
            return self.whole_number_list(items, ty, span);
        }
        let is_list = |item: &ast::Expr| matches!(item.kind, ast::ExprKind::List(_));
        let element = self.program.types.element(ty.ir).filter(|_| self.is_unsized(ty.ir));
        let parts =
            element.map_or_else(|| self.part_types(ty.ir), |element| vec![element; items.len()]);
        if parts.len() == items.len() && items.iter().any(is_list) {
            let parts =
                items.iter().zip(parts).map(|(item, part)| self.initializer(item, part.into()));
            let parts = parts.collect::<Checked<_>>()?;
            return self.assemble(ty.ir, parts, span);
        }
        let mut flat = VecDeque::new();
        self.flatten(items, &mut flat)?;
        let size = |ty| self.program.types.components(ty);
        let given: usize = flat.iter().map(|value| size(value.ty)).sum();
        let ty = match element {
            Some(element) => self.array_type(
                element,
                Some(given.div_ceil(size(element).max(1)).max(1) as u32),
                span,
            )?,
            None => ty.ir,
        };
        let wanted = self.program.types.components(ty);
        let mismatch = || {
            Fault::at(
                span,
                format!(
                    "a `{}` has {wanted} components, but {given} are given",
                    self.type_name(ty)
                ),
            )
        };
        if given < wanted || wanted == 0 || (given > wanted && items.iter().any(is_list)) {
            return Err(mismatch());
        }
        Ok(self.take(ty, &mut flat).at(span))
    }

    fn whole_number_list(&mut self, items: &'a [ast::Expr], ty: Ty, span: Span) -> Checked<Expr> {
        let mut flat = VecDeque::new();
        self.flatten(items, &mut flat)?;
        let scalar = if ty.flavor == Flavor::BoolMatrix { Scalar::Bool } else { Scalar::Int };
        let given =
            flat.iter().map(|value| value.ty.width().map(usize::from)).sum::<Option<usize>>();
        if given != Some(self.program.types.components(ty.ir)) {
            return fail(span, format!("these values do not fill a `{}`", self.type_name(ty.ir)));
        }
        Ok(self
            .take(ty.ir, &mut flat.into_iter().map(|value| value.convert(scalar)).collect())
            .at(span))
    }

    fn flatten(&mut self, items: &'a [ast::Expr], flat: &mut VecDeque<Expr>) -> Checked<()> {
        for item in items {
            match &item.kind {
                ast::ExprKind::List(inner) => self.flatten(inner, flat)?,
                _ => flat.push_back(self.expr(item)?.expr),
            }
        }
        Ok(())
    }

    /// Makes a `ty` from the front of `flat`, which holds enough.
    fn take(&mut self, ty: Type, flat: &mut VecDeque<Expr>) -> Expr {
        if let Some(whole) = flat.pop_front_if(|front| front.ty == ty) {
            return whole;
        }
        if ty.width().is_some() {
            return self.take_vector(flat, ty, false);
        }
        let parts = self.part_types(ty).into_iter().map(|part| self.take(part, flat)).collect();
        Expr::construct(ty, parts)
    }
}
