//! Which engine a file belongs to.

use std::path::Path;

use shaderport_ir::Language;
use shaderport_source::{Diagnostic, Failed};

use crate::job::Job;

/// The languages that one engine reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Godot,
    Cg,
    Ogre,
    Glsl,
    Shadertoy,
    Goknar,
}

impl From<Language> for Family {
    fn from(language: Language) -> Self {
        match language {
            Language::Godot4 | Language::Godot3 => Self::Godot,
            Language::Cg => Self::Cg,
            Language::Ogre => Self::Ogre,
            Language::Glsl => Self::Glsl,
            Language::Shadertoy => Self::Shadertoy,
            Language::Goknar => Self::Goknar,
        }
    }
}

pub(crate) fn family(job: &mut Job) -> Result<Family, Failed> {
    let stated = job.options.language.map(Family::from);
    stated.or_else(|| family_by_name(job.path)).ok_or_else(|| {
        let error =
            Diagnostic::error(job.start(), "the file's name does not say which language it is in");
        job.diagnostics.fail(error.with_help("name the language with `--from`"))
    })
}

/// A GLSL file that turns out to be a Shadertoy is passed on by the GLSL engine.
pub fn family_by_name(path: &Path) -> Option<Family> {
    let name = path.file_name()?.to_string_lossy().to_ascii_lowercase();
    Some(match name.rsplit_once('.')?.1 {
        "gdshader" | "shader" | "tres" | "tscn" => Family::Godot,
        "cg" | "cgfx" => Family::Cg,
        "material" | "program" => Family::Ogre,
        "glsl" | "glsles" | "vert" | "frag" | "comp" | "vs" | "fs" | "cs" | "vsh" | "fsh"
        | "vp" | "fp" => Family::Glsl,
        "toml" if name.ends_with(".goknar.toml") => Family::Goknar,
        _ => return None,
    })
}
