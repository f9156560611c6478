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
            && target.is_simple()
            && evaluate(program, value).is_some()
        {
            *expr = store(&program.types, target.take(), value.take()).at(expr.span);
        }
    });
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
