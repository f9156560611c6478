//! The preprocessor and parser for GLSL, Cg and Godot's shading languages.

pub mod ast;
