//! Moves into statements of their own what WGSL does not allow inside an expression.
//!
//! That is assignments, `++`, the comma, a `?:` that `select` cannot stand for, and `out` arguments that
//! cannot be passed by pointer. An earlier operand is kept in a local only if what moved ahead of it could
//! change it. Afterwards every `Assign` and `Step` is a whole statement and stores one component or a whole
//! value, every `Conditional` is a `select`, and every `out` argument is a distinct local or `out` parameter.

use rustc_hash::FxHashSet;
use shaderport_ir::{
    BinaryOp, Builtin, Direction, Expr, ExprKind, FunctionId, Program, Stmt, StmtKind, Storage,
    TextureOp, Type, Usage, VariableId,
};
use shaderport_source::Name;

use super::loops::{self, negated};
use super::swizzle_stores::{merged, one_by_one, several, straighten};
use crate::rewrite::edit::{assign, branch, declare};
use crate::rewrite::texture_use;

/// Adds to `assigned` the locals that it assigns to.
pub(super) fn run(program: &mut Program, usage: &Usage, assigned: &mut FxHashSet<VariableId>) {
    let effects = program.functions_with_effects(usage);
    program.edit_bodies(|program, _, body| {
        let mut hoister = Hoister {
            program,
            effects: &effects,
            assigned,
            written: FxHashSet::default(),
            writes_globals: false,
        };
        body.rebuild(&mut |statement, out| hoister.statement(statement, out));
    });
}

struct Hoister<'a> {
    program: &'a mut Program,
    /// By function.
    effects: &'a [bool],
    assigned: &'a mut FxHashSet<VariableId>,
    /// What the operands of the present statement write.
    written: FxHashSet<VariableId>,
    writes_globals: bool,
}

/// Where a value goes.
#[derive(Clone)]
enum Sink {
    Nowhere,
    Return,
    /// A place that can be evaluated again.
    Place(Expr),
}

impl Hoister<'_> {
    fn statement(&mut self, mut statement: Stmt, out: &mut Vec<Stmt>) {
        if self.is_plain(&statement) {
            return out.push(statement);
        }
        self.note_writes(&statement);
        let first = out.len();
        match statement.kind {
            StmtKind::Expr(expr) => self.deliver(expr, Sink::Nowhere, out),
            StmtKind::Return(Some(value)) => self.deliver(value, Sink::Return, out),
            StmtKind::Declare(id, Some(value)) => self.define(id, value, out),
            StmtKind::Loop(mut repeat) => {
                let mut before_test = Vec::new();
                repeat.condition.iter_mut().for_each(|test| self.value(test, &mut before_test));
                repeat.repeat_while.iter_mut().for_each(|test| self.value(test, &mut repeat.step));
                loops::reshape(&mut repeat, before_test, out);
                out.push(StmtKind::Loop(repeat).into());
            }
            mut kind => {
                if let StmtKind::If { condition: head, .. }
                | StmtKind::Switch { selector: head, .. } = &mut kind
                {
                    self.value(head, out);
                }
                out.push(kind.into());
            }
        }
        let made = &mut out[first..];
        made.iter_mut().for_each(|made| made.span = statement.span);
        let after = statement.notes.after.take();
        if let Some(first) = made.first_mut() {
            first.notes = statement.notes;
        }
        if let Some(last) = made.last_mut() {
            last.notes.after = after;
        }
    }

    fn is_plain(&self, statement: &Stmt) -> bool {
        let mut plain = true;
        match &statement.kind {
            StmtKind::Loop(_) => plain = false,
            StmtKind::Expr(Expr { kind: ExprKind::Assign { op, target, value }, .. }) => {
                let has_effects =
                    || op.is_some() && (self.has_effects(target) || self.has_effects(value));
                plain = !self.moves(value) && self.is_plain_place(target) && !has_effects();
            }
            StmtKind::Expr(Expr { kind: ExprKind::Step { target, .. }, .. }) => {
                plain = self.is_plain_place(target) && !self.has_effects(target);
            }
            StmtKind::Expr(Expr { kind: ExprKind::Conditional(_), .. }) => plain = false,
            _ => statement.exprs(|expr| plain = plain && !self.moves(expr)),
        }
        plain
    }

    fn is_plain_place(&self, place: &Expr) -> bool {
        !place.any(&mut |part| several(part).is_some() || self.must_move(part))
    }

    fn has_effects(&self, expr: &Expr) -> bool {
        expr.has_effects(&|function| self.effects[function.index()])
    }

    fn moves(&self, expr: &Expr) -> bool {
        expr.any(&mut |part| self.must_move(part))
    }

    /// Of the outermost operation alone.
    fn must_move(&self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Assign { .. } | ExprKind::Step { .. } | ExprKind::Sequence(..) => true,
            ExprKind::Conditional(parts) => {
                let costly = |arm: &Expr| {
                    arm.any(&mut |part| match &part.kind {
                        ExprKind::Call(function, _) => {
                            self.program[*function].span != shaderport_source::Span::NONE
                        }
                        ExprKind::Builtin(builtin, _) => matches!(builtin, Builtin::Texture(_)),
                        _ => false,
                    })
                };
                expr.ty.width().is_none() || self.has_effects(expr) || parts[1..].iter().any(costly)
            }
            ExprKind::Call(function, arguments) => {
                (0..arguments.len()).any(|position| self.is_copied(*function, arguments, position))
            }
            ExprKind::Builtin(Builtin::Texture(_), arguments) => {
                self.repeats_coordinate(expr, arguments)
            }
            _ => false,
        }
    }

    fn is_output(&self, function: FunctionId, position: usize) -> bool {
        let parameter = self.program[function].parameters[position];
        !matches!(self.program[parameter].storage, Storage::Parameter(Direction::In))
    }

    /// Whether an argument is an `out` one that a pointer cannot stand for.
    fn is_copied(&self, function: FunctionId, arguments: &[Expr], position: usize) -> bool {
        if !self.is_output(function, position) {
            return false;
        }
        let ExprKind::Variable(id) = arguments[position].kind else { return true };
        let shares = |(other, argument): (usize, &Expr)| {
            let aliases = other < position && self.is_output(function, other);
            let mentions = || argument.any(&mut |part| part.kind == ExprKind::Variable(id));
            other != position && (aliases || self.has_effects(argument)) && mentions()
        };
        self.program[id].storage.is_global() || arguments.iter().enumerate().any(shares)
    }

    /// Whether the printer would have to compute a packed coordinate once for each of its parts.
    fn repeats_coordinate(&self, call: &Expr, arguments: &[Expr]) -> bool {
        let (Some((op, ty, _)), Some(coordinate)) = (texture_use(call), arguments.get(1)) else {
            return false;
        };
        let is_packed = match op {
            TextureOp::Sample { projected, .. } => projected || ty.arrayed || ty.shadow,
            TextureOp::Size => false,
            _ => ty.arrayed,
        };
        let is_in_parts = matches!(&coordinate.kind, ExprKind::Construct(parts) if parts.len() > 1);
        is_packed && !coordinate.is_simple() && (!is_in_parts || self.has_effects(coordinate))
    }

    fn note_writes(&mut self, statement: &Stmt) {
        self.written.clear();
        self.writes_globals = false;
        let mut note = |expr: &Expr| match &expr.kind {
            ExprKind::Assign { target, .. } | ExprKind::Step { target, .. } => {
                self.note_write(target)
            }
            ExprKind::Call(function, arguments) => {
                self.writes_globals |= self.effects[function.index()];
                for (position, argument) in arguments.iter().enumerate() {
                    if self.is_output(*function, position) {
                        self.note_write(argument);
                    }
                }
            }
            ExprKind::Builtin(builtin, _) => self.writes_globals |= builtin.has_effects(),
            _ => {}
        };
        match &statement.kind {
            StmtKind::Expr(store @ Expr { kind: ExprKind::Assign { .. }, .. }) => {
                store.operands(|operand| operand.walk(&mut note));
            }
            _ => statement.exprs(|expr| expr.walk(&mut note)),
        }
    }

    fn note_write(&mut self, place: &Expr) {
        self.written.extend(place.root());
        self.writes_globals |=
            place.root().is_some_and(|root| self.program[root].storage.is_global());
    }

    /// Whether it matters when, within the statement, `expr` is evaluated.
    fn is_sensitive(&self, expr: &Expr) -> bool {
        self.has_effects(expr)
            || expr.any(&mut |part| match &part.kind {
                ExprKind::Variable(id) => {
                    self.written.contains(id) || self.writes_globals && self.is_mutable_global(*id)
                }
                ExprKind::Call(..) | ExprKind::Builtin(Builtin::Texture(TextureOp::Load), _) => {
                    self.writes_globals
                }
                _ => false,
            })
    }

    fn is_mutable_global(&self, id: VariableId) -> bool {
        self.program[id].storage == Storage::Private || self.is_shared_memory(id)
    }

    fn is_shared_memory(&self, id: VariableId) -> bool {
        match &self.program[id].storage {
            Storage::Uniform(uniform) => {
                matches!(self.program[uniform.buffer].kind, shaderport_ir::BufferKind::Storage(_))
            }
            storage => *storage == Storage::Workgroup,
        }
    }

    /// Replaces `expr` by a new local that holds its value.
    fn keep(&mut self, name: impl Into<Name>, expr: &mut Expr, out: &mut Vec<Stmt>) {
        let local = self.program.add_local(name, expr.ty);
        out.push(declare(local, Some(std::mem::replace(expr, self.program.read(local)))));
    }

    fn define(&mut self, id: VariableId, mut value: Expr, out: &mut Vec<Stmt>) {
        let must_move = self.must_move(&value);
        match value.kind {
            ExprKind::Conditional(_) if must_move => {
                self.program[id].constant = None;
                out.push(declare(id, None));
                self.deliver(value, Sink::Place(self.program.read(id)), out);
            }
            ExprKind::Binary(op @ (BinaryOp::And | BinaryOp::Or), left, right)
                if self.moves(&right) =>
            {
                self.define(id, *left, out);
                let (holds, mut rest) = (self.program.read(id), Vec::new());
                self.deliver(*right, Sink::Place(holds.clone()), &mut rest);
                let undecided = if op == BinaryOp::And { holds } else { negated(holds) };
                out.push(branch(undecided, rest, Vec::new()));
            }
            ExprKind::Call(..) if must_move => {
                self.call(value, |call| declare(id, Some(call)), out)
            }
            _ => {
                self.value(&mut value, out);
                out.push(declare(id, Some(value)));
            }
        }
    }

    /// Evaluates `expr` for `sink`.
    fn deliver(&mut self, mut expr: Expr, sink: Sink, out: &mut Vec<Stmt>) {
        let is_unused = matches!(sink, Sink::Nowhere);
        let must_move = self.must_move(&expr);
        match expr.kind {
            ExprKind::Conditional(parts) if must_move || is_unused => {
                let [mut condition, accept, reject] = *parts;
                self.value(&mut condition, out);
                let [accept, reject] = [accept, reject].map(|arm| {
                    let mut statements = Vec::new();
                    self.discard_or_deliver(arm, sink.clone(), &mut statements);
                    statements
                });
                out.push(branch(condition, accept, reject));
            }
            ExprKind::Sequence(first, second) => {
                self.discard_or_deliver(*first, Sink::Nowhere, out);
                self.discard_or_deliver(*second, sink, out);
            }
            ExprKind::Assign { .. } | ExprKind::Step { .. } if is_unused => {
                drop(self.store(expr, false, out))
            }
            ExprKind::Call(..) if is_unused => self.call(expr, Stmt::from, out),
            _ => {
                self.value(&mut expr, out);
                match sink {
                    Sink::Nowhere => out.push(expr.into()),
                    Sink::Return => out.push(StmtKind::Return(Some(expr)).into()),
                    Sink::Place(place) => self.write(place, None, expr, out),
                }
            }
        }
    }

    /// As `deliver`, but leaves out what has no effect and goes nowhere.
    fn discard_or_deliver(&mut self, expr: Expr, sink: Sink, out: &mut Vec<Stmt>) {
        if !matches!(sink, Sink::Nowhere) || self.has_effects(&expr) {
            self.deliver(expr, sink, out);
        }
    }

    /// Leaves in `expr` what can stay there.
    fn value(&mut self, expr: &mut Expr, out: &mut Vec<Stmt>) {
        if !self.moves(expr) {
            return;
        }
        let must_move = self.must_move(expr);
        match &mut expr.kind {
            ExprKind::Assign { .. } | ExprKind::Step { .. } => {
                *expr = self.store(expr.take(), true, out)
            }
            ExprKind::Sequence(first, second) => {
                self.discard_or_deliver(first.take(), Sink::Nowhere, out);
                *expr = second.take();
                self.value(expr, out);
            }
            ExprKind::Conditional(parts) if !must_move => {
                self.operands(parts.iter_mut().collect(), out)
            }
            ExprKind::Call(function, arguments) if !must_move => {
                drop(self.arguments(*function, arguments, out))
            }
            ExprKind::Conditional(_) | ExprKind::Call(..) => {
                let name =
                    if matches!(expr.kind, ExprKind::Call(..)) { "result" } else { "choice" };
                let local = self.program.add_local(name, expr.ty);
                self.define(local, std::mem::replace(expr, self.program.read(local)), out);
            }
            ExprKind::Binary(BinaryOp::And | BinaryOp::Or, _, right) if self.moves(right) => {
                let local = self.program.add_local("holds", Type::BOOL);
                self.define(local, std::mem::replace(expr, self.program.read(local)), out);
            }
            ExprKind::Builtin(Builtin::Atomic(_), arguments) => {
                self.place(&mut arguments[0], true, out);
                self.operands(arguments[1..].iter_mut().collect(), out);
            }
            ExprKind::Builtin(Builtin::Texture(_), arguments) if must_move => {
                self.value(&mut arguments[1], out);
                self.keep("coordinate", &mut arguments[1], out);
                self.operands(arguments[2..].iter_mut().collect(), out);
            }
            ExprKind::Index(base, _) if base.root().is_some() => self.place(expr, true, out),
            _ => {
                let mut operands = Vec::new();
                expr.operands_mut(|operand| operands.push(operand.take()));
                self.operands(operands.iter_mut().collect(), out);
                let mut operands = operands.into_iter();
                expr.operands_mut(|operand| *operand = operands.next().expect("one for each"));
            }
        }
    }

    fn operands(&mut self, operands: Vec<&mut Expr>, out: &mut Vec<Stmt>) {
        let last_moving = operands.iter().rposition(|operand| self.moves(operand));
        for (position, operand) in operands.into_iter().enumerate() {
            self.operand(operand, Some(position) < last_moving, out);
        }
    }

    /// `overtaken`: a part of a later operand will be evaluated before the expression that holds this one.
    fn operand(&mut self, operand: &mut Expr, overtaken: bool, out: &mut Vec<Stmt>) {
        self.value(operand, out);
        if overtaken && self.is_sensitive(operand) {
            self.keep("operand", operand, out);
        }
    }

    /// With `pin`, the place is the same however often, and however late, it is evaluated.
    fn place(&mut self, place: &mut Expr, pin: bool, out: &mut Vec<Stmt>) {
        straighten(place, &self.program.types);
        match &mut place.kind {
            ExprKind::Index(base, index) => {
                let overtakes = self.moves(index);
                self.place(base, pin || overtakes, out);
                self.value(index, out);
                if pin && self.is_sensitive(index) {
                    self.keep("index", index, out);
                }
            }
            ExprKind::Swizzle(base, _) | ExprKind::Member(base, _) => self.place(base, pin, out),
            _ => {}
        }
    }

    /// Gives the stores that follow the call: each place, with the local that stands in for it.
    fn arguments(
        &mut self,
        function: FunctionId,
        arguments: &mut [Expr],
        out: &mut Vec<Stmt>,
    ) -> Vec<(Expr, Expr)> {
        let copied: Vec<bool> = (0..arguments.len())
            .map(|position| self.is_copied(function, arguments, position))
            .collect();
        let last_copied = copied.iter().rposition(|&copied| copied);
        let last_moving = arguments.iter().rposition(|argument| self.moves(argument));
        let mut stores = Vec::new();
        for (position, argument) in arguments.iter_mut().enumerate() {
            if copied[position] {
                self.place(argument, true, out);
                let (place, parameter) =
                    (argument.clone(), self.program[function].parameters[position]);
                self.keep(self.program[parameter].name.clone(), argument, out);
                self.assigned.extend(argument.root());
                stores.push((place, argument.clone()));
            } else if !self.is_output(function, position) {
                // Copying a later argument in writes nothing, so it overtakes only effects.
                let precedes_copy = Some(position) < last_copied && self.has_effects(argument);
                self.operand(argument, precedes_copy || Some(position) < last_moving, out);
            }
        }
        stores
    }

    fn call(&mut self, mut call: Expr, statement: impl FnOnce(Expr) -> Stmt, out: &mut Vec<Stmt>) {
        let ExprKind::Call(function, arguments) = &mut call.kind else {
            unreachable!("it is a call")
        };
        let stores = self.arguments(*function, arguments, out);
        out.push(statement(call));
        stores.into_iter().for_each(|(place, local)| self.write(place, None, local, out));
    }

    /// Carries out an `Assign` or `Step`. With `yields`, gives its value.
    fn store(&mut self, expr: Expr, yields: bool, out: &mut Vec<Stmt>) -> Expr {
        match expr.kind {
            ExprKind::Assign { op, mut target, mut value } => {
                let pin =
                    yields || op.is_some() || self.moves(&value) || several(&target).is_some();
                self.place(&mut target, pin, out);
                if op.is_none() {
                    self.deliver(*value, Sink::Place((*target).clone()), out);
                } else {
                    self.value(&mut value, out);
                    self.write((*target).clone(), op, *value, out);
                }
                *target
            }
            ExprKind::Step { op, mut target, yields_old } => {
                self.place(&mut target, true, out);
                let mut result = (*target).clone();
                if yields && yields_old {
                    let name = target.root().map_or("value", |root| &self.program[root].name);
                    self.keep(format!("old_{name}"), &mut result, out);
                }
                if let Some(scalar) = several(&target).and(target.ty.scalar()) {
                    self.write(*target, Some(op), Expr::int(1).convert(scalar), out);
                } else {
                    out.push(
                        Expr { kind: ExprKind::Step { op, target, yields_old }, ..expr }.into(),
                    );
                }
                result
            }
            _ => unreachable!("only stores are given"),
        }
    }

    /// `place op= value`, where nothing in either has to move.
    fn write(&mut self, place: Expr, op: Option<BinaryOp>, mut value: Expr, out: &mut Vec<Stmt>) {
        self.assigned.extend(place.root());
        let reads_place = op.is_some() || several(&place).is_some();
        if reads_place && self.has_effects(&value) && self.is_sensitive(&place) {
            self.keep("value", &mut value, out);
        }
        let Some((vector, swizzle)) = several(&place) else {
            let ty = place.ty;
            return out.push(
                Expr::new(ExprKind::Assign { op, target: place.into(), value: value.into() }, ty)
                    .into(),
            );
        };
        let mut value = match op {
            Some(op) => place.clone().binary(op, value),
            None => value,
        };
        let name: String = swizzle
            .components()
            .iter()
            .map(|&it| {
                char::from(if swizzle.as_color { b"rgba" } else { b"xyzw" }[usize::from(it)])
            })
            .collect();
        if place.root().is_some_and(|root| self.is_shared_memory(root)) {
            self.keep(name, &mut value, out);
            return out.extend(one_by_one(vector, swizzle, &value));
        }
        if !swizzle.components().is_sorted() && self.has_effects(&value) {
            self.keep(name.as_str(), &mut value, out);
        }
        let whole = merged(vector, swizzle, value).or_else(|mut value| {
            self.keep(name, &mut value, out);
            merged(vector, swizzle, value)
        });
        out.push(assign(vector.clone(), whole.expect("a local is simple")));
    }
}
