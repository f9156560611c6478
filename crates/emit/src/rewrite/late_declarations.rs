//! Moves each declaration that the compiler added to an entry function down to the first use.
//!
//! If that is an assignment, it gives the initial value. A local that nothing uses goes.

use rustc_hash::FxHashMap;
use shaderport_ir::{Expr, ExprKind, Program, Stmt, StmtKind, VariableId};
use shaderport_source::{Notes, Span};

pub(super) fn run(program: &mut Program) {
    for entry in program.entry_points.clone() {
        let statements = &program[entry.function].body.statements;
        if statements.iter().any(|statement| movable(program, statement).is_some()) {
            let statements = std::mem::take(&mut program[entry.function].body.statements);
            program[entry.function].body.statements = sunk(program, statements);
        }
    }
}

fn movable(program: &Program, statement: &Stmt) -> Option<VariableId> {
    let StmtKind::Declare(id, value) = &statement.kind else { return None };
    let is_bare = statement.span == Span::NONE && statement.notes == Notes::default();
    (is_bare && value.iter().all(|value| shaderport_ir::evaluate(program, value).is_some()))
        .then_some(*id)
}

fn sunk(program: &Program, statements: Vec<Stmt>) -> Vec<Stmt> {
    let mut waiting = FxHashMap::default();
    let mut result = Vec::with_capacity(statements.len());
    for mut statement in statements {
        if let Some(id) = movable(program, &statement).filter(|&id| program[id].constant.is_none())
        {
            waiting.insert(id, statement);
            continue;
        }
        let mut due = Vec::new();
        if !waiting.is_empty() {
            statement.walk(&mut |inner| {
                inner.exprs(|root| {
                    root.walk(&mut |expr| {
                        if let ExprKind::Variable(id) = expr.kind {
                            due.extend(waiting.remove_entry(&id));
                        }
                    });
                });
            });
        }
        for (id, mut declaration) in due {
            let is_it = |expr: &Expr| expr.kind == ExprKind::Variable(id);
            match &mut statement.kind {
                StmtKind::Expr(Expr {
                    kind: ExprKind::Assign { op: None, target, value }, ..
                }) if is_it(target) && !value.any(&mut |part| is_it(part)) => {
                    statement.kind = StmtKind::Declare(id, Some(value.take()));
                }
                _ => {
                    // The comments above the statement stay above both.
                    declaration.span = statement.span;
                    declaration.notes = Notes { after: None, ..statement.notes.clone() };
                    statement.notes =
                        Notes { after: statement.notes.after.take(), ..Notes::default() };
                    result.push(declaration);
                }
            }
        }
        result.push(statement);
    }
    // `let color = x; return color;` is `return x;`.
    if let [.., last, end] = &mut result[..]
        && let (StmtKind::Declare(id, Some(value)), StmtKind::Return(Some(returned))) =
            (&mut last.kind, &end.kind)
        && returned.kind == ExprKind::Variable(*id)
        && end.span == Span::NONE
    {
        last.kind = StmtKind::Return(Some(value.take()));
        result.pop();
    }
    result
}
