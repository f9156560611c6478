//! The names of GLSL's built-in functions.

use shaderport_ir::{
    Atomic, Barrier, BinaryOp, Builtin, Dimension, Expr, Level, Scalar, TextureClass, TextureOp,
    Type,
};
use shaderport_syntax::ast;

use crate::Checker;
use crate::builtins::{Instance, Operation, Operations};
use crate::fault::Checked;
use crate::types::Typed;

pub(crate) const COMMON_FUNCTIONS: &str = "dFdx dFdy fract inverse inversesqrt mix mod texelFetch texture \
    textureGrad textureLod textureProj textureSize lessThan greaterThan";

pub(crate) fn functions(name: &str, count: usize) -> Option<Operations> {
    let bitcast = |from, to| Operation::Bitcast { from, to };
    let operation = match name {
        "mix" => {
            return Some(
                [Builtin::Mix, Builtin::Select].map(|builtin| Some(Operation::Call(builtin))),
            );
        }
        "atan" if count == 2 => Operation::Call(Builtin::Atan2),
        "lessThan" => Operation::Compare(BinaryOp::Less),
        "lessThanEqual" => Operation::Compare(BinaryOp::LessEqual),
        "greaterThan" => Operation::Compare(BinaryOp::Greater),
        "greaterThanEqual" => Operation::Compare(BinaryOp::GreaterEqual),
        "equal" => Operation::Compare(BinaryOp::Equal),
        "notEqual" => Operation::Compare(BinaryOp::NotEqual),
        "not" => Operation::Not,
        "floatBitsToInt" => bitcast(Scalar::Float, Scalar::Int),
        "floatBitsToUint" => bitcast(Scalar::Float, Scalar::Uint),
        "intBitsToFloat" => bitcast(Scalar::Int, Scalar::Float),
        "uintBitsToFloat" => bitcast(Scalar::Uint, Scalar::Float),
        "imulExtended" => Operation::MulExtended(Scalar::Int),
        "umulExtended" => Operation::MulExtended(Scalar::Uint),
        "memoryBarrierAtomicCounter" => Operation::Call(Builtin::Barrier(Barrier::Buffer)),
        _ => Operation::Call(Builtin::from_glsl(name)?),
    };
    Some([Some(operation), None])
}

/// Before 1.30 `abs(1)` is a float, since no integer overload exists.
pub(crate) fn offers(
    instance: &Instance,
    version: Option<ast::Version>,
    is_template: bool,
) -> bool {
    use Builtin::{Abs, Clamp, Max, Min, Sign};
    let is_old = !is_template && version.is_some_and(|version| matches!(version.number, 110 | 120));
    let came_later = matches!(instance.operation, Operation::Call(Abs | Sign | Min | Max | Clamp));
    !(is_old && came_later && instance.result.scalar() != Some(Scalar::Float))
}

/// What the name of a texture function says.
struct TextureName {
    op: TextureOp,
    /// The dimension that an old name such as `texture2D` is for.
    dimension: Option<Dimension>,
    /// `shadow2D` gives a `vec4`.
    spreads_comparison: bool,
}

impl Checker<'_> {
    pub(crate) fn glsl_texture_call(
        &mut self,
        name: &ast::Ident,
        arguments: Vec<Typed>,
    ) -> Result<Checked<Typed>, Vec<Typed>> {
        let Some(TextureName { op, dimension, spreads_comparison }) = texture_name(&name.name)
        else {
            let is_glsl = self.dialect() == crate::Dialect::Glsl;
            return is_glsl
                .then(|| self.stand_in_call(name, &arguments))
                .flatten()
                .ok_or(arguments);
        };
        let suits = matches!(arguments.first().map(|first| first.expr.ty), Some(Type::Texture(texture))
            if dimension.is_none_or(|dimension| dimension == texture.dimension)
                && matches!(texture.class, TextureClass::Storage { .. }) == name.name.starts_with("image")
                && (texture.shadow || !spreads_comparison));
        let biased = match op {
            TextureOp::Sample { projected, level: Level::Automatic, offset } => {
                Some(TextureOp::Sample { projected, level: Level::Bias, offset })
            }
            _ => None,
        };
        let call = [Some(op), biased]
            .into_iter()
            .flatten()
            .filter(|_| suits)
            .find_map(|op| self.texture_call(op, &arguments));
        let call = call.unwrap_or_else(|| Err(self.bad_arguments(name, &arguments)));
        Ok(call.map(|call| if spreads_comparison { as_luminance(call) } else { call }.into()))
    }
}

/// A depth comparison as old OpenGL returns it.
pub(crate) fn as_luminance(comparison: Expr) -> Expr {
    Expr::construct(Type::VEC4, vec![comparison.splat(3), Expr::float(1.0)])
}

fn texture_name(name: &str) -> Option<TextureName> {
    let op = match name {
        "textureSize" | "imageSize" => TextureOp::Size,
        "textureQueryLevels" => TextureOp::Levels,
        "textureSamples" | "imageSamples" => TextureOp::Samples,
        "textureQueryLod" | "textureQueryLOD" => TextureOp::QueryLod,
        "texelFetch" | "texelFetchOffset" => TextureOp::Fetch { offset: name.ends_with("Offset") },
        "textureGather" | "textureGatherOffset" => {
            TextureOp::Gather { offset: name.ends_with("Offset") }
        }
        "imageLoad" => TextureOp::Load,
        "imageStore" => TextureOp::Store,
        _ => match name.strip_prefix("imageAtomic") {
            Some(operation) => TextureOp::Atomic(atomic(operation)?),
            None => return sampling_name(name),
        },
    };
    Some(TextureName { op, dimension: None, spreads_comparison: false })
}

fn atomic(operation: &str) -> Option<Atomic> {
    match Builtin::from_glsl(&format!("atomic{operation}"))? {
        Builtin::Atomic(atomic) => Some(atomic),
        _ => None,
    }
}

/// `texture`, `textureProjLodOffset`, `texture2DLodEXT`, `shadow2DProj` and the rest.
fn sampling_name(name: &str) -> Option<TextureName> {
    let mut rest = name;
    let mut has = |word: &str| rest.strip_prefix(word).map(|after| rest = after).is_some();
    let is_shadow = has("shadow");
    if !is_shadow && !has("texture") {
        return None;
    }
    let dimensions = [
        ("1D", Dimension::D1),
        ("2DRect", Dimension::Rectangle),
        ("2D", Dimension::D2),
        ("3D", Dimension::D3),
        ("Cube", Dimension::Cube),
    ];
    let dimension =
        dimensions.into_iter().find(|(word, _)| has(word)).map(|(_, dimension)| dimension);
    let is_old = dimension.is_some();
    _ = is_old && has("Array");
    let projected = has("Proj");
    let level = if has("Lod") {
        Level::Exact
    } else if has("Grad") {
        Level::Gradient
    } else {
        Level::Automatic
    };
    let offset = has("Offset");
    let is_ext = is_old && has("EXT");
    _ = is_old && (has("ARB") || has("OES"));
    let op = TextureOp::Sample { projected, level, offset };
    (rest.is_empty() && (is_old || !is_shadow)).then_some(TextureName {
        op,
        dimension,
        spreads_comparison: is_shadow && !is_ext,
    })
}
