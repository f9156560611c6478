//! Chooses, uploads and binds each texture of a pass.

use std::path::PathBuf;
use std::sync::Arc;

use shaderport_frame::{
    self as frame, Api, BackendKind, Binding, Bound, Compare, Filter, Format, Inputs, Sampler,
    Slot, Surface, TextureId,
};
use shaderport_ir::manifest::Texture;
use shaderport_ir::{
    ColorSpace, Dimension, ImageFormat, Language, Scalar, TextureClass, TextureContent,
};

use super::{Builder, Host, ItemPass, Names, state};
use crate::picture::{MipRounding, test_pattern};
use crate::{Image, SceneError, TextureSetting, TextureSource};

/// What a shadow sampler compares with when no pass has drawn its map.
const STAND_IN_DEPTH: f32 = 0.5;
/// The slices or layers of a test pattern.
const PATTERN_LAYERS: u32 = 4;

/// A picture and all that decides how it is uploaded.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Upload {
    image: Arc<Image>,
    dimension: frame::Dimension,
    format: Format,
    mipmaps: Option<MipRounding>,
}

/// The names by which a scene may set a texture, the most specific first.
pub(super) fn names(texture: &Texture) -> impl Iterator<Item = String> {
    let unit = texture.feed.unit.map(|unit| format!("unit{unit}"));
    std::iter::once(&texture.name).chain(&texture.feed.aliases).cloned().chain(unit)
}

fn setting(at: ItemPass, texture: &Texture) -> TextureSetting {
    let set = names(texture).find_map(|name| at.item.object.textures.get(&name));
    set.cloned().unwrap_or_default()
}

impl Builder<'_> {
    /// The size of the picture that a pass's `index`th texture gets.
    pub(crate) fn texture_size(
        &mut self,
        at: ItemPass,
        index: usize,
        host: &dyn Host,
    ) -> Result<[u32; 3], SceneError> {
        let texture = &at.pass.textures[index];
        let image = self.choose_image(at, texture, &setting(at, texture), index, host)?;
        Ok(fitted_size(texture, image.size))
    }

    pub(super) fn bind_texture(
        &mut self,
        at: ItemPass,
        texture: &Texture,
        index: usize,
        host: &dyn Host,
        inputs: &mut Inputs,
    ) -> Result<(), SceneError> {
        let setting = setting(at, texture);
        let mut sampler = state::sampler(setting.apply(texture.feed.sampler), texture.feed.sampler);
        let id = match (&texture.feed.content, texture.ty.class) {
            (TextureContent::Target { name, .. }, _) if self.targets.contains_key(name) => {
                self.targets[name]
            }
            _ if texture.ty.shadow => self.stand_in_shadow_map(texture)?,
            (_, TextureClass::Storage { format, .. }) => {
                let image = self.choose_image(at, texture, &setting, index, host)?;
                self.storage_image(texture, format, &image)?
            }
            _ => {
                let image = self.choose_image(at, texture, &setting, index, host)?;
                let rounding = match at.item.manifest.language {
                    Language::Godot4 | Language::Godot3 => MipRounding::Once,
                    _ => MipRounding::EachAxis,
                };
                self.upload(texture, image, sampler.mipmap.map(|_| rounding))?
            }
        };
        fit_sampler(&mut sampler, texture, self.frame.texture(id));

        // One that was taken out of a struct or array has its path there as its first alias.
        let source = texture.feed.aliases.first().unwrap_or(&texture.name);
        let names = Names { source, emitted: &texture.glsl_name };
        let resource = match (texture.ty.class, self.api()) {
            (TextureClass::Storage { access, .. }, _) => Bound::Image(id, state::access(access)),
            (_, Api::OpenGl) => Bound::Sampled(id, sampler),
            (_, Api::Wgpu) if texture.ty.shadow => Bound::DepthTexture(id),
            (_, Api::Wgpu) => Bound::Texture(id),
        };
        let slot = self.slot(names, texture.slot, texture.gl_binding);
        inputs.bindings.push(Binding { slot, resource });
        if let (Some(slot), Api::Wgpu) = (texture.sampler_slot, self.api()) {
            let slot = Slot::Group { group: slot.group, binding: slot.binding };
            inputs.bindings.push(Binding { slot, resource: Bound::Sampler(sampler) });
        }
        Ok(())
    }

    fn choose_image(
        &mut self,
        at: ItemPass,
        texture: &Texture,
        setting: &TextureSetting,
        index: usize,
        host: &dyn Host,
    ) -> Result<Arc<Image>, SceneError> {
        let feed = &texture.feed;
        let image = match (&setting.source, &feed.file) {
            (TextureSource::Unbound, _) => unbound(texture).into(),
            (TextureSource::Data(image), _) => Arc::clone(image),
            (TextureSource::Files(paths), _) => self.layers(paths)?,
            (TextureSource::Default, file) => {
                let file = file.as_ref().filter(|_| !self.hides_project(feed.scope));
                let path = file.map(|file| at.item.effect.folder.join(file));
                let named = path.and_then(|path| {
                    let missing = |error| format!("{error}; `{}` gets a stand-in", texture.name);
                    self.layers(&files_meant(path, texture))
                        .map_err(|error| self.warn(missing(error)))
                        .ok()
                });
                let image = named
                    .or_else(|| host.image(texture))
                    .or(feed.unbound.map(|_| unbound(texture).into()));
                image.unwrap_or_else(|| pattern_for(texture, index).into())
            }
        };
        let flips = setting.flip.unwrap_or(host.flips_files() && image.size[2] == 1);
        Ok(if flips { image.flipped().into() } else { image })
    }

    fn layers(&mut self, paths: &[PathBuf]) -> Result<Arc<Image>, SceneError> {
        let images = paths.iter().map(|path| self.image(path)).collect::<Result<Vec<_>, _>>()?;
        if let [image] = &images[..] {
            return Ok(Arc::clone(image));
        }
        let texels = images.iter().map(|image| image.levels[0].len() as u64 / 4).sum::<u64>();
        let layers: Vec<_> = images.iter().map(|image| &**image).collect();
        let stacked = (texels <= crate::limits::MAX_TEXELS).then(|| Image::stack(&layers));
        let reason = "the layers of a texture must have one size, and fit the limit together";
        stacked.flatten().map(Arc::new).ok_or_else(|| SceneError::Invalid(reason.to_owned()))
    }

    fn upload(
        &mut self,
        texture: &Texture,
        image: Arc<Image>,
        mipmaps: Option<MipRounding>,
    ) -> Result<TextureId, SceneError> {
        // What an unbound sampler reads is not encoded.
        let is_unbound = *image == unbound(texture);
        let format = match (image.format, texture.ty.texel, texture.feed.color_space) {
            (Format::Rgba8, Scalar::Int, _) => Format::Rgba8Sint,
            (Format::Rgba8, Scalar::Uint, _) => Format::Rgba8Uint,
            (Format::Rgba8, _, ColorSpace::Srgb) if !is_unbound => Format::Rgba8Srgb,
            (format, ..) => format,
        };
        let can_have_levels =
            image.format == Format::Rgba8 && texture.ty.dimension != Dimension::Rectangle;
        let mipmaps = mipmaps.filter(|_| can_have_levels);
        let key = Upload { image, dimension: self.dimension(texture)?, format, mipmaps };
        if let Some(&id) = self.shared_textures.get(&key) {
            return Ok(id);
        }
        let fitted = key.image.resized(fitted_size(texture, key.image.size));
        let flat = frame::Texture::image(&texture.name, format, [1, 1], fitted.levels);
        let mut uploaded = frame::Texture { dimension: key.dimension, size: fitted.size, ..flat };
        if let Some(rounding) = mipmaps {
            Image::complete_levels(&mut uploaded, rounding);
        }
        let id = self.frame.add_texture(uploaded);
        self.shared_textures.insert(key, id);
        Ok(id)
    }

    /// As large as the picture, holding `image` in its own format.
    fn storage_image(
        &mut self,
        texture: &Texture,
        format: Option<ImageFormat>,
        image: &Image,
    ) -> Result<TextureId, SceneError> {
        if let Some(id) = self.named_target(&texture.name) {
            return Ok(id);
        }
        let format = format.unwrap_or(match texture.ty.texel {
            Scalar::Int => ImageFormat::Rgba32Sint,
            Scalar::Uint => ImageFormat::Rgba32Uint,
            _ => ImageFormat::Rgba32Float,
        });
        let format = state::image_format(format).ok_or_else(|| {
            SceneError::Unsupported(format!("`{}`, an image of {}", texture.name, format.glsl()))
        })?;
        let [width, height] = self.scene.size;
        let size = fitted_size(texture, [width, height, image.size[2]]);
        let texels = image.resized(size).converted(format).into_iter().collect();
        let flat = frame::Texture::image(&texture.name, format, [1, 1], texels);
        Ok(self.add_target(frame::Texture { dimension: self.dimension(texture)?, size, ..flat }))
    }

    fn stand_in_shadow_map(&mut self, texture: &Texture) -> Result<TextureId, SceneError> {
        let size = fitted_size(texture, [1, 1, 1]);
        let flat = frame::Texture::target(&texture.name, Format::Depth32Float, [1, 1]);
        let map = frame::Texture { dimension: self.dimension(texture)?, size, ..flat };
        let id = self.frame.add_texture(map);
        for layer in 0..size[2] {
            let surface = Surface { layer, ..id.into() };
            self.render(&texture.name, &[], Some((surface, Some(STAND_IN_DEPTH))), Vec::new());
        }
        Ok(id)
    }

    /// Translated code reads 1D and rectangle textures as 2D.
    fn dimension(&self, texture: &Texture) -> Result<frame::Dimension, SceneError> {
        let original = self.kind == BackendKind::GlOriginal;
        let unsupported =
            |what| Err(SceneError::Unsupported(format!("`{}`, {what}", texture.name)));
        match (texture.ty.dimension, texture.ty.arrayed) {
            _ if texture.ty.multisampled => unsupported("a multisampled texture"),
            (Dimension::Buffer, _) => unsupported("a buffer texture"),
            (Dimension::D1, true) if original => unsupported("an array of 1D textures"),
            (Dimension::D1, false) if original => Ok(frame::Dimension::D1),
            (Dimension::Rectangle, _) if original => Ok(frame::Dimension::Rectangle),
            (Dimension::D3, _) => Ok(frame::Dimension::D3),
            (Dimension::Cube, false) => Ok(frame::Dimension::Cube),
            (Dimension::Cube, true) => Ok(frame::Dimension::CubeArray),
            (_, false) => Ok(frame::Dimension::D2),
            (_, true) => Ok(frame::Dimension::D2Array),
        }
    }
}

/// OGRE names a cube by a file that does not exist, which stands for six that do.
fn files_meant(path: PathBuf, texture: &Texture) -> Vec<PathBuf> {
    let face = |suffix| {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(suffix);
        path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
    };
    if texture.ty.dimension == Dimension::Cube && !path.is_file() && face("_rt").is_file() {
        return ["_rt", "_lf", "_up", "_dn", "_fr", "_bk"].map(face).into();
    }
    vec![path]
}

fn unbound(texture: &Texture) -> Image {
    Image::plain(texture.feed.unbound.unwrap_or([0.0, 0.0, 0.0, 1.0]))
}

fn pattern_for(texture: &Texture, index: usize) -> Image {
    let layers = match texture.ty.dimension {
        Dimension::Cube => 6,
        Dimension::D3 => PATTERN_LAYERS,
        _ if texture.ty.arrayed => PATTERN_LAYERS,
        _ => 1,
    };
    test_pattern(texture.feed.unit.unwrap_or(index as u32), layers)
}

/// The nearest size that a texture of this type can have.
fn fitted_size(texture: &Texture, [width, height, layers]: [u32; 3]) -> [u32; 3] {
    let layered = texture.ty.arrayed || texture.ty.dimension == Dimension::D3;
    let layers = if layered { layers } else { 1 };
    match texture.ty.dimension {
        Dimension::D1 => [width, 1, layers],
        Dimension::Cube => [width.min(height), width.min(height), layers.next_multiple_of(6)],
        _ => [width, height, layers],
    }
}

/// Keeps a sampler to what the texture allows.
fn fit_sampler(sampler: &mut Sampler, texture: &Texture, bound: &frame::Texture) {
    let unmixable = bound.format.scalar() != frame::Scalar::Float || bound.format.is_depth();
    if texture.ty.shadow {
        sampler.compare = Some(Compare::LessEqual);
    } else if unmixable {
        (sampler.magnify, sampler.minify) = (Filter::Nearest, Filter::Nearest);
        sampler.mipmap = sampler.mipmap.map(|_| Filter::Nearest);
    }
    if texture.ty.dimension == Dimension::Rectangle {
        (sampler.mipmap, sampler.wrap) = (None, [frame::Wrap::Clamp; 3]);
    }
}
