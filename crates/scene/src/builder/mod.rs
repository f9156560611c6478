//! What a stage puts a frame together with.
//!
//! A stage makes targets, asks for a [`Draw`] of each pass on a mesh, and orders those into steps.
//! Its [`Host`] supplies what only the engine knows. The builder does the rest: the scene's
//! overrides, packing, textures, and the differences between backends.

mod buffers;
mod geometry;
mod host;
mod state;
mod textures;
mod values;

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use shaderport_frame::{
    Api, BackendKind, BufferId, Bytes, ColorTarget, DepthTarget, Dispatch, Draw, Format, Frame,
    Inputs, Program, ProgramId, Render, Slot, Step, Surface, Texture, TextureId, Transfer,
};
use shaderport_ir::manifest::{Manifest, Pass};

pub(crate) use self::host::{FRAMES_A_SECOND, Host, HostData};
pub(crate) use self::values::srgb_to_linear;
use crate::mesh::built_in;
use crate::{
    Assets, Built, CompileHelper, Compiled, Helper, Image, Mesh, MeshSource, Object, Scene,
    SceneError,
};

/// An object with its effect.
pub(crate) struct Item<'a> {
    pub(crate) object: Object,
    pub(crate) manifest: &'a Manifest,
    effect: &'a Compiled,
}

impl<'a> Item<'a> {
    pub(crate) fn all(scene: &Scene, effects: &'a [Compiled]) -> Result<Vec<Self>, SceneError> {
        let objects = scene.all_objects();
        let whole = |effect: &Compiled| effect.programs.len() == effect.manifest.passes.len();
        if ![1, objects.len()].contains(&effects.len()) || !effects.iter().all(whole) {
            return Err(SceneError::Invalid("the effects do not match the scene's objects".into()));
        }
        let paired = objects.into_iter().zip(effects.iter().cycle());
        Ok(paired.map(|(object, effect)| Self::new(object, effect)).collect())
    }

    pub(crate) fn new(object: Object, effect: &'a Compiled) -> Self {
        Self { object, manifest: &effect.manifest, effect }
    }

    /// The passes of the first technique, in order.
    pub(crate) fn passes(&self) -> impl Iterator<Item = ItemPass<'_>> {
        let technique = self.manifest.passes.first().map(|pass| pass.technique);
        let passes = self.manifest.passes.iter().zip(&self.effect.programs);
        passes
            .filter(move |(pass, _)| Some(pass.technique) == technique)
            .map(|(pass, program)| ItemPass { item: self, pass, program })
    }
}

/// One pass of one object.
#[derive(Clone, Copy)]
pub(crate) struct ItemPass<'a> {
    pub(crate) item: &'a Item<'a>,
    pub(crate) pass: &'a Pass,
    program: &'a Program,
}

pub(crate) struct Builder<'a> {
    pub(crate) scene: &'a Scene,
    pub(crate) frame: Frame,
    kind: BackendKind,
    assets: &'a Assets,
    compile_helper: CompileHelper<'a>,
    /// What `TextureContent::Target` names.
    targets: HashMap<String, TextureId>,
    /// Storage buffers and images by name, so that one pass reads what another wrote.
    storage: HashMap<String, BufferId>,
    programs: HashMap<Program, ProgramId>,
    scenery: Vec<ProgramId>,
    shared_buffers: HashMap<Bytes, BufferId>,
    shared_textures: HashMap<textures::Upload, TextureId>,
    warnings: Vec<String>,
    files: BTreeSet<PathBuf>,
}

impl<'a> Builder<'a> {
    pub(crate) fn new(
        scene: &'a Scene,
        kind: BackendKind,
        assets: &'a Assets,
        compile_helper: CompileHelper<'a>,
    ) -> Self {
        Self {
            scene,
            frame: Frame::default(),
            kind,
            assets,
            compile_helper,
            targets: HashMap::new(),
            storage: HashMap::new(),
            programs: HashMap::new(),
            scenery: Vec::new(),
            shared_buffers: HashMap::new(),
            shared_textures: HashMap::new(),
            warnings: Vec::new(),
            files: BTreeSet::new(),
        }
    }

    pub(crate) fn api(&self) -> Api {
        self.kind.api()
    }

    pub(crate) fn warn(&mut self, warning: impl Into<String>) {
        self.warnings.push(warning.into());
    }

    /// A target of the picture's size, which passes can read by this name.
    pub(crate) fn target(&mut self, name: &str, format: Format) -> TextureId {
        self.add_target(Texture::target(name, format, self.scene.size))
    }

    /// Any texture as a target that passes can read by its label.
    pub(crate) fn add_target(&mut self, texture: Texture) -> TextureId {
        let name = texture.label.clone();
        let id = self.frame.add_texture(texture);
        self.targets.insert(name, id);
        id
    }

    /// The object's mesh, if it names one.
    pub(crate) fn mesh(&mut self, object: &Object) -> Result<Option<Arc<Mesh>>, SceneError> {
        let mesh = object.mesh.as_ref().map(|source| match source {
            MeshSource::BuiltIn(name) => built_in(name)
                .ok_or_else(|| SceneError::Invalid(format!("no mesh is named `{name}`"))),
            MeshSource::File(path) => {
                self.files.insert(path.clone());
                self.assets.mesh(path)
            }
            MeshSource::Data(mesh) => {
                mesh.check().map(|()| Arc::clone(mesh)).map_err(SceneError::Invalid)
            }
        });
        mesh.transpose()
    }

    pub(crate) fn image(&mut self, path: &Path) -> Result<Arc<Image>, SceneError> {
        self.files.insert(path.to_owned());
        self.assets.image(path)
    }

    /// A shader of the stage's own, to make an [`Item`] of. Its passes count as scenery.
    pub(crate) fn helper(&mut self, helper: &Helper) -> Result<Arc<Compiled>, SceneError> {
        let effect = (self.compile_helper)(helper).map_err(SceneError::Unsupported)?;
        Item::new(Object::default(), &effect).passes().for_each(|at| self.mark_scenery(at));
        Ok(effect)
    }

    /// A pass on a mesh, in the manifest's state. The stage may alter it before it is rendered.
    pub(crate) fn draw(
        &mut self,
        at: ItemPass,
        mesh: &Mesh,
        host: &dyn Host,
    ) -> Result<Draw, SceneError> {
        Ok(Draw {
            program: self.program(at),
            state: state::render_state(at.pass),
            geometry: self.geometry(at, mesh),
            inputs: self.inputs(at, host)?,
            viewport: None,
        })
    }

    /// Marks a pass as the stage's own, such as a backdrop: it is drawn in the bare picture too.
    pub(crate) fn mark_scenery(&mut self, at: ItemPass) {
        let program = self.program(at);
        self.scenery.push(program);
    }

    /// Adds a step that draws into targets, each cleared first if it has a value.
    pub(crate) fn render(
        &mut self,
        label: &str,
        colors: &[(TextureId, Option<[f32; 4]>)],
        depth: Option<(Surface, Option<f32>)>,
        draws: Vec<Draw>,
    ) {
        let colors = colors.iter().map(|&(id, clear)| ColorTarget { surface: id.into(), clear });
        self.frame.steps.push(Step::Render(Render {
            label: label.to_owned(),
            colors: colors.collect(),
            depth: depth.map(|(surface, clear)| DepthTarget { surface, clear }),
            draws,
        }));
    }

    /// Adds a step that runs a compute pass.
    pub(crate) fn dispatch(
        &mut self,
        at: ItemPass,
        groups: [u32; 3],
        host: &dyn Host,
    ) -> Result<(), SceneError> {
        let dispatch =
            Dispatch { program: self.program(at), inputs: self.inputs(at, host)?, groups };
        self.frame.steps.push(Step::Dispatch(dispatch));
        Ok(())
    }

    /// The storage buffer that a pass bound under this name.
    pub(crate) fn storage_buffer(&self, name: &str) -> Option<BufferId> {
        self.storage.get(name).copied()
    }

    /// The target, or the storage image that a pass bound, of this name.
    pub(crate) fn named_target(&self, name: &str) -> Option<TextureId> {
        self.targets.get(name).copied()
    }

    /// Adds a step that reads a picture back. The first is the scene's.
    pub(crate) fn read(&mut self, target: TextureId, transfer: Transfer) {
        self.frame.steps.push(Step::ReadPicture { from: target.into(), transfer });
    }

    pub(crate) fn finish(mut self, items: &[Item]) -> Built {
        self.warn_of_unknown_names(&self.scene.object, items);
        for (object, item) in self.scene.objects.iter().zip(items) {
            self.warn_of_unknown_names(object, std::slice::from_ref(item));
        }
        let mut seen = HashSet::new();
        self.warnings.retain(|warning| seen.insert(warning.clone()));
        let files = self.files.into_iter().collect();
        Built { frame: self.frame, warnings: self.warnings, files, scenery: self.scenery }
    }

    fn warn_of_unknown_names(&mut self, object: &Object, items: &[Item]) {
        let passes = || items.iter().flat_map(|item| &item.manifest.passes);
        let members = passes().flat_map(|pass| &pass.buffers).flat_map(|buffer| &buffer.members);
        let uniforms: HashSet<_> = members.map(|member| &*member.name).collect();
        let textures: HashSet<_> =
            passes().flat_map(|pass| &pass.textures).flat_map(textures::names).collect();
        for name in object.uniforms.0.keys() {
            let array = values::split_index(name).map_or(&**name, |(array, _)| array);
            if !uniforms.contains(&**name) && !uniforms.contains(array) {
                self.warn(format!("the shader has no uniform named `{name}`"));
            }
        }
        for name in object.textures.keys().filter(|&name| !textures.contains(name)) {
            self.warn(format!("the shader has no texture named `{name}`"));
        }
    }

    fn program(&mut self, at: ItemPass) -> ProgramId {
        let known = self.programs.entry(at.program.clone());
        *known.or_insert_with(|| self.frame.add_program(at.program.clone()))
    }

    fn inputs(&mut self, at: ItemPass, host: &dyn Host) -> Result<Inputs, SceneError> {
        let mut inputs = Inputs::default();
        for buffer in &at.pass.buffers {
            self.bind_buffer(at, buffer, host, &mut inputs)?;
        }
        for (index, texture) in at.pass.textures.iter().enumerate() {
            self.bind_texture(at, texture, index, host, &mut inputs)?;
        }
        if self.kind == BackendKind::GlOriginal {
            buffers::add_fixed_function_matrices(&host.view(), &mut inputs);
        }
        // A texture that is read through two samplers is listed twice.
        let mut seen = Vec::new();
        inputs.bindings.retain(|binding| {
            let repeats =
                matches!(binding.slot, Slot::Group { .. }) && seen.contains(&binding.slot);
            seen.push(binding.slot.clone());
            !repeats
        });
        Ok(inputs)
    }

    /// A buffer that nothing writes, shared by all that have the same bytes.
    fn constant_buffer(&mut self, label: &str, data: Vec<u8>) -> BufferId {
        let known = self.shared_buffers.entry(data.into());
        *known.or_insert_with_key(|data| self.frame.add_buffer(label, data.clone()))
    }

    /// Where this backend binds what the manifest gives these names and numbers.
    fn slot(&self, names: Names, slot: shaderport_ir::Slot, gl_binding: u32) -> Slot {
        match self.kind {
            BackendKind::WgpuWgsl | BackendKind::WgpuSpirv => {
                Slot::Group { group: slot.group, binding: slot.binding }
            }
            BackendKind::GlSpirv => Slot::Unit(gl_binding),
            _ => Slot::Name(self.glsl_name(names).to_owned()),
        }
    }

    fn glsl_name<'n>(&self, names: Names<'n>) -> &'n str {
        if self.kind == BackendKind::GlOriginal { names.source } else { names.emitted }
    }
}

#[derive(Clone, Copy)]
struct Names<'a> {
    source: &'a str,
    emitted: &'a str,
}
