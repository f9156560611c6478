//! Stores a constant into a private array element by element.
//!
//! NVIDIA's OpenGL driver (580) takes SPIR-V's store of a whole one for the array's initial value,
//! wherever it stands.

use shaderport_ir::{Expr, ExprKind, Program, Storage, Type, Types, evaluate};

pub(crate) fn run(program: &mut Program) {
    program.edit_exprs(|program, expr| {
        if let ExprKind::Assign { op: None, target, value } = &mut expr.kind
            && holds_array(&program.types, target.ty)
            && target.root().is_some_and(|root| program[root].storage == Storage::Private)
            && !target.any(&mut has_moving_index)
            && let Some(constant) = yielded_constant(program, value)
        {
            let stores = store(&program.types, target.take(), constant);
            *expr = value.take().then(stores).at(expr.span);
        }
    });
}

fn has_moving_index(part: &Expr) -> bool {
    matches!(&part.kind, ExprKind::Index(_, index) if index.as_literal().is_none())
}

/// The value of `expr`, without what it does on the way.
fn yielded_constant(program: &Program, expr: &Expr) -> Option<Expr> {
    match &expr.kind {
        ExprKind::Sequence(_, value) | ExprKind::Assign { op: None, value, .. } => {
            yielded_constant(program, value)
        }
        ExprKind::Construct(parts) => {
            let parts = parts.iter().map(|part| yielded_constant(program, part));
            Some(Expr::construct(expr.ty, parts.collect::<Option<_>>()?))
        }
        _ => evaluate(program, expr).map(|_| expr.clone()),
    }
}

/// Like the assignment, it yields the value.
fn store(types: &Types, target: Expr, value: Expr) -> Expr {
    let count = match target.ty {
        ty if !holds_array(types, ty) => return target.assign(value),
        Type::Struct(id) => types[id].members.len() as u32,
        ty => types.length(ty).unwrap_or(0),
    };
    let part = |position: u32| match &value.kind {
        ExprKind::Construct(parts) if !parts.is_empty() => parts[position as usize].clone(),
        _ => value.clone().part(position, types),
    };
    let stores = (0..count).map(|at| store(types, target.clone().part(at, types), part(at)));
    Expr::construct(target.ty, stores.collect())
}

fn holds_array(types: &Types, ty: Type) -> bool {
    types.contains(ty, &|inner| matches!(inner, Type::Array(_)))
}
