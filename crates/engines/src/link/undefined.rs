//! Warns of what is certain to be undefined, and so to differ between drivers.
//!
//! Only the user's code is looked at, and only what holds whatever the inputs are.

use shaderport_ir::{BinaryOp, Builtin, Expr, ExprKind, Program, Scalar, UnaryOp, evaluate};
use shaderport_source::{Diagnostic, Diagnostics};

pub(super) fn warn(program: &Program, diagnostics: &mut Diagnostics) {
    for (_, function) in program.functions.iter() {
        function.body.walk_exprs(&mut |expr| {
            if let Some((what, help)) = fault(program, expr).filter(|_| expr.span.is_users()) {
                let message = format!("{what} is undefined, and drivers differ on it");
                diagnostics.push(Diagnostic::warning(expr.span, message).with_help(help));
            }
        });
    }
}

/// What is undefined about this very operation, and what to do about it.
fn fault(program: &Program, expr: &Expr) -> Option<(&'static str, &'static str)> {
    let known = Known(program);
    let zero = |number| number == 0.0;
    let (builtin, arguments) = match &expr.kind {
        ExprKind::Builtin(builtin, arguments) => (*builtin, &arguments[..]),
        ExprKind::Binary(BinaryOp::Divide | BinaryOp::Remainder, _, divisor) => {
            let by_zero = divisor.ty.scalar() != Some(Scalar::Float) && known.any(divisor, zero);
            return by_zero.then_some(("an integer division by zero", "divide by something else"));
        }
        _ => return None,
    };
    Some(match (builtin, arguments) {
        // These exponents are multiplied out.
        (Builtin::Pow, [x, y])
            if known.is_negative(x) && !known.all(y, |y| y == 1.0 || y == 2.0) =>
        {
            ("`pow` of a negative number", "use `pow(abs(x), y)`, or multiply it out")
        }
        (Builtin::Pow, [x, y]) if known.all(x, zero) && known.any(y, |y| y <= 0.0) => {
            ("`pow` of zero to a power of zero or less", "write the value that you mean")
        }
        (Builtin::Normalize, [x]) if known.all(x, zero) => {
            ("`normalize` of zero", "give the vector a length")
        }
        (Builtin::Sqrt | Builtin::InverseSqrt, [x]) if known.is_negative(x) => {
            ("the square root of a negative number", "use `max(x, 0.0)` or `abs(x)`")
        }
        (Builtin::Log | Builtin::Log2, [x]) if known.is_negative(x) => {
            ("the logarithm of a negative number", "use `abs(x)`")
        }
        (Builtin::Asin | Builtin::Acos, [x]) if known.any(x, |x| x.abs() > 1.0) => {
            ("the inverse sine or cosine of a number beyond 1", "use `clamp(x, -1.0, 1.0)`")
        }
        (Builtin::Atan2, [y, x]) if known.all(y, zero) && known.all(x, zero) => {
            ("the angle of the point (0, 0)", "write the angle that you mean")
        }
        (Builtin::Clamp, [_, low, high]) if known.exceeds(low, high) => {
            ("`clamp` with its minimum above its maximum", "the order is `clamp(x, min, max)`")
        }
        _ => return None,
    })
}

/// Questions about values that are answered "yes" only when that is certain.
struct Known<'a>(&'a Program);

impl Known<'_> {
    fn numbers(&self, expr: &Expr) -> Vec<f64> {
        evaluate(self.0, expr).into_iter().flatten().map(|number| number.to_f64()).collect()
    }

    fn any(&self, expr: &Expr, test: impl Fn(f64) -> bool) -> bool {
        self.numbers(expr).into_iter().any(test)
    }

    fn all(&self, expr: &Expr, test: impl Fn(f64) -> bool) -> bool {
        let numbers = self.numbers(expr);
        !numbers.is_empty() && numbers.into_iter().all(test)
    }

    fn exceeds(&self, low: &Expr, high: &Expr) -> bool {
        self.numbers(low).into_iter().zip(self.numbers(high)).any(|(low, high)| low > high)
    }

    /// A negative constant, or the negation of what is never negative.
    fn is_negative(&self, expr: &Expr) -> bool {
        use Builtin::{Abs, Distance, Exp, Exp2, Length, Sqrt};
        match &expr.kind {
            ExprKind::Unary(UnaryOp::Negate, operand)
                if matches!(
                    operand.kind,
                    ExprKind::Builtin(Abs | Distance | Exp | Exp2 | Length | Sqrt, _)
                ) =>
            {
                true
            }
            _ => self.any(expr, |number| number < 0.0),
        }
    }
}
