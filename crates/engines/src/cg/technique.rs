//! The techniques of an effect file, as passes.

use shaderport_ir::{Domain, Effect, Language, Pass, Stage, Unhonoured};
use shaderport_source::{Diagnostic, Failed, Notes};
use shaderport_syntax::ast::{self, ExprKind, ItemKind, Qualifier};

use super::states::PassStates;
use super::{Assembly, StageSource, entries, partner};
use crate::job::Job;

/// The most passes that one file may hold, since each is checked anew.
const MAX_PASSES: usize = 256;

/// A `compile PROFILE entry(arguments)` state.
struct Compile<'a> {
    stage: Stage,
    entry: &'a ast::Ident,
    arguments: &'a [ast::Expr],
}

pub(super) fn all(unit: &ast::Unit) -> impl Iterator<Item = &ast::Technique> {
    unit.items.iter().filter_map(|item| match &item.kind {
        ItemKind::Technique(technique) => Some(technique),
        _ => None,
    })
}

/// The name of a pass among an effect's alternatives.
pub(crate) fn pass_name(technique: u32, pass: usize) -> String {
    match (technique, pass) {
        (0, 0) => String::new(),
        (0, _) => format!("pass{pass}"),
        (_, 0) => format!("technique{technique}"),
        _ => format!("technique{technique}-pass{pass}"),
    }
}

pub(super) fn compile(job: &mut Job, unit: &ast::Unit) -> Result<Effect, Failed> {
    if all(unit).map(|technique| technique.passes.len()).sum::<usize>() > MAX_PASSES {
        let reason = format!("the file is over the limit of {MAX_PASSES} passes");
        return Err(job.diagnostics.error(job.start(), reason));
    }
    let mut effect = job.effect(Language::Cg, Domain::Plain, Vec::new());
    let mut number = 0;
    for technique in all(unit).filter(|technique| !technique.passes.is_empty()) {
        let programs = technique.passes.iter().map(programs).collect::<Result<Vec<_>, _>>();
        let programs = match programs {
            Ok(programs) => programs,
            Err(reason) => {
                let (name, span) = technique
                    .name
                    .as_ref()
                    .map_or(("", job.start()), |name| (&name.name, name.span));
                job.diagnostics.warn(span, format!("the technique `{name}` is skipped: {reason}"));
                continue;
            }
        };
        for (index, (written, programs)) in technique.passes.iter().zip(programs).enumerate() {
            let mut pass = compile_pass(job, unit, &programs)?;
            (pass.name, pass.technique) = (pass_name(number, index), number);
            pass.state = render_state(job, written, &mut effect.unhonoured);
            effect.passes.push(pass);
        }
        number += 1;
    }
    if effect.passes.is_empty() {
        return Err(job
            .diagnostics
            .error(job.start(), "no technique of this file can be translated"));
    }
    Ok(effect)
}

fn stage_named(state: &ast::State) -> Option<Option<Stage>> {
    let name = state.name.name.to_ascii_lowercase();
    Some(match name.strip_suffix("program").or(name.strip_suffix("shader"))? {
        "vertex" => Some(Stage::Vertex),
        "fragment" | "pixel" => Some(Stage::Fragment),
        _ => None,
    })
}

/// The pass's programs in the order of their stages, or why it cannot be translated.
fn programs(pass: &ast::TechniquePass) -> Result<Vec<Compile<'_>>, &'static str> {
    let mut programs: Vec<Compile> = Vec::new();
    for state in pass.states.iter().filter(|state| state.compile.is_some()) {
        match (stage_named(state), &state.value.kind) {
            (Some(Some(stage)), ExprKind::Call(entry, arguments)) => {
                programs.retain(|earlier| earlier.stage != stage);
                programs.push(Compile { stage, entry, arguments });
            }
            _ => return Err("it needs a geometry or tessellation stage"),
        }
    }
    programs.sort_by_key(|program| program.stage);
    if programs.is_empty() { Err("a pass of it has no program") } else { Ok(programs) }
}

fn compile_pass(job: &mut Job, unit: &ast::Unit, programs: &[Compile]) -> Result<Pass, Failed> {
    let mut unit = unit.clone();
    for program in programs {
        pass_arguments(&mut unit, program).map_err(|error| job.diagnostics.fail(error))?;
    }
    let sources = programs.iter().map(|Compile { stage, entry, .. }| StageSource {
        unit: &unit,
        entry: &entry.name,
        stage: Some(*stage),
        named_at: entry.span,
    });
    let mut assembly = Assembly::new(&sources.collect::<Vec<_>>(), job)?;
    if job.options.drawable {
        partner::add(&mut assembly);
    }
    assembly.finish(&mut job.diagnostics).map(Pass::new)
}

fn render_state(
    job: &mut Job,
    pass: &ast::TechniquePass,
    unhonoured: &mut Vec<Unhonoured>,
) -> shaderport_ir::RenderState {
    let mut states = PassStates::default();
    for state in pass.states.iter().filter(|state| stage_named(state).is_none()) {
        if states.set(state).is_none() {
            let (name, reason) = (state.name.name.to_string(), "this state is not translated");
            job.diagnostics.warn(state.name.span, format!("`{name}`: {reason}"));
            unhonoured.push(Unhonoured { name, reason: reason.into() });
        }
    }
    states.render_state()
}

/// The arguments are the values of the entry's uniform parameters, in order. Each such parameter
/// becomes a local, or gives way to the global of its own name.
fn pass_arguments(unit: &mut ast::Unit, program: &Compile) -> Result<(), Diagnostic> {
    let Compile { entry, arguments, .. } = program;
    let missing = entries::missing(unit, &entry.name, entry.span);
    let function = unit.items.iter_mut().find_map(|item| match &mut item.kind {
        ItemKind::Function(function)
            if function.name.name == entry.name && function.body.is_some() =>
        {
            Some(function)
        }
        _ => None,
    });
    let function = function.ok_or(missing)?;
    let is_uniform = |parameter: &mut ast::Parameter| parameter.qualifiers.has(Qualifier::Uniform);
    let given: Vec<_> =
        function.parameters.extract_if(.., is_uniform).take(arguments.len()).collect();
    if given.len() < arguments.len() {
        let reason = format!("`{}` has only {} uniform parameters", entry.name, given.len());
        return Err(Diagnostic::error(entry.span, reason));
    }
    let is_hidden = |name: &str| {
        given.iter().chain(&function.parameters).any(|one| one.declarator.name.name == name)
    };
    let (mut first, mut then) = (Vec::new(), Vec::new());
    for (parameter, argument) in given.iter().zip(*arguments) {
        let name = &parameter.declarator.name;
        match &argument.kind {
            ExprKind::Name(global) if *global == name.name => {}
            ExprKind::Name(global) if !is_hidden(global) => {
                then.push(local(parameter, &name.name, argument.clone()))
            }
            // An argument names globals, which the parameters would hide inside the function.
            _ => {
                let holder = format!("{}_{}", entry.name, name.name);
                let mut global = local(parameter, &holder, argument.clone());
                global.qualifiers.words.push((Qualifier::Static, name.span));
                first.push(ast::Item {
                    kind: ItemKind::Declaration(global),
                    span: name.span,
                    notes: Notes::default(),
                });
                then.push(local(
                    parameter,
                    &name.name,
                    ast::Expr { kind: ExprKind::Name(holder.into()), span: argument.span },
                ));
            }
        }
    }
    let statement = |declaration| ast::Stmt {
        kind: ast::StmtKind::Declaration(Box::new(declaration)),
        span: entry.span,
        notes: Notes::default(),
    };
    if let Some(body) = &mut function.body {
        body.statements.splice(0..0, then.into_iter().map(statement));
    }
    unit.items.extend(first);
    Ok(())
}

fn local(parameter: &ast::Parameter, name: &str, value: ast::Expr) -> ast::Declaration {
    let declarator = ast::Declarator {
        name: ast::Ident { name: name.into(), span: parameter.declarator.name.span },
        dimensions: parameter.declarator.dimensions.clone(),
        annotations: Vec::new(),
        value: Some(value),
    };
    ast::Declaration {
        qualifiers: ast::Qualifiers::default(),
        ty: parameter.ty.clone(),
        declarators: vec![declarator],
    }
}
