//! WGSL's built-in functions.

use std::borrow::Cow;
use std::ops::Range;

use shaderport_ir::{
    Atomic, Axis, Barrier, Builtin, Expr, ExprKind, Level, Precision, Scalar, Swizzle,
    TextureArguments, TextureOp, TextureType, Type, evaluate,
};

use super::Wgsl;
use crate::print::{Printer, Spelling};

/// `None` where the name depends on types.
pub(crate) fn function_name(builtin: Builtin) -> Option<&'static str> {
    use Builtin::*;
    Some(match builtin {
        Atan2 => "atan2",
        InverseSqrt => "inverseSqrt",
        RoundEven => "round",
        Saturate => "saturate",
        Select => "select",
        FaceForward => "faceForward",
        PackUnorm2x16 => "pack2x16unorm",
        PackSnorm2x16 => "pack2x16snorm",
        PackUnorm4x8 => "pack4x8unorm",
        PackSnorm4x8 => "pack4x8snorm",
        PackHalf2x16 => "pack2x16float",
        UnpackUnorm2x16 => "unpack2x16unorm",
        UnpackSnorm2x16 => "unpack2x16snorm",
        UnpackUnorm4x8 => "unpack4x8unorm",
        UnpackSnorm4x8 => "unpack4x8snorm",
        UnpackHalf2x16 => "unpack2x16float",
        BitfieldExtract => "extractBits",
        BitfieldInsert => "insertBits",
        BitfieldReverse => "reverseBits",
        BitCount => "countOneBits",
        FindLsb => "firstTrailingBit",
        FindMsb => "firstLeadingBit",
        Derivative(Axis::X, Precision::Any) => "dpdx",
        Derivative(Axis::X, Precision::Coarse) => "dpdxCoarse",
        Derivative(Axis::X, Precision::Fine) => "dpdxFine",
        Derivative(Axis::Y, Precision::Any) => "dpdy",
        Derivative(Axis::Y, Precision::Coarse) => "dpdyCoarse",
        Derivative(Axis::Y, Precision::Fine) => "dpdyFine",
        Atomic(self::Atomic::CompareSwap) => "atomicCompareExchangeWeak",
        Barrier(self::Barrier::Control | self::Barrier::Shared) => "workgroupBarrier",
        Barrier(self::Barrier::Image) => "textureBarrier",
        Barrier(_) => "storageBarrier",
        ArrayLength => "arrayLength",
        _ => return builtin.glsl_name(),
    })
}

impl Printer<'_, Wgsl> {
    pub(super) fn builtin_call(&mut self, call: &Expr, builtin: Builtin, arguments: &[Expr]) {
        match builtin {
            Builtin::Texture(op) => self.texture_call(call, op, arguments),
            Builtin::Bitcast => {
                self.text.push("bitcast<");
                Wgsl::ty(self, call.ty);
                self.call(">", arguments);
            }
            _ => {
                let takes_pointer = matches!(builtin, Builtin::Atomic(_) | Builtin::ArrayLength);
                self.text.push(function_name(builtin).expect("the others are expanded"));
                self.arguments(arguments, |printer, position, argument| {
                    if takes_pointer && position == 0 {
                        printer.address(argument)
                    } else {
                        printer.argument(argument)
                    }
                });
                if builtin == Builtin::Atomic(Atomic::CompareSwap) {
                    self.text.push(".old_value");
                }
            }
        }
    }

    fn texture_call(&mut self, call: &Expr, op: TextureOp, arguments: &[Expr]) {
        let Type::Texture(ty) = arguments[0].ty else { unreachable!("it is a texture call") };
        let arguments = op.arguments(ty, arguments).expect("it has a texture");
        let (texture, sampler) = match &arguments.texture.kind {
            ExprKind::Construct(pair) => (&pair[0], pair.get(1)),
            _ => (arguments.texture, None),
        };
        let name = match op {
            TextureOp::Size | TextureOp::Levels | TextureOp::Samples => {
                return self.texture_query(call.ty, op, ty, texture, arguments.level);
            }
            TextureOp::Sample { level: Level::Automatic | Level::Bias, .. } if ty.shadow => {
                "textureSampleCompare"
            }
            TextureOp::Sample { .. } if ty.shadow => "textureSampleCompareLevel",
            TextureOp::Sample { level: Level::Automatic, .. } => "textureSample",
            TextureOp::Sample { level: Level::Bias, .. } => "textureSampleBias",
            TextureOp::Sample { level: Level::Exact, .. } => "textureSampleLevel",
            TextureOp::Sample { level: Level::Gradient, .. } => "textureSampleGrad",
            TextureOp::Gather { .. } if ty.shadow => "textureGatherCompare",
            TextureOp::Gather { .. } => "textureGather",
            TextureOp::Fetch { .. } | TextureOp::Load => "textureLoad",
            TextureOp::Store => "textureStore",
            TextureOp::QueryLod | TextureOp::Atomic(_) => unreachable!("it is refused"),
        };
        let constant = |expr: &Expr| match evaluate(self.program, expr) {
            Some(value) => Cow::Owned(Expr::from_value(&self.program.types, expr.ty, &value)),
            None => Cow::Owned(expr.clone()),
        };
        let mut list: Vec<Cow<'_, Expr>> = Vec::with_capacity(7);
        if name == "textureGather" {
            list.push(arguments.component.map_or(Cow::Owned(Expr::int(0)), constant));
        }
        let samples = matches!(op, TextureOp::Sample { .. } | TextureOp::Gather { .. });
        list.extend(
            [Some(texture), sampler.filter(|_| samples)].into_iter().flatten().map(Cow::Borrowed),
        );
        list.extend(position(op, ty, &arguments));
        let choices = arguments.level.into_iter().chain(arguments.gradients.into_iter().flatten());
        list.extend(choices.filter(|_| !ty.shadow).map(Cow::Borrowed));
        list.extend(arguments.offset.filter(|_| samples).map(constant));
        list.extend(arguments.value.map(Cow::Borrowed));
        self.call(name, list.iter().map(|argument| &**argument));
    }

    fn texture_query(
        &mut self,
        result: Type,
        op: TextureOp,
        ty: TextureType,
        texture: &Expr,
        level: Option<&Expr>,
    ) {
        let name = match op {
            TextureOp::Size => "textureDimensions",
            TextureOp::Levels => "textureNumLevels",
            _ => "textureNumSamples",
        };
        let has_layers = op == TextureOp::Size && ty.arrayed;
        let level = level.filter(|level| level.as_literal().is_none_or(|level| level.is_true()));
        Wgsl::ty(self, result);
        self.text.push(if has_layers { "(vec3u(" } else { "(" });
        self.call(
            name,
            [texture, level.unwrap_or(texture)][..1 + usize::from(level.is_some())].iter().copied(),
        );
        if has_layers {
            self.call(", textureNumLayers", [texture]);
        }
        self.text.push(if has_layers { "))" } else { ")" });
    }
}

/// The coordinate, the layer and the depth to compare with, which GLSL packs into one vector.
fn position<'e>(
    op: TextureOp,
    ty: TextureType,
    arguments: &TextureArguments<&'e Expr>,
) -> impl Iterator<Item = Cow<'e, Expr>> {
    let packed = arguments.coordinate.expect("only queries lack a coordinate");
    let (axes, width) = (ty.dimension.coordinates(), packed.ty.width().unwrap_or(1));
    let is_projected = matches!(op, TextureOp::Sample { projected: true, .. });
    let divided = |part: Cow<'e, Expr>| match is_projected {
        true => Cow::Owned(part.into_owned() / components(packed, width - 1..width).into_owned()),
        false => part,
    };
    let mut coordinate = divided(components(packed, 0..axes));
    if let (TextureOp::Fetch { .. }, Some(offset)) = (op, arguments.offset) {
        coordinate = Cow::Owned(coordinate.into_owned() + offset.clone());
    }
    let layer = ty
        .arrayed
        .then(|| Cow::Owned(layer_index(components(packed, axes..axes + 1).into_owned())));
    let packed_reference =
        || ty.reference_component().map(|at| divided(components(packed, at..at + 1)));
    let reference = arguments.reference.map(Cow::Borrowed).or_else(packed_reference);
    [Some(coordinate), layer, reference].into_iter().flatten()
}

fn layer_index(mut layer: Expr) -> Expr {
    match &mut layer.kind {
        ExprKind::Convert(whole) if whole.ty == Type::INT => whole.take(),
        ExprKind::Literal(literal) => {
            Expr::int(literal.value.to_f64().round_ties_even().max(0.0) as i32)
        }
        _ if layer.ty == Type::FLOAT => layer.apply(Builtin::Round, []).convert(Scalar::Int),
        _ => layer,
    }
}

/// Some components of a vector that has no effects, taken from a constructor's parts where possible.
fn components(vector: &Expr, range: Range<u8>) -> Cow<'_, Expr> {
    if vector.ty.width() == Some(range.len() as u8) {
        return Cow::Borrowed(vector);
    }
    let parts = match &vector.kind {
        ExprKind::Construct(parts) if parts.len() > 1 => parts,
        _ => return Cow::Owned(vector.clone().swizzle(Swizzle::new(&range.collect::<Vec<_>>()))),
    };
    let mut start = 0;
    let mut pieces: Vec<_> = (parts.iter())
        .filter_map(|part| {
            let first = start;
            start += part.ty.width().unwrap_or(1);
            let shared = range.start.max(first)..range.end.min(start);
            (!shared.is_empty()).then(|| components(part, shared.start - first..shared.end - first))
        })
        .collect();
    if pieces.len() == 1 {
        return pieces.remove(0);
    }
    let ty = Type::vector(vector.ty.scalar().unwrap_or(Scalar::Float), range.len() as u8);
    Cow::Owned(Expr::construct(ty, pieces.into_iter().map(Cow::into_owned).collect()))
}
