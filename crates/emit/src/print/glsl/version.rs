//! The lowest version of GLSL that a program needs.

use shaderport_ir::{
    Access, BufferKind, Builtin, Dimension, Expr, ExprKind, ImageFormat, Interpolation, Level,
    Precision, Program, Sampling, Stage, Storage, SystemValue, TextureClass, TextureOp,
    TextureType, Type, Usage, Variable, evaluate,
};
use shaderport_source::{Diagnostics, Failed, Span};

use crate::GlslVersion;
use crate::rewrite::texture_use;

/// Something that the lowest versions lack, with the first desktop and ES versions that have it.
#[derive(Clone, Copy)]
struct Need(&'static str, u16, u16);

const NEVER: u16 = u16::MAX;

impl GlslVersion {
    pub(super) fn is_at_least(self, desktop: u16, es: u16) -> bool {
        self.number >= if self.es { es } else { desktop }
    }
}

/// Both stages get one version, as ES links no others.
pub(super) fn choose(
    program: &Program,
    usage: &Usage,
    es: bool,
    asked: Option<GlslVersion>,
    diagnostics: &mut Diagnostics,
) -> Result<GlslVersion, Failed> {
    let mut version = asked.unwrap_or(GlslVersion { number: if es { 300 } else { 330 }, es });
    let mut status = Ok(());
    let mut require = |span: Span, need: Option<Need>| {
        let Some(Need(what, desktop, embedded)) = need else { return };
        let number = if es { embedded } else { desktop };
        if number == NEVER {
            let profile = if es { "GLSL ES" } else { "GLSL" };
            status = Err(diagnostics.error(span, format!("{profile} cannot express {what}")));
        } else if asked.is_some() && number > version.number {
            let needed = GlslVersion { number, es };
            status = Err(diagnostics.error(
                span,
                format!("GLSL {version} cannot express {what}, which needs {needed}"),
            ));
        } else {
            version.number = version.number.max(number);
        }
    };
    for entry in &program.entry_points {
        let span = program[entry.function].span;
        require(
            span,
            (entry.stage == Stage::Compute).then_some(Need("a compute shader", 430, 310)),
        );
        require(span, entry.early_depth_test.then_some(Need("`early_fragment_tests`", 420, 310)));
    }
    for (_, buffer) in program.buffers.iter() {
        require(
            buffer.span,
            matches!(buffer.kind, BufferKind::Storage(_)).then_some(Need(
                "a storage buffer",
                430,
                310,
            )),
        );
    }
    for (id, variable) in program.variables.iter() {
        require(
            variable.span,
            declaration(program, variable).filter(|_| usage.uses(id) || variable.span.is_users()),
        );
    }
    for &function in &usage.functions {
        program[function]
            .body
            .walk_exprs(&mut |expr| require(expr.span, expression(program, expr)));
    }
    status.map(|()| version)
}

fn declaration(program: &Program, variable: &Variable) -> Option<Need> {
    let is_nested =
        |ty| matches!(ty, Type::Array(id) if matches!(program.types[id].element, Type::Array(_)));
    Some(match (&variable.storage, variable.ty) {
        (_, Type::Texture(ty)) => return texture(ty),
        (_, ty) if program.types.contains(ty, &is_nested) => Need("an array of arrays", 430, 310),
        (Storage::Varying(it), _) if it.interpolation == Interpolation::Linear => {
            Need("`noperspective`", 330, NEVER)
        }
        (Storage::Varying(it), _) if it.sampling == Sampling::Sample => {
            Need("`sample` interpolation", 400, 320)
        }
        (Storage::System(SystemValue::SampleIndex), _) => Need("`gl_SampleID`", 400, 320),
        (Storage::System(SystemValue::PrimitiveIndex), _) => Need("`gl_PrimitiveID`", 330, 320),
        (Storage::System(SystemValue::ViewIndex), _) => Need("`gl_ViewIndex`", NEVER, NEVER),
        _ => return None,
    })
}

fn texture(ty: TextureType) -> Option<Need> {
    use ImageFormat::*;
    let is_late_shape = ty.dimension == Dimension::Buffer
        || ty.arrayed && (ty.multisampled || ty.dimension == Dimension::Cube);
    Some(match ty.class {
        TextureClass::Storage { format, access } => {
            let is_one_word = matches!(format, Some(R32Float | R32Sint | R32Uint));
            let is_in_es = is_one_word
                || matches!(
                    format,
                    Some(
                        Rgba32Float
                            | Rgba16Float
                            | Rgba8Unorm
                            | Rgba8Snorm
                            | Rgba32Sint
                            | Rgba16Sint
                            | Rgba8Sint
                            | Rgba32Uint
                            | Rgba16Uint
                            | Rgba8Uint
                    )
                );
            match () {
                () if !is_in_es || ty.multisampled => Need("an image of this format", 420, NEVER),
                () if access == Access::ReadWrite && !is_one_word => {
                    Need("an image of this format that is both read and written", 420, NEVER)
                }
                () => Need("an image", 420, if is_late_shape { 320 } else { 310 }),
            }
        }
        _ if ty.dimension == Dimension::Cube && ty.arrayed => {
            Need("an array of cube maps", 400, 320)
        }
        _ if is_late_shape => Need("this kind of texture", 330, 320),
        _ if ty.multisampled => Need("a multisampled texture", 330, 310),
        _ => return None,
    })
}

fn expression(program: &Program, expr: &Expr) -> Option<Need> {
    use Builtin::*;
    let ExprKind::Builtin(builtin, arguments) = &expr.kind else { return None };
    let (desktop, es) = match builtin {
        PackUnorm2x16 | UnpackUnorm2x16 => (400, 300),
        PackSnorm2x16 | UnpackSnorm2x16 | PackHalf2x16 | UnpackHalf2x16 => (420, 300),
        PackUnorm4x8 | PackSnorm4x8 | UnpackUnorm4x8 | UnpackSnorm4x8 | Frexp | Ldexp => (400, 310),
        BitfieldExtract | BitfieldInsert | BitfieldReverse | BitCount | FindLsb | FindMsb => {
            (400, 310)
        }
        AddCarry | SubBorrow | MulExtended => (400, 310),
        Fma => (400, 300),
        Derivative(_, Precision::Coarse | Precision::Fine) => (450, 300),
        Barrier(_) => (430, 310),
        Texture(_) => return texture_call(program, expr, arguments),
        _ => return None,
    };
    Some(Need(builtin.glsl_name().unwrap_or("extended multiplication"), desktop, es))
}

fn texture_call(program: &Program, call: &Expr, arguments: &[Expr]) -> Option<Need> {
    let (op, ty, _) = texture_use(call)?;
    Some(match op {
        TextureOp::Gather { .. } => {
            let offset = op.arguments(ty, arguments)?.offset;
            let varies = offset.is_some_and(|offset| evaluate(program, offset).is_none());
            Need("`textureGather`", 400, if varies { 320 } else { 310 })
        }
        TextureOp::Sample { level: Level::Exact, .. }
            if ty.shadow && (ty.arrayed || ty.dimension == Dimension::Cube) =>
        {
            Need("a depth comparison at a chosen level of a cube or array", NEVER, NEVER)
        }
        TextureOp::Sample { level: Level::Automatic, offset: true, .. }
            if ty.shadow && ty.arrayed =>
        {
            Need("`textureOffset` on an array of shadow maps", 430, NEVER)
        }
        TextureOp::Size if matches!(ty.class, TextureClass::Storage { .. }) => {
            Need("`imageSize`", 430, 310)
        }
        TextureOp::Levels => Need("`textureQueryLevels`", 430, NEVER),
        TextureOp::Samples => Need("`textureSamples`", 450, NEVER),
        TextureOp::QueryLod => Need("`textureQueryLod`", 400, NEVER),
        TextureOp::Atomic(_) => Need("an atomic operation on an image", 420, 320),
        _ => return None,
    })
}
