//! Multiplies out `pow(x, 2.0)`.
//!
//! It is undefined for a negative `x`, but OpenGL's drivers all give the square, and sources rely
//! on that. NVIDIA's Vulkan driver gives NaN.

use rustc_hash::FxHashMap;
use shaderport_ir::{Builtin, Expr, ExprKind, Program, evaluate};

use super::edit::formula;

pub(super) fn run(program: &mut Program) {
    let mut helpers = FxHashMap::default();
    program.edit_exprs(|program, expr| {
        let ExprKind::Builtin(Builtin::Pow, arguments) = &mut expr.kind else { return };
        let is_two = evaluate(program, &arguments[1])
            .is_some_and(|exponent| exponent.iter().all(|number| number.to_f64() == 2.0));
        if !is_two || is_never_negative(&arguments[0]) {
            return;
        }
        let base = arguments[0].take();
        let square = if base.is_simple() || evaluate(program, &base).is_some() {
            base.clone() * base
        } else {
            let helper = *helpers.entry(base.ty).or_insert_with(|| {
                let why = "pow(x, 2.0), for a negative x too.";
                formula(program, "square", why, [("x", base.ty)], |[x]| x.clone() * x)
            });
            program.call(helper, vec![base])
        };
        *expr = square.at(expr.span);
    });
}

fn is_never_negative(expr: &Expr) -> bool {
    use Builtin::{Abs, Distance, Fract, Length, Saturate, SmoothStep};
    matches!(
        expr.kind,
        ExprKind::Builtin(Abs | Distance | Fract | Length | Saturate | SmoothStep, _)
    )
}
