//! Splits stage inputs and outputs that a target cannot declare into one vector a location.
//!
//! The original becomes a private global, filled at the start of the stage that reads it and copied out
//! at each exit of the stage that writes it. Booleans travel as `uint`.

use shaderport_ir::layout::leaves;
use shaderport_ir::{
    Attribute, Expr, Interpolation, Program, Scalar, Stage, Storage, Type, Types, Variable,
    VariableId, Varying,
};
use shaderport_source::Notes;

use super::edit::{assign, at_exits, at_start};

/// `is_native` says what the target takes as it is, of what is not a numeric scalar or vector.
pub(super) fn run(program: &mut Program, is_native: impl Fn(&Types, &Variable) -> bool) {
    let awkward = program.globals().filter(|(_, variable)| {
        let plain = variable.ty.width().is_some() && variable.ty.scalar() != Some(Scalar::Bool);
        stages(&variable.storage).is_some() && !plain && !is_native(&program.types, variable)
    });
    for id in awkward.map(|(id, _)| id).collect::<Vec<_>>() {
        split(program, id);
    }
}

/// The stage that writes it and the stage that reads it.
fn stages(storage: &Storage) -> Option<(Option<Stage>, Option<Stage>)> {
    match storage {
        Storage::Attribute(_) => Some((None, Some(Stage::Vertex))),
        Storage::Varying(_) => Some((Some(Stage::Vertex), Some(Stage::Fragment))),
        Storage::Output { .. } => Some((Some(Stage::Fragment), None)),
        _ => None,
    }
}

fn split(program: &mut Program, whole: VariableId) {
    let storage = std::mem::replace(&mut program[whole].storage, Storage::Private);
    let (mut copy_in, mut copy_out) = (Vec::new(), Vec::new());
    for (step, leaf) in (0..).zip(leaves(&program.types, program[whole].ty)) {
        let (mut name, mut part) = (program[whole].name.to_string(), program.read(whole));
        for &position in &leaf.path {
            name += &match part.ty {
                Type::Struct(id) => format!("_{}", program[id].members[position as usize].name),
                _ => format!("_{position}"),
            };
            part = part.part(position, &program.types);
        }
        let scalar = leaf.ty.scalar().unwrap_or(Scalar::Float);
        let carrier = if scalar == Scalar::Bool { Scalar::Uint } else { scalar };
        let variable =
            Variable::new(name, leaf.ty.with_scalar(carrier), shifted(&storage, step, carrier));
        let (span, notes) = (program[whole].span, Notes::default());
        let piece = program.variables.add(Variable { span, notes, ..variable });
        copy_in.push(assign(part.clone(), program.read(piece).convert(scalar)));
        copy_out.push(assign(program.read(piece), Expr::convert(part, carrier)));
    }
    let (writer, reader) = stages(&storage).unwrap_or_default();
    let entry =
        |program: &Program, stage: Option<Stage>| Some(program.entry_point(stage?)?.function);
    if let Some(function) = entry(program, writer) {
        at_exits(program, function, &copy_out);
    }
    if let Some(function) = entry(program, reader) {
        at_start(program, function, copy_in);
    }
}

/// The storage of the piece that lies `step` locations on.
fn shifted(storage: &Storage, step: u32, scalar: Scalar) -> Storage {
    let on = |location: Option<u32>| location.map(|first| first + step);
    match *storage {
        Storage::Attribute(it) => Storage::Attribute(Attribute { location: on(it.location), ..it }),
        Storage::Varying(it) => {
            let is_float = scalar == Scalar::Float;
            let interpolation = if is_float { it.interpolation } else { Interpolation::Flat };
            Storage::Varying(Varying { location: on(it.location), interpolation, ..it })
        }
        Storage::Output { location, blend_source } => {
            Storage::Output { location: on(location), blend_source }
        }
        _ => storage.clone(),
    }
}
