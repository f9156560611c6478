//! Statements.

use shaderport_ir::{Block, Builtin, Expr, ExprKind, Stmt, StmtKind, Type};
use shaderport_source::{Notes, Span};

use super::{Printer, Spelling};
use crate::names::Language;

impl<S: Spelling> Printer<'_, S> {
    /// Braces and what is between them, on a line that has been started and is left open.
    pub(super) fn block(&mut self, block: &Block) {
        self.annotated_block(block, &Notes::default());
    }

    /// With the comments of `notes` first.
    fn annotated_block(&mut self, block: &Block, notes: &Notes) {
        if block.statements.is_empty() && block.closing.is_empty() && *notes == Notes::default() {
            self.text.push("{}");
            return;
        }
        self.text.open("{");
        self.text.comments(&notes.before);
        if let Some(comment) = &notes.after {
            self.text.start().comment(comment);
        }
        self.contents(block);
        self.text.close().push("}");
    }

    pub(super) fn contents(&mut self, block: &Block) {
        self.statements(&block.statements);
        self.text.comments(&block.closing);
    }

    pub(super) fn statements(&mut self, mut statements: &[Stmt]) {
        while let Some(first) = statements.first() {
            let shares = |next: &&Stmt| {
                first.span == next.span
                    && first.span != Span::NONE
                    && next.notes.before.is_empty()
                    && S::shares_declaration(self, first, next)
            };
            let (joined, rest) =
                statements.split_at(1 + statements[1..].iter().take_while(shares).count());
            if self.in_engine_function && first.span != Span::NONE {
                self.enter(first.span.is_users());
            }
            self.text.notes_before(&first.notes);
            self.statement(joined);
            joined.iter().for_each(|statement| self.text.notes_after(&statement.notes));
            statements = rest;
        }
    }

    /// One statement, or several declarators of one.
    fn statement(&mut self, joined: &[Stmt]) {
        self.text.start();
        match &joined[0].kind {
            StmtKind::Declare(..) | StmtKind::Expr(_) => {
                self.clause(joined);
                self.text.end(";");
            }
            StmtKind::Block(block) => {
                self.block(block);
                self.text.end("");
            }
            StmtKind::If { .. } => self.branches(&joined[0]),
            StmtKind::Loop(repeat) => S::repeat(self, repeat),
            StmtKind::Switch { selector, cases } => S::switch(self, selector, cases),
            StmtKind::Break => self.text.end("break;"),
            StmtKind::Continue => self.text.end("continue;"),
            StmtKind::Discard => self.text.end("discard;"),
            StmtKind::Return(None) => self.text.end("return;"),
            StmtKind::Return(Some(value)) => {
                self.text.push("return ");
                self.expr(value);
                self.text.end(";");
            }
        }
    }

    /// Declarators of one type, or expressions, parted by commas.
    pub(super) fn clause(&mut self, statements: &[Stmt]) {
        self.text.open_group();
        for (position, statement) in statements.iter().enumerate() {
            if position > 0 {
                self.text.push(",").space_or_break();
            }
            match &statement.kind {
                StmtKind::Declare(id, value) => {
                    if position == 0 {
                        S::local(self, *id, value.is_some())
                    } else {
                        S::declarator(self, *id)
                    }
                    self.initializer(value.as_ref());
                }
                StmtKind::Expr(expr) => {
                    if S::LANGUAGE == Language::Wgsl && !is_wgsl_statement(expr) {
                        self.text.push("_ = ");
                    }
                    self.expr(expr);
                }
                _ => unreachable!("a clause holds only simple statements"),
            }
        }
        self.text.close_group();
    }

    pub(super) fn initializer(&mut self, value: Option<&Expr>) {
        if let Some(value) = value {
            self.text.push(" = ");
            self.argument(value);
        }
    }

    /// `keyword (head) `, without the brackets in WGSL.
    pub(super) fn heading(&mut self, keyword: &str, head: &Expr) {
        let (before, after) = if S::LANGUAGE == Language::Wgsl { (" ", " ") } else { (" (", ") ") };
        self.text.push(keyword).push(before);
        self.expr(head);
        self.text.push(after);
    }

    /// The comments in a `for`'s header, which has no room for them, go into its body.
    pub(super) fn for_loop(
        &mut self,
        init: &[Stmt],
        condition: Option<&Expr>,
        step: &[Stmt],
        body: &Block,
    ) {
        self.text.push("for (").open_group();
        self.clause(init);
        self.text.push(";");
        if let Some(condition) = condition {
            self.text.space_or_break();
            self.expr(condition);
        }
        self.text.push(";");
        if !step.is_empty() {
            self.text.space_or_break();
            self.clause(step);
        }
        self.text.push(") ").close_group();
        let before =
            init.iter().chain(step).flat_map(|statement| statement.notes.before.iter().cloned());
        self.annotated_block(body, &Notes { before: before.collect(), ..Notes::default() });
        self.text.end("");
    }

    fn branches(&mut self, first: &Stmt) {
        let (mut present, none) = (first, Notes::default());
        while let StmtKind::If { condition, accept, reject } = &present.kind {
            self.heading("if", condition);
            self.annotated_block(
                accept,
                if std::ptr::eq(present, first) { &none } else { &present.notes },
            );
            match &reject.statements[..] {
                [] if reject.closing.is_empty() => break,
                [next @ Stmt { kind: StmtKind::If { .. }, .. }] if reject.closing.is_empty() => {
                    self.text.push(" else ");
                    present = next;
                }
                _ => {
                    self.text.push(" else ");
                    self.block(reject);
                    break;
                }
            }
        }
        self.text.end("");
    }
}

/// Any other expression has to be assigned to `_`.
fn is_wgsl_statement(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Assign { .. } | ExprKind::Step { .. } | ExprKind::Call(..) => true,
        ExprKind::Builtin(Builtin::Atomic(atomic), _) => {
            *atomic != shaderport_ir::Atomic::CompareSwap
        }
        _ => expr.ty == Type::Void,
    }
}
