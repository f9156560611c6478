//! Keeps the source's meaning of its coordinates on a target that counts them another way.
//!
//! The clip position is converted at every exit of the vertex stage. Where the window's y is reversed,
//! the fragment coordinate is measured from the other edge and `dFdy` is negated.

use std::borrow::Cow;

use shaderport_ir::{
    Axis, Builtin, ClipDepth, Conventions, Expr, ExprKind, FRAME_GROUP, HostValue, Program, Stage,
    Stmt, Storage, Swizzle, SystemValue, Type, Variable, VariableId, Vertical,
};
use shaderport_source::Notes;

use super::edit::{assign, at_exits, at_start};

/// Gives the program a host-fed target height if it reads the fragment's y. Either API's window is
/// the reverse of the other's, so one of them always needs it.
pub(super) fn reserve_target_height(program: &mut Cow<'_, Program>) {
    if fragment_y(program).is_none() || target_height(program).is_some() {
        return;
    }
    let program = program.to_mut();
    let id = program.variables.add(Variable::new("target_height", Type::FLOAT, Storage::Private));
    let binding = program.free_binding(FRAME_GROUP);
    let uniform = program.make_uniform(id, FRAME_GROUP);
    uniform.host = Some(HostValue::TargetHeight);
    uniform.source_type = "float".into();
    let buffer = uniform.buffer;
    program[buffer].binding.get_or_insert(binding);
}

pub(super) fn run(program: &mut Program, target: Conventions) {
    let source = std::mem::replace(&mut program.conventions, target);
    convert_clip_position(program, source, target);
    if source.window_y != target.window_y {
        reverse_window_y(program, source.window_y);
    }
}

fn convert_clip_position(program: &mut Program, source: Conventions, target: Conventions) {
    let Some(entry) = program.entry_point(Stage::Vertex).map(|entry| entry.function) else {
        return;
    };
    let Some(position) = system(program, SystemValue::Position) else { return };
    let [y, z, w] = [1, 2, 3].map(|component| program.read(position).component(component));
    let mut statements = Vec::new();
    let mut convert = |why, component, value| {
        statements.push(Stmt { notes: Notes::line(why), ..assign(component, value) });
    };
    if source.clip_y != target.clip_y {
        convert("The source's clip-space y points the other way.", y.clone(), -y);
    }
    match (source.clip_depth, target.clip_depth) {
        (ClipDepth::MinusOneToOne, ClipDepth::ZeroToOne) => {
            convert("Clip depth from -1..1 to 0..1.", z.clone(), (z + w) * Expr::float(0.5));
        }
        (ClipDepth::ZeroToOne, ClipDepth::MinusOneToOne) => {
            convert("Clip depth from 0..1 to -1..1.", z.clone(), z * Expr::float(2.0) - w);
        }
        _ => {}
    }
    at_exits(program, entry, &statements);
}

fn reverse_window_y(program: &mut Program, source: Vertical) {
    let Some(entry) = program.entry_point(Stage::Fragment).map(|entry| entry.function) else {
        return;
    };
    let coordinate = target_height(program).and_then(|height| {
        let (native, reversed) =
            (fragment_y(program)?, Variable::new("frag_coord", Type::VEC4, Storage::Private));
        Some((native, program.variables.add(reversed), height))
    });
    program.edit_exprs(|_, expr| match (&mut expr.kind, &coordinate) {
        (ExprKind::Builtin(Builtin::Derivative(Axis::Y, _), _), _) => *expr = -expr.take(),
        (ExprKind::Variable(id), Some((native, reversed, _))) if id == native => *id = *reversed,
        _ => {}
    });
    let Some((native, reversed, height)) = coordinate else { return };
    let part = |components: &[u8]| program.read(native).swizzle(Swizzle::new(components));
    let value = Expr::construct(Type::VEC4, vec![part(&[0]), height - part(&[1]), part(&[2, 3])]);
    let statement = assign(program.read(reversed), value);
    let notes = Notes::line(match source {
        Vertical::Up => "The source counts rows from the bottom.",
        Vertical::Down => "The source counts rows from the top.",
    });
    at_start(program, entry, vec![Stmt { notes, ..statement }]);
}

fn system(program: &Program, value: SystemValue) -> Option<VariableId> {
    let is_it =
        |variable: &Variable| matches!(variable.storage, Storage::System(it) if it == value);
    program.variables.iter().find(|(_, variable)| is_it(variable)).map(|(id, _)| id)
}

/// The fragment coordinate, if anything reads its y.
fn fragment_y(program: &Program) -> Option<VariableId> {
    fn reads_y(expr: &Expr, coordinate: VariableId) -> bool {
        match &expr.kind {
            ExprKind::Variable(id) => *id == coordinate,
            ExprKind::Swizzle(base, swizzle) if matches!(base.kind, ExprKind::Variable(_)) => {
                swizzle.components().contains(&1) && reads_y(base, coordinate)
            }
            _ => {
                let mut found = false;
                expr.operands(|operand| found = found || reads_y(operand, coordinate));
                found
            }
        }
    }
    let coordinate = system(program, SystemValue::FragCoord)?;
    let mut found = false;
    for (_, function) in program.functions.iter().rev() {
        function.body.walk_statements(&mut |statement| {
            statement.exprs(|expr| found = found || reads_y(expr, coordinate));
        });
        if found {
            return Some(coordinate);
        }
    }
    None
}

fn target_height(program: &Program) -> Option<Expr> {
    program.globals().find_map(|(id, variable)| {
        match (variable.storage.uniform()?.host.as_ref()?, variable.ty) {
            (HostValue::TargetHeight, Type::FLOAT) => Some(program.read(id)),
            (HostValue::TargetSize, Type::VEC2) => Some(program.read(id).component(1)),
            _ => None,
        }
    })
}
