//! Turns a Cg entry function, with parameters and a result, into one that reads and writes globals.
//!
//! A parameter that is only read, or only written, is replaced by its global. Others become locals,
//! which are filled at the start or copied out before each `return`.

use rustc_hash::{FxHashMap, FxHashSet};
use shaderport_ir::{
    Block, Builtin, Direction, Expr, ExprKind, FunctionId, MATERIAL_GROUP, Number, Program,
    Resource, Stage, Stmt, StmtKind, Storage, Type, Usage, Value, Variable, VariableId,
};
use shaderport_source::{Diagnostic, Diagnostics, Failed, Notes};

use super::ports::{Destination, Ports, fitted};
use super::semantic::Semantic;
use super::signature::{Leaf, Root, Shape};
use super::{Parameter, states};

/// What is bound to one entry function, or to the globals that all of a file's entries share.
#[derive(Default)]
pub(super) struct Interface {
    pub roots: Vec<Root>,
    pub leaves: Vec<Leaf>,
    /// The values of uniform parameters that have one.
    pub defaults: FxHashMap<VariableId, Value>,
}

pub(super) struct Binder<'a> {
    program: &'a mut Program,
    diagnostics: &'a mut Diagnostics,
    interface: &'a Interface,
    is_pair: bool,
    is_used: Vec<bool>,
    /// Roots that are used as a whole, and not only part by part.
    used_whole: FxHashSet<VariableId>,
    /// For each leaf, what reading it gives.
    inputs: Vec<Option<Expr>>,
    outputs: Vec<Option<Destination>>,
    parameters: Vec<Parameter>,
}

/// What takes the place of a root.
enum Replacement<'a> {
    Inputs(&'a Shape),
    Outputs(&'a Shape),
    Copy(VariableId),
}

impl<'a> Binder<'a> {
    pub(super) fn new(
        program: &'a mut Program,
        interface: &'a Interface,
        diagnostics: &'a mut Diagnostics,
    ) -> Self {
        let count = interface.leaves.len();
        let mut binder = Self {
            program,
            diagnostics,
            interface,
            is_pair: false,
            is_used: vec![false; count],
            used_whole: FxHashSet::default(),
            inputs: vec![None; count],
            outputs: std::iter::repeat_with(|| None).take(count).collect(),
            parameters: Vec::new(),
        };
        binder.find_uses();
        binder
    }

    /// Binds globals that are uniforms, and gives the ones that the host can set.
    pub(super) fn bind_uniforms(mut self) -> Vec<Parameter> {
        let usage = Usage::of(self.program, self.program.functions.ids());
        self.add_uniforms();
        self.replace_roots(&usage);
        self.parameters
    }

    /// Binds an entry function, and gives the uniforms that the host can set.
    pub(super) fn bind_entry(
        mut self,
        function: FunctionId,
        stage: Stage,
        ports: &mut Ports,
    ) -> Result<Vec<Parameter>, Failed> {
        let usage = Usage::of(self.program, [function]);
        self.is_pair = ports.is_pair;
        self.add_uniforms();
        self.add_inputs(stage, ports);
        self.add_outputs(stage, ports).map_err(|error| self.diagnostics.fail(error))?;
        self.program[function].parameters.clear();
        let (opening, closing) = self.replace_roots(&usage);
        let mut body = std::mem::take(&mut self.program[function].body);
        if let Some(result) = self.interface.roots.iter().find(|root| root.variable.is_none()) {
            body.rebuild(&mut |statement, out| self.store_result(&result.shape, statement, out));
        }
        before_exits(&mut body, &closing);
        body.statements.splice(0..0, opening);
        self.program[function].body = body;
        self.program[function].result = Type::Void;
        Ok(self.parameters)
    }

    fn find_uses(&mut self) {
        let roots = self.interface.roots.iter();
        let shapes: FxHashMap<_, _> =
            roots.filter_map(|root| Some((root.variable?, &root.shape))).collect();
        let (is_used, used_whole) = (&mut self.is_used, &mut self.used_whole);
        let mut note = |expr: &Expr| {
            let Some(part) = part_named(expr, &|id| shapes.get(&id).copied()) else { return false };
            is_used[part.leaves()].fill(true);
            used_whole.extend(expr.root().filter(|_| matches!(part, Shape::Parts(..))));
            true
        };
        for (_, function) in self.program.functions.iter() {
            function.body.walk_statements(&mut |statement| {
                statement.exprs(|expr| visit_until(expr, &mut note))
            });
        }
        for (_, variable) in self.program.variables.iter() {
            variable.initializer.iter().for_each(|value| visit_until(value, &mut note));
        }
    }

    fn add_uniforms(&mut self) {
        for root in &self.interface.roots {
            let Some(whole) = root.variable else { continue };
            let uniform = self.program[whole].storage.uniform();
            let default = uniform.and_then(|uniform| uniform.default.clone());
            let default = default.or_else(|| self.interface.defaults.get(&whole).cloned());
            let mut offset = 0;
            for index in root.shape.leaves() {
                let leaf = &self.interface.leaves[index];
                let is_whole = matches!(root.shape, Shape::Leaf(_));
                let size = self.program.types.components(leaf.ty);
                let default = default.as_ref().and_then(|all| all.get(offset..offset + size));
                offset += size;
                if leaf.is_uniform && (is_whole || self.is_used[index] || !leaf.ty.is_opaque()) {
                    let id = self.add_uniform(leaf, is_whole.then_some(whole), default);
                    self.inputs[index] = Some(self.program.read(id));
                }
            }
        }
    }

    fn add_uniform(
        &mut self,
        leaf: &Leaf,
        whole: Option<VariableId>,
        default: Option<&[Number]>,
    ) -> VariableId {
        let id = whole.unwrap_or_else(|| {
            let name = leaf.path.replace(']', "").replace(['.', '['], "_");
            let variable = Variable::new(name, leaf.ty, Storage::Private);
            self.program.variables.add(Variable {
                span: leaf.span,
                notes: leaf.notes.clone(),
                ..variable
            })
        });
        let alias = whole.is_none().then(|| leaf.path.clone());
        if leaf.ty.is_opaque() {
            let mut resource = Resource { group: MATERIAL_GROUP, ..Resource::default() };
            resource.feed.sampler = leaf.sampler.unwrap_or(states::DEFAULT_SAMPLER);
            resource.feed.unit = leaf.binding.unit;
            resource.feed.aliases.extend(alias);
            self.program[id].storage = Storage::Resource(Box::new(resource));
        } else {
            let host = leaf.binding.host.clone();
            let group = if host.is_some() { shaderport_ir::OBJECT_GROUP } else { MATERIAL_GROUP };
            let uniform = self.program.make_uniform(id, group);
            uniform.host = host;
            uniform.default = default.map(<[Number]>::to_vec);
            uniform.source_type = leaf.source_type.clone();
            uniform.scene_name = alias.map(Into::into);
        }
        if let Some(state) = &leaf.binding.unknown_state {
            let reason = format!(
                "`{state}` has no value here, so `{}` is a uniform to be set by name",
                leaf.path
            );
            self.diagnostics.warn(leaf.span, reason);
        }
        self.parameters.push(Parameter {
            path: leaf.path.clone(),
            variable: id,
            register: leaf.binding.register,
        });
        id
    }

    /// The varying leaves that go one way, each with its semantic. One without takes the first of
    /// `free_name` that no other has.
    fn semantics(
        &self,
        skipped: Direction,
        free_name: &'static str,
        canonical: fn(&Semantic) -> Semantic,
    ) -> Vec<(usize, Semantic)> {
        let leaves = &self.interface.leaves;
        let roots = self.interface.roots.iter().filter(|root| root.direction != skipped);
        let indices =
            roots.flat_map(|root| root.shape.leaves()).filter(|&index| !leaves[index].is_uniform);
        let stated = |index: usize| leaves[index].binding.semantic.as_ref().map(canonical);
        let taken: FxHashSet<_> = indices.clone().filter_map(stated).collect();
        let mut free = (0..)
            .map(|index| canonical(&Semantic::new(free_name, index)))
            .filter(|one| !taken.contains(one));
        indices.filter_map(|index| Some((index, stated(index).or_else(|| free.next())?))).collect()
    }

    fn add_inputs(&mut self, stage: Stage, ports: &mut Ports) {
        let leaves = &self.interface.leaves;
        for root in self.interface.roots.iter().filter(|root| root.direction == Direction::InOut) {
            self.is_used[root.shape.leaves()].fill(true);
        }
        let mut inputs = match stage {
            Stage::Vertex => self.semantics(Direction::Out, "ATTR", Semantic::as_vertex_input),
            _ => self.semantics(Direction::Out, "TEXCOORD", Semantic::as_varying),
        };
        inputs.retain(|(index, _)| self.is_used[*index]);
        let mut widest = FxHashMap::<&Semantic, u8>::default();
        for (index, semantic) in &inputs {
            let width = widest.entry(semantic).or_default();
            *width = leaves[*index].ty.width().unwrap_or(4).max(*width);
        }
        for (index, semantic) in &inputs {
            let leaf = &leaves[*index];
            self.inputs[*index] = Some(match stage {
                Stage::Vertex => ports.vertex_input(self.program, semantic, leaf, widest[semantic]),
                _ => ports.fragment_input(self.program, semantic, leaf, self.diagnostics),
            });
        }
    }

    fn add_outputs(&mut self, stage: Stage, ports: &mut Ports) -> Result<(), Diagnostic> {
        let free_name = if stage == Stage::Vertex { "TEXCOORD" } else { "COLOR" };
        let results = self.interface.roots.iter().filter(|root| root.variable.is_none());
        results.for_each(|result| self.is_used[result.shape.leaves()].fill(true));
        for (index, semantic) in self.semantics(Direction::In, free_name, Semantic::as_varying) {
            let leaf = &self.interface.leaves[index];
            self.outputs[index] = match stage {
                _ if !self.is_used[index] => None,
                Stage::Vertex => ports.vertex_output(self.program, &semantic, leaf),
                _ => Some(ports.fragment_output(self.program, &semantic, leaf)?),
            };
        }
        // Each clip distance lengthens the one array that holds them all.
        for destination in self.outputs.iter_mut().flatten() {
            destination.place.walk_mut(&mut |expr| {
                if let ExprKind::Variable(id) = expr.kind {
                    expr.ty = self.program[id].ty;
                }
            });
        }
        Ok(())
    }

    /// Returns the statements that start the entry, and those that run before it returns.
    fn replace_roots(&mut self, usage: &Usage) -> (Vec<Stmt>, Vec<Stmt>) {
        let (mut opening, mut closing) = (Vec::new(), Vec::new());
        let (mut in_bodies, mut in_initializers) = (FxHashMap::default(), FxHashMap::default());
        let mut copies = FxHashSet::default();
        for root in &self.interface.roots {
            let Some(id) = root.variable else { continue };
            in_initializers.insert(id, Replacement::Inputs(&root.shape));
            let replacement = match root.direction {
                Direction::In if !usage.writes(id) && self.reads_well_in_place(id, &root.shape) => {
                    Replacement::Inputs(&root.shape)
                }
                Direction::Out if self.can_be_written_in_place(id, &root.shape) => {
                    let clamped = self.outputs[root.shape.leaves()]
                        .iter()
                        .flatten()
                        .filter(|output| output.is_clamped);
                    closing.extend(clamped.map(|output| stored(output, output.place.clone())));
                    Replacement::Outputs(&root.shape)
                }
                _ => {
                    let copy = self.add_copy(id, root, &mut opening);
                    copies.insert(copy);
                    if root.direction != Direction::In {
                        self.store(&root.shape, self.program.read(copy), &mut closing);
                    }
                    Replacement::Copy(copy)
                }
            };
            in_bodies.insert(id, replacement);
        }
        for id in self.program.variables.ids().into_iter().filter(|id| !copies.contains(id)) {
            if let Some(mut value) = self.program[id].initializer.take() {
                self.replace(&mut value, &in_initializers);
                self.program[id].initializer = Some(value);
            }
        }
        for id in self.program.functions.ids() {
            let mut body = std::mem::take(&mut self.program[id].body);
            body.walk_statements_mut(&mut |statement| {
                statement.exprs_mut(|expr| self.replace(expr, &in_bodies))
            });
            self.program[id].body = body;
        }
        self.remove_roots();
        (opening, closing)
    }

    /// Removes the variables that were replaced. One that became a uniform stays.
    fn remove_roots(&mut self) {
        for root in &self.interface.roots {
            let is_kept =
                matches!(root.shape, Shape::Leaf(index) if self.interface.leaves[index].is_uniform);
            let Some(id) = root.variable.filter(|_| !is_kept) else { continue };
            let buffer = self
                .program
                .variables
                .remove(id)
                .and_then(|old| Some(old.storage.uniform()?.buffer));
            if let Some(buffer) = buffer {
                self.program[buffer].members.retain(|member| *member != id);
            }
        }
    }

    /// A lone stage's varyings are named after their semantics, so a local keeps the parameter's name.
    fn reads_well_in_place(&self, id: VariableId, shape: &Shape) -> bool {
        match shape {
            Shape::Leaf(index) => self.inputs[*index].as_ref().is_none_or(|input| {
                let is_alone = |port: VariableId| {
                    !self.is_pair && matches!(self.program[port].storage, Storage::Varying(_))
                };
                matches!(input.kind, ExprKind::Variable(port) if !is_alone(port))
            }),
            Shape::Parts(..) => !self.used_whole.contains(&id),
        }
    }

    fn can_be_written_in_place(&self, id: VariableId, shape: &Shape) -> bool {
        let fits = |index: usize| {
            let place = self.outputs[index].as_ref().map(|output| &output.place);
            !self.is_used[index]
                || place.is_some_and(|place| place.ty == self.interface.leaves[index].ty)
        };
        !self.used_whole.contains(&id) && shape.leaves().all(fits)
    }

    fn add_copy(&mut self, id: VariableId, root: &Root, opening: &mut Vec<Stmt>) -> VariableId {
        let value = (root.direction != Direction::Out).then(|| self.input(&root.shape));
        let original = &self.program[id];
        let (span, is_global) = (original.span, root.is_global);
        let storage = if is_global { Storage::Private } else { Storage::Local };
        let copy = Variable { span, ..Variable::new(original.name.clone(), original.ty, storage) };
        let copy = self.program.variables.add(copy);
        let is_uniform = root.shape.leaves().all(|index| self.interface.leaves[index].is_uniform);
        match value {
            _ if !is_global => opening.push(Stmt {
                kind: StmtKind::Declare(copy, value),
                span,
                notes: Notes::default(),
            }),
            Some(value) if !is_uniform => {
                opening.push(self.program.read(copy).assign(value).at(span).into())
            }
            value => self.program[copy].initializer = value,
        }
        copy
    }

    fn input(&self, shape: &Shape) -> Expr {
        match shape {
            Shape::Leaf(index) => self.inputs[*index]
                .clone()
                .unwrap_or_else(|| Expr::zero(self.interface.leaves[*index].ty)),
            Shape::Parts(ty, parts) => {
                Expr::construct(*ty, parts.iter().map(|part| self.input(part)).collect())
            }
        }
    }

    fn replace(&self, expr: &mut Expr, replacements: &FxHashMap<VariableId, Replacement>) {
        let new = expr.root().and_then(|root| match replacements.get(&root)? {
            Replacement::Copy(copy) => {
                matches!(expr.kind, ExprKind::Variable(_)).then(|| self.program.read(*copy))
            }
            Replacement::Inputs(shape) => {
                part_named(expr, &|_| Some(shape)).map(|part| self.input(part))
            }
            Replacement::Outputs(shape) => {
                let part = part_named(expr, &|_| Some(shape))?;
                self.outputs.get(part.leaves().start)?.as_ref().map(|output| output.place.clone())
            }
        });
        if let Some(mut new) = new {
            new.walk_mut(&mut |part| part.span = expr.span);
            // The type of a sampler in a call may differ from its variable's.
            *expr = Expr { ty: expr.ty, ..new };
            return;
        }
        expr.operands_mut(|operand| self.replace(operand, replacements));
        if let ExprKind::Swizzle(base, swizzle) = &mut expr.kind
            && matches!(base.kind, ExprKind::Swizzle(..))
        {
            *expr = base.take().swizzle(*swizzle).at(expr.span);
        }
    }

    /// Writes each part of a simple `value` to its output.
    fn store(&self, shape: &Shape, value: Expr, out: &mut Vec<Stmt>) {
        match shape {
            Shape::Leaf(index) => {
                out.extend(self.outputs[*index].as_ref().map(|output| stored(output, value)))
            }
            Shape::Parts(_, parts) => (0..).zip(parts).for_each(|(position, part)| {
                self.store(part, value.clone().part(position, &self.program.types), out);
            }),
        }
    }

    /// Turns `return value;` into stores and `return;`.
    fn store_result(&mut self, shape: &Shape, mut statement: Stmt, out: &mut Vec<Stmt>) {
        let first = out.len();
        if let StmtKind::Return(returned) = &mut statement.kind
            && let Some(mut value) = returned.take()
        {
            let is_stored_once =
                matches!(shape, Shape::Leaf(index) if self.outputs[*index].is_some());
            if !is_stored_once && !value.is_simple() {
                let result = self.program.add_local("result", value.ty);
                let value = std::mem::replace(&mut value, self.program.read(result));
                out.push(StmtKind::Declare(result, Some(value)).into());
            }
            self.store(shape, value, out);
            out[first..].iter_mut().for_each(|store| store.span = statement.span);
            if let Some(store) = out.get_mut(first) {
                store.notes = std::mem::take(&mut statement.notes);
            }
        }
        out.push(statement);
    }
}

fn stored(output: &Destination, mut value: Expr) -> Stmt {
    let span = value.span;
    if output.is_clamped {
        value = value.convert(shaderport_ir::Scalar::Float).apply(Builtin::Saturate, []);
    }
    output.place.clone().assign(fitted(value, output.place.ty)).at(span).into()
}

/// Makes `closing` the last thing that an entry function does, however it ends.
pub(crate) fn before_exits(body: &mut Block, closing: &[Stmt]) {
    if let Some(last) = body.statements.pop_if(|last| last.kind == StmtKind::Return(None)) {
        body.closing.splice(0..0, last.notes.before);
    }
    let falls_off = !body.always_jumps();
    body.rebuild(&mut |statement, out| {
        if matches!(statement.kind, StmtKind::Return(_)) {
            out.extend_from_slice(closing);
        }
        out.push(statement);
    });
    if falls_off {
        body.statements.extend_from_slice(closing);
    }
}

/// The part of a root that `expr` is, if it names one by members and constant indices.
fn part_named<'s>(
    expr: &Expr,
    shape_of: &impl Fn(VariableId) -> Option<&'s Shape>,
) -> Option<&'s Shape> {
    let (base, position) = match &expr.kind {
        ExprKind::Variable(id) => return shape_of(*id),
        ExprKind::Member(base, index) => (base, *index as usize),
        ExprKind::Index(base, index) => (base, index.as_literal()?.to_f64() as usize),
        _ => return None,
    };
    match part_named(base, shape_of)? {
        Shape::Parts(_, parts) => parts.get(position),
        Shape::Leaf(_) => None,
    }
}

/// Visits from the top, and does not look inside what `visit` returns `true` for.
fn visit_until(expr: &Expr, visit: &mut impl FnMut(&Expr) -> bool) {
    if !visit(expr) {
        expr.operands(|operand| visit_until(operand, visit));
    }
}
