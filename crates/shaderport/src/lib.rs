//! Ports Godot, Cg, OGRE and GLSL shaders to WGSL, GLSL and SPIR-V.
//!
//! ```
//! use shaderport::{Options, Target};
//!
//! let source = "shader_type spatial;
//!               render_mode unshaded;
//!               uniform vec3 tint : source_color;
//!               void fragment() { ALBEDO = tint; }";
//! let translation = shaderport::translate_str("flat.gdshader", source, &Options::default())?;
//! assert!(translation.text(Target::Wgsl).unwrap().contains("@fragment"));
//! # Ok::<(), shaderport::Error>(())
//! ```
//!
//! In a `build.rs`, turn the default features off, and no graphics crate is built:
//!
//! ```no_run
//! use shaderport::{Options, Target, output::Overwrite};
//!
//! let options = Options::to([Target::Wgsl, Target::Rust]);
//! let translation = shaderport::translate_file("shaders/water.gdshader", &options)?;
//! translation.write(std::env::var("OUT_DIR")?, Overwrite::Anything)?;
//! for path in &translation.log.files_read {
//!     println!("cargo::rerun-if-changed={}", path.display());
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The feature `pipeline` adds folders, scenes, drawing and comparing; `cli` adds the program.

mod error;
mod log;
mod optimize;
pub mod output;
mod stack;
mod stamps;
mod translate;

#[cfg(feature = "pipeline")]
pub mod batch;
#[cfg(feature = "pipeline")]
pub mod draw;
#[cfg(feature = "pipeline")]
pub mod gpu;
#[cfg(feature = "pipeline")]
mod input;
#[cfg(feature = "pipeline")]
mod shaders;

pub use error::{Error, Status};
pub use log::{Log, Message, Place};
pub use shaderport_emit::{GlslVersion, Target};
pub use shaderport_engines::Options as SourceOptions;
pub use shaderport_ir::manifest::{self, Manifest};
pub use shaderport_ir::{Effect, Language, Stage};
pub use shaderport_source::{Disk, Files, MemoryFiles};
pub use stack::with_ample_stack;
pub use stamps::Stamps;
pub use translate::{
    Options, OutputFile, Translation, compile, parse_define, translate_file, translate_str,
    translate_with,
};
#[cfg(feature = "pipeline")]
pub use {
    input::Input, shaderport_compare as compare, shaderport_frame as frame,
    shaderport_scene as scene,
};
