//! Copies of code, with variables of their own.

use rustc_hash::FxHashMap;

use crate::{Block, ExprKind, FunctionId, Program, StmtKind, VariableId};

impl Program {
    /// Adds a copy of a function, with parameters and locals of its own.
    pub fn copy_function(&mut self, id: FunctionId) -> FunctionId {
        let mut copy = self[id].clone();
        let mut fresh = FxHashMap::default();
        let mut renew = |old: &mut VariableId| {
            let new = self.variables.add(self[*old].clone());
            fresh.insert(std::mem::replace(old, new), new);
        };
        copy.parameters.iter_mut().for_each(&mut renew);
        copy.body.walk_statements_mut(&mut |statement| {
            if let StmtKind::Declare(local, _) = &mut statement.kind {
                renew(local);
            }
        });
        copy.body.rename_variables(&fresh);
        self.functions.add(copy)
    }
}

impl Block {
    /// Makes each use of a key of `new` a use of its value. Declarations stay as they are.
    pub fn rename_variables(&mut self, new: &FxHashMap<VariableId, VariableId>) {
        self.walk_exprs_mut(&mut |expr| {
            if let ExprKind::Variable(id) = &mut expr.kind {
                *id = new.get(id).copied().unwrap_or(*id);
            }
        });
    }
}
