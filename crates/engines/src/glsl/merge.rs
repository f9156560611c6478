//! Links a vertex and a fragment stage: what both declare becomes one declaration, the vertex stage's.

use rustc_hash::FxHashMap;
use shaderport_ir::layout::{self, Rules};
use shaderport_ir::{
    BufferId, BufferKind, ExprKind, Program, Stage, Storage, StructId, Type, Types, Usage,
    Variable, VariableId,
};
use shaderport_source::{Diagnostic, Diagnostics, Failed, Name};

/// Where the vertex stage's ids end and the fragment stage's begin.
#[derive(Clone, Copy, Default)]
pub(crate) struct Boundary {
    variables: usize,
    buffers: usize,
    structs: usize,
}

impl Boundary {
    pub(crate) fn after(program: &Program) -> Self {
        Self {
            variables: program.variables.id_limit(),
            buffers: program.buffers.id_limit(),
            structs: program.types.structs.id_limit(),
        }
    }
}

pub(crate) fn stages(
    program: &mut Program,
    boundary: Boundary,
    is_vulkan: bool,
    diagnostics: &mut Diagnostics,
) -> Result<(), Failed> {
    let errors = diagnostics.error_count();
    merge_structs(program, boundary);
    let mut merger =
        Merger { program, diagnostics, boundary, is_vulkan, kept: FxHashMap::default() };
    merger.blocks();
    merger.globals();
    merger.redirect();
    if diagnostics.error_count() == errors { Ok(()) } else { Err(Failed) }
}

fn merge_structs(program: &mut Program, boundary: Boundary) {
    let (mut by_name, mut kept) = (FxHashMap::default(), FxHashMap::default());
    for id in program.types.structs.ids() {
        if id.index() < boundary.structs {
            by_name.insert(program[id].name.clone(), id);
            continue;
        }
        for position in 0..program[id].members.len() {
            let ty = program[id].members[position].ty;
            program[id].members[position].ty = with_structs(&mut program.types, ty, &kept);
        }
        let members = |id: StructId| program[id].members.iter().map(|it| (&it.name, it.ty));
        let same = by_name.get(&program[id].name).filter(|&&old| members(old).eq(members(id)));
        kept.extend(same.map(|&old| (id, old)));
    }
    if kept.is_empty() {
        return;
    }
    for (_, variable) in program.variables.iter_mut() {
        variable.ty = with_structs(&mut program.types, variable.ty, &kept);
    }
    for (_, function) in program.functions.iter_mut() {
        function.result = with_structs(&mut program.types, function.result, &kept);
    }
    program.edit_exprs(|program, expr| expr.ty = with_structs(&mut program.types, expr.ty, &kept));
    program.types.structs.retain(|id, _| !kept.contains_key(&id));
}

fn with_structs(types: &mut Types, ty: Type, kept: &FxHashMap<StructId, StructId>) -> Type {
    match ty {
        Type::Struct(id) => Type::Struct(kept.get(&id).copied().unwrap_or(id)),
        Type::Array(id) if matches!(types.innermost(ty), Type::Struct(_)) => {
            let array = types[id];
            let element = with_structs(types, array.element, kept);
            types.array_of(element, array.length)
        }
        _ => ty,
    }
}

/// What two stages' declarations of one thing have in common.
#[derive(PartialEq, Eq, Hash)]
enum Key {
    Uniform(Name),
    Slot(u32, u32),
    Varying(Name),
    Location(u32),
    Constant(Name),
    Override(u32),
}

struct Merger<'a> {
    program: &'a mut Program,
    diagnostics: &'a mut Diagnostics,
    boundary: Boundary,
    is_vulkan: bool,
    /// The vertex stage's variable for each of the fragment stage's that goes.
    kept: FxHashMap<VariableId, VariableId>,
}

impl Merger<'_> {
    fn blocks(&mut self) {
        let mut first: FxHashMap<Key, BufferId> = FxHashMap::default();
        for id in self.program.buffers.ids() {
            let buffer = &self.program[id];
            let key = match (buffer.kind, buffer.binding) {
                (BufferKind::Loose, _) => continue,
                (BufferKind::PushConstant, _) => Key::Uniform(Name::default()),
                (_, Some(binding)) if self.is_vulkan => Key::Slot(buffer.group, binding),
                _ => Key::Uniform(buffer.name.clone()),
            };
            if id.index() < self.boundary.buffers {
                first.insert(key, id);
            } else if let Some(&old) = first.get(&key) {
                self.block(old, id);
            }
        }
    }

    /// Vulkan lets each stage declare only the bytes that it reads, so members are matched by offset.
    fn block(&mut self, old: BufferId, new: BufferId) {
        let places = |id: BufferId| -> Vec<_> {
            let offsets = layout::of_buffer(self.program, id).offsets;
            offsets.into_iter().zip(self.program[id].members.clone()).collect()
        };
        let (old_places, new_places) = (places(old), places(new));
        let by_offset: FxHashMap<u32, VariableId> = old_places.iter().copied().collect();
        let mut all = old_places;
        for (offset, member) in new_places {
            match by_offset.get(&offset) {
                Some(&same) if self.program[same].ty == self.program[member].ty => {
                    self.kept.insert(member, same);
                }
                _ => all.push((offset, member)),
            }
        }
        all.sort();
        let end = |&(offset, id): &(u32, VariableId)| {
            let rules = Rules::of(self.program, id);
            offset.saturating_add(
                layout::extent(&self.program.types, self.program[id].ty, rules).size,
            )
        };
        if all.windows(2).any(|pair| end(&pair[0]) > pair[1].0) {
            let buffer = &self.program[new];
            self.diagnostics.error(
                buffer.span,
                format!("`{}` has other members in the vertex shader", buffer.name),
            );
            return;
        }
        if all.len() > by_offset.len() {
            for &(offset, member) in &all {
                if let Storage::Uniform(uniform) = &mut self.program[member].storage {
                    (uniform.buffer, uniform.offset) = (old, Some(offset));
                }
            }
            self.program[old].members = all.into_iter().map(|(_, member)| member).collect();
        }
        let Some(gone) = self.program.buffers.remove(new) else { return };
        let buffer = &mut self.program[old];
        buffer.binding = buffer.binding.or(gone.binding);
        if buffer.kind != gone.kind && matches!(gone.kind, BufferKind::Storage(_)) {
            buffer.kind = BufferKind::Storage(shaderport_ir::Access::ReadWrite);
        }
    }

    /// The ways in which the other stage may name it, the strongest first.
    fn keys(&self, variable: &Variable) -> Vec<Key> {
        let name = variable.name.clone();
        match &variable.storage {
            _ if !variable.span.is_users() => Vec::new(),
            Storage::Uniform(it)
                if self
                    .program
                    .buffers
                    .get(it.buffer)
                    .is_some_and(|it| it.kind == BufferKind::Loose) =>
            {
                vec![Key::Uniform(name)]
            }
            Storage::Resource(it) => match it.binding.filter(|_| self.is_vulkan) {
                Some(binding) => vec![Key::Slot(it.group, binding)],
                None => vec![Key::Uniform(name)],
            },
            Storage::Varying(it) => {
                it.location.map(Key::Location).into_iter().chain([Key::Varying(name)]).collect()
            }
            Storage::Constant => vec![Key::Constant(name)],
            Storage::Override { id } => vec![Key::Override(*id)],
            _ => Vec::new(),
        }
    }

    fn globals(&mut self) {
        let fragment = Usage::of_stage(self.program, Stage::Fragment);
        let mut first: FxHashMap<Key, VariableId> = FxHashMap::default();
        for id in self.program.globals().map(|(id, _)| id).collect::<Vec<_>>() {
            let keys = self.keys(&self.program[id]);
            if id.index() < self.boundary.variables {
                first.extend(keys.into_iter().map(|key| (key, id)));
                continue;
            }
            match (keys.iter().find_map(|key| first.get(key)), keys.last()) {
                (Some(&old), _) => self.global(old, id, &fragment),
                (None, Some(Key::Varying(name))) if fragment.uses(id) => {
                    let error = Diagnostic::error(
                        self.program[id].span,
                        format!("the vertex shader has no output `{name}`"),
                    );
                    self.diagnostics.fail(error.with_help(
                        "stages are linked by name, or by `location` where both give one",
                    ));
                }
                (None, Some(Key::Varying(_))) => _ = self.program.variables.remove(id),
                (None, _) => {}
            }
        }
    }

    fn global(&mut self, old: VariableId, new: VariableId, fragment: &Usage) {
        let Variable { name, ty, storage, constant, span, .. } = self.program[new].clone();
        let kept = &self.program[old];
        if storage == Storage::Constant {
            self.kept.extend((kept.ty == ty && kept.constant == constant).then_some((new, old)));
            return;
        }
        let Some(common) = common_type(&self.program.types, kept.ty, ty) else {
            if matches!(storage, Storage::Varying(_)) && !fragment.uses(new) {
                self.program.variables.remove(new);
            } else {
                self.diagnostics
                    .error(span, format!("`{name}` has another type in the vertex shader"));
            }
            return;
        };
        self.program[old].ty = common;
        match (&mut self.program[old].storage, storage) {
            // The fragment stage decides how a value is interpolated.
            (Storage::Varying(old), Storage::Varying(new)) => {
                *old = shaderport_ir::Varying { location: old.location.or(new.location), ..new };
            }
            (Storage::Resource(old), Storage::Resource(new)) if old.binding.is_none() => *old = new,
            (Storage::Uniform(old), Storage::Uniform(new)) => match (&old.default, new.default) {
                (Some(first), Some(second)) if *first != second => {
                    self.diagnostics.error(
                        span,
                        format!("`{name}` has another initial value in the vertex shader"),
                    );
                }
                (None, second) => old.default = second,
                _ => {}
            },
            _ => {}
        }
        self.kept.insert(new, old);
    }

    fn redirect(self) {
        let Self { program, kept, .. } = self;
        program.edit_exprs(|program, expr| {
            if let ExprKind::Variable(id) = &mut expr.kind {
                *id = kept.get(id).copied().unwrap_or(*id);
                expr.ty = program.variables.get(*id).map_or(expr.ty, |variable| variable.ty);
            }
        });
        program.variables.retain(|id, _| !kept.contains_key(&id));
        for (_, buffer) in program.buffers.iter_mut() {
            buffer.members.retain(|member| !kept.contains_key(member));
        }
    }
}

/// An array without a size is as long as each stage's indices make it, and so may differ.
fn common_type(types: &Types, old: Type, new: Type) -> Option<Type> {
    match (old, new) {
        (Type::Array(a), Type::Array(b)) if types[a].element == types[b].element => {
            Some(if types[a].length >= types[b].length { old } else { new })
        }
        _ => (old == new).then_some(old),
    }
}
