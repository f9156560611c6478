//! Zeroes what may be read before it is written, since GLSL leaves that undefined and the tree does not.
//!
//! That is locals, private globals and stage outputs. An `out` parameter that may be read first, or left
//! partly unwritten, becomes `inout`.

use rustc_hash::{FxHashMap, FxHashSet};
use shaderport_ir::{
    BinaryOp, Block, Direction, Expr, ExprKind, FunctionId, Loop, Program, Stage, Stmt, StmtKind,
    Storage, SystemValue, Type, Usage, VariableId,
};

use crate::rewrite::buffer_layout::for_each_index;
use crate::rewrite::edit::{assign, at_start};

/// A set of a variable's numbers. One with more than 64 is tracked only as a whole.
type Mask = u64;
/// The numbers that some code is sure to write, by variable.
type Writes = FxHashMap<VariableId, Mask>;

/// Longer arrays are zeroed by a loop.
const MAX_SPELLED_ELEMENTS: u32 = 8;

pub(super) fn run(program: &mut Program) {
    let usage = Usage::of_program(program);
    let mut summaries = FxHashMap::default();
    for &function in &usage.functions {
        let (summary, unset) = Flow::of(program, function, &summaries);
        for &id in &unset {
            if program[id].storage == Storage::Parameter(Direction::Out) {
                program[id].storage = Storage::Parameter(Direction::InOut);
            }
        }
        if unset.iter().any(|&id| program[id].storage == Storage::Local) {
            let mut body = std::mem::take(&mut program[function].body);
            body.rebuild(&mut |statement, out| zero_local(program, statement, &unset, out));
            program[function].body = body;
        }
        summaries.insert(function, summary);
    }
    for entry in program.entry_points.clone() {
        zero_globals(program, entry.stage, entry.function, &summaries[&entry.function], &usage);
    }
}

fn zero_local(
    program: &mut Program,
    mut statement: Stmt,
    unset: &FxHashSet<VariableId>,
    out: &mut Vec<Stmt>,
) {
    let mut fill = None;
    if let StmtKind::Declare(id, value @ None) = &mut statement.kind
        && unset.contains(id)
    {
        if is_long(program, program[*id].ty) {
            fill = Some(zeroed(program, program.read(*id)));
        } else {
            *value = Some(Expr::zero(program[*id].ty));
        }
    }
    out.push(statement);
    out.extend(fill);
}

fn zero_globals(
    program: &mut Program,
    stage: Stage,
    entry: FunctionId,
    summary: &Summary,
    usage: &Usage,
) {
    let mut statements = Vec::new();
    for id in program.globals().map(|(id, _)| id).collect::<Vec<_>>() {
        let (ty, storage) = (program[id].ty, &program[id].storage);
        let is_output = match storage {
            Storage::Varying(_) | Storage::System(SystemValue::Position) => stage == Stage::Vertex,
            Storage::Output { .. } => stage == Stage::Fragment,
            _ => false,
        };
        let is_private = *storage == Storage::Private && program[id].initializer.is_none();
        let read_first = summary.reads.contains_key(&id);
        let left_unset = || summary.writes.get(&id) != Some(&whole(program, ty));
        if is_private && read_first && !is_long(program, ty) {
            program[id].initializer = Some(Expr::zero(ty));
        } else if is_private && read_first
            || is_output && (read_first || left_unset() && is_taken(program, id, usage))
        {
            statements.push(zeroed(program, program.read(id)));
        }
    }
    at_start(program, entry, statements);
}

/// Whether anything may look at an output.
fn is_taken(program: &Program, output: VariableId, usage: &Usage) -> bool {
    let is_linked =
        matches!(program[output].storage, Storage::Varying(_)) && program.entry_points.len() > 1;
    !is_linked || usage.reads(output)
}

fn is_long(program: &Program, ty: Type) -> bool {
    matches!(ty, Type::Array(id) if program.types[id].length > Some(MAX_SPELLED_ELEMENTS))
}

fn zeroed(program: &mut Program, place: Expr) -> Stmt {
    let Some(length) = program.types.length(place.ty).filter(|_| is_long(program, place.ty)) else {
        let zero = Expr::zero(place.ty);
        return assign(place, zero);
    };
    let counter = program.add_local("element", Type::INT);
    let element = place.index(program.read(counter), &program.types);
    let body = zeroed(program, element);
    for_each_index(program, counter, length, body)
}

fn whole(program: &Program, ty: Type) -> Mask {
    Mask::MAX >> 64_usize.saturating_sub(program.types.components(ty).max(1))
}

/// What a call does to globals.
struct Summary {
    /// The numbers that it may read before writing them.
    reads: Writes,
    writes: Writes,
}

/// Follows one function's paths, keeping what all of them have written.
struct Flow<'a> {
    program: &'a Program,
    summaries: &'a FxHashMap<FunctionId, Summary>,
    written: Writes,
    /// The changes to `written`, with the earlier masks, for leaving a branch.
    trail: Vec<(VariableId, Mask)>,
    read_first: Writes,
    /// What every exit so far has written.
    at_exits: Option<Writes>,
}

impl<'a> Flow<'a> {
    /// Also gives the locals and `out` parameters that may be read while unset.
    fn of(
        program: &'a Program,
        function: FunctionId,
        summaries: &'a FxHashMap<FunctionId, Summary>,
    ) -> (Summary, FxHashSet<VariableId>) {
        let (written, trail, read_first) = Default::default();
        let mut flow = Self { program, summaries, written, trail, read_first, at_exits: None };
        if flow.block(&program[function].body) {
            flow.exit();
        }
        let (mut reads, mut writes) = (flow.read_first, flow.at_exits.unwrap_or_default());
        let partly_written = program[function]
            .parameters
            .iter()
            .filter(|&&id| writes.get(&id) != Some(&whole(program, program[id].ty)));
        let unset = reads.keys().chain(partly_written).copied().collect();
        reads.retain(|id, _| program[*id].storage.is_global());
        writes.retain(|id, _| program[*id].storage.is_global());
        (Summary { reads, writes }, unset)
    }

    fn exit(&mut self) {
        let (program, written) = (self.program, &self.written);
        let outlives = |(id, _): &(&VariableId, &Mask)| program[**id].storage != Storage::Local;
        let at_exits = self.at_exits.get_or_insert_with(|| {
            written.iter().filter(outlives).map(|(id, mask)| (*id, *mask)).collect()
        });
        at_exits.iter_mut().for_each(|(id, mask)| *mask &= written.get(id).unwrap_or(&0));
    }

    /// Returns whether control can reach the end.
    fn block(&mut self, block: &Block) -> bool {
        block.statements.iter().all(|statement| self.statement(statement))
    }

    fn statement(&mut self, statement: &Stmt) -> bool {
        match &statement.kind {
            StmtKind::Declare(id, Some(value)) => {
                self.value(value);
                self.write(*id, Mask::MAX);
            }
            StmtKind::Declare(_, None) | StmtKind::Discard => {}
            StmtKind::Expr(expr) => self.value(expr),
            StmtKind::Block(block) => return self.block(block),
            StmtKind::If { condition, accept, reject } => {
                self.value(condition);
                let paths = [accept, reject].map(|block| self.branch(|flow| flow.block(block)));
                return self.join(paths.into_iter().flatten());
            }
            StmtKind::Loop(repeat) => self.repeat(repeat),
            StmtKind::Switch { selector, cases } => {
                self.value(selector);
                for case in cases {
                    self.branch(|flow| flow.block(&case.body));
                }
            }
            StmtKind::Return(value) => {
                value.iter().for_each(|value| self.value(value));
                self.exit();
                return false;
            }
            StmtKind::Break | StmtKind::Continue => return false,
        }
        true
    }

    fn repeat(&mut self, repeat: &Loop) {
        repeat.init.iter().for_each(|statement| _ = self.statement(statement));
        repeat.condition.iter().for_each(|test| self.value(test));
        self.branch(|flow| flow.block(&repeat.body));
        self.branch(|flow| {
            repeat.step.iter().for_each(|statement| _ = flow.statement(statement));
            repeat.repeat_while.iter().for_each(|test| flow.value(test));
            false
        });
    }

    /// Follows code that may not run. Gives what it wrote, if control leaves it at its end.
    fn branch(&mut self, follow: impl FnOnce(&mut Self) -> bool) -> Option<Writes> {
        let start = self.trail.len();
        let continues = follow(self);
        let mut wrote = Writes::default();
        for (id, earlier) in self.trail.drain(start..).rev() {
            let latest = self.written.insert(id, earlier).unwrap_or(0);
            if continues && earlier != latest {
                wrote.entry(id).or_insert(latest);
            }
        }
        continues.then_some(wrote)
    }

    fn join(&mut self, paths: impl Iterator<Item = Writes>) -> bool {
        let common = paths.reduce(|mut common, path| {
            common.iter_mut().for_each(|(id, mask)| *mask &= path.get(id).unwrap_or(&0));
            common
        });
        common
            .map(|common| common.into_iter().for_each(|(id, mask)| self.write(id, mask)))
            .is_some()
    }

    fn value(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Literal(_) => {}
            _ if expr.root().is_some() => {
                let (id, mask, _) = self.place(expr);
                self.read(id, mask);
            }
            ExprKind::Assign { op: None, target, value } => {
                let target = self.place(target);
                self.value(value);
                self.store(target);
            }
            ExprKind::Binary(BinaryOp::And | BinaryOp::Or, left, right) => {
                self.value(left);
                self.branch(|flow| (flow.value(right), false).1);
            }
            ExprKind::Conditional(parts) => {
                self.value(&parts[0]);
                let paths =
                    [&parts[1], &parts[2]].map(|arm| self.branch(|flow| (flow.value(arm), true).1));
                self.join(paths.into_iter().flatten());
            }
            ExprKind::Call(function, arguments) => {
                let (program, summaries) = (self.program, self.summaries);
                let is_out = |position: usize| {
                    program[program[*function].parameters[position]].storage
                        == Storage::Parameter(Direction::Out)
                };
                let outputs = self.arguments(arguments, is_out);
                summaries[function].reads.iter().for_each(|(&id, &mask)| self.read(id, mask));
                summaries[function].writes.iter().for_each(|(&id, &mask)| self.write(id, mask));
                outputs.into_iter().for_each(|output| self.store(output));
            }
            ExprKind::Builtin(builtin, arguments) => {
                let outputs =
                    self.arguments(arguments, |position| builtin.outputs().contains(&position));
                outputs.into_iter().for_each(|output| self.store(output));
            }
            _ => expr.operands(|operand| self.value(operand)),
        }
    }

    /// Gives the places that the call writes.
    fn arguments(&mut self, arguments: &[Expr], is_out: impl Fn(usize) -> bool) -> Vec<Place> {
        let mut outputs = Vec::new();
        for (position, argument) in arguments.iter().enumerate() {
            if is_out(position) { outputs.push(self.place(argument)) } else { self.value(argument) }
        }
        outputs
    }

    /// Evaluates a place's indices.
    fn place(&mut self, place: &Expr) -> Place {
        let types = &self.program.types;
        let (base, skipped) = match &place.kind {
            ExprKind::Variable(id) => return (*id, Mask::MAX, true),
            ExprKind::Swizzle(base, _) => (base, Some(0)),
            ExprKind::Member(base, position) => {
                let Type::Struct(id) = base.ty else { unreachable!("only structs have members") };
                (
                    base,
                    Some(
                        types[id].members[..*position as usize]
                            .iter()
                            .map(|it| types.components(it.ty))
                            .sum(),
                    ),
                )
            }
            ExprKind::Index(base, index) => {
                self.value(index);
                (
                    base,
                    index.as_literal().map(|index| {
                        (index.to_f64() as usize).saturating_mul(types.components(place.ty))
                    }),
                )
            }
            _ => unreachable!("a place is a part of a variable"),
        };
        let (id, mask, exact) = self.place(base);
        let is_tracked = exact
            && !matches!(base.kind, ExprKind::Swizzle(..))
            && types.components(self.program[id].ty) <= 64;
        let own = match &place.kind {
            ExprKind::Swizzle(_, swizzle) => {
                swizzle.components().iter().fold(0, |own, it| own | 1 << it)
            }
            _ => whole(self.program, place.ty),
        };
        match skipped.filter(|&skipped| is_tracked && skipped < 64) {
            Some(skipped) => (id, (own << skipped) << mask.trailing_zeros().min(63), true),
            None => (id, mask, false),
        }
    }

    fn read(&mut self, id: VariableId, mask: Mask) {
        let variable = &self.program[id];
        let starts_unset = match variable.storage {
            Storage::Local | Storage::Private | Storage::Varying(_) | Storage::Output { .. } => {
                true
            }
            Storage::Parameter(direction) => direction == Direction::Out,
            Storage::System(value) => value.is_output(),
            _ => false,
        };
        if starts_unset {
            let unset =
                mask & whole(self.program, variable.ty) & !self.written.get(&id).unwrap_or(&0);
            if unset != 0 {
                *self.read_first.entry(id).or_default() |= unset;
            }
        }
    }

    fn store(&mut self, (id, mask, exact): Place) {
        if exact {
            self.write(id, mask);
        }
    }

    fn write(&mut self, id: VariableId, mask: Mask) {
        let mask = mask & whole(self.program, self.program[id].ty);
        let written = self.written.entry(id).or_default();
        if mask & !*written != 0 {
            self.trail.push((id, *written));
            *written |= mask;
        }
    }
}

/// A variable, the numbers that a place may cover, and whether it covers them all.
type Place = (VariableId, Mask, bool);
