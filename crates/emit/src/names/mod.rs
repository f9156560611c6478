//! The names of things in the printed code.
//!
//! Everything keeps its source name unless the language reserves it or a use would find something else
//! by it. Then the engine's or compiler's name gives way to the user's, and an inner one to an outer.

mod scopes;
mod words;

use rustc_hash::{FxHashMap, FxHashSet};
use shaderport_ir::{
    BufferId, BufferKind, FunctionId, Program, Storage, StructId, Type, VariableId,
};
use shaderport_source::{Name, Span};

use self::scopes::Scopes;
use self::words::Word;
use crate::rewrite::is_separate;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Language {
    Wgsl,
    Glsl,
}

/// Something that is declared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Item {
    Struct(StructId),
    /// A buffer's block, or its struct in WGSL.
    Block(BufferId),
    /// The name by which expressions reach a buffer.
    Instance(BufferId),
    Variable(VariableId),
    Function(FunctionId),
}

/// A value for each item of one program.
#[derive(Clone, Default)]
struct Table<T> {
    values: Vec<T>,
    starts: [usize; 4],
}

#[derive(Default)]
pub(crate) struct Names {
    /// Empty for what has no name.
    items: Table<Name>,
    members: FxHashMap<StructId, Vec<Name>>,
}

impl Names {
    /// Of everything in `outline`, and all that is declared inside it. In GLSL, `interface` has settled some.
    pub(crate) fn of(
        program: &Program,
        language: Language,
        outline: &[Item],
        interface: Option<&Self>,
    ) -> Self {
        let mut namer = Namer::new(program, language, interface);
        namer.claim_globals(outline, false);
        let functions = outline
            .iter()
            .filter_map(|item| if let Item::Function(id) = item { Some(*id) } else { None });
        let renamed: Vec<_> = functions
            .map(|function| {
                namer.scopes.follow(program, language, function, &mut namer.names.items)
            })
            .collect();
        namer.finish(&renamed)
    }

    /// Of uniforms, textures, attributes and varyings.
    pub(crate) fn glsl_interface(program: &Program) -> Self {
        let is_whole = |id: VariableId| match program[id].ty {
            Type::Sampler { .. } => false,
            ty => !is_separate(ty) && !is_in_block(program, id, Language::Glsl),
        };
        let blocks = program.buffers.iter().filter(|(_, it)| it.kind != BufferKind::Loose);
        let outline: Vec<_> =
            (program.globals().map(|(id, _)| id).filter(|&id| is_whole(id)).map(Item::Variable))
                .chain(blocks.map(|(id, _)| Item::Block(id)))
                .chain(program.types.structs.iter().map(|(id, _)| Item::Struct(id)))
                .chain(program.functions.iter().map(|(id, _)| Item::Function(id)))
                .collect();
        let mut namer = Namer::new(program, Language::Glsl, None);
        namer.claim_globals(&outline, true);
        namer.finish(&[])
    }

    pub(crate) fn item(&self, item: Item) -> &str {
        &self.items[item]
    }

    /// A member of a block is named without the block or its instance.
    pub(crate) fn variable(&self, id: VariableId) -> &str {
        self.item(Item::Variable(id))
    }

    pub(crate) fn block(&self, id: BufferId) -> &str {
        self.item(Item::Block(id))
    }

    pub(crate) fn member(&self, id: StructId, index: usize) -> &str {
        &self.members[&id][index]
    }
}

impl Item {
    pub(crate) fn span(self, program: &Program) -> Span {
        match self {
            Self::Struct(id) => program[id].span,
            Self::Block(id) => program[id].span,
            Self::Instance(id) => {
                program[id].instance.as_ref().map_or(Span::NONE, |_| program[id].span)
            }
            Self::Variable(id) => program[id].span,
            Self::Function(id) => program[id].span,
        }
    }
}

/// Whether it is declared as a member of its buffer.
pub(crate) fn is_in_block(program: &Program, id: VariableId, language: Language) -> bool {
    program[id].storage.uniform().is_some_and(|it| is_block(program, it.buffer, language))
}

/// Whether it is declared as a whole. In WGSL, an engine's only uniform of a group stands alone.
pub(crate) fn is_block(program: &Program, id: BufferId, language: Language) -> bool {
    match (program[id].kind, &program[id].members[..]) {
        (_, []) => false,
        (BufferKind::Loose, _) if language == Language::Glsl => false,
        (BufferKind::Loose, [only]) => program[*only].span.is_users(),
        _ => true,
    }
}

/// The buffer through whose instance name a variable is reached.
pub(crate) fn instance_of(
    program: &Program,
    id: VariableId,
    language: Language,
) -> Option<BufferId> {
    let buffer = program[id].storage.uniform()?.buffer;
    has_instance(program, buffer, language).then_some(buffer)
}

fn has_instance(program: &Program, id: BufferId, language: Language) -> bool {
    is_block(program, id, language)
        && (language == Language::Wgsl || program[id].instance.is_some())
}

struct Namer<'a> {
    program: &'a Program,
    language: Language,
    interface: Option<&'a Names>,
    names: Names,
    scopes: Scopes,
    globals: Vec<Item>,
}

impl<'a> Namer<'a> {
    fn new(program: &'a Program, language: Language, interface: Option<&'a Names>) -> Self {
        let names = Names { items: Table::new(program), members: FxHashMap::default() };
        Self {
            program,
            language,
            interface,
            names,
            scopes: Scopes::new(program),
            globals: Vec::new(),
        }
    }

    /// With `blind`, no body is looked at, so no built-in function may be hidden.
    fn claim_globals(&mut self, outline: &[Item], blind: bool) {
        let (program, language) = (self.program, self.language);
        for &item in outline {
            match item {
                Item::Variable(id) if matches!(program[id].storage, Storage::System(_)) => continue,
                Item::Struct(id) => {
                    let members =
                        program[id].members.iter().map(|member| (&member.name, member.span));
                    self.names.members.insert(id, member_names(language, members.collect()));
                }
                Item::Block(id) if has_instance(program, id, language) => {
                    let members = &program[id].members;
                    let wanted = members.iter().map(|&id| (&program[id].name, program[id].span));
                    for (&member, name) in
                        members.iter().zip(member_names(language, wanted.collect()))
                    {
                        self.names.items[Item::Variable(member)] = name;
                    }
                    self.globals.push(Item::Instance(id));
                }
                Item::Block(id) => {
                    self.globals.extend(program[id].members.iter().copied().map(Item::Variable))
                }
                _ => {}
            }
            self.globals.push(item);
        }
        let mut claims: Vec<_> =
            self.globals.iter().map(|&item| (self.fixed_name(item), item)).collect();
        claims.sort_by_cached_key(|(fixed, item)| {
            (fixed.is_none(), !item.span(program).is_users(), !self.is_interface(*item))
        });
        for (fixed, item) in claims {
            let is_fixed = fixed.is_some();
            let name = fixed.unwrap_or_else(|| self.wanted_name(item));
            let is_function = matches!(item, Item::Function(_));
            let is_refused = match words::classify(language, &name) {
                Word::Free => {
                    language == Language::Glsl && is_function && words::is_glsl_noise(&name)
                }
                // GLSL ES has its built-in functions in the global scope.
                Word::Function => blind || language == Language::Glsl,
                Word::Predeclared | Word::Keyword => true,
            };
            self.scopes.declare_global(
                program,
                language,
                item,
                &name,
                is_fixed,
                is_refused && !is_fixed,
            );
            self.names.items[item] = name;
        }
    }

    fn is_interface(&self, item: Item) -> bool {
        match item {
            Item::Variable(id) => matches!(
                self.program[id].storage,
                Storage::Uniform(_)
                    | Storage::Resource(_)
                    | Storage::Attribute(_)
                    | Storage::Varying(_)
            ),
            Item::Function(_) => false,
            Item::Struct(_) | Item::Block(_) | Item::Instance(_) => true,
        }
    }

    fn fixed_name(&self, item: Item) -> Option<Name> {
        if let Some(entry) =
            self.program.entry_points.iter().find(|it| Item::Function(it.function) == item)
        {
            return Some(
                if self.language == Language::Wgsl { entry.stage.entry_name() } else { "main" }
                    .into(),
            );
        }
        let settled = self.interface.filter(|_| self.is_interface(item))?.items.get(item)?;
        (!settled.is_empty()).then(|| settled.clone())
    }

    fn wanted_name(&self, item: Item) -> Name {
        let program = self.program;
        let name = match item {
            Item::Struct(id) => program[id].name.clone(),
            Item::Block(id) => program[id].name.clone(),
            Item::Instance(id) => {
                program[id].instance.clone().unwrap_or_else(|| snake_case(&program[id].name).into())
            }
            Item::Variable(id) => program[id].name.clone(),
            Item::Function(id) => program[id].name.clone(),
        };
        legal(self.language, &name)
    }

    /// Finds new names for what gave way. `locals` are those of each function.
    fn finish(mut self, locals: &[Vec<VariableId>]) -> Names {
        let language = self.language;
        let globals: Vec<_> =
            self.globals.iter().copied().filter(|&item| self.scopes.gave_way(item)).collect();
        let mut fresh = Fresh::default();
        for item in globals {
            let overload = match item {
                Item::Function(id) => self.overload_name(id),
                _ => None,
            };
            let name = &mut self.names.items[item];
            *name = fresh.name(language, name, overload, |name| self.scopes.has_seen(name));
        }
        for locals in locals.iter().filter(|locals| !locals.is_empty()) {
            let mut own = Fresh::default();
            for &local in locals {
                let name = &mut self.names.items[Item::Variable(local)];
                *name = own.name(language, name, None, |name| {
                    self.scopes.has_seen(name) || fresh.given.contains(name)
                });
            }
        }
        self.names
    }

    /// `noise_vec3`, for a function that shares its name with another.
    fn overload_name(&self, id: FunctionId) -> Option<Name> {
        let (program, name) = (self.program, &self.names.items[Item::Function(id)]);
        let Some(Item::Function(holder)) = self.scopes.global(name) else { return None };
        let types =
            |id: FunctionId| program[id].parameters.iter().map(|&parameter| program[parameter].ty);
        let others = types(holder).map(Some).chain(std::iter::repeat(None));
        let (differing, _) = types(id).zip(others).find(|(own, other)| Some(*own) != *other)?;
        let label = crate::print::glsl_type_name(differing)?;
        Some(format!("{}_{label}", name.trim_end_matches('_')).into())
    }
}

/// Makes up names that nothing else has.
#[derive(Default)]
struct Fresh {
    given: FxHashSet<Name>,
    /// The last number tried, by stem.
    numbers: FxHashMap<Name, u32>,
}

impl Fresh {
    fn name(
        &mut self,
        language: Language,
        old: &Name,
        preferred: Option<Name>,
        is_taken: impl Fn(&str) -> bool,
    ) -> Name {
        let stem = old.trim_end_matches('_');
        let is_reserved = words::classify(language, old) != Word::Free || words::is_glsl_noise(old);
        let mut candidate = preferred.or_else(|| is_reserved.then(|| format!("{stem}_").into()));
        loop {
            if let Some(name) =
                candidate.filter(|name| !is_taken(name) && self.given.insert(name.clone()))
            {
                return name;
            }
            let number = self.numbers.entry(old.clone()).or_insert(1);
            *number += 1;
            candidate = Some(format!("{stem}_{number}").into());
        }
    }
}

fn legal(language: Language, name: &Name) -> Name {
    words::repaired(language, name).map_or_else(|| name.clone(), Name::from)
}

fn member_names(language: Language, members: Vec<(&Name, Span)>) -> Vec<Name> {
    let mut names: Vec<Name> = members.iter().map(|(name, _)| legal(language, name)).collect();
    let mut order: Vec<usize> = (0..names.len()).collect();
    order.sort_by_key(|&index| !members[index].1.is_users());
    let mut taken = FxHashSet::default();
    // glslang reads `.length` as the method whatever is before it.
    let is_refused = |name: &Name| {
        words::classify(language, name) == Word::Keyword
            || language == Language::Glsl && name == "length"
    };
    order.retain(|&index| is_refused(&names[index]) || !taken.insert(names[index].clone()));
    let mut fresh = Fresh::default();
    for index in order {
        names[index] = fresh.name(language, &names[index], None, |name| taken.contains(name));
    }
    names
}

fn snake_case(name: &str) -> String {
    let mut snake = String::new();
    let mut after_lowercase = false;
    for letter in name.chars() {
        if letter.is_ascii_uppercase() && after_lowercase {
            snake.push('_');
        }
        after_lowercase = letter.is_ascii_lowercase();
        snake.push(letter.to_ascii_lowercase());
    }
    if snake == name { snake + "_buffer" } else { snake }
}

impl<T: Clone + Default> Table<T> {
    fn new(program: &Program) -> Self {
        let blocks = program.types.structs.id_limit();
        let instances = blocks + program.buffers.id_limit();
        let variables = instances + program.buffers.id_limit();
        let functions = variables + program.variables.id_limit();
        let values = vec![T::default(); functions + program.functions.id_limit()];
        Self { values, starts: [blocks, instances, variables, functions] }
    }
}

impl<T> Table<T> {
    /// Its place, and the end of the places of its kind.
    fn locate(&self, item: Item) -> (usize, usize) {
        let [blocks, instances, variables, functions] = self.starts;
        match item {
            Item::Struct(id) => (id.index(), blocks),
            Item::Block(id) => (blocks + id.index(), instances),
            Item::Instance(id) => (instances + id.index(), variables),
            Item::Variable(id) => (variables + id.index(), functions),
            Item::Function(id) => (functions + id.index(), self.values.len()),
        }
    }

    /// `None` for an item that is newer than the table.
    fn get(&self, item: Item) -> Option<&T> {
        let (place, end) = self.locate(item);
        self.values[..end].get(place)
    }
}

impl<T> std::ops::Index<Item> for Table<T> {
    type Output = T;

    fn index(&self, item: Item) -> &T {
        &self.values[self.locate(item).0]
    }
}

impl<T> std::ops::IndexMut<Item> for Table<T> {
    fn index_mut(&mut self, item: Item) -> &mut T {
        let place = self.locate(item).0;
        &mut self.values[place]
    }
}
