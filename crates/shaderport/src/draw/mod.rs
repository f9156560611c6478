//! Draws a translation, and compares what the backends make of it.

mod code;
mod edits;
mod judge;
mod save;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use shaderport_compare::{Further, RgbaImage};
use shaderport_emit::Emitter;
use shaderport_frame::{Adapter, AdapterChoice, BackendKind, Frame};
use shaderport_scene::{Assets, Built, Compiled, Helper, Scene};

use self::code::{compile_helper, emit_for};
pub use self::edits::{SceneEdits, resize};
pub use self::judge::{Compared, Plan, default_backends, write_report};
pub use self::save::{Animation, PictureFile};
use crate::gpu::Devices;
use crate::shaders::{Shaders, scene};
use crate::translate::{guarded, no_shader};
use crate::{
    Disk, Effect, Error, Input, Log, Manifest, Options, OutputFile, SourceOptions, compile,
    with_ample_stack,
};

/// A scene with its compiled shaders.
#[derive(Clone, Debug)]
pub struct Drawable {
    pub name: String,
    pub scene: Scene,
    /// Each shader of the scene once.
    pub effects: Vec<Effect>,
    /// The file of each effect.
    paths: Vec<PathBuf>,
    /// The effect of each of the scene's objects.
    of_objects: Vec<usize>,
    options: Options,
    assets: Arc<Assets>,
}

/// A scene's effects as one backend takes them: the very text or bytes that `translate` writes.
#[derive(Clone, Debug)]
pub struct Variant {
    pub backend: BackendKind,
    /// One for each of the scene's objects.
    pub effects: Vec<Compiled>,
    pub files: Vec<OutputFile>,
}

#[derive(Clone, Debug)]
pub struct Drawn {
    pub picture: RgbaImage,
    pub further: Further,
    pub adapter: Adapter,
}

impl Drawable {
    /// Compiles an input: one drawable a material for a script, else one. All faults are in the log.
    pub fn open(input: &Input, options: &Options, edits: &SceneEdits, log: &mut Log) -> Vec<Self> {
        let opened = Self::try_open(input, options, edits, log);
        log.keep(opened).unwrap_or_default()
    }

    /// The first drawable of a file, which must have no errors.
    pub fn of_file(
        path: impl Into<PathBuf>,
        options: &Options,
        edits: &SceneEdits,
    ) -> Result<Self, Error> {
        let (input, mut log) = (Input::named(path), Log::default());
        let first = Self::try_open(&input, options, edits, &mut log)?.into_iter().next();
        log.check()?;
        first.ok_or_else(|| no_shader(&input.path))
    }

    /// Emits the code for a backend.
    pub fn variant(&self, backend: BackendKind) -> Result<Variant, Error> {
        let mut files = Vec::new();
        let mut compiled = Vec::new();
        for (effect, path) in self.effects.iter().zip(&self.paths) {
            let folder = path.parent().unwrap_or(Path::new(""));
            let work = || emit_for(effect, folder, backend, &self.options, &mut files);
            compiled.push(guarded(path, work)?);
        }
        let effects = self.of_objects.iter().map(|&at| compiled[at].clone()).collect();
        Ok(Variant { backend, effects, files })
    }

    /// The frame of a variant, in the scene as it is now.
    pub fn build(&self, variant: &Variant) -> Result<Built, Error> {
        self.build_in(&self.scene, variant)
    }

    pub fn frame(&self, backend: BackendKind) -> Result<Built, Error> {
        self.build(&self.variant(backend)?)
    }

    pub fn draw(
        &self,
        devices: &Devices,
        backend: BackendKind,
        adapter: &AdapterChoice,
    ) -> Result<Drawn, Error> {
        draw_frame(devices, backend, adapter, &self.frame(backend)?.frame)
    }

    /// Whether an OpenGL driver can be given the sources untranslated.
    pub fn has_original(&self) -> bool {
        self.effects.iter().flat_map(|effect| &effect.passes).all(|pass| !pass.original.is_empty())
    }

    /// Whether the scene is drawn over nothing, so that a window should let its alpha through.
    pub fn is_transparent(&self) -> bool {
        self.scene.clear.is_some_and(|color| color.0[3] < 1.0)
    }

    /// The interface of each effect.
    pub fn manifests(&self) -> Vec<Manifest> {
        let options = self.options.emitting();
        let manifest = |effect| Emitter::new(effect, "", &options).manifest();
        with_ample_stack(|| self.effects.iter().map(manifest).collect())
    }

    /// The frame of a variant, in another scene of the same objects.
    pub fn build_in(&self, scene: &Scene, variant: &Variant) -> Result<Built, Error> {
        let helper = |helper: &Helper| compile_helper(helper, variant.backend);
        Ok(shaderport_scene::build(
            scene,
            &variant.effects,
            variant.backend,
            &self.assets,
            &helper,
        )?)
    }

    fn try_open(
        input: &Input,
        options: &Options,
        edits: &SceneEdits,
        log: &mut Log,
    ) -> Result<Vec<Self>, Error> {
        let scene = edits.apply(scene(input, edits.scene.as_ref(), log)?);
        let source = SourceOptions { drawable: true, ..options.source.clone() };
        let Shaders { distinct, of_objects } = Shaders::of(input, &scene, &source)?;
        let mut each = Vec::new();
        for shader in &distinct {
            each.push(compile(&shader.path, &shader.options, &Disk, log)?);
        }
        if let Some(empty) = each.iter().position(Vec::is_empty) {
            let explained = log.check().is_err() || (input.found && !input.is_effect_file());
            return if explained { Ok(Vec::new()) } else { Err(no_shader(&distinct[empty].path)) };
        }
        let drawable = |name, effects| Self {
            name,
            scene: scene.clone(),
            effects,
            paths: distinct.iter().map(|shader| shader.path.clone()).collect(),
            of_objects: of_objects.clone(),
            options: options.clone(),
            assets: Arc::default(),
        };
        if let [several @ [_, _, ..]] = &each.iter().map(Vec::as_slice).collect::<Vec<_>>()[..] {
            let name = |effect: &Effect| format!("{}: {}", input.name(), effect.name);
            return Ok(several.iter().map(|one| drawable(name(one), vec![one.clone()])).collect());
        }
        if let Some(at) = each.iter().position(|effects| effects.len() > 1) {
            let path = distinct[at].path.display();
            return Err(Error::Call(format!(
                "{path} holds several materials; name the `material`"
            )));
        }
        Ok(vec![drawable(input.name(), each.into_iter().flatten().collect())])
    }
}

/// Draws a frame and gives its first picture as a screen shows it.
pub fn draw_frame(
    devices: &Devices,
    backend: BackendKind,
    adapter: &AdapterChoice,
    frame: &Frame,
) -> Result<Drawn, Error> {
    let (adapter, output) = devices.draw(backend, adapter, frame)?;
    let mut pictures = output.pictures.iter().filter_map(|picture| {
        RgbaImage::from_raw(picture.size[0], picture.size[1], picture.rgba8())
    });
    let picture =
        pictures.next().ok_or_else(|| Error::Call("the effect draws no picture".into()))?;
    let buffers = output.buffers.iter().map(|bytes| bytes.to_vec()).collect();
    Ok(Drawn { picture, further: Further { pictures: pictures.collect(), buffers }, adapter })
}
