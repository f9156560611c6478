//! Godot 4 and Godot 3: shaders of every type, alone or inside scenes and materials.
//!
//! A shader is checked against a template, in `templates/`, that holds the built-in variables and
//! all that the engine does round the shader's own functions.

mod builtins;
mod facts;
mod fetches;
mod flags;
mod hints;
mod host;
mod kind;
mod modes;
mod project;
mod resource;
mod rules;
mod shader;
mod spelling;
mod state;
mod unhonoured;
mod uniforms;
mod version;

use shaderport_ir::{Effect, Language};
use shaderport_source::Failed;

use self::kind::Version;
use self::project::Project;
use crate::job::Job;

pub(crate) fn compile(job: &mut Job) -> Result<Vec<Effect>, Failed> {
    let project = Project::find(job);
    job.project = Some(project.root.clone());
    let stated = match job.options.language {
        Some(Language::Godot3) => Some(Version::Godot3),
        Some(Language::Godot4) => Some(Version::Godot4),
        _ => None,
    };
    let ending = job.path.extension().unwrap_or_default().to_ascii_lowercase();
    let is_old_name = ending == "shader";
    let mut effects = if ending == "tres" || ending == "tscn" {
        resource::compile(job, stated, &project)?
    } else if is_old_name && stated.is_none() && !job.text().contains("shader_type") {
        // Unity's shaders have this ending too.
        Vec::new()
    } else {
        // Godot 4 does not open a `.shader`, whatever project it lies in.
        let known = stated.or(is_old_name.then_some(Version::Godot3));
        let shader = match known.or_else(|| project.version(job)) {
            Some(version) => shader::compile(job, job.file, version, &project)?,
            None => version::compile_as_either(job, &project)?,
        };
        vec![shader.effect]
    };
    resource::set_global_uniforms(job, &project, &mut effects);
    Ok(effects)
}

pub(crate) fn check_as_godot_4(job: &mut Job) -> Result<(), Failed> {
    let project = Project::find(job);
    shader::check(job, Version::Godot4, &project)
}
