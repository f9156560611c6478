//! Gives each combined texture, global or parameter, a sampler of its own.
//!
//! A call that samples then takes `Construct[texture, sampler]`, as it does in Vulkan's GLSL.

use rustc_hash::FxHashMap;
use shaderport_ir::{Builtin, Expr, ExprKind, Program, Storage, TextureOp, Type, Variable};

pub(super) fn run(program: &mut Program) {
    let combined = program.variables.iter().filter_map(|(id, variable)| match variable.ty {
        Type::Texture(ty) if ty.has_sampler() => Some((id, ty.shadow)),
        _ => None,
    });
    let mut samplers = FxHashMap::default();
    for (id, comparison) in combined.collect::<Vec<_>>() {
        let texture = &program[id];
        let mut storage = texture.storage.clone();
        if let Storage::Resource(resource) = &mut storage {
            resource.binding = resource.sampler_binding;
        }
        let name = format!("{}_sampler", texture.name);
        let sampler = Variable::new(name, Type::Sampler { comparison }, storage);
        samplers.insert(id, program.variables.add(Variable { span: texture.span, ..sampler }));
    }
    if samplers.is_empty() {
        return;
    }
    for (_, function) in program.functions.iter_mut() {
        let with_sampler = |id| std::iter::once(id).chain(samplers.get(&id).copied());
        function.parameters = function.parameters.iter().copied().flat_map(with_sampler).collect();
    }
    program.edit_exprs(|program, expr| {
        let sampler = |texture: &Expr| {
            let id = texture.ty.is_opaque().then(|| texture.root()).flatten()?;
            Some(program.read(*samplers.get(&id)?))
        };
        match &mut expr.kind {
            ExprKind::Call(_, arguments) => {
                for position in (0..arguments.len()).rev() {
                    if let Some(sampler) = sampler(&arguments[position]) {
                        arguments.insert(position + 1, sampler);
                    }
                }
            }
            ExprKind::Builtin(
                Builtin::Texture(TextureOp::Sample { .. } | TextureOp::Gather { .. }),
                arguments,
            ) => {
                let texture = &mut arguments[0];
                if let Some(sampler) = sampler(texture) {
                    *texture = Expr::construct(texture.ty, vec![texture.take(), sampler]);
                }
            }
            _ => {}
        }
    });
}
