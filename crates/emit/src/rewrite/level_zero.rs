//! Makes sampling outside the fragment stage read level 0, as there is no automatic level there.
//!
//! A function that samples and that the fragment stage calls too is copied first.

use rustc_hash::FxHashMap;
use shaderport_ir::{Builtin, Expr, ExprKind, Level, Program, Stage, TextureOp, Usage};

use super::edit::texture_use;

/// `levels` are those that the target refuses there.
pub(super) fn run(program: &mut Program, levels: &[Level]) {
    let Some(entry) = program.entry_points.first().filter(|entry| entry.stage != Stage::Fragment)
    else {
        return;
    };
    let usage = Usage::of(program, [entry.function]);
    if !program.globals().any(|(id, variable)| variable.ty.is_opaque() && usage.uses(id)) {
        return;
    }
    let mut shared = vec![false; program.functions.id_limit()];
    Usage::of_stage(program, Stage::Fragment)
        .functions
        .iter()
        .for_each(|id| shared[id.index()] = true);

    let refused = |expr: &Expr| matches!(texture_use(expr), Some((TextureOp::Sample { level, .. }, ..)) if levels.contains(&level));
    let mut copies = FxHashMap::default();
    for mut function in usage.functions {
        let mut changes = false;
        program[function].body.walk_exprs(&mut |expr| {
            changes |= refused(expr)
                || matches!(expr.kind, ExprKind::Call(callee, _) if copies.contains_key(&callee));
        });
        if !changes {
            continue;
        }
        if shared[function.index()] {
            let copy = program.copy_function(function);
            program[copy].name = format!("{}_in_vertex", program[copy].name).into();
            copies.insert(std::mem::replace(&mut function, copy), copy);
        }
        program[function].body.walk_exprs_mut(&mut |expr| {
            if refused(expr) {
                read_level_zero(expr);
            } else if let ExprKind::Call(callee, _) = &mut expr.kind {
                *callee = copies.get(callee).copied().unwrap_or(*callee);
            }
        });
    }
}

fn read_level_zero(call: &mut Expr) {
    if let ExprKind::Builtin(Builtin::Texture(TextureOp::Sample { level, offset, .. }), arguments) =
        &mut call.kind
    {
        if std::mem::replace(level, Level::Exact) == Level::Bias {
            arguments.pop();
        }
        arguments.insert(arguments.len() - usize::from(*offset), Expr::float(0.0));
    }
}
