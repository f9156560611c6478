//! Statements.

use naga::{Statement, SwitchCase, SwitchValue};
use shaderport_ir::{Case, Expr, Loop, Number, Stmt, StmtKind, VariableId, evaluate};

use crate::body::{Body, Local};
use crate::{Lower, refuse};

impl Body<'_, '_> {
    pub(crate) fn statements(&mut self, statements: &[Stmt]) -> Lower<()> {
        for statement in statements {
            self.statement(statement)?;
            // Nothing may follow the instruction that ends a SPIR-V block.
            if self.function.body.last().is_some_and(Statement::is_terminator) {
                break;
            }
        }
        Ok(())
    }

    fn statement(&mut self, statement: &Stmt) -> Lower<()> {
        self.locate(statement.span);
        let lowered = match &statement.kind {
            StmtKind::Declare(id, value) => return self.declare(*id, value.as_ref()),
            StmtKind::Expr(expr) => return self.effects(expr),
            StmtKind::Block(block) => return self.statements(&block.statements),
            StmtKind::If { condition, accept, reject } => Statement::If {
                condition: self.value(condition)?,
                accept: self.block(|body| body.statements(&accept.statements))?,
                reject: self.block(|body| body.statements(&reject.statements))?,
            },
            StmtKind::Loop(repeat) => self.repeat(repeat)?,
            StmtKind::Switch { selector, cases } => self.switch(selector, cases)?,
            StmtKind::Break => Statement::Break,
            StmtKind::Continue => Statement::Continue,
            StmtKind::Return(Some(value)) if self.function.result.is_some() => {
                Statement::Return { value: Some(self.value(value)?) }
            }
            StmtKind::Return(value) => {
                value.iter().try_for_each(|value| self.effects(value))?;
                Statement::Return { value: None }
            }
            StmtKind::Discard => Statement::Kill,
        };
        self.push(lowered);
        Ok(())
    }

    /// naga's locals live as long as the call, so a declaration in a loop must store each time.
    fn declare(&mut self, id: VariableId, value: Option<&Expr>) -> Lower<()> {
        let variable = &self.lowering.program[id];
        let pointer = self.variable(Some(&variable.name), variable.ty);
        self.locals.insert(id, Local::Pointer(pointer));
        let value = self.value(value.unwrap_or(&Expr::zero(variable.ty)))?;
        self.push(Statement::Store { pointer, value });
        Ok(())
    }

    fn repeat(&mut self, repeat: &Loop) -> Lower<Statement> {
        self.statements(&repeat.init)?;
        let body = self.block(|body| {
            if let Some(condition) = &repeat.condition {
                let condition = body.value(condition)?;
                let reject = naga::Block::from_vec(vec![Statement::Break]);
                body.push(Statement::If { condition, accept: naga::Block::new(), reject });
            }
            body.statements(&repeat.body.statements)
        })?;
        let mut break_if = None;
        let continuing = self.block(|body| {
            body.statements(&repeat.step)?;
            if let Some(condition) = &repeat.repeat_while {
                let condition = body.value(condition)?;
                break_if = Some(body.not(condition));
            }
            Ok(())
        })?;
        Ok(Statement::Loop { body, continuing, break_if })
    }

    fn switch(&mut self, selector: &Expr, cases: &[Case]) -> Lower<Statement> {
        let selector = self.value(selector)?;
        let empty = |value| SwitchCase { value, body: naga::Block::new(), fall_through: true };
        let mut lowered = Vec::new();
        for case in cases {
            for label in &case.labels {
                lowered.push(empty(self.label(label.as_ref())?));
            }
            let body = self.block(|body| body.statements(&case.body.statements))?;
            if let Some(last) = lowered.last_mut().filter(|_| !case.labels.is_empty()) {
                (last.body, last.fall_through) = (body, !case.body.always_jumps());
            }
        }
        if let Some(last) = lowered.last_mut() {
            last.fall_through = false;
        }
        // naga sends a fall-through to the wrong case if an empty one comes before it.
        if lowered.iter().any(|case| case.fall_through && !case.body.is_empty()) {
            for case in lowered.iter_mut().filter(|case| case.body.is_empty()) {
                case.body.push(Statement::Block(naga::Block::new()), naga::Span::UNDEFINED);
            }
        }
        if lowered.iter().all(|case| case.value != SwitchValue::Default) {
            lowered.push(SwitchCase { fall_through: false, ..empty(SwitchValue::Default) });
        }
        Ok(Statement::Switch { selector, cases: lowered })
    }

    fn label(&self, label: Option<&Expr>) -> Lower<SwitchValue> {
        let Some(label) = label else { return Ok(SwitchValue::Default) };
        match evaluate(self.lowering.program, label).as_deref() {
            Some(&[Number::Int(value)]) => Ok(SwitchValue::I32(value)),
            Some(&[Number::Uint(value)]) => Ok(SwitchValue::U32(value)),
            _ => refuse(label.span, "a `case` whose value is not known before the shader runs"),
        }
    }
}
