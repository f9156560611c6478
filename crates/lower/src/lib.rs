//! Lowers a checked shader to a validated naga module.
//!
//! Control flow, side effects, `inout` copies, swizzled stores and texture calls are lowered here from
//! the tree itself, so SPIR-V shares none of that logic with the printers and checks them.
//!
//! The program must already be one that naga's types can hold:
//! - stage inputs and outputs are scalars or vectors of numbers;
//! - buffers hold no booleans, and nothing whose layout differs from WGSL's but for padding;
//! - no texture is a rectangle, no parameter is an image, and integers are fetched, not sampled;
//! - built-in functions and matrix operators that WGSL lacks are expanded.

mod atomics;
mod body;
mod builtin;
mod entry;
mod expr;
mod globals;
mod place;
mod statement;
mod texture;
mod types;
mod validate;

pub use atomics::Atomics;
use rustc_hash::FxHashMap;
use shaderport_ir::{BufferId, FunctionId, Program, Usage, VariableId};
use shaderport_source::{Diagnostic, Diagnostics, Failed, Span};

use crate::globals::Global;

/// A module that naga has validated. Its entry points are named by `Stage::entry_name`.
#[derive(Debug)]
pub struct Lowered {
    pub module: naga::Module,
    pub info: naga::valid::ModuleInfo,
    pub buffers: Vec<(BufferId, naga::Handle<naga::GlobalVariable>)>,
    /// Textures, images and samplers.
    pub textures: Vec<(VariableId, naga::Handle<naga::GlobalVariable>)>,
    /// The private globals that stand for specialisation constants, which naga cannot write as
    /// SPIR-V, each with its id.
    pub overrides: Vec<(naga::Handle<naga::GlobalVariable>, u32)>,
}

/// Whose resources the module has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resources {
    /// Each combined texture is a texture and a sampler, and push constants stay so.
    Vulkan,
    /// Samplers are placeholders, which no function takes, for a later step to remove. Push
    /// constants are a uniform block. Bindings are only unique, for the writer to map.
    OpenGl,
}

/// Lowers a linked program.
///
/// # Errors
/// If it uses something that naga cannot express. The message points at the user's line.
pub fn lower(
    program: &Program,
    resources: Resources,
    diagnostics: &mut Diagnostics,
) -> Result<Lowered, Failed> {
    let usage = Usage::of_program(program);
    Lowering::new(program, &usage, resources).finish().map_err(|refusal| diagnostics.fail(*refusal))
}

type Lower<T> = Result<T, Box<Diagnostic>>;

fn refuse<T>(span: Span, what: impl std::fmt::Display) -> Lower<T> {
    Err(Box::new(Diagnostic::error(span, format!("{what} cannot be written as WGSL or SPIR-V"))))
}

/// The module under construction.
struct Lowering<'a> {
    program: &'a Program,
    usage: &'a Usage,
    resources: Resources,
    module: naga::Module,
    types: types::TypeTable,
    globals: FxHashMap<VariableId, Global>,
    /// By whether they are for the fragment stage, where that makes a difference.
    functions: FxHashMap<(FunctionId, bool), naga::Handle<naga::Function>>,
    /// By function id: it samples with an automatic level, or calls something that does.
    needs_derivatives: Vec<bool>,
    overrides: Vec<(naga::Handle<naga::GlobalVariable>, u32)>,
    /// The placeholder samplers of [`Resources::OpenGl`]: plain and comparing.
    placeholders: [Option<naga::Handle<naga::GlobalVariable>>; 2],
    spans: validate::Spans,
}

impl<'a> Lowering<'a> {
    fn new(program: &'a Program, usage: &'a Usage, resources: Resources) -> Self {
        Self {
            program,
            usage,
            resources,
            module: naga::Module::default(),
            types: types::TypeTable::new(program),
            globals: FxHashMap::default(),
            functions: FxHashMap::default(),
            needs_derivatives: texture::functions_needing_derivatives(program, usage),
            overrides: Vec::new(),
            placeholders: [None; 2],
            spans: validate::Spans::default(),
        }
    }

    fn finish(mut self) -> Lower<Lowered> {
        self.declare_globals()?;
        self.program.entry_points.iter().try_for_each(|entry| self.entry_point(entry))?;
        let info = validate::validate(&self.module, &self.spans)?;
        let (mut buffers, mut textures) = (Vec::new(), Vec::new());
        for (&id, &global) in &self.globals {
            match (global, self.program[id].storage.uniform()) {
                (Global::Member(handle, 0), Some(uniform)) => {
                    buffers.push((uniform.buffer, handle))
                }
                (Global::Resource(handle, _), _) => textures.push((id, handle)),
                _ => {}
            }
        }
        Ok(Lowered { module: self.module, info, buffers, textures, overrides: self.overrides })
    }
}
