//! Which engine a file belongs to, by its name.

use std::path::Path;

use crate::Language;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Family {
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

pub(crate) fn family_by_name(path: &Path) -> Option<Family> {
    let ending = path.extension().filter(|_| shaderport_engines::is_input(path))?;
    Some(match ending.to_ascii_lowercase().to_str()? {
        "gdshader" | "shader" | "tres" | "tscn" => Family::Godot,
        "cg" | "cgfx" => Family::Cg,
        "material" | "program" => Family::Ogre,
        "toml" => Family::Goknar,
        _ => Family::Glsl,
    })
}
