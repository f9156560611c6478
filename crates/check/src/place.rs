//! Assignments, and what may be written.

use shaderport_ir::{
    Access, BinaryOp, BufferKind, Expr, ExprKind, Stage, Storage, Type, VariableId,
};
use shaderport_source::Span;
use shaderport_syntax::ast;

use crate::Checker;
use crate::expr::{Reusable, after};
use crate::fault::{Checked, fail};
use crate::types::Typed;

impl<'a> Checker<'a> {
    pub(crate) fn assignment(
        &mut self,
        op: Option<ast::BinaryOp>,
        target: &'a ast::Expr,
        value: &'a ast::Expr,
        span: Span,
    ) -> Checked<Typed> {
        let (target, value) = (self.expr(target)?, self.expr(value)?);
        let (ty, flavor) = (target.ty(), target.flavor);
        self.check_place(&target.expr)?;
        let Some(op) = op else {
            let value = self.coerce(value, ty)?;
            return Ok(Typed { expr: self.store(target.expr, value), flavor });
        };
        if let Some((op, value)) = self.in_place_operands(op, &target, &value, span) {
            let kind = ExprKind::Assign {
                op: Some(op),
                target: Box::new(target.expr),
                value: Box::new(value),
            };
            return Ok(Typed { expr: Expr::new(kind, ty.ir), flavor });
        }
        let place = self.reusable_place(target.expr);
        let result = self.operate(op, Typed { expr: place.value.clone(), flavor }, value, span)?;
        let result = self.coerce(result, ty)?;
        Ok(Typed { expr: after(place.setup, self.store(place.value, result)), flavor })
    }

    /// The operator and value of `target op= value`, if the target needs no conversion either way.
    fn in_place_operands(
        &mut self,
        op: ast::BinaryOp,
        target: &Typed,
        value: &Typed,
        span: Span,
    ) -> Option<(BinaryOp, Expr)> {
        // A stand-in for the target shows whether the operator leaves it untouched.
        let id = target.expr.root()?;
        let stand_in = Expr::new(ExprKind::Variable(id), target.expr.ty);
        let temporaries = self.context.prelude.len();
        let result =
            self.operate(op, Typed { expr: stand_in.clone(), ..*target }, value.clone(), span);
        match result.map(|result| (result.expr.kind, result.expr.ty)) {
            Ok((ExprKind::Binary(op, left, right), ty))
                if ty == stand_in.ty && *left == stand_in =>
            {
                Some((op, *right))
            }
            _ => {
                self.context.prelude.truncate(temporaries);
                None
            }
        }
    }

    /// `target = value`, where the target may be a Cg matrix swizzle: a constructor of places.
    pub(crate) fn store(&mut self, target: Expr, value: Expr) -> Expr {
        let ExprKind::Construct(places) = target.kind else { return target.assign(value) };
        let Reusable { setup, value } = self.temporary(value, "elements");
        let stores = places
            .into_iter()
            .zip(0..)
            .map(|(place, component)| place.assign(value.clone().component(component)));
        after(setup.into_iter().chain(stores).collect::<Vec<_>>(), value)
    }

    /// The same place with its indices evaluated once, so that it can be both read and written.
    pub(crate) fn reusable_place(&mut self, mut place: Expr) -> Reusable {
        let mut setups = Vec::new();
        let mut part = &mut place;
        while let ExprKind::Swizzle(..) | ExprKind::Member(..) | ExprKind::Index(..) = part.kind {
            part = match &mut part.kind {
                ExprKind::Index(base, index) => {
                    let once = self.reusable(index.take(), "index");
                    **index = once.value;
                    setups.extend(once.setup);
                    base
                }
                ExprKind::Swizzle(base, _) | ExprKind::Member(base, _) => base,
                _ => break,
            };
        }
        Reusable {
            setup: setups.into_iter().reduce(|later, earlier| earlier.then(later)),
            value: place,
        }
    }

    pub(crate) fn step(&mut self, op: BinaryOp, target: Typed, yields_old: bool) -> Checked<Typed> {
        let Typed { expr: target, flavor } = target;
        if target.ty.scalar().is_none_or(|scalar| scalar == shaderport_ir::Scalar::Bool)
            || target.root().is_none()
        {
            return fail(target.span, "only a numeric variable can be stepped");
        }
        self.check_place(&target)?;
        let ty = target.ty;
        Ok(Typed {
            expr: Expr::new(ExprKind::Step { op, target: Box::new(target), yields_old }, ty),
            flavor,
        })
    }

    /// Checks that `place` can be written, and notes that it is.
    pub(crate) fn check_place(&mut self, place: &Expr) -> Checked<()> {
        match &place.kind {
            ExprKind::Variable(id) => self.check_writable(*id, place),
            ExprKind::Swizzle(base, swizzle) => {
                let chosen = swizzle.components();
                if (1..chosen.len()).any(|index| chosen[..index].contains(&chosen[index])) {
                    return fail(
                        place.span,
                        "a swizzle that repeats a component cannot be written",
                    );
                }
                self.check_place(base)
            }
            ExprKind::Member(base, _) | ExprKind::Index(base, _) => self.check_place(base),
            ExprKind::Construct(parts)
                if self.dialect().has_cg_fields() && is_matrix_swizzle(place.ty, parts) =>
            {
                parts.iter().try_for_each(|part| self.check_place(part))
            }
            _ => fail(place.span, "this is a value, not a variable, and cannot be written"),
        }
    }

    fn check_writable(&mut self, id: VariableId, place: &Expr) -> Checked<()> {
        let mut name = self.program[id].name.clone();
        let mut refusal = self.why_read_only(id);
        let module = &mut self.modules[self.context.module.0];
        for (_, index, writable) in
            self.context.exposed.iter().filter(|(exposed, ..)| *exposed == id)
        {
            let mention = &mut module.uses[*index];
            if mention.span == place.span {
                mention.written = true;
                name = mention.name.clone();
                refusal = refusal.or((!writable).then_some("is read-only here"));
            }
        }
        refusal.map_or(Ok(()), |reason| {
            fail(place.span, format!("`{name}` {reason} and cannot be written"))
        })
    }

    pub(crate) fn why_read_only(&self, id: VariableId) -> Option<&'static str> {
        let variable = &self.program[id];
        let in_fragment = self.module().settings.stage == Some(Stage::Fragment);
        match &variable.storage {
            Storage::Constant | Storage::Override { .. } => Some("is a constant"),
            _ if self.info(id).read_only => Some("is a constant"),
            _ if self.dialect().writes_inputs() => None,
            Storage::Uniform(uniform) => match self.program[uniform.buffer].kind {
                BufferKind::Storage(Access::Read) => Some("is in a `readonly` buffer"),
                BufferKind::Storage(_) => None,
                _ => Some("is a uniform"),
            },
            _ if variable.ty.is_opaque() => Some("is a sampler"),
            Storage::Resource(_) => Some("is a sampler"),
            Storage::Attribute(_) => Some("is an input"),
            Storage::Varying(_) if in_fragment => Some("is an input"),
            Storage::System(value) if !value.is_output() => Some("is an input"),
            _ => None,
        }
    }
}

fn is_matrix_swizzle(ty: Type, parts: &[Expr]) -> bool {
    ty.width().map(usize::from) == Some(parts.len())
        && parts.iter().all(|part| part.root().is_some())
}
