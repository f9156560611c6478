//! SPIR-V, through naga.

mod nvidia;
mod opengl;
mod specialization;
mod words;

use naga::back::spv;
use shaderport_ir::Program;
pub(crate) use shaderport_lower::Lowered as Module;
use shaderport_lower::Resources;
use shaderport_source::{Diagnostics, Failed, Span};

use crate::File;
use crate::prepare::{GlBindings, Prepared};
use crate::rewrite::{self, Api};

/// The module that validates a program and is written for Vulkan.
pub(crate) fn lower(program: &Program, diagnostics: &mut Diagnostics) -> Result<Module, Failed> {
    shaderport_lower::lower(program, Resources::Vulkan, diagnostics)
}

pub(crate) fn vulkan(
    prepared: &Prepared<'_>,
    diagnostics: &mut Diagnostics,
) -> Result<File, Failed> {
    let words = write(prepared.module(diagnostics)?, spv::BindingMap::new(), diagnostics)?;
    Ok(prepared.file("spv", None, bytes(&words)))
}

/// The same, from the prepared program itself rather than a copy.
pub(crate) fn vulkan_from(
    prepared: &Prepared<'_>,
    mut program: Program,
    diagnostics: &mut Diagnostics,
) -> Result<File, Failed> {
    rewrite::fit_to_naga(&mut program, &prepared.pairs, Api::WebGpu, diagnostics)?;
    prepared.module_from(&program, diagnostics)?;
    vulkan(prepared, diagnostics)
}

pub(crate) fn opengl(
    prepared: &Prepared<'_>,
    diagnostics: &mut Diagnostics,
) -> Result<Vec<File>, Failed> {
    let mut program = rewrite::for_naga(prepared, Api::OpenGl, diagnostics)?;
    rewrite::constant_stores::run(&mut program);
    let module = shaderport_lower::lower(&program, Resources::OpenGl, diagnostics)?;
    let bindings = binding_map(&module, prepared.gl_bindings());
    let words = nvidia::avoid_faults(&opengl::adapt(&write(&module, bindings, diagnostics)?));
    Ok(vec![prepared.file("gl.spv", None, bytes(&words))])
}

/// As glslang would write it: with names, and without checks that the source does not have.
fn write(
    module: &Module,
    binding_map: spv::BindingMap,
    diagnostics: &mut Diagnostics,
) -> Result<Vec<u32>, Failed> {
    let options = spv::Options {
        lang_version: (1, 0),
        flags: spv::WriterFlags::DEBUG | spv::WriterFlags::LABEL_VARYINGS,
        binding_map,
        // A binding that is not in the map keeps its own group and number.
        fake_missing_bindings: true,
        zero_initialize_workgroup_memory: spv::ZeroInitializeWorkgroupMemoryMode::Polyfill,
        force_loop_bounding: false,
        emit_int_div_checks: false,
        ..spv::Options::default()
    };
    let words = spv::write_vec(&module.module, &module.info, &options, None).map_err(|cause| {
        diagnostics.error(Span::NONE, format!("the shader cannot be written as SPIR-V: {cause}"))
    })?;
    Ok(specialization::restore(words, module))
}

fn binding_map(module: &Module, bindings: &GlBindings) -> spv::BindingMap {
    let buffers = module.buffers.iter().map(|(id, global)| (global, bindings.buffers.get(id)));
    let textures = module.textures.iter().map(|(id, global)| (global, bindings.resources.get(id)));
    let entry = |(&global, point): (&naga::Handle<naga::GlobalVariable>, Option<&u32>)| {
        let flat = spv::BindingInfo { descriptor_set: 0, binding: *point?, ..Default::default() };
        Some((module.module.global_variables[global].binding?, flat))
    };
    buffers.chain(textures).filter_map(entry).collect()
}

fn bytes(words: &[u32]) -> Vec<u8> {
    words.iter().map(|word| word.to_le_bytes()).collect::<Vec<_>>().into_flattened()
}
