//! The engine's names that a snippet may use. The rest of the base shader is hidden, and free to change.

use shaderport_check::{Environment, Exposed};
use shaderport_ir::Stage;

/// Starts a name that only composed code can spell, so that no snippet can hide or reach it.
pub(super) const INTERNAL: char = '@';

const ATTRIBUTES: [&str; 4] = ["color", "position", "normal", "uv"];
const VERTEX: [&str; 3] = ["modelMatrix", "viewProjectionMatrix", "modifiedPosition"];
const SKINNED: [&str; 4] = ["boneIDs", "weights", "bones", "boneTransformationMatrix"];
const TIME: [&str; 2] = ["elapsedTime", "deltaTime"];
const VARYINGS: [&str; 6] = [
    "finalModelMatrix",
    "fragmentPositionWorldSpace",
    "fragmentPositionScreenSpace",
    "vertexNormal",
    "vertexColor",
    "textureUV",
];
const FRAGMENT: [&str; 11] = [
    "baseColor",
    "emmisiveColor",
    "specular",
    "viewPosition",
    "phongExponent",
    "translucency",
    "metallic",
    "roughness",
    "ambientOcclusion",
    "finalBaseColor",
    "finalEmmisiveColor",
];

pub(super) struct Names {
    pub stage: Stage,
    pub is_skinned: bool,
}

impl Names {
    fn all(&self) -> impl Iterator<Item = &'static str> {
        let own: &[&[&str]] = match (self.stage, self.is_skinned) {
            (Stage::Vertex, true) => &[&ATTRIBUTES, &VERTEX, &SKINNED],
            (Stage::Vertex, false) => &[&ATTRIBUTES, &VERTEX],
            _ => &[&FRAGMENT],
        };
        own.iter().flat_map(|names| names.iter().copied()).chain(TIME).chain(VARYINGS)
    }
}

impl Environment for Names {
    fn lookup(&self, name: &str, _function: Option<&str>) -> Option<Exposed> {
        let name =
            name.strip_prefix(INTERNAL).or_else(|| self.all().find(|known| *known == name))?;
        Some(Exposed { name: name.into(), writable: true })
    }

    fn names(&self, _function: Option<&str>) -> Vec<&str> {
        self.all().collect()
    }

    fn help(&self, name: &str, _function: Option<&str>) -> Option<String> {
        let has = |stage| Self { stage, is_skinned: true }.all().any(|known| known == name);
        let other = [Stage::Vertex, Stage::Fragment].into_iter().find(|stage| has(*stage))?;
        Some(if other == self.stage {
            "it exists when `bone_count` is above 0".to_owned()
        } else {
            format!("it exists only in the {} stage", other.name())
        })
    }
}
