//! Writes an effect as WGSL, GLSL, SPIR-V, a manifest and Rust.
