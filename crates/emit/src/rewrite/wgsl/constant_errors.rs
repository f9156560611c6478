//! Keeps WGSL from refusing, at compile time, arithmetic that other languages carry out.
//!
//! Constant integers that wrap are replaced by their value. Where there is no finite value, or a constant
//! divisor, shift or index is out of range, one operand goes through a function, which defers it to run time.

use rustc_hash::{FxHashMap, FxHashSet};
use shaderport_ir::{
    BinaryOp, Builtin, Expr, ExprKind, FunctionId, Number, Program, Scalar, StmtKind, Type, Value,
    VariableId, evaluate,
};

use crate::rewrite::constants::{Fault, fault, is_constant};
use crate::rewrite::edit::formula;

/// Gives the locals that must stay `var`, since naga looks through a `let` for such a constant.
pub(super) fn run(program: &mut Program) -> FxHashSet<VariableId> {
    let (mut helpers, mut initial, mut hidden) = Default::default();
    program.edit_bodies(|program, _, body| {
        let mut guard =
            Guard { program, helpers: &mut helpers, initial: &mut initial, hidden: &mut hidden };
        body.walk_statements_mut(&mut |statement| match &mut statement.kind {
            StmtKind::Declare(id, Some(value)) => guard.declare(*id, value),
            _ => statement.exprs_mut(|expr| _ = guard.visit(expr)),
        });
    });
    hidden
}

struct Guard<'a> {
    program: &'a mut Program,
    helpers: &'a mut FxHashMap<Type, FunctionId>,
    /// Of the integer locals that start at a constant.
    initial: &'a mut FxHashMap<VariableId, Value>,
    hidden: &'a mut FxHashSet<VariableId>,
}

impl Guard<'_> {
    fn declare(&mut self, id: VariableId, value: &mut Expr) {
        let is_constant = self.visit(value);
        if matches!(value.ty.scalar(), Some(Scalar::Int | Scalar::Uint)) {
            let known = match value.kind {
                ExprKind::Variable(other) if !is_constant => self.initial.get(&other).cloned(),
                _ => is_constant.then(|| evaluate(self.program, value)).flatten(),
            };
            self.initial.extend(known.map(|known| (id, known)));
        }
    }

    /// Returns whether WGSL evaluates `expr` at compile time, afterwards.
    fn visit(&mut self, expr: &mut Expr) -> bool {
        let (mut all_constant, mut last_constant) = (true, false);
        expr.operands_mut(|operand| {
            last_constant = self.visit(operand);
            all_constant &= last_constant;
        });
        // The comma will go, and leave the constant bare.
        if let (ExprKind::Sequence(_, last), true) = (&mut expr.kind, last_constant) {
            self.defer(last);
        }
        let constant = all_constant
            && match expr.kind {
                ExprKind::Variable(id) => is_constant(self.program, id),
                ExprKind::Builtin(builtin, _) => {
                    !matches!(builtin, Builtin::Derivative(..) | Builtin::Barrier(_))
                }
                ExprKind::Call(..) | ExprKind::Sequence(..) => false,
                _ => true,
            };
        if let Some((operand, allowed)) = limited_operand(self.program, expr) {
            let is_refused = |value: &Value| value.iter().any(|it| !allowed.contains(it.to_f64()));
            if last_constant && evaluate(self.program, operand).as_ref().is_some_and(is_refused) {
                self.defer(operand);
                return false;
            }
            let mut inner = &*operand;
            while let ExprKind::Convert(only) | ExprKind::Swizzle(only, _) = &inner.kind {
                inner = only;
            }
            self.hidden
                .extend(inner.root().filter(|id| self.initial.get(id).is_some_and(is_refused)));
        }
        match constant.then(|| fault(self.program, expr)).flatten() {
            None => constant,
            Some(Fault::OtherValue) => {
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

    fn defer(&mut self, value: &mut Expr) {
        let why = "Hides a constant from the compiler, which would refuse what is done with it.";
        let helper = *self.helpers.entry(value.ty).or_insert_with(|| {
            formula(self.program, "at_run_time", why, [("value", value.ty)], |[value]| value)
        });
        *value = self.program.call(helper, vec![value.take()]);
    }
}

/// What WGSL takes as a constant divisor, shift or index.
enum Allowed {
    NotZero,
    Below(u32),
}

impl Allowed {
    fn contains(&self, value: f64) -> bool {
        match *self {
            Self::NotZero => value != 0.0,
            Self::Below(limit) => (0.0..limit.into()).contains(&value),
        }
    }
}

/// The last operand, if it is a divisor, shift or index.
fn limited_operand<'e>(program: &Program, expr: &'e mut Expr) -> Option<(&'e mut Expr, Allowed)> {
    match &mut expr.kind {
        ExprKind::Index(base, index) => {
            Some((index, Allowed::Below(program.types.length(base.ty).unwrap_or(u32::MAX))))
        }
        ExprKind::Binary(op, _, right) | ExprKind::Assign { op: Some(op), value: right, .. } => {
            match op {
                BinaryOp::ShiftLeft | BinaryOp::ShiftRight => Some((right, Allowed::Below(32))),
                BinaryOp::Divide | BinaryOp::Remainder
                    if right.ty.scalar() != Some(Scalar::Float) =>
                {
                    Some((right, Allowed::NotZero))
                }
                _ => None,
            }
        }
        _ => None,
    }
}
