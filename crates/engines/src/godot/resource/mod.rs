//! Shaders and materials inside `.tscn` and `.tres` files.

mod graph;
mod library;
mod parameters;
mod text;
mod textures;

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use shaderport_ir::{Effect, Unhonoured};
use shaderport_source::{Diagnostic, Failed, Span};

use self::library::{Library, Resource, Target};
pub(super) use self::parameters::set_global_uniforms;
use super::kind::Version;
use super::project::Project;
use super::shader;
use crate::job::Job;

/// An effect for each shader material in the input, and for each shader in it that none uses.
pub(super) fn compile(
    job: &mut Job,
    stated: Option<Version>,
    project: &Project,
) -> Result<Vec<Effect>, Failed> {
    if !job.text().contains("Shader") {
        return Ok(Vec::new());
    }
    let mut library = Library::new(project);
    let document = library.parse(job, job.file)?;
    let version = stated.or(document.version()).or_else(|| project.version(job));
    let version = version.unwrap_or(Version::Godot4);
    // Godot 4 opens a scene that Godot 3 saved, and the shaders that it names may have been ported.
    let file_version = stated.or_else(|| project.version(job)).unwrap_or(version);
    let mut shaders = Shaders { library, version, file_version, compiled: FxHashMap::default() };

    let resources: Vec<_> = Resource::all(&document).collect();
    let materials = resources.iter().filter(|it| it.class() == "ShaderMaterial");
    let used = materials.filter_map(|material| material.inner("shader"));
    let used: FxHashSet<_> = used.map(|shader| shader.section().span).collect();
    let mut chosen: Vec<_> = resources
        .iter()
        .filter(|it| match it.class() {
            "ShaderMaterial" => it.property("shader").is_some(),
            "Shader" | "VisualShader" => !used.contains(&it.section().span),
            _ => false,
        })
        .map(|it| (it, String::new()))
        .collect();
    name_all(&mut chosen, &document.users());
    let is_alone = chosen.len() == 1;
    if let Some(wanted) = &job.options.material {
        let names: Vec<_> = chosen.iter().map(|(_, label)| format!("`{label}`")).collect();
        chosen.retain(|(_, label)| label == wanted);
        if chosen.is_empty() {
            let error = Diagnostic::error(job.start(), format!("no material is named `{wanted}`"));
            return Err(job
                .diagnostics
                .fail(error.with_help(format!("there are {}", names.join(", ")))));
        }
    }

    let mut effects = Vec::new();
    for (resource, label) in chosen {
        if let Ok(Some(mut effect)) = shaders.effect(job, resource) {
            if !is_alone && resource.section().kind != "resource" {
                effect.name = format!("{}-{label}", effect.name);
            }
            effects.push(effect);
        }
    }
    Ok(effects)
}

/// By the resource's own name, else that of the first node that uses it, else its id.
fn name_all(chosen: &mut [(&Resource, String)], users: &FxHashMap<String, &str>) {
    let mut taken = FxHashSet::default();
    for (resource, label) in chosen {
        let id = resource.id();
        let own = resource.property("resource_name").and_then(text::Value::text);
        let name = own.filter(|own| !own.is_empty()).or(users.get(&id).copied()).unwrap_or(&id);
        *label =
            if taken.insert(name.to_owned()) { name.to_owned() } else { format!("{name}-{id}") };
    }
}

struct Shaders<'a> {
    library: Library<'a>,
    /// Of embedded code.
    version: Version,
    /// Of a `.gdshader` file.
    file_version: Version,
    /// Many materials share a shader. The key is where its code starts.
    compiled: FxHashMap<Span, Result<Rc<Effect>, Failed>>,
}

impl Shaders<'_> {
    /// `None` for a visual shader that was saved without its code.
    fn effect(&mut self, job: &mut Job, resource: &Resource) -> Result<Option<Effect>, Failed> {
        if resource.class() != "ShaderMaterial" {
            return self.embedded(job, resource, None);
        }
        let named = resource.property("shader").ok_or(Failed)?;
        let mut effect = match self.library.follow(job, resource, named)? {
            Target::Nothing => None,
            Target::Resource(shader) => self.embedded(job, &shader, Some(resource))?,
            Target::File(path) if path.extension().is_some_and(|ending| ending == "res") => {
                let message = "this shader is a binary resource, which cannot be read";
                let error = Diagnostic::error(named.span, message);
                return Err(job.diagnostics.fail(error.with_help("save it as text in Godot")));
            }
            Target::File(path) => {
                let file = self.library.read(job, &path, named.span)?;
                let is_new = path.extension().is_some_and(|ending| ending == "gdshader");
                let version = if is_new { self.file_version } else { self.version };
                Some(self.compile(job, version, Span::new(file, 0..0), |_| file)?)
            }
        };
        if let Some(effect) = &mut effect {
            parameters::set_from_material(job, &mut self.library, resource, effect)?;
            if let Some(next) = resource.property("next_pass") {
                let reason =
                    "each material is an effect of its own, which the host draws after this";
                job.diagnostics.warn(next.span, format!("`next_pass` is not honoured: {reason}"));
                let name = "next_pass".to_owned();
                effect.unhonoured.push(Unhonoured { name, reason: reason.to_owned() });
            }
        }
        Ok(effect)
    }

    fn embedded(
        &mut self,
        job: &mut Job,
        shader: &Resource,
        material: Option<&Resource>,
    ) -> Result<Option<Effect>, Failed> {
        let code = shader.property("code").and_then(|code| Some((code.text()?, code.span)));
        let Some((code, span)) = code.filter(|(code, _)| !code.trim().is_empty()) else {
            let warning = Diagnostic::warning(shader.section().span, "this shader holds no code");
            job.diagnostics
                .push(warning.with_help("in Godot, convert a visual shader to a text one"));
            return Ok(None);
        };
        // Blank space in place of what comes before the code keeps its lines and columns true.
        let place = |job: &mut Job| {
            let at = job.sources.location(span).map(|at| (at.path.to_owned(), at.line, at.column));
            let (path, line, column) = at.unwrap_or_default();
            let padding = "\n".repeat(line.saturating_sub(1)) + &" ".repeat(column);
            job.sources.add(path, padding + code)
        };
        let mut effect = self.compile(job, self.version, span, place)?;
        parameters::set_from_graph(job, &mut self.library, shader, material, &mut effect)?;
        Ok(Some(effect))
    }

    fn compile(
        &mut self,
        job: &mut Job,
        version: Version,
        start: Span,
        file: impl FnOnce(&mut Job) -> shaderport_source::FileId,
    ) -> Result<Effect, Failed> {
        let compiled = self.compiled.entry(start).or_insert_with(|| {
            let file = file(job);
            Ok(shader::compile(job, file, version, self.library.project)?.effect.into())
        });
        compiled.clone().map(Rc::unwrap_or_clone)
    }
}
