//! Gives a function a copy of its own for each texture whose reads depend on which texture it is.
//!
//! Afterwards no parameter holds an image, a separate texture or sampler, an integer texture, a render
//! target or a texture with a border: those are named as globals wherever they are used.

use std::borrow::Cow;

use rustc_hash::FxHashMap;
use shaderport_ir::{
    ExprKind, FunctionId, Program, Scalar, TextureClass, TextureContent, Type, Variable,
    VariableId, Wrap,
};

use super::edit::drop_unreached_functions;

/// For each parameter, the global that takes its place.
type Substitutes = Vec<Option<VariableId>>;

pub(super) fn run(program: &mut Cow<'_, Program>) {
    let takes_texture =
        |variable: &Variable| variable.ty.is_opaque() && !variable.storage.is_global();
    if !program.variables.iter().any(|(_, variable)| takes_texture(variable))
        || !program.variables.iter().any(|(_, variable)| is_special(variable))
    {
        return;
    }
    let program = program.to_mut();
    let mut copies: FxHashMap<(FunctionId, Substitutes), FunctionId> = FxHashMap::default();
    let mut pending = program.functions.ids();
    while let Some(function) = pending.pop() {
        let mut body = std::mem::take(&mut program[function].body);
        body.walk_exprs_mut(&mut |expr| {
            let ExprKind::Call(callee, arguments) = &mut expr.kind else { return };
            let special = |argument: &shaderport_ir::Expr| {
                argument.root().filter(|&root| is_special(&program[root]))
            };
            if arguments.iter().all(|argument| special(argument).is_none()) {
                return;
            }
            let substitutes: Substitutes = arguments.iter().map(special).collect();
            arguments.retain(|argument| special(argument).is_none());
            *callee =
                *copies.entry((*callee, substitutes)).or_insert_with_key(|(callee, globals)| {
                    let copy = specialized(program, *callee, globals);
                    pending.push(copy);
                    copy
                });
        });
        program[function].body = body;
    }
    drop_unreached_functions(program);
}

fn is_special(variable: &Variable) -> bool {
    let Some(resource) = variable.storage.resource() else { return false };
    !matches!(variable.ty, Type::Texture(ty) if ty.class == TextureClass::Combined && ty.texel == Scalar::Float)
        || matches!(resource.feed.content, TextureContent::Target { .. })
        || resource.feed.sampler.wrap.contains(&Wrap::Border)
}

fn specialized(program: &mut Program, original: FunctionId, globals: &Substitutes) -> FunctionId {
    let copy = program.copy_function(original);
    let parameters = program[copy].parameters.iter().zip(globals);
    let replaced: FxHashMap<_, _> =
        parameters.filter_map(|(&parameter, &global)| Some((parameter, global?))).collect();
    program[copy].parameters.retain(|parameter| !replaced.contains_key(parameter));
    let mut body = std::mem::take(&mut program[copy].body);
    body.rename_variables(&replaced);
    // An image parameter's type lacks the global's format.
    body.walk_exprs_mut(&mut |expr| {
        if let ExprKind::Variable(id) = expr.kind {
            expr.ty = program[id].ty;
        }
    });
    program[copy].body = body;
    copy
}
