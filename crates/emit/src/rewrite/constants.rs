//! Leaves in constants' and globals' initialisers only what every target's compiler can evaluate.
//!
//! Anything else is replaced by its value. A global whose value is infinite, NaN or follows an
//! override is assigned at the start of each stage instead.

use shaderport_ir::{
    BinaryOp, Builtin, Expr, ExprKind, Number, Program, Scalar, StmtKind, Storage, Type, UnaryOp,
    Value, evaluate,
};

use super::edit::{assign, at_start};

/// Why a strict compiler would not carry out an operation on constants as a driver does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fault {
    /// An integer wraps, or the result could tip over if floats were computed more precisely.
    OtherValue,
    /// The result is infinite, NaN or undefined.
    NoValue,
}

pub(super) fn run(program: &mut Program) {
    let mut deferred = Vec::new();
    let initialized = program.variables.iter().filter(|(_, it)| it.initializer.is_some());
    for id in initialized.map(|(id, _)| id).collect::<Vec<_>>() {
        let Some(mut initializer) = program[id].initializer.take() else { continue };
        if settle(program, &mut initializer, program[id].constant.as_ref()) {
            program[id].initializer = Some(initializer);
        } else {
            (program[id].storage, program[id].constant) = (Storage::Private, None);
            deferred.push((id, initializer));
        }
    }
    if !deferred.is_empty() {
        for entry in program.entry_points.clone() {
            let statements =
                deferred.iter().map(|(id, value)| assign(program.read(*id), value.clone()));
            at_start(program, entry.function, statements.collect());
        }
    }
    if program.variables.iter().any(|(_, it)| it.storage == Storage::Local && it.constant.is_some())
    {
        program.edit_bodies(|program, _, body| {
            body.walk_statements_mut(&mut |statement| {
                if let StmtKind::Declare(id, Some(value)) = &mut statement.kind
                    && program[*id].constant.is_some()
                    && !settle(program, value, program[*id].constant.as_ref())
                {
                    program[*id].constant = None;
                }
            });
        });
    }
}

/// Folds `expr` unless it is portable. Returns whether it is portable afterwards.
pub(super) fn settle(program: &Program, expr: &mut Expr, known: Option<&Value>) -> bool {
    if !expr.any(&mut |part| !is_portable(program, part))
        && !expr.any(&mut |part| fault(program, part).is_some())
    {
        return true;
    }
    let value = known.cloned().or_else(|| evaluate(program, expr));
    let Some(value) = value.filter(|value| value.iter().all(is_finite)) else { return false };
    *expr = Expr::from_value(&program.types, expr.ty, &value).at(expr.span);
    true
}

/// Of the outermost operation alone.
fn is_portable(program: &Program, expr: &Expr) -> bool {
    use Builtin::*;
    let numeric = |ty: Type| ty.width().is_some() && ty.scalar() != Some(Scalar::Bool);
    match &expr.kind {
        ExprKind::Literal(_) | ExprKind::Construct(_) | ExprKind::Convert(_) => true,
        ExprKind::Swizzle(..) | ExprKind::Member(..) | ExprKind::Index(..) => true,
        ExprKind::Variable(id) => is_constant(program, *id),
        ExprKind::Unary(UnaryOp::Negate, _) => {
            numeric(expr.ty) && expr.ty.scalar() != Some(Scalar::Uint)
        }
        ExprKind::Unary(..) => true,
        ExprKind::Binary(BinaryOp::AllEqual | BinaryOp::AnyDifferent, ..) => false,
        ExprKind::Binary(_, left, right) => numeric(left.ty) && numeric(right.ty),
        ExprKind::Builtin(Normalize | Dot | Cross | Length, arguments) => {
            !arguments[0].ty.is_scalar()
        }
        ExprKind::Builtin(builtin, _) => matches!(
            builtin,
            Radians
                | Degrees
                | Sin
                | Cos
                | Tan
                | Asin
                | Acos
                | Atan
                | Pow
                | Exp
                | Log
                | Exp2
                | Log2
                | Sqrt
                | InverseSqrt
                | Abs
                | Floor
                | Ceil
                | Fract
                | Min
                | Max
        ),
        _ => false,
    }
}

pub(super) fn is_constant(program: &Program, id: shaderport_ir::VariableId) -> bool {
    matches!(program[id].storage, Storage::Constant | Storage::Local)
        && program[id].constant.is_some()
}

/// Of the outermost operation alone, whose operands are constants.
pub(super) fn fault(program: &Program, expr: &Expr) -> Option<Fault> {
    match &expr.kind {
        ExprKind::Literal(literal) => {
            return (!is_finite(&literal.value)).then_some(Fault::NoValue);
        }
        // naga's `select` fails on a constant vector that is built of vectors.
        ExprKind::Conditional(_) | ExprKind::Builtin(Builtin::Select, _)
            if matches!(expr.ty, Type::Vector(..)) =>
        {
            let is_finite = evaluate(program, expr).is_some_and(|it| it.iter().all(is_finite));
            return Some(if is_finite { Fault::OtherValue } else { Fault::NoValue });
        }
        ExprKind::Builtin(builtin, arguments) if loses_squares(program, *builtin, arguments) => {
            return Some(Fault::NoValue);
        }
        ExprKind::Unary(UnaryOp::Negate, _) if expr.ty.scalar() == Some(Scalar::Int) => {}
        ExprKind::Binary(..)
        | ExprKind::Builtin(..)
        | ExprKind::Convert(_)
        | ExprKind::Index(..) => {}
        _ => return None,
    }
    let Some(result) = evaluate(program, expr).filter(|value| value.iter().all(is_finite)) else {
        return Some(Fault::NoValue);
    };
    let is_bitcast = matches!(expr.kind, ExprKind::Builtin(Builtin::Bitcast, _));
    let is_integer = matches!(expr.ty.scalar(), Some(Scalar::Int | Scalar::Uint));
    (is_bitcast || tips_over(expr) || is_integer && wraps(program, expr, &result))
        .then_some(Fault::OtherValue)
}

/// Whether it multiplies numbers on the way to its result, and no float holds such a product.
fn loses_squares(program: &Program, builtin: Builtin, arguments: &[Expr]) -> bool {
    use Builtin::*;
    let is_extreme = |argument: &Expr| {
        let numbers = evaluate(program, argument).into_iter().flatten();
        let largest = numbers.map(|number| number.to_f64().abs()).fold(0.0, f64::max);
        largest != 0.0 && !(1e-18..1e18).contains(&largest)
    };
    matches!(builtin, Length | Distance | Normalize | Dot | Cross | Reflect | Refract | FaceForward)
        && arguments.iter().any(is_extreme)
}

/// Whether it jumps at some value of a computed float. WGSL computes on literals with 64 bits.
fn tips_over(expr: &Expr) -> bool {
    use Builtin::*;
    let jumps = match expr.kind {
        ExprKind::Convert(_) => true,
        ExprKind::Binary(op, ..) => op.is_comparison(),
        ExprKind::Builtin(builtin, _) => {
            matches!(
                builtin,
                Floor | Ceil | Trunc | Round | RoundEven | Fract | Step | Sign | TruncatedMod
            )
        }
        _ => false,
    };
    let mut is_computed = false;
    expr.operands(|operand| {
        is_computed |= operand.ty.scalar() == Some(Scalar::Float)
            && matches!(operand.kind, ExprKind::Binary(..) | ExprKind::Builtin(..));
    });
    jumps && is_computed
}

fn wraps(program: &Program, expr: &Expr, result: &[Number]) -> bool {
    let mut operands = Vec::new();
    expr.operands(|operand| operands.extend(evaluate(program, operand)));
    let operand = |position: usize, component: usize| {
        operands.get(position).map_or(0.0, |value| value[component % value.len()].to_f64())
    };
    result.iter().enumerate().any(|(component, wrapped)| {
        let (a, b) = (operand(0, component), operand(1, component));
        let exact = match expr.kind {
            ExprKind::Binary(BinaryOp::Add, ..) => a + b,
            ExprKind::Binary(BinaryOp::Subtract, ..) => a - b,
            ExprKind::Binary(BinaryOp::Multiply, ..) => a * b,
            ExprKind::Binary(BinaryOp::Divide, ..) => (a / b).trunc(),
            ExprKind::Binary(BinaryOp::ShiftLeft, ..) => a * b.exp2(),
            ExprKind::Builtin(Builtin::Abs, _) => a.abs(),
            ExprKind::Unary(..) => -a,
            ExprKind::Convert(_) => a.trunc(),
            _ => return false,
        };
        exact != wrapped.to_f64()
    })
}

fn is_finite(number: &Number) -> bool {
    number.to_f64().is_finite()
}
