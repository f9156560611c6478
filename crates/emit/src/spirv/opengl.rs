//! Makes naga's SPIR-V fit for `GL_ARB_gl_spirv`, which has no separate samplers, a window origin at
//! the lower left, and its own names for the vertex and instance index.

use rustc_hash::{FxHashMap, FxHashSet};
use spirv::{BuiltIn, Decoration, ExecutionMode, Op};

use super::words::{Instruction, Rewriter, instructions};

const UPPER_LEFT: u32 = ExecutionMode::OriginUpperLeft as u32;
const BUILT_IN: u32 = Decoration::BuiltIn as u32;
const VERTEX_INDEX: u32 = BuiltIn::VertexIndex as u32;
const INSTANCE_INDEX: u32 = BuiltIn::InstanceIndex as u32;
/// The operand of `OpTypeImage` that says that it is a texture, not a storage image.
const SAMPLED: u32 = 1;

/// `module` has samplers only as globals. Each texture variable becomes a sampled image.
pub(super) fn adapt(module: &[u32]) -> Vec<u32> {
    let mut out = Rewriter::new(module);
    let samplers = sampler_ids(module);
    // The sampled image type of each texture type.
    let mut combined = FxHashMap::default();
    // The pointer that each texture was loaded from, and its sampled image type.
    let mut loaded = FxHashMap::default();
    for Instruction { op, operands } in instructions(module) {
        match (op, operands) {
            (Op::Name | Op::Decorate | Op::TypeSampler | Op::TypePointer, [id, ..])
            | (Op::Variable | Op::Load, [_, id, ..])
                if samplers.contains(id) => {}
            (Op::TypeSampledImage, _) => {}
            (Op::TypeImage, &[image, _, _, _, _, _, SAMPLED, ..]) => {
                let ty = *combined.entry(image).or_insert(out.new_id());
                out.push(op, operands);
                out.push(Op::TypeSampledImage, &[ty, image]);
            }
            (Op::TypePointer, &[id, class, pointee]) => {
                out.push(op, &[id, class, combined.get(&pointee).copied().unwrap_or(pointee)]);
            }
            (Op::Load, &[image_type, image, pointer]) if combined.contains_key(&image_type) => {
                let (ty, whole) = (combined[&image_type], out.new_id());
                loaded.insert(image, (ty, pointer));
                out.push(op, &[ty, whole, pointer]);
                out.push(Op::Image, &[image_type, image, whole]);
            }
            (Op::SampledImage, &[_, id, image, _]) => {
                let (ty, pointer) = loaded[&image];
                out.push(Op::Load, &[ty, id, pointer]);
            }
            (Op::ExecutionMode, &[entry, UPPER_LEFT]) => {
                out.push(op, &[entry, ExecutionMode::OriginLowerLeft as u32]);
            }
            (Op::Decorate, &[id, BUILT_IN, VERTEX_INDEX]) => {
                out.push(op, &[id, BUILT_IN, BuiltIn::VertexId as u32]);
            }
            (Op::Decorate, &[id, BUILT_IN, INSTANCE_INDEX]) => {
                out.push(op, &[id, BUILT_IN, BuiltIn::InstanceId as u32]);
            }
            _ => out.push(op, operands),
        }
    }
    out.finish()
}

/// The sampler type, pointers to it, and the variables and values of those types.
fn sampler_ids(module: &[u32]) -> FxHashSet<u32> {
    let mut ids = FxHashSet::default();
    for Instruction { op, operands } in instructions(module) {
        match (op, operands) {
            (Op::TypeSampler, &[id]) => _ = ids.insert(id),
            (Op::TypePointer, &[id, _, ty]) | (Op::Variable | Op::Load, &[ty, id, ..])
                if ids.contains(&ty) =>
            {
                ids.insert(id);
            }
            _ => {}
        }
    }
    ids
}
