//! Evaluates constant expressions.

use crate::{Expr, Program, Value};

/// The value of a constant expression; `None` for any other, and for one that is undefined, such as an
/// integer division by zero. Floats may come out infinite or NaN.
pub fn evaluate(program: &Program, expr: &Expr) -> Option<Value> {
    let _ = (program, expr);
    None
}
