//! How each engine puts a frame together.

mod godot;
mod goknar;
mod ogre;
mod plain;

use shaderport_ir::Language;

use crate::SceneError;
use crate::builder::{Builder, Item};

#[derive(Clone, Copy, PartialEq)]
enum Engine {
    Godot,
    Goknar,
    Ogre,
    Plain,
}

impl Engine {
    fn of(item: &Item) -> Self {
        match item.manifest.language {
            Language::Godot4 | Language::Godot3 => Self::Godot,
            Language::Goknar => Self::Goknar,
            Language::Ogre => Self::Ogre,
            Language::Cg | Language::Glsl | Language::Shadertoy => Self::Plain,
        }
    }
}

/// There is at least one item.
pub(crate) fn build(builder: &mut Builder, items: &[Item]) -> Result<(), SceneError> {
    let engine = Engine::of(&items[0]);
    if let Some(other) = items.iter().find(|item| Engine::of(item) != engine) {
        let (first, other) = (&items[0].manifest.name, &other.manifest.name);
        let what = format!("`{first}` and `{other}` in one scene: they are for different engines");
        return Err(SceneError::Unsupported(what));
    }
    match engine {
        Engine::Godot => godot::build(builder, items),
        Engine::Goknar => goknar::build(builder, items),
        Engine::Ogre => ogre::build(builder, items),
        Engine::Plain => plain::build(builder, items),
    }
}
