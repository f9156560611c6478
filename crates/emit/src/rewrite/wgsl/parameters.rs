//! Copies each `in` parameter that is assigned into a local, since WGSL's parameters are immutable.

use shaderport_ir::{Direction, Program, Storage, Usage, Variable};

use crate::rewrite::edit::{at_start, declare};

pub(super) fn run(program: &mut Program, usage: &Usage) {
    for &function in &usage.functions {
        let mut copies = Vec::new();
        for position in 0..program[function].parameters.len() {
            let local = program[function].parameters[position];
            if program[local].storage != Storage::Parameter(Direction::In) || !usage.writes(local) {
                continue;
            }
            let name = format!("{}_in", program[local].name).into();
            let parameter = program.variables.add(Variable { name, ..program[local].clone() });
            program[local].storage = Storage::Local;
            program[function].parameters[position] = parameter;
            copies.push(declare(local, Some(program.read(parameter))));
        }
        at_start(program, function, copies);
    }
}
