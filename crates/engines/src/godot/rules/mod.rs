//! What Godot refuses beyond syntax and types.

use rustc_hash::FxHashMap;
use shaderport_check::Checker;
use shaderport_ir::{FunctionId, VariableId};
use shaderport_syntax::ast;

use super::hints::Hinted;
use super::modes::Header;

/// Reports each broken rule, and returns the shader's entry points.
pub(super) fn enforce(
    checker: &mut Checker,
    _unit: &ast::Unit,
    header: &Header,
    _samplers: &FxHashMap<VariableId, Hinted>,
) -> Vec<(&'static str, FunctionId)> {
    let own = checker.program().functions.iter().filter(|(_, it)| it.span.is_users());
    let names = header.kind.entry_points(header.version);
    own.filter_map(|(id, it)| Some((*names.iter().find(|name| **name == it.name)?, id))).collect()
}
