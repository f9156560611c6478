//! Spells out the built-in functions and operators that WGSL and naga lack, in place where that is
//! short and as a helper function where it is not.

mod builder;
mod matrices;
mod numbers;

use rustc_hash::FxHashMap;
use shaderport_ir::{
    BinaryOp, Builtin, Expr, ExprKind, FunctionId, Number, Program, Scalar, Type, UnaryOp, evaluate,
};

use self::builder::Builder;
pub(super) use self::builder::type_name;

pub(super) fn run(program: &mut Program) {
    // An initialiser cannot call a helper.
    for id in program.variables.ids() {
        let Some(mut initializer) = program[id].initializer.take() else { continue };
        initializer.walk_mut(&mut |expr| {
            if helper_for(program, expr).is_some()
                && let Some(value) = evaluate(program, expr)
            {
                *expr = Expr::from_value(&program.types, expr.ty, &value).at(expr.span);
            }
        });
        program[id].initializer = Some(initializer);
    }
    let mut helpers = Helpers::default();
    program.edit_exprs(|program, expr| helpers.expand(program, expr));
}

/// One helper function. Its types are those of its first parameters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Helper {
    /// With its result type.
    Builtin(Builtin, Type, Type),
    /// Also `matrixCompMult`, as `Multiply`.
    ByColumn(BinaryOp, Type, Type),
    Assign(BinaryOp, Type, Type),
    Step {
        op: BinaryOp,
        ty: Type,
        yields_old: bool,
    },
    Equal(Type),
}

#[derive(Default)]
struct Helpers(FxHashMap<Helper, FunctionId>);

impl Helpers {
    /// `expr`'s operands are expanded already.
    fn expand(&mut self, program: &mut Program, expr: &mut Expr) {
        let span = expr.span;
        let expanded = match helper_for(program, expr) {
            Some(helper) => self.use_helper(program, helper, expr),
            None => in_place(program, expr),
        };
        if let Some(expanded) = expanded {
            *expr = expanded.at(span);
        }
    }

    fn expanded(&mut self, program: &mut Program, mut expr: Expr) -> Expr {
        self.expand(program, &mut expr);
        expr
    }

    fn use_helper(
        &mut self,
        program: &mut Program,
        helper: Helper,
        expr: &mut Expr,
    ) -> Option<Expr> {
        let mut arguments = take_operands(expr);
        match (helper, &expr.kind) {
            (Helper::Assign(op, ..), _)
                if !arguments.iter().any(|it| it.has_effects(&|_| true)) =>
            {
                let (value, target) = (arguments.pop()?, arguments.pop()?);
                let value = self.expanded(program, target.clone().binary(op, value));
                return Some(target.assign(value));
            }
            (Helper::Builtin(builtin @ (Builtin::Diagonal | Builtin::ResizeMatrix), ..), _)
                if arguments[0].is_simple() =>
            {
                return Some(matrices::constructor(
                    builtin,
                    &arguments[0],
                    expr.ty,
                    &program.types,
                ));
            }
            (Helper::Builtin(builtin, ..), _) => {
                for argument in &mut arguments[builtin.spread_arguments()] {
                    *argument = argument.take().splat(expr.ty.width()?);
                }
            }
            _ => {}
        }
        let function = self.function(program, helper);
        let call = program.call(function, arguments);
        let negated = matches!(expr.kind, ExprKind::Binary(BinaryOp::AnyDifferent, ..));
        Some(if negated { call.unary(UnaryOp::Not) } else { call })
    }

    fn function(&mut self, program: &mut Program, helper: Helper) -> FunctionId {
        if let Some(&known) = self.0.get(&helper) {
            return known;
        }
        let builder = Builder::new(program, self);
        let function = match helper {
            Helper::Builtin(builtin, first, result) if first.is_matrix() || result.is_matrix() => {
                matrices::builtin(builder, builtin, first, result)
            }
            Helper::Builtin(builtin, first, _) => numbers::builtin(builder, builtin, first),
            Helper::ByColumn(op, left, right) => matrices::by_column(builder, op, left, right),
            Helper::Assign(op, target, value) => matrices::assign(builder, op, target, value),
            Helper::Step { op, ty, yields_old } => matrices::step(builder, op, ty, yields_old),
            Helper::Equal(ty) => matrices::equal(builder, ty),
        };
        self.0.insert(helper, function);
        function
    }
}

fn helper_for(program: &Program, expr: &Expr) -> Option<Helper> {
    match &expr.kind {
        ExprKind::Builtin(builtin, arguments) => {
            use Builtin::*;
            let first = arguments.first()?.ty;
            let helper = |first| Some(Helper::Builtin(*builtin, first, expr.ty));
            match builtin {
                Mod | Modf | Frexp | IsNan | IsInf | AddCarry | SubBorrow | MulExtended
                | Inverse | OuterProduct | Diagonal | ResizeMatrix => helper(first),
                FaceForward | Reflect | Refract if first.is_scalar() => helper(first),
                SmoothStep if any_constant_pair(program, &arguments[..2], f64::eq) => {
                    helper(expr.ty)
                }
                MatrixCompMult => Some(Helper::ByColumn(BinaryOp::Multiply, first, first)),
                _ => None,
            }
        }
        ExprKind::Binary(BinaryOp::AllEqual | BinaryOp::AnyDifferent, left, _) => {
            left.ty.width().is_none().then_some(Helper::Equal(left.ty))
        }
        ExprKind::Binary(op, left, right) => {
            is_by_column(*op, left.ty, right.ty).then_some(Helper::ByColumn(*op, left.ty, right.ty))
        }
        ExprKind::Assign { op: Some(op), target, value } => {
            let is_logic_xor = *op == BinaryOp::BitXor && target.ty.scalar() == Some(Scalar::Bool);
            (is_logic_xor || is_by_column(*op, target.ty, value.ty))
                .then_some(Helper::Assign(*op, target.ty, value.ty))
        }
        &ExprKind::Step { op, yields_old, .. } if expr.ty.is_matrix() => {
            Some(Helper::Step { op, ty: expr.ty, yields_old })
        }
        _ => None,
    }
}

fn is_by_column(op: BinaryOp, left: Type, right: Type) -> bool {
    match op {
        BinaryOp::Add | BinaryOp::Subtract => left.is_matrix() != right.is_matrix(),
        BinaryOp::Divide => left.is_matrix() || right.is_matrix(),
        _ => false,
    }
}

/// Whether two arguments are constant, and some pair of their components passes the test.
fn any_constant_pair(program: &Program, pair: &[Expr], test: fn(&f64, &f64) -> bool) -> bool {
    let Some(left) = evaluate(program, &pair[0]) else { return false };
    let Some(right) = evaluate(program, &pair[1]) else { return false };
    let pairs = left.iter().cycle().zip(right.iter().cycle()).take(left.len().max(right.len()));
    pairs.into_iter().any(|(left, right)| test(&left.to_f64(), &right.to_f64()))
}

/// What has a short equivalent that evaluates each operand once.
fn in_place(program: &Program, expr: &mut Expr) -> Option<Expr> {
    let is_logic = expr.ty.scalar() == Some(Scalar::Bool);
    Some(match &mut expr.kind {
        ExprKind::Builtin(Builtin::Dot, pair) if pair[0].ty.is_scalar() => {
            pair[0].take() * pair[1].take()
        }
        ExprKind::Builtin(Builtin::Normalize, only) if only[0].ty.is_scalar() => {
            only[0].take().apply(Builtin::Sign, [])
        }
        // WGSL refuses constant bounds in the wrong order.
        ExprKind::Builtin(Builtin::Clamp, all)
            if any_constant_pair(program, &all[1..], f64::gt) =>
        {
            all[0].take().apply(Builtin::Max, [all[1].take()]).apply(Builtin::Min, [all[2].take()])
        }
        ExprKind::Binary(op @ (BinaryOp::AllEqual | BinaryOp::AnyDifferent), left, right) => {
            let (compare, gather) = match op {
                BinaryOp::AllEqual => (BinaryOp::Equal, Builtin::All),
                _ => (BinaryOp::NotEqual, Builtin::Any),
            };
            let each = left.take().binary(compare, right.take());
            if each.ty.is_scalar() { each } else { Expr::builtin(gather, vec![each], Type::BOOL) }
        }
        ExprKind::Binary(BinaryOp::BitXor, left, right) if is_logic => {
            let width = expr.ty.width()?;
            left.take().splat(width).binary(BinaryOp::NotEqual, right.take().splat(width))
        }
        ExprKind::Unary(UnaryOp::Negate, operand) if operand.ty.is_matrix() => {
            operand.take() * -Expr::float(1.0)
        }
        ExprKind::Unary(UnaryOp::Negate, operand) if operand.ty.scalar() == Some(Scalar::Uint) => {
            match operand.as_literal() {
                Some(Number::Uint(value)) => Expr::uint(value.wrapping_neg()),
                _ => Expr::uint(0) - operand.take(),
            }
        }
        _ => return None,
    })
}

fn take_operands(expr: &mut Expr) -> Vec<Expr> {
    let mut operands = Vec::new();
    expr.operands_mut(|operand| operands.push(operand.take()));
    operands
}
