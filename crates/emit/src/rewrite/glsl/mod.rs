//! GLSL's rewrites.

mod operators;
mod precision;
mod zeroing;

use shaderport_ir::{Level, Program, Scalar, Storage, Type, Types, Variable};

pub(crate) use self::precision::has_narrow_results;
use super::{
    Api, fit_to_api, flatten_io, late_declarations, level_zero, localize, missing_returns,
};
use crate::prepare::Prepared;

/// A program in which each statement and expression has a direct spelling in GLSL. `widens` is for
/// ES, where the program [`has_narrow_results`].
pub(crate) fn run(prepared: &Prepared<'_>, widens: bool) -> Program {
    let mut program = Program::clone(&prepared.program);
    fit_to_api(&mut program, &prepared.pairs, Api::OpenGl);
    flatten_io::run(&mut program, is_native_io);
    level_zero::run(&mut program, &[Level::Bias]);
    localize::run(&mut program);
    late_declarations::run(&mut program);
    if widens {
        precision::run(&mut program);
    }
    operators::run(&mut program);
    missing_returns::run(&mut program);
    zeroing::run(&mut program);
    program
}

/// What ES 300 takes, so that both profiles have the same inputs and outputs.
fn is_native_io(types: &Types, variable: &Variable) -> bool {
    match (&variable.storage, variable.ty) {
        (_, Type::Matrix { .. }) => true,
        (Storage::Varying(_), Type::Array(id)) => {
            types[id].element.scalar().is_some_and(|scalar| scalar != Scalar::Bool)
        }
        _ => false,
    }
}
