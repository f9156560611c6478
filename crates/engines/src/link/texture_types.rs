//! Gives one type to each texture and all the parameters that it is passed to.
//!
//! In Cg the calls on a sampler decide its dimension and whether it compares depths. In GLSL an image
//! parameter has the format of its argument.

use rustc_hash::FxHashMap;
use shaderport_ir::{Builtin, Expr, ExprKind, Program, TextureClass, Type, VariableId};
use shaderport_source::{Diagnostics, Span};

pub(super) fn settle(program: &mut Program, diagnostics: &mut Diagnostics) {
    if !program.variables.iter().any(|(_, variable)| matches!(variable.ty, Type::Texture(_))) {
        return;
    }
    let mut groups = Groups::default();
    let mut demands: Vec<(VariableId, Type, Span)> = Vec::new();
    let mut differs = false;
    let texture =
        |expr: &Expr| expr.root().filter(|id| matches!(program[*id].ty, Type::Texture(_)));
    for (_, function) in program.functions.iter() {
        function.body.walk_exprs(&mut |expr| match &expr.kind {
            ExprKind::Builtin(Builtin::Texture(_), arguments) => {
                let Some(id) = texture(&arguments[0]) else { return };
                differs |= program[id].ty != arguments[0].ty;
                demands.extend((!is_image(program[id].ty)).then_some((
                    id,
                    arguments[0].ty,
                    expr.span,
                )));
            }
            ExprKind::Call(callee, arguments) => {
                for (argument, parameter) in arguments.iter().zip(&program[*callee].parameters) {
                    let Some(id) = texture(argument) else { continue };
                    differs |= program[id].ty != program[*parameter].ty;
                    groups.join(id, *parameter);
                    let has_format = is_image(argument.ty) && program[id].storage.is_global();
                    demands.extend(has_format.then_some((id, argument.ty, argument.span)));
                }
            }
            _ => {}
        });
    }
    if differs {
        apply(program, &mut groups, &demands, diagnostics);
    }
}

fn apply(
    program: &mut Program,
    groups: &mut Groups,
    demands: &[(VariableId, Type, Span)],
    diagnostics: &mut Diagnostics,
) {
    let mut types = FxHashMap::default();
    for &(id, ty, span) in demands {
        if *types.entry(groups.leader(id)).or_insert(ty) != ty {
            let name = &program[id].name;
            diagnostics.error(span, format!("`{name}` is used here as another kind of texture than elsewhere, which no target allows"));
        }
    }
    for (id, variable) in
        program.variables.iter_mut().filter(|(_, variable)| matches!(variable.ty, Type::Texture(_)))
    {
        variable.ty = *types.entry(groups.leader(id)).or_insert(variable.ty);
    }
    program.edit_exprs(|program, expr| {
        if let (ExprKind::Variable(id), Type::Texture(_)) = (&expr.kind, expr.ty) {
            expr.ty = program[*id].ty;
        }
    });
}

fn is_image(ty: Type) -> bool {
    matches!(ty, Type::Texture(texture) if matches!(texture.class, TextureClass::Storage { .. }))
}

/// Sets of variables; each member points towards its set's leader.
#[derive(Default)]
struct Groups(FxHashMap<VariableId, VariableId>);

impl Groups {
    fn leader(&mut self, id: VariableId) -> VariableId {
        let leader = std::iter::successors(Some(id), |member| self.0.get(member).copied())
            .last()
            .unwrap_or(id);
        self.0.entry(id).and_modify(|next| *next = leader);
        leader
    }

    fn join(&mut self, a: VariableId, b: VariableId) {
        let (a, b) = (self.leader(a), self.leader(b));
        if a != b {
            self.0.insert(a.max(b), a.min(b));
        }
    }
}
