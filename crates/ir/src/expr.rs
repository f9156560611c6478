//! Expressions.

use shaderport_source::{Name, Span};

use crate::{Builtin, FunctionId, Number, Type, VariableId};

#[derive(Clone, Debug, PartialEq)]
pub struct Expr {
    pub kind: ExprKind,
    pub ty: Type,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ExprKind {
    Literal(Literal),
    Variable(VariableId),
    /// A value of the expression's type, from parts that already have its kind of scalar:
    /// - any type from no parts, which is zero;
    /// - a vector from one scalar, repeated, or from scalars and vectors that fill it exactly;
    /// - a matrix from all of its columns or all of its scalars;
    /// - an array or struct from all of its elements;
    /// - a combined texture from a separate texture and a sampler, only as a texture call's argument.
    Construct(Vec<Expr>),
    /// A scalar or vector with another kind of scalar.
    Convert(Box<Expr>),
    /// Of a vector. One component gives a scalar.
    Swizzle(Box<Expr>, Swizzle),
    Member(Box<Expr>, u32),
    /// Of a vector, matrix or array, by an `int` or `uint`.
    Index(Box<Expr>, Box<Expr>),
    Unary(UnaryOp, Box<Expr>),
    Binary(BinaryOp, Box<Expr>, Box<Expr>),
    /// A scalar condition, the value if true and the value if false, of any type.
    Conditional(Box<[Expr; 3]>),
    /// `target = value`, or `target op= value` where `target op value` has the target's type.
    /// It yields the target's new value.
    Assign {
        op: Option<BinaryOp>,
        target: Box<Expr>,
        value: Box<Expr>,
    },
    /// `++` (`Add`) or `--` (`Subtract`) on a scalar, vector or matrix.
    Step {
        op: BinaryOp,
        target: Box<Expr>,
        yields_old: bool,
    },
    /// The comma operator.
    Sequence(Box<Expr>, Box<Expr>),
    Call(FunctionId, Vec<Expr>),
    Builtin(Builtin, Vec<Expr>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Literal {
    /// A float may be infinite, where the source overflows.
    pub value: Number,
    /// The source's digits, without a suffix: `0xFF`, `1e-3`, `.5`, `1.`; or `2` for an integer that
    /// became a float. Absent where they would not give `value` in decimal or hexadecimal.
    pub spelling: Option<Name>,
}

/// One to four components, each 0 to 3.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Swizzle {
    components: [u8; 4],
    length: u8,
    /// The source wrote `rgba`.
    pub as_color: bool,
}

impl Swizzle {
    pub fn new(chosen: &[u8]) -> Self {
        let mut components = [0; 4];
        components[..chosen.len()].copy_from_slice(chosen);
        Self { components, length: chosen.len() as u8, as_color: false }
    }

    /// The first `count` components.
    pub fn first(count: u8) -> Self {
        Self::new(&[0, 1, 2, 3][..count.into()])
    }

    pub fn components(&self) -> &[u8] {
        &self.components[..self.length.into()]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UnaryOp {
    /// Of any numeric scalar, vector or matrix, `uint` included.
    Negate,
    /// Of a `bool` or a vector of them.
    Not,
    BitNot,
}

/// Both operands have one kind of scalar, except in shifts. In arithmetic, integer bit operations
/// and shifts, either may be a scalar beside a vector or matrix; elsewhere the types are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BinaryOp {
    Add,
    Subtract,
    /// Linear algebra between a matrix and a vector or matrix; else by component.
    Multiply,
    Divide,
    /// Of integers, with the sign of the dividend.
    Remainder,
    ShiftLeft,
    ShiftRight,
    /// Also of booleans and their vectors, where it is an "and" that evaluates both sides.
    BitAnd,
    /// Also of booleans and their vectors.
    BitOr,
    BitXor,
    // The comparisons take scalars or vectors and work by component.
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    Equal,
    NotEqual,
    /// GLSL's `==` on whole vectors, matrices, arrays or structs.
    AllEqual,
    /// GLSL's `!=` on the same.
    AnyDifferent,
    /// `&&` on scalars.
    And,
    /// `||` on scalars.
    Or,
}

impl BinaryOp {
    /// Whether it compares by component.
    pub fn is_comparison(self) -> bool {
        use BinaryOp::*;
        matches!(self, Less | LessEqual | Greater | GreaterEqual | Equal | NotEqual)
    }

    pub fn result(self, left: Type, right: Type) -> Type {
        use crate::Scalar::{Bool, Float};
        match (self, left, right) {
            (Self::AllEqual | Self::AnyDifferent, ..) => Type::BOOL,
            _ if self.is_comparison() => left.with_scalar(Bool),
            (Self::Multiply, Type::Matrix { rows, .. }, Type::Matrix { columns, .. }) => {
                Type::Matrix { columns, rows }
            }
            (Self::Multiply, Type::Matrix { rows: width, .. }, Type::Vector(..))
            | (Self::Multiply, Type::Vector(..), Type::Matrix { columns: width, .. }) => {
                Type::Vector(Float, width)
            }
            (_, Type::Scalar(scalar), _) => right.with_scalar(scalar),
            _ => left,
        }
    }
}

impl Expr {
    /// The variable of which this is a part, through swizzles, members and indices.
    pub fn root(&self) -> Option<VariableId> {
        match &self.kind {
            ExprKind::Variable(id) => Some(*id),
            ExprKind::Swizzle(base, _) | ExprKind::Member(base, _) | ExprKind::Index(base, _) => {
                base.root()
            }
            _ => None,
        }
    }

    pub fn as_literal(&self) -> Option<Number> {
        if let ExprKind::Literal(literal) = &self.kind { Some(literal.value) } else { None }
    }

    /// Whether it is a literal or a part of a variable, so that writing it twice costs nothing.
    pub fn is_simple(&self) -> bool {
        match &self.kind {
            ExprKind::Literal(_) | ExprKind::Variable(_) => true,
            ExprKind::Swizzle(base, _) | ExprKind::Member(base, _) => base.is_simple(),
            ExprKind::Index(base, index) => base.is_simple() && index.is_simple(),
            _ => false,
        }
    }

    /// Whether it writes anything, taking the word of `call_has_effects` for calls.
    pub fn has_effects(&self, call_has_effects: &impl Fn(FunctionId) -> bool) -> bool {
        self.any(&mut |expr| match &expr.kind {
            ExprKind::Assign { .. } | ExprKind::Step { .. } => true,
            ExprKind::Call(function, _) => call_has_effects(*function),
            ExprKind::Builtin(builtin, _) => builtin.has_effects(),
            _ => false,
        })
    }
}
