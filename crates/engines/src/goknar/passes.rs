//! Links a material's code with the base shader, once for each pass.

use shaderport_check::{Checker, Dialect, ModuleId, Settings};
use shaderport_ir::host::{GoknarLight, GoknarValue};
use shaderport_ir::{
    Blend, BlendFactor, Compare, Depth, EntryPoint, Face, Number, Pass, Program, RenderState, Role,
    Stage,
};
use shaderport_source::Failed;
use shaderport_syntax::ast;

use super::feeds;
use super::file::{BlendModel, Material};
use super::names::Names;
use super::snippets::{Code, FRAGMENT_HOOK, VERTEX_HOOK};
use crate::glsl::merge::{self, Boundary};
use crate::job::Job;
use crate::link;

/// Each pass's name and role, and its entry functions in the base shader.
const PASSES: [(&str, Role, [&str; 2]); 5] = [
    ("", Role::Color, ["meshVertex", "forwardFragment"]),
    ("geometry", Role::GeometryBuffer, ["meshVertex", "geometryFragment"]),
    ("lighting", Role::DeferredLighting, ["screenVertex", "lightingFragment"]),
    ("shadow", Role::Shadow, ["meshVertex", "shadowFragment"]),
    ("point_shadow", Role::PointShadow, ["pointShadowVertex", "pointShadowFragment"]),
];

pub(super) fn build(
    job: &mut Job,
    base: &ast::Unit,
    material: &Material,
    code: &Code,
) -> Result<Vec<Pass>, Failed> {
    let pass = |(name, role, entries): (&str, Role, [&str; 2])| {
        let program = program(
            job,
            base,
            material,
            (role != Role::DeferredLighting).then_some(code),
            entries,
        )?;
        let writes = match role {
            Role::GeometryBuffer => GoknarValue::GEOMETRY_TARGETS.map(String::from).into(),
            Role::Shadow | Role::PointShadow => Vec::new(),
            _ => vec![Pass::COLOR_TARGET.into()],
        };
        Ok(Pass {
            name: name.into(),
            role,
            state: state(role, material),
            writes,
            ..Pass::new(program)
        })
    };
    PASSES.into_iter().map(pass).collect()
}

/// `code` is `None` for the pass that is the same for every material.
fn program(
    job: &mut Job,
    base: &ast::Unit,
    material: &Material,
    code: Option<&Code>,
    entries: [&str; 2],
) -> Result<Program, Failed> {
    let (whole_file, is_skinned) = (job.start(), material.bone_count() > 0);
    let [vertex, fragment] =
        [Stage::Vertex, Stage::Fragment].map(|stage| Names { stage, is_skinned });
    let mut checker = Checker::new(&mut job.diagnostics);
    let engine = checker.add(base, Settings::template(Dialect::Glsl));
    define_constants(&mut checker, engine, material, code);
    let (mut parameters, mut boundary) = (Vec::new(), None);
    if let Some(code) = code {
        parameters = feeds::parameters(&mut checker, engine, material)?;
        let first = add_stage(&mut checker, engine, &code.vertex, &vertex);
        boundary = Some(Boundary::after(checker.program()));
        add_stage(&mut checker, engine, &code.fragment, &fragment).and(first)?;
    }
    let mut entry_points = Vec::new();
    for (stage, name) in [Stage::Vertex, Stage::Fragment].into_iter().zip(entries) {
        entry_points.extend(
            checker.function(engine, name)?.map(|function| EntryPoint::new(stage, function)),
        );
    }
    let mut program = Program { entry_points, ..checker.finish()? };
    if let Some(boundary) = boundary {
        merge::stages(&mut program, boundary, false, &mut job.diagnostics)?;
    }
    feeds::connect(&mut program, material);
    // They are the material's, so every pass keeps them all and one buffer serves them.
    parameters.into_iter().for_each(|id| program[id].span = whole_file);
    link::finish(&mut program, &mut job.diagnostics)?;
    Ok(program)
}

fn define_constants(
    checker: &mut Checker,
    engine: ModuleId,
    material: &Material,
    code: Option<&Code>,
) {
    for kind in GoknarLight::ALL {
        checker.define(
            engine,
            &format!("{}_LIMIT", kind.name().to_uppercase()),
            Number::Int(kind.limit() as i32),
        );
    }
    checker.define(engine, "BONE_COUNT", Number::Int(material.bone_count() as i32));
    let flags =
        [("SKINNED", material.bone_count() > 0), ("MASKED", material.blend == BlendModel::Masked)];
    for (name, value) in flags.iter().chain(code.iter().flat_map(|code| &code.results)) {
        checker.define(engine, name, Number::Bool(*value));
    }
}

fn add_stage<'a>(
    checker: &mut Checker<'a>,
    engine: ModuleId,
    unit: &'a ast::Unit,
    names: &'a Names,
) -> Result<(), Failed> {
    let settings = Settings {
        stage: Some(names.stage),
        outer: Some((engine, names)),
        ..Settings::new(Dialect::Glsl)
    };
    let module = checker.add(unit, settings);
    let (hook, flag) = match names.stage {
        Stage::Vertex => (VERTEX_HOOK, "HAS_VERTEX_SLOTS"),
        _ => (FRAGMENT_HOOK, "HAS_FRAGMENT_SLOTS"),
    };
    let slots = checker.function(module, hook)?;
    checker.define(engine, flag, Number::Bool(slots.is_some()));
    slots.into_iter().for_each(|slots| checker.hook(engine, hook, slots));
    Ok(())
}

fn state(role: Role, material: &Material) -> RenderState {
    let blends = role == Role::Color && material.blend == BlendModel::Transparent;
    let culls = matches!(role, Role::Color | Role::GeometryBuffer) && !material.two_sided;
    RenderState {
        blend: blends
            .then_some(Blend::adding(BlendFactor::SourceAlpha, BlendFactor::OneMinusSourceAlpha)),
        cull: culls.then_some(Face::Back),
        depth: (role != Role::DeferredLighting)
            .then_some(Depth { compare: Compare::LessEqual, write: !blends }),
        ..RenderState::default()
    }
}
