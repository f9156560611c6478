//! Program declarations, and the choice among a unified program's delegates.

use std::path::PathBuf;
use std::rc::Rc;

use shaderport_ir::Stage;
use shaderport_source::Span;
use shaderport_syntax::Language;

use super::library::{Found, Script, folder_of};
use super::material::Translator;
use super::script::{Object, Word};
use super::{Refusal, inherit};

/// How many programs one unified program may lead to.
const MAX_DELEGATES: usize = 64;

/// A program in a language that is translated.
#[derive(Clone)]
pub(super) struct Declaration {
    pub stage: Stage,
    pub language: Language,
    pub is_es: bool,
    pub source: PathBuf,
    /// GLSL files that are linked with it.
    pub attached: Vec<PathBuf>,
    pub entry: Word,
    pub defines: Vec<(String, String)>,
    /// The `default_params` blocks, a unified program's after its delegate's.
    pub defaults: Vec<Object>,
    /// Where the names in those are looked up.
    pub script: Rc<Script>,
}

pub(super) fn class(stage: Stage) -> &'static str {
    if stage == Stage::Vertex { "vertex_program" } else { "fragment_program" }
}

impl Translator<'_, '_> {
    /// Every way to translate the program that `name` refers to, the best first. There is at least one.
    pub(super) fn named_program(
        &mut self,
        stage: Stage,
        name: &Word,
        from: &Rc<Script>,
    ) -> Result<Vec<Declaration>, Refusal> {
        let found = self.find_program(stage, name, from)?;
        self.program(&found, stage)
    }

    pub(super) fn program(
        &mut self,
        found: &Found,
        stage: Stage,
    ) -> Result<Vec<Declaration>, Refusal> {
        let mut choices = self.choices(found, stage, &mut { MAX_DELEGATES })?;
        choices.sort_by_key(|choice| (choice.language != Language::Cg, choice.is_es));
        Ok(choices)
    }

    fn find_program(
        &mut self,
        stage: Stage,
        name: &Word,
        from: &Rc<Script>,
    ) -> Result<Found, Refusal> {
        let found = self.library.find(class(stage), &name.text, from, &mut self.job.sources);
        let reason = || format!("no script declares the {} program `{}`", stage.name(), name.text);
        found.ok_or_else(|| Refusal::Skipped(name.span, reason()))
    }

    fn choices(
        &mut self,
        found: &Found,
        stage: Stage,
        visits_left: &mut usize,
    ) -> Result<Vec<Declaration>, Refusal> {
        let object = inherit::resolve(found, &mut self.library, self.job)?;
        let skipped = |reason: String| {
            Refusal::Skipped(object.span(), format!("`{}` {reason}", object.name()))
        };
        *visits_left =
            visits_left.checked_sub(1).ok_or_else(|| skipped("delegates to itself".into()))?;
        let has = |language: &str| object.values.iter().any(|word| word.text == language);
        if has("unified") {
            return self.delegates(&object, found, stage, visits_left);
        }
        let language = match () {
            () if has("cg") => Language::Cg,
            () if has("glsl") || has("glsles") || has("glslang") => Language::Glsl,
            () if has("asm") => return Err(skipped("is written in assembly".into())),
            () => {
                let language = object
                    .values
                    .first()
                    .map_or("no language".into(), |word| word.text.to_uppercase());
                return Err(skipped(format!("is written in {language}")));
            }
        };
        let mut attached = Vec::new();
        for name in object
            .properties
            .iter()
            .filter(|line| line.name.text == "attach")
            .flat_map(|line| &line.values)
        {
            let other = self.find_program(stage, name, &found.script)?;
            attached.push(self.source(other.object(), &other.script)?);
        }
        let main = Word { text: "main".into(), span: object.span() };
        Ok(vec![Declaration {
            stage,
            language,
            is_es: language == Language::Glsl && !has("glsl") && has("glsles"),
            source: self.source(&object, &found.script)?,
            attached,
            entry: object.value("entry_point").cloned().unwrap_or(main),
            defines: defines(&object),
            defaults: object.children_of("default_params").cloned().collect(),
            script: found.script.clone(),
        }])
    }

    fn delegates(
        &mut self,
        unified: &Object,
        found: &Found,
        stage: Stage,
        visits_left: &mut usize,
    ) -> Result<Vec<Declaration>, Refusal> {
        let (mut choices, mut refusal) = (Vec::new(), None);
        let lines = unified.properties.iter().filter(|line| line.name.text == "delegate");
        for name in lines.filter_map(|line| line.values.first()) {
            let delegate = self.find_program(stage, name, &found.script);
            match delegate.and_then(|delegate| self.choices(&delegate, stage, visits_left)) {
                Ok(more) => choices.extend(more),
                Err(why) => refusal = refusal.or(Some(why)),
            }
        }
        for choice in &mut choices {
            choice.defaults.extend(unified.children_of("default_params").cloned());
        }
        let none =
            || Refusal::Skipped(unified.span(), format!("`{}` has no delegate", unified.name()));
        if choices.is_empty() { Err(refusal.unwrap_or_else(none)) } else { Ok(choices) }
    }

    fn source(&self, program: &Object, script: &Script) -> Result<PathBuf, Refusal> {
        let skipped = |span: Span, reason: String| Refusal::Skipped(span, reason);
        let name = program.value("source").ok_or_else(|| {
            skipped(program.span(), format!("`{}` names no source", program.name()))
        })?;
        let path = self.library.tree.find(&name.text, folder_of(&script.path));
        path.ok_or_else(|| skipped(name.span, format!("cannot find `{}`", name.text)))
    }
}

/// From `preprocessor_defines A=1,B` and `compile_arguments -DC=2`.
fn defines(program: &Object) -> Vec<(String, String)> {
    let words = |name| {
        program
            .property(name)
            .into_iter()
            .flat_map(|line| &line.values)
            .map(|word| word.text.as_str())
    };
    let listed = words("preprocessor_defines").flat_map(|word| word.split([',', ';', ' ']));
    let arguments: Vec<_> = words("compile_arguments").flat_map(str::split_whitespace).collect();
    let passed = arguments.iter().enumerate().filter_map(|(index, argument)| {
        match argument.strip_prefix("-D")? {
            "" => arguments.get(index + 1).copied(),
            attached => Some(attached),
        }
    });
    (listed.chain(passed).filter(|define| !define.is_empty()))
        .map(|define| define.split_once('=').unwrap_or((define, "1")))
        .map(|(name, body)| (name.to_owned(), body.to_owned()))
        .collect()
}
