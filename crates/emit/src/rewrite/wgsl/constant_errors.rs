//! Keeps WGSL from refusing, at compile time, arithmetic that other languages carry out.
//!
//! Constant integers that wrap are replaced by their value. Where there is no finite value, or a constant
//! divisor, shift or index is out of range, one operand goes through a function, which defers it to run time.

use rustc_hash::FxHashMap;
use shaderport_ir::{
    BinaryOp, Builtin, Expr, ExprKind, FunctionId, Number, Program, Scalar, Type, evaluate,
};

use crate::rewrite::constants::{Fault, fault, is_constant};
use crate::rewrite::edit::formula;

pub(super) fn run(program: &mut Program) {
    let mut helpers = FxHashMap::default();
    program.edit_bodies(|program, _, body| {
        let mut guard = Guard { program, helpers: &mut helpers };
        body.walk_statements_mut(&mut |statement| {
            statement.exprs_mut(|expr| {
                guard.visit(expr);
            });
        });
    });
}

struct Guard<'a> {
    program: &'a mut Program,
    helpers: &'a mut FxHashMap<Type, FunctionId>,
}

impl Guard<'_> {
    /// Returns whether WGSL evaluates `expr` at compile time, afterwards.
    fn visit(&mut self, expr: &mut Expr) -> bool {
        let (mut all_constant, mut last_constant) = (true, false);
        expr.operands_mut(|operand| {
            last_constant = self.visit(operand);
            all_constant &= last_constant;
        });
        let constant = all_constant
            && match expr.kind {
                ExprKind::Variable(id) => is_constant(self.program, id),
                ExprKind::Builtin(builtin, _) => {
                    !matches!(builtin, Builtin::Derivative(..) | Builtin::Barrier(_))
                }
                ExprKind::Call(..) | ExprKind::Sequence(..) => false,
                _ => true,
            };
        if last_constant && self.is_out_of_range(expr) {
            if let ExprKind::Binary(_, _, last)
            | ExprKind::Index(_, last)
            | ExprKind::Assign { value: last, .. } = &mut expr.kind
            {
                self.defer(last);
            }
            return false;
        }
        match constant.then(|| fault(self.program, expr)).flatten() {
            None => constant,
            Some(Fault::Overflow) => {
                if let Some(value) = evaluate(self.program, expr) {
                    *expr = Expr::from_value(&self.program.types, expr.ty, &value);
                }
                true
            }
            Some(Fault::NoValue) => {
                if let Some(Number::Float(value)) = expr.as_literal() {
                    *expr = Expr::builtin(
                        Builtin::Bitcast,
                        vec![Expr::uint(value.to_bits())],
                        Type::FLOAT,
                    );
                }
                let mut first = true;
                expr.operands_mut(|operand| {
                    if std::mem::take(&mut first) {
                        self.defer(operand);
                    }
                });
                false
            }
        }
    }

    /// Of its last operand, which is constant.
    fn is_out_of_range(&self, expr: &Expr) -> bool {
        let any = |operand, test: &dyn Fn(f64) -> bool| {
            evaluate(self.program, operand)
                .is_some_and(|value| value.iter().any(|it| test(it.to_f64())))
        };
        let (op, right) = match &expr.kind {
            ExprKind::Index(base, index) => {
                let length = self.program.types.length(base.ty).map_or(f64::MAX, f64::from);
                return any(index, &|index| !(0.0..length).contains(&index));
            }
            ExprKind::Binary(op, _, right)
            | ExprKind::Assign { op: Some(op), value: right, .. } => (op, right),
            _ => return false,
        };
        match op {
            BinaryOp::Divide | BinaryOp::Remainder if right.ty.scalar() != Some(Scalar::Float) => {
                any(right, &|divisor| divisor == 0.0)
            }
            BinaryOp::ShiftLeft | BinaryOp::ShiftRight => {
                any(right, &|count| !(0.0..32.0).contains(&count))
            }
            _ => false,
        }
    }

    fn defer(&mut self, value: &mut Expr) {
        let why = "Hides a constant from the compiler, which would refuse what is done with it.";
        let helper = *self.helpers.entry(value.ty).or_insert_with(|| {
            formula(self.program, "at_run_time", why, [("value", value.ty)], |[value]| value)
        });
        *value = self.program.call(helper, vec![value.take()]);
    }
}
