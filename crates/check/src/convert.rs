//! Conversions: how good each is, and the expression that does it.

use shaderport_ir::{Builtin, Expr, Scalar, Type};

use crate::Checker;
use crate::fault::{Checked, Fault};
use crate::types::{Flavor, Ty, Typed};

/// How far an implicit conversion goes, best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rank {
    Exact,
    /// To the kind of scalar that a language prefers, in the same shape.
    Promotion,
    /// To another kind of scalar, in the same shape.
    Conversion,
    /// A scalar fills a vector or matrix.
    Spread,
    /// Components are lost.
    Truncation,
}

impl Rank {
    /// Summed over a call's arguments. Two promotions are worse than one conversion.
    pub(crate) fn cost(self) -> u32 {
        [0, 2, 3, 5, 8][self as usize]
    }
}

/// Where a conversion is wanted. Godot converts only arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Site {
    Argument,
    Assignment,
}

impl Checker<'_> {
    /// `value` as a `to`, where it is assigned, returned or tested.
    pub(crate) fn coerce(&mut self, value: Typed, to: Ty) -> Checked<Expr> {
        let site = if self.context.in_uniform_default { Site::Argument } else { Site::Assignment };
        self.coerce_at(value, to, site)
    }

    pub(crate) fn coerce_at(&mut self, value: Typed, to: Ty, site: Site) -> Checked<Expr> {
        if value.expr.ty == to.ir {
            return Ok(value.expr);
        }
        if self.rank(&value, to, site).is_some() {
            return Ok(self.cast(value.expr, to.ir));
        }
        let (wanted, found) = (self.type_name(to.ir), self.type_name(value.expr.ty));
        let help = match (value.expr.as_literal(), to.ir) {
            (Some(number), Type::FLOAT)
                if value.flavor == Flavor::Literal && number.scalar() != Scalar::Bool =>
            {
                Some(format!("write `{}.0`", number.to_f64()))
            }
            _ if to.ir.width().is_some() && to.ir.width() == value.expr.ty.width() => {
                Some(format!("convert it with `{wanted}(..)`"))
            }
            _ => None,
        };
        Err(Fault::at(value.expr.span, format!("expected `{wanted}`, found `{found}`")).help(help))
    }

    /// Does any conversion that some dialect allows. Textures and generic parameters need none.
    pub(crate) fn cast(&mut self, value: Expr, to: Type) -> Expr {
        let span = value.span;
        let converted = match (value.ty, to) {
            (from, _) if from == to => return value,
            (Type::Scalar(_), Type::Scalar(scalar) | Type::Vector(scalar, _)) => {
                value.convert(scalar).splat(to.width().unwrap_or(1))
            }
            (Type::Vector(..), Type::Scalar(scalar) | Type::Vector(scalar, _)) => {
                value.truncate(to.width().unwrap_or(1)).convert(scalar)
            }
            (Type::Matrix { .. }, Type::Matrix { .. }) => {
                Expr::builtin(Builtin::ResizeMatrix, vec![value], to)
            }
            (Type::Scalar(_), Type::Matrix { columns, rows }) => {
                let element = self.reusable(value.convert(Scalar::Float), "element");
                element.using(|element| {
                    Expr::construct(to, vec![element.clone().splat(rows); columns.into()])
                })
            }
            (Type::Vector(..), Type::Matrix { .. })
            | (Type::Matrix { .. }, Type::Scalar(_) | Type::Vector(..)) => {
                self.fill(to, vec![value])
            }
            (Type::Array(_), Type::Array(id)) if !self.is_generic(to) => {
                let (array, whole) = (self.program.types[id], self.reusable(value, "elements"));
                let elements = (0..array.length.unwrap_or(0)).map(|position| {
                    let element = whole.value.clone().part(position, &self.program.types);
                    self.cast(element, array.element)
                });
                let elements = elements.collect();
                whole.using(|_| Expr::construct(to, elements))
            }
            _ => return value,
        };
        converted.at(span)
    }
}
