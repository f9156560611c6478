//! The syntax tree that all languages share. It records what was written and resolves nothing.

use shaderport_source::{Comment, Name, Notes, Span};

/// One preprocessed file with all that it includes.
#[derive(Clone, Debug, Default)]
pub struct Unit {
    pub version: Option<Version>,
    /// The names in `#extension` lines that do not disable them.
    pub extensions: Vec<Ident>,
    pub items: Vec<Item>,
    pub defines: Vec<Define>,
    /// Cg's geometry and tessellation functions, which are passed over.
    pub other_stages: Vec<Ident>,
}

/// A `#version` line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Version {
    pub number: u16,
    pub profile: Profile,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Profile {
    Core,
    Compatibility,
    Es,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ident {
    pub name: Name,
    pub span: Span,
}

/// An object-like macro that stands for one number, perhaps negated or in parentheses.
#[derive(Clone, Debug)]
pub struct Define {
    pub name: Ident,
    pub value: Expr,
    pub notes: Notes,
}

#[derive(Clone, Debug)]
pub struct Item {
    pub kind: ItemKind,
    pub span: Span,
    pub notes: Notes,
}

#[derive(Clone, Debug)]
pub enum ItemKind {
    /// Variables, a struct, a Cg `typedef` or `interface`, or any mix that one statement allows.
    Declaration(Declaration),
    /// A definition or a prototype.
    Function(Function),
    Block(InterfaceBlock),
    /// `layout(local_size_x = 8) in;`, or `invariant gl_Position;` with its names.
    Qualifiers(Qualifiers, Vec<Ident>),
    /// Where `Unit::defines[index]` was written, or the item that holds it begins.
    Define(usize),
    /// Godot's `shader_type`.
    ShaderType(Ident),
    /// Godot's `render_mode`.
    RenderModes(Vec<Ident>),
    /// Godot's `stencil_mode`: names and integers.
    StencilModes(Vec<Expr>),
    /// Godot's `group_uniforms a.b;`. No name ends the group.
    UniformGroup(Vec<Ident>),
    /// Cg's `technique`.
    Technique(Technique),
    /// A stray `;`, a `precision` statement, or comments at the end of the file.
    Empty,
}

#[derive(Clone, Debug)]
pub struct Declaration {
    pub qualifiers: Qualifiers,
    pub ty: TypeSpec,
    /// Empty where only a struct is declared.
    pub declarators: Vec<Declarator>,
}

#[derive(Clone, Debug)]
pub struct Declarator {
    /// The name is empty for an unnamed parameter.
    pub name: Ident,
    /// The brackets after the name, outermost first.
    pub dimensions: Vec<Dimension>,
    /// What follows `:`. Cg: a semantic or `register(s0)`. Godot: hints.
    pub annotations: Vec<Annotation>,
    /// An initialiser, or a parameter's default.
    pub value: Option<Expr>,
}

/// `[size]` or `[]`.
#[derive(Clone, Debug)]
pub struct Dimension {
    pub size: Option<Expr>,
    pub span: Span,
}

/// `TEXCOORD0`, `register(s0)`, `hint_range(0, 1)`; in a `layout`, `location = 2`.
#[derive(Clone, Debug)]
pub struct Annotation {
    pub name: Ident,
    pub arguments: Vec<Expr>,
}

#[derive(Clone, Debug, Default)]
pub struct Qualifiers {
    pub words: Vec<(Qualifier, Span)>,
    pub layout: Vec<Annotation>,
}

impl Qualifiers {
    pub fn has(&self, wanted: Qualifier) -> bool {
        self.words.iter().any(|(word, _)| *word == wanted)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Qualifier {
    Const,
    In,
    Out,
    InOut,
    Uniform,
    Attribute,
    Varying,
    Buffer,
    Shared,
    Flat,
    Smooth,
    NoPerspective,
    Centroid,
    Sample,
    Patch,
    Invariant,
    Precise,
    Coherent,
    Volatile,
    Restrict,
    ReadOnly,
    WriteOnly,
    /// `lowp`, `mediump` or `highp`.
    Precision,
    Static,
    Typedef,
    /// Cg's `inline`, `extern`, `packed` and `row_major`, which change no value.
    Inert,
    ColumnMajor,
    /// Godot's `global uniform`.
    Global,
    /// Godot's `instance uniform`.
    Instance,
}

#[derive(Clone, Debug)]
pub struct TypeSpec {
    pub base: TypeBase,
    /// The brackets after the type, outermost first.
    pub dimensions: Vec<Dimension>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum TypeBase {
    /// A built-in or declared type. Cg's `unsigned int2` is `uint2`.
    Named(Name),
    Struct(Box<Struct>),
}

#[derive(Clone, Debug)]
pub struct Struct {
    pub name: Option<Ident>,
    /// Declared with Cg's `interface`.
    pub is_interface: bool,
    /// The Cg interface after `:`.
    pub implements: Option<Ident>,
    pub members: Vec<Member>,
    pub methods: Vec<Function>,
}

/// A declaration in a struct or block.
#[derive(Clone, Debug)]
pub struct Member {
    pub declaration: Declaration,
    pub notes: Notes,
}

/// `uniform Camera { ... } camera;`, and `in`, `out` and `buffer` blocks.
#[derive(Clone, Debug)]
pub struct InterfaceBlock {
    pub qualifiers: Qualifiers,
    pub name: Ident,
    pub members: Vec<Member>,
    pub instance: Option<Declarator>,
}

#[derive(Clone, Debug)]
pub struct Function {
    pub qualifiers: Qualifiers,
    /// The Cg profile that it is written for.
    pub profile: Option<Ident>,
    pub result: TypeSpec,
    pub name: Ident,
    /// Empty for `(void)`.
    pub parameters: Vec<Parameter>,
    /// The result's semantic.
    pub annotations: Vec<Annotation>,
    /// `None` for a prototype.
    pub body: Option<Block>,
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub qualifiers: Qualifiers,
    pub ty: TypeSpec,
    pub declarator: Declarator,
    pub notes: Notes,
}

#[derive(Clone, Debug)]
pub struct Technique {
    pub name: Option<Ident>,
    pub passes: Vec<TechniquePass>,
}

#[derive(Clone, Debug)]
pub struct TechniquePass {
    pub name: Option<Ident>,
    pub states: Vec<State>,
}

/// `Name = value;` in a Cg pass or `sampler_state`.
#[derive(Clone, Debug)]
pub struct State {
    pub name: Ident,
    pub index: Option<Expr>,
    /// The profile in `compile PROFILE main(..)`.
    pub compile: Option<Ident>,
    pub value: Expr,
}

#[derive(Clone, Debug, Default)]
pub struct Block {
    pub statements: Vec<Stmt>,
    /// The comments between the last statement and the closing brace.
    pub closing: Vec<Comment>,
}

#[derive(Clone, Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
    pub notes: Notes,
}

/// The body of a branch or loop is a block whether or not it has braces.
#[derive(Clone, Debug)]
pub enum StmtKind {
    Declaration(Box<Declaration>),
    Expr(Expr),
    Block(Block),
    If {
        condition: Expr,
        accept: Block,
        reject: Option<Block>,
    },
    /// `for` and `while`. A declaration as the condition is rewritten by the parser.
    Loop(Box<Loop>),
    DoWhile {
        body: Block,
        condition: Expr,
    },
    Switch {
        selector: Expr,
        cases: Vec<Case>,
    },
    Break,
    Continue,
    Return(Option<Expr>),
    Discard,
    /// A lone `;` or a `precision` statement.
    Empty,
}

#[derive(Clone, Debug)]
pub struct Loop {
    pub is_while: bool,
    pub init: Option<Stmt>,
    pub condition: Option<Expr>,
    pub step: Option<Expr>,
    pub body: Block,
}

/// One label and the statements up to the next.
#[derive(Clone, Debug)]
pub struct Case {
    /// `None` for `default`.
    pub label: Option<Expr>,
    pub body: Block,
    pub span: Span,
    pub notes: Notes,
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    Bool(bool),
    /// The value, and the spelling without its suffix.
    Int {
        bits: u32,
        unsigned: bool,
        spelling: Name,
    },
    /// The value, and the spelling without its suffix.
    Float {
        value: f64,
        suffix: FloatSuffix,
        spelling: Name,
    },
    /// Without quotes. Only hints and states hold strings.
    String(Box<str>),
    /// A use of `Unit::defines[index]`.
    Define(usize),
    Name(Name),
    /// A call, or a constructor of a type that has a plain name.
    Call(Ident, Vec<Expr>),
    /// `float[3](..)`.
    ArrayConstructor(Box<TypeSpec>, Vec<Expr>),
    /// `object.name(..)`.
    MethodCall(Box<Expr>, Ident, Vec<Expr>),
    /// Cg's `(type) value`.
    Cast(Box<TypeSpec>, Box<Expr>),
    /// A member or a swizzle.
    Field(Box<Expr>, Ident),
    Index(Box<Expr>, Box<Expr>),
    Unary(UnaryOp, Box<Expr>),
    Binary(BinaryOp, Box<Expr>, Box<Expr>),
    /// `=`, or with an operator `+=` and the like.
    Assign(Option<BinaryOp>, Box<Expr>, Box<Expr>),
    Conditional(Box<[Expr; 3]>),
    Comma(Box<Expr>, Box<Expr>),
    Parenthesized(Box<Expr>),
    /// `{ a, b }`.
    List(Vec<Expr>),
    /// Cg's `sampler_state { .. }`.
    SamplerState(Vec<State>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FloatSuffix {
    None,
    Float,
    Half,
    Fixed,
    Double,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    Plus,
    Negate,
    Not,
    BitNot,
    PreIncrement,
    PreDecrement,
    PostIncrement,
    PostDecrement,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOp {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    ShiftLeft,
    ShiftRight,
    BitAnd,
    BitOr,
    BitXor,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    Equal,
    NotEqual,
    And,
    Or,
    Xor,
}
