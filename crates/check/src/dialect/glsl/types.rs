//! The names of GLSL's types.

use shaderport_ir::{Access, Dimension, Scalar, TextureClass, TextureType, Type};
use shaderport_source::Span;

use crate::fault::{Checked, fail};
use crate::types::Ty;

pub(crate) const COMMON_TYPES: &str = "void bool int uint float vec2 vec3 vec4 ivec2 ivec3 ivec4 uvec2 uvec3 uvec4 \
    bvec2 bvec3 bvec4 mat2 mat3 mat4 sampler2D sampler3D samplerCube sampler2DArray";

pub(crate) const NO_DOUBLES: &str =
    "double precision cannot be translated: WGSL and GLSL ES have none";

const PREFIXES: [(&str, Scalar); 4] =
    [("", Scalar::Float), ("i", Scalar::Int), ("u", Scalar::Uint), ("b", Scalar::Bool)];

const DIMENSIONS: [(&str, Dimension); 6] = [
    ("1D", Dimension::D1),
    ("2DRect", Dimension::Rectangle),
    ("2D", Dimension::D2),
    ("3D", Dimension::D3),
    ("Cube", Dimension::Cube),
    ("Buffer", Dimension::Buffer),
];

const CLASSES: [(&str, TextureClass); 3] = [
    ("sampler", TextureClass::Combined),
    ("texture", TextureClass::Separate),
    ("image", TextureClass::Storage { format: None, access: Access::ReadWrite }),
];

pub(crate) fn builtin_type(name: &str, span: Span) -> Option<Checked<Ty>> {
    if let Some(ty) = plain_type(name) {
        return Some(Ok(ty.into()));
    }
    let is_double = name == "double"
        || name.strip_prefix('d').and_then(numeric).is_some_and(|ty| !ty.is_scalar());
    let reason = match name {
        _ if is_double => NO_DOUBLES.to_owned(),
        super::stand_ins::COUNTER => return Some(Ok(Type::UINT.into())),
        "subpassInput" | "subpassInputMS" | "isubpassInput" | "usubpassInput" => {
            "WGSL and OpenGL have no input attachments".to_owned()
        }
        "accelerationStructureEXT" | "rayQueryEXT" => {
            "WGSL and OpenGL have no ray queries".to_owned()
        }
        _ if is_sized_number(name) => {
            format!("`{name}` cannot be translated: only 32-bit numbers are portable")
        }
        _ => return None,
    };
    Some(fail(span, reason))
}

/// `float16_t`, `u8vec4` and the like.
fn is_sized_number(name: &str) -> bool {
    ["8", "16", "64"].iter().filter_map(|bits| name.split_once(bits)).any(|parts| match parts {
        ("float" | "int" | "uint", "_t") => true,
        ("f" | "i" | "u", shape) => numeric(shape).is_some_and(|ty| !ty.is_scalar()),
        _ => false,
    })
}

/// A type that the result can hold.
pub(crate) fn plain_type(name: &str) -> Option<Type> {
    numeric(name).or_else(|| match name {
        "void" => Some(Type::Void),
        "sampler" | "samplerShadow" => Some(Type::Sampler { comparison: name != "sampler" }),
        "samplerExternalOES" => Some(Type::Texture(TextureType::combined(Dimension::D2))),
        _ => texture(name).map(Type::Texture),
    })
}

fn numeric(name: &str) -> Option<Type> {
    Some(match *name.as_bytes() {
        [b'v', b'e', b'c', width @ b'2'..=b'4'] => Type::Vector(Scalar::Float, width - b'0'),
        [prefix, b'v', b'e', b'c', width @ b'2'..=b'4'] => Type::Vector(
            PREFIXES.iter().find(|(letter, _)| letter.as_bytes() == [prefix])?.1,
            width - b'0',
        ),
        [b'm', b'a', b't', size @ b'2'..=b'4'] => {
            Type::Matrix { columns: size - b'0', rows: size - b'0' }
        }
        [b'm', b'a', b't', columns @ b'2'..=b'4', b'x', rows @ b'2'..=b'4'] => {
            Type::Matrix { columns: columns - b'0', rows: rows - b'0' }
        }
        _ => match name {
            "float" => Type::FLOAT,
            "int" => Type::INT,
            "uint" => Type::UINT,
            "bool" => Type::BOOL,
            _ => return None,
        },
    })
}

fn texture(name: &str) -> Option<TextureType> {
    let (rest, texel, class) = PREFIXES[..3].iter().find_map(|(prefix, texel)| {
        let rest = name.strip_prefix(prefix)?;
        CLASSES.iter().find_map(|(word, class)| Some((rest.strip_prefix(word)?, *texel, *class)))
    })?;
    let (mut rest, dimension) = DIMENSIONS
        .iter()
        .find_map(|(word, dimension)| Some((rest.strip_prefix(word)?, *dimension)))?;
    let mut has = |word: &str| rest.strip_prefix(word).map(|after| rest = after).is_some();
    let (multisampled, arrayed, shadow) = (has("MS"), has("Array"), has("Shadow"));
    rest.is_empty().then_some(TextureType {
        dimension,
        arrayed,
        multisampled,
        texel,
        shadow,
        class,
    })
}

pub(crate) fn type_name(ty: Type) -> String {
    let prefix =
        |scalar| PREFIXES.iter().find(|(_, kind)| *kind == scalar).map_or("", |(prefix, _)| prefix);
    let word = |present: bool, word: &'static str| if present { word } else { "" };
    match ty {
        Type::Scalar(scalar) => format!("{scalar:?}").to_lowercase(),
        Type::Vector(scalar, width) => format!("{}vec{width}", prefix(scalar)),
        Type::Matrix { columns, rows } if columns == rows => format!("mat{columns}"),
        Type::Matrix { columns, rows } => format!("mat{columns}x{rows}"),
        Type::Sampler { comparison } => format!("sampler{}", word(comparison, "Shadow")),
        Type::Texture(texture) => [
            prefix(texture.texel),
            CLASSES
                .iter()
                .find(|(_, class)| *class == texture.class)
                .map_or("image", |(word, _)| word),
            DIMENSIONS
                .iter()
                .find(|(_, dimension)| *dimension == texture.dimension)
                .map_or("", |(word, _)| word),
            word(texture.multisampled, "MS"),
            word(texture.arrayed, "Array"),
            word(texture.shadow, "Shadow"),
        ]
        .concat(),
        Type::Void | Type::Array(_) | Type::Struct(_) => "void".into(),
    }
}
