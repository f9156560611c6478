//! Spells out the operators and functions that GLSL lacks, or has only in later versions.

use rustc_hash::FxHashMap;
use shaderport_ir::{BinaryOp, Builtin, Expr, ExprKind, Program, Scalar, Type};

use crate::rewrite::edit::formula;

pub(super) fn run(program: &mut Program) {
    let mut helpers = FxHashMap::default();
    program.edit_exprs(|program, expr| {
        let ty = expr.ty;
        match &mut expr.kind {
            ExprKind::Binary(op, left, right)
                if ty.scalar() == Some(Scalar::Bool) && is_bitwise(*op) =>
            {
                *expr = on_booleans(*op, left.take(), right.take());
            }
            ExprKind::Assign { op: op @ Some(_), target, value }
                if ty.scalar() == Some(Scalar::Bool) =>
            {
                if let Some(op) = op.take() {
                    **value = on_booleans(op, (**target).clone(), value.take());
                }
            }
            ExprKind::Binary(BinaryOp::ShiftLeft | BinaryOp::ShiftRight, left, _) => {
                **left = left.take().splat(ty.width().unwrap_or(1));
            }
            ExprKind::Builtin(Builtin::Saturate, arguments) => {
                *expr = arguments[0].take().apply(Builtin::Clamp, [0.0, 1.0].map(Expr::float));
            }
            ExprKind::Builtin(Builtin::Select, arguments)
                if ty.is_scalar() && arguments.iter().all(is_pure) =>
            {
                *expr = arguments[2].take().conditional(arguments[1].take(), arguments[0].take());
            }
            ExprKind::Builtin(builtin @ (Builtin::TruncatedMod | Builtin::Select), arguments)
                if *builtin == Builtin::TruncatedMod || ty.scalar() != Some(Scalar::Float) =>
            {
                let helper =
                    *helpers.entry((*builtin, ty)).or_insert_with(|| define(program, *builtin, ty));
                *expr = program.call(helper, std::mem::take(arguments));
            }
            _ => {}
        }
    });
}

fn is_bitwise(op: BinaryOp) -> bool {
    matches!(op, BinaryOp::BitAnd | BinaryOp::BitOr | BinaryOp::BitXor)
}

fn is_pure(expr: &Expr) -> bool {
    !expr.has_effects(&|_| true)
}

/// Evaluates both sides.
fn on_booleans(op: BinaryOp, left: Expr, right: Expr) -> Expr {
    let is_and = op == BinaryOp::BitAnd;
    if !(left.ty.is_scalar() && right.ty.is_scalar()) {
        left.convert(Scalar::Uint).binary(op, right.convert(Scalar::Uint)).convert(Scalar::Bool)
    } else if op == BinaryOp::BitXor {
        left.binary(BinaryOp::NotEqual, right)
    } else if is_pure(&right) {
        left.binary(if is_and { BinaryOp::And } else { BinaryOp::Or }, right)
    } else {
        let both = Expr::construct(Type::Vector(Scalar::Bool, 2), vec![left, right]);
        Expr::builtin(if is_and { Builtin::All } else { Builtin::Any }, vec![both], Type::BOOL)
    }
}

fn define(program: &mut Program, builtin: Builtin, ty: Type) -> shaderport_ir::FunctionId {
    if builtin == Builtin::TruncatedMod {
        let why = "The remainder with the sign of x.";
        return formula(program, "fmod", why, [("x", ty), ("y", ty)], |[x, y]| {
            x.clone() - y.clone() * (x / y).apply(Builtin::Trunc, [])
        });
    }
    let parameters =
        [("if_false", ty), ("if_true", ty), ("condition", ty.with_scalar(Scalar::Bool))];
    formula(
        program,
        "select",
        "`mix` chooses only among floats before GLSL 4.50.",
        parameters,
        |operands| {
            let choose = |component| {
                let [if_false, if_true, condition] =
                    operands.clone().map(|it| it.component(component));
                condition.conditional(if_true, if_false)
            };
            if ty.is_scalar() {
                choose(0)
            } else {
                Expr::construct(ty, (0..ty.width().unwrap_or(1)).map(choose).collect())
            }
        },
    )
}
