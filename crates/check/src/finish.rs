//! What can only be settled once every body is checked.

use shaderport_ir::{BinaryOp, Direction, Expr, ExprKind, FunctionId, Storage, Type, Usage};
use shaderport_source::Span;

use crate::Checker;
use crate::fault::{Checked, fail};

impl Checker<'_> {
    pub(crate) fn settle(&mut self) -> Checked<()> {
        self.size_implicit_arrays();
        let usage = Usage::of(&self.program, self.program.functions.ids());
        self.check_calls(&usage)?;
        if self.modules.iter().any(|module| module.settings.dialect.evaluates_both_sides()) {
            self.pass_unchanged_objects_by_value(&usage);
            self.shorten_logic(&usage);
        }
        Ok(())
    }

    fn size_implicit_arrays(&mut self) {
        if self.implicit_sizes.is_empty() {
            return;
        }
        let mut sizes = Vec::from_iter(self.implicit_sizes.drain());
        sizes.sort_unstable();
        for (id, size) in sizes {
            let Some(Type::Array(array)) =
                self.program.variables.get(id).map(|variable| variable.ty)
            else {
                continue;
            };
            let element = self.program.types[array].element;
            self.program[id].ty = self.program.types.array_of(element, Some(size));
        }
        self.program.edit_exprs(|program, expr| {
            if let (ExprKind::Variable(id), Type::Array(_)) = (&expr.kind, expr.ty) {
                expr.ty = program[*id].ty;
            }
        });
    }

    /// Refuses recursion, and calls of functions that have no body.
    fn check_calls(&self, usage: &Usage) -> Checked<()> {
        for &function in &usage.functions {
            if let Some(overload) = self.overload_of.get(&function).map(|id| &self.overloads[id.0])
                && overload.syntax.body.is_none()
            {
                let name = &overload.syntax.name;
                return fail(
                    overload.called_at.unwrap_or(name.span),
                    format!("`{}` is declared but never defined", name.name),
                );
            }
        }
        if usage.is_recursive { self.refuse_recursion(usage) } else { Ok(()) }
    }

    fn refuse_recursion(&self, usage: &Usage) -> Checked<()> {
        let mut finished = vec![false; self.program.functions.id_limit()];
        for &function in &usage.functions {
            let mut cycle: Option<(FunctionId, Span)> = None;
            self.program[function].body.walk_exprs(&mut |expr| match expr.kind {
                ExprKind::Call(callee, _) if !finished[callee.index()] => {
                    cycle = Some((callee, expr.span))
                }
                _ => {}
            });
            if let Some((callee, span)) = cycle {
                return fail(
                    span,
                    format!(
                        "this call of `{}` is recursive, which no GPU allows",
                        self.program[callee].name
                    ),
                );
            }
            finished[function.index()] = true;
        }
        Ok(())
    }

    fn pass_unchanged_objects_by_value(&mut self, usage: &Usage) {
        for &function in &usage.functions {
            if self
                .overload_of
                .get(&function)
                .is_some_and(|id| self.overloads[id.0].owner.is_some())
            {
                let this = self.program[function].parameters[0];
                if !Usage::of(&self.program, [function]).writes(this) {
                    self.program[this].storage = Storage::Parameter(Direction::In);
                }
            }
        }
    }

    /// Cg's `&&` runs both sides; where the right one only gives a value, the usual operator will do.
    fn shorten_logic(&mut self, usage: &Usage) {
        let effects = self.program.functions_with_effects(usage);
        self.program.edit_exprs(|_, expr: &mut Expr| {
            if let ExprKind::Binary(op @ (BinaryOp::BitAnd | BinaryOp::BitOr), _, right) =
                &mut expr.kind
                && expr.ty == Type::BOOL
                && !right.has_effects(&|callee| effects[callee.index()])
            {
                *op = if *op == BinaryOp::BitAnd { BinaryOp::And } else { BinaryOp::Or };
            }
        });
    }
}
