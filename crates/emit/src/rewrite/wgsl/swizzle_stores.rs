//! Stores to several components of a vector, which WGSL has no syntax for.

use shaderport_ir::{Expr, ExprKind, Scalar, Stmt, Swizzle, Types};

use crate::rewrite::edit::assign;

/// Makes a part of a swizzle a part of its vector, so that only a place's last step picks several components.
pub(super) fn straighten(place: &mut Expr, types: &Types) {
    match &mut place.kind {
        ExprKind::Swizzle(base, swizzle) if matches!(base.kind, ExprKind::Swizzle(..)) => {
            straighten(base, types);
            *place = base.take().swizzle(*swizzle);
        }
        ExprKind::Index(base, index) if matches!(base.kind, ExprKind::Swizzle(..)) => {
            straighten(base, types);
            let ty = base.ty.with_scalar(Scalar::Int);
            if let ExprKind::Swizzle(vector, swizzle) = &mut base.kind {
                let order =
                    swizzle.components().iter().map(|&component| Expr::int(component.into()));
                let index = Expr::construct(ty, order.collect()).index(index.take(), types);
                *place = vector.take().index(index, types);
            }
        }
        _ => {}
    }
}

/// The vector and components of a place that is several components.
pub(super) fn several(place: &Expr) -> Option<(&Expr, Swizzle)> {
    match &place.kind {
        ExprKind::Swizzle(vector, swizzle) if swizzle.components().len() > 1 => {
            Some((vector, *swizzle))
        }
        _ => None,
    }
}

/// The whole vector after `vector.swizzle = value`. Gives `value` back if it would be computed twice.
pub(super) fn merged(vector: &Expr, swizzle: Swizzle, mut value: Expr) -> Result<Expr, Expr> {
    let (written, width) = (swizzle.components(), vector.ty.width().unwrap_or(4));
    let pick = |components: &[u8]| {
        let mut picked = Swizzle::new(components);
        picked.as_color = swizzle.as_color;
        picked
    };
    let old = |range: std::ops::Range<u8>| {
        let components = &[0, 1, 2, 3][range.start.into()..range.end.into()];
        (!components.is_empty()).then(|| vector.clone().swizzle(pick(components)))
    };
    let source = |component: u8| written.iter().position(|&it| it == component);
    if written.windows(2).all(|pair| pair[1] == pair[0] + 1) {
        let (start, end) = (written[0], written[0] + written.len() as u8);
        let middle = match &mut value.kind {
            _ if written.len() == usize::from(width) => return Ok(value),
            ExprKind::Construct(parts) if parts.len() > 1 => std::mem::take(parts),
            _ => vec![value],
        };
        let parts = old(0..start).into_iter().chain(middle).chain(old(end..width));
        return Ok(Expr::construct(vector.ty, parts.collect()));
    }
    if written.len() == usize::from(width) {
        let inverse: Vec<u8> = (0..width).filter_map(source).map(|index| index as u8).collect();
        return Ok(value.swizzle(pick(&inverse)));
    }
    let new = |index: usize| match &value.kind {
        ExprKind::Construct(parts) if parts.len() == written.len() => Some(parts[index].clone()),
        ExprKind::Construct(parts) if matches!(&parts[..], [only] if only.is_simple() && only.ty.is_scalar()) => {
            Some(parts[0].clone())
        }
        _ => value.is_simple().then(|| value.clone().component(index as u8)),
    };
    let parts = (0..width)
        .map(|component| source(component).map_or_else(|| old(component..component + 1), new));
    match parts.collect() {
        Some(parts) => Ok(Expr::construct(vector.ty, parts)),
        None => Err(value),
    }
}

/// One store a component, which leaves the others alone for whoever else writes them.
pub(super) fn one_by_one(vector: &Expr, swizzle: Swizzle, value: &Expr) -> Vec<Stmt> {
    let store = |(index, &component)| {
        assign(vector.clone().component(component), value.clone().component(index))
    };
    (0..).zip(swizzle.components()).map(store).collect()
}
