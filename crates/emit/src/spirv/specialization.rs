//! Specialisation constants. naga writes none, so each is lowered as a private variable, and here
//! that variable's initialiser becomes the constant.

use rustc_hash::FxHashMap;
use spirv::{Decoration, Op, StorageClass};

use super::Module;
use super::words::{Instruction, Rewriter, instructions};

const PRIVATE: u32 = StorageClass::Private as u32;

pub(super) fn restore(words: Vec<u32>, module: &Module) -> Vec<u32> {
    if module.overrides.is_empty() {
        return words;
    }
    let mut out = Rewriter::new(&words);
    // naga writes its private variables in order.
    let privates = module.module.global_variables.iter();
    let privates = privates.filter(|(_, global)| global.space == naga::AddressSpace::Private);
    let ids: FxHashMap<_, _> = module.overrides.iter().copied().collect();
    let variables = instructions(&words).filter_map(|it| match (it.op, it.operands) {
        (Op::Variable, &[_, variable, PRIVATE, ..]) => Some(variable),
        _ => None,
    });
    let mut decorations = Vec::new();
    let mut constants = FxHashMap::default();
    for ((handle, _), variable) in privates.zip(variables) {
        if let Some(&id) = ids.get(&handle) {
            let constant = *constants.entry(variable).or_insert(out.new_id());
            decorations.push([constant, Decoration::SpecId as u32, id]);
        }
    }

    let mut defaults = FxHashMap::default();
    for Instruction { op, operands } in instructions(&words) {
        match (op, operands) {
            // The annotations end where the types begin.
            (Op::TypeVoid, _) => decorations.drain(..).for_each(|it| out.push(Op::Decorate, &it)),
            (Op::Constant, _) => _ = defaults.insert(operands[1], (Op::SpecConstant, operands)),
            (Op::ConstantTrue, _) => {
                _ = defaults.insert(operands[1], (Op::SpecConstantTrue, operands))
            }
            (Op::ConstantFalse, _) => {
                _ = defaults.insert(operands[1], (Op::SpecConstantFalse, operands))
            }
            (Op::Variable, &[ty, variable, PRIVATE, default]) => {
                if let Some((&constant, &(op, default))) =
                    constants.get(&variable).zip(defaults.get(&default))
                {
                    out.push(op, &[&[default[0], constant], &default[2..]].concat());
                    out.push(Op::Variable, &[ty, variable, PRIVATE, constant]);
                    continue;
                }
            }
            _ => {}
        }
        out.push(op, operands);
    }
    out.finish()
}
