//! A global that is assigned a texture holds different ones at different times, as a local does. So it
//! becomes a local of each entry point, which is handed down to the functions that use it.

use rustc_hash::FxHashSet;
use shaderport_ir::{Direction, ExprKind, Program, StmtKind, Storage, Usage, Variable, VariableId};

use super::Shapes;

pub(super) fn pass_assigned_as_parameters(program: &mut Program, shapes: &Shapes) {
    let usage = Usage::of_program(program);
    let holds_samplers = |variable: &Variable| shapes.count(program, variable.ty) > 0;
    let assigned =
        program.globals().filter(|(id, variable)| usage.writes(*id) && holds_samplers(variable));
    for global in assigned.map(|(id, _)| id).collect::<Vec<_>>() {
        pass_as_parameter(program, &usage, global);
    }
}

fn pass_as_parameter(program: &mut Program, usage: &Usage, global: VariableId) {
    let Variable { name, ty, span, .. } = program[global].clone();
    let mut takers = FxHashSet::default();
    for &function in &usage.functions {
        let mut body = std::mem::take(&mut program[function].body);
        let own = Variable {
            span,
            ..Variable::new(name.clone(), ty, Storage::Parameter(Direction::InOut))
        };
        let (own, mut is_used) = (program.variables.add(own), false);
        body.walk_exprs_mut(&mut |expr| match &mut expr.kind {
            ExprKind::Variable(id) if *id == global => (*id, is_used) = (own, true),
            ExprKind::Call(callee, arguments) if takers.contains(callee) => {
                arguments.push(program.read(own).at(expr.span));
                is_used = true;
            }
            _ => {}
        });
        if !is_used {
            program.variables.remove(own);
        } else if program.entry_points.iter().any(|entry| entry.function == function) {
            program[own].storage = Storage::Local;
            body.statements.insert(0, StmtKind::Declare(own, Some(program.read(global))).into());
        } else {
            program[function].parameters.push(own);
            takers.insert(function);
        }
        program[function].body = body;
    }
}
