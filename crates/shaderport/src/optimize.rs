//! SPIR-V through spirv-tools' optimiser.

use spirv_tools::TargetEnv;
use spirv_tools::opt::{self, Optimizer};

use crate::{Error, Target};

/// Optimises SPIR-V, and hands any other target's bytes back.
pub(crate) fn optimize(target: Target, bytes: Vec<u8>) -> Result<Vec<u8>, Error> {
    let environment = match target {
        Target::Spirv => TargetEnv::Vulkan_1_2,
        Target::GlSpirv => TargetEnv::OpenGL_4_5,
        _ => return Ok(bytes),
    };
    let words: Vec<_> = bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
    let mut optimizer = opt::create(Some(environment));
    optimizer.register_performance_passes();
    // The manifest must stay true, so an unused binding stays.
    let options = opt::Options {
        preserve_bindings: true,
        preserve_spec_constants: true,
        ..Default::default()
    };
    match optimizer.optimize(words, &mut |_| {}, Some(options)) {
        Ok(optimized) => Ok(optimized.as_bytes().to_vec()),
        Err(error) => Err(Error::Optimizer(error.to_string())),
    }
}
