//! Reading and writing the instructions of a SPIR-V module.

use spirv::Op;

const HEADER_WORDS: usize = 5;
/// The header word that is one more than the largest id.
const BOUND: usize = 3;

#[derive(Clone, Copy)]
pub(super) struct Instruction<'a> {
    pub(super) op: Op,
    pub(super) operands: &'a [u32],
}

/// The instructions of a module that naga wrote.
pub(super) fn instructions(module: &[u32]) -> impl Iterator<Item = Instruction<'_>> {
    let mut rest = &module[HEADER_WORDS..];
    std::iter::from_fn(move || {
        let first = *rest.first()?;
        let (words, after) = rest.split_at_checked((first >> 16) as usize)?;
        rest = after;
        Some(Instruction { op: Op::from_u32(first & 0xffff)?, operands: words.get(1..)? })
    })
}

/// A module being written again.
pub(super) struct Rewriter(Vec<u32>);

impl Rewriter {
    /// Starts with the header of `module`.
    pub(super) fn new(module: &[u32]) -> Self {
        let mut words = Vec::with_capacity(module.len());
        words.extend(&module[..HEADER_WORDS]);
        Self(words)
    }

    pub(super) fn new_id(&mut self) -> u32 {
        self.0[BOUND] += 1;
        self.0[BOUND] - 1
    }

    pub(super) fn push(&mut self, op: Op, operands: &[u32]) {
        self.0.push((operands.len() as u32 + 1) << 16 | op as u32);
        self.0.extend(operands);
    }

    pub(super) fn finish(self) -> Vec<u32> {
        self.0
    }
}
