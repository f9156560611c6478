//! What a checked shader does with the engine: the template, the passes and the state follow from it.

use rustc_hash::FxHashMap;
use shaderport_check::Use;
use shaderport_ir::{Expr, ExprKind, FunctionId, Program, Stmt, StmtKind, TextureContent, Usage};
use shaderport_source::Span;

use super::builtins::Builtins;

/// Built-ins go by the template's names here.
#[derive(Clone, Debug, Default)]
pub(super) struct Facts {
    pub entry_points: Vec<(&'static str, FunctionId)>,
    /// It reads the colour, depth or normals of what was drawn before it.
    pub reads_screen: bool,
    /// `fragment()` sets all of `COLOR` before it looks at any of it.
    pub overwrites_color: bool,
    mentions: FxHashMap<&'static str, Mention>,
}

#[derive(Clone, Copy, Debug)]
struct Mention {
    first: Span,
    written: bool,
    in_fragment: bool,
}

impl Facts {
    pub(super) fn gather(
        program: &Program,
        entry_points: Vec<(&'static str, FunctionId)>,
        uses: &[Use],
        builtins: &Builtins,
    ) -> Self {
        let mut facts = Self { entry_points, ..Self::default() };
        for mention in uses {
            let Some(builtin) = builtins.get(&mention.name) else { continue };
            let new = Mention { first: mention.span, written: false, in_fragment: false };
            let known = facts.mentions.entry(builtin.in_template).or_insert(new);
            known.written |= mention.written;
            known.in_fragment |= mention.function.as_deref() != Some("vertex");
        }
        facts.reads_screen =
            facts.uses("SCREEN_TEXTURE") || facts.uses("DEPTH_TEXTURE") || reads_a_target(program);
        facts.overwrites_color = facts.uses("COLOR")
            && facts.entry_point("fragment").is_some_and(|id| overwrites_color(program, id));
        facts
    }

    pub(super) fn entry_point(&self, name: &str) -> Option<FunctionId> {
        self.entry_points.iter().find(|(known, _)| *known == name).map(|(_, id)| *id)
    }

    pub(super) fn defines(&self, entry_point: &str) -> bool {
        self.entry_point(entry_point).is_some()
    }

    pub(super) fn first_use(&self, builtin: &str) -> Option<Span> {
        self.mentions.get(builtin).map(|mention| mention.first)
    }

    pub(super) fn uses(&self, builtin: &str) -> bool {
        self.mentions.contains_key(builtin)
    }

    pub(super) fn writes(&self, builtin: &str) -> bool {
        self.mentions.get(builtin).is_some_and(|mention| mention.written)
    }

    /// In any function but `vertex()`.
    pub(super) fn uses_in_fragment(&self, builtin: &str) -> bool {
        self.mentions.get(builtin).is_some_and(|mention| mention.in_fragment)
    }
}

/// A function that nothing calls counts too, as it does for Godot.
fn reads_a_target(program: &Program) -> bool {
    let targets = program.globals().filter(|(_, variable)| {
        let content = variable.storage.resource().map(|resource| &resource.feed.content);
        matches!(content, Some(TextureContent::Target { .. }))
    });
    let targets: Vec<_> = targets.map(|(id, _)| id).collect();
    !targets.is_empty() && {
        let usage = Usage::of(program, program.functions.ids());
        targets.into_iter().any(|id| usage.reads(id))
    }
}

fn overwrites_color(program: &Program, fragment: FunctionId) -> bool {
    let is_color = |expr: &Expr| {
        matches!(expr.kind, ExprKind::Variable(id)
            if program[id].name == "COLOR" && !program[id].span.is_users())
    };
    let names_color = |statement: &&Stmt| {
        let mut found = false;
        statement.walk(&mut |inner| inner.exprs(|expr| found |= expr.any(&mut |e| is_color(e))));
        found
    };
    match program[fragment].body.statements.iter().find(names_color).map(|first| &first.kind) {
        Some(StmtKind::Expr(Expr {
            kind: ExprKind::Assign { op: None, target, value }, ..
        })) => is_color(target) && !value.any(&mut |expr| is_color(expr)),
        _ => false,
    }
}
