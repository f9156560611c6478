//! The textures that the nodes of a visual shader hold. Its saved code only declares them.

use super::library::Resource;
use super::text::Value;

/// Each part of a graph, after its mark in the name of a uniform.
const PARTS: [(&str, &str); 10] = [
    ("_vtx", "vertex"),
    ("_frg", "fragment"),
    ("_lgt", "light"),
    ("_start", "start"),
    ("_process", "process"),
    ("_collide", "collide"),
    ("_start_custom", "start_custom"),
    ("_process_custom", "process_custom"),
    ("_sky", "sky"),
    ("_fog", "fog"),
];

/// The node that a uniform such as `tex_frg_12` is named after.
pub(super) fn node_of(shader: &Resource, uniform: &str) -> Option<Resource> {
    let (stem, id) = uniform.rsplit_once('_')?;
    let (_, part) = PARTS.iter().find(|(mark, _)| stem.ends_with(mark))?;
    shader.inner(&format!("nodes/{part}/{id}/node"))
}

pub(super) fn texture(node: &Resource) -> Option<&Value> {
    ["texture", "texture_array", "cube_map"].into_iter().find_map(|name| node.property(name))
}
