//! From one or two entry functions to a program whose stages are linked by semantic.

use shaderport_check::{Checker, Dialect, Everything, ModuleId, Settings};
use shaderport_ir::{
    Direction, EntryPoint, FunctionId, Program, Stage, Storage, Type, Usage, VariableId,
};
use shaderport_source::{Diagnostic, Diagnostics, Failed, Notes, Span};
use shaderport_syntax::ast::{self, Qualifier};

use super::entry::{Binder, Interface};
use super::ports::Ports;
use super::semantic::{Binding, Semantic};
use super::signature::{Flattener, Leaf, Root, Written};
use super::{Parameter, entries, uniforms};
use crate::job::Job;
use crate::link;
use crate::template::Template;

static LIBRARY: Template =
    Template::new("cg/library.cg", shaderport_syntax::Language::Cg, include_str!("library.cg"));

#[derive(Clone, Copy)]
pub(crate) struct StageSource<'a> {
    /// Two stages of the very same unit share its globals and functions.
    pub unit: &'a ast::Unit,
    pub entry: &'a str,
    /// If `None`, an entry that gives a position is a vertex program.
    pub stage: Option<Stage>,
    /// Where a missing entry is reported.
    pub named_at: Span,
}

/// A program to which values and a missing stage can still be added.
#[derive(Default)]
pub(crate) struct Assembly {
    pub program: Program,
    pub ports: Ports,
    /// What the host can set in each stage.
    pub parameters: Vec<(Stage, Vec<Parameter>)>,
}

struct CheckedStage {
    stage: Stage,
    function: FunctionId,
    /// An index into the modules.
    module: usize,
    interface: Interface,
}

impl Assembly {
    /// `sources` is one stage, or a vertex and a fragment stage in that order.
    pub(crate) fn new(sources: &[StageSource], job: &mut Job) -> Result<Self, Failed> {
        let library = job.template(&LIBRARY)?;
        let diagnostics = &mut job.diagnostics;
        let mut checker = Checker::new(diagnostics);
        let library = checker.add(library, Settings::template(Dialect::Cg));
        let outer = Some((library, &Everything as _));
        let mut modules: Vec<(&ast::Unit, ModuleId)> = Vec::new();
        let mut functions = Vec::new();
        for source in sources {
            let known = modules.iter().position(|(unit, _)| std::ptr::eq(*unit, source.unit));
            let index = known.unwrap_or_else(|| {
                let settings = Settings {
                    stage: source.stage.or_else(|| entries::stage(source.unit, source.entry)),
                    outer,
                    ..Settings::new(Dialect::Cg)
                };
                modules.push((source.unit, checker.add(source.unit, settings)));
                modules.len() - 1
            });
            let missing = || entries::missing(source.unit, source.entry, source.named_at);
            let function = checker.function(modules[index].1, source.entry)?;
            functions.push((function.ok_or_else(|| checker.diagnostics().fail(missing()))?, index));
        }
        let mut stages = Vec::new();
        for (source, &(function, module)) in sources.iter().zip(&functions) {
            let interface = entry_interface(&mut checker, function, modules[module].1)?;
            let stage = source.stage.unwrap_or_else(|| stage_of(&interface));
            stages.push(CheckedStage { stage, function, module, interface });
        }
        let globals = modules.iter().map(|(_, module)| *module).chain([library]);
        let globals = globals.map(|module| global_interface(&mut checker, module));
        let globals = globals.collect::<Result<Vec<_>, _>>()?;
        let program = checker.finish()?;
        refuse_shared_entry(&program, &stages).map_err(|error| diagnostics.fail(error))?;

        let ports = Ports::new(stages.len() == 2);
        let mut assembly = Self { program, ports, parameters: Vec::new() };
        let program = &mut assembly.program;
        let shared: Vec<_> = globals
            .iter()
            .map(|one| Binder::new(program, one, diagnostics).bind_uniforms())
            .collect();
        for CheckedStage { stage, function, module, interface } in &stages {
            let binder = Binder::new(program, interface, diagnostics);
            let mut parameters = binder.bind_entry(*function, *stage, &mut assembly.ports)?;
            parameters.extend_from_slice(&shared[*module]);
            program.entry_points.push(EntryPoint::new(*stage, *function));
            assembly.parameters.push((*stage, parameters));
        }
        uniforms::assign_units(&mut assembly);
        uniforms::drop_unused_samplers(&mut assembly, shared.iter().flatten());
        Ok(assembly)
    }

    pub(crate) fn finish(mut self, diagnostics: &mut Diagnostics) -> Result<Program, Failed> {
        self.program.entry_points.sort_by_key(|entry| entry.stage);
        self.ports.place_varyings(&mut self.program).map_err(|error| diagnostics.fail(error))?;
        uniforms::merge_twins(&mut self.program);
        link::finish(&mut self.program, diagnostics)?;
        Ok(self.program)
    }
}

fn stage_of(interface: &Interface) -> Stage {
    let outputs = interface.roots.iter().filter(|root| root.direction != Direction::In);
    let mut leaves = outputs.flat_map(|root| &interface.leaves[root.shape.leaves()]);
    match leaves.any(|leaf| leaf.binding.semantic == Some(Semantic::POSITION)) {
        true => Stage::Vertex,
        false => Stage::Fragment,
    }
}

/// An entry's parameters become globals, so nothing can call it.
fn refuse_shared_entry(program: &Program, stages: &[CheckedStage]) -> Result<(), Diagnostic> {
    let [one, other] = stages else { return Ok(()) };
    for (caller, called) in [(one, other), (other, one)] {
        if Usage::of(program, [caller.function]).functions.contains(&called.function) {
            let function = &program[called.function];
            let reason =
                format!("`{}` is one stage's entry, so the other cannot use it", function.name);
            return Err(Diagnostic::error(function.span, reason));
        }
    }
    Ok(())
}

fn entry_interface(
    checker: &mut Checker,
    function: FunctionId,
    module: ModuleId,
) -> Result<Interface, Failed> {
    let mut interface = Interface::default();
    for parameter in checker.program()[function].parameters.clone() {
        let direction = match checker.program()[parameter].storage {
            Storage::Parameter(direction) => direction,
            _ => Direction::In,
        };
        let is_numeric = !checker.program()[parameter].ty.is_opaque();
        if is_numeric && let Some(default) = checker.default_value(parameter)? {
            interface.defaults.insert(parameter, default);
        }
        add_variable(checker, parameter, direction, &mut interface)?;
    }
    let usage = Usage::of(checker.program(), [function]);
    for global in checker.variables_of(module) {
        let direction = varying_direction(checker, global).filter(|_| usage.uses(global));
        if let Some(direction) = direction {
            add_variable(checker, global, direction, &mut interface)?;
        }
    }
    let (ty, syntax) = (checker.program()[function].result, checker.declared_function(function));
    if ty != Type::Void {
        let mut whole = leaf("result", ty, syntax.name.span, Notes::default(), false);
        let semantic = Binding::of(&syntax.annotations).semantic;
        whole.name =
            semantic.map_or(whole.name, |semantic| semantic.name.to_ascii_lowercase().into());
        let (qualifiers, annotations) = (&syntax.qualifiers, &syntax.annotations[..]);
        let written = Written { qualifiers, ty: &syntax.result, annotations, value: None };
        let shape = Flattener { checker, leaves: &mut interface.leaves }.root(whole, &written);
        let shape = shape.map_err(|error| checker.diagnostics().fail(error))?;
        interface.roots.push(Root {
            variable: None,
            is_global: false,
            direction: Direction::Out,
            shape,
        });
    }
    Ok(interface)
}

/// The way that a global declared `varying` goes.
fn varying_direction(checker: &Checker, id: VariableId) -> Option<Direction> {
    let qualifiers =
        checker.declared(id).filter(|_| checker.program()[id].storage.is_global())?.qualifiers;
    match [Qualifier::Uniform, Qualifier::Out, Qualifier::In, Qualifier::Varying]
        .map(|word| qualifiers.has(word))
    {
        [false, true, ..] => Some(Direction::Out),
        [false, _, true, _] | [false, _, _, true] => Some(Direction::In),
        _ => None,
    }
}

fn global_interface(checker: &mut Checker, module: ModuleId) -> Result<Interface, Failed> {
    let mut interface = Interface::default();
    for id in checker.variables_of(module) {
        let program = checker.program();
        let is_loose = match &program[id].storage {
            Storage::Uniform(uniform) => {
                program[uniform.buffer].kind == shaderport_ir::BufferKind::Loose
            }
            other => other.resource().is_some(),
        };
        if is_loose && varying_direction(checker, id).is_none() {
            add_variable(checker, id, Direction::In, &mut interface)?;
        }
    }
    Ok(interface)
}

fn add_variable(
    checker: &mut Checker,
    id: VariableId,
    direction: Direction,
    interface: &mut Interface,
) -> Result<(), Failed> {
    let Some(declared) = checker.declared(id) else { return Ok(()) };
    let variable = &checker.program()[id];
    let is_global = variable.storage.is_global();
    let is_uniform = is_global && variable.storage != Storage::Private;
    let whole =
        leaf(&variable.name, variable.ty, variable.span, variable.notes.clone(), is_uniform);
    let written = Written::new(declared.qualifiers, declared.ty, declared.declarator);
    let shape = Flattener { checker, leaves: &mut interface.leaves }.root(whole, &written);
    let shape = shape.map_err(|error| checker.diagnostics().fail(error))?;
    interface.roots.push(Root { variable: Some(id), is_global, direction, shape });
    Ok(())
}

fn leaf(name: &str, ty: Type, span: Span, notes: Notes, is_uniform: bool) -> Leaf {
    Leaf {
        path: name.to_owned(),
        name: name.into(),
        ty,
        source_type: Default::default(),
        span,
        notes,
        is_uniform,
        binding: Binding::default(),
        sampler: None,
    }
}
