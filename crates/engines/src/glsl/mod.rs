//! GLSL: one stage, or a vertex and a fragment stage linked into one program.

mod attributes;
mod compatibility;
mod inputs;
pub(crate) mod merge;
pub(crate) mod original;
mod partner;
mod resources;
pub(crate) mod words;

use shaderport_check::{Checker, Dialect, ModuleId, Settings};
use shaderport_ir::{
    Axis, Builtin, Conventions, Domain, Effect, EntryPoint, ExprKind, Language, Original, Pass,
    Program, ProvokingVertex, Stage, Vertical,
};
use shaderport_source::{Diagnostic, Failed, Span};
use shaderport_syntax::ast;

use self::compatibility::Compatibility;
use self::inputs::Input;
use crate::job::Job;
use crate::{link, shadertoy};

pub(crate) fn compile(job: &mut Job) -> Result<Vec<Effect>, Failed> {
    if job.options.language.is_none() && shadertoy::is_one(&job.text()) {
        return shadertoy::compile(job);
    }
    let mut inputs = inputs::gather(job)?;
    let needs_partner = job.options.drawable && inputs.len() == 1;
    let pass = match inputs.pop_if(|lone| needs_partner && lone.stage != Stage::Compute) {
        Some(lone) => drawable(job, lone)?,
        None => pass(job, &inputs)?,
    };
    let computes = pass.program.entry_point(Stage::Compute).is_some();
    let domain = if computes { Domain::Compute } else { Domain::Plain };
    Ok(vec![job.effect(Language::Glsl, domain, vec![pass])])
}

/// Checks parsed stages, the vertex stage first, and joins them into a program that is ready for
/// [`link::finish`].
pub(crate) fn assemble(job: &mut Job, units: &[(Stage, &ast::Unit)]) -> Result<Program, Failed> {
    let is_vulkan = inputs::is_vulkan(job, units);
    let (template, start) = (job.template(&compatibility::TEMPLATE)?, job.start());
    let environments: Vec<_> = units.iter().map(|&(stage, _)| Compatibility(stage)).collect();
    let mut checker = Checker::new(&mut job.diagnostics);
    let engine = checker.add(template, Settings::template(Dialect::Glsl));

    let (mut entry_points, mut counts_rows_down) = (Vec::new(), false);
    let mut boundary = merge::Boundary::default();
    for (&(stage, unit), environment) in units.iter().zip(&environments) {
        boundary = merge::Boundary::after(checker.program());
        let (stage_setting, outer) = (Some(stage), Some((engine, environment as _)));
        let settings = Settings { stage: stage_setting, outer, ..Settings::new(Dialect::Glsl) };
        let module = checker.add(unit, settings);
        let start = unit.items.first().map_or(start, |item| Span::new(item.span.file, 0..0));
        let entry = entry_point(&mut checker, module, stage, start);
        entry_points
            .push(entry.and_then(|it| compatibility::wrap(&mut checker, engine, module, it)));
        counts_rows_down |= checker.stage_layout(module).origin_upper_left;
    }
    let mut program = checker.finish()?;
    program.entry_points = entry_points.into_iter().collect::<Result<_, _>>()?;

    resources::settle(&mut program, units, is_vulkan, &mut job.diagnostics);
    if units.len() > 1 {
        merge::stages(&mut program, boundary, is_vulkan, &mut job.diagnostics)?;
    }
    resources::check_locations(&program, &mut job.diagnostics);
    resources::settle_push_constants(&mut program, &mut job.diagnostics);
    compatibility::feed(&mut program);
    attributes::guess_meanings(&mut program);
    if is_vulkan {
        program.conventions = Conventions::VULKAN;
    } else if counts_rows_down {
        count_rows_down(&mut program);
    }
    Ok(program)
}

fn pass(job: &mut Job, inputs: &[Input]) -> Result<Pass, Failed> {
    let units: Vec<_> = inputs.iter().map(|input| (input.stage, &input.unit)).collect();
    let mut program = assemble(job, &units)?;
    link::finish(&mut program, &mut job.diagnostics)?;
    let mut pass = Pass::new(program);
    if pass.program.conventions == Conventions::VULKAN {
        pass.state.provoking_vertex = ProvokingVertex::First;
    } else if job.options.drawable {
        let original = |input: &Input| Original { stage: input.stage, text: input.original(job) };
        pass.original = inputs.iter().map(original).collect();
        // The manifest lists counters as a storage buffer, which the untranslated text does not have.
        if pass.original.iter().any(|it| words::mentions(&it.text, &["atomic_uint"])) {
            pass.original.clear();
        }
    }
    Ok(pass)
}

/// The other stage for a lone one, which [`assemble`] made `lone` of.
pub(crate) fn partner_for(
    job: &mut Job,
    lone: &Program,
    stage: Stage,
    unit: &ast::Unit,
) -> Result<ast::Unit, Failed> {
    let version = unit.version.map(|it| (it.number, it.profile));
    Ok(partner::input(job, lone, (stage, unit), version)?.unit)
}

fn drawable(job: &mut Job, lone: Input) -> Result<Pass, Failed> {
    let stage = (lone.stage, &lone.unit);
    let (program, version) = (assemble(job, &[stage])?, lone.drivers_version(job));
    let partner = partner::input(job, &program, stage, version)?;
    pass(job, &if lone.stage == Stage::Vertex { [lone, partner] } else { [partner, lone] })
}

fn entry_point(
    checker: &mut Checker<'_>,
    module: ModuleId,
    stage: Stage,
    start: Span,
) -> Result<EntryPoint, Failed> {
    checker.check_all(module)?;
    let Some(function) = checker.function(module, "main")? else {
        let error = Diagnostic::error(start, format!("the {} shader has no `main`", stage.name()));
        let help = "if `main` is under an `#if`, define its macro with `-D`";
        return Err(checker.diagnostics().fail(error.with_help(help)));
    };
    let main = &checker.program()[function];
    if !main.parameters.is_empty() || main.result != shaderport_ir::Type::Void {
        let span = main.span;
        return Err(checker
            .diagnostics()
            .error(span, "`main` must take nothing and return `void`"));
    }
    let layout = checker.stage_layout(module);
    Ok(EntryPoint {
        workgroup_size: layout.workgroup_size.unwrap_or([1; 3]),
        early_depth_test: layout.early_depth_test,
        ..EntryPoint::new(stage, function)
    })
}

/// `origin_upper_left` turns `gl_FragCoord` over, but `dFdy` still points up.
fn count_rows_down(program: &mut Program) {
    program.conventions.window_y = Vertical::Down;
    program.edit_exprs(|_, expr| {
        if let ExprKind::Builtin(Builtin::Derivative(Axis::Y, _), _) = expr.kind {
            *expr = -expr.take();
        }
    });
}
