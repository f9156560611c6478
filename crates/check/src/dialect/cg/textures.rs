//! Cg's texture functions.
//!
//! A call decides what its sampler is: a bare `sampler` takes the call's dimension, and a coordinate with
//! a spare component makes it a shadow sampler. The call's argument gets that type here, and linking
//! carries it back to the variable.

use std::ops::Range;

use shaderport_ir::{
    Dimension, Expr, ExprKind, Level, Scalar, Swizzle, TextureOp, TextureType, Type,
};
use shaderport_syntax::ast;

use super::types::texture_shape;
use crate::Checker;
use crate::dialect::glsl::as_luminance;
use crate::expr::after;
use crate::fault::Checked;
use crate::types::{Flavor, Typed};

/// A call in GLSL's terms.
struct Plan {
    op: TextureOp,
    shadow: bool,
    /// What follows the sampler.
    arguments: Vec<Expr>,
    setup: Option<Expr>,
}

impl Checker<'_> {
    /// `None` unless this is a texture function that takes these arguments.
    pub(super) fn cg_texture_call(
        &mut self,
        name: &ast::Ident,
        arguments: &[Typed],
    ) -> Option<Checked<Typed>> {
        let (width, flavor, rest) = result_prefix(&name.name)?;
        let (named, variant) = texture_shape(rest)?;
        let [sampler, given @ ..] = arguments else { return None };
        let Type::Texture(declared) = sampler.expr.ty else { return None };
        let agrees = (declared.dimension, declared.arrayed) == (named.dimension, named.arrayed);
        if (!agrees && sampler.flavor != Flavor::AnySampler)
            || given.iter().any(|value| value.expr.ty.width().is_none())
        {
            return None;
        }
        let given: Vec<Expr> = given.iter().map(|value| value.expr.clone()).collect();
        let plan = self.plan(named, variant, given)?;
        let texture = TextureType { shadow: plan.shadow, texel: declared.texel, ..named };
        let sampler = Expr { ty: Type::Texture(texture), ..sampler.expr.clone() };
        let passed: Vec<Typed> =
            std::iter::once(sampler).chain(plan.arguments).map(Typed::from).collect();
        Some(self.texture_call(plan.op, &passed)?.map(|call| {
            let expr = match (plan.op, call.ty.width()) {
                (TextureOp::Size, Some(size @ 1..3)) => {
                    let padding = vec![Expr::int(0); usize::from(3 - size)];
                    Expr::construct(
                        Type::Vector(Scalar::Int, 3),
                        std::iter::once(call).chain(padding).collect(),
                    )
                }
                (TextureOp::Size, _) => call,
                _ if plan.shadow && width == 1 => call,
                _ if plan.shadow => as_luminance(call).truncate(width),
                _ => call.truncate(width),
            };
            Typed { expr: after(plan.setup, expr), flavor }
        }))
    }

    fn plan(&mut self, texture: TextureType, variant: &str, mut given: Vec<Expr>) -> Option<Plan> {
        let size = texture.dimension.coordinates() + u8::from(texture.arrayed);
        let sample = |projected, level, offset| TextureOp::Sample { projected, level, offset };
        let plain = |op, arguments| Some(Plan { op, shadow: false, arguments, setup: None });
        let has_levels = !matches!(texture.dimension, Dimension::Rectangle | Dimension::Buffer);
        let (count, width) = (given.len(), given.first()?.ty.width()?);
        match (variant, count) {
            ("size", 1) => plain(TextureOp::Size, if has_levels { given } else { Vec::new() }),
            ("", 1) if texture.dimension == Dimension::Buffer => {
                plain(TextureOp::Fetch { offset: false }, given)
            }
            ("" | "proj", 1..=4) => {
                let projected = variant == "proj";
                let level = if count > 2 { Level::Gradient } else { Level::Automatic };
                let spare = width.saturating_sub(size + u8::from(projected));
                let compares = texture.dimension != Dimension::D3 && spare > 0;
                let is_short = 1 < width && width < size + u8::from(projected);
                if is_short || spare > 1 && compares {
                    return None;
                }
                let coordinate = given[0].take().convert(Scalar::Float);
                let coordinate = if compares {
                    coordinate
                } else {
                    self.cast(coordinate, Type::vector(Scalar::Float, size + u8::from(projected)))
                };
                let (setup, divided) =
                    self.as_glsl_packs(coordinate, texture, projected, compares, &mut given[0]);
                Some(Plan {
                    op: sample(projected && !divided, level, count % 2 == 0),
                    shadow: compares,
                    arguments: given,
                    setup,
                })
            }
            ("lod" | "bias" | "fetch" | "cmplod" | "cmpbias", 1 | 2)
                if width == 4 || width == 1 =>
            {
                let offset = given.drain(1..).next();
                let (variant, shadow) =
                    variant.strip_prefix("cmp").map_or((variant, false), |rest| (rest, true));
                let size = if shadow { 3 } else { size };
                let (setup, [coordinate, level]) =
                    self.split(given.pop()?.splat(4), [0..size.min(3), 3..4]);
                let (op, arguments) = match variant {
                    "fetch" => (
                        TextureOp::Fetch { offset: offset.is_some() },
                        [has_levels.then_some(level), offset],
                    ),
                    _ if !has_levels => {
                        (sample(false, Level::Automatic, offset.is_some()), [None, offset])
                    }
                    "lod" => (sample(false, Level::Exact, offset.is_some()), [Some(level), offset]),
                    _ => (sample(false, Level::Bias, offset.is_some()), [offset, Some(level)]),
                };
                let arguments =
                    std::iter::once(coordinate).chain(arguments.into_iter().flatten()).collect();
                Some(Plan { op, shadow, arguments, setup })
            }
            _ => None,
        }
    }

    /// Writes the coordinate that GLSL expects to `packed`. Returns what must run first, and whether the
    /// projection has been done already.
    fn as_glsl_packs(
        &mut self,
        coordinate: Expr,
        texture: TextureType,
        projected: bool,
        compares: bool,
        packed: &mut Expr,
    ) -> (Option<Expr>, bool) {
        let width = coordinate.ty.width().unwrap_or(1);
        if projected && texture.dimension == Dimension::Cube {
            let (setup, [direction, divisor]) = self.split(coordinate, [0..3, 3..4]);
            *packed = direction / divisor;
            return (setup, true);
        }
        if compares && texture.dimension == Dimension::D1 && !texture.arrayed {
            let (setup, [position, rest]) = self.split(coordinate, [0..1, 1..width]);
            *packed = Expr::construct(
                Type::Vector(Scalar::Float, width + 1),
                vec![position, Expr::float(0.0), rest],
            );
            return (setup, false);
        }
        *packed = coordinate;
        (None, false)
    }

    /// Runs of a vector's components; straight from its parts, where it is a constructor that has them.
    fn split(&mut self, vector: Expr, runs: [Range<u8>; 2]) -> (Option<Expr>, [Expr; 2]) {
        if !vector.has_effects(&|_| true)
            && let [Some(first), Some(second)] =
                runs.clone().map(|run| constructed_run(&vector, run))
        {
            return (None, [first, second]);
        }
        let once = self.reusable(vector, "coordinate");
        (
            once.setup,
            runs.map(|run| once.value.clone().swizzle(Swizzle::new(&run.collect::<Vec<_>>()))),
        )
    }
}

fn constructed_run(vector: &Expr, run: Range<u8>) -> Option<Expr> {
    let ExprKind::Construct(parts) = &vector.kind else { return None };
    let (mut start, mut inside) = (0, Vec::new());
    for part in parts {
        let end = start + part.ty.width()?;
        if run.start <= start && end <= run.end {
            inside.push(part.clone());
        }
        start = end;
    }
    let ty = Type::vector(vector.ty.scalar()?, run.end - run.start);
    let filled =
        inside.iter().filter_map(|part| part.ty.width()).sum::<u8>() == run.end - run.start;
    filled.then(
        || if inside.len() == 1 { inside.swap_remove(0) } else { Expr::construct(ty, inside) },
    )
}

pub(super) fn is_texture_function(name: &str) -> bool {
    let variant = result_prefix(name).and_then(|(.., rest)| texture_shape(rest));
    let known = ["", "proj", "lod", "bias", "fetch", "size", "cmplod", "cmpbias"];
    variant.is_some_and(|(_, variant)| known.contains(&variant))
}

/// Reads `tex`, or an old form such as `h3tex` that states the result; gives back the rest of the name.
fn result_prefix(name: &str) -> Option<(u8, Flavor, &str)> {
    let (prefix, rest) = name.split_once("tex")?;
    let (width, flavor) = match *prefix.as_bytes() {
        [] => (4, Flavor::Plain),
        [b'f', width @ b'1'..=b'4'] => (width - b'0', Flavor::Plain),
        [b'h', width @ b'1'..=b'4'] => (width - b'0', Flavor::Half),
        [b'x', width @ b'1'..=b'4'] => (width - b'0', Flavor::Fixed),
        _ => return None,
    };
    Some((width, flavor, rest))
}
