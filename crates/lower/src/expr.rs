//! Expressions, evaluated once and left to right.

use naga::{BinaryOperator, Expression, RelationalFunction, Statement, UnaryOperator};
use shaderport_ir::{
    BinaryOp, Builtin, Direction, Expr, ExprKind, FunctionId, Number, Scalar, Storage, Type,
    UnaryOp,
};

use crate::body::{Body, Node};
use crate::globals::literal;
use crate::types::{scalar, vector_size};
use crate::{Lower, refuse};

/// A value with its type.
pub(crate) type Operand = (Node, Type);

impl Body<'_, '_> {
    pub(crate) fn value(&mut self, expr: &Expr) -> Lower<Node> {
        match self.evaluate(expr)? {
            Some(value) => Ok(value),
            None => refuse(expr.span, "a value taken from something that has none"),
        }
    }

    pub(crate) fn effects(&mut self, expr: &Expr) -> Lower<()> {
        // A texture has no value of its own.
        if expr.ty.is_opaque() { Ok(()) } else { self.evaluate(expr).map(drop) }
    }

    pub(crate) fn values(&mut self, exprs: &[Expr]) -> Lower<Vec<Node>> {
        exprs.iter().map(|expr| self.value(expr)).collect()
    }

    /// `None` for what is `void`.
    fn evaluate(&mut self, expr: &Expr) -> Lower<Option<Node>> {
        Ok(Some(match &expr.kind {
            ExprKind::Literal(literal) => self.number(literal.value),
            ExprKind::Variable(_)
            | ExprKind::Swizzle(..)
            | ExprKind::Member(..)
            | ExprKind::Index(..) => {
                let place = self.place(expr)?;
                self.load(place)
            }
            ExprKind::Construct(parts) => self.construct(expr.ty, parts)?,
            ExprKind::Convert(operand) => {
                let value = self.value(operand)?;
                self.convert((value, operand.ty), expr.ty.scalar().unwrap_or(Scalar::Float))
            }
            ExprKind::Unary(op, operand) => self.unary(*op, operand)?,
            ExprKind::Binary(op @ (BinaryOp::And | BinaryOp::Or), left, right) => {
                self.short_circuit(*op, left, right)?
            }
            ExprKind::Binary(op, left, right) => {
                let left = (self.value(left)?, left.ty);
                let right = (self.value(right)?, right.ty);
                self.binary(*op, left, right)
            }
            ExprKind::Conditional(parts) => return self.conditional(parts),
            ExprKind::Assign { op, target, value } => self.assign(*op, target, value)?,
            ExprKind::Step { op, target, yields_old } => self.step(*op, target, *yields_old)?,
            ExprKind::Sequence(first, second) => {
                self.effects(first)?;
                return self.evaluate(second);
            }
            ExprKind::Call(function, arguments) => return self.call(*function, arguments),
            ExprKind::Builtin(builtin, arguments) => {
                return self.builtin(*builtin, arguments, expr);
            }
        }))
    }

    pub(crate) fn number(&mut self, number: Number) -> Node {
        match number {
            // naga has no literal for infinity or NaN.
            Number::Float(value) if !value.is_finite() => {
                let expr = self.number(Number::Uint(value.to_bits()));
                let ty = self.lowering.ty(Type::FLOAT);
                self.add(Expression::Bitcast { expr, ty })
            }
            _ => self.add(Expression::Literal(literal(number))),
        }
    }

    pub(crate) fn splat(&mut self, value: Node, width: u8) -> Node {
        if width > 1 {
            self.add(Expression::Splat { size: vector_size(width), value })
        } else {
            value
        }
    }

    /// A scalar repeated to the width of `like`; anything else unchanged.
    pub(crate) fn spread(&mut self, (value, ty): Operand, like: Type) -> Node {
        if ty.is_scalar() { self.splat(value, like.width().unwrap_or(1)) } else { value }
    }

    pub(crate) fn convert(&mut self, (expr, ty): Operand, to: Scalar) -> Node {
        if ty.scalar() == Some(to) {
            expr
        } else {
            self.add(Expression::As { expr, target: scalar(to) })
        }
    }

    pub(crate) fn compose(&mut self, ty: Type, components: Vec<Node>) -> Node {
        let ty = self.lowering.ty(ty);
        self.add(Expression::Compose { ty, components })
    }

    pub(crate) fn not(&mut self, expr: Node) -> Node {
        self.add(Expression::Unary { op: UnaryOperator::LogicalNot, expr })
    }

    pub(crate) fn operate(&mut self, op: BinaryOperator, left: Node, right: Node) -> Node {
        self.add(Expression::Binary { op, left, right })
    }

    fn construct(&mut self, ty: Type, parts: &[Expr]) -> Lower<Node> {
        let values = self.values(parts)?;
        Ok(match (ty, parts) {
            // naga cannot take a vector's `ZeroValue` apart inside a constant constructor.
            (Type::Scalar(scalar) | Type::Vector(scalar, _), []) => {
                let zero = self.number(Number::zero(scalar));
                self.splat(zero, ty.width().unwrap_or(1))
            }
            (_, []) => {
                let ty = self.lowering.ty(ty);
                self.add(Expression::ZeroValue(ty))
            }
            (Type::Scalar(_) | Type::Vector(..), [only]) => self.spread((values[0], only.ty), ty),
            (Type::Matrix { rows, .. }, [first, ..]) if first.ty.is_scalar() => {
                let column = Type::Vector(Scalar::Float, rows);
                let columns = values.chunks(rows.into());
                let columns = columns.map(|parts| self.compose(column, parts.to_vec())).collect();
                self.compose(ty, columns)
            }
            _ => self.compose(ty, values),
        })
    }

    fn unary(&mut self, op: UnaryOp, operand: &Expr) -> Lower<Node> {
        let (expr, ty) = (self.value(operand)?, operand.ty);
        Ok(match op {
            UnaryOp::Negate if ty.is_matrix() => {
                let minus_one = self.number(Number::Float(-1.0));
                self.operate(BinaryOperator::Multiply, expr, minus_one)
            }
            UnaryOp::Negate if ty.scalar() == Some(Scalar::Uint) => {
                let zero = self.number(Number::Uint(0));
                self.binary(BinaryOp::Subtract, (zero, Type::UINT), (expr, ty))
            }
            UnaryOp::Negate => self.add(Expression::Unary { op: UnaryOperator::Negate, expr }),
            UnaryOp::Not => self.not(expr),
            UnaryOp::BitNot => self.add(Expression::Unary { op: UnaryOperator::BitwiseNot, expr }),
        })
    }

    pub(crate) fn binary(&mut self, op: BinaryOp, left: Operand, right: Operand) -> Node {
        use BinaryOp::*;
        let (left_type, right_type) = (left.1, right.1);
        match op {
            Multiply => return self.operate(BinaryOperator::Multiply, left.0, right.0),
            // naga's own is false where either side is NaN.
            NotEqual | AnyDifferent => {
                let equal = self.binary(if op == NotEqual { Equal } else { AllEqual }, left, right);
                return self.not(equal);
            }
            AllEqual if !left_type.is_scalar() => {
                let argument = self.binary(Equal, left, right);
                return self.add(Expression::Relational { fun: RelationalFunction::All, argument });
            }
            _ => {}
        }
        let right = match op {
            ShiftLeft | ShiftRight => self.shift_count(right),
            Divide | Remainder => self.divisor(right),
            _ => right.0,
        };
        let left = self.spread(left, right_type);
        let right = self.spread((right, right_type), left_type);
        let is_logic = left_type.scalar() == Some(Scalar::Bool);
        let op = match op {
            Add => BinaryOperator::Add,
            Subtract => BinaryOperator::Subtract,
            Multiply => BinaryOperator::Multiply,
            Divide => BinaryOperator::Divide,
            Remainder => BinaryOperator::Modulo,
            ShiftLeft => BinaryOperator::ShiftLeft,
            ShiftRight => BinaryOperator::ShiftRight,
            BitAnd | And => BinaryOperator::And,
            BitOr | Or => BinaryOperator::InclusiveOr,
            BitXor if !is_logic => BinaryOperator::ExclusiveOr,
            BitXor | NotEqual | AnyDifferent => BinaryOperator::NotEqual,
            Less => BinaryOperator::Less,
            LessEqual => BinaryOperator::LessEqual,
            Greater => BinaryOperator::Greater,
            GreaterEqual => BinaryOperator::GreaterEqual,
            Equal | AllEqual => BinaryOperator::Equal,
        };
        self.operate(op, left, right)
    }

    /// naga wants it unsigned, and refuses a constant above 31.
    fn shift_count(&mut self, (count, ty): Operand) -> Node {
        let is_bad = |literal| matches!(literal, naga::Literal::U32(32..));
        let count = self.hide_if((count, ty), is_bad);
        self.convert((count, ty), Scalar::Uint)
    }

    /// naga refuses a constant integer zero, which the source may have on a path that never runs.
    fn divisor(&mut self, divisor: Operand) -> Node {
        self.hide_if(divisor, |it| matches!(it, naga::Literal::I32(0) | naga::Literal::U32(0)))
    }

    /// An integer as `value | value` if it holds a bad literal, so that naga does not see that.
    fn hide_if(&mut self, (value, _): Operand, is_bad: fn(naga::Literal) -> bool) -> Node {
        fn holds(function: &naga::Function, node: Node, is_bad: fn(naga::Literal) -> bool) -> bool {
            match &function.expressions[node] {
                Expression::Literal(literal) => is_bad(*literal),
                Expression::Splat { value, .. } => holds(function, *value, is_bad),
                Expression::Compose { components, .. } => {
                    components.iter().any(|&part| holds(function, part, is_bad))
                }
                _ => false,
            }
        }
        let hide = holds(&self.function, value, is_bad);
        if hide { self.operate(BinaryOperator::InclusiveOr, value, value) } else { value }
    }

    fn short_circuit(&mut self, op: BinaryOp, left: &Expr, right: &Expr) -> Lower<Node> {
        let condition = self.value(left)?;
        if is_harmless(right) {
            let right = self.value(right)?;
            return Ok(self.binary(op, (condition, Type::BOOL), (right, Type::BOOL)));
        }
        let pointer = self.variable(None, Type::BOOL);
        self.push(Statement::Store { pointer, value: condition });
        let undecided = self.arm(right, Some(pointer))?;
        let (accept, reject) = match op {
            BinaryOp::And => (undecided, naga::Block::new()),
            _ => (naga::Block::new(), undecided),
        };
        self.push(Statement::If { condition, accept, reject });
        Ok(self.add(Expression::Load { pointer }))
    }

    fn conditional(&mut self, [condition, accept, reject]: &[Expr; 3]) -> Lower<Option<Node>> {
        let (condition, ty) = (self.value(condition)?, accept.ty);
        if ty.width().is_some() && is_harmless(accept) && is_harmless(reject) {
            let (accept, reject) = (self.value(accept)?, self.value(reject)?);
            return Ok(Some(self.add(Expression::Select { condition, accept, reject })));
        }
        let result = (ty != Type::Void).then(|| self.variable(None, ty));
        let (accept, reject) = (self.arm(accept, result)?, self.arm(reject, result)?);
        self.push(Statement::If { condition, accept, reject });
        Ok(result.map(|pointer| self.add(Expression::Load { pointer })))
    }

    /// A block that evaluates `expr` into `result`.
    fn arm(&mut self, expr: &Expr, result: Option<Node>) -> Lower<naga::Block> {
        self.block(|body| {
            if let Some((pointer, value)) = result.zip(body.evaluate(expr)?) {
                body.push(Statement::Store { pointer, value });
            }
            Ok(())
        })
    }

    fn assign(&mut self, op: Option<BinaryOp>, target: &Expr, value: &Expr) -> Lower<Node> {
        let place = self.place(target)?;
        let mut new = self.value(value)?;
        if let Some(op) = op {
            let old = self.load(place);
            new = self.binary(op, (old, target.ty), (new, value.ty));
        }
        self.store(target, place, new)?;
        Ok(new)
    }

    fn step(&mut self, op: BinaryOp, target: &Expr, yields_old: bool) -> Lower<Node> {
        let place = self.place(target)?;
        let old = self.load(place);
        let scalar = target.ty.scalar().unwrap_or(Scalar::Float);
        let one = self.number(Number::Int(1).convert(scalar));
        let new = self.binary(op, (old, target.ty), (one, Type::Scalar(scalar)));
        self.store(target, place, new)?;
        Ok(if yields_old { old } else { new })
    }

    /// Each `out` or `inout` argument is a copy, so that none aliases another or a global.
    pub(crate) fn call(&mut self, id: FunctionId, given: &[Expr]) -> Lower<Option<Node>> {
        let program = self.lowering.program;
        let mut arguments = Vec::with_capacity(given.len());
        let mut copies = Vec::new();
        for (argument, &parameter) in given.iter().zip(&program[id].parameters) {
            if argument.ty.is_opaque() {
                let (texture, sampler) = self.resource(argument)?;
                arguments.push(texture);
                arguments.extend(sampler.filter(|_| self.lowering.passes_sampler(argument.ty)));
            } else if program[parameter].storage == Storage::Parameter(Direction::In) {
                arguments.push(self.value(argument)?);
            } else {
                let place = self.place(argument)?;
                let (value, pointer) = (self.load(place), self.variable(None, argument.ty));
                self.push(Statement::Store { pointer, value });
                arguments.push(pointer);
                copies.push((argument, place, pointer));
            }
        }
        let function = self.lowering.functions[&self.lowering.function_key(id, self.is_fragment)];
        let has_result = program[id].result != Type::Void;
        let result = has_result.then(|| self.add(Expression::CallResult(function)));
        self.push(Statement::Call { function, arguments, result });
        for (argument, place, pointer) in copies {
            let value = self.add(Expression::Load { pointer });
            self.store(argument, place, value)?;
        }
        Ok(result)
    }
}

/// Whether evaluating it needlessly is cheap, and can neither write, fault nor read out of range.
fn is_harmless(expr: &Expr) -> bool {
    !expr.any(&mut |part| match &part.kind {
        ExprKind::Literal(_)
        | ExprKind::Variable(_)
        | ExprKind::Construct(_)
        | ExprKind::Convert(_)
        | ExprKind::Swizzle(..)
        | ExprKind::Member(..)
        | ExprKind::Unary(..) => false,
        ExprKind::Binary(BinaryOp::And | BinaryOp::Or | BinaryOp::Remainder, ..) => true,
        ExprKind::Binary(BinaryOp::Divide, ..) => part.ty.scalar() != Some(Scalar::Float),
        ExprKind::Binary(..) => false,
        ExprKind::Builtin(builtin, _) => {
            !matches!(builtin, Builtin::Abs | Builtin::Min | Builtin::Max)
        }
        _ => true,
    })
}
