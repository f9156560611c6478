//! Cg: entry functions, their semantics, and the techniques of effect files.

mod assemble;
mod entries;
mod entry;
mod partner;
mod ports;
mod semantic;
mod signature;
mod states;
mod technique;
mod uniforms;

pub(crate) use assemble::{Assembly, StageSource};
pub(crate) use entry::before_exits;
pub(crate) use partner::add as add_partner;
use semantic::Semantic;
use shaderport_ir::{Domain, Effect, Language, Pass, Stage};
use shaderport_source::{Diagnostic, Failed, Span};
use shaderport_syntax::{self as syntax, ast};
pub(crate) use states::DEFAULT_SAMPLER;
pub(crate) use technique::pass_name;
pub(crate) use uniforms::{Parameter, split_uniform};

use crate::job::Job;

pub(crate) fn compile(job: &mut Job) -> Result<Vec<Effect>, Failed> {
    let unit = job.parse(job.file, syntax::Language::Cg)?;
    let options = job.options;
    if options.stage == Some(Stage::Compute) {
        return Err(job.diagnostics.error(job.start(), "Cg has no compute stage"));
    }
    let is_chosen = options.entry.is_some() || options.stage.is_some() || options.vertex.is_some();
    if !is_chosen && technique::all(&unit).next().is_some() {
        return technique::compile(job, &unit).map(|effect| vec![effect]);
    }
    let entry = options.entry.as_deref().unwrap_or("main");
    let mut own = StageSource { unit: &unit, entry, stage: options.stage, named_at: job.start() };
    let mut assembly = match &options.vertex {
        None => Assembly::new(&[own], job)?,
        Some(path) => {
            let other = if path == job.path { None } else { Some(parse_other(job, path)?) };
            let (vertex_unit, named_at) =
                other.as_ref().map_or((&unit, job.start()), |(unit, at)| (unit, *at));
            let entry =
                vertex_entry(vertex_unit, named_at).map_err(|error| job.diagnostics.fail(error))?;
            own.stage = Some(Stage::Fragment);
            let vertex =
                StageSource { unit: vertex_unit, entry, stage: Some(Stage::Vertex), named_at };
            Assembly::new(&[vertex, own], job)?
        }
    };
    if options.drawable {
        partner::add(&mut assembly);
    }
    let pass = Pass::new(assembly.finish(&mut job.diagnostics)?);
    Ok(vec![job.effect(Language::Cg, Domain::Plain, vec![pass])])
}

fn parse_other(job: &mut Job, path: &std::path::Path) -> Result<(ast::Unit, Span), Failed> {
    let file = job.read(path, job.start())?;
    Ok((job.parse(file, syntax::Language::Cg)?, Span::new(file, 0..0)))
}

/// The entry of a file given with `--vertex`: its only vertex program, or else `main`.
fn vertex_entry(unit: &ast::Unit, file: Span) -> Result<&str, Diagnostic> {
    let mut names = entries::candidates(unit);
    names.retain(|(_, stage)| *stage == Stage::Vertex);
    match &names[..] {
        [(only, _)] => Ok(only),
        [] => Ok("main"),
        several if several.iter().any(|(name, _)| *name == "main") => Ok("main"),
        several => {
            let listed = several.iter().map(|(name, _)| format!("`{name}`")).collect::<Vec<_>>();
            let reason = format!("this file has several vertex programs: {}", listed.join(", "));
            let help = "call one `main`, or pair them in a technique or an OGRE material";
            Err(Diagnostic::error(file, reason).with_help(help))
        }
    }
}
