//! Unary, binary and conditional operators.

use shaderport_ir::{BinaryOp, Expr, Scalar, Type, UnaryOp, evaluate};
use shaderport_source::Span;
use shaderport_syntax::ast;

use crate::Checker;
use crate::convert::Site;
use crate::fault::{Checked, Fault, fail};
use crate::types::{Flavor, Typed};

impl<'a> Checker<'a> {
    pub(crate) fn unary(
        &mut self,
        op: ast::UnaryOp,
        operand: &'a ast::Expr,
        span: Span,
    ) -> Checked<Typed> {
        use ast::UnaryOp::*;
        let operand = self.expr(operand)?;
        let (symbol, operation) = match op {
            PreIncrement | PostIncrement => {
                return self.step(BinaryOp::Add, operand, op == PostIncrement);
            }
            PreDecrement | PostDecrement => {
                return self.step(BinaryOp::Subtract, operand, op == PostDecrement);
            }
            Plus => ("+", None),
            Negate => ("-", Some(UnaryOp::Negate)),
            Not => ("!", Some(UnaryOp::Not)),
            BitNot => ("~", Some(UnaryOp::BitNot)),
        };
        let ty = operand.expr.ty;
        let Some(Typed { expr, flavor }) =
            self.unary_operand(operation.unwrap_or(UnaryOp::Negate), operand)
        else {
            return fail(
                span,
                format!("`{symbol}` cannot be applied to a `{}`", self.type_name(ty)),
            );
        };
        Ok(match (operation, self.folded(&expr)) {
            (None, _) => Typed { expr, flavor },
            (_, Some(known)) => Expr::bool(!known).into(),
            (Some(op), _) => Typed { expr: expr.unary(op), flavor },
        })
    }

    pub(crate) fn binary(
        &mut self,
        op: ast::BinaryOp,
        left: &'a ast::Expr,
        right: &'a ast::Expr,
        span: Span,
    ) -> Checked<Typed> {
        let left = self.expr(left)?;
        let settles = match op {
            ast::BinaryOp::And => Some(false),
            ast::BinaryOp::Or => Some(true),
            _ => None,
        };
        if let Some((settles, known)) = settles.zip(self.folded(&left.expr)) {
            return if known == settles { Ok(left) } else { self.expr(right) };
        }
        let right = self.expr(right)?;
        if let Some((settles, known)) = settles.zip(self.folded(&right.expr)) {
            if known != settles {
                return Ok(left);
            } else if !left.expr.has_effects(&|_| true) {
                return Ok(right);
            }
        }
        let literals = left.expr.as_literal().and(right.expr.as_literal()).is_some();
        let result = self.operate(op, left, right, span)?;
        if literals
            && result.expr.ty == Type::BOOL
            && self.module().settings.is_template
            && let Some(value) = evaluate(&self.program, &result.expr)
        {
            return Ok(Expr::literal(value[0]).into());
        }
        Ok(result)
    }

    /// `left op right`.
    pub(crate) fn operate(
        &mut self,
        op: ast::BinaryOp,
        left: Typed,
        right: Typed,
        span: Span,
    ) -> Checked<Typed> {
        let types = [left.ty(), right.ty()];
        self.binary_operation(op, left, right).ok_or_else(|| {
            let [left, right] = types.map(|ty| self.type_name(ty.ir));
            let is_bare_integer = |index: usize| {
                types[index].ir == Type::INT && types[index].flavor == Flavor::Literal
            };
            let needs_point = (0..2)
                .any(|i| is_bare_integer(i) && types[1 - i].ir.scalar() == Some(Scalar::Float));
            let help = needs_point.then(|| "write the number with a decimal point".to_owned());
            Fault::at(span, format!("`{}` cannot be applied to `{left}` and `{right}`", symbol(op)))
                .help(help)
        })
    }

    /// GLSL's rules for operands that need no more conversion; `None` if it refuses them.
    pub(crate) fn glsl_shaped(&self, op: ast::BinaryOp, left: Expr, right: Expr) -> Option<Expr> {
        use BinaryOp::*;
        let (a, b) = (left.ty, right.ty);
        let integers = |ty: Type| matches!(ty.scalar(), Some(Scalar::Int | Scalar::Uint));
        let numbers =
            a.scalar() == b.scalar() && a.scalar().is_some_and(|scalar| scalar != Scalar::Bool);
        let alike = a == b || a.is_scalar() || b.is_scalar();
        let comparable = || {
            a == b
                && !self.is_unsized(a)
                && !self.program.types.contains(a, &|ty| ty.is_opaque() || ty == Type::Void)
        };
        let (operation, allowed) = match operation(op) {
            NotEqual if op == ast::BinaryOp::Xor => (NotEqual, a == Type::BOOL && b == a),
            Multiply => match (a, b) {
                (
                    Type::Matrix { columns: n, .. },
                    Type::Matrix { rows: m, .. } | Type::Vector(_, m),
                )
                | (Type::Vector(_, n), Type::Matrix { rows: m, .. }) => {
                    (Multiply, numbers && n == m)
                }
                _ => (Multiply, numbers && alike),
            },
            op @ (Add | Subtract | Divide) => (op, numbers && alike),
            op @ (Remainder | BitAnd | BitOr | BitXor) => (op, numbers && integers(a) && alike),
            op @ (ShiftLeft | ShiftRight) => {
                (op, integers(a) && integers(b) && (b.is_scalar() || a.width() == b.width()))
            }
            op @ (Less | LessEqual | Greater | GreaterEqual) => {
                (op, numbers && a.is_scalar() && b.is_scalar())
            }
            Equal | AllEqual => (if a.is_scalar() { Equal } else { AllEqual }, comparable()),
            NotEqual | AnyDifferent => {
                (if a.is_scalar() { NotEqual } else { AnyDifferent }, comparable())
            }
            op @ (And | Or) => (op, a == Type::BOOL && b == a),
        };
        allowed.then(|| left.binary(operation, right))
    }

    pub(crate) fn conditional(
        &mut self,
        [condition, accept, reject]: &'a [ast::Expr; 3],
        span: Span,
    ) -> Checked<Typed> {
        let condition = self.expr(condition)?;
        if let Some(known) = self.folded(&condition.expr) {
            return self.expr(if known { accept } else { reject });
        }
        let (accept, reject) = (self.expr(accept)?, self.expr(reject)?);
        let types = [accept.ty(), reject.ty()];
        let result = if self.dialect().selects_by_component()
            && types[0].ir.width().and(types[1].ir.width()).is_some()
        {
            self.cg_conditional(condition, accept, reject)
        } else {
            let condition = self.coerce(condition, Type::BOOL.into())?;
            let widens = types[0].ir == types[1].ir
                || self.rank(&reject, types[0], Site::Assignment).is_some();
            let ty = types[usize::from(!widens)];
            let sides = self.coerce(accept, ty).ok().zip(self.coerce(reject, ty).ok());
            sides.map(|(accept, reject)| condition.conditional(accept, reject).into())
        };
        result.filter(|result| !result.expr.ty.is_opaque()).ok_or_else(|| {
            let [accept, reject] = types.map(|ty| self.type_name(ty.ir));
            Fault::at(span, format!("`?:` cannot choose between `{accept}` and `{reject}`"))
        })
    }
}

/// The operation on scalars.
pub(crate) fn operation(op: ast::BinaryOp) -> BinaryOp {
    spelled(op).1
}

fn symbol(op: ast::BinaryOp) -> &'static str {
    spelled(op).0
}

fn spelled(op: ast::BinaryOp) -> (&'static str, BinaryOp) {
    use ast::BinaryOp as Syntax;
    match op {
        Syntax::Add => ("+", BinaryOp::Add),
        Syntax::Subtract => ("-", BinaryOp::Subtract),
        Syntax::Multiply => ("*", BinaryOp::Multiply),
        Syntax::Divide => ("/", BinaryOp::Divide),
        Syntax::Remainder => ("%", BinaryOp::Remainder),
        Syntax::ShiftLeft => ("<<", BinaryOp::ShiftLeft),
        Syntax::ShiftRight => (">>", BinaryOp::ShiftRight),
        Syntax::BitAnd => ("&", BinaryOp::BitAnd),
        Syntax::BitOr => ("|", BinaryOp::BitOr),
        Syntax::BitXor => ("^", BinaryOp::BitXor),
        Syntax::Less => ("<", BinaryOp::Less),
        Syntax::LessEqual => ("<=", BinaryOp::LessEqual),
        Syntax::Greater => (">", BinaryOp::Greater),
        Syntax::GreaterEqual => (">=", BinaryOp::GreaterEqual),
        Syntax::Equal => ("==", BinaryOp::Equal),
        Syntax::NotEqual => ("!=", BinaryOp::NotEqual),
        Syntax::And => ("&&", BinaryOp::And),
        Syntax::Or => ("||", BinaryOp::Or),
        Syntax::Xor => ("^^", BinaryOp::NotEqual),
    }
}
