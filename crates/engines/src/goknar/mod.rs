//! Goknar materials: GLSL snippets in named slots, composed into every render pass.

mod feeds;
mod file;
mod names;
mod passes;
mod snippets;
#[cfg(test)]
mod tests;

use shaderport_ir::{Domain, Effect, Language};
use shaderport_source::Failed;
use shaderport_syntax as syntax;

use crate::job::Job;
use crate::template::Template;

const BASE_TEXT: &str = concat!(
    include_str!("templates/surface.glsl"),
    include_str!("templates/lights.glsl"),
    include_str!("templates/passes.glsl"),
);

static BASE: Template = Template::new("goknar.glsl", syntax::Language::Glsl, BASE_TEXT);

pub(crate) fn compile(job: &mut Job) -> Result<Vec<Effect>, Failed> {
    compile_on(job, &BASE)
}

fn compile_on(job: &mut Job, base: &'static Template) -> Result<Vec<Effect>, Failed> {
    let material = file::read(job)?;
    let code = snippets::compose(job, &material)?;
    let base = job.template(base)?;
    let passes = passes::build(job, base, &material, &code)?;
    Ok(vec![job.effect(Language::Goknar, Domain::Spatial, passes)])
}
