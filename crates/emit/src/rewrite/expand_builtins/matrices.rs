//! Helpers on matrices, and equality of matrices, arrays and structs.

use shaderport_ir::{
    BinaryOp, Builtin, Direction, Expr, FunctionId, StmtKind, Type, Types, UnaryOp,
};

use super::builder::Builder;
use crate::rewrite::buffer_layout::for_each_index;

pub(super) fn builtin(mut f: Builder<'_>, builtin: Builtin, first: Type, ty: Type) -> FunctionId {
    match builtin {
        Builtin::Inverse => inverse(f, ty),
        Builtin::OuterProduct => {
            let (columns, _) = shape(ty);
            let column = f.input("column", first);
            let row = f.input("row", Type::vector(shaderport_ir::Scalar::Float, columns));
            let columns = (0..columns).map(|at| column.clone() * row.clone().component(at));
            let product = Expr::construct(ty, columns.collect());
            f.finish(("outer_product", &[ty]), "A column times a row.", Some(product))
        }
        Builtin::Diagonal => {
            let x = f.input("x", first);
            let matrix = constructor(builtin, &x, ty, &f.program.types);
            f.finish(("diagonal", &[ty]), "A matrix with x on its diagonal.", Some(matrix))
        }
        _ => {
            let m = f.input("m", first);
            let matrix = constructor(builtin, &m, ty, &f.program.types);
            let verb = format!("{}_from", super::type_name(&f.program.types, ty));
            f.finish((&verb, &[first]), "Cuts m, or fills it up from the identity.", Some(matrix))
        }
    }
}

/// `Diagonal` or `ResizeMatrix` of something that may be written many times.
pub(super) fn constructor(builtin: Builtin, source: &Expr, ty: Type, types: &Types) -> Expr {
    let (columns, rows) = shape(ty);
    let (given_columns, given_rows) = shape(source.ty);
    let diagonal = if builtin == Builtin::Diagonal { source.clone() } else { Expr::float(1.0) };
    let column = |at: u8| {
        let kept = if at < given_columns { given_rows.min(rows) } else { 0 };
        let given = (kept > 0).then(|| source.clone().part(at.into(), types).truncate(kept));
        let filling =
            (kept..rows).map(|row| if row == at { diagonal.clone() } else { Expr::float(0.0) });
        match given {
            Some(whole) if kept == rows => whole,
            _ => Expr::construct(
                Type::vector(shaderport_ir::Scalar::Float, rows),
                given.into_iter().chain(filling).collect(),
            ),
        }
    };
    Expr::construct(ty, (0..columns).map(column).collect())
}

fn inverse(mut f: Builder<'_>, ty: Type) -> FunctionId {
    let m = f.input("m", ty);
    let columns: Vec<Expr> = (0..shape(ty).0).map(|at| f.part(&m, at.into())).collect();
    let adjugate = match &columns[..] {
        [a, b] => {
            let [a, b] = [a, b].map(|column| [0, 1].map(|row| column.clone().component(row)));
            let ([ax, ay], [bx, by]) = (a, b);
            Expr::construct(ty, vec![by, -ay, -bx, ax])
        }
        [a, b, c] => {
            let rows = vec![cross(b, c), cross(c, a), cross(a, b)];
            Expr::construct(ty, rows).apply(Builtin::Transpose, [])
        }
        _ => adjugate_of_four(&mut f, &columns, ty),
    };
    let adjugate = f.local("adjugate", adjugate);
    let determinant = Expr::builtin(Builtin::Determinant, vec![m], Type::FLOAT);
    let inverse = adjugate * (Expr::float(1.0) / determinant);
    f.finish(("inverse", &[ty]), "The inverse of m.", Some(inverse))
}

/// From the cross products of the columns' upper parts and their moments with the last row.
fn adjugate_of_four(f: &mut Builder<'_>, columns: &[Expr], ty: Type) -> Expr {
    let upper = |(at, name): (usize, &str)| f.local(name, columns[at].clone().truncate(3));
    let [a, b, c, d] = [(0, "a"), (1, "b"), (2, "c"), (3, "d")].map(upper);
    let last = |at: usize| columns[at].clone().component(3);
    let (s, t) = (f.local("s", cross(&a, &b)), f.local("t", cross(&c, &d)));
    let u = f.local("u", a.clone() * last(1) - b.clone() * last(0));
    let v = f.local("v", c.clone() * last(3) - d.clone() * last(2));
    let dot =
        |x: &Expr, y: &Expr| Expr::builtin(Builtin::Dot, vec![x.clone(), y.clone()], Type::FLOAT);
    let rows = [
        [cross(&b, &v) + t.clone() * last(1), -dot(&b, &t)],
        [cross(&v, &a) - t.clone() * last(0), dot(&a, &t)],
        [cross(&d, &u) + s.clone() * last(3), -dot(&d, &s)],
        [cross(&u, &c) - s.clone() * last(2), dot(&c, &s)],
    ];
    let rows = rows.map(|parts| Expr::construct(Type::VEC4, parts.into()));
    Expr::construct(ty, rows.into()).apply(Builtin::Transpose, [])
}

pub(super) fn by_column(mut f: Builder<'_>, op: BinaryOp, left: Type, right: Type) -> FunctionId {
    let (a, b) = (f.input("a", left), f.input("b", right));
    let ty = if left.is_matrix() { left } else { right };
    let column = |side: &Expr, at: u8| {
        if side.ty.is_matrix() { f.part(side, at.into()) } else { side.clone() }
    };
    let columns = (0..shape(ty).0).map(|at| column(&a, at).binary(op, column(&b, at)));
    let result = Expr::construct(ty, columns.collect());
    let types = if left == right { &[left][..] } else { &[left, right] };
    f.finish((verb(op), types), "Component by component.", Some(result))
}

pub(super) fn assign(mut f: Builder<'_>, op: BinaryOp, target: Type, value: Type) -> FunctionId {
    let (a, b) = (f.parameter("a", target, Direction::InOut), f.input("b", value));
    let result = f.expanded(a.clone().binary(op, b));
    f.set(&a, result);
    let name = format!("{}_assign", verb(op));
    f.finish((&name, &[target, value]), "Finds its target only once.", Some(a))
}

pub(super) fn step(mut f: Builder<'_>, op: BinaryOp, ty: Type, yields_old: bool) -> FunctionId {
    let m = f.parameter("m", ty, Direction::InOut);
    let result = if yields_old { f.local("old", m.clone()) } else { m.clone() };
    let stepped = f.expanded(m.clone().binary(op, Expr::float(1.0)));
    f.set(&m, stepped);
    let when = if yields_old { "post" } else { "pre" };
    let name = format!("{when}_{}", if op == BinaryOp::Add { "increment" } else { "decrement" });
    f.finish((&name, &[ty]), "Steps every component by one.", Some(result))
}

pub(super) fn equal(mut f: Builder<'_>, ty: Type) -> FunctionId {
    let (a, b) = (f.input("a", ty), f.input("b", ty));
    let types = &f.program.types;
    let count = match ty {
        Type::Struct(id) => types[id].members.len() as u32,
        _ => types.length(ty).unwrap_or(0),
    };
    let give_up_unless = |same: Expr| {
        let accept = vec![StmtKind::Return(Some(Expr::bool(false))).into()].into();
        StmtKind::If { condition: same.unary(UnaryOp::Not), accept, reject: Default::default() }
            .into()
    };
    let mut all_same = None;
    if let Type::Array(_) = ty {
        let index = f.program.add_local("i", Type::INT);
        let [a, b] = [a, b].map(|side| side.index(f.program.read(index), &f.program.types));
        let check = give_up_unless(f.expanded(a.binary(BinaryOp::AllEqual, b)));
        f.body.push(for_each_index(f.program, index, count, check));
    } else {
        // A few to a line, so that a long struct makes no deep expression.
        for position in 0..count {
            if position % 4 == 0 {
                f.body.extend(all_same.take().map(give_up_unless));
            }
            let same =
                f.expanded(f.part(&a, position).binary(BinaryOp::AllEqual, f.part(&b, position)));
            all_same = all_same.into_iter().chain([same]).reduce(|a, b| a.binary(BinaryOp::And, b));
        }
    }
    let result = all_same.unwrap_or(Expr::bool(true));
    f.finish(("equal", &[ty]), "Whether every component is equal.", Some(result))
}

/// Columns and rows; none for what is not a matrix.
fn shape(ty: Type) -> (u8, u8) {
    if let Type::Matrix { columns, rows } = ty { (columns, rows) } else { (0, 0) }
}

fn cross(a: &Expr, b: &Expr) -> Expr {
    a.clone().apply(Builtin::Cross, [b.clone()])
}

fn verb(op: BinaryOp) -> &'static str {
    match op {
        BinaryOp::Add => "add",
        BinaryOp::Subtract => "subtract",
        BinaryOp::Divide => "divide",
        BinaryOp::Multiply => "multiply_components",
        _ => "xor",
    }
}
