//! Pairs Vulkan's separate textures and samplers, since OpenGL binds them only together.

use std::borrow::Cow;

use shaderport_ir::{
    Expr, ExprKind, Program, Storage, TextureClass, TextureType, Type, Variable, VariableId,
};

use super::Api;

/// A separate texture with a sampler that reads it. OpenGL has only `combined`, WebGPU only the others.
pub(crate) struct Pair {
    pub(crate) texture: VariableId,
    /// `None` if the texture is only fetched from or measured.
    pub(crate) sampler: Option<VariableId>,
    pub(crate) combined: VariableId,
}

/// Adds a combined global for each pair that the program reads through, and for each texture without one.
/// A texture that is read by comparison becomes a depth texture.
pub(super) fn find(program: &mut Cow<'_, Program>) -> Vec<Pair> {
    let textures: Vec<_> =
        program.globals().filter(|(_, it)| is_separate(it.ty)).map(|(id, _)| id).collect();
    if textures.is_empty() {
        return Vec::new();
    }
    let program = program.to_mut();
    let mut used = Vec::new();
    for (_, function) in program.functions.iter() {
        function.body.walk_exprs(&mut |expr| used.extend(parts(expr)));
    }
    used.sort_unstable();
    used.dedup();

    let mut pairs = Vec::new();
    for texture in textures {
        let own = &used[used.partition_point(|pair| pair.0 < texture)..];
        let own = &own[..own.partition_point(|pair| pair.0 == texture)];
        let samplers = own.iter().map(|pair| Some(pair.1)).chain(own.is_empty().then_some(None));
        pairs.extend(samplers.map(|sampler| add_pair(program, texture, sampler, own.len() > 1)));
    }
    program.edit_exprs(|program, expr| {
        if let ExprKind::Variable(id) = expr.kind {
            expr.ty = program[id].ty;
        }
    });
    pairs
}

/// Leaves only the globals that `api` binds.
pub(super) fn choose(program: &mut Program, pairs: &[Pair], api: Api) {
    if api == Api::WebGpu {
        pairs.iter().for_each(|pair| drop(program.variables.remove(pair.combined)));
        return;
    }
    if !pairs.is_empty() {
        program.edit_exprs(|program, call| {
            let ExprKind::Builtin(_, arguments) = &mut call.kind else { return };
            let Some(first) = arguments.first_mut().filter(|it| it.ty.is_opaque()) else { return };
            let matches = |pair: &&Pair| match parts(first) {
                Some((texture, sampler)) => {
                    pair.texture == texture && pair.sampler == Some(sampler)
                }
                None => first.root() == Some(pair.texture),
            };
            if let Some(pair) = pairs.iter().find(matches) {
                *first = program.read(pair.combined).at(first.span);
            }
        });
    }
    let is_half = |ty| is_separate(ty) || matches!(ty, Type::Sampler { .. });
    program.variables.retain(|_, variable| !is_half(variable.ty));
}

pub(crate) fn is_separate(ty: Type) -> bool {
    matches!(ty, Type::Texture(TextureType { class: TextureClass::Separate, .. }))
}

/// The texture and sampler of `sampler2D(texture, sampler)`.
fn parts(expr: &Expr) -> Option<(VariableId, VariableId)> {
    match &expr.kind {
        ExprKind::Construct(parts) if expr.ty.is_opaque() => {
            parts.first()?.root().zip(parts.get(1)?.root())
        }
        _ => None,
    }
}

fn add_pair(
    program: &mut Program,
    texture: VariableId,
    sampler: Option<VariableId>,
    one_of_several: bool,
) -> Pair {
    let shadow = sampler.is_some_and(|id| program[id].ty == Type::Sampler { comparison: true });
    let Type::Texture(ty) = &mut program[texture].ty else { unreachable!("it is a texture") };
    ty.shadow |= shadow;
    let ty = Type::Texture(TextureType { class: TextureClass::Combined, shadow, ..*ty });
    let mut combined = Variable { ty, ..program[texture].clone() };
    if let (Some(sampler), Storage::Resource(resource)) = (sampler, &mut combined.storage) {
        resource.sampler_binding = program[sampler].storage.resource().and_then(|it| it.binding);
        if one_of_several {
            combined.notes = Default::default();
            combined.name = format!("{}_{}", combined.name, program[sampler].name).into();
        }
    }
    Pair { texture, sampler, combined: program.variables.add(combined) }
}
