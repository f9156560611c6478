//! Refuses a barrier that only some invocations may reach. GLSL leaves that to the author, and WGSL
//! makes it an error, which browsers report and naga does not.
//!
//! Only what certainly varies counts, so nothing that WGSL takes is refused.

use rustc_hash::FxHashSet;
use shaderport_ir::{
    Access, Barrier, BufferKind, Builtin, Expr, ExprKind, FunctionId, Program, Stage, Stmt,
    StmtKind, Storage, SystemValue, Usage, VariableId,
};
use shaderport_source::{Diagnostic, Diagnostics, Failed, Span};

pub(super) fn check(program: &Program, diagnostics: &mut Diagnostics) -> Result<(), Failed> {
    if program.entry_point(Stage::Compute).is_none() {
        return Ok(());
    }
    let (varying, waiting) = Default::default();
    let mut search = Search { program, varying, waiting, function: None, left: None, found: None };
    for function in Usage::of_program(program).functions {
        (search.function, search.left) = (Some(function), None);
        search.statements(&program[function].body.statements, None);
    }
    let Some(condition) = search.found else { return Ok(()) };
    let message =
        "WGSL cannot express a barrier that this condition lets only some invocations reach";
    let help =
        "let every invocation reach each `barrier()`, and put only the work under the condition";
    Err(diagnostics.fail(Diagnostic::error(condition, message).with_help(help)))
}

struct Search<'a> {
    program: &'a Program,
    /// Locals whose value differs between invocations.
    varying: FxHashSet<VariableId>,
    /// Functions that reach a barrier.
    waiting: FxHashSet<FunctionId>,
    function: Option<FunctionId>,
    /// The varying condition under which this function has returned.
    left: Option<Span>,
    found: Option<Span>,
}

impl Search<'_> {
    /// `under` is the varying condition, if any, that decides whether they run.
    fn statements(&mut self, statements: &[Stmt], under: Option<Span>) {
        for statement in statements {
            if let StmtKind::Loop(repeat) = &statement.kind {
                self.statements(&repeat.init, under);
            }
            let mut inner = under;
            statement.exprs(|expr| {
                self.expr(expr, under.or(self.left));
                inner = inner.or(self.varies(expr).then_some(expr.span));
            });
            match &statement.kind {
                StmtKind::Declare(id, Some(value)) if self.varies(value) => {
                    self.varying.insert(*id);
                }
                StmtKind::Return(_) => self.left = self.left.or(under),
                StmtKind::Loop(repeat) => self.statements(&repeat.body.statements, inner),
                _ => statement.lists(|list| self.statements(list, inner)),
            }
        }
    }

    fn expr(&mut self, root: &Expr, under: Option<Span>) {
        root.walk(&mut |expr| match &expr.kind {
            ExprKind::Builtin(Builtin::Barrier(Barrier::Control), _) => self.wait(under),
            ExprKind::Call(callee, _) if self.waiting.contains(callee) => self.wait(under),
            ExprKind::Assign { op: None, target, value } if !self.varies(value) => {
                target.root().inspect(|id| _ = self.varying.remove(id));
            }
            _ => {}
        });
    }

    fn wait(&mut self, under: Option<Span>) {
        self.waiting.extend(self.function);
        self.found = self.found.or(under);
    }

    fn varies(&self, expr: &Expr) -> bool {
        use SystemValue::{GlobalInvocationId, LocalInvocationId, LocalInvocationIndex};
        let id = match &expr.kind {
            ExprKind::Variable(id) => *id,
            // A result may not depend on its arguments, nor a length on what the array holds.
            ExprKind::Call(..) | ExprKind::Builtin(Builtin::ArrayLength, _) => return false,
            _ => {
                let mut varies = false;
                expr.operands(|operand| varies = varies || self.varies(operand));
                return varies;
            }
        };
        match &self.program[id].storage {
            Storage::System(GlobalInvocationId | LocalInvocationId | LocalInvocationIndex)
            | Storage::Workgroup => true,
            Storage::Uniform(uniform) => {
                self.program[uniform.buffer].kind == BufferKind::Storage(Access::ReadWrite)
            }
            _ => self.varying.contains(&id),
        }
    }
}
