//! Short ways to write well-typed expressions. Each takes the span of its first operand.

use shaderport_source::{Name, Span};

use crate::{
    BinaryOp, Builtin, Direction, Expr, ExprKind, FunctionId, Literal, Number, Program, Scalar,
    Storage, Swizzle, Type, Types, UnaryOp, Variable, VariableId,
};

impl Expr {
    pub fn new(kind: ExprKind, ty: Type) -> Self {
        let mut expr = Self { kind, ty, span: Span::NONE };
        let mut first = None;
        expr.operands(|operand| first = first.or(Some(operand.span)));
        expr.span = first.unwrap_or(Span::NONE);
        expr
    }

    pub fn at(self, span: Span) -> Self {
        Self { span, ..self }
    }

    pub fn literal(value: Number) -> Self {
        Self::new(
            ExprKind::Literal(Literal { value, spelling: None }),
            Type::Scalar(value.scalar()),
        )
    }

    pub fn float(value: f32) -> Self {
        Self::literal(Number::Float(value))
    }

    pub fn int(value: i32) -> Self {
        Self::literal(Number::Int(value))
    }

    pub fn uint(value: u32) -> Self {
        Self::literal(Number::Uint(value))
    }

    pub fn bool(value: bool) -> Self {
        Self::literal(Number::Bool(value))
    }

    pub fn zero(ty: Type) -> Self {
        match ty {
            Type::Scalar(scalar) => Self::literal(Number::zero(scalar)),
            _ => Self::construct(ty, Vec::new()),
        }
    }

    /// Spells out a flat value of type `ty`.
    pub fn from_value(types: &Types, ty: Type, value: &[Number]) -> Self {
        let parts: Vec<Type> = match ty {
            Type::Scalar(_) => return Self::literal(value[0]),
            Type::Struct(id) => types[id].members.iter().map(|member| member.ty).collect(),
            _ => types
                .element(ty)
                .into_iter()
                .cycle()
                .take(types.length(ty).unwrap_or(0) as usize)
                .collect(),
        };
        let mut rest = value;
        let parts = parts.into_iter().map(|part| {
            let (first, others) = rest.split_at(types.components(part));
            rest = others;
            Self::from_value(types, part, first)
        });
        Self::construct(ty, parts.collect())
    }

    pub fn construct(ty: Type, parts: Vec<Self>) -> Self {
        Self::new(ExprKind::Construct(parts), ty)
    }

    pub fn builtin(builtin: Builtin, arguments: Vec<Self>, result: Type) -> Self {
        Self::new(ExprKind::Builtin(builtin, arguments), result)
    }

    /// A built-in function whose result has the type of `self`, its first argument.
    pub fn apply(self, builtin: Builtin, rest: impl IntoIterator<Item = Self>) -> Self {
        let ty = self.ty;
        Self::builtin(builtin, std::iter::once(self).chain(rest).collect(), ty)
    }

    pub fn unary(self, op: UnaryOp) -> Self {
        let ty = self.ty;
        Self::new(ExprKind::Unary(op, Box::new(self)), ty)
    }

    pub fn binary(self, op: BinaryOp, right: Self) -> Self {
        let ty = op.result(self.ty, right.ty);
        Self::new(ExprKind::Binary(op, Box::new(self), Box::new(right)), ty)
    }

    pub fn conditional(self, accept: Self, reject: Self) -> Self {
        let ty = accept.ty;
        Self::new(ExprKind::Conditional(Box::new([self, accept, reject])), ty)
    }

    pub fn assign(self, value: Self) -> Self {
        let ty = self.ty;
        Self::new(ExprKind::Assign { op: None, target: Box::new(self), value: Box::new(value) }, ty)
    }

    /// `self, next`.
    pub fn then(self, next: Self) -> Self {
        let ty = next.ty;
        Self::new(ExprKind::Sequence(Box::new(self), Box::new(next)), ty)
    }

    /// The same scalar or vector made of `scalar`. A literal is converted in place.
    pub fn convert(self, scalar: Scalar) -> Self {
        let (ty, span) = (self.ty.with_scalar(scalar), self.span);
        if ty == self.ty {
            return self;
        }
        let widens = self.ty == Type::INT && scalar == Scalar::Float;
        let kind = match self.kind {
            ExprKind::Literal(Literal { value, spelling }) => {
                let converted = value.convert(scalar);
                let same = value.to_f64() == converted.to_f64();
                let fits = |digits: &Name| match scalar {
                    Scalar::Bool => false,
                    Scalar::Float => digits.bytes().all(|digit| digit.is_ascii_digit()),
                    Scalar::Int | Scalar::Uint => value.scalar() != Scalar::Float,
                };
                let spelling = spelling.filter(|digits| same && fits(digits));
                ExprKind::Literal(Literal { value: converted, spelling })
            }
            // Zero has no sign as an integer, and the least integer is its own negation.
            ExprKind::Unary(UnaryOp::Negate, operand)
                if widens && matches!(operand.as_literal(), Some(Number::Int(1..))) =>
            {
                ExprKind::Unary(UnaryOp::Negate, Box::new(operand.convert(scalar)))
            }
            _ => ExprKind::Convert(Box::new(self)),
        };
        Self { kind, ty, span }
    }

    /// A scalar repeated to `width` components. Anything else is unchanged.
    pub fn splat(self, width: u8) -> Self {
        match self.ty {
            Type::Scalar(scalar) if width > 1 => {
                Self::construct(Type::Vector(scalar, width), vec![self])
            }
            _ => self,
        }
    }

    /// Components of a scalar or vector. A swizzle of a swizzle becomes one.
    pub fn swizzle(self, swizzle: Swizzle) -> Self {
        let width = swizzle.components().len() as u8;
        let Type::Vector(scalar, _) = self.ty else { return self.splat(width) };
        let span = self.span;
        let kind = match self.kind {
            ExprKind::Swizzle(base, inner) => {
                let through = |component: &u8| inner.components()[usize::from(*component)];
                let mut merged =
                    Swizzle::new(&swizzle.components().iter().map(through).collect::<Vec<_>>());
                merged.as_color = swizzle.as_color;
                ExprKind::Swizzle(base, merged)
            }
            _ => ExprKind::Swizzle(Box::new(self), swizzle),
        };
        Self { kind, ty: Type::vector(scalar, width), span }
    }

    pub fn component(self, index: u8) -> Self {
        self.swizzle(Swizzle::new(&[index]))
    }

    /// The first `width` components of a vector that has at least that many.
    pub fn truncate(self, width: u8) -> Self {
        if self.ty.width() == Some(width) { self } else { self.swizzle(Swizzle::first(width)) }
    }

    pub fn index(self, index: Self, types: &Types) -> Self {
        let ty = types.element(self.ty).expect("only vectors, matrices and arrays are indexed");
        Self::new(ExprKind::Index(Box::new(self), Box::new(index)), ty)
    }

    /// The `position`th member, element, column or component.
    pub fn part(self, position: u32, types: &Types) -> Self {
        match self.ty {
            Type::Struct(id) => {
                let ty = types[id].members[position as usize].ty;
                Self::new(ExprKind::Member(Box::new(self), position), ty)
            }
            Type::Vector(..) => self.component(position as u8),
            _ => self.index(Self::int(position as i32), types),
        }
    }

    /// Takes the expression out of its place, for building a new one round it.
    pub fn take(&mut self) -> Self {
        std::mem::replace(self, Self::bool(false))
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident $op:ident),*) => {$(
        impl std::ops::$trait for Expr {
            type Output = Self;

            fn $method(self, right: Self) -> Self {
                self.binary(BinaryOp::$op, right)
            }
        }
    )*};
}

operators!(Add add Add, Sub sub Subtract, Mul mul Multiply, Div div Divide);

impl std::ops::Neg for Expr {
    type Output = Self;

    fn neg(self) -> Self {
        self.unary(UnaryOp::Negate)
    }
}

impl Program {
    /// The variable as an expression.
    pub fn read(&self, id: VariableId) -> Expr {
        Expr::new(ExprKind::Variable(id), self[id].ty)
    }

    pub fn call(&self, function: FunctionId, arguments: Vec<Expr>) -> Expr {
        Expr::new(ExprKind::Call(function, arguments), self[function].result)
    }

    pub fn add_local(&mut self, name: impl Into<Name>, ty: Type) -> VariableId {
        self.variables.add(Variable::new(name, ty, Storage::Local))
    }

    pub fn add_parameter(&mut self, name: impl Into<Name>, ty: Type) -> VariableId {
        self.variables.add(Variable::new(name, ty, Storage::Parameter(Direction::In)))
    }
}
