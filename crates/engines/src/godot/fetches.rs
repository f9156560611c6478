//! Godot 3 stores every picture as sRGB, and turns decoding off for a sampler without a colour hint.
//! OpenGL ignores that switch for a sampler that `texelFetch` reads, so such a picture is decoded.

use rustc_hash::FxHashSet;
use shaderport_ir::host::GodotValue;
use shaderport_ir::{
    Builtin, ColorSpace, ExprKind, HostValue, Program, Storage, TextureContent, TextureOp, Usage,
};

pub(super) fn decode_fetched_pictures(program: &mut Program) {
    let mut fetched = FxHashSet::default();
    for function in Usage::of_program(program).functions {
        program[function].body.walk_exprs(&mut |expr| match &expr.kind {
            ExprKind::Builtin(Builtin::Texture(TextureOp::Fetch { .. }), arguments) => {
                fetched.extend(arguments[0].root());
            }
            ExprKind::Call(callee, arguments) => {
                for (argument, parameter) in arguments.iter().zip(&program[*callee].parameters) {
                    if fetched.contains(parameter) {
                        fetched.extend(argument.root());
                    }
                }
            }
            _ => {}
        });
    }
    for id in fetched {
        if let Storage::Resource(resource) = &mut program[id].storage
            && let TextureContent::Picture
            | TextureContent::Host(HostValue::Godot(GodotValue::ItemTexture)) =
                resource.feed.content
        {
            resource.feed.color_space = ColorSpace::Srgb;
        }
    }
}
