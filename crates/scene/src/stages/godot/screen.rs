//! The copies of the picture so far that shaders read as the screen's colour, depth and normals.

use shaderport_frame::{Format, Step, Surface, Texture, TextureId};
use shaderport_ir::{TextureContent, manifest};

use super::RESAMPLE;
use super::canvas::{pixels, rectangle};
use super::host::Godot;
use crate::builder::{Builder, Item, ItemPass};
use crate::{Helper, Image, Object, SceneError};

const COLOR: &str = "screen";
const DEPTH: &str = "screen_depth";
const NORMALS: &str = "screen_normal_roughness";

fn readers<'a>(
    passes: &[ItemPass<'a>],
    target: &'a str,
) -> impl Iterator<Item = &'a manifest::Texture> {
    passes.iter().flat_map(|at| &at.pass.textures).filter(move |texture| {
        matches!(&texture.feed.content, TextureContent::Target { name, .. } if name == target)
    })
}

/// Copies `color` if any of `passes` reads it. `shrink` draws each mip level from the one above.
pub(super) fn copy_color(
    builder: &mut Builder,
    color: TextureId,
    passes: &[ItemPass],
    shrink: &Helper,
) -> Result<(), SceneError> {
    let mipmaps = readers(passes, COLOR).map(|texture| texture.feed.sampler.mip.is_some());
    let Some(has_mipmaps) = mipmaps.max() else { return Ok(()) };
    let (format, size) = (builder.frame.texture(color).format, builder.scene.size);
    let top = builder.target(COLOR, format);
    builder.frame.steps.push(Step::Copy { from: color.into(), to: top.into() });
    if !has_mipmaps {
        return Ok(());
    }

    // Godot stops one level short of a single texel.
    let level_count = size[0].max(size[1]).ilog2().max(1);
    // Drivers round their filtering of bytes one way or the other, and that adds up over the levels.
    let chain = Texture { level_count, ..Texture::target(COLOR, Format::Rgba16Float, size) };
    // A draw cannot read the texture that it draws, so each level is drawn apart and then copied.
    let mut levels = Vec::new();
    for level in 0..level_count {
        let effect = builder.helper(if level == 0 { &RESAMPLE } else { shrink })?;
        let [width, height, _] = chain.level_size(level);
        let (size, mesh) = ([width, height], rectangle(width as f32, height as f32));
        let scene = builder.scene;
        let item = Item::new(Object::default(), &effect);
        let draw =
            |at| builder.draw(at, &mesh, &Godot { size, ..Godot::new(scene, at, pixels(size)) });
        let draws = item.passes().map(draw).collect::<Result<_, _>>()?;
        let drawn = builder.add_target(Texture::target(COLOR, chain.format, size));
        builder.render("a level of the screen", &[(drawn, Some([0.0; 4]))], None, draws);
        levels.push(drawn);
    }
    let chain = builder.add_target(chain);
    builder.frame.steps.extend(levels.into_iter().zip(0..).map(|(drawn, level)| Step::Copy {
        from: drawn.into(),
        to: Surface { level, ..chain.into() },
    }));
    Ok(())
}

pub(super) fn reads_depth(passes: &[ItemPass]) -> bool {
    readers(passes, DEPTH).next().is_some()
}

/// Copies `depth` if any of `passes` reads it, and stands in for the normals.
pub(super) fn copy_depth(builder: &mut Builder, depth: TextureId, passes: &[ItemPass]) {
    if reads_depth(passes) {
        let copy = builder.target(DEPTH, Format::R32Float);
        builder.frame.steps.push(Step::Copy { from: depth.into(), to: copy.into() });
    }
    if let Some(texture) = readers(passes, NORMALS).next() {
        let name = &texture.name;
        builder.warn(format!("the stage draws no normals; `{name}` reads a flat, rough surface"));
        let flat = Image::plain([0.5, 0.5, 1.0, 1.0]).levels;
        builder.add_target(Texture::image(NORMALS, Format::Rgba8, [1, 1], flat));
    }
}
