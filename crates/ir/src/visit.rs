//! Walks over the tree, in the order of evaluation.

use crate::{Block, Expr, ExprKind, Stmt, StmtKind};

/// Writes the shared and the mutable form of each walk from one text.
macro_rules! walks {
    (
        $operands:ident $walk:ident $exprs:ident $lists:ident $walk_statements:ident $walk_exprs:ident
        $iter:ident [$($mut:tt)?] [$($life:lifetime)?]
    ) => {
        impl Expr {
            /// Visits each direct operand.
            #[inline(always)]
            pub fn $operands<$($life)?>(&$($life)? $($mut)? self, mut visit: impl FnMut(&$($life)? $($mut)? Expr)) {
                match &$($mut)? self.kind {
                    ExprKind::Literal(_) | ExprKind::Variable(_) => {}
                    ExprKind::Convert(only)
                    | ExprKind::Swizzle(only, _)
                    | ExprKind::Member(only, _)
                    | ExprKind::Unary(_, only)
                    | ExprKind::Step { target: only, .. } => visit(only),
                    ExprKind::Index(first, second)
                    | ExprKind::Binary(_, first, second)
                    | ExprKind::Assign { target: first, value: second, .. }
                    | ExprKind::Sequence(first, second) => {
                        visit(first);
                        visit(second);
                    }
                    ExprKind::Conditional(parts) => parts.$iter().for_each(visit),
                    ExprKind::Construct(parts)
                    | ExprKind::Call(_, parts)
                    | ExprKind::Builtin(_, parts) => parts.$iter().for_each(visit),
                }
            }

            /// Visits every expression in this one, operands first and itself last.
            pub fn $walk(&$($mut)? self, visit: &mut impl FnMut(&$($mut)? Expr)) {
                self.$operands(#[inline(always)] |operand| match operand.is_leaf() {
                    true => visit(operand),
                    false => operand.$walk(visit),
                });
                visit(self);
            }
        }

        impl Stmt {
            /// Visits its own expressions, but not those of statements inside it.
            pub fn $exprs(&$($mut)? self, mut visit: impl FnMut(&$($mut)? Expr)) {
                match &$($mut)? self.kind {
                    StmtKind::Declare(_, value) | StmtKind::Return(value) => value.$iter().for_each(visit),
                    StmtKind::Expr(expr) | StmtKind::If { condition: expr, .. } => visit(expr),
                    StmtKind::Loop(repeat) => {
                        repeat.condition.$iter().chain(repeat.repeat_while.$iter()).for_each(visit);
                    }
                    StmtKind::Switch { selector, cases } => {
                        visit(selector);
                        cases.$iter().flat_map(|case| case.labels.$iter().flatten()).for_each(visit);
                    }
                    StmtKind::Block(_) | StmtKind::Break | StmtKind::Continue | StmtKind::Discard => {}
                }
            }

            /// Visits each list of statements directly inside it.
            pub fn $lists(&$($mut)? self, mut visit: impl FnMut(&$($mut)? Vec<Stmt>)) {
                match &$($mut)? self.kind {
                    StmtKind::Block(block) => visit(&$($mut)? block.statements),
                    StmtKind::If { accept, reject, .. } => {
                        visit(&$($mut)? accept.statements);
                        visit(&$($mut)? reject.statements);
                    }
                    StmtKind::Loop(repeat) => {
                        visit(&$($mut)? repeat.init);
                        visit(&$($mut)? repeat.body.statements);
                        visit(&$($mut)? repeat.step);
                    }
                    StmtKind::Switch { cases, .. } => {
                        cases.$iter().for_each(|case| visit(&$($mut)? case.body.statements));
                    }
                    _ => {}
                }
            }

            /// Visits itself, then every statement inside it.
            pub fn $walk(&$($mut)? self, visit: &mut impl FnMut(&$($mut)? Stmt)) {
                visit(self);
                self.$lists(|list| list.$iter().for_each(|inner| inner.$walk(visit)));
            }
        }

        impl Block {
            /// Visits every statement, outer ones first.
            pub fn $walk_statements(&$($mut)? self, visit: &mut impl FnMut(&$($mut)? Stmt)) {
                self.statements.$iter().for_each(|statement| statement.$walk(visit));
            }

            /// Visits every expression, operands first.
            pub fn $walk_exprs(&$($mut)? self, visit: &mut impl FnMut(&$($mut)? Expr)) {
                self.$walk_statements(&mut |statement| statement.$exprs(|expr| expr.$walk(visit)));
            }
        }
    };
}

walks!(operands walk exprs lists walk_statements walk_exprs iter [] ['a]);
walks!(operands_mut walk_mut exprs_mut lists_mut walk_statements_mut walk_exprs_mut iter_mut [mut] []);

impl Expr {
    /// Half of a tree is leaves, so walks deal with them in place, without a call.
    #[inline]
    pub(crate) fn is_leaf(&self) -> bool {
        matches!(self.kind, ExprKind::Literal(_) | ExprKind::Variable(_))
    }

    /// Whether this or any expression in it passes the test.
    pub fn any(&self, test: &mut impl FnMut(&Expr) -> bool) -> bool {
        let mut found = test(self);
        self.operands(|operand| {
            found = found || if operand.is_leaf() { test(operand) } else { operand.any(test) };
        });
        found
    }
}

impl Block {
    /// Replaces each statement, inner ones first, by what `edit` pushes.
    pub fn rebuild(&mut self, edit: &mut impl FnMut(Stmt, &mut Vec<Stmt>)) {
        rebuild(&mut self.statements, edit);
    }
}

fn rebuild(statements: &mut Vec<Stmt>, edit: &mut impl FnMut(Stmt, &mut Vec<Stmt>)) {
    let old = std::mem::replace(statements, Vec::with_capacity(statements.len()));
    for mut statement in old {
        statement.lists_mut(|list| rebuild(list, edit));
        edit(statement, statements);
    }
}
