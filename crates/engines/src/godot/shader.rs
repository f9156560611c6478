//! One shader, of a known version, to its passes.

use shaderport_check::{Checker, Dialect, ModuleId, Settings};
use shaderport_ir::{
    Conventions, Effect, EntryPoint, Number, Pass, Program, Stage, Storage, Usage, Variable,
    Vertical,
};
use shaderport_source::{Diagnostics, Failed, FileId};
use shaderport_syntax::{self as syntax, ast};

use super::builtins::Builtins;
use super::facts::Facts;
use super::kind::Version;
use super::modes::Header;
use super::project::Project;
use super::state::{self, Purpose};
use super::{fetches, flags, host, rules, unhonoured, uniforms};
use crate::job::Job;
use crate::link;

pub(super) struct Shader {
    pub unit: ast::Unit,
    pub header: Header,
    pub facts: Facts,
    pub effect: Effect,
}

pub(super) fn compile(
    job: &mut Job,
    file: FileId,
    version: Version,
    project: &Project,
) -> Result<Shader, Failed> {
    let errors = job.diagnostics.error_count();
    let (unit, header) = parse(job, file, version, project)?;
    let template = job.template(header.kind.template().0)?;
    let linker = Linker { unit: &unit, template, header: &header };
    let (main, facts) = linker.pass(Purpose::Main, &mut job.diagnostics)?;
    if job.diagnostics.error_count() > errors {
        return Err(Failed);
    }
    let mut passes = Vec::new();
    for purpose in state::earlier_passes(&header, &facts) {
        passes.push(linker.pass(purpose, &mut job.diagnostics)?.0);
    }
    passes.push(main);
    let mut effect = job.effect(version.language(), header.kind.domain(), passes);
    effect.unhonoured = unhonoured::report(&header, &facts, &mut job.diagnostics);
    Ok(Shader { unit, header, facts, effect })
}

/// Does only what the engine's front end does: the shader is checked, and not linked.
pub(super) fn check(job: &mut Job, version: Version, project: &Project) -> Result<(), Failed> {
    let (unit, header) = parse(job, job.file, version, project)?;
    let template = job.template(header.kind.template().0)?;
    let linker = Linker { unit: &unit, template, header: &header };
    let (checker, ..) = linker.check(Purpose::Main, &mut job.diagnostics)?;
    checker.finish().map(drop)
}

fn parse(
    job: &mut Job,
    file: FileId,
    version: Version,
    project: &Project,
) -> Result<(ast::Unit, Header), Failed> {
    let options =
        syntax::Options { root: Some(&project.root), ..job.syntax_options(version.syntax()) };
    let unit = syntax::parse(file, &options, &mut job.sources, &mut job.diagnostics)?;
    let header = Header::read(&unit, version, &mut job.diagnostics)?;
    Ok((unit, header))
}

struct Linker<'a> {
    unit: &'a ast::Unit,
    template: &'a ast::Unit,
    header: &'a Header,
}

impl<'a> Linker<'a> {
    /// Checks the user's code. The module is the template's.
    fn check(
        &self,
        purpose: Purpose,
        diagnostics: &'a mut Diagnostics,
    ) -> Result<(Checker<'a>, ModuleId, Facts), Failed> {
        let Self { unit, template, header } = *self;
        let builtins = Builtins::of(header.version, header.kind);
        let mut checker = Checker::new(diagnostics);
        let engine = checker.add(template, Settings::template(Dialect::Glsl));
        let settings = Settings::new(header.version.dialect());
        let user = checker.add(unit, Settings { outer: Some((engine, builtins)), ..settings });

        // The shader reaches built-ins whose initial values depend on its header and on the pass.
        self.define_flags(&mut checker, engine, None, purpose);
        let checked = checker.check_all(user);
        let samplers = uniforms::describe(&mut checker, user, unit, header);
        let entry_points = rules::enforce(&mut checker, unit, header, &samplers, checked);
        checked?;

        let facts = Facts::gather(checker.program(), entry_points, checker.uses(user), builtins);
        Ok((checker, engine, facts))
    }

    fn pass(
        &self,
        purpose: Purpose,
        diagnostics: &mut Diagnostics,
    ) -> Result<(Pass, Facts), Failed> {
        let header = self.header;
        let (mut checker, engine, facts) = self.check(purpose, diagnostics)?;
        self.define_flags(&mut checker, engine, Some(&facts), purpose);
        for &(name, function) in &facts.entry_points {
            checker.hook(engine, name, function);
        }
        let stages = self.stages(&mut checker, engine)?;
        let mut program = checker.finish()?;
        program.entry_points = stages;
        program.conventions = Conventions {
            window_y: header.version.pick(Vertical::Up, Vertical::Down),
            ..Conventions::OPENGL
        };
        host::bind(&mut program, header, &facts);
        use_own_names(&mut program, Builtins::of(header.version, header.kind));
        keep_fragment_varyings_private(&mut program);
        link::finish(&mut program, diagnostics)?;
        if header.version == Version::Godot3 {
            fetches::decode_fetched_pictures(&mut program);
        }

        let mut pass = Pass::new(program);
        pass.name = purpose.name().to_owned();
        pass.role = purpose.role(header.kind);
        pass.state = state::render_state(header, &facts, purpose);
        if matches!(purpose, Purpose::HalfRes | Purpose::QuarterRes) {
            pass.writes = vec![pass.name.clone()];
        }
        Ok((pass, facts))
    }

    /// Defines the flags that depend on `facts`, or without them, all the others.
    fn define_flags(
        &self,
        checker: &mut Checker,
        engine: ModuleId,
        facts: Option<&Facts>,
        purpose: Purpose,
    ) {
        for flag in flags::of(self.header.kind) {
            if let Some(holds) = flag.value(self.header, facts, purpose) {
                checker.define(engine, flag.name, Number::Bool(holds));
            }
        }
    }

    fn stages(&self, checker: &mut Checker, engine: ModuleId) -> Result<Vec<EntryPoint>, Failed> {
        let mut entry = |stage, name| {
            let function = checker.function(engine, name)?.ok_or(Failed)?;
            Ok(EntryPoint::new(stage, function))
        };
        Ok(match self.header.kind.workgroup() {
            Some(workgroup_size) => {
                vec![EntryPoint { workgroup_size, ..entry(Stage::Compute, "compute_main")? }]
            }
            None => {
                vec![entry(Stage::Vertex, "vertex_main")?, entry(Stage::Fragment, "fragment_main")?]
            }
        })
    }
}

/// Calls the template's variables what this version of Godot calls them.
fn use_own_names(program: &mut Program, builtins: &Builtins) {
    for (_, variable) in program.variables.iter_mut() {
        if !variable.span.is_users()
            && variable.storage.is_global()
            && let Some(name) = builtins.own_name(&variable.name)
        {
            variable.name = name.into();
        }
    }
}

/// A varying that `fragment()` writes for `light()` never crosses between stages.
fn keep_fragment_varyings_private(program: &mut Program) {
    let is_varying =
        |it: &Variable| it.span.is_users() && matches!(it.storage, Storage::Varying(_));
    if !program.globals().any(|(_, variable)| is_varying(variable)) {
        return;
    }
    let fragment = Usage::of_stage(program, Stage::Fragment);
    for (id, variable) in program.variables.iter_mut() {
        // A Godot 3 particle shader may declare one, though it has a single stage.
        if is_varying(variable) && (fragment.writes(id) || fragment.functions.is_empty()) {
            variable.storage = Storage::Private;
        }
    }
}
