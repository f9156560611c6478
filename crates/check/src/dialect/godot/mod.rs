//! Godot 4 and Godot 3: GLSL's types and functions, less many, and almost no conversions.

use shaderport_ir::{Builtin, Program, Scalar, Storage, Type, UnaryOp, evaluate};
use shaderport_syntax::ast::{self, Qualifier};

use super::glsl;
use crate::builtins::{Instance, Operation};
use crate::call::{Callee, Candidate};
use crate::convert::{Rank, Site};
use crate::fault::{Checked, fail};
use crate::globals::Global;
use crate::types::{Flavor, Typed};
use crate::{Checker, Declared, Dialect};

pub(super) fn builtin_type(name: &str, dialect: Dialect) -> Option<Type> {
    let ty = glsl::plain_type(name)?;
    let exists = match ty {
        Type::Matrix { .. } => !name.contains('x'),
        Type::Texture(_) | Type::Sampler { .. } => match name {
            "samplerCube" | "samplerExternalOES" => true,
            "samplerCubeArray" => dialect == Dialect::Godot4,
            _ => matches!(
                name.trim_start_matches(['i', 'u']),
                "sampler2D" | "sampler2DArray" | "sampler3D"
            ),
        },
        _ => true,
    };
    exists.then_some(ty)
}

/// Only a bare integer converts, and only as an argument.
pub(super) fn rank(program: &Program, value: &Typed, to: Type, site: Site) -> Option<Rank> {
    if site != Site::Argument || value.flavor != Flavor::Literal {
        return None;
    }
    match (value.expr.ty, to) {
        (Type::INT | Type::UINT, Type::FLOAT) => Some(Rank::Promotion),
        (Type::INT | Type::UINT, Type::INT | Type::UINT) => {
            let number = evaluate(program, &value.expr)?[0].to_f64();
            (0.0..=i32::MAX.into()).contains(&number).then_some(Rank::Conversion)
        }
        _ => None,
    }
}

/// The first built-in overload that fits wins, so `max(7, 2)` is a float. It also wins over a Godot 3
/// shader's own function of that name.
pub(super) fn narrow(mut candidates: Vec<Candidate>) -> Vec<Candidate> {
    match candidates.iter().position(|candidate| matches!(candidate.callee, Callee::Builtin(_))) {
        Some(first) => vec![candidates.swap_remove(first)],
        None => candidates,
    }
}

impl Dialect {
    /// Whether this version of Godot has a built-in function of that name.
    pub fn has_godot_function(self, name: &str) -> bool {
        has_function(name, self)
            && (name.starts_with("tex")
                || (1..=4).any(|count| glsl::functions(name, count).is_some()))
    }
}

pub(super) fn has_function(name: &str, dialect: Dialect) -> bool {
    let only_in_4 = name.contains("pack")
        || name.starts_with("bit")
        || name.ends_with("Coarse")
        || name.ends_with("Fine")
        || matches!(
            name,
            "fma"
                | "findLSB"
                | "findMSB"
                | "uaddCarry"
                | "usubBorrow"
                | "umulExtended"
                | "imulExtended"
                | "ldexp"
                | "frexp"
        )
        || matches!(
            name,
            "textureGather" | "textureProjGrad" | "textureQueryLod" | "textureQueryLevels"
        );
    let in_neither = name.starts_with("atomic")
        || name.contains("arrier")
        || name.starts_with("image")
        || name.starts_with("shadow")
        || (name.starts_with("tex")
            && !matches!(
                name,
                "texture"
                    | "textureLod"
                    | "textureProj"
                    | "textureProjLod"
                    | "textureGrad"
                    | "textureSize"
                    | "texelFetch"
            ));
    if only_in_4 { dialect == Dialect::Godot4 } else { !in_neither }
}

pub(super) fn offers(instance: &Instance, dialect: Dialect) -> bool {
    let (first, is_4) = (instance.parameters[0], dialect == Dialect::Godot4);
    let Operation::Call(builtin) = instance.operation else { return true };
    match builtin {
        Builtin::Select => matches!(first, Type::Vector(Scalar::Float, _)),
        Builtin::Length | Builtin::Distance | Builtin::Dot | Builtin::Normalize => {
            is_4 || !first.is_scalar()
        }
        Builtin::Reflect | Builtin::Refract => first == Type::VEC3 || (is_4 && !first.is_scalar()),
        Builtin::FaceForward => !first.is_scalar(),
        Builtin::OuterProduct => first == instance.parameters[1],
        _ => true,
    }
}

pub(super) fn allows_unary(op: UnaryOp, ty: Type) -> bool {
    op != UnaryOp::Negate || !ty.is_matrix()
}

/// What Godot refuses of what GLSL allows.
pub(super) fn allows_binary(op: ast::BinaryOp, left: Type, right: Type, _dialect: Dialect) -> bool {
    use ast::BinaryOp::*;
    match op {
        Equal | NotEqual => !matches!(left, Type::Array(_)),
        ShiftLeft | ShiftRight => left.scalar() == right.scalar(),
        Remainder => !left.is_scalar() || right.is_scalar(),
        _ => true,
    }
}

pub(super) fn allows_constructor(program: &Program, ty: Type, arguments: &[Typed]) -> bool {
    let fits = |argument: &Typed, wanted: Type| {
        argument.expr.ty == wanted || rank(program, argument, wanted, Site::Argument).is_some()
    };
    match (ty, arguments) {
        (Type::Matrix { .. }, [only]) => only.expr.ty.is_matrix() || fits(only, Type::FLOAT),
        (Type::Matrix { rows, .. }, columns) => {
            columns.iter().all(|column| column.expr.ty == Type::Vector(Scalar::Float, rows))
        }
        (_, [only]) if only.expr.ty.width() == ty.width() => true,
        (Type::Vector(scalar, width), parts) => {
            let widths: Option<Vec<u8>> = parts.iter().map(|part| part.expr.ty.width()).collect();
            widths.is_some_and(|widths| {
                widths == [1]
                    || widths.iter().map(|part| u32::from(*part)).sum::<u32>() == width.into()
            }) && parts.iter().all(|part| fits(part, part.expr.ty.with_scalar(scalar)))
        }
        _ => false,
    }
}

/// Godot 3 hands the driver six significant digits of each number.
pub(super) fn as_godot3_prints(value: f32) -> f32 {
    format!("{value:.5e}").parse().unwrap_or(value)
}

impl<'a> Checker<'a> {
    pub(super) fn godot_global(&mut self, declared: Declared<'a>, ty: Type) -> Checked<Global> {
        let qualifiers = declared.qualifiers;
        Ok(if qualifiers.has(Qualifier::Uniform) {
            Global::Uniform
        } else if self.program.types.contains(ty, &Type::is_opaque) {
            return fail(
                declared.declarator.name.span,
                "a sampler must be a uniform or a parameter",
            );
        } else if qualifiers.has(Qualifier::Varying) {
            Global::Other(Storage::Varying(self.varying(&[qualifiers], None, ty)))
        } else {
            Global::Other(Storage::Constant)
        })
    }
}
