//! Built-in functions.

use crate::TextureOp;

/// A function that GLSL 4.60 has, with its arguments in GLSL's order and GLSL's overloads, such as
/// `max(vec3, float)` and `length(float)`. The few that GLSL lacks say what they do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Builtin {
    Radians,
    Degrees,
    Sin,
    Cos,
    Tan,
    Asin,
    Acos,
    Atan,
    /// `atan(y, x)`.
    Atan2,
    Sinh,
    Cosh,
    Tanh,
    Asinh,
    Acosh,
    Atanh,
    Pow,
    Exp,
    Log,
    Exp2,
    Log2,
    Sqrt,
    InverseSqrt,
    Abs,
    Sign,
    Floor,
    Ceil,
    Trunc,
    /// Halves go to the even neighbour, as on every driver measured.
    Round,
    RoundEven,
    Fract,
    /// `x - y * floor(x / y)`.
    Mod,
    /// `x - y * trunc(x / y)`, on floats of one type.
    TruncatedMod,
    Modf,
    Frexp,
    Ldexp,
    Min,
    Max,
    Clamp,
    /// `clamp(x, 0.0, 1.0)`.
    Saturate,
    Mix,
    /// `mix(if_false, if_true, condition)` on scalars or vectors of any kind, all of one width.
    Select,
    Step,
    /// The plain formula, whichever edge is the larger.
    SmoothStep,
    Fma,
    IsNan,
    IsInf,
    /// `floatBitsToInt` and its kin; the call's type says which.
    Bitcast,
    Length,
    Distance,
    Dot,
    Cross,
    Normalize,
    FaceForward,
    Reflect,
    Refract,
    MatrixCompMult,
    OuterProduct,
    Transpose,
    Determinant,
    Inverse,
    /// `mat3(x)`: the call's type with a float on its diagonal.
    Diagonal,
    /// `mat3(m)`: another matrix cut to the call's type, or padded from the identity.
    ResizeMatrix,
    /// Of a boolean vector.
    Any,
    All,
    PackUnorm2x16,
    PackSnorm2x16,
    PackUnorm4x8,
    PackSnorm4x8,
    PackHalf2x16,
    UnpackUnorm2x16,
    UnpackSnorm2x16,
    UnpackUnorm4x8,
    UnpackSnorm4x8,
    UnpackHalf2x16,
    BitfieldExtract,
    BitfieldInsert,
    BitfieldReverse,
    BitCount,
    FindLsb,
    FindMsb,
    AddCarry,
    SubBorrow,
    /// `umulExtended` or `imulExtended`.
    MulExtended,
    Derivative(Axis, Precision),
    Texture(TextureOp),
    /// On an `int` or `uint` place in a storage block or workgroup variable; yields the old value.
    Atomic(Atomic),
    Barrier(Barrier),
    /// `.length()` of an array whose buffer decides, as an `int`.
    ArrayLength,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Axis {
    X,
    Y,
    /// `fwidth`.
    Both,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Precision {
    Any,
    Coarse,
    Fine,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Atomic {
    Add,
    Min,
    Max,
    And,
    Or,
    Xor,
    Exchange,
    CompareSwap,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Barrier {
    /// `barrier()`.
    Control,
    Memory,
    Group,
    Shared,
    Buffer,
    Image,
}

impl Builtin {
    /// The positions of the arguments that are places, which it writes.
    pub fn outputs(self) -> std::ops::Range<usize> {
        match self {
            Self::Atomic(_) => 0..1,
            Self::Modf | Self::Frexp => 1..2,
            Self::AddCarry | Self::SubBorrow => 2..3,
            Self::MulExtended => 2..4,
            _ => 0..0,
        }
    }

    pub fn has_effects(self) -> bool {
        !self.outputs().is_empty()
            || matches!(
                self,
                Self::Barrier(_) | Self::Texture(TextureOp::Store | TextureOp::Atomic(_))
            )
    }

    /// The positions of the arguments that may be scalars where the call gives a vector.
    pub fn spread_arguments(self) -> std::ops::Range<usize> {
        match self {
            Self::Step => 0..1,
            Self::SmoothStep => 0..2,
            Self::Min | Self::Max | Self::Mod => 1..2,
            Self::Clamp => 1..3,
            Self::Mix => 2..3,
            _ => 0..0,
        }
    }

    /// Its name in GLSL. `None` where the name depends on types, or GLSL has none.
    pub fn glsl_name(self) -> Option<&'static str> {
        match self {
            Self::Atan2 => Some("atan"),
            Self::Select => Some("mix"),
            _ => NAMES.iter().find(|(_, builtin)| *builtin == self).map(|(name, _)| *name),
        }
    }
}

macro_rules! glsl_names {
    ($($name:literal $builtin:expr),* $(,)?) => {
        const NAMES: &[(&str, Builtin)] = {
            use Builtin::*;
            &[$(($name, $builtin)),*]
        };

        impl Builtin {
            /// The inverse of [`Self::glsl_name`]. `atan` and `mix` give `Atan` and `Mix`.
            pub fn from_glsl(name: &str) -> Option<Self> {
                use Builtin::*;
                match name {
                    $($name => Some($builtin),)*
                    _ => None,
                }
            }
        }
    };
}

glsl_names! {
    "radians" Radians, "degrees" Degrees, "sin" Sin, "cos" Cos, "tan" Tan, "asin" Asin,
    "acos" Acos, "atan" Atan, "sinh" Sinh, "cosh" Cosh, "tanh" Tanh, "asinh" Asinh, "acosh" Acosh,
    "atanh" Atanh, "pow" Pow, "exp" Exp, "log" Log, "exp2" Exp2, "log2" Log2, "sqrt" Sqrt,
    "inversesqrt" InverseSqrt, "abs" Abs, "sign" Sign, "floor" Floor, "ceil" Ceil, "trunc" Trunc,
    "round" Round, "roundEven" RoundEven, "fract" Fract, "mod" Mod, "modf" Modf, "frexp" Frexp,
    "ldexp" Ldexp, "min" Min, "max" Max, "clamp" Clamp, "mix" Mix, "step" Step,
    "smoothstep" SmoothStep, "fma" Fma, "isnan" IsNan, "isinf" IsInf, "length" Length,
    "distance" Distance, "dot" Dot, "cross" Cross, "normalize" Normalize,
    "faceforward" FaceForward, "reflect" Reflect, "refract" Refract,
    "matrixCompMult" MatrixCompMult, "outerProduct" OuterProduct, "transpose" Transpose,
    "determinant" Determinant, "inverse" Inverse, "any" Any, "all" All,
    "packUnorm2x16" PackUnorm2x16, "packSnorm2x16" PackSnorm2x16, "packUnorm4x8" PackUnorm4x8,
    "packSnorm4x8" PackSnorm4x8, "packHalf2x16" PackHalf2x16, "unpackUnorm2x16" UnpackUnorm2x16,
    "unpackSnorm2x16" UnpackSnorm2x16, "unpackUnorm4x8" UnpackUnorm4x8,
    "unpackSnorm4x8" UnpackSnorm4x8, "unpackHalf2x16" UnpackHalf2x16,
    "bitfieldExtract" BitfieldExtract, "bitfieldInsert" BitfieldInsert,
    "bitfieldReverse" BitfieldReverse, "bitCount" BitCount, "findLSB" FindLsb, "findMSB" FindMsb,
    "uaddCarry" AddCarry, "usubBorrow" SubBorrow,
    "dFdx" Derivative(Axis::X, Precision::Any),
    "dFdy" Derivative(Axis::Y, Precision::Any),
    "fwidth" Derivative(Axis::Both, Precision::Any),
    "dFdxCoarse" Derivative(Axis::X, Precision::Coarse),
    "dFdyCoarse" Derivative(Axis::Y, Precision::Coarse),
    "fwidthCoarse" Derivative(Axis::Both, Precision::Coarse),
    "dFdxFine" Derivative(Axis::X, Precision::Fine),
    "dFdyFine" Derivative(Axis::Y, Precision::Fine),
    "fwidthFine" Derivative(Axis::Both, Precision::Fine),
    "atomicAdd" Atomic(self::Atomic::Add), "atomicMin" Atomic(self::Atomic::Min),
    "atomicMax" Atomic(self::Atomic::Max), "atomicAnd" Atomic(self::Atomic::And),
    "atomicOr" Atomic(self::Atomic::Or), "atomicXor" Atomic(self::Atomic::Xor),
    "atomicExchange" Atomic(self::Atomic::Exchange),
    "atomicCompSwap" Atomic(self::Atomic::CompareSwap),
    "barrier" Barrier(self::Barrier::Control), "memoryBarrier" Barrier(self::Barrier::Memory),
    "groupMemoryBarrier" Barrier(self::Barrier::Group),
    "memoryBarrierShared" Barrier(self::Barrier::Shared),
    "memoryBarrierBuffer" Barrier(self::Barrier::Buffer),
    "memoryBarrierImage" Barrier(self::Barrier::Image),
}
