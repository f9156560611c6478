//! The stage of Godot: a backdrop, two lights and test pictures, on which any shader shows something.

mod canvas;
mod compute;
mod host;
mod lights;
mod pictures;
mod screen;
mod spatial;

use shaderport_ir::{Domain, Language};

use crate::builder::{Builder, Item};
use crate::{Helper, SceneError};

pub(super) fn build(builder: &mut Builder, items: &[Item]) -> Result<(), SceneError> {
    // A sky stands behind meshes; nothing else mixes.
    let setting = |item: &Item| match item.manifest.domain {
        Domain::Sky => Domain::Spatial,
        domain => domain,
    };
    let first = &items[0];
    if let Some(other) = items.iter().find(|item| setting(item) != setting(first)) {
        let (first, other) = (&first.manifest.name, &other.manifest.name);
        let what = format!("`{first}` and `{other}` in one scene: their shader types do not mix");
        return Err(SceneError::Unsupported(what));
    }
    match (setting(first), items) {
        (Domain::Canvas, _) => canvas::build(builder, items),
        (Domain::Particles, [item]) => compute::particles(builder, item),
        (Domain::Fog, [item]) => compute::fog(builder, item),
        (Domain::Particles | Domain::Fog, _) => {
            Err(SceneError::Unsupported("several particle or fog shaders in one scene".into()))
        }
        _ => spatial::build(builder, items),
    }
}

fn is_godot_3(item: &Item) -> bool {
    item.manifest.language == Language::Godot3
}

macro_rules! helper {
    ($language:ident, $file:literal) => {
        Helper {
            name: concat!("godot/", $file),
            language: Language::$language,
            text: include_str!(concat!("helpers/", $file)),
        }
    };
}

const BACKDROP: Helper = helper!(Godot4, "backdrop.gdshader");
const RESAMPLE: Helper = helper!(Godot4, "resample.gdshader");
const BLUR_3: Helper = helper!(Godot4, "blur_3.gdshader");
const BLUR_4: Helper = helper!(Godot4, "blur_4.gdshader");
const SHOW_PARTICLES: Helper = helper!(Glsl, "particles.frag");
const SHOW_FOG: Helper = helper!(Glsl, "fog.frag");
