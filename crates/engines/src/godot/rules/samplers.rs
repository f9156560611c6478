//! Godot 4 compiles one way of sampling into a function, so all of its callers must agree on it.

use rustc_hash::FxHashMap;
use shaderport_ir::{ExprKind, VariableId, Wrap};

use super::Rules;
use crate::godot::hints::{Content, Filtering, Hinted};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sampling {
    BuiltIn(VariableId),
    /// As the hints are written: a default differs from the same thing spelt out.
    Hinted(Option<Filtering>, Option<Wrap>, Option<Content>),
}

impl Rules<'_, '_> {
    pub(super) fn sampler_arguments(&mut self, hints: &FxHashMap<VariableId, Hinted>) {
        if self.is_godot_3() {
            return;
        }
        // Each parameter's first sampler, with the global that it comes from.
        let mut received: FxHashMap<VariableId, (Sampling, VariableId)> = FxHashMap::default();
        let program = self.program;
        for (_, function) in self.functions().rev() {
            function.body.walk_exprs(&mut |call| {
                let ExprKind::Call(callee, arguments) = &call.kind else { return };
                for (argument, parameter) in arguments.iter().zip(&program[*callee].parameters) {
                    let Some(id) = argument.root().filter(|_| argument.ty.is_opaque()) else { continue };
                    let own = program[id].storage.is_global().then(|| (sampling(id, hints), id));
                    let Some((sampling, source)) = own.or(received.get(&id).copied()) else { continue };
                    let (expected, first) = *received.entry(*parameter).or_insert((sampling, source));
                    if sampling != expected {
                        let [name, first, source] = [*parameter, first, source].map(|id| &program[id].name);
                        let message = format!("`{name}` gets both `{first}` and `{source}`, which are sampled differently");
                        let help = "give them the same filter and repeat hints, or write a function for each";
                        self.error_with_help(argument.span, message, help);
                    }
                }
            });
        }
    }
}

fn sampling(id: VariableId, hints: &FxHashMap<VariableId, Hinted>) -> Sampling {
    hints.get(&id).map_or(Sampling::BuiltIn(id), |hinted| {
        let content = hinted.content.filter(|content| !matches!(content, Content::Picture(_)));
        Sampling::Hinted(hinted.filtering, hinted.wrap, content)
    })
}
