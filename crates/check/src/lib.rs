//! Resolves names, types, overloads and constants of a parsed shader.
