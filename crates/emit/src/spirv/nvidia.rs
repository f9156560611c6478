//! Avoids four valid forms of SPIR-V that NVIDIA's OpenGL driver (580) gets wrong, and that glslang
//! never writes. Its Vulkan driver reads them all.
//!
//! - `OpConstantNull` of a struct crashes it: zero is spelt out.
//! - A private array's initialiser is lost: each entry point stores it instead.
//! - An array outside buffers is indexed wrongly if its type has a stride: the stride is left out.
//! - A vector that is built from one vector twice gets only one copy: it is shuffled instead.

use rustc_hash::{FxHashMap, FxHashSet};
use spirv::{Decoration, Op, StorageClass};

use super::words::{Instruction, Rewriter, instructions};

const PRIVATE: u32 = StorageClass::Private as u32;
const UNIFORM: u32 = StorageClass::Uniform as u32;
const STORAGE_BUFFER: u32 = StorageClass::StorageBuffer as u32;
const ARRAY_STRIDE: u32 = Decoration::ArrayStride as u32;

pub(super) fn avoid_faults(module: &[u32]) -> Vec<u32> {
    let mut out = Rewriter::new(module);
    let mut types = Types::default();
    let in_buffers = types_in_buffers(module);
    let mut entries = FxHashSet::default();
    // Each variable with its initialiser, and whether they are yet to be stored in this function.
    let (mut stores, mut pending) = (Vec::new(), false);
    for Instruction { op, operands } in instructions(module) {
        types.note(op, operands);
        if pending && !matches!(op, Op::Label | Op::Variable) {
            stores.iter().for_each(|store: &[u32; 2]| out.push(Op::Store, store));
            pending = false;
        }
        match (op, operands) {
            (Op::Decorate, &[ty, ARRAY_STRIDE, _]) if !in_buffers.contains(&ty) => {}
            (Op::ConstantNull, &[ty, id]) => types.write_zero(ty, id, &mut out),
            (Op::Variable, &[pointer, id, PRIVATE, value]) if types.is_aggregate(pointer) => {
                stores.push([id, value]);
                out.push(op, &operands[..3]);
            }
            (Op::CompositeConstruct, &[ty, id, first, second])
                if first == second && types.four_wide.contains(&ty) =>
            {
                out.push(Op::VectorShuffle, &[ty, id, first, first, 0, 1, 0, 1]);
            }
            _ => out.push(op, operands),
        }
        match (op, operands) {
            (Op::EntryPoint, &[_, function, ..]) => _ = entries.insert(function),
            (Op::Function, [_, function, ..]) => pending = entries.contains(function),
            _ => {}
        }
    }
    out.finish()
}

fn types_in_buffers(module: &[u32]) -> FxHashSet<u32> {
    let declarations: Vec<_> =
        instructions(module).take_while(|it| it.op != Op::Function).collect();
    let mut types = FxHashSet::default();
    // Backwards, since a type follows its parts.
    for Instruction { op, operands } in declarations.into_iter().rev() {
        match (op, operands) {
            (Op::TypePointer, &[_, UNIFORM | STORAGE_BUFFER, ty]) => _ = types.insert(ty),
            (Op::TypeStruct | Op::TypeArray | Op::TypeRuntimeArray, [id, parts @ ..])
                if types.contains(id) =>
            {
                types.extend(parts);
            }
            _ => {}
        }
    }
    types
}

#[derive(Default)]
struct Types {
    /// Of each struct, its members; of each array, its element and length.
    structs: FxHashMap<u32, Vec<u32>>,
    arrays: FxHashMap<u32, (u32, u32)>,
    pointees: FxHashMap<u32, u32>,
    four_wide: FxHashSet<u32>,
    constants: FxHashMap<u32, u32>,
    zeros: FxHashMap<u32, u32>,
}

impl Types {
    fn note(&mut self, op: Op, operands: &[u32]) {
        match (op, operands) {
            (Op::TypeStruct, [id, members @ ..]) => _ = self.structs.insert(*id, members.to_vec()),
            (Op::TypeArray, &[id, element, length]) => {
                self.arrays
                    .extend(self.constants.get(&length).map(|&length| (id, (element, length))));
            }
            (Op::TypePointer, &[id, _, pointee]) => _ = self.pointees.insert(id, pointee),
            (Op::TypeVector, &[id, _, 4]) => _ = self.four_wide.insert(id),
            (Op::Constant, &[_, id, value]) => _ = self.constants.insert(id, value),
            _ => {}
        }
    }

    fn is_aggregate(&self, pointer: u32) -> bool {
        let pointee = self.pointees.get(&pointer);
        pointee.is_some_and(|ty| self.structs.contains_key(ty) || self.arrays.contains_key(ty))
    }

    fn write_zero(&mut self, ty: u32, id: u32, out: &mut Rewriter) {
        // An instruction's length has 16 bits.
        let array = self.arrays.get(&ty).filter(|(_, length)| *length < u32::from(u16::MAX) - 3);
        let elements = array.map(|&(element, length)| vec![element; length as usize]);
        let Some(parts) = elements.or_else(|| self.structs.get(&ty).cloned()) else {
            return out.push(Op::ConstantNull, &[ty, id]);
        };
        let mut operands = vec![ty, id];
        for part in parts {
            if !self.zeros.contains_key(&part) {
                let zero = out.new_id();
                self.write_zero(part, zero, out);
                self.zeros.insert(part, zero);
            }
            operands.push(self.zeros[&part]);
        }
        out.push(Op::ConstantComposite, &operands);
    }
}
