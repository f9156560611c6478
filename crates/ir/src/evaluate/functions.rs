//! Built-in functions of constants, computed in double precision and rounded once.

use std::borrow::Cow;

use crate::{Builtin, Number, Scalar, Type, Value};

pub(super) fn call(
    builtin: Builtin,
    arguments: &[Cow<[Number]>],
    first: Type,
    result: Type,
) -> Option<Value> {
    let scalar = result.scalar()?;
    if builtin == Builtin::Bitcast {
        return Some(arguments[0].iter().map(|number| bitcast(*number, scalar)).collect());
    }
    let wide: Vec<Vec<f64>> = arguments
        .iter()
        .map(|value| value.iter().map(|number| number.to_f64()).collect())
        .collect();
    let numbers = geometric(builtin, &wide)
        .or_else(|| matrix(builtin, &wide, first, result))
        .or_else(|| {
            let at = |argument: usize, i: usize| {
                wide.get(argument).map_or(0.0, |value| value[i % value.len()])
            };
            let count = wide.iter().map(Vec::len).max()?;
            (0..count).map(|i| by_component(builtin, at(0, i), at(1, i), at(2, i))).collect()
        })?;
    let narrow = |value: f64| match scalar {
        Scalar::Float => Number::Float(value as f32),
        _ => Number::Uint(value as i64 as u32).convert(scalar),
    };
    Some(numbers.into_iter().map(narrow).collect())
}

fn bitcast(number: Number, to: Scalar) -> Number {
    match (number, to) {
        (Number::Float(value), _) => Number::Uint(value.to_bits()).convert(to),
        (_, Scalar::Float) => Number::Float(f32::from_bits(number.to_f64() as i64 as u32)),
        _ => number.convert(to),
    }
}

fn by_component(builtin: Builtin, x: f64, y: f64, z: f64) -> Option<f64> {
    use Builtin::*;
    let truth = |value: bool| f64::from(u8::from(value));
    let bits = x as i64 as u32;
    Some(match builtin {
        Radians => x.to_radians(),
        Degrees => x.to_degrees(),
        Sin => x.sin(),
        Cos => x.cos(),
        Tan => x.tan(),
        Asin => x.asin(),
        Acos => x.acos(),
        Atan => x.atan(),
        Atan2 => x.atan2(y),
        Sinh => x.sinh(),
        Cosh => x.cosh(),
        Tanh => x.tanh(),
        Asinh => x.asinh(),
        Acosh => x.acosh(),
        Atanh => x.atanh(),
        Pow => x.powf(y),
        Exp => x.exp(),
        Log => x.ln(),
        Exp2 => x.exp2(),
        Log2 => x.log2(),
        Sqrt => x.sqrt(),
        InverseSqrt => x.sqrt().recip(),
        Abs => x.abs(),
        Sign => truth(x > 0.0) - truth(x < 0.0),
        Floor => x.floor(),
        Ceil => x.ceil(),
        Trunc => x.trunc(),
        Round | RoundEven => x.round_ties_even(),
        Fract => x - x.floor(),
        Mod => x - y * f64::from((x / y) as f32).floor(),
        TruncatedMod => x - y * f64::from((x / y) as f32).trunc(),
        Ldexp => x * y.exp2(),
        Min => x.min(y),
        Max => x.max(y),
        Clamp => x.max(y).min(z),
        Saturate => x.clamp(0.0, 1.0),
        Mix => x * (1.0 - z) + y * z,
        Select => {
            if z == 0.0 {
                x
            } else {
                y
            }
        }
        Step => truth(y >= x),
        SmoothStep => {
            let t = ((z - x) / (y - x)).clamp(0.0, 1.0);
            t * t * (3.0 - 2.0 * t)
        }
        Fma => x * y + z,
        IsNan => truth(x.is_nan()),
        IsInf => truth(x.is_infinite()),
        MatrixCompMult => x * y,
        BitCount => bits.count_ones().into(),
        BitfieldReverse => bits.reverse_bits().into(),
        FindLsb => {
            if bits == 0 {
                -1.0
            } else {
                bits.trailing_zeros().into()
            }
        }
        FindMsb => {
            31.0 - f64::from(if x < 0.0 { bits.leading_ones() } else { bits.leading_zeros() })
        }
        _ => return None,
    })
}

fn geometric(builtin: Builtin, arguments: &[Vec<f64>]) -> Option<Vec<f64>> {
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let combine = |a: &[f64], s: f64, b: &[f64], t: f64| -> Vec<f64> {
        a.iter().zip(b).map(|(a, b)| a * s + b * t).collect()
    };
    let scaled = |a: &[f64], s: f64| a.iter().map(|a| a * s).collect();
    Some(match (builtin, arguments) {
        (Builtin::Any, [v]) => vec![u8::from(v.contains(&1.0)).into()],
        (Builtin::All, [v]) => vec![u8::from(!v.contains(&0.0)).into()],
        (Builtin::Length, [v]) => vec![dot(v, v).sqrt()],
        (Builtin::Distance, [a, b]) => {
            return geometric(Builtin::Length, &[combine(a, 1.0, b, -1.0)]);
        }
        (Builtin::Dot, [a, b]) => vec![dot(a, b)],
        (Builtin::Normalize, [v]) => scaled(v, dot(v, v).sqrt().recip()),
        (Builtin::Cross, [a, b]) => {
            [(1, 2), (2, 0), (0, 1)].map(|(i, j)| a[i] * b[j] - a[j] * b[i]).into()
        }
        (Builtin::FaceForward, [n, i, reference]) => {
            scaled(n, if dot(reference, i) < 0.0 { 1.0 } else { -1.0 })
        }
        (Builtin::Reflect, [i, n]) => combine(i, 1.0, n, -2.0 * dot(n, i)),
        (Builtin::Refract, [i, n, eta]) => {
            let (eta, cosine) = (eta[0], dot(n, i));
            let k = 1.0 - eta * eta * (1.0 - cosine * cosine);
            if k < 0.0 {
                vec![0.0; i.len()]
            } else {
                combine(i, eta, n, -(eta * cosine + k.sqrt()))
            }
        }
        _ => return None,
    })
}

fn matrix(builtin: Builtin, arguments: &[Vec<f64>], first: Type, result: Type) -> Option<Vec<f64>> {
    let shape = |ty| match ty {
        Type::Matrix { columns, rows } => (usize::from(columns), usize::from(rows)),
        _ => (0, 0),
    };
    let (m, (in_columns, in_rows), (columns, rows)) = (&arguments[0], shape(first), shape(result));
    let build = |element: &dyn Fn(usize, usize) -> f64| {
        (0..columns * rows).map(|i| element(i / rows, i % rows)).collect()
    };
    Some(match builtin {
        Builtin::Diagonal => build(&|column, row| if column == row { m[0] } else { 0.0 }),
        Builtin::ResizeMatrix => build(&|column, row| {
            let inside = column < in_columns && row < in_rows;
            if inside { m[column * in_rows + row] } else { u8::from(column == row).into() }
        }),
        Builtin::Transpose => build(&|column, row| m[row * in_rows + column]),
        Builtin::OuterProduct => build(&|column, row| m[row] * arguments[1][column]),
        Builtin::Determinant => vec![determinant(m, in_rows)],
        Builtin::Inverse => {
            build(&|column, row| cofactor(m, rows, row, column) / determinant(m, rows))
        }
        _ => return None,
    })
}

fn determinant(m: &[f64], size: usize) -> f64 {
    if size == 1 { m[0] } else { (0..size).map(|row| m[row] * cofactor(m, size, 0, row)).sum() }
}

fn cofactor(m: &[f64], size: usize, column: usize, row: usize) -> f64 {
    let minor: Vec<f64> =
        (0..m.len()).filter(|i| i / size != column && i % size != row).map(|i| m[i]).collect();
    determinant(&minor, size - 1) * if (column + row).is_multiple_of(2) { 1.0 } else { -1.0 }
}
