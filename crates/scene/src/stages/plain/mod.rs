//! The stage of shaders that come with no engine: Cg, GLSL and Shadertoy.

mod conventions;

use std::sync::Arc;

use glam::{Mat4, UVec3, Vec3, Vec4};
use shaderport_frame::{Compare, Format, Step, TextureId, Transfer};
use shaderport_ir::host::GlslValue;
use shaderport_ir::manifest::{Pass, Uniform};
use shaderport_ir::{Access, BufferKind, HostValue, Language, Role, Scalar, TextureClass};

use crate::builder::{Builder, FRAMES_A_SECOND, Host, HostData, Item, ItemPass};
use crate::mesh::screen_quad;
use crate::view::{Lens, View};
use crate::{Mesh, MeshSource, Object, Scene, SceneError};

pub(super) const DEFAULT_CLEAR: [f32; 4] = [0.1, 0.1, 0.2, 1.0];

pub(super) fn build(builder: &mut Builder, items: &[Item]) -> Result<(), SceneError> {
    let passes: Vec<_> = items.iter().flat_map(Item::passes).collect();
    if passes.iter().all(|at| at.pass.role == Role::Compute) {
        return compute(builder, &passes);
    }
    let scene = builder.scene;
    let mut draws = Vec::new();
    for &at in &passes {
        let object = &at.item.object;
        let mesh = builder.mesh(object)?;
        let host = Plain::new(builder, at, view(scene, object, mesh.as_deref()))?;
        if at.pass.role == Role::Compute {
            builder.dispatch(at, workgroups(scene, at), &host)?;
            continue;
        }
        let mut draw = builder.draw(at, &mesh.unwrap_or_else(|| Arc::new(screen_quad())), &host)?;
        if has_camera(object) && at.pass.state.depth.is_none() {
            (draw.state.depth_compare, draw.state.depth_write) = (Compare::LessEqual, true);
        }
        draws.push(draw);
    }
    let clear = scene.clear.map_or(DEFAULT_CLEAR, |color| color.0);
    let colors = color_targets(builder, &passes);
    let cleared: Vec<_> = colors.iter().map(|&target| (target, Some(clear))).collect();
    let depth = builder.target("depth", Format::Depth32Float);
    builder.render("the picture", &cleared, Some((depth.into(), Some(1.0))), draws);
    colors.into_iter().for_each(|target| builder.read(target, Transfer::Direct));
    Ok(())
}

/// A mesh that a program made itself is in clip space, like the quad.
fn has_camera(object: &Object) -> bool {
    matches!(object.mesh, Some(MeshSource::BuiltIn(_) | MeshSource::File(_)))
}

/// With neither a camera nor a placement given, a mesh of any size is scaled to fit the picture.
pub(super) fn view(scene: &Scene, object: &Object, mesh: Option<&Mesh>) -> View {
    let placed = object.placement();
    match mesh.filter(|_| has_camera(object)) {
        None => View { model: placed.unwrap_or(Mat4::IDENTITY), ..View::IDENTITY },
        Some(mesh) => {
            let fits = scene.camera.is_unset() && scene.objects.is_empty();
            let scale = if fits { 1.25 / mesh.radius().max(1e-6) } else { 1.0 };
            let model = placed.unwrap_or(Mat4::from_scale(Vec3::splat(scale)));
            Lens::DEFAULT.with(&scene.camera).view(scene, model)
        }
    }
}

/// One for each output location up to the last that any pass writes.
pub(super) fn color_targets(builder: &mut Builder, passes: &[ItemPass]) -> Vec<TextureId> {
    let outputs = || passes.iter().flat_map(|at| &at.pass.outputs);
    let last = outputs().map(|output| output.location).max().unwrap_or(0);
    let targets = (0..=last).map(|location| {
        let output = outputs().find(|output| output.location == location);
        let format = match output.map(|output| output.scalar) {
            Some(Scalar::Int) => Format::Rgba32Sint,
            Some(Scalar::Uint) => Format::Rgba32Uint,
            _ => Format::Rgba8,
        };
        builder.target(&format!("output {location}"), format)
    });
    targets.collect()
}

/// The pictures are the images that the shaders can write, and the buffers likewise.
fn compute(builder: &mut Builder, passes: &[ItemPass]) -> Result<(), SceneError> {
    let scene = builder.scene;
    for &at in passes {
        let host = Plain::new(builder, at, View::IDENTITY)?;
        builder.dispatch(at, workgroups(scene, at), &host)?;
    }
    let written: Vec<_> = passes.iter().flat_map(|at| written_images(at.pass)).collect();
    let mut images: Vec<_> = written.iter().filter_map(|name| builder.named_target(name)).collect();
    if images.is_empty() {
        let blank = builder.target("the picture", Format::Rgba8);
        let clear = scene.clear.map_or(DEFAULT_CLEAR, |color| color.0);
        builder.render("the picture", &[(blank, Some(clear))], None, Vec::new());
        images.push(blank);
    }
    images.into_iter().for_each(|image| builder.read(image, Transfer::Direct));
    for buffer in passes.iter().flat_map(|at| &at.pass.buffers) {
        if matches!(buffer.kind, BufferKind::Storage(access) if access != Access::Read) {
            let id = builder.storage_buffer(&buffer.name);
            builder.frame.steps.extend(id.map(Step::ReadBuffer));
        }
    }
    Ok(())
}

fn written_images(pass: &Pass) -> impl Iterator<Item = &str> {
    let written = pass.textures.iter().filter(|texture| {
        matches!(texture.ty.class, TextureClass::Storage { access, .. } if access != Access::Read)
    });
    written.map(|texture| &*texture.name)
}

/// Enough to cover the picture if the shader writes an image, else one.
fn workgroups(scene: &Scene, at: ItemPass) -> [u32; 3] {
    let size = at.pass.entry_points.iter().find_map(|entry| entry.workgroup_size);
    let covering = size
        .filter(|_| written_images(at.pass).next().is_some())
        .map(|[x, y, _]| [scene.size[0].div_ceil(x.max(1)), scene.size[1].div_ceil(y.max(1)), 1]);
    at.item.object.workgroups.or(covering).unwrap_or([1; 3])
}

struct Plain<'a> {
    scene: &'a Scene,
    language: Language,
    view: View,
    /// Of the pictures in Shadertoy's channels.
    channel_sizes: [Vec4; 4],
}

impl<'a> Plain<'a> {
    fn new(builder: &mut Builder<'a>, at: ItemPass, view: View) -> Result<Self, SceneError> {
        let language = at.item.manifest.language;
        let mut host =
            Self { scene: builder.scene, language, view, channel_sizes: [Vec4::ZERO; 4] };
        for (index, texture) in at.pass.textures.iter().enumerate() {
            if let (Language::Shadertoy, Some(channel @ ..4)) = (language, texture.feed.unit) {
                let size = UVec3::from(builder.texture_size(at, index, &host)?);
                host.channel_sizes[channel as usize] = size.as_vec3().extend(0.0);
            }
        }
        Ok(host)
    }
}

impl Host for Plain<'_> {
    fn view(&self) -> View {
        self.view
    }

    fn value(&self, value: &HostValue, _: &Uniform) -> Option<HostData> {
        let HostValue::Glsl(value) = value else { return None };
        let time = self.scene.time;
        Some(match value {
            GlslValue::Frame => (time * FRAMES_A_SECOND).floor().into(),
            GlslValue::FrameRate => FRAMES_A_SECOND.into(),
            GlslValue::Mouse => Vec4::ZERO.into(),
            GlslValue::Date => [2000.0, 0.0, 1.0, time].into(),
            GlslValue::SampleRate => 44100.0.into(),
            GlslValue::ChannelTime => [time; 4].into(),
            GlslValue::ChannelResolution => HostData::Vectors(self.channel_sizes.into()),
            GlslValue::FixedFunction => return None,
        })
    }

    fn unset(&self, uniform: &Uniform) -> Option<HostData> {
        conventions::by_name(uniform, self.scene, &self.view, self.language)
    }

    fn flips_files(&self) -> bool {
        self.language == Language::Shadertoy
    }
}
