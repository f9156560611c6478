//! Fades a texture with `Wrap::Border` to transparent black outside, since few samplers can.
//!
//! The host's sampler clamps. Each sample is multiplied by the share of its footprint, at level 0,
//! that lies inside the texture.

use rustc_hash::FxHashMap;
use shaderport_ir::{
    Builtin, Dimension, Expr, ExprKind, Filter, Function, Program, SamplerState, Scalar, StmtKind,
    TextureOp, TextureType, Type, Variable, Wrap,
};
use shaderport_source::Notes;

use super::edit::{declare, edit_texture_call, texture_size, texture_use};

pub(super) fn run(program: &mut Program) {
    if program.variables.iter().all(|(_, variable)| bordered(variable).is_none()) {
        return;
    }
    let mut helpers = FxHashMap::default();
    program.edit_exprs(|program, call| {
        let Some((op @ TextureOp::Sample { offset, .. }, ty, texture)) = texture_use(call) else {
            return;
        };
        let Some(sampler) = bordered(&program[texture]) else { return };
        if ty.dimension == Dimension::Cube || ty.texel != Scalar::Float {
            return;
        }
        let mut sample = call.take();
        let (mut parameters, mut values) = (Vec::new(), Vec::new());
        edit_texture_call(&mut sample, |arguments| {
            let [dx, dy] =
                arguments.gradients.as_mut().map_or([None, None], |it| it.each_mut().map(Some));
            let (uv, level) = (arguments.coordinate.as_mut(), arguments.level.as_mut());
            for (name, argument) in [("uv", uv), ("level", level), ("dx", dx), ("dy", dy)] {
                let Some(argument) = argument else { continue };
                let parameter = program.add_parameter(name, argument.ty);
                parameters.push(parameter);
                values.push(std::mem::replace(argument, program.read(parameter)));
            }
        });
        // An offset has to stay a constant, so each call with one has a function of its own.
        let key = (texture, op, values[0].ty, offset.then_some(helpers.len()));
        let helper = *helpers.entry(key).or_insert_with(|| {
            let (name, result) = (format!("sample_{}", program[texture].name), sample.ty);
            let body = faded(program, sample, op, ty, sampler).into();
            let notes = Notes::line("Transparent black outside the texture.");
            program
                .functions
                .add(Function { notes, ..Function::new(name, parameters, result, body) })
        });
        *call = program.call(helper, values);
    });
}

fn bordered(variable: &Variable) -> Option<SamplerState> {
    let sampler = variable.storage.resource()?.feed.sampler;
    sampler.wrap.contains(&Wrap::Border).then_some(sampler)
}

fn faded(
    program: &mut Program,
    sample: Expr,
    op: TextureOp,
    ty: TextureType,
    sampler: SamplerState,
) -> Vec<shaderport_ir::Stmt> {
    let ExprKind::Builtin(_, arguments) = &sample.kind else {
        unreachable!("it is a texture call")
    };
    let arguments = op.arguments(ty, arguments.iter().cloned()).expect("it has a texture");
    let coordinate = arguments.coordinate.expect("a sample has a coordinate");
    let axes = ty.dimension.coordinates();
    let size = texture_size(arguments.texture, ty, Some(Expr::int(0))).truncate(axes);
    let size = size.convert(Scalar::Float);

    let mut uv = coordinate.clone().truncate(axes);
    if let (TextureOp::Sample { projected: true, .. }, Some(width)) = (op, coordinate.ty.width()) {
        uv = uv / coordinate.component(width - 1);
    }
    if let Some(offset) = arguments.offset {
        uv = uv + offset.convert(Scalar::Float) / size.clone();
    }
    let from_edge = uv.clone().apply(Builtin::Min, [Expr::float(1.0) - uv]);
    let share = match sampler.mag {
        Filter::Linear => (from_edge * size + Expr::float(0.5)).apply(Builtin::Saturate, []),
        Filter::Nearest => {
            let ty = from_edge.ty;
            Expr::builtin(Builtin::Step, vec![Expr::float(0.0), from_edge], ty)
        }
    };
    let inside = program.add_local("inside", Type::vector(Scalar::Float, axes));
    let fading = (0..axes).filter(|&axis| sampler.wrap[usize::from(axis)] == Wrap::Border);
    let value = fading.fold(sample, |value, axis| value * program.read(inside).component(axis));
    vec![declare(inside, Some(share)), StmtKind::Return(Some(value)).into()]
}
