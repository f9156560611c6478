//! Refuses what a stage cannot do, wherever in its calls that is.

use shaderport_ir::{
    Builtin, ExprKind, Program, Stage, StmtKind, Storage, SystemValue, TextureOp, Usage,
};
use shaderport_source::{Diagnostics, Span};

/// `usages` are those of the entry points.
pub(super) fn check(program: &Program, usages: &[Usage], diagnostics: &mut Diagnostics) {
    for (entry, usage) in program.entry_points.iter().zip(usages) {
        let mut require = |stage: Stage, span: Span, what: &str| {
            if stage != entry.stage {
                let (needed, own) = (stage.name(), entry.stage.name());
                diagnostics.error(
                    span,
                    format!("{what} needs the {needed} stage, but the {own} stage reaches it"),
                );
            }
        };
        for &function in &usage.functions {
            program[function].body.walk_statements(&mut |statement| {
                if matches!(statement.kind, StmtKind::Discard) {
                    require(Stage::Fragment, statement.span, "`discard`");
                }
                statement.exprs(|root| {
                    root.walk(&mut |expr| {
                        if let Some((stage, what)) = requirement(program, &expr.kind) {
                            require(stage, expr.span, what);
                        }
                    })
                });
            });
        }
    }
}

fn requirement(program: &Program, expr: &ExprKind) -> Option<(Stage, &'static str)> {
    Some(match expr {
        ExprKind::Builtin(Builtin::Derivative(..) | Builtin::Texture(TextureOp::QueryLod), _) => {
            (Stage::Fragment, "a derivative")
        }
        ExprKind::Builtin(Builtin::Barrier(shaderport_ir::Barrier::Control), _) => {
            (Stage::Compute, "a barrier")
        }
        ExprKind::Variable(id) => match program[*id].storage {
            Storage::Workgroup => (Stage::Compute, "a shared variable"),
            Storage::Attribute(_) => (Stage::Vertex, "a vertex input"),
            Storage::Output { .. } => (Stage::Fragment, "a fragment output"),
            Storage::System(SystemValue::FragCoord) => (Stage::Fragment, "the fragment's position"),
            _ => return None,
        },
        _ => return None,
    })
}
