//! The stage of Godot.

pub(super) use super::plain::build;
