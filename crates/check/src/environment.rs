//! What a user's module sees of an engine's.

use shaderport_source::{Name, Span};

/// Chooses the globals, types and functions of the outer module that are visible. `function` is the
/// user's function in which the name stands, or `None` at the top level.
pub trait Environment {
    fn lookup(&self, name: &str, function: Option<&str>) -> Option<Exposed>;

    /// The visible names, for "did you mean".
    fn names(&self, _function: Option<&str>) -> Vec<&str> {
        Vec::new()
    }

    /// Better advice about an unknown name than a similar spelling.
    fn help(&self, _name: &str, _function: Option<&str>) -> Option<String> {
        None
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exposed {
    /// In the outer module.
    pub name: Name,
    pub writable: bool,
}

/// Shows all of the outer module under its own names.
#[derive(Clone, Copy, Debug)]
pub struct Everything;

impl Environment for Everything {
    fn lookup(&self, name: &str, _function: Option<&str>) -> Option<Exposed> {
        Some(Exposed { name: name.into(), writable: true })
    }
}

/// One mention of a variable of the environment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Use {
    /// As the user wrote it.
    pub name: Name,
    pub function: Option<Name>,
    pub span: Span,
    pub written: bool,
}
