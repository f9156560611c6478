//! GLSL's rewrites.

mod operators;
mod zeroing;

use shaderport_ir::{Level, Program, Scalar, Storage, Type, Types, Variable};

use super::{Api, flatten_io, for_api, late_declarations, level_zero, localize, missing_returns};
use crate::prepare::Prepared;

/// A program in which each statement and expression has a direct spelling in GLSL.
pub(crate) fn run(prepared: &Prepared<'_>, es: bool) -> Program {
    let mut program = for_api(prepared, Api::OpenGl);
    flatten_io::run(&mut program, is_native_io);
    level_zero::run(&mut program, &[Level::Bias]);
    localize::run(&mut program);
    late_declarations::run(&mut program);
    operators::run(&mut program, es);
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
