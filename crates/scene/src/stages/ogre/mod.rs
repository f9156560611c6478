//! OGRE's stage: a material's passes drawn in order, with its automatic parameters.

mod lights;
mod values;

use std::sync::Arc;

use glam::{Mat4, Vec3};
use shaderport_frame::{Format, Transfer};

use self::values::Ogre;
use super::plain;
use crate::SceneError;
use crate::builder::{Builder, Item};
use crate::mesh::screen_quad;
use crate::view::{Lens, View};

/// How far in front of the full-picture quad the camera is said to be.
const QUAD_DISTANCE: f32 = 2.5;

pub(super) fn build(builder: &mut Builder, items: &[Item]) -> Result<(), SceneError> {
    let scene = builder.scene;
    let passes: Vec<_> = items.iter().flat_map(Item::passes).collect();
    let lights = lights::of(scene);
    let mut draws = Vec::new();
    for &at in &passes {
        let mesh = builder.mesh(&at.item.object)?;
        let view = with_camera(plain::view(scene, &at.item.object, mesh.as_deref()));
        let lens = Lens::DEFAULT.with(&scene.camera);
        let mut host = Ogre { scene, view, lens, lights: &lights, texture_sizes: Vec::new() };
        for (index, texture) in at.pass.textures.iter().enumerate() {
            let size = builder.texture_size(at, index, &view)?;
            host.texture_sizes.extend(texture.feed.unit.map(|unit| (unit, size)));
        }
        draws.push(builder.draw(at, &mesh.unwrap_or_else(|| Arc::new(screen_quad())), &host)?);
    }
    let clear = scene.clear.map_or(plain::DEFAULT_CLEAR, |color| color.0);
    let colors = plain::color_targets(builder, &passes);
    let cleared: Vec<_> = colors.iter().map(|&target| (target, Some(clear))).collect();
    let depth = builder.target("depth", Format::Depth32Float);
    builder.render("the picture", &cleared, Some((depth.into(), Some(1.0))), draws);
    colors.into_iter().for_each(|target| builder.read(target, Transfer::Direct));
    Ok(())
}

/// A mesh in clip space has no camera, yet lighting needs an eye that is not in its plane.
fn with_camera(view: View) -> View {
    if view.projection != Mat4::IDENTITY {
        return view;
    }
    let back = Mat4::from_translation(Vec3::Z * QUAD_DISTANCE);
    View { view: back.inverse(), projection: back, ..view }
}
