//! An effect: all the passes that one shader or material turns into.

use serde::{Deserialize, Serialize};
use shaderport_source::SourceMap;

use crate::{Program, RenderState, Stage};

#[derive(Clone, Debug)]
pub struct Effect {
    /// The file's stem, or the material's name. It is the user's text and may hold anything.
    pub name: String,
    pub language: Language,
    pub domain: Domain,
    /// In the order they are drawn.
    pub passes: Vec<Pass>,
    pub unhonoured: Vec<Unhonoured>,
    /// What every span in the passes points into.
    pub sources: SourceMap,
}

#[derive(Clone, Debug)]
pub struct Pass {
    /// Unique in the effect and fit for a file name. The main pass's is empty.
    pub name: String,
    pub role: Role,
    /// OGRE's techniques are alternatives; the first is drawn.
    pub technique: u32,
    pub program: Program,
    pub state: RenderState,
    /// The targets that its outputs go to, by location. Those it reads are on its textures.
    pub writes: Vec<String>,
    /// The stages as an OpenGL driver takes them untranslated, if the source is such GLSL and is to be drawn.
    pub original: Vec<Original>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Original {
    pub stage: Stage,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Language {
    Godot4,
    Godot3,
    Cg,
    Ogre,
    Glsl,
    Shadertoy,
    Goknar,
}

/// What an effect is drawn on, or computes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Domain {
    /// Whatever geometry the host gives it.
    Plain,
    /// A mesh in a lit scene.
    Spatial,
    /// A 2D rectangle, in pixels.
    Canvas,
    Sky,
    Particles,
    Fog,
    Compute,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// Draws the finished colour.
    Color,
    DepthPrepass,
    /// Draws a target that a later pass of the effect reads.
    Offscreen,
    GeometryBuffer,
    DeferredLighting,
    Shadow,
    PointShadow,
    Compute,
}

/// Something that the shader asks for and the output does not do.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Unhonoured {
    pub name: String,
    pub reason: String,
}

impl Pass {
    /// The name of the target that holds the finished picture.
    pub const COLOR_TARGET: &str = "color";

    /// A main pass with default state.
    pub fn new(program: Program) -> Self {
        let computes = program.entry_point(Stage::Compute).is_some();
        Self {
            name: String::new(),
            role: if computes { Role::Compute } else { Role::Color },
            technique: 0,
            program,
            state: RenderState::default(),
            writes: if computes { Vec::new() } else { vec![Self::COLOR_TARGET.into()] },
            original: Vec::new(),
        }
    }
}
