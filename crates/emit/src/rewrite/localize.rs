//! Makes an engine's or the compiler's private global a local, where only entry functions use it.

use rustc_hash::FxHashMap;
use shaderport_ir::{Program, Storage, Usage, Variable};

use super::edit::{at_start, declare};

pub(super) fn run(program: &mut Program) {
    let is_candidate = |it: &Variable| it.storage == Storage::Private && !it.span.is_users();
    if !program.variables.iter().any(|(_, variable)| is_candidate(variable)) {
        return;
    }
    let entries: Vec<_> = program.entry_points.iter().map(|entry| entry.function).collect();
    let others = program.functions.iter().map(|(id, _)| id).filter(|id| !entries.contains(id));
    let elsewhere = Usage::of(program, others);
    let globals = program.globals().filter(|&(id, it)| is_candidate(it) && !elsewhere.uses(id));
    let globals: Vec<_> = globals.map(|(id, _)| id).collect();
    let globals: Vec<_> =
        globals.into_iter().filter_map(|id| Some((id, program.variables.remove(id)?))).collect();
    for entry in entries.into_iter().filter(|_| !globals.is_empty()) {
        let (mut locals, mut declarations) = (FxHashMap::default(), Vec::new());
        for (id, Variable { name, ty, initializer, span, .. }) in globals.iter().cloned() {
            let local =
                program.variables.add(Variable { span, ..Variable::new(name, ty, Storage::Local) });
            locals.insert(id, local);
            declarations.push(declare(local, initializer));
        }
        program[entry].body.rename_variables(&locals);
        at_start(program, entry, declarations);
    }
}
