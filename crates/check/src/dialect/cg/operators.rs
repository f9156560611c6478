//! Cg's operators, which all work by component, and its matrix swizzles.

use shaderport_ir::{BinaryOp, Builtin, Expr, Scalar, Type, UnaryOp};
use shaderport_syntax::ast;

use super::holds_exactly;
use crate::Checker;
use crate::builtins::precision;
use crate::operators::operation;
use crate::types::{Flavor, Typed};

pub(crate) fn unary_operand(op: UnaryOp, Typed { expr, flavor }: Typed) -> Option<Typed> {
    let scalar = expr.ty.scalar()?;
    let wanted = match op {
        UnaryOp::Not => expr.ty.width().map(|_| Scalar::Bool)?,
        UnaryOp::BitNot if scalar == Scalar::Float => return None,
        _ => scalar.max(Scalar::Int),
    };
    Some(Typed {
        expr: expr.convert(wanted),
        flavor: if wanted == scalar { flavor } else { Flavor::Plain },
    })
}

/// The shape that two operands share: a scalar spreads, and the larger of two others is cut.
fn common_shape(a: Type, b: Type, scalar: Scalar) -> Option<Type> {
    Some(match (a, b) {
        (Type::Scalar(_), other) | (other, Type::Scalar(_)) => other.with_scalar(scalar),
        (Type::Vector(_, a), Type::Vector(_, b)) => Type::Vector(scalar, a.min(b)),
        (
            Type::Matrix { columns, rows },
            Type::Matrix { columns: other_columns, rows: other_rows },
        ) => Type::Matrix { columns: columns.min(other_columns), rows: rows.min(other_rows) },
        _ => return None,
    })
}

fn common_flavor(a: &Typed, b: &Typed) -> Flavor {
    match (a.flavor, b.flavor) {
        (Flavor::Literal, Flavor::Literal) => Flavor::Literal,
        (thin @ (Flavor::Row | Flavor::Column), _) | (_, thin @ (Flavor::Row | Flavor::Column)) => {
            thin
        }
        _ => precision([a, b]),
    }
}

impl Checker<'_> {
    pub(crate) fn cg_binary(
        &mut self,
        op: ast::BinaryOp,
        left: Typed,
        right: Typed,
    ) -> Option<Typed> {
        let is_whole = |value: &Typed| !holds_exactly(Type::FLOAT.into(), value.flavor);
        if op == ast::BinaryOp::Divide && (is_whole(&left) || is_whole(&right)) {
            return None;
        }
        let highest = left.expr.ty.scalar()?.max(right.expr.ty.scalar()?);
        let (operation, scalar) = match operation(op) {
            BinaryOp::And => (BinaryOp::BitAnd, Scalar::Bool),
            BinaryOp::Or => (BinaryOp::BitOr, Scalar::Bool),
            op @ (BinaryOp::Equal | BinaryOp::NotEqual | BinaryOp::BitAnd | BinaryOp::BitOr)
                if highest == Scalar::Bool =>
            {
                (op, highest)
            }
            op @ (BinaryOp::Add | BinaryOp::Subtract | BinaryOp::Multiply | BinaryOp::Divide) => {
                (op, highest.max(Scalar::Int))
            }
            op if op.is_comparison() || highest != Scalar::Float => (op, highest.max(Scalar::Int)),
            _ => return None,
        };
        let ty = common_shape(left.expr.ty, right.expr.ty, scalar)?;
        let gives_bool = scalar == Scalar::Bool || operation.is_comparison();
        if gives_bool && ty.is_matrix() {
            return None;
        }
        let flavor = if gives_bool { Flavor::Plain } else { common_flavor(&left, &right) };
        let is_shift = matches!(operation, BinaryOp::ShiftLeft | BinaryOp::ShiftRight);
        let mut operand = |value: Expr, may_stay_scalar: bool| {
            if value.ty.is_scalar() && may_stay_scalar {
                value.convert(scalar)
            } else {
                self.cast(value, ty)
            }
        };
        let (left, right) =
            (operand(left.expr, !gives_bool && !is_shift), operand(right.expr, !gives_bool));
        let expr = if operation == BinaryOp::Multiply && left.ty.is_matrix() && right.ty.is_matrix()
        {
            left.apply(Builtin::MatrixCompMult, [right])
        } else {
            left.binary(operation, right)
        };
        Some(Typed { expr, flavor })
    }

    /// `?:` between scalars or vectors. A vector condition selects by component and runs both sides.
    pub(crate) fn cg_conditional(
        &mut self,
        condition: Typed,
        accept: Typed,
        reject: Typed,
    ) -> Option<Typed> {
        let scalar = accept.expr.ty.scalar()?.max(reject.expr.ty.scalar()?);
        let flavor =
            if scalar == Scalar::Float { precision([&accept, &reject]) } else { Flavor::Plain };
        let is_lazy = condition.expr.ty.width()? == 1;
        let ty = common_shape(
            common_shape(accept.expr.ty, reject.expr.ty, scalar)?,
            condition.expr.ty,
            scalar,
        )?;
        let (accept, reject) = (self.cast(accept.expr, ty), self.cast(reject.expr, ty));
        let expr = if is_lazy {
            condition.expr.convert(Scalar::Bool).conditional(accept, reject)
        } else {
            reject.apply(
                Builtin::Select,
                [accept, self.cast(condition.expr, ty.with_scalar(Scalar::Bool))],
            )
        };
        Some(Typed { expr, flavor })
    }

    /// `array.length`, or a matrix swizzle such as `_m01_m20` or `_12`.
    pub(crate) fn cg_field(&mut self, base: Typed, name: &ast::Ident) -> Option<Typed> {
        if matches!(base.expr.ty, Type::Array(_)) {
            return self.length_of(base.expr).ok().filter(|_| name.name == "length");
        }
        let (height, width) = match (base.expr.ty, base.flavor) {
            (Type::Matrix { columns, rows }, _) => (columns, rows),
            (Type::Vector(_, width), Flavor::Row) => (1, width),
            (Type::Vector(_, height), Flavor::Column) => (height, 1),
            _ => return None,
        };
        let cell = |text: &str| match *text.as_bytes() {
            [b'm', row @ b'0'..=b'3', column @ b'0'..=b'3'] => Some((row - b'0', column - b'0')),
            [row @ b'1'..=b'4', column @ b'1'..=b'4'] => Some((row - b'1', column - b'1')),
            _ => None,
        };
        let cells: Vec<(u8, u8)> =
            name.name.strip_prefix('_')?.split('_').map(cell).collect::<Option<_>>()?;
        if cells.len() > 4 || cells.iter().any(|(row, column)| *row >= height || *column >= width) {
            return None;
        }
        let flavor = precision([&base]);
        let scalar = match base.flavor {
            Flavor::BoolMatrix => Scalar::Bool,
            Flavor::IntMatrix => Scalar::Int,
            _ => base.expr.ty.scalar()?,
        };
        let swizzle = |components: Vec<u8>| shaderport_ir::Swizzle::new(&components);
        let expr = if !base.expr.ty.is_matrix() {
            base.expr.swizzle(swizzle(cells.iter().map(|(row, column)| row + column).collect()))
        } else if cells.iter().all(|(row, _)| *row == cells[0].0) {
            base.expr
                .part(cells[0].0.into(), &self.program.types)
                .swizzle(swizzle(cells.iter().map(|cell| cell.1).collect()))
        } else {
            let matrix = self.reusable(base.expr, "matrix");
            matrix.using(|matrix| {
                let element = |(row, column): &(u8, u8)| {
                    matrix.clone().part((*row).into(), &self.program.types).component(*column)
                };
                Expr::construct(
                    Type::Vector(Scalar::Float, cells.len() as u8),
                    cells.iter().map(element).collect(),
                )
            })
        };
        Some(Typed { expr: expr.convert(scalar), flavor })
    }
}
