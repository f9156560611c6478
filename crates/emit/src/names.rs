//! The names of things in the printed code.

use shaderport_ir::{BufferId, Program, StructId, VariableId};

pub(crate) struct Names(Program);

impl Names {
    pub(crate) fn glsl_interface(program: &Program) -> Self {
        Self(program.clone())
    }

    /// Of a global. A member of a block is named without the block or its instance.
    pub(crate) fn variable(&self, id: VariableId) -> &str {
        &self.0[id].name
    }

    pub(crate) fn block(&self, id: BufferId) -> &str {
        &self.0[id].name
    }

    pub(crate) fn member(&self, id: StructId, index: usize) -> &str {
        &self.0[id].members[index].name
    }
}
