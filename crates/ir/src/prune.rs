//! Removes what nothing reaches, and the engine's work that nothing reads.

use crate::{
    Block, Expr, ExprKind, FunctionId, Program, Stmt, StmtKind, Storage, Type, Usage, Variable,
    VariableId,
};

impl Program {
    /// Keeps what the entry points reach, and the user's whole interface. Returns what each
    /// entry point then uses.
    pub fn prune(&mut self) -> Vec<Usage> {
        let (usage, stages) = loop {
            let stages: Vec<_> =
                self.entry_points.iter().map(|entry| Usage::of(self, [entry.function])).collect();
            let usage = Usage::union(self, &stages);
            let mut reached = vec![false; self.functions.id_limit()];
            usage.functions.iter().for_each(|function| reached[function.index()] = true);
            self.functions.retain(|id, _| reached[id.index()]);
            if !self.drop_idle_engine_code(&usage, &stages) {
                break (usage, stages);
            }
        };
        self.drop_unused_variables(&usage);
        self.drop_unused_structs();
        stages
    }

    /// Returns whether anything went, which may leave more unread.
    fn drop_idle_engine_code(&mut self, usage: &Usage, stages: &[Usage]) -> bool {
        let is_engines = |function: &FunctionId| !self[*function].span.is_users();
        let engine_functions: Vec<_> = usage.functions.iter().copied().filter(is_engines).collect();
        if engine_functions.is_empty() {
            return false;
        }
        let effects = self.functions_with_effects(usage);
        let pure = |expr: &Expr| !expr.has_effects(&|callee| effects[callee.index()]);
        let mut dropped = false;
        for function in engine_functions {
            let mut body = std::mem::take(&mut self[function].body);
            let own_stage = self.entry_points.iter().position(|entry| entry.function == function);
            let unread = |id: VariableId| {
                let read = match self[id].storage {
                    Storage::Local | Storage::Private => {
                        own_stage.map_or(usage, |stage| &stages[stage]).reads(id)
                    }
                    Storage::Varying(_) if stages.len() > 1 => usage.reads(id),
                    _ => true,
                };
                !read && !self[id].span.is_users()
            };
            let idle = |statement: &Stmt| match &statement.kind {
                StmtKind::Declare(id, value) => {
                    unread(*id) && !usage.writes(*id) && value.iter().all(pure)
                }
                StmtKind::Expr(Expr { kind: ExprKind::Assign { target, value, .. }, .. }) => {
                    target.root().is_some_and(unread) && pure(target) && pure(value)
                }
                StmtKind::Expr(call @ Expr { kind: ExprKind::Call(callee, _), .. }) => {
                    !self[*callee].span.is_users() && pure(call)
                }
                StmtKind::If { condition, accept, reject } => {
                    accept.statements.is_empty() && reject.statements.is_empty() && pure(condition)
                }
                _ => false,
            };
            dropped |= retain_statements(&mut body.statements, &|s| s.span.is_users() || !idle(s));
            self[function].body = body;
        }
        dropped
    }

    /// For each function, by index: whether a call can do more than give a value.
    pub fn functions_with_effects(&self, usage: &Usage) -> Vec<bool> {
        let mut effects = vec![false; self.functions.id_limit()];
        for &id in &usage.functions {
            let own = |place: &Expr| {
                let storage = place.root().map(|root| &self[root].storage);
                matches!(storage, Some(Storage::Local | Storage::Parameter(crate::Direction::In)))
            };
            let by_value = Storage::Parameter(crate::Direction::In);
            if self[id].parameters.iter().any(|p| self[*p].storage != by_value) {
                effects[id.index()] = true;
                continue;
            }
            let mut found = false;
            let body: &Block = &self[id].body;
            let mut is_effect = |expr: &Expr| match &expr.kind {
                ExprKind::Assign { target, .. } | ExprKind::Step { target, .. } => !own(target),
                ExprKind::Call(callee, _) => effects[callee.index()],
                ExprKind::Builtin(builtin, _) => builtin.has_effects(),
                _ => false,
            };
            body.walk_statements(&mut |statement| {
                found |= matches!(statement.kind, StmtKind::Discard);
                statement.exprs(|expr| found = found || expr.any(&mut is_effect));
            });
            effects[id.index()] = found;
        }
        effects
    }

    fn drop_unused_variables(&mut self, usage: &Usage) {
        let mut declared = vec![false; self.variables.id_limit()];
        for (_, function) in self.functions.iter() {
            function.parameters.iter().for_each(|parameter| declared[parameter.index()] = true);
            function.body.walk_statements(&mut |statement| {
                if let StmtKind::Declare(id, _) = statement.kind {
                    declared[id.index()] = true;
                }
            });
        }
        let is_interface = |variable: &Variable| {
            use Storage::*;
            matches!(
                variable.storage,
                Uniform(_)
                    | Resource(_)
                    | Attribute(_)
                    | Varying(_)
                    | Output { .. }
                    | Override { .. }
            )
        };
        // A declared block keeps all its members or none, since the host lays it out whole.
        for (_, buffer) in self.buffers.iter() {
            if buffer.kind != crate::BufferKind::Loose
                && buffer.members.iter().any(|member| usage.uses(*member))
            {
                buffer.members.iter().for_each(|member| declared[member.index()] = true);
            }
        }
        self.variables.retain(|id, variable| {
            usage.uses(id)
                || declared[id.index()]
                || (variable.span.is_users() && is_interface(variable))
        });
        for (_, buffer) in self.buffers.iter_mut() {
            buffer.members.retain(|member| self.variables.get(*member).is_some());
        }
        self.buffers.retain(|_, buffer| !buffer.members.is_empty());
    }

    fn drop_unused_structs(&mut self) {
        let types = &self.types;
        if types.structs.iter().next().is_none() {
            return;
        }
        let mut used = vec![false; types.structs.id_limit()];
        let mut pending = Vec::new();
        let mut mention = |ty: Type, pending: &mut Vec<_>| {
            if let Type::Struct(id) = types.innermost(ty)
                && !std::mem::replace(&mut used[id.index()], true)
            {
                pending.push(id);
            }
        };
        for (_, variable) in self.variables.iter() {
            mention(variable.ty, &mut pending);
            variable
                .initializer
                .iter()
                .for_each(|value| value.walk(&mut |expr| mention(expr.ty, &mut pending)));
        }
        for (_, function) in self.functions.iter() {
            mention(function.result, &mut pending);
            function.body.walk_exprs(&mut |expr| mention(expr.ty, &mut pending));
        }
        while let Some(id) = pending.pop() {
            types[id].members.iter().for_each(|member| mention(member.ty, &mut pending));
        }
        self.types.structs.retain(|id, _| used[id.index()]);
    }
}

/// Drops statements, inner ones first. The blank line above a dropped one passes to the next.
fn retain_statements(statements: &mut Vec<Stmt>, keep: &impl Fn(&Stmt) -> bool) -> bool {
    let (mut dropped, mut gap) = (false, false);
    statements.retain_mut(|statement| {
        statement.lists_mut(|list| dropped |= retain_statements(list, keep));
        let kept = keep(statement);
        let notes = &mut statement.notes;
        let blank = notes
            .before
            .first_mut()
            .map_or(&mut notes.blank_line_before, |c| &mut c.blank_line_before);
        *blank |= gap;
        gap = *blank && !kept;
        dropped |= !kept;
        kept
    });
    dropped
}
