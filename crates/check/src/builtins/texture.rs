//! The types in a call on a texture or image, whatever the language calls it.

use std::ops::RangeInclusive;

use shaderport_ir::{
    Builtin, Dimension, Expr, Level, Scalar, TEXEL_OFFSETS, TextureClass, TextureOp, TextureType,
    Type,
};

use crate::Checker;
use crate::convert::Site;
use crate::fault::{Checked, fail};
use crate::types::Typed;

impl Checker<'_> {
    /// The call, from arguments in GLSL's order; `None` if their number or the texture does not suit it.
    pub(crate) fn texture_call(
        &mut self,
        op: TextureOp,
        arguments: &[Typed],
    ) -> Option<Checked<Expr>> {
        let Type::Texture(texture) = arguments.first()?.expr.ty else { return None };
        let (parameters, result) = texture_signature(op, texture, arguments)?;
        let pass = |(argument, ty): (&Typed, Type)| {
            self.coerce_at(argument.clone(), ty.into(), Site::Argument)
        };
        let passed = arguments.iter().zip(parameters).map(pass).collect::<Checked<Vec<_>>>();
        Some(passed.and_then(|passed| {
            let sorted = op.arguments(texture, &passed);
            let is_gather = matches!(op, TextureOp::Gather { .. });
            if let Some(component) = sorted.and_then(|sorted| sorted.component) {
                self.constant_within(component, 0..=3, "the component")?;
            }
            if let Some(offset) = sorted.and_then(|sorted| sorted.offset).filter(|_| !is_gather) {
                self.constant_within(offset, TEXEL_OFFSETS, "a texel offset")?;
            }
            self.context.can_hoist &= !Builtin::Texture(op).has_effects();
            Ok(Expr::builtin(Builtin::Texture(op), passed, result))
        }))
    }

    fn constant_within(&self, expr: &Expr, range: RangeInclusive<i32>, what: &str) -> Checked<()> {
        if self.constant_value(expr)?.iter().all(|it| range.contains(&(it.to_f64() as i32))) {
            return Ok(());
        }
        fail(expr.span, format!("{what} must be from {} to {}", range.start(), range.end()))
    }
}

/// The parameter types and the result.
fn texture_signature(
    op: TextureOp,
    texture: TextureType,
    arguments: &[Typed],
) -> Option<(Vec<Type>, Type)> {
    if !supports(op, texture) {
        return None;
    }
    let spatial = texture.dimension.coordinates();
    let layered = spatial + u8::from(texture.arrayed);
    let (floats, ints) =
        (|width| Type::vector(Scalar::Float, width), |width| Type::vector(Scalar::Int, width));
    let texel = Type::Vector(texture.texel, 4);
    let has_levels = !texture.multisampled
        && !matches!(texture.dimension, Dimension::Rectangle | Dimension::Buffer);
    let is_cube = texture.dimension == Dimension::Cube;
    let image_point = ints(if is_cube { 3 } else { layered });
    let (mut parameters, mut optional) = (vec![Type::Texture(texture)], None);
    let mut add = |wanted: bool, ty: Type| parameters.extend(wanted.then_some(ty));
    let result = match op {
        TextureOp::Sample { projected, level, offset } => {
            let packed = texture.reference_component().map_or(layered, |position| position + 1);
            let padded =
                projected && (texture.shadow || arguments.get(1)?.expr.ty.width() == Some(4));
            add(true, floats(if padded { 4 } else { packed + u8::from(projected) }));
            add(texture.shadow && texture.reference_component().is_none(), Type::FLOAT);
            add(level == Level::Exact, Type::FLOAT);
            (0..2).for_each(|_| add(level == Level::Gradient, floats(spatial)));
            add(offset, ints(spatial));
            add(level == Level::Bias, Type::FLOAT);
            if texture.shadow { Type::FLOAT } else { texel }
        }
        TextureOp::Fetch { offset } => {
            add(true, ints(layered));
            add(has_levels || texture.multisampled, Type::INT);
            add(offset, ints(spatial));
            texel
        }
        TextureOp::Gather { offset } => {
            add(true, floats(layered));
            add(texture.shadow, Type::FLOAT);
            add(offset, ints(2));
            optional = (!texture.shadow).then_some(Type::INT);
            texel
        }
        TextureOp::Size => {
            add(has_levels && !matches!(texture.class, TextureClass::Storage { .. }), Type::INT);
            ints(layered - u8::from(is_cube))
        }
        TextureOp::Levels | TextureOp::Samples => Type::INT,
        TextureOp::QueryLod => {
            add(true, floats(spatial));
            Type::VEC2
        }
        TextureOp::Load | TextureOp::Store | TextureOp::Atomic(_) => {
            add(true, image_point);
            add(texture.multisampled, Type::INT);
            add(op == TextureOp::Store, texel);
            add(
                op == TextureOp::Atomic(shaderport_ir::Atomic::CompareSwap),
                Type::Scalar(texture.texel),
            );
            add(matches!(op, TextureOp::Atomic(_)), Type::Scalar(texture.texel));
            match op {
                TextureOp::Load => texel,
                TextureOp::Store => Type::Void,
                _ => Type::Scalar(texture.texel),
            }
        }
    };
    parameters.extend(optional.filter(|_| arguments.len() > parameters.len()));
    (parameters.len() == arguments.len()).then_some((parameters, result))
}

fn supports(op: TextureOp, texture: TextureType) -> bool {
    let is_image = matches!(texture.class, TextureClass::Storage { .. });
    let is_cube = texture.dimension == Dimension::Cube;
    let filters = texture.class == TextureClass::Combined
        && !texture.multisampled
        && texture.dimension != Dimension::Buffer;
    match op {
        TextureOp::Sample { projected, offset, .. } => {
            filters && !(is_cube && (projected || offset)) && !(projected && texture.arrayed)
        }
        TextureOp::Gather { offset } => {
            filters
                && !matches!(texture.dimension, Dimension::D1 | Dimension::D3)
                && !(is_cube && offset)
        }
        TextureOp::QueryLod => filters,
        TextureOp::Fetch { .. } => !is_image && !is_cube && !texture.shadow,
        TextureOp::Levels => !is_image,
        TextureOp::Samples => texture.multisampled,
        TextureOp::Size => true,
        TextureOp::Load | TextureOp::Store | TextureOp::Atomic(_) => is_image,
    }
}
