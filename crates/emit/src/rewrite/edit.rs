//! Small edits that several rewrites make.

use shaderport_ir::{
    Block, Builtin, Expr, ExprKind, Function, FunctionId, Level, Program, Stmt, StmtKind,
    TextureArguments, TextureOp, TextureType, Type, Usage, VariableId,
};
use shaderport_source::{Name, Notes};

pub(super) fn declare(id: VariableId, value: Option<Expr>) -> Stmt {
    StmtKind::Declare(id, value).into()
}

/// An assignment of the compiler's own.
pub(super) fn assign(target: Expr, value: Expr) -> Stmt {
    StmtKind::Expr(target.assign(value)).into()
}

pub(super) fn branch(condition: Expr, accept: Vec<Stmt>, reject: Vec<Stmt>) -> Stmt {
    StmtKind::If { condition, accept: accept.into(), reject: reject.into() }.into()
}

pub(super) fn at_start(program: &mut Program, function: FunctionId, statements: Vec<Stmt>) {
    program[function].body.statements.splice(0..0, statements);
}

/// Puts `statements` before each `return` of a function without a result, and at its end.
pub(super) fn at_exits(program: &mut Program, function: FunctionId, statements: &[Stmt]) {
    if statements.is_empty() {
        return;
    }
    let body = &mut program[function].body;
    body.rebuild(&mut |statement, out| {
        if matches!(statement.kind, StmtKind::Return(_)) {
            out.extend_from_slice(statements);
        }
        out.push(statement);
    });
    if !always_returns(body) {
        body.statements.extend_from_slice(statements);
    }
}

/// Whether every path ends in a `return` that is the last statement of its block, as naga demands.
pub(super) fn always_returns(block: &Block) -> bool {
    match block.statements.last().map(|last| &last.kind) {
        Some(StmtKind::Return(_)) => true,
        Some(StmtKind::Block(inner)) => always_returns(inner),
        Some(StmtKind::If { accept, reject, .. }) => {
            always_returns(accept) && always_returns(reject)
        }
        Some(StmtKind::Switch { cases, .. }) => {
            cases.iter().any(|case| case.labels.contains(&None))
                && cases.iter().all(|case| always_returns(&case.body) && !breaks_out(&case.body))
        }
        _ => false,
    }
}

/// Whether a `break` in the block leaves the loop or `switch` that the block belongs to.
pub(crate) fn breaks_out(block: &Block) -> bool {
    block.statements.iter().any(|statement| match &statement.kind {
        StmtKind::Break => true,
        StmtKind::Block(inner) => breaks_out(inner),
        StmtKind::If { accept, reject, .. } => breaks_out(accept) || breaks_out(reject),
        _ => false,
    })
}

/// Adds a function that returns one expression of its parameters.
pub(super) fn formula<const N: usize>(
    program: &mut Program,
    name: impl Into<Name>,
    why: &str,
    parameters: [(&str, Type); N],
    value: impl FnOnce([Expr; N]) -> Expr,
) -> FunctionId {
    let parameters = parameters.map(|(name, ty)| program.add_parameter(name, ty));
    let value = value(parameters.map(|parameter| program.read(parameter)));
    let result = value.ty;
    let body = vec![StmtKind::Return(Some(value)).into()].into();
    let function = Function::new(name, parameters.to_vec(), result, body);
    program.functions.add(Function { notes: Notes::line(why), ..function })
}

/// Removes the functions that no entry point calls any more.
pub(super) fn drop_unreached_functions(program: &mut Program) {
    let mut reached = vec![false; program.functions.id_limit()];
    Usage::of_program(program).functions.iter().for_each(|id| reached[id.index()] = true);
    program.functions.retain(|id, _| reached[id.index()]);
}

/// The operation, texture type and texture variable of a texture call.
pub(crate) fn texture_use(expr: &Expr) -> Option<(TextureOp, TextureType, VariableId)> {
    let ExprKind::Builtin(Builtin::Texture(op), arguments) = &expr.kind else { return None };
    let texture = arguments.first()?;
    let Type::Texture(ty) = texture.ty else { return None };
    let variable = match &texture.kind {
        ExprKind::Construct(pair) => pair.first()?.root(),
        _ => texture.root(),
    };
    Some((*op, ty, variable?))
}

/// Lets `edit` change a texture call's arguments by meaning.
pub(super) fn edit_texture_call(call: &mut Expr, edit: impl FnOnce(&mut TextureArguments<Expr>)) {
    let Some((op, ty, _)) = texture_use(call) else { return };
    let ExprKind::Builtin(_, arguments) = &mut call.kind else { return };
    let Some(mut sorted) = op.arguments(ty, arguments.drain(..)) else { return };
    edit(&mut sorted);
    let bias = sorted.level.take_if(|_| matches!(op, TextureOp::Sample { level: Level::Bias, .. }));
    let [dx, dy] = sorted.gradients.map_or([None, None], |gradients| gradients.map(Some));
    let TextureArguments { texture, coordinate, reference, level, offset, .. } = sorted;
    let first = [Some(texture), coordinate, reference, level, dx, dy, offset, bias];
    let last = [sorted.component, sorted.expected, sorted.value];
    arguments.extend(first.into_iter().chain(last).flatten());
}

/// `textureSize(texture, level)`.
pub(super) fn texture_size(texture: Expr, ty: TextureType, level: Option<Expr>) -> Expr {
    let width = match ty.dimension {
        shaderport_ir::Dimension::Cube => 2,
        other => other.coordinates(),
    };
    let result = Type::vector(shaderport_ir::Scalar::Int, width + u8::from(ty.arrayed));
    let arguments = std::iter::once(texture).chain(level).collect();
    Expr::builtin(Builtin::Texture(TextureOp::Size), arguments, result)
}

/// A vector of small whole numbers, of the kind and width of `like`.
pub(super) fn vector_like(like: Type, components: [i32; 4]) -> Expr {
    let (Some(scalar), Some(width)) = (like.scalar(), like.width()) else {
        unreachable!("only vectors are given")
    };
    let parts = components[..width.into()].iter().map(|&part| Expr::int(part).convert(scalar));
    Expr::construct(like, parts.collect())
}
