//! Statements.

use shaderport_source::{Comment, Notes, Span};

use crate::{Expr, VariableId};

/// A scope.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Block {
    pub statements: Vec<Stmt>,
    /// The comments between the last statement and the closing brace.
    pub closing: Vec<Comment>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
    pub notes: Notes,
}

#[derive(Clone, Debug, PartialEq)]
pub enum StmtKind {
    /// `float a, b;` is two of these with one span.
    Declare(VariableId, Option<Expr>),
    /// Of any type, and perhaps without any effect.
    Expr(Expr),
    Block(Block),
    /// An `else if` is a `reject` that holds one `If`.
    If {
        condition: Expr,
        accept: Block,
        reject: Block,
    },
    Loop(Box<Loop>),
    /// As in C: a case that does not jump runs on into the next, and `default` may be missing or anywhere.
    Switch {
        selector: Expr,
        cases: Vec<Case>,
    },
    Break,
    Continue,
    Return(Option<Expr>),
    Discard,
}

/// Runs `init`; then `condition`, `body`, `step` and `repeat_while` until one of the tests is false.
/// `continue` goes to `step`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Loop {
    /// The source wrote `for`.
    pub is_for: bool,
    pub init: Vec<Stmt>,
    pub condition: Option<Expr>,
    pub body: Block,
    pub step: Vec<Stmt>,
    /// The condition of a `do` loop.
    pub repeat_while: Option<Expr>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Case {
    /// Constants of the selector's type; `None` is `default`.
    pub labels: Vec<Option<Expr>>,
    /// A variable declared here is not used in another case.
    pub body: Block,
    pub notes: Notes,
}

impl Block {
    /// Whether control never reaches the end, judging by jumps and branches alone.
    pub fn always_jumps(&self) -> bool {
        self.statements.iter().any(|statement| match &statement.kind {
            StmtKind::Break | StmtKind::Continue | StmtKind::Return(_) => true,
            StmtKind::Block(block) => block.always_jumps(),
            StmtKind::If { accept, reject, .. } => accept.always_jumps() && reject.always_jumps(),
            _ => false,
        })
    }
}

impl From<Vec<Stmt>> for Block {
    fn from(statements: Vec<Stmt>) -> Self {
        Self { statements, closing: Vec::new() }
    }
}

/// A statement of the compiler's own.
impl From<StmtKind> for Stmt {
    fn from(kind: StmtKind) -> Self {
        Self { kind, span: Span::NONE, notes: Notes::default() }
    }
}

impl From<Expr> for Stmt {
    fn from(expr: Expr) -> Self {
        Self { span: expr.span, kind: StmtKind::Expr(expr), notes: Notes::default() }
    }
}
