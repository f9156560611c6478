//! Adapts reads of what an earlier pass drew.
//!
//! A render target lies in its API's own row order, so v is reversed where that is not the source's.
//! A depth that the shader expects reversed is subtracted from one.

use rustc_hash::FxHashMap;
use shaderport_ir::{
    BinaryOp, Builtin, Dimension, Expr, ExprKind, FunctionId, Program, Scalar, Swizzle,
    TextureContent, TextureOp, TextureType, Type, Variable,
};

use super::edit::{edit_texture_call, formula, texture_size, texture_use, vector_like};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Helper {
    Sample { ty: Type, projected: bool },
    Fetch(Type),
    Cube(Type),
    Depth,
}

#[derive(Default)]
struct Helpers(FxHashMap<Helper, FunctionId>);

/// `reverse_rows`: the target's window y is not the source's.
pub(super) fn run(program: &mut Program, reverse_rows: bool) {
    let adapted = |variable| is_reversed_depth(variable).is_some_and(|depth| depth || reverse_rows);
    if !program.variables.iter().any(|(_, variable)| adapted(variable)) {
        return;
    }
    let mut helpers = Helpers::default();
    program.edit_exprs(|program, expr| {
        helpers.shorten_red(expr);
        let Some((op, ty, texture)) = texture_use(expr) else { return };
        let Some(reversed_depth) = is_reversed_depth(&program[texture]) else { return };
        if reverse_rows {
            helpers.reverse_rows(program, expr, op, ty);
        }
        if reversed_depth && expr.ty == Type::VEC4 {
            *expr = match op {
                TextureOp::Gather { .. } => Expr::float(1.0) - expr.take(),
                _ => helpers.call(program, Helper::Depth, vec![expr.take()]),
            };
        }
    });
    super::edit::drop_unreached_functions(program);
}

/// `None` unless it is a render target.
fn is_reversed_depth(variable: &Variable) -> Option<bool> {
    match variable.storage.resource()?.feed.content {
        TextureContent::Target { reversed, .. } => Some(reversed),
        _ => None,
    }
}

impl Helpers {
    fn reverse_rows(
        &mut self,
        program: &mut Program,
        call: &mut Expr,
        op: TextureOp,
        ty: TextureType,
    ) {
        let is_cube = ty.dimension == Dimension::Cube;
        edit_texture_call(call, |arguments| {
            let Some(at) = arguments.coordinate.take() else { return };
            let (helper, operands) = match op {
                _ if is_cube => (Helper::Cube(at.ty), vec![at]),
                TextureOp::Fetch { .. } => {
                    let level = arguments.level.clone().filter(|_| !ty.multisampled);
                    let size = texture_size(arguments.texture.clone(), ty, level);
                    (Helper::Fetch(at.ty), vec![at, size.component(1)])
                }
                _ => {
                    let projected = matches!(op, TextureOp::Sample { projected: true, .. });
                    (Helper::Sample { ty: at.ty, projected }, vec![at])
                }
            };
            arguments.coordinate = Some(self.call(program, helper, operands));
            let steps = arguments.gradients.iter_mut().flatten().chain(&mut arguments.offset);
            for step in steps.filter(|_| !is_cube) {
                let signs = vector_like(step.ty, [1, -1, 1, 1]);
                *step = step.take() * signs;
            }
        });
        if matches!(op, TextureOp::Gather { .. }) {
            *call = call.take().swizzle(Swizzle::new(&[3, 2, 1, 0]));
        }
    }

    /// `reverse_depth(texel).r` is `1.0 - texel.r`.
    fn shorten_red(&self, expr: &mut Expr) {
        if let ExprKind::Swizzle(base, swizzle) = &mut expr.kind
            && swizzle.components() == [0]
            && let ExprKind::Call(function, arguments) = &mut base.kind
            && self.0.get(&Helper::Depth) == Some(function)
        {
            *expr = Expr::float(1.0) - arguments[0].take().swizzle(*swizzle);
        }
    }

    fn call(&mut self, program: &mut Program, helper: Helper, arguments: Vec<Expr>) -> Expr {
        let function = *self.0.entry(helper).or_insert_with(|| define(program, helper));
        program.call(function, arguments)
    }
}

fn define(program: &mut Program, helper: Helper) -> FunctionId {
    const ROWS: &str = "Render targets hold their rows in the opposite order to the source's.";
    match helper {
        Helper::Sample { ty, projected } => {
            formula(program, "flip_v", ROWS, [("uv", ty)], |[uv]| {
                let last = ty.width().unwrap_or(2) - 1;
                let one = if projected { uv.clone().component(last) } else { Expr::float(1.0) };
                with_y(&uv, one - uv.clone().component(1))
            })
        }
        Helper::Fetch(ty) => {
            let parameters = [("texel", ty), ("height", Type::INT)];
            formula(program, "flip_row", ROWS, parameters, |[texel, height]| {
                with_y(&texel, height - Expr::int(1) - texel.clone().component(1))
            })
        }
        Helper::Cube(ty) => {
            formula(program, "flip_face", ROWS, [("direction", ty)], |[direction]| {
                let [x, y, z] =
                    [0, 1, 2].map(|i| direction.clone().component(i).apply(Builtin::Abs, []));
                let points_along_y = y.binary(BinaryOp::Greater, x.apply(Builtin::Max, [z]));
                let signs = [[1, 1, -1, 1], [1, -1, 1, 1]].map(|signs| vector_like(ty, signs));
                let [along_y, across] = signs;
                direction * points_along_y.conditional(along_y, across)
            })
        }
        Helper::Depth => {
            let why = "The source expects 1 at the near plane and 0 at the far plane.";
            formula(program, "reverse_depth", why, [("texel", Type::VEC4)], |[texel]| {
                let red = Expr::float(1.0) - texel.clone().component(0);
                Expr::construct(
                    Type::Vector(Scalar::Float, 4),
                    vec![red, texel.swizzle(Swizzle::new(&[1, 2, 3]))],
                )
            })
        }
    }
}

fn with_y(vector: &Expr, y: Expr) -> Expr {
    let rest = &[2, 3][..usize::from(vector.ty.width().unwrap_or(2)) - 2];
    let rest = (!rest.is_empty()).then(|| vector.clone().swizzle(Swizzle::new(rest)));
    Expr::construct(vector.ty, [vector.clone().component(0), y].into_iter().chain(rest).collect())
}
