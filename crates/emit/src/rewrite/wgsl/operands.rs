//! Gives operators and built-in functions the operand types that WGSL asks for.
//!
//! Scalars beside vectors are repeated, shift counts and bit positions become `uint`, and only integers
//! keep `++` and `--`.

use shaderport_ir::{BinaryOp, Builtin, Expr, ExprKind, Number, Program, Scalar, TextureOp, Type};

pub(super) fn run(program: &mut Program) {
    program.edit_exprs(|_, expr| adapt(expr));
}

fn adapt(expr: &mut Expr) {
    let width = expr.ty.width().unwrap_or(1);
    let spread = |operand: &mut Expr| {
        if width > 1 && operand.ty.is_scalar() {
            *operand = operand.take().splat(width);
        }
    };
    let unsigned = |operand: &mut Expr| *operand = operand.take().convert(Scalar::Uint);
    match &mut expr.kind {
        ExprKind::Binary(op, left, right)
        | ExprKind::Assign { op: Some(op), target: left, value: right } => match op {
            BinaryOp::ShiftLeft | BinaryOp::ShiftRight => {
                unsigned(right);
                [left, right].into_iter().for_each(|operand| spread(operand));
            }
            BinaryOp::BitAnd | BinaryOp::BitOr | BinaryOp::BitXor => {
                [left, right].into_iter().for_each(|operand| spread(operand));
            }
            _ => {}
        },
        ExprKind::Step { op, target, .. } if !matches!(expr.ty, Type::INT | Type::UINT) => {
            let one = Expr::int(1).convert(expr.ty.scalar().unwrap_or(Scalar::Float));
            expr.kind =
                ExprKind::Assign { op: Some(*op), target: target.take().into(), value: one.into() };
        }
        // The inner one takes a buffer's padding off.
        ExprKind::Swizzle(base, outer) if matches!(base.kind, ExprKind::Swizzle(..)) => {
            *expr = base.take().swizzle(*outer);
        }
        // The printer converts a size anyway.
        ExprKind::Convert(size)
            if matches!(size.kind, ExprKind::Builtin(Builtin::Texture(TextureOp::Size), _)) =>
        {
            *expr = Expr { ty: expr.ty, ..size.take() };
        }
        ExprKind::Builtin(builtin, arguments) => match builtin {
            Builtin::Clamp if width > 1 && is_unit_range(&arguments[1..]) => {
                *builtin = Builtin::Saturate;
                arguments.truncate(1);
            }
            Builtin::Mix => {}
            Builtin::BitfieldExtract | Builtin::BitfieldInsert => {
                arguments.iter_mut().rev().take(2).for_each(unsigned);
            }
            // These give their argument's type, where GLSL gives `int`.
            Builtin::BitCount | Builtin::FindLsb | Builtin::FindMsb => {
                expr.ty = arguments[0].ty;
                *expr = expr.take().convert(Scalar::Int);
            }
            Builtin::ArrayLength => {
                expr.ty = Type::UINT;
                *expr = expr.take().convert(Scalar::Int);
            }
            _ => arguments[builtin.spread_arguments()].iter_mut().for_each(spread),
        },
        _ => {}
    }
}

fn is_unit_range(edges: &[Expr]) -> bool {
    edges.iter().map(Expr::as_literal).eq([0.0, 1.0].map(|edge| Some(Number::Float(edge))))
}
