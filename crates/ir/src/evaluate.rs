//! Evaluates constant expressions.

mod functions;

use std::borrow::Cow;

use crate::{BinaryOp, Expr, ExprKind, Number, Program, Scalar, Type, UnaryOp, Value};

/// The value of a constant expression; `None` for any other, and for one that is undefined, such as an
/// integer division by zero. Floats may come out infinite or NaN.
pub fn evaluate(program: &Program, expr: &Expr) -> Option<Value> {
    borrowed(program, expr).map(Cow::into_owned)
}

/// Borrows from named constants, so that taking one element of a large table copies no more.
fn borrowed<'a>(program: &'a Program, expr: &Expr) -> Option<Cow<'a, [Number]>> {
    let value = |operand| borrowed(program, operand);
    let types = &program.types;
    let part = |whole: Cow<'a, [Number]>, start: usize| {
        let range = start..start + types.components(expr.ty);
        Some(match whole {
            Cow::Borrowed(whole) => Cow::Borrowed(whole.get(range)?),
            Cow::Owned(whole) => Cow::Owned(whole.get(range)?.to_vec()),
        })
    };
    Some(Cow::Owned(match &expr.kind {
        ExprKind::Literal(literal) => vec![literal.value],
        ExprKind::Variable(id) => {
            return program.variables.get(*id)?.constant.as_deref().map(Cow::Borrowed);
        }
        ExprKind::Construct(_) if expr.ty.is_opaque() => return None,
        ExprKind::Construct(parts) if parts.is_empty() => types.zero(expr.ty),
        ExprKind::Construct(parts) => {
            let flat = parts.iter().map(value).collect::<Option<Vec<_>>>()?.concat();
            if flat.len() == 1 { flat.repeat(types.components(expr.ty)) } else { flat }
        }
        ExprKind::Convert(operand) => {
            let scalar = expr.ty.scalar()?;
            value(operand)?.iter().map(|number| number.convert(scalar)).collect()
        }
        ExprKind::Swizzle(base, swizzle) => {
            let base = value(base)?;
            swizzle.components().iter().map(|component| base[usize::from(*component)]).collect()
        }
        ExprKind::Member(base, position) => {
            let whole = value(base)?;
            let Type::Struct(id) = base.ty else { return None };
            let before = &types[id].members[..*position as usize];
            return part(whole, before.iter().map(|member| types.components(member.ty)).sum());
        }
        ExprKind::Index(base, index) => {
            let whole = value(base)?;
            let index = usize::try_from(value(index)?[0].to_f64() as i64).ok()?;
            return part(whole, index * types.components(expr.ty));
        }
        ExprKind::Unary(op, operand) => {
            value(operand)?.iter().map(|number| unary(*op, *number)).collect::<Option<_>>()?
        }
        ExprKind::Binary(op, left, right) => {
            binary(*op, (&value(left)?, left.ty), (&value(right)?, right.ty))?
        }
        ExprKind::Conditional(parts) => {
            let [condition, accept, reject] = &**parts;
            let (condition, accept, reject) = (value(condition)?, value(accept)?, value(reject)?);
            return Some(if condition[0].is_true() { accept } else { reject });
        }
        ExprKind::Builtin(builtin, arguments) => {
            let values = arguments.iter().map(value).collect::<Option<Vec<_>>>()?;
            functions::call(*builtin, &values, arguments.first()?.ty, expr.ty)?
        }
        ExprKind::Assign { .. }
        | ExprKind::Step { .. }
        | ExprKind::Sequence(..)
        | ExprKind::Call(..) => return None,
    }))
}

fn unary(op: UnaryOp, number: Number) -> Option<Number> {
    Some(match (op, number) {
        (UnaryOp::Negate, Number::Float(value)) => Number::Float(-value),
        (UnaryOp::Negate, Number::Int(value)) => Number::Int(value.wrapping_neg()),
        (UnaryOp::Negate, Number::Uint(value)) => Number::Uint(value.wrapping_neg()),
        (UnaryOp::Not, Number::Bool(value)) => Number::Bool(!value),
        (UnaryOp::BitNot, Number::Int(value)) => Number::Int(!value),
        (UnaryOp::BitNot, Number::Uint(value)) => Number::Uint(!value),
        _ => return None,
    })
}

type Operand<'a> = (&'a [Number], Type);

fn binary(op: BinaryOp, (left, left_type): Operand, (right, right_type): Operand) -> Option<Value> {
    let inner = match (op, left_type, right_type) {
        (BinaryOp::AllEqual, ..) => return Some(vec![Number::Bool(left == right)]),
        (BinaryOp::AnyDifferent, ..) => return Some(vec![Number::Bool(left != right)]),
        (
            BinaryOp::Multiply,
            Type::Matrix { columns, .. },
            Type::Matrix { .. } | Type::Vector(..),
        ) => columns,
        (BinaryOp::Multiply, Type::Vector(_, width), Type::Matrix { .. }) => width,
        _ => {
            let count = left.len().max(right.len());
            return (0..count)
                .map(|i| scalar(op, left[i % left.len()], right[i % right.len()]))
                .collect();
        }
    };
    let rows = left.len() / usize::from(inner);
    let product = right.chunks(inner.into()).flat_map(|column| {
        (0..rows).map(move |row| {
            let terms = column
                .iter()
                .enumerate()
                .map(|(k, factor)| left[k * rows + row].to_f64() * factor.to_f64());
            Number::Float(terms.sum::<f64>() as f32)
        })
    });
    Some(product.collect())
}

fn scalar(op: BinaryOp, left: Number, right: Number) -> Option<Number> {
    use BinaryOp::*;
    let (a, b) = (left.to_f64(), right.to_f64());
    Some(match (op, left.scalar()) {
        (Less, _) => Number::Bool(a < b),
        (LessEqual, _) => Number::Bool(a <= b),
        (Greater, _) => Number::Bool(a > b),
        (GreaterEqual, _) => Number::Bool(a >= b),
        (Equal, _) => Number::Bool(a == b),
        (NotEqual, _) | (BitXor, Scalar::Bool) => Number::Bool(a != b),
        (And | BitAnd, Scalar::Bool) => Number::Bool(left.is_true() && right.is_true()),
        (Or | BitOr, Scalar::Bool) => Number::Bool(left.is_true() || right.is_true()),
        (Add, Scalar::Float) => Number::Float((a + b) as f32),
        (Subtract, Scalar::Float) => Number::Float((a - b) as f32),
        (Multiply, Scalar::Float) => Number::Float((a * b) as f32),
        (Divide, Scalar::Float) => Number::Float((a / b) as f32),
        (_, Scalar::Float | Scalar::Bool) => return None,
        (_, kind) => Number::Uint(integer(op, a as i64, b as i64)? as u32).convert(kind),
    })
}

fn integer(op: BinaryOp, a: i64, b: i64) -> Option<i64> {
    let shift = || (0..32).contains(&b).then_some(b);
    Some(match op {
        BinaryOp::Add => a + b,
        BinaryOp::Subtract => a - b,
        BinaryOp::Multiply => a.wrapping_mul(b),
        BinaryOp::Divide => a.checked_div(b)?,
        BinaryOp::Remainder => a.checked_rem(b)?,
        BinaryOp::ShiftLeft => a << shift()?,
        BinaryOp::ShiftRight => a >> shift()?,
        BinaryOp::BitAnd => a & b,
        BinaryOp::BitOr => a | b,
        BinaryOp::BitXor => a ^ b,
        _ => return None,
    })
}
