//! What a set of functions reaches, reads and writes.

use crate::{Block, Direction, Expr, ExprKind, FunctionId, Program, Stage, Storage, VariableId};

#[derive(Clone, Debug)]
pub struct Usage {
    /// The functions reached, each after all that it calls.
    pub functions: Vec<FunctionId>,
    /// Whether one of them reaches itself, which only a program that is still being checked may.
    pub is_recursive: bool,
    read: Vec<bool>,
    written: Vec<bool>,
}

#[derive(Clone, Copy)]
enum Visit {
    NotYet,
    InCallees,
    Done,
}

impl Usage {
    /// Of all entry points.
    pub fn of_program(program: &Program) -> Self {
        Self::of(program, program.entry_points.iter().map(|entry| entry.function))
    }

    /// Of one stage; empty if the program lacks it.
    pub fn of_stage(program: &Program, stage: Stage) -> Self {
        Self::of(program, program.entry_point(stage).map(|entry| entry.function))
    }

    /// Of `roots`, all that they call, and the initialisers of the globals that those name.
    pub fn of(program: &Program, roots: impl IntoIterator<Item = FunctionId>) -> Self {
        let none = vec![false; program.variables.id_limit()];
        let (functions, read) = (Vec::new(), none.clone());
        let mut usage = Self { functions, is_recursive: false, read, written: none };
        let mut visits = vec![Visit::NotYet; program.functions.id_limit()];
        // A list rather than recursion, since a chain of calls can be as long as the file.
        let mut pending: Vec<_> = roots.into_iter().map(|root| (root, false)).collect();
        pending.reverse();
        let mut callees = Vec::new();
        while let Some((function, callees_done)) = pending.pop() {
            let visit = &mut visits[function.index()];
            match visit {
                Visit::NotYet => {
                    *visit = Visit::InCallees;
                    pending.push((function, true));
                    usage.record(program, &program[function].body, &mut callees);
                    pending.extend(callees.drain(..).rev().map(|callee| (callee, false)));
                }
                Visit::InCallees if callees_done => {
                    *visit = Visit::Done;
                    usage.functions.push(function);
                }
                Visit::InCallees => usage.is_recursive = true,
                Visit::Done => {}
            }
        }
        for (id, variable) in program.variables.iter().rev() {
            if let Some(initializer) = variable.initializer.as_ref().filter(|_| usage.uses(id)) {
                usage.value(program, initializer, &mut callees);
            }
        }
        usage
    }

    /// All that any of `parts` uses.
    pub(crate) fn union(program: &Program, parts: &[Self]) -> Self {
        let any = |test: fn(&Self, VariableId) -> bool| {
            let ids = (0..program.variables.id_limit()).map(VariableId::new);
            ids.map(|id| parts.iter().any(|part| test(part, id))).collect()
        };
        let mut listed = vec![false; program.functions.id_limit()];
        let all = parts.iter().flat_map(|part| part.functions.iter().copied());
        let functions =
            all.filter(|id| !std::mem::replace(&mut listed[id.index()], true)).collect();
        let is_recursive = parts.iter().any(|part| part.is_recursive);
        Self { functions, is_recursive, read: any(Self::reads), written: any(Self::writes) }
    }

    pub fn reads(&self, id: VariableId) -> bool {
        self.read.get(id.index()) == Some(&true)
    }

    /// Whether it is assigned to. A declaration's initial value does not count.
    pub fn writes(&self, id: VariableId) -> bool {
        self.written.get(id.index()) == Some(&true)
    }

    pub fn uses(&self, id: VariableId) -> bool {
        self.reads(id) || self.writes(id)
    }

    fn record(&mut self, program: &Program, body: &Block, callees: &mut Vec<FunctionId>) {
        body.walk_statements(&mut |statement| {
            statement.exprs(|expr| self.value(program, expr, callees));
        });
    }

    #[inline(always)]
    fn value(&mut self, program: &Program, expr: &Expr, callees: &mut Vec<FunctionId>) {
        match &expr.kind {
            ExprKind::Literal(_) => {}
            ExprKind::Variable(id) => self.read[id.index()] = true,
            _ => self.operation(program, expr, callees),
        }
    }

    fn operation(&mut self, program: &Program, expr: &Expr, callees: &mut Vec<FunctionId>) {
        match &expr.kind {
            ExprKind::Assign { op, target, value } => {
                let direction = if op.is_some() { Direction::InOut } else { Direction::Out };
                self.place(program, target, direction, callees);
                self.value(program, value, callees);
            }
            ExprKind::Step { target, .. } => self.place(program, target, Direction::InOut, callees),
            ExprKind::Call(function, arguments) => {
                for (argument, parameter) in arguments.iter().zip(&program[*function].parameters) {
                    match program[*parameter].storage {
                        Storage::Parameter(direction) if direction != Direction::In => {
                            self.place(program, argument, direction, callees);
                        }
                        _ => self.value(program, argument, callees),
                    }
                }
                callees.push(*function);
            }
            ExprKind::Builtin(builtin, arguments) => {
                let outputs = builtin.outputs();
                for (position, argument) in arguments.iter().enumerate() {
                    if outputs.contains(&position) {
                        self.place(program, argument, Direction::InOut, callees);
                    } else {
                        self.value(program, argument, callees);
                    }
                }
            }
            _ => expr.operands(|operand| self.value(program, operand, callees)),
        }
    }

    fn place(
        &mut self,
        program: &Program,
        place: &Expr,
        direction: Direction,
        callees: &mut Vec<FunctionId>,
    ) {
        match &place.kind {
            ExprKind::Variable(id) => {
                self.written[id.index()] = true;
                self.read[id.index()] |= direction == Direction::InOut;
            }
            ExprKind::Index(base, index) => {
                self.place(program, base, direction, callees);
                self.value(program, index, callees);
            }
            _ => place.operands(|base| self.place(program, base, direction, callees)),
        }
    }
}
