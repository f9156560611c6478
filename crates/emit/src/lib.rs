//! Writes an effect as WGSL, GLSL, SPIR-V, a manifest and Rust.
//!
//! Each pass is prepared once, which settles what all targets must agree on. A target is then an
//! ordered list of rewrites over a copy of the pass's program, followed by a plain writer.

mod manifest;
mod names;
mod prepare;
mod print;
mod rewrite;
mod rust;
mod spirv;
mod target;

use std::borrow::Cow;
use std::mem::take;

use shaderport_ir::manifest::Manifest;
use shaderport_ir::{Effect, Program, Stage};
use shaderport_source::{Diagnostics, Failed};

use crate::prepare::Prepared;
pub use crate::target::{GlslVersion, Target};

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Replaces the lowest version that the shader allows, in the target of the same profile.
    pub glsl_version: Option<GlslVersion>,
}

/// One file of the output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    pub name: String,
    /// Its place in [`Effect::passes`]. `None` if the file is about the whole effect.
    pub pass: Option<usize>,
    /// `None` if the file holds every stage.
    pub stage: Option<Stage>,
    pub bytes: Vec<u8>,
}

/// Writes one effect for any number of targets, sharing the work that they have in common.
pub struct Emitter<'a> {
    effect: &'a Effect,
    stem: &'a str,
    options: &'a Options,
    passes: Vec<Prepared<'a>>,
}

impl<'a> Emitter<'a> {
    /// `stem` starts the name of every file.
    pub fn new(effect: &'a Effect, stem: &'a str, options: &'a Options) -> Self {
        Self::with(
            effect,
            effect.passes.iter().map(|pass| Cow::Borrowed(&pass.program)),
            stem,
            options,
        )
    }

    /// The files of the only target that is wanted. It takes the programs out of `effect`, and so
    /// need not copy them.
    pub fn emit_only(
        effect: &mut Effect,
        stem: &str,
        target: Target,
        options: &Options,
        diagnostics: &mut Diagnostics,
    ) -> Result<Vec<File>, Failed> {
        let programs: Vec<_> =
            effect.passes.iter_mut().map(|pass| Cow::Owned(take(&mut pass.program))).collect();
        let emitter = Emitter::with(effect, programs, stem, options);
        let write = match target {
            Target::Wgsl => print::wgsl,
            Target::Spirv => spirv::vulkan_from,
            _ => return emitter.emit(target, diagnostics),
        };
        let write = |mut pass: Prepared<'_>| {
            let program = take(&mut pass.program).into_owned();
            write(&pass, program, diagnostics)
        };
        emitter.passes.into_iter().map(write).collect()
    }

    /// The files of one target, or the reason why it cannot express the effect.
    pub fn emit(&self, target: Target, diagnostics: &mut Diagnostics) -> Result<Vec<File>, Failed> {
        let whole = |ending: &str, text: String| {
            let name = format!("{}.{ending}", self.stem);
            Ok(vec![File { name, pass: None, stage: None, bytes: text.into_bytes() }])
        };
        let version = |es| self.options.glsl_version.filter(|version| version.es == es);
        match target {
            Target::Wgsl => {
                let write = |pass: &Prepared<'_>| {
                    print::wgsl(pass, Program::clone(&pass.program), diagnostics)
                };
                self.passes.iter().map(write).collect()
            }
            Target::Glsl | Target::Essl => {
                let es = target == Target::Essl;
                self.each_pass(|pass| print::glsl(pass, es, version(es), diagnostics))
            }
            Target::Spirv => self.passes.iter().map(|it| spirv::vulkan(it, diagnostics)).collect(),
            Target::GlSpirv => self.each_pass(|pass| spirv::opengl(pass, diagnostics)),
            Target::Json => whole("json", manifest::json(&self.manifest())),
            Target::Rust => whole("rs", rust::write(&self.manifest())),
        }
    }

    pub fn manifest(&self) -> Manifest {
        manifest::describe(self.effect, &self.passes)
    }

    /// Has naga validate every pass.
    pub fn validate(&self, diagnostics: &mut Diagnostics) -> Result<(), Failed> {
        self.passes.iter().try_for_each(|pass| pass.module(diagnostics).map(drop))
    }

    fn with(
        effect: &'a Effect,
        programs: impl IntoIterator<Item = Cow<'a, Program>>,
        stem: &'a str,
        options: &'a Options,
    ) -> Self {
        let prepare = |(pass, program)| Prepared::new(effect, pass, stem, program);
        Self {
            effect,
            stem,
            options,
            passes: programs.into_iter().enumerate().map(prepare).collect(),
        }
    }

    fn each_pass(
        &self,
        write: impl FnMut(&Prepared<'a>) -> Result<Vec<File>, Failed>,
    ) -> Result<Vec<File>, Failed> {
        let files: Result<Vec<_>, _> = self.passes.iter().map(write).collect();
        Ok(files?.into_iter().flatten().collect())
    }
}
