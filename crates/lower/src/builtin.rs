//! Built-in functions, other than those on textures.

use naga::{Expression, MathFunction, RelationalFunction, Statement};
use shaderport_ir::{Atomic, Axis, Barrier, Builtin, Expr, Precision, Scalar, Type};

use crate::body::{Body, Node};
use crate::place::Place;
use crate::{Lower, refuse, types};

impl Body<'_, '_> {
    pub(crate) fn builtin(
        &mut self,
        builtin: Builtin,
        arguments: &[Expr],
        call: &Expr,
    ) -> Lower<Option<Node>> {
        match builtin {
            Builtin::Texture(op) => self.texture(op, arguments, call),
            Builtin::Atomic(op) => self.atomic(op, arguments).map(Some),
            Builtin::Barrier(barrier) => {
                self.push(self::barrier(barrier));
                Ok(None)
            }
            Builtin::ArrayLength => {
                let array = self.pointer(&arguments[0])?;
                let length = self.add(Expression::ArrayLength(array));
                Ok(Some(self.convert((length, Type::UINT), Scalar::Int)))
            }
            _ => self.pure(builtin, arguments, call).map(Some),
        }
    }

    pub(crate) fn math(&mut self, fun: MathFunction, arguments: &[Node]) -> Node {
        let [arg1, arg2, arg3] = [1, 2, 3].map(|position| arguments.get(position).copied());
        self.add(Expression::Math { fun, arg: arguments[0], arg1, arg2, arg3 })
    }

    fn pure(&mut self, builtin: Builtin, arguments: &[Expr], call: &Expr) -> Lower<Node> {
        let mut values = self.values(arguments)?;
        for position in builtin.spread_arguments() {
            values[position] = self.spread((values[position], arguments[position].ty), call.ty);
        }
        let first = values[0];
        let expression = match builtin {
            Builtin::TruncatedMod => Expression::Binary {
                op: naga::BinaryOperator::Modulo,
                left: first,
                right: values[1],
            },
            Builtin::Select => {
                Expression::Select { condition: values[2], accept: values[1], reject: first }
            }
            Builtin::Bitcast => Expression::Bitcast { expr: first, ty: self.lowering.ty(call.ty) },
            Builtin::Any | Builtin::All if arguments[0].ty.is_scalar() => return Ok(first),
            Builtin::Any => {
                Expression::Relational { fun: RelationalFunction::Any, argument: first }
            }
            Builtin::All => {
                Expression::Relational { fun: RelationalFunction::All, argument: first }
            }
            Builtin::Derivative(axis, precision) => derivative(axis, precision, first),
            _ => return self.math_builtin(builtin, values, arguments, call),
        };
        Ok(self.add(expression))
    }

    fn math_builtin(
        &mut self,
        builtin: Builtin,
        mut values: Vec<Node>,
        arguments: &[Expr],
        call: &Expr,
    ) -> Lower<Node> {
        let Some(function) = math_function(builtin) else {
            return refuse(call.span, "this built-in function");
        };
        if matches!(builtin, Builtin::BitfieldExtract | Builtin::BitfieldInsert) {
            for position in values.len() - 2..values.len() {
                values[position] =
                    self.convert((values[position], arguments[position].ty), Scalar::Uint);
            }
        }
        let result = self.math(function, &values);
        Ok(match builtin {
            // These give an `int` in GLSL, and their argument's type in naga.
            Builtin::BitCount | Builtin::FindLsb | Builtin::FindMsb => {
                self.convert((result, arguments[0].ty), call.ty.scalar().unwrap_or(Scalar::Int))
            }
            _ => result,
        })
    }

    fn atomic(&mut self, op: Atomic, arguments: &[Expr]) -> Lower<Node> {
        let (pointer, operands) = (self.pointer(&arguments[0])?, self.values(&arguments[1..])?);
        let comparison = op == Atomic::CompareSwap;
        let ty = match arguments[0].ty {
            Type::Scalar(scalar) if comparison => self.lowering.module.generate_predeclared_type(
                naga::PredeclaredType::AtomicCompareExchangeWeakResult(types::scalar(scalar)),
            ),
            ty => self.lowering.ty(ty),
        };
        let result = self.add(Expression::AtomicResult { ty, comparison });
        let (fun, value) = (atomic_function(op, operands[0]), operands[operands.len() - 1]);
        self.push(Statement::Atomic { pointer, fun, value, result: Some(result) });
        Ok(if comparison { self.at(result, 0) } else { result })
    }

    fn pointer(&mut self, place: &Expr) -> Lower<Node> {
        match self.place(place)? {
            Place::Pointer(pointer) => Ok(pointer),
            _ => refuse(place.span, "this argument"),
        }
    }
}

/// `expected` is what a compare-and-swap compares with.
pub(crate) fn atomic_function(op: Atomic, expected: Node) -> naga::AtomicFunction {
    match op {
        Atomic::Add => naga::AtomicFunction::Add,
        Atomic::Min => naga::AtomicFunction::Min,
        Atomic::Max => naga::AtomicFunction::Max,
        Atomic::And => naga::AtomicFunction::And,
        Atomic::Or => naga::AtomicFunction::InclusiveOr,
        Atomic::Xor => naga::AtomicFunction::ExclusiveOr,
        Atomic::Exchange => naga::AtomicFunction::Exchange { compare: None },
        Atomic::CompareSwap => naga::AtomicFunction::Exchange { compare: Some(expected) },
    }
}

fn barrier(barrier: Barrier) -> Statement {
    use naga::Barrier as Memory;
    match barrier {
        Barrier::Control => Statement::ControlBarrier(Memory::WORK_GROUP),
        Barrier::Shared => Statement::MemoryBarrier(Memory::WORK_GROUP),
        Barrier::Buffer => Statement::MemoryBarrier(Memory::STORAGE),
        Barrier::Image => Statement::MemoryBarrier(Memory::TEXTURE),
        Barrier::Memory | Barrier::Group => {
            Statement::MemoryBarrier(Memory::WORK_GROUP | Memory::STORAGE | Memory::TEXTURE)
        }
    }
}

fn derivative(axis: Axis, precision: Precision, expr: Node) -> Expression {
    let axis = match axis {
        Axis::X => naga::DerivativeAxis::X,
        Axis::Y => naga::DerivativeAxis::Y,
        Axis::Both => naga::DerivativeAxis::Width,
    };
    let ctrl = match precision {
        Precision::Any => naga::DerivativeControl::None,
        Precision::Coarse => naga::DerivativeControl::Coarse,
        Precision::Fine => naga::DerivativeControl::Fine,
    };
    Expression::Derivative { axis, ctrl, expr }
}

fn math_function(builtin: Builtin) -> Option<MathFunction> {
    macro_rules! table {
        ($($same:ident)*; $($ours:ident => $theirs:ident),*) => {
            match builtin {
                $(Builtin::$same => Some(MathFunction::$same),)*
                $(Builtin::$ours => Some(MathFunction::$theirs),)*
                _ => None,
            }
        };
    }
    table! {
        Radians Degrees Sin Cos Tan Asin Acos Atan Atan2 Sinh Cosh Tanh Asinh Acosh Atanh Pow Exp
        Log Exp2 Log2 Sqrt InverseSqrt Abs Sign Floor Ceil Trunc Round Fract Ldexp Min Max Clamp
        Saturate Mix Step SmoothStep Fma Length Distance Dot Cross Normalize FaceForward Reflect
        Refract Transpose Determinant;
        RoundEven => Round,
        PackUnorm2x16 => Pack2x16unorm, PackSnorm2x16 => Pack2x16snorm,
        PackUnorm4x8 => Pack4x8unorm, PackSnorm4x8 => Pack4x8snorm, PackHalf2x16 => Pack2x16float,
        UnpackUnorm2x16 => Unpack2x16unorm, UnpackSnorm2x16 => Unpack2x16snorm,
        UnpackUnorm4x8 => Unpack4x8unorm, UnpackSnorm4x8 => Unpack4x8snorm,
        UnpackHalf2x16 => Unpack2x16float,
        BitfieldExtract => ExtractBits, BitfieldInsert => InsertBits,
        BitfieldReverse => ReverseBits, BitCount => CountOneBits,
        FindLsb => FirstTrailingBit, FindMsb => FirstLeadingBit
    }
}
