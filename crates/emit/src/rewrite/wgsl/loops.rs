//! Shapes a loop whose parts have become several statements into one that WGSL can spell.
//!
//! Afterwards a loop is either a `for` or `while` with at most one simple statement before and after its
//! test, or a `loop` with neither `init` nor `condition`, whose `step` is its `continuing` block.

use shaderport_ir::{
    BinaryOp, Block, Expr, ExprKind, Loop, Scalar, Stmt, StmtKind, UnaryOp, VariableId,
};

use crate::rewrite::edit::branch;

/// `before_test` must run before each test of the condition. What precedes the loop goes to `out`.
pub(super) fn reshape(repeat: &mut Loop, mut before_test: Vec<Stmt>, out: &mut Vec<Stmt>) {
    if repeat.repeat_while.is_none() && !has_simple_step(repeat) && !continues(&repeat.body) {
        // The header does not see what the body declares.
        let declares = repeat.step.iter().any(|it| matches!(it.kind, StmtKind::Declare(..)));
        let last = repeat.step.pop_if(|last| !declares && matches!(last.kind, StmtKind::Expr(_)));
        repeat.body.statements.append(&mut repeat.step);
        repeat.step.extend(last);
    }
    let keeps_header = repeat.repeat_while.is_none() && has_simple_step(repeat);
    let kept = keeps_header
        .then(|| header_statement(repeat))
        .flatten()
        .map(|index| repeat.init.remove(index));
    out.append(&mut repeat.init);
    repeat.init.extend(kept);
    if let Some(condition) = repeat.condition.take_if(|_| !keeps_header || !before_test.is_empty())
    {
        before_test.push(branch(negated(condition), vec![StmtKind::Break.into()], Vec::new()));
        repeat.body.statements.splice(0..0, before_test);
    }
}

/// Whether its step fits in the header of a `for`.
pub(crate) fn has_simple_step(repeat: &Loop) -> bool {
    matches!(&repeat.step[..], [] | [Stmt { kind: StmtKind::Expr(_), .. }])
}

/// The statement of `init` that stays in the header: the counter's declaration if it can go last.
fn header_statement(repeat: &Loop) -> Option<usize> {
    let mentions = |statements: &[Stmt], id: VariableId| {
        let mut found = false;
        for statement in statements {
            statement
                .exprs(|expr| found |= expr.any(&mut |part| part.kind == ExprKind::Variable(id)));
        }
        found
    };
    let only_declares = |statement: &Stmt| matches!(&statement.kind, StmtKind::Declare(_, value) if !value.iter().any(|it| it.has_effects(&|_| true)));
    if let [Stmt { kind: StmtKind::Declare(first, _), .. }, rest @ ..] = &repeat.init[..]
        && repeat.init.iter().all(only_declares)
        && mentions(&repeat.step, *first)
        && !mentions(rest, *first)
    {
        return Some(0);
    }
    let is_simple = matches!(repeat.init.last()?.kind, StmtKind::Declare(..) | StmtKind::Expr(_));
    is_simple.then(|| repeat.init.len() - 1)
}

fn continues(block: &Block) -> bool {
    block.statements.iter().any(|statement| match &statement.kind {
        StmtKind::Continue => true,
        StmtKind::Block(inner) => continues(inner),
        StmtKind::If { accept, reject, .. } => continues(accept) || continues(reject),
        StmtKind::Switch { cases, .. } => cases.iter().any(|case| continues(&case.body)),
        _ => false,
    })
}

/// The opposite of a condition, as plainly as NaNs allow.
pub(crate) fn negated(mut condition: Expr) -> Expr {
    use BinaryOp::*;
    match &mut condition.kind {
        ExprKind::Unary(UnaryOp::Not, operand) => return operand.take(),
        ExprKind::Literal(literal) => return Expr::bool(!literal.value.is_true()),
        ExprKind::Binary(op, left, _) => {
            let ordered = left.ty.scalar() != Some(Scalar::Float);
            let opposites = [(Equal, NotEqual), (Less, GreaterEqual), (Greater, LessEqual)];
            let opposites = opposites[..if ordered { 3 } else { 1 }].iter();
            if let Some((_, opposite)) =
                opposites.flat_map(|&(a, b)| [(a, b), (b, a)]).find(|pair| pair.0 == *op)
            {
                *op = opposite;
                return condition;
            }
        }
        _ => {}
    }
    condition.unary(UnaryOp::Not)
}
