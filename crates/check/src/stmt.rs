//! Statements.

use rustc_hash::FxHashSet;
use shaderport_ir::{
    Block, Case, Expr, ExprKind, Loop, Number, Scalar, Stmt, StmtKind, Storage, Type, VariableId,
    evaluate,
};
use shaderport_source::{Comment, Notes, Span};
use shaderport_syntax::ast::{self, Qualifier};

use crate::fault::{Checked, fail};
use crate::types::Ty;
use crate::{Checker, Declared};

impl<'a> Checker<'a> {
    pub(crate) fn block(&mut self, syntax: &'a ast::Block) -> Block {
        self.scoped(|checker| checker.statements(syntax))
    }

    fn scoped<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.context.locals.open();
        self.context.local_types.open();
        let result = work(self);
        self.context.locals.close();
        self.context.local_types.close();
        result
    }

    fn statements(&mut self, syntax: &'a ast::Block) -> Block {
        let mut statements = Vec::with_capacity(syntax.statements.len());
        let mut orphans = Notes::default();
        for statement in &syntax.statements {
            let first = statements.len();
            self.statement(statement, &mut statements);
            match statements.get_mut(first) {
                Some(next) => adopt(&mut next.notes, std::mem::take(&mut orphans)),
                None => self.keep_orphaned(&statement.notes, &mut orphans),
            }
        }
        Block { statements, closing: [orphans.before, syntax.closing.clone()].concat() }
    }

    /// A statement that came to nothing leaves its gap, and the user's leaves its comments too.
    fn keep_orphaned(&self, notes: &Notes, orphans: &mut Notes) {
        let first_gap = notes.before.first().map(|comment| comment.blank_line_before);
        if self.module().settings.is_template {
            orphans.blank_line_before |= first_gap.unwrap_or(notes.blank_line_before);
        } else {
            let after = notes.after.clone().map(|text| Comment { text, blank_line_before: false });
            orphans.before.extend(notes.before.iter().cloned().chain(after));
        }
    }

    /// Appends what one statement becomes, with its notes; or reports its error.
    fn statement(&mut self, syntax: &'a ast::Stmt, out: &mut Vec<Stmt>) {
        let outer_prelude = std::mem::take(&mut self.context.prelude);
        self.start_expressions(true);
        let first = out.len();
        let kind = self.statement_kind(syntax, out);
        let kind = self.report(kind).flatten();
        out.extend(std::mem::replace(&mut self.context.prelude, outer_prelude));
        out.extend(kind.map(|kind| Stmt { kind, span: syntax.span, notes: Notes::default() }));
        if syntax.notes == Notes::default() {
            return;
        }
        if let Some(statement) = out.get_mut(first) {
            adopt(&mut statement.notes, Notes { after: None, ..syntax.notes.clone() });
        }
        if let (Some(last), Some(after)) = (out[first..].last_mut(), &syntax.notes.after) {
            last.notes.after = Some(after.clone());
        }
    }

    fn start_expressions(&mut self, can_hoist: bool) {
        self.context.can_hoist = can_hoist;
        self.context.exposed.clear();
    }

    /// `None` if the statement put all that it became in `out`.
    fn statement_kind(
        &mut self,
        syntax: &'a ast::Stmt,
        out: &mut Vec<Stmt>,
    ) -> Checked<Option<StmtKind>> {
        let span = syntax.span;
        Ok(Some(match &syntax.kind {
            ast::StmtKind::Declaration(declaration) => {
                self.declaration(
                    declaration,
                    &mut Notes::default(),
                    |checker, declared, ty, _| checker.local(declared, ty, span, out),
                )?;
                return Ok(None);
            }
            ast::StmtKind::Expr(expr) => {
                let expr = self.expr(expr)?.expr;
                out.append(&mut self.context.prelude);
                push_effects(expr, span, out);
                return Ok(None);
            }
            ast::StmtKind::Block(block) => StmtKind::Block(self.block(block)),
            ast::StmtKind::If { condition, accept, reject } => {
                return self.branch(condition, accept, reject.as_ref(), out);
            }
            ast::StmtKind::Loop(repeat) => self.scoped(|checker| checker.repeat(repeat))?,
            ast::StmtKind::DoWhile { body, condition } => {
                let body = self.loop_body(body);
                self.start_expressions(false);
                StmtKind::Loop(Box::new(Loop {
                    body,
                    repeat_while: Some(self.condition(condition)?),
                    ..Loop::default()
                }))
            }
            ast::StmtKind::Switch { selector, cases } => self.switch(selector, cases)?,
            ast::StmtKind::Break if self.context.loops + self.context.switches == 0 => {
                return fail(span, "`break` is outside any loop or `switch`");
            }
            ast::StmtKind::Continue if self.context.loops == 0 => {
                return fail(span, "`continue` is outside any loop");
            }
            ast::StmtKind::Break => StmtKind::Break,
            ast::StmtKind::Continue => StmtKind::Continue,
            ast::StmtKind::Return(value) => StmtKind::Return(self.returned(value.as_ref(), span)?),
            ast::StmtKind::Discard => StmtKind::Discard,
            ast::StmtKind::Empty => return Ok(None),
        }))
    }

    fn local(
        &mut self,
        declared: Declared<'a>,
        ty: Ty,
        span: Span,
        out: &mut Vec<Stmt>,
    ) -> Checked<Option<VariableId>> {
        let name = &declared.declarator.name;
        if self.sizes_earlier_array(name, ty.ir) {
            return Ok(None);
        }
        self.start_expressions(true);
        let value = declared
            .declarator
            .value
            .as_ref()
            .map(|value| self.initializer(value, ty))
            .transpose()?;
        let ty = Ty { ir: value.as_ref().map_or(ty.ir, |value| value.ty), ..ty };
        self.check_variable_type(ty.ir, name)?;
        self.check_local(declared, ty.ir)?;
        let is_const = declared.qualifiers.has(Qualifier::Const);
        let constant =
            value.as_ref().and_then(|value| is_const.then(|| evaluate(&self.program, value))?);
        if declared.qualifiers.has(Qualifier::Static) && !is_const {
            value.as_ref().map(|value| self.constant_value(value)).transpose()?;
            return self.plain_global(declared, ty, Storage::Private, value).map(Some);
        }
        let id = self.add_variable(declared, ty, Storage::Local);
        self.program[id].constant = constant;
        self.size_by_use(id, name)?;
        out.append(&mut self.context.prelude);
        out.push(Stmt { kind: StmtKind::Declare(id, value), span, notes: Notes::default() });
        Ok(Some(id))
    }

    fn branch(
        &mut self,
        condition: &'a ast::Expr,
        accept: &'a ast::Block,
        reject: Option<&'a ast::Block>,
        out: &mut Vec<Stmt>,
    ) -> Checked<Option<StmtKind>> {
        let condition = self.condition(condition);
        if let Some(known) = condition.as_ref().ok().and_then(|condition| self.folded(condition)) {
            if let Some(taken) = if known { Some(accept) } else { reject } {
                out.extend(self.block(taken).statements);
            }
            return Ok(None);
        }
        let condition = self.report(condition);
        let accept = self.block(accept);
        let reject = reject.map(|reject| self.block(reject)).unwrap_or_default();
        Ok(condition.map(|condition| StmtKind::If { condition, accept, reject }))
    }

    fn repeat(&mut self, syntax: &'a ast::Loop) -> Checked<StmtKind> {
        let (mut init, mut step) = (Vec::new(), Vec::new());
        syntax.init.iter().for_each(|statement| self.statement(statement, &mut init));
        self.start_expressions(false);
        let condition =
            syntax.condition.as_ref().map(|condition| self.condition(condition)).transpose();
        let condition = self.report(condition).flatten();
        if let Some(expr) = &syntax.step {
            push_effects(self.expr(expr)?.expr, expr.span, &mut step);
        }
        let body = self.loop_body(&syntax.body);
        Ok(StmtKind::Loop(Box::new(Loop {
            is_for: !syntax.is_while,
            init,
            condition,
            body,
            step,
            repeat_while: None,
        })))
    }

    fn loop_body(&mut self, body: &'a ast::Block) -> Block {
        self.context.loops += 1;
        let body = self.block(body);
        self.context.loops -= 1;
        body
    }

    fn returned(&mut self, value: Option<&'a ast::Expr>, span: Span) -> Checked<Option<Expr>> {
        let result =
            self.context.function.as_ref().map_or(Type::Void.into(), |function| function.result);
        let Some(value) = value else {
            let wanted = || format!("this function must return a `{}`", self.type_name(result.ir));
            return if result.ir == Type::Void { Ok(None) } else { fail(span, wanted()) };
        };
        let value = self.expr(value)?;
        if result.ir != Type::Void {
            return self.coerce(value, result).map(Some);
        }
        if value.expr.ty != Type::Void {
            return fail(span, "a `void` function cannot return a value");
        }
        self.context.prelude.push(value.expr.into());
        Ok(None)
    }

    fn switch(&mut self, selector: &'a ast::Expr, syntax: &'a [ast::Case]) -> Checked<StmtKind> {
        let selector = self.expr(selector)?.expr;
        let Type::Scalar(kind @ (Scalar::Int | Scalar::Uint)) = selector.ty else {
            return fail(
                selector.span,
                format!("a `switch` needs an integer, not `{}`", self.type_name(selector.ty)),
            );
        };
        self.context.switches += 1;
        let cases = self.scoped(|checker| checker.cases(syntax, kind));
        self.context.switches -= 1;
        let mut cases = cases?;
        self.hoist_shared_locals(&mut cases);
        Ok(StmtKind::Switch { selector, cases })
    }

    fn cases(&mut self, syntax: &'a [ast::Case], kind: Scalar) -> Checked<Vec<Case>> {
        let mut cases: Vec<Case> = Vec::new();
        let mut seen = FxHashSet::default();
        for case in syntax {
            let label =
                case.label.as_ref().map(|label| self.case_label(label, kind)).transpose()?;
            if !seen.insert(label.as_ref().map(|(_, value)| *value)) {
                return fail(case.span, "this `switch` already has that label");
            }
            let label = label.map(|(expr, _)| expr);
            let is_scope = self.dialect().scopes_each_case();
            let body = if is_scope { self.block(&case.body) } else { self.statements(&case.body) };
            match cases.last_mut().filter(|last| last.body == Block::default()) {
                Some(last) => {
                    last.labels.push(label);
                    last.body = body;
                    let earlier = std::mem::replace(&mut last.notes, case.notes.clone());
                    adopt(&mut last.notes, earlier);
                }
                None => cases.push(Case { labels: vec![label], body, notes: case.notes.clone() }),
            }
        }
        Ok(cases)
    }

    fn case_label(&mut self, syntax: &'a ast::Expr, kind: Scalar) -> Checked<(Expr, i64)> {
        let label = self.expr(syntax)?;
        let label = match label.expr.ty {
            Type::Scalar(Scalar::Int | Scalar::Uint) if self.dialect().mixes_case_labels() => {
                label.expr.convert(kind)
            }
            _ => self.coerce(label, Type::Scalar(kind).into())?,
        };
        let value =
            self.constant_value(&label)?.first().map_or(0.0, |number| Number::to_f64(*number));
        Ok((label, value as i64))
    }

    /// Moves the declaration of a variable that a later case uses to before the `switch`.
    fn hoist_shared_locals(&mut self, cases: &mut [Case]) {
        let mut used_later = FxHashSet::default();
        for case in cases.iter_mut().rev() {
            case.body.statements.retain_mut(|statement| {
                let StmtKind::Declare(id, value) = &mut statement.kind else { return true };
                if !used_later.contains(id) {
                    return true;
                }
                let hoisted = value.take_if(|_| self.program[*id].constant.is_some());
                self.context
                    .prelude
                    .push(Stmt { span: statement.span, ..StmtKind::Declare(*id, hoisted).into() });
                let Some(value) = value.take() else { return false };
                statement.kind =
                    StmtKind::Expr(self.program.read(*id).assign(value).at(statement.span));
                true
            });
            case.body.walk_exprs(&mut |expr| used_later.extend(expr.root()));
        }
    }
}

/// Appends an expression whose value is not wanted, each side of a comma as its own statement.
fn push_effects(expr: Expr, span: Span, out: &mut Vec<Stmt>) {
    if let ExprKind::Sequence(first, second) = expr.kind {
        push_effects(*first, span, out);
        push_effects(*second, span, out);
    } else if !expr.is_simple() {
        out.push(Stmt { span, ..expr.into() });
    }
}

/// Puts the comments and gap of `earlier` above those of `notes`.
fn adopt(notes: &mut Notes, earlier: Notes) {
    let gap = notes
        .before
        .first_mut()
        .map_or(&mut notes.blank_line_before, |first| &mut first.blank_line_before);
    *gap |= earlier.blank_line_before;
    let after = earlier.after.map(|text| Comment { text, blank_line_before: false });
    notes.before.splice(..0, earlier.before.into_iter().chain(after));
}
