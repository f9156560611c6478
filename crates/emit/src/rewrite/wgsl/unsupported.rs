//! Refuses what WGSL cannot express, by name and with its line.

use shaderport_ir::{
    Access, Builtin, Dimension, EntryPoint, Expr, ExprKind, Level, Number, Program, Stage,
    StmtKind, Storage, SystemValue, TEXEL_OFFSETS, TextureClass, TextureOp, Type, Usage, Variable,
    evaluate,
};
use shaderport_source::{Diagnostics, Failed, Span};

use crate::rewrite::texture_use;

pub(crate) fn check(program: &Program, diagnostics: &mut Diagnostics) -> Result<(), Failed> {
    let mut status = Ok(());
    let mut refuse = |span: Span, what: &str| {
        status = Err(diagnostics.error(span, format!("WGSL cannot express {what}")));
    };
    for (_, variable) in program.globals() {
        if let Some(what) = global(variable) {
            refuse(variable.span, what);
        }
    }
    let is_view = Storage::System(SystemValue::ViewIndex);
    if program.globals().any(|(_, it)| it.ty.is_opaque() || it.storage == is_view) {
        for (_, function) in program.functions.iter() {
            function.body.walk_exprs(&mut |expr| {
                if let Some(what) = expression(program, expr) {
                    refuse(expr.span, what);
                }
            });
        }
    }
    let is_restricted =
        |entry: &&EntryPoint| entry.stage == Stage::Vertex || entry.early_depth_test;
    for entry in program.entry_points.iter().filter(is_restricted) {
        let usage = Usage::of(program, [entry.function]);
        let early = entry.early_depth_test;
        for &function in usage.functions.iter().filter(|_| early) {
            program[function].body.walk_statements(&mut |statement| {
                if statement.kind == StmtKind::Discard {
                    refuse(statement.span, "`discard` after `early_fragment_tests`");
                }
            });
        }
        for (id, variable) in program.globals().filter(|(id, _)| usage.uses(*id)) {
            let writes_memory = match variable.ty {
                Type::Texture(ty) => {
                    matches!(ty.class, TextureClass::Storage { access, .. } if access != Access::Read)
                }
                _ => variable.storage.uniform().is_some() && usage.writes(id),
            };
            if writes_memory && entry.stage == Stage::Vertex {
                refuse(variable.span, "a write to a buffer or image from the vertex stage");
            } else if early
                && (writes_memory || variable.storage == Storage::System(SystemValue::FragDepth))
            {
                refuse(variable.span, "a write that depends on `early_fragment_tests`");
            }
        }
    }
    status
}

fn global(variable: &Variable) -> Option<&'static str> {
    let Type::Texture(ty) = variable.ty else { return None };
    match ty.class {
        _ if ty.dimension == Dimension::Buffer => Some("a buffer texture"),
        _ if ty.multisampled && ty.arrayed => Some("an array of multisampled textures"),
        TextureClass::Storage { .. } if ty.dimension == Dimension::Cube => Some("a cube image"),
        TextureClass::Storage { .. } if ty.multisampled => Some("a multisampled image"),
        TextureClass::Storage { format: None, .. } => Some("an image without a format"),
        _ => None,
    }
}

fn expression(program: &Program, expr: &Expr) -> Option<&'static str> {
    let arguments = match &expr.kind {
        ExprKind::Variable(id) => {
            let is_view = matches!(program[*id].storage, Storage::System(SystemValue::ViewIndex));
            return is_view.then_some("`gl_ViewIndex`");
        }
        ExprKind::Builtin(Builtin::Texture(_), arguments) => arguments,
        _ => return None,
    };
    let (op, ty, texture) = texture_use(expr)?;
    let arguments = op.arguments(ty, arguments)?;
    let is_zero =
        |expr: &Expr| evaluate(program, expr).is_some_and(|it| it.iter().all(|n| !n.is_true()));
    let is_small_constant = |expr: &Expr| {
        let is_small = |number: &Number| TEXEL_OFFSETS.contains(&(number.to_f64() as i32));
        evaluate(program, expr).is_some_and(|value| value.iter().all(is_small))
    };
    let is_depth = matches!(program[texture].ty, Type::Texture(declared) if declared.shadow);
    match op {
        TextureOp::QueryLod => Some("`textureQueryLod`"),
        TextureOp::Atomic(_) => Some("an atomic operation on an image"),
        TextureOp::Gather { .. } if !arguments.offset.is_none_or(is_small_constant) => {
            Some("a gather with an offset that is not a constant from -8 to 7")
        }
        TextureOp::Sample { .. } | TextureOp::Fetch { .. } | TextureOp::Gather { .. }
            if is_depth
                && expr.ty == Type::VEC4
                && !(ty.shadow && arguments.reference.is_some()) =>
        {
            Some("one texture read both with and without a depth comparison")
        }
        TextureOp::Sample { level, .. } if ty.shadow && level != Level::Automatic => {
            let mut choices =
                arguments.level.into_iter().chain(arguments.gradients.into_iter().flatten());
            (!choices.all(is_zero)).then_some("a depth comparison at a chosen level other than 0")
        }
        _ => None,
    }
}
