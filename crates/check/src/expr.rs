//! Expressions: the dispatch, literals, and values that are needed twice.

use shaderport_ir::{Expr, ExprKind, Literal, Number, StmtKind, Type};
use shaderport_source::{Name, Span};
use shaderport_syntax::ast;

use crate::Checker;
use crate::fault::{Checked, fail};
use crate::types::{Flavor, Typed};

/// A value that may be written several times, once `setup` has run.
pub(crate) struct Reusable {
    pub setup: Option<Expr>,
    pub value: Expr,
}

impl Reusable {
    pub(crate) fn using(self, build: impl FnOnce(&Expr) -> Expr) -> Expr {
        after(self.setup, build(&self.value))
    }
}

/// `last`, evaluated after each of `steps`.
pub(crate) fn after(
    steps: impl IntoIterator<Item = Expr, IntoIter: DoubleEndedIterator>,
    last: Expr,
) -> Expr {
    steps.into_iter().rfold(last, |rest, step| step.then(rest))
}

impl<'a> Checker<'a> {
    pub(crate) fn expr(&mut self, syntax: &'a ast::Expr) -> Checked<Typed> {
        use ast::ExprKind as Syntax;
        let span = syntax.span;
        let mut typed = match &syntax.kind {
            Syntax::Bool(value) => Typed { expr: Expr::bool(*value), flavor: Flavor::Literal },
            Syntax::Int { bits, unsigned, spelling } => integer(*bits, *unsigned, spelling),
            Syntax::Float { value, suffix, spelling } => {
                self.float_literal(*value, *suffix, spelling, span)?
            }
            Syntax::Define(index) => {
                let id = self.define_constant(*index)?;
                self.variable(id)
            }
            Syntax::Name(name) => self.name(name, span)?,
            Syntax::Call(name, arguments) => self.call(name, arguments, span)?,
            Syntax::ArrayConstructor(ty, arguments) => {
                let (ty, arguments) = (self.resolve_type(ty, None)?, self.exprs(arguments)?);
                self.construct(ty, arguments, span)?
            }
            Syntax::MethodCall(object, name, arguments) => {
                self.method_call(object, name, arguments)?
            }
            Syntax::Cast(ty, value) => {
                let (ty, value) = (self.resolve_type(ty, None)?, self.expr(value)?);
                self.cg_cast(value, ty)?
            }
            Syntax::Field(base, name) => self.field(base, name)?,
            Syntax::Index(base, index) => self.index(base, index)?,
            Syntax::Unary(op, operand) => self.unary(*op, operand, span)?,
            Syntax::Binary(op, left, right) => self.binary(*op, left, right, span)?,
            Syntax::Assign(op, target, value) => self.assignment(*op, target, value, span)?,
            Syntax::Conditional(parts) => self.conditional(parts, span)?,
            Syntax::Comma(first, second) => {
                let first = self.expr(first)?.expr;
                first.then(self.expr(second)?.expr).into()
            }
            Syntax::Parenthesized(inner) => return self.expr(inner),
            Syntax::List(items) if self.dialect().has_array_literals() => {
                self.array_literal(items, span)?
            }
            Syntax::List(_) => return fail(span, "a list in braces can only be an initial value"),
            Syntax::String(_) => return fail(span, "a string is not a value"),
            Syntax::SamplerState(_) => {
                return fail(span, "`sampler_state` can only initialise a global sampler");
            }
        };
        typed.expr.span = span;
        if let ExprKind::Assign { .. }
        | ExprKind::Step { .. }
        | ExprKind::Call(..)
        | ExprKind::Sequence(..) = typed.expr.kind
        {
            self.context.can_hoist = false;
        }
        Ok(typed)
    }

    pub(crate) fn exprs(&mut self, syntax: &'a [ast::Expr]) -> Checked<Vec<Typed>> {
        let mut values = Vec::with_capacity(syntax.len());
        for expr in syntax {
            values.push(self.expr(expr)?);
        }
        Ok(values)
    }

    /// The scalar `bool` that a branch or loop tests.
    pub(crate) fn condition(&mut self, syntax: &'a ast::Expr) -> Checked<Expr> {
        let value = self.expr(syntax)?;
        if !value.expr.ty.is_scalar() {
            return fail(
                syntax.span,
                format!("a condition must be a `bool`, not `{}`", self.type_name(value.expr.ty)),
            );
        }
        self.coerce(value, Type::BOOL.into())
    }

    /// In a template, the truth of a condition that link-time constants decide.
    pub(crate) fn folded(&self, condition: &Expr) -> Option<bool> {
        match condition.as_literal() {
            Some(Number::Bool(known)) if self.module().settings.is_template => Some(known),
            _ => None,
        }
    }

    /// Evaluates `value` once, in a new local called `name` unless repeating it costs nothing.
    pub(crate) fn reusable(&mut self, value: Expr, name: &str) -> Reusable {
        if value.is_simple() || self.context.function.is_none() || self.is_constant(&value) {
            return Reusable { setup: None, value };
        }
        self.temporary(value, name)
    }

    /// Copies `value` to a new local.
    pub(crate) fn temporary(&mut self, value: Expr, name: &str) -> Reusable {
        let (id, span) = (self.program.add_local(name, value.ty), value.span);
        let local = self.program.read(id).at(span);
        let (initial, setup) = if self.context.can_hoist && !value.has_effects(&|_| true) {
            (Some(value), None)
        } else {
            (None, Some(local.clone().assign(value)))
        };
        self.context
            .prelude
            .push(shaderport_ir::Stmt { span, ..StmtKind::Declare(id, initial).into() });
        Reusable { setup, value: local }
    }

    /// A new local without a value.
    pub(crate) fn scratch(&mut self, ty: Type, name: &str, span: Span) -> Checked<Expr> {
        if self.context.function.is_none() {
            return fail(
                span,
                "outside a function, this needs arguments of exactly the parameters' types",
            );
        }
        let id = self.program.add_local(name, ty);
        self.context
            .prelude
            .push(shaderport_ir::Stmt { span, ..StmtKind::Declare(id, None).into() });
        Ok(self.program.read(id).at(span))
    }

    fn is_constant(&self, value: &Expr) -> bool {
        shaderport_ir::evaluate(&self.program, value).is_some()
    }
}

fn integer(bits: u32, unsigned: bool, spelling: &Name) -> Typed {
    let value = if unsigned { Number::Uint(bits) } else { Number::Int(bits as i32) };
    let is_octal =
        spelling.len() > 1 && spelling.starts_with('0') && spelling.as_bytes()[1].is_ascii_digit();
    let spelling = (!is_octal && value.to_f64() >= 0.0).then(|| spelling.clone());
    literal(value, spelling, Flavor::Literal)
}

pub(crate) fn literal(value: Number, spelling: Option<Name>, flavor: Flavor) -> Typed {
    let expr =
        Expr::new(ExprKind::Literal(Literal { value, spelling }), Type::Scalar(value.scalar()));
    Typed { expr, flavor }
}
