//! GLSL's implicit conversions.

use shaderport_ir::{Expr, Scalar, TextureClass, TextureType, Type, UnaryOp};
use shaderport_syntax::ast;

use crate::convert::Rank;

/// Between different types.
pub(crate) fn rank(from: Type, to: Type) -> Option<Rank> {
    if let (Type::Texture(from), Type::Texture(to)) = (from, to) {
        // An image parameter takes its format and access from its argument.
        let images = [from, to].iter().all(|ty| matches!(ty.class, TextureClass::Storage { .. }));
        return (images && TextureType { class: to.class, ..from } == to).then_some(Rank::Exact);
    }
    if from.width()? != to.width()? {
        return None;
    }
    match (from.scalar()?, to.scalar()?) {
        (Scalar::Int | Scalar::Uint, Scalar::Float) => Some(Rank::Promotion),
        (Scalar::Int, Scalar::Uint) => Some(Rank::Conversion),
        _ => None,
    }
}

/// Gives an operator's operands one kind of scalar, where a conversion can.
pub(crate) fn balance(op: ast::BinaryOp, left: Expr, right: Expr) -> (Expr, Expr) {
    let is_shift = matches!(op, ast::BinaryOp::ShiftLeft | ast::BinaryOp::ShiftRight);
    match left.ty.scalar().zip(right.ty.scalar()) {
        Some((a, b)) if a != b && a.min(b) != Scalar::Bool && !is_shift => {
            (left.convert(a.max(b)), right.convert(a.max(b)))
        }
        _ => (left, right),
    }
}

pub(crate) fn allows_unary(op: UnaryOp, ty: Type) -> bool {
    match op {
        UnaryOp::Negate => ty.scalar().is_some_and(|scalar| scalar != Scalar::Bool),
        UnaryOp::Not => ty == Type::BOOL,
        UnaryOp::BitNot => matches!(ty.scalar(), Some(Scalar::Int | Scalar::Uint)),
    }
}

/// Whether `combined(texture, sampler)` is a constructor.
pub(crate) fn combines(combined: Type, texture: Type, sampler: Type) -> bool {
    let (Type::Texture(combined), Type::Texture(texture), Type::Sampler { .. }) =
        (combined, texture, sampler)
    else {
        return false;
    };
    combined.class == TextureClass::Combined
        && texture == TextureType { class: TextureClass::Separate, shadow: false, ..combined }
}
