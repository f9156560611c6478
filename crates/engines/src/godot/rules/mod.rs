//! What Godot refuses beyond syntax and types. The rules see what could be checked of a shader, so
//! one run reports their errors beside the checker's.

mod declarations;
mod flow;
mod names;
mod operations;
mod samplers;
mod varyings;

use rustc_hash::FxHashMap;
use shaderport_check::Checker;
use shaderport_ir::{Function, FunctionId, Program, VariableId};
use shaderport_source::{Diagnostic, Failed, Span};
use shaderport_syntax::ast;

use super::builtins::Builtins;
use super::hints::Hinted;
use super::kind::Version;
use super::modes::Header;

/// Reports each broken rule, and returns the shader's entry points.
pub(super) fn enforce(
    checker: &mut Checker,
    unit: &ast::Unit,
    header: &Header,
    sampler_hints: &FxHashMap<VariableId, Hinted>,
    checked: Result<(), Failed>,
) -> Vec<(&'static str, FunctionId)> {
    let builtins = Builtins::of(header.version, header.kind);
    let program = checker.program();
    let mut rules = Rules {
        checker,
        program,
        unit,
        header,
        builtins,
        is_whole: checked.is_ok(),
        errors: Vec::new(),
    };
    rules.names();
    rules.declarations();
    let entry_points = rules.flow();
    rules.operations();
    rules.varyings();
    rules.sampler_arguments(sampler_hints);
    let mut errors = rules.errors;
    errors.sort_by_key(|error| error.span);
    checker.diagnostics().extend(errors);
    entry_points
}

struct Rules<'a, 'unit> {
    checker: &'a Checker<'unit>,
    program: &'a Program,
    unit: &'a ast::Unit,
    header: &'a Header,
    builtins: &'static Builtins,
    /// The checker left nothing out.
    is_whole: bool,
    errors: Vec<Diagnostic>,
}

impl<'a> Rules<'a, '_> {
    /// The shader's own, in order, so each comes after those that it calls.
    fn functions(&self) -> impl DoubleEndedIterator<Item = (FunctionId, &'a Function)> + use<'a> {
        self.program.functions.iter().filter(|(_, function)| function.span.is_users())
    }

    fn entry_point(&self, function: &Function) -> Option<&'static str> {
        let names = self.header.kind.entry_points(self.header.version);
        names.iter().copied().find(|name| *name == function.name)
    }

    fn is_godot_3(&self) -> bool {
        self.header.version == Version::Godot3
    }

    fn error(&mut self, span: Span, message: impl Into<String>) {
        self.errors.push(Diagnostic::error(span, message));
    }

    fn error_with_help(&mut self, span: Span, message: impl Into<String>, help: &str) {
        self.errors.push(Diagnostic::error(span, message).with_help(help));
    }

    fn refuse(&mut self, span: Span, what: &str) {
        self.error(span, format!("{} does not allow {what}", self.header.version.name()));
    }
}
