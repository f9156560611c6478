//! Godot 3 stores every picture as sRGB, and turns decoding off for a sampler without a colour hint.
//! OpenGL ignores that switch for a sampler that `texelFetch` reads, so such a picture is decoded.
//! One that is filtered too is undefined there, and keeps its hint here.

use rustc_hash::FxHashSet;
use shaderport_ir::host::GodotValue;
use shaderport_ir::{
    Builtin, ColorSpace, ExprKind, HostValue, Program, Storage, TextureContent, TextureOp, Usage,
    VariableId,
};

pub(super) fn decode_fetched_pictures(program: &mut Program) {
    let fetched = textures_in(program, |op| matches!(op, TextureOp::Fetch { .. }));
    if fetched.is_empty() {
        return;
    }
    let sampled = textures_in(program, |op| matches!(op, TextureOp::Sample { .. }));
    for &id in fetched.difference(&sampled) {
        if let Storage::Resource(resource) = &mut program[id].storage
            && let TextureContent::Picture
            | TextureContent::Host(HostValue::Godot(GodotValue::ItemTexture)) =
                resource.feed.content
        {
            resource.feed.color_space = ColorSpace::Srgb;
        }
    }
}

/// The textures that reach such an operation, directly or as arguments.
fn textures_in(program: &Program, is_wanted: fn(TextureOp) -> bool) -> FxHashSet<VariableId> {
    let mut found = FxHashSet::default();
    for function in Usage::of_program(program).functions {
        program[function].body.walk_exprs(&mut |expr| match &expr.kind {
            ExprKind::Builtin(Builtin::Texture(op), arguments) if is_wanted(*op) => {
                found.extend(arguments[0].root());
            }
            ExprKind::Call(callee, arguments) => {
                for (argument, parameter) in arguments.iter().zip(&program[*callee].parameters) {
                    if found.contains(parameter) {
                        found.extend(argument.root());
                    }
                }
            }
            _ => {}
        });
    }
    found
}
