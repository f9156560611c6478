//! The overloads of each built-in operation, floats first.

use shaderport_ir::{Atomic, BinaryOp, Builtin, Scalar, Type};

use super::{Instance, Operation};
use crate::types::Typed;

/// A type in a signature. All `Any` and `Vector` in one signature have one width.
#[derive(Clone, Copy)]
enum Shape {
    /// A scalar or vector.
    Any(Scalar),
    Vector(Scalar),
    Is(Type),
}

const F: Shape = Shape::Any(Scalar::Float);
const I: Shape = Shape::Any(Scalar::Int);
const U: Shape = Shape::Any(Scalar::Uint);
const B: Shape = Shape::Any(Scalar::Bool);
const FV: Shape = Shape::Vector(Scalar::Float);
const IV: Shape = Shape::Vector(Scalar::Int);
const UV: Shape = Shape::Vector(Scalar::Uint);
const BV: Shape = Shape::Vector(Scalar::Bool);
const FLOAT: Shape = Shape::Is(Type::FLOAT);
const INT: Shape = Shape::Is(Type::INT);
const UINT: Shape = Shape::Is(Type::UINT);
const BOOL: Shape = Shape::Is(Type::BOOL);
const VEC2: Shape = Shape::Is(Type::VEC2);
const VEC3: Shape = Shape::Is(Type::VEC3);
const VEC4: Shape = Shape::Is(Type::VEC4);
const VOID: Shape = Shape::Is(Type::Void);

/// The parameters, then the result.
type Signature = &'static [Shape];

impl Operation {
    /// Visits the overloads that have as many parameters as there are arguments.
    pub(crate) fn instances(self, arguments: &[Typed], mut visit: impl FnMut(Instance)) {
        if let Some(instance) = self.matrix_instance(arguments) {
            return visit(instance);
        }
        let widest =
            arguments.iter().filter_map(|argument| argument.expr.ty.width()).max().unwrap_or(1);
        for signature in
            self.signatures().iter().filter(|signature| signature.len() == arguments.len() + 1)
        {
            let has = |test: fn(&Shape) -> bool| signature.iter().any(test);
            let widths =
                match (has(|s| matches!(s, Shape::Vector(_))), has(|s| matches!(s, Shape::Any(_))))
                {
                    (true, _) => 2..=widest,
                    (_, true) => 1..=widest,
                    _ => 1..=1,
                };
            for width in widths.rev() {
                let ty = |shape: &Shape| match *shape {
                    Shape::Any(scalar) | Shape::Vector(scalar) => Type::vector(scalar, width),
                    Shape::Is(ty) => ty,
                };
                let parameters = std::array::from_fn(|i| {
                    signature[..arguments.len()].get(i).map_or(Type::Void, ty)
                });
                visit(Instance {
                    operation: self,
                    parameters,
                    result: ty(&signature[arguments.len()]),
                });
            }
        }
    }

    fn matrix_instance(self, arguments: &[Typed]) -> Option<Instance> {
        let Self::Call(builtin) = self else { return None };
        let first = arguments.first()?.expr.ty;
        let (second, result) = match (builtin, first, arguments.get(1..)?) {
            (Builtin::MatrixCompMult, Type::Matrix { .. }, [_]) => (first, first),
            (Builtin::Transpose, Type::Matrix { columns, rows }, []) => {
                (Type::Void, Type::Matrix { columns: rows, rows: columns })
            }
            (Builtin::Determinant, Type::Matrix { columns, rows }, []) if columns == rows => {
                (Type::Void, Type::FLOAT)
            }
            (Builtin::Inverse, Type::Matrix { columns, rows }, []) if columns == rows => {
                (Type::Void, first)
            }
            (Builtin::OuterProduct, Type::Vector(_, rows), [second]) => {
                let columns = second.expr.ty.width().filter(|width| *width > 1)?;
                (Type::Vector(Scalar::Float, columns), Type::Matrix { columns, rows })
            }
            _ => return None,
        };
        let parameters = [first.with_scalar(Scalar::Float), second, Type::Void, Type::Void];
        Some(Instance { operation: self, parameters, result })
    }

    fn signatures(self) -> &'static [Signature] {
        match self {
            Self::Call(builtin) => signatures(builtin),
            Self::Compare(BinaryOp::Equal | BinaryOp::NotEqual) => {
                &[&[FV, FV, BV], &[IV, IV, BV], &[UV, UV, BV], &[BV, BV, BV]]
            }
            Self::Compare(_) => &[&[FV, FV, BV], &[IV, IV, BV], &[UV, UV, BV]],
            Self::Not => &[&[BV, BV]],
            Self::Bitcast { from: Scalar::Int, .. } => &[&[I, F]],
            Self::Bitcast { from: Scalar::Uint, .. } => &[&[U, F]],
            Self::Bitcast { to: Scalar::Int, .. } => &[&[F, I]],
            Self::Bitcast { .. } => &[&[F, U]],
            Self::MulExtended(Scalar::Int) => &[&[I, I, I, I, VOID]],
            Self::MulExtended(_) => &[&[U, U, U, U, VOID]],
            Self::RoundHalfUp | Self::Log10 => &[&[F, F]],
        }
    }
}

fn signatures(builtin: Builtin) -> &'static [Signature] {
    use Builtin::*;
    match builtin {
        Radians | Degrees | Sin | Cos | Tan | Asin | Acos | Atan | Sinh | Cosh | Tanh | Asinh
        | Acosh | Atanh | Exp | Log | Exp2 | Log2 | Sqrt | InverseSqrt | Floor | Ceil | Trunc
        | Round | RoundEven | Fract | Saturate | Normalize | Derivative(..) => &[&[F, F]],
        Atan2 | Pow | TruncatedMod | Modf | Reflect => &[&[F, F, F]],
        Abs | Sign => &[&[F, F], &[I, I]],
        Mod => &[&[F, F, F], &[FV, FLOAT, FV]],
        Frexp | Ldexp => &[&[F, I, F]],
        Min | Max => {
            &[&[F, F, F], &[FV, FLOAT, FV], &[I, I, I], &[IV, INT, IV], &[U, U, U], &[UV, UINT, UV]]
        }
        Clamp => &[
            &[F, F, F, F],
            &[FV, FLOAT, FLOAT, FV],
            &[I, I, I, I],
            &[IV, INT, INT, IV],
            &[U, U, U, U],
            &[UV, UINT, UINT, UV],
        ],
        Mix => &[&[F, F, F, F], &[FV, FV, FLOAT, FV]],
        Select => &[&[F, F, B, F], &[I, I, B, I], &[U, U, B, U], &[B, B, B, B]],
        Step => &[&[F, F, F], &[FLOAT, FV, FV]],
        SmoothStep => &[&[F, F, F, F], &[FLOAT, FLOAT, FV, FV]],
        Fma | FaceForward => &[&[F, F, F, F]],
        IsNan | IsInf => &[&[F, B]],
        Length => &[&[F, FLOAT]],
        Distance | Dot => &[&[F, F, FLOAT]],
        Cross => &[&[VEC3, VEC3, VEC3]],
        Refract => &[&[F, F, FLOAT, F]],
        Any | All => &[&[BV, BOOL]],
        PackUnorm2x16 | PackSnorm2x16 | PackHalf2x16 => &[&[VEC2, UINT]],
        PackUnorm4x8 | PackSnorm4x8 => &[&[VEC4, UINT]],
        UnpackUnorm2x16 | UnpackSnorm2x16 | UnpackHalf2x16 => &[&[UINT, VEC2]],
        UnpackUnorm4x8 | UnpackSnorm4x8 => &[&[UINT, VEC4]],
        BitfieldExtract => &[&[I, INT, INT, I], &[U, INT, INT, U]],
        BitfieldInsert => &[&[I, I, INT, INT, I], &[U, U, INT, INT, U]],
        BitfieldReverse => &[&[I, I], &[U, U]],
        BitCount | FindLsb | FindMsb => &[&[I, I], &[U, I]],
        AddCarry | SubBorrow => &[&[U, U, U, U]],
        Atomic(self::Atomic::CompareSwap) => &[&[INT, INT, INT, INT], &[UINT, UINT, UINT, UINT]],
        Atomic(_) => &[&[INT, INT, INT], &[UINT, UINT, UINT]],
        Barrier(_) => &[&[VOID]],
        MatrixCompMult | OuterProduct | Transpose | Determinant | Inverse | Diagonal
        | ResizeMatrix | Bitcast | MulExtended | Texture(_) | ArrayLength => &[],
    }
}
