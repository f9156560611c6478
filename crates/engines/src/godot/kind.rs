//! Godot's versions and shader types.

use shaderport_check::Dialect;
use shaderport_ir::{Domain, Language};
use shaderport_syntax as syntax;

use crate::template::Template;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Version {
    Godot3,
    Godot4,
}

impl Version {
    pub(super) fn name(self) -> &'static str {
        self.pick("Godot 3", "Godot 4")
    }

    pub(super) fn other(self) -> Self {
        self.pick(Self::Godot4, Self::Godot3)
    }

    pub(super) fn language(self) -> Language {
        self.pick(Language::Godot3, Language::Godot4)
    }

    pub(super) fn syntax(self) -> syntax::Language {
        self.pick(syntax::Language::Godot3, syntax::Language::Godot4)
    }

    pub(super) fn dialect(self) -> Dialect {
        self.pick(Dialect::Godot3, Dialect::Godot4)
    }

    pub(super) fn pick<T>(self, in_3: T, in_4: T) -> T {
        match self {
            Self::Godot3 => in_3,
            Self::Godot4 => in_4,
        }
    }
}

/// What follows `shader_type`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Spatial,
    Canvas,
    Particles,
    Sky,
    Fog,
}

macro_rules! template {
    ($name:literal: $($part:literal),+) => {{
        const TEXT: &str = concat!($(include_str!(concat!("templates/", $part, ".glsl"))),+);
        static TEMPLATE: Template = Template::new($name, syntax::Language::Glsl, TEXT);
        (&TEMPLATE, TEXT)
    }};
}

impl Kind {
    pub(super) fn all(version: Version) -> &'static [Self] {
        use Kind::*;
        version.pick(&[Spatial, Canvas, Particles][..], &[Spatial, Canvas, Particles, Sky, Fog])
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Spatial => "spatial",
            Self::Canvas => "canvas_item",
            Self::Particles => "particles",
            Self::Sky => "sky",
            Self::Fog => "fog",
        }
    }

    pub(super) fn domain(self) -> Domain {
        match self {
            Self::Spatial => Domain::Spatial,
            Self::Canvas => Domain::Canvas,
            Self::Particles => Domain::Particles,
            Self::Sky => Domain::Sky,
            Self::Fog => Domain::Fog,
        }
    }

    /// The functions that the engine calls.
    pub(super) fn entry_points(self, version: Version) -> &'static [&'static str] {
        match self {
            Self::Spatial | Self::Canvas => &["vertex", "fragment", "light"],
            Self::Particles => version.pick(&["vertex"][..], &["start", "process"]),
            Self::Sky => &["sky"],
            Self::Fog => &["fog"],
        }
    }

    /// The workgroup size, if it becomes a compute shader.
    pub(super) fn workgroup(self) -> Option<[u32; 3]> {
        match self {
            Self::Particles => Some([64, 1, 1]),
            Self::Fog => Some([4; 3]),
            Self::Spatial | Self::Canvas | Self::Sky => None,
        }
    }

    /// Whether colours and colour textures are decoded from sRGB.
    pub(super) fn is_linear(self, version: Version) -> bool {
        version.pick(self == Self::Spatial, self != Self::Canvas)
    }

    /// The template and its text.
    pub(super) fn template(self) -> (&'static Template, &'static str) {
        match self {
            Self::Spatial => {
                template!("godot/spatial.glsl": "common", "spatial", "spatial_lights", "spatial_stages")
            }
            Self::Canvas => {
                template!("godot/canvas.glsl": "common", "canvas", "canvas_lights", "canvas_stages")
            }
            Self::Particles => template!("godot/particles.glsl": "common", "particles"),
            Self::Sky => template!("godot/sky.glsl": "common", "sky"),
            Self::Fog => template!("godot/fog.glsl": "common", "fog"),
        }
    }
}
