//! Whether strict compilers might refuse a derivative for standing in control flow that varies.

use shaderport_ir::{
    BinaryOp, Builtin, Expr, ExprKind, Level, Program, Stmt, StmtKind, TextureOp, Usage,
};

/// Any condition counts as varying.
pub(super) fn has_conditional_derivative(program: &Program, usage: &Usage) -> bool {
    let mut search = Search {
        derives: vec![false; program.functions.id_limit()],
        derived: false,
        may_have_left: false,
        found: false,
    };
    for &function in &usage.functions {
        (search.derived, search.may_have_left) = (false, false);
        search.statements(&program[function].body.statements, false);
        search.derives[function.index()] = search.derived;
    }
    search.found
}

struct Search {
    /// By function.
    derives: Vec<bool>,
    derived: bool,
    may_have_left: bool,
    found: bool,
}

impl Search {
    fn statements(&mut self, statements: &[Stmt], conditional: bool) {
        for statement in statements {
            let repeats = matches!(statement.kind, StmtKind::Loop(_));
            statement.exprs(|expr| self.expr(expr, conditional || repeats || self.may_have_left));
            let is_block = matches!(statement.kind, StmtKind::Block(_));
            statement.lists(|inner| self.statements(inner, conditional || !is_block));
            self.may_have_left |= matches!(statement.kind, StmtKind::Return(_));
        }
    }

    fn expr(&mut self, expr: &Expr, conditional: bool) {
        let derives = match &expr.kind {
            ExprKind::Binary(BinaryOp::And | BinaryOp::Or, left, right) => {
                self.expr(left, conditional);
                return self.expr(right, true);
            }
            ExprKind::Call(function, _) => self.derives[function.index()],
            ExprKind::Builtin(Builtin::Derivative(..), _) => true,
            ExprKind::Builtin(Builtin::Texture(TextureOp::Sample { level, .. }), _) => {
                matches!(level, Level::Automatic | Level::Bias)
            }
            _ => false,
        };
        self.derived |= derives;
        self.found |= derives && conditional;
        expr.operands(|operand| self.expr(operand, conditional));
    }
}
