//! What all targets and the manifest must agree on, settled once for each pass.

use std::borrow::Cow;
use std::cell::OnceCell;

use rustc_hash::FxHashMap;
use shaderport_ir::{
    BufferId, BufferKind, Effect, Pass, Program, Stage, TextureClass, Type, VariableId,
};
use shaderport_source::{Diagnostics, Failed};

use crate::names::Names;
use crate::print::GlslDraft;
use crate::rewrite::{self, Api, Pair};
use crate::{File, spirv};

pub(crate) struct Prepared<'a> {
    pub(crate) effect: &'a Effect,
    pub(crate) pass: &'a Pass,
    /// What the names of its files start with.
    pub(crate) stem: String,
    /// The pass's program with its final buffers and resources. Rewrites keep these ids.
    pub(crate) program: Cow<'a, Program>,
    pub(crate) pairs: Vec<Pair>,
    index: usize,
    glsl_names: OnceCell<Names>,
    gl_bindings: OnceCell<GlBindings>,
    /// The draft that both profiles share, and one for ES where that needs more.
    glsl: [OnceCell<GlslDraft>; 2],
    module: OnceCell<spirv::Module>,
}

/// OpenGL's binding points, which have no groups and are counted apart for each kind of resource.
#[derive(Default)]
pub(crate) struct GlBindings {
    pub(crate) buffers: FxHashMap<BufferId, u32>,
    /// Of combined textures and images.
    pub(crate) resources: FxHashMap<VariableId, u32>,
}

impl<'a> Prepared<'a> {
    /// `program` is that of the pass at `index`.
    pub(crate) fn new(
        effect: &'a Effect,
        index: usize,
        stem: &str,
        mut program: Cow<'a, Program>,
    ) -> Self {
        let pass = &effect.passes[index];
        let pairs = rewrite::for_all(&mut program);
        let stem = if pass.name.is_empty() { stem.into() } else { format!("{stem}.{}", pass.name) };
        let (glsl_names, gl_bindings, glsl, module) = Default::default();
        Self { effect, pass, stem, program, pairs, index, glsl_names, gl_bindings, glsl, module }
    }

    /// One of its files. `ending` has no leading dot.
    pub(crate) fn file(&self, ending: &str, stage: Option<Stage>, bytes: Vec<u8>) -> File {
        File { name: format!("{}.{ending}", self.stem), pass: Some(self.index), stage, bytes }
    }

    /// The names by which a host finds things, the same in desktop and ES GLSL and in each stage.
    pub(crate) fn glsl_names(&self) -> &Names {
        self.glsl_names.get_or_init(|| Names::glsl_interface(&self.program))
    }

    pub(crate) fn gl_bindings(&self) -> &GlBindings {
        self.gl_bindings.get_or_init(|| GlBindings::of(&self.program))
    }

    pub(crate) fn glsl_draft(&self, es: bool) -> &GlslDraft {
        let widens = es && rewrite::glsl::has_narrow_results(&self.program);
        self.glsl[usize::from(widens)].get_or_init(|| GlslDraft::of(self, widens))
    }

    /// The validated naga module, in WebGPU's conventions.
    pub(crate) fn module(&self, diagnostics: &mut Diagnostics) -> Result<&spirv::Module, Failed> {
        match self.module.get() {
            Some(module) => Ok(module),
            None => {
                self.module_from(&rewrite::for_naga(self, Api::WebGpu, diagnostics)?, diagnostics)
            }
        }
    }

    /// The same, for a caller that already has the result of [`rewrite::for_naga`].
    pub(crate) fn module_from(
        &self,
        program: &Program,
        diagnostics: &mut Diagnostics,
    ) -> Result<&spirv::Module, Failed> {
        if let Some(module) = self.module.get() {
            return Ok(module);
        }
        let module = spirv::lower(program, diagnostics)?;
        Ok(self.module.get_or_init(|| module))
    }
}

impl GlBindings {
    fn of(program: &Program) -> Self {
        let mut bindings = Self::default();
        for storage in [false, true] {
            let buffers = program
                .buffers
                .iter()
                .filter(|(_, buffer)| matches!(buffer.kind, BufferKind::Storage(_)) == storage);
            let wishes = buffers.map(|(id, buffer)| {
                (id, buffer.binding.filter(|_| buffer.kind != BufferKind::Loose))
            });
            bindings.buffers.extend(grant(wishes.collect()));
            let wishes = program.globals().filter_map(|(id, variable)| {
                let (resource, Type::Texture(ty)) = (variable.storage.resource()?, variable.ty)
                else {
                    return None;
                };
                let wish = match ty.class {
                    TextureClass::Combined if !storage => resource.feed.unit,
                    TextureClass::Storage { .. } if storage => {
                        resource.feed.unit.or(resource.binding)
                    }
                    _ => return None,
                };
                Some((id, wish))
            });
            bindings.resources.extend(grant(wishes.collect()));
        }
        bindings
    }
}

/// Gives each its wish if no earlier one has it, and the rest the lowest free points.
fn grant<T>(mut wishes: Vec<(T, Option<u32>)>) -> impl Iterator<Item = (T, u32)> {
    let mut taken = rustc_hash::FxHashSet::default();
    for (_, wish) in &mut wishes {
        *wish = wish.filter(|point| taken.insert(*point));
    }
    let mut free = (0..).filter(move |point| !taken.contains(point));
    wishes.into_iter().filter_map(move |(id, wish)| Some((id, wish.or_else(|| free.next())?)))
}
