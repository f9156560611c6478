//! Resolves names, types, overloads and constants of parsed shaders, giving an `ir::Program`.
//!
//! A [`Checker`] takes any number of parsed units, its modules: the user's files and an engine's
//! template. What differs by language is in `dialect`; the result has every conversion explicit.

mod access;
mod builtins;
mod call;
mod checker;
mod construct;
mod convert;
mod dialect;
mod environment;
mod expr;
mod fault;
mod finish;
mod function;
mod globals;
mod module;
mod names;
mod operators;
mod place;
mod scopes;
mod stmt;
mod types;

pub use checker::{Checker, Declared};
pub use dialect::Dialect;
pub use environment::{Environment, Everything, Exposed, Use};
pub use fault::closest;
pub use module::{ModuleId, Settings, StageLayout};
