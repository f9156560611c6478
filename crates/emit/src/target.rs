//! What an effect can be written as.

use std::fmt;
use std::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Target {
    Wgsl,
    /// Desktop GLSL, core profile.
    Glsl,
    /// GLSL ES.
    Essl,
    /// SPIR-V for Vulkan.
    Spirv,
    /// SPIR-V for OpenGL.
    GlSpirv,
    /// The manifest.
    Json,
    Rust,
}

impl Target {
    pub const ALL: [Self; 7] =
        [Self::Wgsl, Self::Glsl, Self::Essl, Self::Spirv, Self::GlSpirv, Self::Json, Self::Rust];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Wgsl => "wgsl",
            Self::Glsl => "glsl",
            Self::Essl => "essl",
            Self::Spirv => "spirv",
            Self::GlSpirv => "gl-spirv",
            Self::Json => "json",
            Self::Rust => "rust",
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Target {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let found = Self::ALL.into_iter().find(|target| target.name() == name);
        found.ok_or_else(|| format!("the targets are {}", Self::ALL.map(Self::name).join(", ")))
    }
}

/// A version of GLSL that can be written. It parses from `450` or `310es`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GlslVersion {
    pub(crate) number: u16,
    pub(crate) es: bool,
}

/// As `#version` spells it.
impl fmt::Display for GlslVersion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.number, if self.es { "es" } else { "core" })
    }
}

impl FromStr for GlslVersion {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let digits = text.trim_end_matches(|c: char| !c.is_ascii_digit());
        match (digits.parse(), text[digits.len()..].trim()) {
            (Ok(number @ (300 | 310 | 320)), "" | "es") => Ok(Self { number, es: true }),
            (Ok(number @ (330 | 400 | 410 | 420 | 430 | 440 | 450 | 460)), "" | "core") => {
                Ok(Self { number, es: false })
            }
            _ => Err("the versions are 330, 400 to 460, 300es, 310es and 320es".into()),
        }
    }
}
