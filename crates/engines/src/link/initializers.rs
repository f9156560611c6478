//! A global whose initial value is not constant gets it at the start of each stage that uses it.

use shaderport_ir::{Expr, Program, Stmt, Storage, Usage, VariableId, evaluate};

pub(super) fn run_in_entry_points(program: &mut Program) {
    let is_late = |id: &VariableId| {
        let variable = &program[*id];
        variable.storage == Storage::Private
            && variable.initializer.as_ref().is_some_and(|value| evaluate(program, value).is_none())
    };
    let late: Vec<_> = program.variables.iter().map(|(id, _)| id).filter(is_late).collect();
    if late.is_empty() {
        return;
    }
    let stages: Vec<_> = program
        .entry_points
        .iter()
        .map(|entry| (entry.function, needed(program, entry.function, &late)))
        .collect();
    for (function, needed) in stages {
        let assign = |id: VariableId| {
            let value = program[id].initializer.clone()?;
            Some(Stmt::from(program.read(id).assign(value).at(program[id].span)))
        };
        let statements: Vec<_> = needed.into_iter().filter_map(assign).collect();
        program[function].body.statements.splice(..0, statements);
    }
    for id in late {
        program[id].initializer = None;
    }
}

/// Those of `late` that an entry point needs, in order, counting what their own values call and name.
fn needed(
    program: &Program,
    entry: shaderport_ir::FunctionId,
    late: &[VariableId],
) -> Vec<VariableId> {
    let mut roots = vec![entry];
    loop {
        let usage = Usage::of(program, roots.iter().copied());
        let mut needed = late.to_vec();
        needed.retain(|id| usage.uses(*id));
        let known = roots.len();
        for value in needed.iter().filter_map(|id| program[*id].initializer.as_ref()) {
            value.walk(&mut |expr: &Expr| match expr.kind {
                shaderport_ir::ExprKind::Call(callee, _) if !roots.contains(&callee) => {
                    roots.push(callee)
                }
                _ => {}
            });
        }
        if roots.len() == known {
            return needed;
        }
    }
}
