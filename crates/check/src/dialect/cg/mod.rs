//! Cg. A `floatRxC` is held transposed, as R columns of C, so that `m[i]` is still a row.

mod conversions;
mod functions;
mod operators;
mod textures;
mod types;

use conversions::holds_exactly;
pub(super) use conversions::{narrow, rank};
pub(super) use functions::{COMMON_FUNCTIONS, functions, offers};
pub(super) use operators::unary_operand;
use shaderport_ir::{Stage, Storage};
use shaderport_syntax::ast::{self, Qualifier};
pub(super) use types::{COMMON_TYPES, builtin_type, type_name};

use crate::Declared;
use crate::globals::Global;

/// A global is a uniform unless it is `static`, or `const` with a value. One that is `varying`, `in` or
/// `out` starts private, for the engine to connect by its semantic.
pub(super) fn global(declared: Declared) -> Global {
    let has = |word| declared.qualifiers.has(word);
    let is_constant = has(Qualifier::Const) && declared.declarator.value.is_some();
    let is_private =
        [Qualifier::Static, Qualifier::Varying, Qualifier::In, Qualifier::Out].into_iter().any(has);
    match (has(Qualifier::Uniform), is_constant, is_private) {
        (true, ..) | (_, false, false) => Global::Uniform,
        (_, true, _) => Global::Other(Storage::Constant),
        _ => Global::Other(Storage::Private),
    }
}

/// How well a function's profile suits the GLSL profile of `stage`; higher is better.
pub(super) fn profile_fit(function: &ast::Function, stage: Option<Stage>) -> u8 {
    match (function.profile.as_ref().map(|profile| profile.name.as_str()), stage) {
        (Some("glslv"), Some(Stage::Vertex)) | (Some("glslf"), Some(Stage::Fragment)) => 3,
        (Some("vs"), Some(Stage::Vertex)) | (Some("ps"), Some(Stage::Fragment)) => 2,
        (None, _) => 1,
        _ => 0,
    }
}
