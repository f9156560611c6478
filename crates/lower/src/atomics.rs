//! Which integers are atomic. GLSL says so at each use, WGSL and naga in the type.

use rustc_hash::FxHashSet;
use shaderport_ir::{Builtin, Expr, ExprKind, Program, StructId, Type, VariableId};

/// The variables and struct members that an atomic function works on, or on whose elements it works.
#[derive(Clone, Debug, Default)]
pub struct Atomics {
    variables: FxHashSet<VariableId>,
    members: FxHashSet<(StructId, u32)>,
}

impl Atomics {
    pub fn of(program: &Program) -> Self {
        use shaderport_ir::{BufferKind, Storage};
        let mut atomics = Self::default();
        let has_shared_memory =
            program.buffers.iter().any(|(_, it)| matches!(it.kind, BufferKind::Storage(_)))
                || program.variables.iter().any(|(_, it)| it.storage == Storage::Workgroup);
        for (_, function) in program.functions.iter().filter(|_| has_shared_memory) {
            function.body.walk_exprs(&mut |expr| {
                if let ExprKind::Builtin(Builtin::Atomic(_), arguments) = &expr.kind {
                    atomics.mark(&arguments[0]);
                }
            });
        }
        atomics
    }

    pub fn variable(&self, id: VariableId) -> bool {
        self.variables.contains(&id)
    }

    pub fn member(&self, id: StructId, position: u32) -> bool {
        self.members.contains(&(id, position))
    }

    fn mark(&mut self, place: &Expr) {
        match &place.kind {
            ExprKind::Variable(id) => _ = self.variables.insert(*id),
            ExprKind::Index(base, _) if matches!(base.ty, Type::Array(_)) => self.mark(base),
            ExprKind::Member(base, position) => {
                if let Type::Struct(id) = base.ty {
                    self.members.insert((id, *position));
                }
            }
            _ => {}
        }
    }
}
