//! Splits an expression into its numbers and its textures and samplers.

use std::ops::Range;

use shaderport_ir::{BinaryOp, Direction, Expr, ExprKind, FunctionId, Type, VariableId, evaluate};
use shaderport_source::{Failed, Span};

use super::{Samplers, Splitter};

/// How far choices between textures may grow the program.
pub(super) const MAX_COPIED_NODES: usize = 200_000;

#[derive(Default)]
pub(super) struct Split {
    /// The value without its textures and samplers, if anything is left.
    pub data: Option<Expr>,
    /// Where nothing is left: what must still run.
    pub effect: Option<Expr>,
    pub samplers: Samplers,
}

pub(super) fn variable(expr: &Expr) -> Option<VariableId> {
    if let ExprKind::Variable(id) = expr.kind { Some(id) } else { None }
}

impl Splitter<'_> {
    /// Rewrites an expression whose own type holds no texture or sampler.
    pub(super) fn plain(&mut self, expr: &mut Expr) -> Result<(), Failed> {
        let mut touches_samplers = matches!(expr.kind, ExprKind::Call(..));
        expr.operands(|operand| touches_samplers |= self.count(operand.ty) > 0);
        if touches_samplers {
            let (ty, span) = (expr.ty, expr.span);
            let split = self.split(expr.take())?;
            *expr = split.data.unwrap_or_else(|| Expr::zero(ty).at(span));
            return Ok(());
        }
        let branches = u32::from(matches!(
            expr.kind,
            ExprKind::Conditional(_) | ExprKind::Binary(BinaryOp::And | BinaryOp::Or, ..)
        ));
        let mut outcome = Ok(());
        self.depth += branches;
        expr.operands_mut(|operand| outcome = outcome.and_then(|()| self.plain(operand)));
        self.depth -= branches;
        outcome
    }

    /// Splits an expression of any type.
    fn operand(&mut self, mut expr: Expr) -> Result<Split, Failed> {
        if self.count(expr.ty) > 0 {
            return self.split(expr);
        }
        self.plain(&mut expr)?;
        Ok(Split { data: Some(expr), ..Split::default() })
    }

    /// Splits an operand that is used for its value, so that an effect would have nowhere to go.
    fn value(&mut self, expr: Expr) -> Result<Split, Failed> {
        let split = self.operand(expr)?;
        match &split.effect {
            Some(effect) => Err(self.refuse_effect(effect.span)),
            None => Ok(split),
        }
    }

    pub(super) fn split(&mut self, expr: Expr) -> Result<Split, Failed> {
        let Expr { kind, ty, span } = expr;
        let count = self.checked_count(ty, span)?;
        let node = |kind| Expr { kind, ty, span };
        match kind {
            ExprKind::Variable(id) => Ok(Split {
                data: self.has_data(ty).then(|| node(kind.clone())),
                effect: None,
                samplers: match self.held.get(&id) {
                    Some(held) => {
                        held.samplers.iter().map(|one| one.clone().map(|e| e.at(span))).collect()
                    }
                    None => vec![Some(node(kind))],
                },
            }),
            ExprKind::Construct(parts) if parts.is_empty() => Ok(Split {
                data: self.has_data(ty).then(|| node(ExprKind::Construct(parts))),
                effect: None,
                samplers: vec![None; count],
            }),
            ExprKind::Construct(parts) if ty.is_opaque() => {
                let combined =
                    self.with_operands(parts, |parts| node(ExprKind::Construct(parts)))?;
                Ok(Split { samplers: vec![Some(combined)], ..Split::default() })
            }
            ExprKind::Construct(parts) => {
                let (mut data, mut samplers) = (Vec::new(), Vec::new());
                for part in parts {
                    let split = self.value(part)?;
                    data.extend(split.data);
                    samplers.extend(split.samplers);
                }
                let data = self.has_data(ty).then(|| node(ExprKind::Construct(data)));
                Ok(Split { data, effect: None, samplers })
            }
            ExprKind::Member(base, index) => self.member(*base, index, ty, span),
            ExprKind::Index(base, index) => self.element(*base, *index, ty, span),
            ExprKind::Conditional(parts) => self.conditional(*parts, span),
            ExprKind::Assign { op: None, target, value } => {
                let mut split = self.operand(*value)?;
                self.store(&target, split.samplers.clone())?;
                let place = self.value(*target)?.data;
                split.data =
                    place.zip(split.data).map(|(place, value)| place.assign(value).at(span));
                Ok(split)
            }
            ExprKind::Call(function, arguments) => self.call(function, arguments, ty, span),
            ExprKind::Builtin(builtin, arguments) => {
                let build = |arguments| node(ExprKind::Builtin(builtin, arguments));
                Ok(Split { data: Some(self.with_operands(arguments, build)?), ..Split::default() })
            }
            _ => {
                Err(self.diagnostics.error(span, "a texture or sampler cannot be used in this way"))
            }
        }
    }

    /// Where a member's textures and samplers lie among its struct's, and its place among the rest.
    fn locate(&self, whole: Type, index: u32) -> (Range<usize>, u32) {
        let Type::Struct(id) = whole else { return (0..0, index) };
        let (earlier, rest) = self.program[id].members.split_at(index as usize);
        let start = earlier.iter().map(|member| self.count(member.ty)).sum();
        let position = earlier.iter().filter(|member| self.has_data(member.ty)).count();
        (start..start + self.count(rest[0].ty), position as u32)
    }

    fn member(&mut self, base: Expr, index: u32, ty: Type, span: Span) -> Result<Split, Failed> {
        let (range, position) = self.locate(base.ty, index);
        let mut whole = self.split(base)?;
        let samplers = whole.samplers.drain(range).collect();
        let part = |data| Expr { kind: ExprKind::Member(Box::new(data), position), ty, span };
        Ok(self.part(whole, samplers, ty, part))
    }

    fn element(
        &mut self,
        base: Expr,
        mut index: Expr,
        ty: Type,
        span: Span,
    ) -> Result<Split, Failed> {
        let whole = self.split(base)?;
        self.plain(&mut index)?;
        let width = self.count(ty);
        let length = whole.samplers.len() / width.max(1);
        let mut samplers = Vec::with_capacity(width);
        let known = self.constant_index(&index).map(|at| at.min(length.saturating_sub(1)));
        if known.is_none() && self.has_effects(&index) {
            return Err(self.refuse_effect(index.span));
        }
        for offset in 0..width {
            let column: Samplers =
                whole.samplers[offset..].iter().step_by(width).cloned().collect();
            samplers.push(match known {
                Some(at) => column[at].clone(),
                None => self.choose(&index, &column, 0)?,
            });
        }
        let part = |data| Expr { kind: ExprKind::Index(Box::new(data), Box::new(index)), ty, span };
        Ok(self.part(whole, samplers, ty, part))
    }

    fn part(
        &self,
        whole: Split,
        samplers: Samplers,
        ty: Type,
        pick: impl FnOnce(Expr) -> Expr,
    ) -> Split {
        if self.has_data(ty) {
            return Split { data: whole.data.map(pick), effect: None, samplers };
        }
        let effect = whole.effect.or(whole.data.filter(|data| self.has_effects(data)));
        Split { data: None, effect, samplers }
    }

    fn constant_index(&self, index: &Expr) -> Option<usize> {
        Some(evaluate(self.program, index)?.first()?.to_f64() as usize)
    }

    /// The one of `elements` at `index`, where the first of them is element `first`.
    fn choose(
        &mut self,
        index: &Expr,
        elements: &[Option<Expr>],
        first: usize,
    ) -> Result<Option<Expr>, Failed> {
        if let [only] = elements {
            return Ok(only.clone());
        }
        let (low, high) = elements.split_at(elements.len() / 2);
        let middle = first + low.len();
        let bound = Expr::int(middle as i32)
            .convert(index.ty.scalar().unwrap_or(shaderport_ir::Scalar::Int));
        let test = self.copy(index)?.binary(BinaryOp::Less, bound);
        let (low, high) = (self.choose(index, low, first)?, self.choose(index, high, middle)?);
        Ok(either(test, low, high))
    }

    fn conditional(&mut self, parts: [Expr; 3], span: Span) -> Result<Split, Failed> {
        let [mut test, accept, reject] = parts;
        self.plain(&mut test)?;
        if self.has_effects(&test) {
            return Err(self.refuse_effect(test.span));
        }
        self.depth += 1;
        let (accept, reject) = (self.value(accept)?, self.value(reject)?);
        self.depth -= 1;
        let mut samplers = Vec::new();
        for (accept, reject) in accept.samplers.into_iter().zip(reject.samplers) {
            samplers.push(either(self.copy(&test)?, accept, reject));
        }
        let data = accept.data.zip(reject.data).map(|(a, b)| test.conditional(a, b).at(span));
        Ok(Split { data, effect: None, samplers })
    }

    fn call(
        &mut self,
        function: FunctionId,
        written: Vec<Expr>,
        ty: Type,
        span: Span,
    ) -> Result<Split, Failed> {
        let (mut arguments, mut given, mut places) = (Vec::new(), Vec::new(), Vec::new());
        for (position, argument) in written.into_iter().enumerate() {
            let parameter = &self.signatures[&function].parameters[position];
            let (inputs, argument_span) = (parameter.inputs.clone(), argument.span);
            if parameter.direction != Direction::In && self.count(argument.ty) > 0 {
                places.push((position, argument.clone()));
            }
            let split = self.value(argument)?;
            arguments.extend(split.data);
            for (input, sampler) in inputs.into_iter().zip(split.samplers) {
                let sampler = self.known(sampler, argument_span)?;
                arguments.push(sampler.clone());
                given.push((input, sampler));
            }
        }
        let as_caller_sees = |samplers: &Samplers| -> Samplers {
            let passed = |own: &Expr| given.iter().find(|(input, _)| variable(own) == Some(*input));
            let outside = |own: &Expr| passed(own).map_or(own, |(_, argument)| argument).clone();
            samplers.iter().map(|sampler| sampler.as_ref().map(outside)).collect()
        };
        for (position, place) in places {
            let samplers = as_caller_sees(&self.signatures[&function].parameters[position].outputs);
            self.store(&place, samplers)?;
        }
        let samplers = as_caller_sees(&self.signatures[&function].returned);
        let call = self.distribute(self.program.call(function, arguments).at(span))?;
        Ok(match self.has_data(ty) {
            true => Split { data: Some(call), effect: None, samplers },
            false => {
                Split { data: None, effect: self.has_effects(&call).then_some(call), samplers }
            }
        })
    }

    /// Builds a node from operands that are plain values, textures or samplers.
    fn with_operands(
        &mut self,
        written: Vec<Expr>,
        build: impl FnOnce(Vec<Expr>) -> Expr,
    ) -> Result<Expr, Failed> {
        let mut operands = Vec::with_capacity(written.len());
        for operand in written {
            let (ty, span) = (operand.ty, operand.span);
            let mut split = self.value(operand)?;
            let mut plain = self.known(split.data.or(split.samplers.pop().flatten()), span)?;
            retype(&mut plain, ty);
            operands.push(plain);
        }
        self.distribute(build(operands))
    }

    /// Turns `f(c ? a : b)` into `c ? f(a) : f(b)` for each choice between textures or samplers.
    fn distribute(&mut self, mut accept: Expr) -> Result<Expr, Failed> {
        let Some([test, if_true, if_false]) = take_choice(&mut accept) else { return Ok(accept) };
        let mut reject = self.copy(&accept)?;
        fill_choice(&mut accept, if_true);
        fill_choice(&mut reject, if_false);
        let span = accept.span;
        Ok(test.conditional(self.distribute(accept)?, self.distribute(reject)?).at(span))
    }

    fn copy(&mut self, expr: &Expr) -> Result<Expr, Failed> {
        let mut nodes = 0;
        expr.walk(&mut |_| nodes += 1);
        let Some(left) = self.copies_left.checked_sub(nodes) else {
            let reason = "too many textures are chosen at run time; use constant indices";
            return Err(self.diagnostics.error(expr.span, reason));
        };
        self.copies_left = left;
        Ok(expr.clone())
    }

    /// Records what a place holds from here on. That must not depend on the path taken.
    pub(super) fn store(&mut self, place: &Expr, samplers: Samplers) -> Result<(), Failed> {
        let (depth, span) = (self.depth, place.span);
        let found = self
            .offset_of(place)
            .and_then(|(root, start)| Some((self.held.get_mut(&root)?, start)));
        let Some((held, start)) = found else {
            return Err(self.diagnostics.error(span, "this texture cannot be assigned to"));
        };
        for (old, new) in held.samplers[start..].iter_mut().zip(samplers) {
            let Some(new) = new else { continue };
            let is_certain = old.as_ref().is_none_or(|old: &Expr| variable(old) == variable(&new))
                || held.depth == Some(depth);
            if !is_certain || variable(&new).is_none() {
                let reason =
                    "which texture this variable holds must be known before the shader runs";
                return Err(self.diagnostics.error(span, reason));
            }
            *old = Some(new);
        }
        Ok(())
    }

    fn offset_of(&self, place: &Expr) -> Option<(VariableId, usize)> {
        let (base, offset) = match &place.kind {
            ExprKind::Variable(id) => return Some((*id, 0)),
            ExprKind::Member(base, index) => (base, self.locate(base.ty, *index).0.start),
            ExprKind::Index(base, index) => {
                let offset = self.constant_index(index)?.saturating_mul(self.count(place.ty));
                (base, (offset < self.count(base.ty)).then_some(offset)?)
            }
            _ => return None,
        };
        self.offset_of(base).map(|(root, start)| (root, start + offset))
    }

    fn known(&mut self, sampler: Option<Expr>, span: Span) -> Result<Expr, Failed> {
        sampler.ok_or_else(|| self.diagnostics.error(span, "no texture has been assigned to this"))
    }

    fn has_effects(&self, expr: &Expr) -> bool {
        expr.has_effects(&|function| self.effects[function.index()])
    }

    fn refuse_effect(&mut self, span: Span) -> Failed {
        self.diagnostics.error(span, "what selects a texture cannot also change a variable")
    }
}

/// In Cg a call says what kind of texture its sampler is, by the type that it gives the argument.
fn retype(sampler: &mut Expr, ty: Type) {
    sampler.ty = ty;
    if let (ExprKind::Conditional(parts), true) = (&mut sampler.kind, ty.is_opaque()) {
        parts[1..].iter_mut().for_each(|choice| retype(choice, ty));
    }
}

fn either(test: Expr, accept: Option<Expr>, reject: Option<Expr>) -> Option<Expr> {
    match (accept, reject) {
        (Some(accept), Some(reject))
            if variable(&accept).is_none_or(|id| variable(&reject) != Some(id)) =>
        {
            Some(test.conditional(accept, reject))
        }
        (accept, reject) => accept.or(reject),
    }
}

/// Takes out the first operand that is a choice between textures or samplers, and leaves a hole.
fn take_choice(expr: &mut Expr) -> Option<[Expr; 3]> {
    let mut choice = None;
    expr.operands_mut(|operand| {
        if choice.is_none()
            && operand.ty.is_opaque()
            && matches!(operand.kind, ExprKind::Conditional(_))
            && let ExprKind::Conditional(parts) = std::mem::replace(operand, hole()).kind
        {
            choice = Some(*parts);
        }
    });
    choice
}

fn fill_choice(expr: &mut Expr, chosen: Expr) {
    let mut chosen = Some(chosen);
    expr.operands_mut(|operand| {
        if let Some(chosen) = chosen.take_if(|_| operand.ty == Type::Void) {
            *operand = chosen;
        }
    });
}

/// No real operand is void.
fn hole() -> Expr {
    Expr::zero(Type::Void)
}
