//! Which declarations a file holds, and in what order.
//!
//! The engine's declarations come first, then the user's code in its own order, then the engine's
//! functions. Each part is ordered by its place in its source, so that an edit moves nothing else.

use rustc_hash::{FxHashMap, FxHashSet};
use shaderport_ir::{Expr, ExprKind, Program, Stage, StmtKind, Storage, Type, Usage, VariableId};
use shaderport_source::Span;

use crate::names::{Item, Language, is_block, is_in_block};

/// Everything in the program. WGSL takes declarations in any order.
pub(super) fn wgsl(program: &Program, usage: &Usage) -> Vec<Item> {
    let is_kept = |id: VariableId| {
        usage.uses(id) || program[id].span.is_users() || program[id].storage.resource().is_some()
    };
    let variables = program
        .globals()
        .map(|(id, _)| id)
        .filter(|&id| is_kept(id) && !is_in_block(program, id, Language::Wgsl));
    let mut items: Vec<_> = (variables.map(Item::Variable))
        .chain(
            program
                .buffers
                .iter()
                .filter(|&(id, _)| is_block(program, id, Language::Wgsl))
                .map(|(id, _)| Item::Block(id)),
        )
        .chain(program.types.structs.iter().map(|(id, _)| Item::Struct(id)))
        .chain(usage.functions.iter().copied().map(Item::Function))
        .collect();
    // What the host binds stands above all functions, with what the user declared there.
    let mut first_functions = FxHashMap::default();
    for span in usage.functions.iter().map(|&function| program[function].span) {
        let first = first_functions.entry(span.file).or_insert(span.start);
        *first = span.start.min(*first);
    }
    sort(program, &mut items, |item| {
        let span = item.span(program);
        match item {
            Item::Function(_) => false,
            Item::Variable(id) if program[id].storage.resource().is_some() => true,
            Item::Block(_) => true,
            _ => {
                span == Span::NONE
                    || first_functions.get(&span.file).is_none_or(|&first| span.start < first)
            }
        }
    });
    items
}

/// What one stage needs, each after all that it names. What no stage uses is in the last.
pub(super) fn glsl(program: &Program, stage: Stage, usage: &Usage, all: &Usage) -> Vec<Item> {
    let is_last = program.entry_points.last().is_some_and(|entry| entry.stage == stage);
    let belongs = |id: VariableId| match program[id].storage {
        _ if usage.uses(id) => true,
        Storage::Attribute(_) => stage == Stage::Vertex,
        Storage::Varying(_) => stage == Stage::Vertex || program.entry_points.len() == 1,
        Storage::Output { .. } => stage == Stage::Fragment,
        Storage::System(_) => false,
        _ => is_last && !all.uses(id) && program[id].span.is_users(),
    };
    let variables = program.globals().map(|(id, _)| id).filter(|&id| belongs(id));
    let mut items: Vec<_> = (variables.map(|id| declaration(program, id)))
        .chain(usage.functions.iter().copied().map(Item::Function))
        .collect();

    let mut needs = FxHashMap::default();
    let mut pending = std::mem::take(&mut items);
    while let Some(item) = pending.pop() {
        needs.entry(item).or_insert_with(|| {
            items.push(item);
            let named = named_by(program, item);
            pending.extend(
                named.iter().filter(|it| matches!(it, Item::Struct(_) | Item::Variable(_))),
            );
            named
        });
    }
    // Callers first, so that what the user's code calls is found in one sweep.
    let mut early = FxHashSet::default();
    for &function in usage.functions.iter().rev() {
        if program[function].span.is_users() || early.contains(&Item::Function(function)) {
            early.extend(needs[&Item::Function(function)].iter().copied());
        }
    }
    sort(
        program,
        &mut items,
        |item| matches!(item, Item::Function(id) if !program[id].span.is_users() && early.contains(&item)),
    );

    let mut ordered = Vec::with_capacity(items.len());
    let mut pending: Vec<_> = items.into_iter().rev().map(|item| (item, false)).collect();
    while let Some((item, is_ready)) = pending.pop() {
        if is_ready {
            ordered.push(item);
        } else if let Some(named) = needs.remove(&item) {
            pending.push((item, true));
            pending.extend(named.into_iter().rev().map(|named| (named, false)));
        }
    }
    // Cg declares uniforms among the entry's parameters, which would put the unused ones below it.
    let entry = program.entry_point(stage).map(|entry| Item::Function(entry.function));
    if let Some(at) = ordered.iter().position(|&item| Some(item) == entry) {
        ordered[at..].sort_by_key(|item| matches!(item, Item::Function(_)));
    }
    ordered
}

/// A buffer of loose uniforms stands where the user declared the first of them. A struct of inputs or
/// outputs stands at the last of them, which is the engine's if any is.
pub(super) fn position(program: &Program, item: Item) -> Span {
    let own = item.span(program);
    match item {
        Item::Block(id) if own == Span::NONE => {
            program[id].members.iter().map(|&member| program[member].span).min().unwrap_or(own)
        }
        Item::Struct(id) if own == Span::NONE => {
            let members = program[id].members.iter().map(|member| member.span);
            members.filter(|&span| span != Span::NONE).max().unwrap_or(own)
        }
        _ => own,
    }
}

/// In the order they are written.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    EngineDeclarations,
    /// The engine's functions that the user's call.
    EarlyFunctions,
    UserInterface,
    UserCode,
    EngineFunctions,
    EngineEntryPoints,
}

/// `is_early` picks the engine's functions and the user's declarations that precede the user's code.
fn sort(program: &Program, items: &mut [Item], is_early: impl Fn(Item) -> bool) {
    // The file that includes the others was read first.
    let main_file = items.iter().map(|&item| position(program, item).file).min();
    let entries = || program.entry_points.iter().map(|entry| entry.function);
    items.sort_by_cached_key(|&item| {
        let span = position(program, item);
        let part = match item {
            _ if span.is_users() && is_early(item) => Part::UserInterface,
            _ if span.is_users() => Part::UserCode,
            Item::Function(_) if is_early(item) => Part::EarlyFunctions,
            Item::Function(id) if entries().any(|entry| entry == id) => Part::EngineEntryPoints,
            Item::Function(_) => Part::EngineFunctions,
            _ => Part::EngineDeclarations,
        };
        let stage =
            entries().position(|entry| span.is_users() && program[entry].span.file == span.file);
        let kind = if part == Part::EngineDeclarations { kind(program, item) } else { 0 };
        (part, kind, stage, Some(span.file) == main_file, span.file, span.start, item)
    });
}

/// The engine's declarations are grouped by this.
fn kind(program: &Program, item: Item) -> u8 {
    let Item::Variable(id) = item else {
        return match item {
            Item::Struct(id) if program[id].span == Span::NONE => 4,
            Item::Struct(_) => 0,
            _ => 2,
        };
    };
    match program[id].storage {
        Storage::Constant | Storage::Override { .. } => 1,
        Storage::Uniform(_) | Storage::Resource(_) => 3,
        Storage::Attribute(_) => 4,
        Storage::Varying(_) => 5,
        Storage::Output { .. } | Storage::System(_) => 6,
        _ => 7,
    }
}

fn declaration(program: &Program, id: VariableId) -> Item {
    match program[id].storage.uniform() {
        Some(uniform) if is_in_block(program, id, Language::Glsl) => Item::Block(uniform.buffer),
        _ => Item::Variable(id),
    }
}

/// The globals, functions and structs that an item's declaration names.
fn named_by(program: &Program, item: Item) -> Vec<Item> {
    let mut named = Vec::new();
    let structure = |ty: Type| match program.types.innermost(ty) {
        Type::Struct(id) => Some(Item::Struct(id)),
        _ => None,
    };
    let in_expr = |expr: &Expr| match expr.kind {
        ExprKind::Variable(id) => program[id].storage.is_global().then(|| declaration(program, id)),
        ExprKind::Call(function, _) => Some(Item::Function(function)),
        ExprKind::Construct(_) => structure(expr.ty),
        _ => None,
    };
    match item {
        Item::Struct(id) => {
            named.extend(program[id].members.iter().filter_map(|member| structure(member.ty)))
        }
        Item::Block(id) | Item::Instance(id) => {
            named.extend(
                program[id].members.iter().filter_map(|&member| structure(program[member].ty)),
            );
        }
        Item::Variable(id) => {
            named.extend(structure(program[id].ty));
            program[id]
                .initializer
                .iter()
                .for_each(|value| value.walk(&mut |expr| named.extend(in_expr(expr))));
        }
        Item::Function(id) => {
            let function = &program[id];
            named.extend(
                function
                    .parameters
                    .iter()
                    .map(|&it| program[it].ty)
                    .chain([function.result])
                    .filter_map(structure),
            );
            function.body.walk_statements(&mut |statement| {
                if let StmtKind::Declare(local, _) = statement.kind {
                    named.extend(structure(program[local].ty));
                }
                statement.exprs(|root| root.walk(&mut |expr| named.extend(in_expr(expr))));
            });
        }
    }
    named.sort_unstable();
    named.dedup();
    named
}
