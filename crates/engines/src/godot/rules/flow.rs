//! Entry points, and where `return`, `discard` and `continue` may stand.

use rustc_hash::FxHashSet;
use shaderport_ir::{ExprKind, Function, FunctionId, Stmt, StmtKind, Type};

use super::Rules;
use crate::godot::kind::Kind;

impl Rules<'_, '_> {
    pub(super) fn flow(&mut self) -> Vec<(&'static str, FunctionId)> {
        let mut entry_points = Vec::new();
        let mut only_for_fragments = FxHashSet::default();
        for (id, function) in self.functions() {
            let entry_point = self.entry_point(function);
            if let Some(name) = entry_point {
                if function.parameters.is_empty() && function.result == Type::Void {
                    entry_points.push((name, id));
                } else {
                    self.error(function.span, format!("Godot calls this as `void {name}()`"));
                }
            }
            self.jumps(function, entry_point);
            function.body.walk_exprs(&mut |expr| {
                let ExprKind::Call(callee, _) = expr.kind else { return };
                let called = &self.program[callee];
                if !called.span.is_users() && self.header.kind == Kind::Canvas
                    || only_for_fragments.contains(&callee)
                {
                    only_for_fragments.insert(id);
                    if entry_point == Some("vertex") {
                        self.error(expr.span, "`vertex()` cannot use the 2D distance field");
                    }
                } else if let Some(name) = self.entry_point(called) {
                    self.error(expr.span, format!("only Godot may call `{name}()`"));
                }
            });
        }
        entry_points
    }

    fn jumps(&mut self, function: &Function, entry_point: Option<&str>) {
        let may_discard = matches!(self.header.kind, Kind::Spatial | Kind::Canvas)
            && entry_point.map_or(!self.is_godot_3(), |name| name != "vertex");
        let mut returns = false;
        function.body.walk_statements(&mut |statement| match (&statement.kind, entry_point) {
            (StmtKind::Return(_), Some(name)) => {
                let help = "put the rest of the function in an `else`";
                self.error_with_help(statement.span, format!("`{name}()` may not `return`"), help);
            }
            (StmtKind::Return(_), None) => returns = true,
            (StmtKind::Discard, _) if !may_discard => {
                self.refuse(statement.span, &format!("`discard` in `{}()`", function.name));
            }
            (StmtKind::Switch { cases, .. }, _) => {
                cases.iter().for_each(|case| self.no_continue(&case.body.statements));
            }
            _ => {}
        });
        // A `return` whose value has an error is missing from the tree.
        if !returns && function.result != Type::Void && entry_point.is_none() && self.is_whole {
            self.error(function.span, format!("`{}` never returns a value", function.name));
        }
    }

    fn no_continue(&mut self, statements: &[Stmt]) {
        for statement in statements {
            match statement.kind {
                StmtKind::Continue => self.refuse(statement.span, "`continue` inside a `switch`"),
                StmtKind::Loop(_) | StmtKind::Switch { .. } => {}
                _ => statement.lists(|list| self.no_continue(list)),
            }
        }
    }
}
