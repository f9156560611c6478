//! The tests of the whole product, in one binary, since each binary costs a link.
//!
//! Run some with `cargo test -p shaderport --test all NAME`. A module keeps its data in its own
//! folder. To add a probe, put a shader and its engine's picture in a folder that
//! [`support::check_probes`] is called on.

mod bindings;
mod cg;
mod cli;
mod edges;
mod effects;
mod glsl;
mod godot;
mod goknar;
mod gpu;
mod mutations;
mod printing;
pub mod soundness;
pub mod support;
