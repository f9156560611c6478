//! The names of Cg's types.

use shaderport_ir::{Dimension, Scalar, TextureType, Type};
use shaderport_source::Span;

use crate::dialect::glsl;
use crate::fault::Checked;
use crate::types::{Flavor, Ty};

pub(crate) const COMMON_TYPES: &str = "void bool int half float float2 float3 float4 half2 half3 half4 float2x2 \
    float3x3 float4x4 sampler1D sampler2D sampler3D samplerCUBE";

const BASES: [(&str, Scalar, Flavor); 15] = [
    ("cfloat", Scalar::Float, Flavor::Plain),
    ("cint", Scalar::Int, Flavor::Plain),
    ("float", Scalar::Float, Flavor::Plain),
    ("half", Scalar::Float, Flavor::Half),
    ("fixed", Scalar::Float, Flavor::Fixed),
    ("double", Scalar::Float, Flavor::Plain),
    ("int", Scalar::Int, Flavor::Plain),
    ("uint", Scalar::Uint, Flavor::Plain),
    ("bool", Scalar::Bool, Flavor::Plain),
    ("char", Scalar::Int, Flavor::Plain),
    ("short", Scalar::Int, Flavor::Plain),
    ("long", Scalar::Int, Flavor::Plain),
    ("uchar", Scalar::Uint, Flavor::Plain),
    ("ushort", Scalar::Uint, Flavor::Plain),
    ("ulong", Scalar::Uint, Flavor::Plain),
];

/// What follows `sampler` or `tex`: the dimension, and whether it has layers.
const SHAPES: [(&str, Dimension, bool); 9] = [
    ("1DARRAY", Dimension::D1, true),
    ("2DARRAY", Dimension::D2, true),
    ("CUBEARRAY", Dimension::Cube, true),
    ("1D", Dimension::D1, false),
    ("2D", Dimension::D2, false),
    ("3D", Dimension::D3, false),
    ("CUBE", Dimension::Cube, false),
    ("RECT", Dimension::Rectangle, false),
    ("BUF", Dimension::Buffer, false),
];

pub(crate) fn builtin_type(name: &str, _span: Span) -> Option<Checked<Ty>> {
    let base = BASES
        .iter()
        .find_map(|(word, scalar, flavor)| Some((name.strip_prefix(word)?, *scalar, *flavor)));
    let Some((size, scalar, flavor)) = base else {
        return sampler(name)
            .or_else(|| glsl::plain_type(name).filter(|ty| !ty.is_opaque()).map(Ty::from))
            .map(Ok);
    };
    let (ir, flavor) = match *size.as_bytes() {
        [] | [b'1'] | [b'1', b'x', b'1'] => (Type::Scalar(scalar), flavor),
        [width @ b'2'..=b'4'] => (Type::Vector(scalar, width - b'0'), flavor),
        [b'1', b'x', width @ b'2'..=b'4'] => (Type::Vector(scalar, width - b'0'), Flavor::Row),
        [height @ b'2'..=b'4', b'x', b'1'] => (Type::Vector(scalar, height - b'0'), Flavor::Column),
        [height @ b'2'..=b'4', b'x', width @ b'2'..=b'4'] => {
            // Every target's matrices are of floats, so the others are held as whole numbers in those.
            let flavor = match scalar {
                Scalar::Float => flavor,
                Scalar::Bool => Flavor::BoolMatrix,
                Scalar::Int | Scalar::Uint => Flavor::IntMatrix,
            };
            (Type::Matrix { columns: height - b'0', rows: width - b'0' }, flavor)
        }
        _ => return None,
    };
    Some(Ok(Ty { ir, flavor }))
}

fn sampler(name: &str) -> Option<Ty> {
    let (texel, name) = match name.split_at_checked(1)? {
        ("i", rest) => (Scalar::Int, rest),
        ("u", rest) => (Scalar::Uint, rest),
        _ => (Scalar::Float, name),
    };
    let shape = name.strip_prefix("sampler")?;
    if shape.is_empty() {
        return Some(Ty {
            ir: Type::Texture(TextureType::combined(Dimension::D2)),
            flavor: Flavor::AnySampler,
        });
    }
    let (texture, rest) = texture_shape(if shape == "Cube" { "CUBE" } else { shape })?;
    let shadow = matches!(rest, "SHADOW" | "Shadow");
    (shadow || rest.is_empty())
        .then(|| Type::Texture(TextureType { texel, shadow, ..texture }).into())
}

/// The texture type that `text` starts by naming, and the rest of it.
pub(super) fn texture_shape(text: &str) -> Option<(TextureType, &str)> {
    SHAPES.iter().find_map(|(word, dimension, arrayed)| {
        Some((
            TextureType { arrayed: *arrayed, ..TextureType::combined(*dimension) },
            text.strip_prefix(word)?,
        ))
    })
}

pub(crate) fn type_name(ty: Type) -> String {
    match ty {
        Type::Vector(scalar, width) => format!("{}{width}", type_name(Type::Scalar(scalar))),
        Type::Matrix { columns, rows } => format!("float{columns}x{rows}"),
        Type::Texture(texture) => {
            let shape = SHAPES.iter().find(|(_, dimension, arrayed)| {
                (*dimension, *arrayed) == (texture.dimension, texture.arrayed)
            });
            format!("sampler{}", shape.map_or("", |(word, ..)| word))
        }
        _ => glsl::type_name(ty),
    }
}
