//! OGRE 1.x scripts: materials and the programs that they name.

mod auto;
mod fixed;
mod inherit;
mod library;
mod material;
mod params;
mod pass;
mod program;
mod script;
mod stages;
mod texture_unit;

use shaderport_check::closest;
use shaderport_ir::Effect;
use shaderport_source::{Diagnostic, Failed, Span};

use self::library::{Found, Library, Script, Tree};
use self::material::Translator;
use crate::job::Job;

const ROOT_HELP: &str = "`--root` names the folder whose scripts and programs are searched";

/// Why a technique or a program gives nothing.
#[derive(Clone)]
enum Refusal {
    /// It needs something that is not translated, or not there. OGRE would go on to the next.
    Skipped(Span, String),
    /// Its code has errors, which have been reported.
    Failed,
}

impl From<Failed> for Refusal {
    fn from(Failed: Failed) -> Self {
        Self::Failed
    }
}

/// Each material of the script or, if it has none, each program.
pub(crate) fn compile(job: &mut Job) -> Result<Vec<Effect>, Failed> {
    let script = Script::parse(job.path, &job.text(), job.file)
        .map_err(|error| job.diagnostics.fail(error))?;
    let of_class = |wanted: fn(&str) -> bool| -> Vec<Found> {
        let all =
            (0..script.top.children.len()).map(|index| Found { script: script.clone(), index });
        all.filter(|found| !found.object().is_abstract && wanted(&found.object().class.text))
            .collect()
    };
    let mut chosen = of_class(|class| class == "material");
    let kind = if chosen.is_empty() { "program" } else { "material" };
    if chosen.is_empty() {
        chosen = of_class(|class| class.ends_with("_program"));
    }
    if let Some(wanted) = &job.options.material {
        let help = closest(wanted, chosen.iter().map(|found| found.object().name()));
        chosen.retain(|found| found.object().name() == wanted);
        if chosen.is_empty() {
            let error =
                Diagnostic::error(job.start(), format!("the script has no {kind} `{wanted}`"));
            return Err(job.diagnostics.fail(Diagnostic { help, ..error }));
        }
    }
    if chosen.is_empty() {
        return Err(job
            .diagnostics
            .error(job.start(), "the script holds no material and no program"));
    }
    let tree = Tree::new(job.path, job.options, job.files);
    let mut translator = Translator::new(job, Library::new(&tree, script.clone()));
    let effects: Vec<_> = chosen.iter().filter_map(|found| translator.effect(found)).collect();
    if effects.is_empty() {
        job.diagnostics.status()?;
        return Err(job
            .diagnostics
            .error(job.start(), format!("no {kind} of this script can be translated")));
    }
    Ok(effects)
}
