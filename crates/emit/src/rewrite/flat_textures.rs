//! Makes 1D and rectangle textures plain 2D, which every target has and binds alike.
//!
//! A 1D texture becomes one row. A rectangle texture's coordinates are divided by its size.

use shaderport_ir::{
    Dimension, Expr, Program, Scalar, Swizzle, TextureArguments, TextureClass, TextureOp,
    TextureType, Type,
};

use super::edit::{edit_texture_call, texture_size, texture_use, vector_like};

pub(super) fn run(program: &mut Program) {
    if program.variables.iter().all(|(_, variable)| flattened(variable.ty).is_none()) {
        return;
    }
    program.edit_exprs(|_, call| match texture_use(call) {
        Some((op, ty, _)) if ty.dimension == Dimension::D1 => one_row(call, op, ty),
        Some((op, ty, _)) if ty.dimension == Dimension::Rectangle => {
            edit_texture_call(call, |arguments| normalize(arguments, op, ty));
        }
        _ => {}
    });
    let flatten = |ty: &mut Type| *ty = flattened(*ty).unwrap_or(*ty);
    program.variables.iter_mut().for_each(|(_, variable)| flatten(&mut variable.ty));
    program.edit_exprs(|_, expr| flatten(&mut expr.ty));
}

fn flattened(ty: Type) -> Option<Type> {
    let Type::Texture(ty) = ty else { return None };
    matches!(ty.dimension, Dimension::D1 | Dimension::Rectangle)
        .then_some(Type::Texture(TextureType { dimension: Dimension::D2, ..ty }))
}

fn one_row(call: &mut Expr, op: TextureOp, ty: TextureType) {
    let with_y = |x: &mut Expr| {
        let scalar = x.ty.scalar().unwrap_or(Scalar::Float);
        *x = match x.ty.width() {
            Some(1) => Expr::construct(
                Type::Vector(scalar, 2),
                vec![x.take(), Expr::zero(Type::Scalar(scalar))],
            ),
            // A projected `vec4` and a shadow coordinate already have a y, which 1D ignores.
            Some(width) if !ty.arrayed && (width == 4 || ty.shadow) => {
                x.take() * vector_like(Type::Vector(scalar, width), [1, 0, 1, 1])
            }
            width => {
                let width = width.unwrap_or(2) + 1;
                let spread = x.take().swizzle(Swizzle::new(&[0, 0, 1, 2][..width.into()]));
                spread * vector_like(Type::Vector(scalar, width), [1, 0, 1, 1])
            }
        };
    };
    edit_texture_call(call, |arguments| {
        arguments.coordinate.iter_mut().for_each(with_y);
        let scalars = arguments.gradients.iter_mut().flatten().chain(&mut arguments.offset);
        scalars.for_each(with_y);
    });
    if op == TextureOp::Size {
        call.ty = Type::Vector(Scalar::Int, 2 + u8::from(ty.arrayed));
        *call = call.take().swizzle(Swizzle::new(if ty.arrayed { &[0, 2] } else { &[0] }));
    }
}

fn normalize(arguments: &mut TextureArguments<Expr>, op: TextureOp, ty: TextureType) {
    match op {
        TextureOp::Sample { .. } | TextureOp::Gather { .. } => {
            let size = texture_size(arguments.texture.clone(), ty, Some(Expr::int(0)));
            let size = size.convert(Scalar::Float);
            for texels in
                arguments.coordinate.iter_mut().chain(arguments.gradients.iter_mut().flatten())
            {
                let mut divisor = size.clone();
                if let Some(width @ 3..) = texels.ty.width() {
                    let ones = (2..width).map(|_| Expr::float(1.0));
                    divisor =
                        Expr::construct(texels.ty, [divisor].into_iter().chain(ones).collect());
                }
                *texels = texels.take() / divisor;
            }
        }
        TextureOp::Fetch { .. } | TextureOp::Size
            if !matches!(ty.class, TextureClass::Storage { .. }) =>
        {
            arguments.level = Some(Expr::int(0));
        }
        _ => {}
    }
}
