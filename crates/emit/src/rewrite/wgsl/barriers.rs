//! Joins memory barriers to control barriers, as WGSL has no barrier that does not wait.
//!
//! Invocations see each other's plain writes only across a `barrier()`, so each of those orders every kind of
//! memory that the program has a barrier for. A memory barrier that orders atomics on its own is refused.

use shaderport_ir::{
    Barrier, Builtin, Expr, ExprKind, Program, Stmt, StmtKind, TextureClass, TextureType, Type,
};
use shaderport_source::{Diagnostics, Failed, Span};

pub(super) fn run(program: &mut Program, diagnostics: &mut Diagnostics) -> Result<(), Failed> {
    let is_image =
        |ty| matches!(ty, Type::Texture(TextureType { class: TextureClass::Storage { .. }, .. }));
    let has_images = program.globals().any(|(_, variable)| is_image(variable.ty));
    let mut fences = Vec::new();
    for (_, function) in program.functions.iter() {
        function.body.walk_statements(&mut |statement| {
            fences.extend(barrier(statement).filter(|&kind| kind != Barrier::Control));
        });
    }
    if fences.is_empty() {
        return Ok(());
    }
    let orders = |kind| {
        fences.iter().any(|&it| matches!(it, Barrier::Memory | Barrier::Group) || it == kind)
    };
    let added = [(Barrier::Buffer, true), (Barrier::Image, has_images)];
    let added = added.into_iter().filter(|&(kind, exists)| exists && orders(kind));
    let added: Vec<Stmt> = added
        .map(|(kind, _)| Expr::builtin(Builtin::Barrier(kind), Vec::new(), Type::Void).into())
        .collect();

    let mut lone = None;
    for (_, function) in program.functions.iter_mut() {
        join(&mut function.body.statements, &added, &mut lone);
    }
    match lone.filter(|_| has_buffer_atomics(program)) {
        Some(span) => Err(diagnostics.error(
            span,
            "WGSL cannot express a memory barrier between atomics without `barrier()`",
        )),
        None => Ok(()),
    }
}

/// `lone` is set to a barrier on buffers that no control barrier follows directly.
fn join(statements: &mut Vec<Stmt>, added: &[Stmt], lone: &mut Option<Span>) {
    let (mut comments, mut waiting) = (Vec::new(), None);
    for mut statement in std::mem::take(statements) {
        statement.lists_mut(|inner| join(inner, added, lone));
        statement.notes.before.splice(0..0, comments.drain(..));
        match barrier(&statement) {
            Some(Barrier::Control) => {
                waiting = None;
                statements.push(statement);
                statements.extend_from_slice(added);
            }
            Some(kind) => {
                waiting = waiting
                    .or((!matches!(kind, Barrier::Shared | Barrier::Image))
                        .then_some(statement.span));
                comments = statement.notes.before;
            }
            None => {
                *lone = lone.or(waiting.take());
                statements.push(statement);
            }
        }
    }
    *lone = lone.or(waiting);
}

fn barrier(statement: &Stmt) -> Option<Barrier> {
    match statement.kind {
        StmtKind::Expr(Expr { kind: ExprKind::Builtin(Builtin::Barrier(kind), _), .. }) => {
            Some(kind)
        }
        _ => None,
    }
}

fn has_buffer_atomics(program: &Program) -> bool {
    let mut found = false;
    for (_, function) in program.functions.iter() {
        function.body.walk_exprs(&mut |expr| {
            if let ExprKind::Builtin(Builtin::Atomic(_), arguments) = &expr.kind {
                found |=
                    arguments[0].root().is_some_and(|id| program[id].storage.uniform().is_some());
            }
        });
    }
    found
}
