//! Which of a file's functions could be entry points, judged by their semantics alone.

use rustc_hash::FxHashMap;
use shaderport_ir::Stage;
use shaderport_source::{Diagnostic, Span};
use shaderport_syntax::ast::{self, ItemKind, Qualifier, TypeBase};

use super::semantic::{Binding, Semantic};

/// The functions that have an output with a semantic, in order. One that gives a position is a
/// vertex program.
pub(super) fn candidates(unit: &ast::Unit) -> Vec<(&str, Stage)> {
    let mut structs = FxHashMap::default();
    let mut found = Vec::new();
    for item in &unit.items {
        match &item.kind {
            ItemKind::Declaration(ast::Declaration { qualifiers, ty, declarators }) => {
                let stage = stage_of(&structs, ty, &[]);
                let tag = if let TypeBase::Struct(definition) = &ty.base {
                    definition.name.as_ref()
                } else {
                    None
                };
                let aliases = declarators.iter().filter(|_| qualifiers.has(Qualifier::Typedef));
                for name in tag.into_iter().chain(aliases.map(|alias| &alias.name)) {
                    structs.extend(stage.map(|stage| (name.name.as_str(), stage)));
                }
            }
            ItemKind::Function(function) if function.body.is_some() => {
                let is_output = |parameter: &&ast::Parameter| {
                    parameter.qualifiers.has(Qualifier::Out)
                        || parameter.qualifiers.has(Qualifier::InOut)
                };
                let outputs = function.parameters.iter().filter(is_output);
                let outputs = outputs.map(|output| (&output.ty, &output.declarator.annotations));
                let stages = outputs
                    .chain([(&function.result, &function.annotations)])
                    .filter_map(|(ty, annotations)| stage_of(&structs, ty, annotations));
                found.extend(stages.min().map(|stage| (function.name.name.as_str(), stage)));
            }
            _ => {}
        }
    }
    found
}

pub(super) fn stage(unit: &ast::Unit, entry: &str) -> Option<Stage> {
    candidates(unit).into_iter().find(|(name, _)| *name == entry).map(|(_, stage)| stage)
}

/// The stage that has such an output; `None` if it has no semantic.
fn stage_of(
    structs: &FxHashMap<&str, Stage>,
    ty: &ast::TypeSpec,
    annotations: &[ast::Annotation],
) -> Option<Stage> {
    if let Some(semantic) = Binding::of(annotations).semantic {
        return Some(if semantic == Semantic::POSITION { Stage::Vertex } else { Stage::Fragment });
    }
    match &ty.base {
        TypeBase::Named(name) => structs.get(name.as_str()).copied(),
        TypeBase::Struct(definition) => (definition
            .members
            .iter()
            .map(|member| &member.declaration))
        .flat_map(|member| {
            member.declarators.iter().map(|one| stage_of(structs, &member.ty, &one.annotations))
        })
        .flatten()
        .min(),
    }
}

/// Why there is no entry of that name, and which there are.
pub(super) fn missing(unit: &ast::Unit, name: &str, named_at: Span) -> Diagnostic {
    if let Some(other) = unit.other_stages.iter().find(|other| other.name == name) {
        let reason =
            format!("`{name}` is a geometry or tessellation program, which is not supported");
        return Diagnostic::error(other.span, reason);
    }
    let error = Diagnostic::error(named_at, format!("there is no function `{name}`"));
    let listed =
        candidates(unit).into_iter().map(|(name, stage)| format!("`{name}` ({})", stage.name()));
    match listed.collect::<Vec<_>>().join(", ") {
        none if none.is_empty() => {
            error.with_help("no function here has an output with a semantic")
        }
        listed => error.with_help(format!("choose an entry with `--entry`: {listed}")),
    }
}
