//! The effect that shaderport translates every shader into, and its manifest.
//!
//! An [`Effect`] holds passes, and each pass a [`Program`]: a typed tree in the shape of the source,
//! with its names, comments and spellings. Nothing in it depends on the source language.
//!
//! # The rules of the tree
//!
//! - It means what the same GLSL 4.60 means, with every conversion explicit. Matrices are columns;
//!   a Cg matrix is held transposed.
//! - Operands and arguments are evaluated once, left to right. Only `&&`, `||` and `?:` skip any.
//!   An assignment evaluates the indices of its target, then its value.
//! - `out` and `inout` arguments are places of exactly the parameter's type. They are copied in
//!   before the call and out after it.
//! - A variable without an initial value starts at zero, each time that its declaration runs.
//! - A function that returns a value may run off its end, and then returns zero. None is recursive.
//! - Names are the source's and may clash with each other or with a target's words. Identity is by id.
//! - In a linked program, textures and samplers are globals or `in` parameters, never parts of a
//!   struct or array, and every location and slot is assigned.
//! - A span says whose the code is: the user's, an engine's or the compiler's.

mod arena;
mod build;
mod builtin;
mod copy;
mod effect;
mod evaluate;
mod expr;
pub mod host;
mod interface;
pub mod layout;
pub mod manifest;
mod program;
mod prune;
mod state;
mod stmt;
mod texture;
mod types;
mod usage;
mod value;
mod visit;

pub use arena::{Arena, Id};
pub use builtin::{Atomic, Axis, Barrier, Builtin, Precision};
pub use effect::{Domain, Effect, Language, Original, Pass, Role, Unhonoured};
pub use evaluate::evaluate;
pub use expr::{BinaryOp, Expr, ExprKind, Literal, Swizzle, UnaryOp};
pub use host::HostValue;
pub use interface::*;
pub use program::*;
pub use state::*;
pub use stmt::{Block, Case, Loop, Stmt, StmtKind};
pub use texture::{Level, TEXEL_OFFSETS, TextureArguments, TextureOp};
pub use types::*;
pub use usage::Usage;
pub use value::{Number, Value};
