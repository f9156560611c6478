//! Expressions as text in which the tree can be seen.

use shaderport_syntax::ast::{Expr, ExprKind, TypeBase, TypeSpec};

pub(crate) fn expr(whole: &Expr) -> String {
    let list = |parts: &[Expr]| parts.iter().map(expr).collect::<Vec<_>>().join(", ");
    match &whole.kind {
        ExprKind::Bool(value) => value.to_string(),
        ExprKind::Int { bits, unsigned, .. } => {
            format!("{bits}{}", if *unsigned { "u" } else { "" })
        }
        ExprKind::Float { value, .. } => format!("{value:?}"),
        ExprKind::String(text) => format!("\"{text}\""),
        ExprKind::Define(index) => format!("#{index}"),
        ExprKind::Name(name) => name.to_string(),
        ExprKind::Call(name, arguments) => format!("{}({})", name.name, list(arguments)),
        ExprKind::ArrayConstructor(ty, parts) => format!("{}({})", type_name(ty), list(parts)),
        ExprKind::MethodCall(object, name, arguments) => {
            format!("{}.{}({})", expr(object), name.name, list(arguments))
        }
        ExprKind::Cast(ty, value) => format!("({} as {})", expr(value), type_name(ty)),
        ExprKind::Field(object, name) => format!("{}.{}", expr(object), name.name),
        ExprKind::Index(object, index) => format!("{}[{}]", expr(object), expr(index)),
        ExprKind::Unary(op, operand) => format!("({op:?} {})", expr(operand)),
        ExprKind::Binary(op, left, right) => format!("({} {op:?} {})", expr(left), expr(right)),
        ExprKind::Assign(None, place, value) => format!("({} = {})", expr(place), expr(value)),
        ExprKind::Assign(Some(op), place, value) => {
            format!("({} {op:?}= {})", expr(place), expr(value))
        }
        ExprKind::Conditional(parts) => format!("if({})", list(&parts[..])),
        ExprKind::Comma(left, right) => format!("({}, {})", expr(left), expr(right)),
        ExprKind::Parenthesized(inner) => expr(inner),
        ExprKind::List(parts) => format!("{{{}}}", list(parts)),
        ExprKind::SamplerState(states) => format!("sampler_state({})", states.len()),
    }
}

fn type_name(ty: &TypeSpec) -> String {
    let TypeBase::Named(name) = &ty.base else { return "struct".into() };
    let sizes = ty
        .dimensions
        .iter()
        .map(|one| format!("[{}]", one.size.as_ref().map_or(String::new(), expr)));
    format!("{name}{}", sizes.collect::<String>())
}
