//! Makes `fract(sin(x) * 43758.5)` noise the same on every API of one card.
//!
//! Such a hash turns the last bit of `x` into another number altogether. A driver is free to
//! compute `dot(cell + 1, k)` as `dot(cell, k) + k`, or to fuse a multiply with an add, and some do so
//! in one call and not in the next: neighbouring cells then disagree about their shared corner, and
//! the noise has seams. So the hash's products pass through an identity that no optimiser can see
//! through. It needs no uniform, and leaves every value as the source's own order of operations gives it.

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};
use shaderport_ir::{
    BinaryOp, Block, Builtin, Expr, ExprKind, FunctionId, Literal, Number, Program, Scalar,
    StmtKind, Type, VariableId, evaluate,
};

use super::edit::formula;

/// A sine that is scaled by less than this before its fraction is taken is a wave, not a hash.
const LEAST_SCALE: f64 = 100.0;

const WHY: &str =
    "Returns x, but keeps the driver from reordering a sine hash, which gives it seams.";

pub(super) fn run(program: &mut Cow<'_, Program>) {
    let hashing: Vec<_> = program
        .functions
        .iter()
        .filter_map(|(id, function)| {
            Hashes::find(program, &function.body).map(|hashes| (id, hashes))
        })
        .collect();
    let mut helpers = Helpers::default();
    for (function, hashes) in hashing {
        let program = program.to_mut();
        let mut body = std::mem::take(&mut program[function].body);
        Pinner { program, helpers: &mut helpers, hashes }.body(&mut body);
        program[function].body = body;
    }
}

/// What one function's hashes are made of.
#[derive(Default)]
struct Hashes {
    /// Locals that start as a large constant.
    scales: FxHashSet<VariableId>,
    /// Variables from which an angle is computed.
    feeding: FxHashSet<VariableId>,
}

impl Hashes {
    fn find(program: &Program, body: &Block) -> Option<Self> {
        let mut has_sine = false;
        body.walk_exprs(&mut |expr| has_sine |= is_sine(expr));
        let mut hashes = has_sine.then(Self::default)?;
        body.walk_statements(&mut |statement| {
            if let StmtKind::Declare(id, Some(value)) = &statement.kind
                && hashes.is_scale(program, value)
            {
                hashes.scales.insert(*id);
            }
        });
        let mut feeding = FxHashSet::default();
        body.walk_exprs(&mut |expr| {
            if let ExprKind::Builtin(builtin, arguments) = &expr.kind
                && takes_fraction(*builtin)
            {
                hashes.collect(program, &arguments[0], &mut feeding);
            }
        });
        // One step further back, as in `float a = dot(p, k); float b = mod(a, PI); .. sin(b)`.
        hashes.feeding = feeding.clone();
        body.walk_statements(&mut |statement| {
            if let StmtKind::Declare(id, Some(value)) = &statement.kind
                && feeding.contains(id)
            {
                collect_variables(value, &mut hashes.feeding);
            }
        });
        (!feeding.is_empty()).then_some(hashes)
    }

    fn is_scale(&self, program: &Program, expr: &Expr) -> bool {
        let large = |number: &Number| number.to_f64().abs() >= LEAST_SCALE;
        matches!(expr.kind, ExprKind::Variable(id) if self.scales.contains(&id))
            || evaluate(program, expr).is_some_and(|value| value.iter().any(large))
    }

    /// Whether it is a sine times a large scale.
    fn is_hash(&self, program: &Program, expr: &Expr) -> bool {
        let ExprKind::Binary(BinaryOp::Multiply, left, right) = &expr.kind else { return false };
        [(left, right), (right, left)].into_iter().any(|(sine, scale)| {
            self.is_scale(program, scale)
                && sine.any(&mut is_sine)
                && evaluate(program, sine).is_none()
        })
    }

    /// The variables of each hash that a fraction's operand is, or is a sum of.
    fn collect(&self, program: &Program, operand: &Expr, into: &mut FxHashSet<VariableId>) {
        if self.is_hash(program, operand) {
            collect_variables(operand, into);
        } else if is_sum(operand) {
            operand.operands(|term| self.collect(program, term, into));
        }
    }
}

/// Or a vector of terms.
fn is_sum(expr: &Expr) -> bool {
    use BinaryOp::{Add, Subtract};
    matches!(expr.kind, ExprKind::Binary(Add | Subtract, ..) | ExprKind::Construct(_))
}

fn is_sine(expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Builtin(Builtin::Sin | Builtin::Cos, _))
}

fn takes_fraction(builtin: Builtin) -> bool {
    matches!(builtin, Builtin::Fract | Builtin::Mod | Builtin::TruncatedMod)
}

fn collect_variables(expr: &Expr, into: &mut FxHashSet<VariableId>) {
    expr.walk(&mut |expr| {
        if let ExprKind::Variable(id) = expr.kind {
            into.insert(id);
        }
    });
}

/// By the type of their first parameter.
#[derive(Default)]
struct Helpers {
    pinned: FxHashMap<Type, FunctionId>,
    dots: FxHashMap<Type, FunctionId>,
}

struct Pinner<'a> {
    program: &'a mut Program,
    helpers: &'a mut Helpers,
    hashes: Hashes,
}

impl Pinner<'_> {
    fn body(&mut self, body: &mut Block) {
        body.walk_statements_mut(&mut |statement| match &mut statement.kind {
            StmtKind::Declare(id, Some(value)) if self.hashes.feeding.contains(id) => {
                self.pin_dots(value);
            }
            StmtKind::Expr(Expr { kind: ExprKind::Assign { target, value, .. }, .. })
                if target.root().is_some_and(|root| self.hashes.feeding.contains(&root)) =>
            {
                self.pin_dots(value);
            }
            _ => {}
        });
        body.walk_exprs_mut(&mut |expr| {
            if let ExprKind::Builtin(builtin, arguments) = &mut expr.kind
                && takes_fraction(*builtin)
            {
                self.pin_hashes(&mut arguments[0]);
            }
        });
    }

    fn pin_hashes(&mut self, operand: &mut Expr) {
        if self.hashes.is_hash(self.program, operand) {
            operand.walk_mut(&mut |expr| {
                if is_sine(expr) {
                    expr.operands_mut(|angle| self.pin_angle(angle));
                }
            });
            self.pin(operand);
        } else if is_sum(operand) {
            operand.operands_mut(|term| self.pin_hashes(term));
        }
    }

    fn pin_angle(&mut self, angle: &mut Expr) {
        self.pin_dots(angle);
        self.pin_terms(angle);
        self.pin(angle);
    }

    /// Pins each product in a sum, and whatever it scales.
    fn pin_terms(&mut self, expr: &mut Expr) {
        if matches!(expr.kind, ExprKind::Binary(BinaryOp::Multiply, ..)) {
            expr.operands_mut(|factor| {
                self.pin_terms(factor);
                self.pin(factor);
            });
            self.pin(expr);
        } else if is_sum(expr) {
            expr.operands_mut(|term| self.pin_terms(term));
        }
    }

    fn pin_dots(&mut self, expr: &mut Expr) {
        expr.walk_mut(&mut |expr| {
            let ExprKind::Builtin(Builtin::Dot, arguments) = &expr.kind else { return };
            let ty = arguments[0].ty;
            if matches!(ty, Type::Vector(Scalar::Float, _)) && !self.is_constant(expr) {
                let ExprKind::Builtin(_, arguments) = expr.take().kind else { return };
                let dot = self.dot_helper(ty);
                *expr = self.program.call(dot, arguments);
            }
        });
    }

    fn pin(&mut self, expr: &mut Expr) {
        let is_helper =
            |id| self.helpers.pinned.values().chain(self.helpers.dots.values()).any(|it| it == id);
        let pinned = matches!(&expr.kind, ExprKind::Call(id, _) if is_helper(id));
        let floats = matches!(expr.ty, Type::FLOAT | Type::Vector(Scalar::Float, _));
        if floats && !pinned && !self.is_constant(expr) {
            let helper = self.pin_helper(expr.ty);
            *expr = self.program.call(helper, vec![expr.take()]);
        }
    }

    fn is_constant(&self, expr: &Expr) -> bool {
        evaluate(self.program, expr).is_some()
    }

    /// The only bits that the minimum changes are those of one NaN, into another.
    fn pin_helper(&mut self, ty: Type) -> FunctionId {
        *self.helpers.pinned.entry(ty).or_insert_with(|| {
            formula(self.program, "pinned", WHY, [("x", ty)], |[x]| {
                let bits = Expr::builtin(Builtin::Bitcast, vec![x], ty.with_scalar(Scalar::Uint));
                let (value, spelling) = (Number::Uint(u32::MAX - 1), Some("0xFFFFFFFE".into()));
                let most = Expr::new(ExprKind::Literal(Literal { value, spelling }), Type::UINT);
                let same = bits.apply(Builtin::Min, [most.splat(ty.width().unwrap_or(1))]);
                Expr::builtin(Builtin::Bitcast, vec![same], ty)
            })
        })
    }

    /// Sums from the last component to the first, as Mesa does.
    fn dot_helper(&mut self, ty: Type) -> FunctionId {
        let scalar = self.pin_helper(Type::FLOAT);
        let pin = move |value| Expr::new(ExprKind::Call(scalar, vec![value]), Type::FLOAT);
        *self.helpers.dots.entry(ty).or_insert_with(|| {
            let why = "dot(a, b), rounded the same way wherever a sine hash calls it.";
            formula(self.program, "pinned_dot", why, [("a", ty), ("b", ty)], |[a, b]| {
                let product = |at| pin(pin(a.clone().component(at)) * b.clone().component(at));
                let last = ty.width().unwrap_or(1) - 1;
                (0..last).rev().fold(product(last), |sum, at| pin(sum + product(at)))
            })
        })
    }
}
