//! Makes an engine's or the compiler's private global a local, where only entry functions use it.
//!
//! It is declared at its first use, which becomes its initial value if that is an assignment.

use rustc_hash::FxHashMap;
use shaderport_ir::{
    Expr, ExprKind, FunctionId, Program, Stmt, StmtKind, Storage, Usage, Variable, VariableId,
};

use super::edit::declare;

pub(super) fn run(program: &mut Program) {
    let is_candidate = |it: &Variable| it.storage == Storage::Private && !it.span.is_users();
    if !program.variables.iter().any(|(_, variable)| is_candidate(variable)) {
        return;
    }
    let entries: Vec<_> = program.entry_points.iter().map(|entry| entry.function).collect();
    let others = program.functions.iter().map(|(id, _)| id).filter(|id| !entries.contains(id));
    let elsewhere = Usage::of(program, others);
    let globals = program.globals().filter(|&(id, it)| is_candidate(it) && !elsewhere.uses(id));
    let globals: FxHashMap<_, _> = globals.map(|(id, _)| (id, None)).collect();
    for entry in entries {
        localize(program, entry, globals.clone());
    }
    program.variables.retain(|id, _| !globals.contains_key(&id));
}

/// `locals` has a key for each global, and gets its local once that is declared.
fn localize(
    program: &mut Program,
    function: FunctionId,
    mut locals: FxHashMap<VariableId, Option<VariableId>>,
) {
    let mut statements = Vec::new();
    for mut statement in std::mem::take(&mut program[function].body.statements) {
        let mut first_used = Vec::new();
        let mut repeated = Vec::new();
        statement.walk_mut(&mut |inner| {
            inner.exprs_mut(|root| {
                root.walk_mut(&mut |expr| {
                    let ExprKind::Variable(id) = &mut expr.kind else { return };
                    let Some(local) = locals.get_mut(id) else { return };
                    if let Some(local) = local {
                        repeated.push(*local);
                    }
                    *id = *local.get_or_insert_with(|| {
                        let Variable { name, ty, span, initializer, .. } = program[*id].clone();
                        let local = program
                            .variables
                            .add(Variable { span, ..Variable::new(name, ty, Storage::Local) });
                        first_used.push((local, initializer));
                        local
                    });
                });
            });
        });
        for (local, initializer) in first_used {
            match &mut statement.kind {
                StmtKind::Expr(Expr {
                    kind: ExprKind::Assign { op: None, target, value }, ..
                }) if target.kind == ExprKind::Variable(local) && !repeated.contains(&local) => {
                    statement.kind = StmtKind::Declare(local, Some(value.take()));
                }
                _ => statements
                    .push(Stmt { span: program[local].span, ..declare(local, initializer) }),
            }
        }
        statements.push(statement);
    }
    program[function].body.statements = statements;
}
