//! Takes textures and samplers out of structs, arrays, locals and results.
//!
//! Afterwards each is a global or an `in` parameter, and is named directly wherever it is used. A
//! variable that held one is an alias, resolved here. An index that is known only at run time becomes
//! a choice between calls, one for each element.

mod expressions;
mod globals;

use rustc_hash::FxHashMap;
use shaderport_ir::{
    Direction, Expr, FunctionId, Program, Resource, Stmt, StmtKind, Storage, StructId, Type, Usage,
    Variable, VariableId,
};
use shaderport_source::{Diagnostics, Failed, Span};

/// The most textures and samplers in one variable.
const MAX_PER_VARIABLE: usize = 256;

pub(crate) fn split_samplers(
    program: &mut Program,
    diagnostics: &mut Diagnostics,
) -> Result<(), Failed> {
    let shapes = Shapes::of(program);
    if !is_needed(program, &shapes) {
        return Ok(());
    }
    globals::pass_assigned_as_parameters(program, &shapes);
    let mut splitter = Splitter {
        program,
        diagnostics,
        shapes,
        held: FxHashMap::default(),
        signatures: FxHashMap::default(),
        effects: Vec::new(),
        returned: Vec::new(),
        depth: 0,
        copies_left: expressions::MAX_COPIED_NODES,
    };
    splitter.run()
}

fn is_needed(program: &Program, shapes: &Shapes) -> bool {
    if program.variables.iter().all(|(_, variable)| shapes.count(program, variable.ty) == 0) {
        return false;
    }
    let mut chooses = false;
    for (_, function) in program.functions.iter() {
        function.body.walk_exprs(&mut |expr| {
            use shaderport_ir::ExprKind::{Construct, Variable};
            let is_direct = expr.ty.is_opaque() && matches!(expr.kind, Variable(_) | Construct(_));
            chooses |= !is_direct && shapes.count(program, expr.ty) > 0;
        });
    }
    chooses
        || program
            .variables
            .iter()
            .any(|(_, variable)| !is_final(variable) && shapes.count(program, variable.ty) > 0)
}

/// Whether it is a texture or sampler of a kind that every target has.
fn is_final(variable: &Variable) -> bool {
    variable.ty.is_opaque()
        && matches!(variable.storage, Storage::Resource(_) | Storage::Parameter(Direction::In))
}

/// For each struct, how many textures and samplers it holds, and whether it holds anything else.
struct Shapes(FxHashMap<StructId, (usize, bool)>);

impl Shapes {
    fn of(program: &Program) -> Self {
        let mut shapes = Self(FxHashMap::default());
        // A struct's members are older than it is.
        for (id, definition) in program.types.structs.iter() {
            let types = definition.members.iter().map(|member| member.ty);
            let count =
                types.clone().map(|ty| shapes.count(program, ty)).fold(0, usize::saturating_add);
            let has_data = count == 0 || types.clone().any(|ty| shapes.has_data(program, ty));
            shapes.0.insert(id, (count, has_data));
        }
        shapes
    }

    fn count(&self, program: &Program, ty: Type) -> usize {
        match ty {
            Type::Texture(_) | Type::Sampler { .. } => 1,
            Type::Struct(id) => self.0.get(&id).map_or(0, |(count, _)| *count),
            Type::Array(id) => {
                let array = program.types[id];
                let length = array.length.map_or(usize::MAX, |length| length as usize);
                self.count(program, array.element).saturating_mul(length)
            }
            _ => 0,
        }
    }

    fn has_data(&self, program: &Program, ty: Type) -> bool {
        match program.types.innermost(ty) {
            Type::Struct(id) => self.0.get(&id).is_none_or(|(_, has_data)| *has_data),
            other => !other.is_opaque(),
        }
    }
}

/// What one texture or sampler of a value is: a variable or a choice of them. `None` until it is set.
type Samplers = Vec<Option<Expr>>;

/// The textures and samplers that a variable holds at the point reached.
struct Held {
    samplers: Samplers,
    /// How many branches and loops were open where it was declared. `None` for a global.
    depth: Option<u32>,
}

/// A function as its callers wrote it, and the textures and samplers that come out of it.
struct Signature {
    parameters: Vec<SplitParameter>,
    returned: Samplers,
}

struct SplitParameter {
    direction: Direction,
    /// The parameters that now take its textures and samplers.
    inputs: Vec<VariableId>,
    /// What it holds when the function ends.
    outputs: Samplers,
}

struct Splitter<'a> {
    program: &'a mut Program,
    diagnostics: &'a mut Diagnostics,
    shapes: Shapes,
    held: FxHashMap<VariableId, Held>,
    signatures: FxHashMap<FunctionId, Signature>,
    effects: Vec<bool>,
    /// Of the function being split.
    returned: Samplers,
    depth: u32,
    copies_left: usize,
}

impl Splitter<'_> {
    fn run(&mut self) -> Result<(), Failed> {
        let usage = Usage::of(self.program, self.program.functions.ids());
        self.effects = self.program.functions_with_effects(&usage);
        for id in self.program.variables.ids() {
            if self.program[id].storage.is_global() {
                self.global(id)?;
            }
        }
        usage.functions.iter().try_for_each(|&function| self.function(function))?;
        let (program, shapes) = (&mut *self.program, &self.shapes);
        for &id in self.held.keys() {
            if !shapes.has_data(program, program[id].ty) {
                program.variables.remove(id);
            }
        }
        for (_, buffer) in program.buffers.iter_mut() {
            buffer.members.retain(|member| program.variables.get(*member).is_some());
        }
        program.buffers.retain(|_, buffer| !buffer.members.is_empty());
        for id in program.types.structs.ids() {
            let mut members = std::mem::take(&mut program[id].members);
            members.retain(|member| shapes.has_data(program, member.ty));
            program[id].members = members;
        }
        program.types.structs.retain(|id, _| shapes.0[&id].1);
        Ok(())
    }

    fn count(&self, ty: Type) -> usize {
        self.shapes.count(self.program, ty)
    }

    fn has_data(&self, ty: Type) -> bool {
        self.shapes.has_data(self.program, ty)
    }

    fn checked_count(&mut self, ty: Type, span: Span) -> Result<usize, Failed> {
        let count = self.count(ty);
        if count <= MAX_PER_VARIABLE {
            return Ok(count);
        }
        let reason =
            format!("one variable may hold at most {MAX_PER_VARIABLE} textures and samplers");
        Err(self.diagnostics.error(span, reason))
    }

    /// Adds a variable for each texture and sampler in `whole`.
    fn add_parts(
        &mut self,
        whole: VariableId,
        storage: impl Fn(u32, &str) -> Storage,
    ) -> Vec<VariableId> {
        let Variable { name, ty, span, .. } = &self.program[whole];
        let (mut parts, span) = (Vec::new(), *span);
        self.paths(*ty, name.to_string(), &mut parts);
        let mut notes = match self.has_data(*ty) {
            true => Default::default(),
            false => std::mem::take(&mut self.program[whole].notes),
        };
        let add = |(index, (path, ty)): (u32, (String, Type))| {
            let name = path.replace(']', "").replace(['.', '['], "_");
            let part = Variable::new(name, ty, storage(index, &path));
            self.program.variables.add(Variable { span, notes: std::mem::take(&mut notes), ..part })
        };
        (0..).zip(parts).map(add).collect()
    }

    fn paths(&self, ty: Type, path: String, found: &mut Vec<(String, Type)>) {
        match ty {
            _ if self.count(ty) == 0 => {}
            Type::Struct(id) => (self.program[id].members.iter())
                .for_each(|member| self.paths(member.ty, format!("{path}.{}", member.name), found)),
            Type::Array(id) => {
                let array = self.program.types[id];
                (0..array.length.unwrap_or(0))
                    .for_each(|index| self.paths(array.element, format!("{path}[{index}]"), found));
            }
            _ => found.push((path, ty)),
        }
    }

    fn reads(&self, parts: &[VariableId]) -> Samplers {
        parts.iter().map(|part| Some(self.program.read(*part))).collect()
    }

    fn global(&mut self, id: VariableId) -> Result<(), Failed> {
        let count = self.checked_count(self.program[id].ty, self.program[id].span)?;
        let mut initializer = self.program[id].initializer.take();
        if count == 0 || is_final(&self.program[id]) {
            initializer.iter_mut().try_for_each(|value| self.plain(value))?;
            self.program[id].initializer = initializer;
            return Ok(());
        }
        let whole = match &self.program[id].storage {
            Storage::Resource(resource) => Some((**resource).clone()),
            Storage::Uniform(uniform) => {
                Some(Resource { group: self.program[uniform.buffer].group, ..Resource::default() })
            }
            _ => None,
        };
        let samplers = match (whole, initializer) {
            (Some(whole), _) => {
                let parts = self.add_parts(id, |index, path| part_of(&whole, index, path));
                self.reads(&parts)
            }
            (None, Some(value)) => {
                let split = self.split(value)?;
                self.program[id].initializer = split.data;
                split.samplers
            }
            (None, None) => vec![None; count],
        };
        self.held.insert(id, Held { samplers, depth: None });
        Ok(())
    }

    fn function(&mut self, id: FunctionId) -> Result<(), Failed> {
        let written = std::mem::take(&mut self.program[id].parameters);
        let mut parameters = Vec::new();
        for &parameter in &written {
            parameters.push(self.parameter(id, parameter)?);
        }
        let result = self.program[id].result;
        self.returned = vec![None; self.checked_count(result, self.program[id].span)?];
        let mut body = std::mem::take(&mut self.program[id].body);
        self.statements(&mut body.statements)?;
        self.program[id].body = body;
        if !self.has_data(result) {
            self.program[id].result = Type::Void;
        }
        for (split, parameter) in parameters.iter_mut().zip(written) {
            split.outputs =
                self.held.get(&parameter).map_or(Vec::new(), |held| held.samplers.clone());
        }
        let returned = std::mem::take(&mut self.returned);
        self.signatures.insert(id, Signature { parameters, returned });
        Ok(())
    }

    fn parameter(
        &mut self,
        function: FunctionId,
        id: VariableId,
    ) -> Result<SplitParameter, Failed> {
        let Variable { ty, span, .. } = self.program[id];
        let direction = match self.program[id].storage {
            Storage::Parameter(direction) => direction,
            _ => Direction::In,
        };
        let count = self.checked_count(ty, span)?;
        let mut inputs = Vec::new();
        if count > 0 {
            let mut samplers = vec![None; count];
            if direction != Direction::Out {
                inputs = self.add_parts(id, |_, _| Storage::Parameter(Direction::In));
                samplers = self.reads(&inputs);
            }
            self.held.insert(id, Held { samplers, depth: Some(0) });
        }
        let data = self.has_data(ty).then_some(id);
        self.program[function].parameters.extend(data.iter().chain(&inputs));
        Ok(SplitParameter { direction, inputs, outputs: Vec::new() })
    }

    fn statements(&mut self, statements: &mut Vec<Stmt>) -> Result<(), Failed> {
        for mut statement in std::mem::take(statements) {
            if self.statement(&mut statement, statements)? {
                statements.push(statement);
            }
        }
        Ok(())
    }

    /// Returns whether anything is left of the statement. What must run first is added to `earlier`.
    fn statement(&mut self, statement: &mut Stmt, earlier: &mut Vec<Stmt>) -> Result<bool, Failed> {
        match &mut statement.kind {
            StmtKind::Declare(id, value) if self.count(self.program[*id].ty) > 0 => {
                let ty = self.program[*id].ty;
                let samplers = vec![None; self.checked_count(ty, statement.span)?];
                self.held.insert(*id, Held { samplers, depth: Some(self.depth) });
                if let Some(whole) = value.take() {
                    let split = self.split(whole)?;
                    self.store(&self.program.read(*id).at(statement.span), split.samplers)?;
                    earlier.extend(split.effect.map(Stmt::from));
                    *value = split.data;
                }
                return Ok(self.has_data(ty));
            }
            StmtKind::Return(value) if !self.returned.is_empty() => {
                if let Some(whole) = value.take() {
                    let split = self.split(whole)?;
                    self.record_result(split.samplers, statement.span)?;
                    earlier.extend(split.effect.map(Stmt::from));
                    *value = split.data;
                }
                return Ok(true);
            }
            StmtKind::Expr(expr) if self.count(expr.ty) > 0 => {
                let split = self.split(expr.take())?;
                let Some(rest) = split.data.or(split.effect) else { return Ok(false) };
                *expr = rest;
                return Ok(true);
            }
            _ => {}
        }
        let branches = u32::from(!matches!(statement.kind, StmtKind::Block(_)));
        let in_loop = u32::from(matches!(statement.kind, StmtKind::Loop(_)));
        let mut outcome = Ok(());
        self.depth += in_loop;
        statement.exprs_mut(|expr| outcome = outcome.and_then(|()| self.plain(expr)));
        self.depth += branches - in_loop;
        statement.lists_mut(|list| outcome = outcome.and_then(|()| self.statements(list)));
        self.depth -= branches;
        outcome.map(|()| true)
    }

    fn record_result(&mut self, samplers: Samplers, span: Span) -> Result<(), Failed> {
        for (known, sampler) in self.returned.iter_mut().zip(samplers) {
            let variable = sampler.as_ref().and_then(expressions::variable);
            let is_other = known.as_ref().is_some_and(|old| expressions::variable(old) != variable);
            if sampler.is_some() && (variable.is_none() || is_other) {
                let reason = "a function must always return the same texture";
                return Err(self.diagnostics.error(span, reason));
            }
            *known = known.take().or(sampler);
        }
        Ok(())
    }
}

/// The elements of an array take the units that follow its own.
fn part_of(whole: &Resource, index: u32, path: &str) -> Storage {
    let mut part = whole.clone();
    part.feed.aliases = vec![path.to_owned()];
    part.feed.unit = whole.feed.unit.map(|first| first + index);
    if index > 0 {
        (part.binding, part.sampler_binding) = (None, None);
    }
    Storage::Resource(Box::new(part))
}
