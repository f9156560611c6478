//! The last steps that every engine takes.
