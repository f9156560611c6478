//! Samples and gathers integer textures by fetching, since WebGPU gives them no sampler.
//!
//! The nearest texel of the stated level, or of level 0, is wrapped as the texture's feed says.

use shaderport_ir::{
    BinaryOp, Builtin, Dimension, Expr, Function, Level, Program, Scalar, Stmt, StmtKind,
    TextureArguments, TextureOp, TextureType, Type, Wrap,
};
use shaderport_source::{Diagnostics, Failed, Notes};

use super::edit::{declare, edit_texture_call, texture_size, texture_use, vector_like};

pub(super) fn run(program: &mut Program, diagnostics: &mut Diagnostics) -> Result<(), Failed> {
    let holds_integers = |ty| matches!(ty, Type::Texture(ty) if ty.texel != Scalar::Float);
    if !program.variables.iter().any(|(_, variable)| holds_integers(variable.ty)) {
        return Ok(());
    }
    let mut status = Ok(());
    program.edit_exprs(|program, call| {
        let Some((op @ (TextureOp::Sample { .. } | TextureOp::Gather { .. }), ty, texture)) =
            texture_use(call)
        else {
            return;
        };
        if ty.texel == Scalar::Float {
            return;
        }
        if ty.dimension == Dimension::Cube {
            status = Err(diagnostics
                .error(call.span, "WGSL and SPIR-V output cannot sample a cube of integers"));
            return;
        }
        let (mut parameters, mut values, mut body) = (Vec::new(), Vec::new(), Vec::new());
        let (result, span) = (call.ty, call.span);
        edit_texture_call(call, |arguments| {
            let TextureArguments { coordinate, level, offset, .. } = arguments;
            level.take_if(|_| !matches!(op, TextureOp::Sample { level: Level::Exact, .. }));
            for (name, argument) in [("uv", coordinate), ("level", level), ("offset", offset)] {
                let Some(argument) = argument else { continue };
                let parameter = program.add_parameter(name, argument.ty);
                parameters.push(parameter);
                values.push(std::mem::replace(argument, program.read(parameter)));
            }
            arguments.texture = program.read(texture);
            let wrap = program[texture].storage.resource().map(|it| it.feed.sampler.wrap);
            body = fetches(program, arguments.clone(), op, ty, wrap.unwrap_or([Wrap::Repeat; 3]));
        });
        let name = format!("sample_{}", program[texture].name);
        let notes = Notes::line("Integers cannot be sampled, so this fetches the nearest texel.");
        let helper = Function { notes, ..Function::new(name, parameters, result, body.into()) };
        let helper = program.functions.add(helper);
        *call = program.call(helper, values).at(span);
    });
    status
}

fn fetches(
    program: &mut Program,
    arguments: TextureArguments<Expr>,
    op: TextureOp,
    ty: TextureType,
    wrap: [Wrap; 3],
) -> Vec<Stmt> {
    let TextureArguments { texture, coordinate, level, offset, component, .. } = arguments;
    let coordinate = coordinate.expect("a sample has a coordinate");
    let axes = ty.dimension.coordinates();
    let mut body = Vec::new();
    let mut local = |name, value: Expr| {
        let id = program.add_local(name, value.ty);
        body.push(declare(id, Some(value)));
        program.read(id)
    };
    let nearest = |value: Expr| value.apply(Builtin::Round, []).convert(Scalar::Int);
    let level = level.map_or(Expr::int(0), nearest);
    let size = local("size", texture_size(texture.clone(), ty, Some(level.clone())));

    let mut uv = coordinate.clone().truncate(axes);
    if let (TextureOp::Sample { projected: true, .. }, Some(width)) = (op, coordinate.ty.width()) {
        uv = uv / coordinate.clone().component(width - 1);
    }
    let gathers = matches!(op, TextureOp::Gather { .. });
    let scaled = uv * size.clone().truncate(axes).convert(Scalar::Float);
    let scaled = if gathers { scaled - Expr::float(0.5) } else { scaled };
    let first = scaled.apply(Builtin::Floor, []).convert(Scalar::Int);
    let first = local("texel", offset.into_iter().fold(first, |texel, offset| texel + offset));

    let result = Type::Vector(ty.texel, 4);
    let fetch = |texel: Expr| {
        let along = |axis: u8| {
            wrapped(
                texel.clone().component(axis),
                size.clone().component(axis),
                wrap[usize::from(axis)],
            )
        };
        let layer = ty.arrayed.then(|| {
            wrapped(
                nearest(coordinate.clone().component(axes)),
                size.clone().component(axes),
                Wrap::Clamp,
            )
        });
        let at = Expr::construct(size.ty, (0..axes).map(along).chain(layer).collect());
        let fetch = Builtin::Texture(TextureOp::Fetch { offset: false });
        Expr::builtin(fetch, vec![texture.clone(), at, level.clone()], result)
    };
    let value = if gathers {
        let component = component.unwrap_or(Expr::int(0));
        let corners = [[0, 1, 0, 0], [1, 1, 0, 0], [1, 0, 0, 0], [0; 4]].map(|corner| {
            fetch(first.clone() + vector_like(first.ty, corner))
                .index(component.clone(), &program.types)
        });
        Expr::construct(result, corners.into())
    } else {
        fetch(first)
    };
    body.push(StmtKind::Return(Some(value)).into());
    body
}

fn wrapped(texel: Expr, size: Expr, wrap: Wrap) -> Expr {
    let repeated = |period: Expr| {
        let remainder = |value: Expr| value.binary(BinaryOp::Remainder, period.clone());
        remainder(remainder(texel.clone()) + period.clone())
    };
    match wrap {
        Wrap::Repeat => repeated(size),
        Wrap::Mirror => {
            let (period, one) = (size * Expr::int(2), Expr::int(1));
            let forwards = repeated(period.clone());
            forwards.clone().apply(Builtin::Min, [period - one - forwards])
        }
        Wrap::Clamp | Wrap::Border => {
            texel.apply(Builtin::Clamp, [Expr::int(0), size - Expr::int(1)])
        }
    }
}
