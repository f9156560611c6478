//! What Godot, OGRE, Goknar, Shadertoy and OpenGL wrap round a shader: from a file to its effects.

mod cg;
mod glsl;
mod godot;
mod goknar;
mod job;
mod language;
mod link;
mod ogre;
mod shadertoy;
mod template;

use std::path::{Path, PathBuf};

pub use language::{Family, family_by_name};
use shaderport_ir::{Effect, Language, Stage};
use shaderport_source::{Diagnostics, Failed, Files, SourceMap};

use crate::job::Job;

/// What is not said here is worked out from the file and its project, where that is certain.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub language: Option<Language>,
    pub stage: Option<Stage>,
    pub entry: Option<String>,
    /// The vertex shader to pair a fragment shader with.
    pub vertex: Option<PathBuf>,
    pub material: Option<String>,
    /// Godot's `res://`, or OGRE's resource tree.
    pub root: Option<PathBuf>,
    pub include_dirs: Vec<PathBuf>,
    pub defines: Vec<(String, String)>,
    /// Adds what drawing needs: a partner for a lone stage, and the text for `gl-original`.
    pub drawable: bool,
}

/// A file's effects and messages. A file of several materials can have both effects and errors.
#[derive(Clone, Debug)]
pub struct Compiled {
    pub effects: Vec<Effect>,
    pub diagnostics: Diagnostics,
    pub sources: SourceMap,
}

/// Compiles one shader, script or material.
///
/// # Errors
/// If `path` itself cannot be read. Every other fault is a diagnostic.
pub fn compile(path: &Path, options: &Options, files: &dyn Files) -> std::io::Result<Compiled> {
    let mut job = Job::open(path, options, files)?;
    let mut effects = compile_job(&mut job).unwrap_or_default();
    for effect in &mut effects {
        effect.sources = job.sources.clone();
    }
    Ok(Compiled { effects, diagnostics: job.diagnostics, sources: job.sources })
}

/// Whether Godot 4 would accept a shader. This is the part of [`compile`] that its front end does too.
///
/// # Errors
/// If `path` itself cannot be read.
pub fn godot_accepts(path: &Path, options: &Options, files: &dyn Files) -> std::io::Result<bool> {
    let mut job = Job::open(path, options, files)?;
    Ok(godot::check_as_godot_4(&mut job).and(job.diagnostics.status()).is_ok())
}

fn compile_job(job: &mut Job) -> Result<Vec<Effect>, Failed> {
    match language::family(job)? {
        language::Family::Godot => godot::compile(job),
        language::Family::Cg => cg::compile(job),
        language::Family::Ogre => ogre::compile(job),
        language::Family::Glsl => glsl::compile(job),
        language::Family::Shadertoy => shadertoy::compile(job),
        language::Family::Goknar => goknar::compile(job),
    }
}
