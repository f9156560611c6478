//! Calls of the built-in functions that a table describes.

mod signatures;
mod texture;

use shaderport_ir::{BinaryOp, Builtin, Direction, Expr, Scalar, Storage, Type, UnaryOp};
use shaderport_source::Span;

use crate::Checker;
use crate::call::{Callee, Candidate, Copies};
use crate::fault::{Checked, fail};
use crate::types::{Flavor, Typed};

/// Those that every language has, for "did you mean".
pub(crate) const COMMON_FUNCTIONS: &str = "abs acos all any asin atan ceil clamp cos cross degrees determinant \
    distance dot exp exp2 floor fwidth length log log2 max min normalize pow radians reflect refract round sign \
    sin smoothstep sqrt step tan transpose trunc";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operation {
    Call(Builtin),
    /// `lessThan` and its kin.
    Compare(BinaryOp),
    Not,
    Bitcast {
        from: Scalar,
        to: Scalar,
    },
    MulExtended(Scalar),
    /// Cg's `round`.
    RoundHalfUp,
    Log10,
}

/// What one name stands for. `mix` needs two.
pub(crate) type Operations = [Option<Operation>; 2];

/// An operation with its types.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Instance {
    pub operation: Operation,
    /// As many as there are arguments, then `Void`.
    pub parameters: [Type; 4],
    pub result: Type,
}

impl Operation {
    fn direction(self, position: usize) -> Direction {
        let builtin = match self {
            Self::Call(builtin) => builtin,
            Self::MulExtended(_) => Builtin::MulExtended,
            _ => return Direction::In,
        };
        match builtin {
            _ if !builtin.outputs().contains(&position) => Direction::In,
            Builtin::Atomic(_) => Direction::InOut,
            _ => Direction::Out,
        }
    }
}

impl Checker<'_> {
    pub(crate) fn builtin_candidate(
        &self,
        instance: Instance,
        arguments: &[Typed],
    ) -> Option<Candidate> {
        let rank = |(position, argument): (usize, &Typed)| {
            let parameter = self.builtin_parameter(instance.parameters[position], argument);
            self.argument_rank(argument, parameter, instance.operation.direction(position))
        };
        let ranks = arguments.iter().enumerate().map(rank).collect::<Option<_>>()?;
        Some(Candidate { callee: Callee::Builtin(instance), ranks })
    }

    pub(crate) fn call_builtin(
        &mut self,
        instance: Instance,
        arguments: Vec<Typed>,
        span: Span,
    ) -> Checked<Typed> {
        let Instance { operation, parameters, result } = instance;
        let flavor = if result.scalar() == Some(Scalar::Float) {
            precision(&arguments)
        } else {
            Flavor::Plain
        };
        let mut copies = Copies::default();
        let mut passed = Vec::with_capacity(arguments.len());
        for (position, argument) in arguments.into_iter().enumerate() {
            passed.push(self.pass(
                argument,
                parameters[position],
                operation.direction(position),
                &mut copies,
            )?);
        }
        let call = match operation {
            Operation::Call(Builtin::Atomic(_)) if !self.is_shared(&passed[0]) => {
                return fail(
                    passed[0].span,
                    "an atomic function needs a `buffer` or `shared` variable",
                );
            }
            Operation::Call(builtin) => Expr::builtin(builtin, passed, result),
            Operation::Bitcast { .. } => Expr::builtin(Builtin::Bitcast, passed, result),
            Operation::MulExtended(_) => Expr::builtin(Builtin::MulExtended, passed, result),
            Operation::Compare(op) => passed[0].take().binary(op, passed[1].take()),
            Operation::Not => passed[0].take().unary(UnaryOp::Not),
            Operation::RoundHalfUp => {
                (passed[0].take() + Expr::float(0.5)).apply(Builtin::Floor, [])
            }
            Operation::Log10 => {
                passed[0].take().apply(Builtin::Log2, []) * Expr::float(std::f32::consts::LOG10_2)
            }
        };
        if matches!(operation, Operation::Call(builtin) if builtin.has_effects()) {
            self.context.can_hoist = false;
        }
        Ok(Typed { expr: self.with_copies(call.at(span), copies)?, flavor })
    }

    fn is_shared(&self, place: &Expr) -> bool {
        place.root().is_some_and(|id| {
            matches!(self.program[id].storage, Storage::Uniform(_) | Storage::Workgroup)
        })
    }
}

/// The precision of what is computed from these values: the highest among those that are not literals.
pub(crate) fn precision<'t>(values: impl IntoIterator<Item = &'t Typed>) -> Flavor {
    let floats = values.into_iter().filter(|value| value.expr.ty.scalar() == Some(Scalar::Float));
    let heights = floats.filter_map(|value| match value.flavor {
        Flavor::Literal => None,
        Flavor::Fixed => Some(0),
        Flavor::Half => Some(1),
        _ => Some(2),
    });
    [Flavor::Fixed, Flavor::Half, Flavor::Plain][heights.max().unwrap_or(2)]
}
