//! Ends each function that could run off its end with a `return` of zero.

use shaderport_ir::{Expr, Program, StmtKind, Type};

use super::edit::always_returns;

pub(super) fn run(program: &mut Program) {
    for (_, function) in program.functions.iter_mut() {
        if function.result != Type::Void && !always_returns(&function.body) {
            function
                .body
                .statements
                .push(StmtKind::Return(Some(Expr::zero(function.result))).into());
        }
    }
}
