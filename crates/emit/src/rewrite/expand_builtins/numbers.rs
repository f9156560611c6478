//! Helpers on scalars and vectors.

use shaderport_ir::{
    BinaryOp, Builtin, Direction, Expr, ExprKind, FunctionId, Literal, Number, Scalar, Type,
};

use super::builder::Builder;

pub(super) fn builtin(f: Builder<'_>, builtin: Builtin, ty: Type) -> FunctionId {
    match builtin {
        Builtin::Mod => floor_mod(f, ty),
        Builtin::Modf => modf(f, ty),
        Builtin::Frexp => frexp(f, ty),
        Builtin::IsNan => classify(f, "is_nan", BinaryOp::Greater, ty),
        Builtin::IsInf => classify(f, "is_inf", BinaryOp::Equal, ty),
        Builtin::AddCarry => add_carry(f, ty),
        Builtin::SubBorrow => subtract_borrow(f, ty),
        Builtin::MulExtended => multiply_extended(f, ty),
        Builtin::SmoothStep => smoothstep(f, ty),
        Builtin::FaceForward => face_forward(f),
        Builtin::Reflect => reflect(f),
        _ => refract(f),
    }
}

fn floor_mod(mut f: Builder<'_>, ty: Type) -> FunctionId {
    let (x, y) = (f.input("x", ty), f.input("y", ty));
    let rest = x.clone() - y.clone() * (x / y).apply(Builtin::Floor, []);
    f.finish(("mod", &[ty]), "The remainder with the sign of y; `%` gives that of x.", Some(rest))
}

fn modf(mut f: Builder<'_>, ty: Type) -> FunctionId {
    let (x, whole) = (f.input("x", ty), f.parameter("whole", ty, Direction::Out));
    f.set(&whole, x.clone().apply(Builtin::Trunc, []));
    f.finish(("modf", &[ty]), "Splits x into a whole number and a fraction.", Some(x - whole))
}

fn frexp(mut f: Builder<'_>, ty: Type) -> FunctionId {
    let (x, integers) = (f.input("x", ty), ty.with_scalar(Scalar::Int));
    let exponent = f.parameter("exponent", integers, Direction::Out);
    let bits = f.local("bits", bitcast(x.clone(), Scalar::Uint));
    let is_zero = f.local("is_zero", x.clone().binary(BinaryOp::Equal, Expr::zero(ty)));
    let biased = bits.clone().binary(BinaryOp::ShiftRight, Expr::uint(23));
    let unbiased = biased.binary(BinaryOp::BitAnd, hex(0xff)).convert(Scalar::Int) - Expr::int(126);
    f.set(&exponent, unbiased.apply(Builtin::Select, [Expr::zero(integers), is_zero.clone()]));
    let halved = bits.binary(BinaryOp::BitAnd, hex(0x807f_ffff));
    let halved = bitcast(halved.binary(BinaryOp::BitOr, hex(0x3f00_0000)), Scalar::Float);
    let why = "Splits x into a power of two and a factor from 0.5 to 1.";
    f.finish(("frexp", &[ty]), why, Some(halved.apply(Builtin::Select, [x, is_zero])))
}

/// Compares the magnitude's bits with those of infinity.
fn classify(mut f: Builder<'_>, name: &str, test: BinaryOp, ty: Type) -> FunctionId {
    let bits = bitcast(f.input("x", ty), Scalar::Uint).binary(BinaryOp::BitAnd, hex(0x7fff_ffff));
    let answer = bits.binary(test, hex(0x7f80_0000).splat(ty.width().unwrap_or(1)));
    let why = "Tests the bits, as a compiler may assume that floats are finite.";
    f.finish((name, &[ty]), why, Some(answer))
}

fn add_carry(mut f: Builder<'_>, ty: Type) -> FunctionId {
    let (x, y) = (f.input("x", ty), f.input("y", ty));
    let carry = f.parameter("carry", ty, Direction::Out);
    let sum = f.local("sum", x.clone() + y);
    f.set(&carry, sum.clone().binary(BinaryOp::Less, x).convert(Scalar::Uint));
    f.finish(("add_carry", &[ty]), "The sum, and whether it overflowed.", Some(sum))
}

fn subtract_borrow(mut f: Builder<'_>, ty: Type) -> FunctionId {
    let (x, y) = (f.input("x", ty), f.input("y", ty));
    let borrow = f.parameter("borrow", ty, Direction::Out);
    f.set(&borrow, x.clone().binary(BinaryOp::Less, y.clone()).convert(Scalar::Uint));
    f.finish(("subtract_borrow", &[ty]), "The difference, and whether it wrapped.", Some(x - y))
}

/// Long multiplication on 16-bit digits. The upper digits keep their sign.
fn multiply_extended(mut f: Builder<'_>, ty: Type) -> FunctionId {
    let (x, y) = (f.input("x", ty), f.input("y", ty));
    let [high, low] = ["high", "low"].map(|name| f.parameter(name, ty, Direction::Out));
    let mask = hex(0xffff).convert(ty.scalar().unwrap_or(Scalar::Uint));
    let lower = |value: &Expr| value.clone().binary(BinaryOp::BitAnd, mask.clone());
    let upper = |value: &Expr| value.clone().binary(BinaryOp::ShiftRight, Expr::uint(16));
    let first = f.local("first", lower(&x) * lower(&y));
    let second = f.local("second", upper(&x) * lower(&y) + lower(&upper(&first)));
    let third = f.local("third", lower(&x) * upper(&y) + lower(&second));
    f.set(&high, upper(&x) * upper(&y) + upper(&second) + upper(&third));
    f.set(&low, x * y);
    f.finish(("multiply_extended", &[ty]), "Both halves of the 64-bit product.", None)
}

fn smoothstep(mut f: Builder<'_>, ty: Type) -> FunctionId {
    let [low, high, x] = ["low", "high", "x"].map(|name| f.input(name, ty));
    let t = f.local("t", ((x - low.clone()) / (high - low)).apply(Builtin::Saturate, []));
    let curve = t.clone() * t.clone() * (Expr::float(3.0) - Expr::float(2.0) * t);
    f.finish(("smoothstep", &[ty]), "The built-in refuses equal constant edges.", Some(curve))
}

const VECTORS_ONLY: &str = "The built-in takes only vectors.";

fn face_forward(mut f: Builder<'_>) -> FunctionId {
    let [normal, incident, reference] =
        ["normal", "incident", "reference"].map(|name| f.input(name, Type::FLOAT));
    let faces = (reference * incident).binary(BinaryOp::Less, Expr::float(0.0));
    let turned = faces.conditional(normal.clone(), -normal);
    f.finish(("face_forward", &[Type::FLOAT]), VECTORS_ONLY, Some(turned))
}

fn reflect(mut f: Builder<'_>) -> FunctionId {
    let [incident, normal] = ["incident", "normal"].map(|name| f.input(name, Type::FLOAT));
    let reflected = incident.clone() - Expr::float(2.0) * normal.clone() * incident * normal;
    f.finish(("reflect", &[Type::FLOAT]), VECTORS_ONLY, Some(reflected))
}

fn refract(mut f: Builder<'_>) -> FunctionId {
    let [incident, normal, eta] = ["incident", "normal", "eta"].map(|it| f.input(it, Type::FLOAT));
    let (zero, one) = (Expr::float(0.0), Expr::float(1.0));
    let cosine = f.local("cosine", normal.clone() * incident.clone());
    let sine_squared = one.clone() - cosine.clone() * cosine.clone();
    let k = f.local("k", one - eta.clone() * eta.clone() * sine_squared);
    let bent =
        eta.clone() * incident - (eta * cosine + k.clone().apply(Builtin::Sqrt, [])) * normal;
    let refracted = k.binary(BinaryOp::Less, zero.clone()).conditional(zero, bent);
    f.finish(("refract", &[Type::FLOAT]), VECTORS_ONLY, Some(refracted))
}

fn bitcast(value: Expr, to: Scalar) -> Expr {
    let ty = value.ty.with_scalar(to);
    Expr::builtin(Builtin::Bitcast, vec![value], ty)
}

fn hex(bits: u32) -> Expr {
    let literal =
        Literal { value: Number::Uint(bits), spelling: Some(format!("{bits:#x}").into()) };
    Expr::new(ExprKind::Literal(literal), Type::UINT)
}
