//! GLSL's built-in functions.

use shaderport_ir::{
    BinaryOp, Builtin, Expr, Level, Precision, Scalar, TextureClass, TextureOp, Type,
};

use super::Glsl;
use crate::print::expr::Precedence;
use crate::print::{Printer, Spelling};

pub(super) fn comparison_name(op: BinaryOp) -> &'static str {
    match op {
        BinaryOp::Less => "lessThan",
        BinaryOp::LessEqual => "lessThanEqual",
        BinaryOp::Greater => "greaterThan",
        BinaryOp::GreaterEqual => "greaterThanEqual",
        BinaryOp::Equal => "equal",
        _ => "notEqual",
    }
}

impl Printer<'_, Glsl<'_>> {
    pub(super) fn builtin_call(&mut self, call: &Expr, builtin: Builtin, arguments: &[Expr]) {
        let first = arguments.first().map_or(Type::Void, |first| first.ty);
        let name = match (builtin, first.scalar(), call.ty.scalar()) {
            (Builtin::Bitcast, Some(Scalar::Float), Some(Scalar::Int)) => "floatBitsToInt",
            (Builtin::Bitcast, Some(Scalar::Float), Some(Scalar::Uint)) => "floatBitsToUint",
            (Builtin::Bitcast, Some(Scalar::Int), Some(Scalar::Float)) => "intBitsToFloat",
            (Builtin::Bitcast, Some(Scalar::Uint), Some(Scalar::Float)) => "uintBitsToFloat",
            (Builtin::Bitcast | Builtin::Diagonal | Builtin::ResizeMatrix, ..) => {
                Glsl::ty(self, call.ty);
                ""
            }
            (Builtin::MulExtended, Some(Scalar::Int), _) => "imulExtended",
            (Builtin::MulExtended, ..) => "umulExtended",
            (Builtin::ArrayLength, ..) => {
                self.operand(&arguments[0], Precedence::Postfix);
                self.text.push(".length()");
                return;
            }
            // Either precision is a valid `dFdx`, which is all that ES has.
            (Builtin::Derivative(axis, _), ..) if self.spelling.version.es => {
                Builtin::Derivative(axis, Precision::Any).glsl_name().expect("GLSL has each")
            }
            (Builtin::Texture(op), ..) => self.texture_function(op, first),
            _ => builtin.glsl_name().expect("the others are spelled out"),
        };
        self.call(name, arguments);
    }

    /// Writes the start of the name, and gives the rest.
    fn texture_function(&mut self, op: TextureOp, texture: Type) -> &'static str {
        let is_image = matches!(texture, Type::Texture(ty) if matches!(ty.class, TextureClass::Storage { .. }));
        let (start, offset) = match op {
            TextureOp::Sample { projected, level, offset } => {
                self.text.push(if projected { "textureProj" } else { "texture" });
                match level {
                    Level::Automatic | Level::Bias => ("", offset),
                    Level::Exact => ("Lod", offset),
                    Level::Gradient => ("Grad", offset),
                }
            }
            TextureOp::Fetch { offset } => ("texelFetch", offset),
            TextureOp::Gather { offset } => ("textureGather", offset),
            TextureOp::Size => (if is_image { "imageSize" } else { "textureSize" }, false),
            TextureOp::Levels => ("textureQueryLevels", false),
            TextureOp::Samples => (if is_image { "imageSamples" } else { "textureSamples" }, false),
            TextureOp::QueryLod => ("textureQueryLod", false),
            TextureOp::Load => ("imageLoad", false),
            TextureOp::Store => ("imageStore", false),
            TextureOp::Atomic(atomic) => {
                self.text.push("imageAtomic");
                return Builtin::Atomic(atomic)
                    .glsl_name()
                    .map_or("", |name| &name["atomic".len()..]);
            }
        };
        self.text.push(start);
        if offset { "Offset" } else { "" }
    }
}
