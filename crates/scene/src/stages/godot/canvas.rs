//! Canvas items: rectangles over a flat backdrop, with no colour conversion.

use glam::{Mat4, Vec3};
use shaderport_frame::{Blend, BlendFactor, BlendOperation, BlendPart, Format, Texture, Transfer};
use shaderport_ir::{Meaning, Winding};

use super::host::Godot;
use super::spatial::with_missing_streams;
use super::{BLUR_3, BLUR_4, is_godot_3, lights, pictures, screen};
use crate::builder::{Builder, Item};
use crate::view::View;
use crate::{Image, Mesh, SceneError};

const OVER: BlendPart = BlendPart {
    source: BlendFactor::SourceAlpha,
    destination: BlendFactor::OneMinusSourceAlpha,
    operation: BlendOperation::Add,
};
const MIX: Blend = Blend { color: OVER, alpha: OVER };

pub(super) fn build(builder: &mut Builder, items: &[Item]) -> Result<(), SceneError> {
    let scene = builder.scene;
    lights::warn_of_limits(builder);
    let backdrop = match scene.clear {
        Some(color) => Image::plain(color.0).into(),
        None => pictures::backdrop(),
    };
    let [width, height] = scene.size;
    let levels = backdrop.resized([width, height, 1]).levels;
    let blank = Texture::target("color", Format::Rgba8, scene.size);
    let color = builder.add_target(Texture { levels, ..blank });
    let is_see_through = scene.clear.is_some_and(|clear| clear.0[3] < 1.0);
    let [width, height] = scene.size.map(|side| side as f32);
    let middle = [width / 8.0, height / 8.0, width * 0.75, height * 0.75];

    for at in items.iter().flat_map(Item::passes) {
        let blur = if is_godot_3(at.item) { &BLUR_3 } else { &BLUR_4 };
        screen::copy_color(builder, color, &[at], blur)?;
        let object = &at.item.object;
        let [x, y, width, height] = object.rect.unwrap_or(middle);
        let placed = object.placement().unwrap_or_default();
        let view = View {
            model: Mat4::from_translation(Vec3::new(x, y, 0.0)) * placed,
            ..pixels(scene.size)
        };
        let mesh = with_missing_streams(rectangle(width, height).into(), at.pass);
        let mut draw = builder.draw(at, &mesh, &Godot::new(scene, at, view))?;
        draw.state.color_write[3] = is_see_through;
        if is_godot_3(at.item) && !is_see_through {
            // Godot 3 turns blending off only on a target that is transparent.
            draw.state.blend.get_or_insert(MIX);
        }
        builder.render(&at.item.manifest.name, &[(color, None)], None, vec![draw]);
    }
    builder.read(color, Transfer::Direct);
    Ok(())
}

/// Positions are pixels from the top left of a target of this size.
pub(super) fn pixels(size: [u32; 2]) -> View {
    let [width, height] = size.map(|side| side as f32);
    let scale = Mat4::from_scale(Vec3::new(2.0 / width, -2.0 / height, 1.0));
    View { projection: Mat4::from_translation(Vec3::new(-1.0, 1.0, 0.0)) * scale, ..View::IDENTITY }
}

/// With its corners in Godot's order.
pub(super) fn rectangle(width: f32, height: f32) -> Mesh {
    let corners = [[0.0, 0.0], [0.0, 1.0], [1.0, 1.0], [1.0, 0.0]];
    let positions = corners.map(|[u, v]| [u * width, v * height, 0.0, 1.0]);
    let mesh = Mesh::new(positions.into(), vec![0, 1, 2, 0, 2, 3]);
    Mesh { front: Winding::Clockwise, ..mesh }.with(Meaning::TexCoord(0), 2, corners.as_flattened())
}
