//! A material's techniques and passes, or a lone program, as an effect.

use std::path::PathBuf;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use shaderport_ir::{Domain, Effect, Language, Pass, Stage, Unhonoured, Wrap};
use shaderport_source::{Diagnostic, Diagnostics, Failed, Severity, Span};
use shaderport_syntax::ast;

use super::library::{Found, Library, Script};
use super::pass::{self, Outcome, PassSettings};
use super::program::Declaration;
use super::script::{Object, Property};
use super::stages::Reference;
use super::texture_unit::TextureUnit;
use super::{ROOT_HELP, Refusal, inherit, program};
use crate::cg::pass_name;
use crate::job::Job;

/// The most passes that one script may give, since each is compiled on its own.
const MAX_PASSES: usize = 4096;

/// How many choices of delegates are tried for one pass.
const MAX_ALTERNATIVES: usize = 4;

/// The files of a program and its defines.
pub(super) type UnitKey = (Vec<PathBuf>, Vec<(String, String)>);

pub(super) struct Translator<'a, 'j> {
    pub job: &'a mut Job<'j>,
    pub library: Library<'a>,
    /// Many materials name one file.
    pub units: FxHashMap<UnitKey, Rc<ast::Unit>>,
    /// Of the effect being translated.
    unhonoured: Vec<Unhonoured>,
    passes: usize,
}

impl<'a, 'j> Translator<'a, 'j> {
    pub(super) fn new(job: &'a mut Job<'j>, library: Library<'a>) -> Self {
        Self { job, library, units: FxHashMap::default(), unhonoured: Vec::new(), passes: 0 }
    }

    /// `None` once a message has said why there is none.
    pub(super) fn effect(&mut self, found: &Found) -> Option<Effect> {
        let written = found.object();
        let passes = match written.class.text.as_str() {
            "material" => self.material(found),
            _ => self.lone_program(found).map(|pass| vec![pass]),
        };
        let unhonoured = std::mem::take(&mut self.unhonoured);
        let passes = passes
            .map_err(|refusal| self.explain(refusal, &format!("`{}`", written.name())))
            .ok()?;
        let effect = self.job.effect(Language::Ogre, Domain::Plain, passes);
        Some(Effect { name: written.name().to_owned(), unhonoured, ..effect })
    }

    fn explain(&mut self, refusal: Refusal, what: &str) {
        if let Refusal::Skipped(span, reason) = refusal {
            let is_missing = reason.starts_with("cannot find") || reason.starts_with("no script");
            let warning = Diagnostic::warning(span, format!("{what} is skipped: {reason}"));
            self.job
                .diagnostics
                .push(Diagnostic { help: is_missing.then(|| ROOT_HELP.into()), ..warning });
        }
    }

    /// Runs `work`, and gives its messages rather than reporting them.
    fn aside<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> (T, Diagnostics) {
        let outer = std::mem::take(&mut self.job.diagnostics);
        let result = work(self);
        (result, std::mem::replace(&mut self.job.diagnostics, outer))
    }

    /// Reports the messages of an alternative that failed. If another took its place, as it would in
    /// OGRE, one warning is enough.
    fn report_failure(&mut self, messages: &Diagnostics, is_replaced: bool) {
        if !is_replaced {
            return self.job.diagnostics.extend(messages.iter().cloned());
        }
        if let Some(error) = messages.iter().find(|message| message.severity == Severity::Error) {
            let reason =
                format!("an alternative is used in place of this program: {}", error.message);
            self.job.diagnostics.warn(error.span, reason);
        }
    }

    fn count_passes(&mut self, count: usize, span: Span) -> Result<(), Failed> {
        self.passes += count;
        if self.passes <= MAX_PASSES {
            return Ok(());
        }
        Err(self
            .job
            .diagnostics
            .error(span, format!("the script is over the limit of {MAX_PASSES} passes")))
    }

    fn material(&mut self, found: &Found) -> Result<Vec<Pass>, Refusal> {
        let material = inherit::resolve(found, &mut self.library, self.job)?;
        let mut techniques: Vec<_> = material.children_of("technique").collect();
        self.count_passes(
            techniques.iter().map(|one| one.children_of("pass").count()).sum(),
            material.span(),
        )?;
        // OGRE draws with the default scheme at the highest level of detail.
        let is_other = |technique: &Object, name, default| {
            technique.value(name).is_some_and(|word| word.text != default)
        };
        techniques.sort_by_key(|one| {
            (is_other(one, "scheme", "Default"), is_other(one, "lod_index", "0"))
        });
        let (mut passes, mut failures) = (Vec::<Pass>::new(), Vec::new());
        for technique in techniques {
            let number = passes.last().map_or(0, |last| last.technique + 1);
            match self.aside(|this| this.technique(technique, number, &material, &found.script)) {
                (Ok(more), messages) => {
                    passes.extend(more);
                    self.job.diagnostics.extend(messages.iter().cloned());
                }
                (Err(refusal), messages) => failures.push((refusal, messages)),
            }
        }
        let none = Refusal::Skipped(material.span(), "it has no technique".into());
        let last =
            passes.is_empty().then(|| failures.last().map_or(none, |(refusal, _)| refusal.clone()));
        let explained = failures.len() - usize::from(last.is_some() && !failures.is_empty());
        for (index, (refusal, messages)) in failures.into_iter().enumerate() {
            self.report_failure(&messages, !passes.is_empty());
            if index < explained {
                self.explain(refusal, &format!("a technique of `{}`", material.name()));
            }
        }
        last.map_or(Ok(passes), Err)
    }

    fn technique(
        &mut self,
        technique: &Object,
        number: u32,
        material: &Object,
        script: &Rc<Script>,
    ) -> Result<Vec<Pass>, Refusal> {
        let mut passes = Vec::new();
        for (index, written) in technique.children_of("pass").enumerate() {
            if let Some((reference, stage)) = pass::other_stage(written) {
                return Err(Refusal::Skipped(
                    reference.span(),
                    format!("it needs a {} stage", stage.replace('_', " ")),
                ));
            }
            let references = self.references(written, script)?;
            let mut settings = self.pass_settings(written, material, script);
            settings.index = index;
            let pass = self.first_that_compiles(&references, &settings, written.span())?;
            passes.push(Pass {
                name: pass_name(number, index),
                technique: number,
                state: settings.render_state(),
                ..pass
            });
        }
        if passes.is_empty() {
            Err(Refusal::Skipped(technique.span(), "it has no pass".into()))
        } else {
            Ok(passes)
        }
    }

    /// The ways to fill the pass's stages, the best first. All programs of one have one language.
    fn references<'o>(
        &mut self,
        pass: &'o Object,
        script: &Rc<Script>,
    ) -> Result<Vec<Vec<Reference<'o>>>, Refusal> {
        let mut ways = vec![Vec::new()];
        for stage in [Stage::Vertex, Stage::Fragment] {
            let class = format!("{}_ref", program::class(stage));
            let Some(block) = pass.children.iter().rfind(|child| child.class.text == class) else {
                continue;
            };
            let name = block.name.as_ref().unwrap_or(&block.class);
            let choices = self.named_program(stage, name, script)?;
            let extended = |way: &Vec<Reference<'o>>, choice: &Declaration| {
                let fits = way.iter().all(|other| {
                    (other.program.language, other.program.is_es) == (choice.language, choice.is_es)
                });
                let reference = Reference { program: choice.clone(), block: Some(block) };
                fits.then(|| way.iter().cloned().chain([reference]).collect())
            };
            ways = ways
                .iter()
                .flat_map(|way| choices.iter().filter_map(|choice| extended(way, choice)))
                .collect();
            if ways.is_empty() {
                return Err(Refusal::Skipped(
                    name.span,
                    "its vertex and fragment programs are in different languages".into(),
                ));
            }
        }
        Ok(ways)
    }

    fn first_that_compiles(
        &mut self,
        ways: &[Vec<Reference>],
        settings: &PassSettings,
        span: Span,
    ) -> Result<Pass, Refusal> {
        let mut first_failure = None;
        for way in ways.iter().take(MAX_ALTERNATIVES) {
            let is_lone = way.iter().any(|reference| reference.block.is_none());
            match self.aside(|this| this.compile(way, settings, is_lone, span)) {
                (Ok(program), messages) => {
                    first_failure.inspect(|(_, failed)| self.report_failure(failed, true));
                    self.job.diagnostics.extend(messages.iter().cloned());
                    return Ok(Pass::new(program));
                }
                (Err(refusal), messages) => {
                    first_failure = first_failure.or(Some((refusal, messages)))
                }
            }
        }
        let (refusal, messages) = first_failure.ok_or(Refusal::Failed)?;
        self.report_failure(&messages, false);
        Err(refusal)
    }

    fn lone_program(&mut self, found: &Found) -> Result<Pass, Refusal> {
        let written = found.object();
        let stage = match written.class.text.strip_suffix("_program").unwrap_or_default() {
            "vertex" => Stage::Vertex,
            "fragment" => Stage::Fragment,
            other => {
                return Err(Refusal::Skipped(
                    written.span(),
                    format!("it is a {} program", other.replace('_', " ")),
                ));
            }
        };
        self.count_passes(1, written.span())?;
        let choices = self.program(found, stage)?.into_iter();
        let ways: Vec<_> =
            choices.map(|program| vec![Reference { program, block: None }]).collect();
        self.first_that_compiles(&ways, &PassSettings::default(), written.span())
    }

    fn pass_settings(
        &mut self,
        pass: &Object,
        material: &Object,
        script: &Rc<Script>,
    ) -> PassSettings {
        let mut settings = PassSettings::default();
        for line in &pass.properties {
            self.note(line, settings.set(line));
        }
        for system in pass.children_of("rtshader_system") {
            self.unhonoured(
                &system.class.text,
                system.span(),
                "the pass is drawn as its fixed-function properties say",
            );
        }
        let units = pass.children_of("texture_unit");
        settings.units = units.map(|unit| self.texture_unit(unit, material, script)).collect();
        settings
    }

    fn texture_unit(
        &mut self,
        written: &Object,
        material: &Object,
        script: &Rc<Script>,
    ) -> TextureUnit {
        let mut unit = TextureUnit::new(written.name.as_ref());
        let shared = written.value("sampler_ref").and_then(|name| {
            let found = self.library.find("sampler", &name.text, script, &mut self.job.sources);
            if found.is_none() {
                self.job
                    .diagnostics
                    .warn(name.span, format!("no script declares the sampler `{}`", name.text));
            }
            found
        });
        for line in
            shared.iter().flat_map(|found| &found.object().properties).chain(&written.properties)
        {
            self.note(line, unit.set(line));
        }
        let mut aliases =
            material.properties.iter().filter(|line| line.name.text == "set_texture_alias");
        if let Some(alias) =
            aliases.rfind(|line| unit.names.last().is_some_and(|name| name == line.word(0)))
        {
            unit.file = alias.values.get(1).cloned();
        }
        if unit.sampler.wrap.contains(&Wrap::Border) && unit.border != [0.0; 4] {
            let span = written.property("tex_border_colour").map_or(written.span(), Property::span);
            self.unhonoured("tex_border_colour", span, "the border is transparent black");
        }
        unit
    }

    fn note(&mut self, line: &Property, outcome: Option<Outcome>) {
        let name = &line.name.text;
        match outcome {
            Some(Outcome::Done) => {}
            Some(Outcome::Unhonoured(reason)) => self.unhonoured(name, line.span(), reason),
            Some(Outcome::Unknown) => self
                .job
                .diagnostics
                .warn(line.name.span, format!("`{name}` is not known here, and is ignored")),
            None => self
                .job
                .diagnostics
                .warn(line.span(), format!("`{name}` does not take these values, and is ignored")),
        }
    }

    fn unhonoured(&mut self, name: &str, span: Span, reason: &str) {
        self.job.diagnostics.warn(span, format!("`{name}` is not translated: {reason}"));
        let entry = Unhonoured { name: name.into(), reason: reason.into() };
        if !self.unhonoured.contains(&entry) {
            self.unhonoured.push(entry);
        }
    }
}
