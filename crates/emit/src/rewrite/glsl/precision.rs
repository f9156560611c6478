//! Keeps full precision after the built-in functions whose results GLSL ES declares `lowp` or `mediump`.
//!
//! An operation there has the precision of its operands, and a constant has none. So unless a variable
//! takes part, the result goes through a function, whose types have the default precision.

use rustc_hash::FxHashMap;
use shaderport_ir::{BinaryOp, Builtin, Expr, ExprKind, Program, evaluate};

use crate::rewrite::edit::formula;

pub(crate) fn has_narrow_results(program: &Program) -> bool {
    let mut found = false;
    let mut look = |expr: &Expr| found |= is_narrow(expr);
    program.variables.iter().flat_map(|(_, it)| &it.initializer).for_each(|it| it.walk(&mut look));
    program.functions.iter().for_each(|(_, function)| function.body.walk_exprs(&mut look));
    found
}

pub(super) fn run(program: &mut Program) {
    let mut helpers = FxHashMap::default();
    program.edit_exprs(|program, expr| {
        let mut has_narrow = false;
        expr.operands(|operand| has_narrow |= is_narrow(operand));
        if !has_narrow || is_wide_anyway(program, expr) {
            return;
        }
        expr.operands_mut(|operand| {
            if is_narrow(operand) && evaluate(program, operand).is_none() {
                let helper = *helpers.entry(operand.ty).or_insert_with(|| {
                    let why = "Returns x, so that GLSL ES goes on with it at full precision.";
                    formula(program, "as_highp", why, [("x", operand.ty)], |[x]| x)
                });
                *operand = program.call(helper, vec![operand.take()]);
            }
        });
    });
}

fn is_narrow(expr: &Expr) -> bool {
    use Builtin::*;
    matches!(
        expr.kind,
        ExprKind::Builtin(
            BitCount | FindLsb | FindMsb | UnpackHalf2x16 | UnpackUnorm4x8 | UnpackSnorm4x8,
            _
        )
    )
}

fn is_wide_anyway(program: &Program, expr: &Expr) -> bool {
    let is_variable = |side: &Expr| side.root().is_some_and(|id| program[id].constant.is_none());
    match &expr.kind {
        ExprKind::Assign { .. } | ExprKind::Call(..) => true,
        ExprKind::Binary(BinaryOp::ShiftLeft | BinaryOp::ShiftRight, left, _) => is_variable(left),
        ExprKind::Binary(_, left, right) => is_variable(left) || is_variable(right),
        _ => false,
    }
}
