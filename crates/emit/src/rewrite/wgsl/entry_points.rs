//! Turns stage inputs into parameters, and outputs into results.
//!
//! What only the entry function uses becomes `in.x` or `out.x`. What other functions use stays a
//! private global, copied at the start or at each exit. A colour is padded to four components.

use rustc_hash::FxHashMap;
use shaderport_ir::{
    EntryPoint, Expr, ExprKind, FunctionId, Member, Program, Scalar, Stage, Stmt, StmtKind,
    Storage, Struct, StructId, SystemValue, Type, Usage, VariableId,
};
use shaderport_source::{FileId, Name, Notes, Span};

use crate::rewrite::edit::{always_returns, assign, at_exits, at_start, declare};

/// Something in an entry point's signature.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Bound {
    Member(StructId, usize),
    Parameter(VariableId),
    Result(FunctionId),
}

/// The input or output that each stands for.
pub(crate) type Bindings = FxHashMap<Bound, Storage>;

/// A struct with a member for each of some inputs or outputs.
#[derive(Clone)]
struct Record {
    ty: Type,
    variables: Vec<VariableId>,
}

pub(super) fn run(program: &mut Program) -> Bindings {
    let interface: Vec<_> = select(program, |storage| {
        matches!(
            storage,
            Storage::Attribute(_)
                | Storage::Varying(_)
                | Storage::Output { .. }
                | Storage::System(_)
        )
    });
    let mut stages = Stages {
        program,
        bindings: Bindings::default(),
        kept: FxHashMap::default(),
        varyings: None,
    };
    for entry in stages.program.entry_points.clone() {
        stages.convert(entry);
    }
    let Stages { program, bindings, kept, .. } = stages;
    for id in interface {
        let Some(storage) = kept.get(&id) else {
            program.variables.remove(id);
            continue;
        };
        program[id].name = name(program, id);
        (program[id].storage, program[id].notes) = (storage.clone(), Notes::default());
    }
    bindings
}

struct Stages<'a> {
    program: &'a mut Program,
    bindings: Bindings,
    /// The inputs and outputs that stay variables, with their new storage.
    kept: FxHashMap<VariableId, Storage>,
    /// The vertex stage's result, if the fragment stage can take it.
    varyings: Option<Record>,
}

/// The edits to one entry function.
struct Body {
    function: FunctionId,
    usage: Usage,
    callees: Usage,
    replacements: FxHashMap<VariableId, Expr>,
    opening: Vec<Stmt>,
}

impl Stages<'_> {
    fn convert(&mut self, EntryPoint { stage, function, .. }: EntryPoint) {
        let usage = Usage::of(self.program, [function]);
        let callees = usage.functions.iter().copied().filter(|&callee| callee != function);
        let callees = Usage::of(self.program, callees);
        let mut body = Body {
            function,
            usage,
            callees,
            replacements: FxHashMap::default(),
            opening: Vec::new(),
        };
        self.inputs(stage, &mut body);
        let exit = self.outputs(stage, &mut body);
        self.program[function].body.walk_exprs_mut(&mut |expr| {
            if let ExprKind::Variable(id) = expr.kind
                && let Some(replacement) = body.replacements.get(&id)
            {
                *expr = replacement.clone().at(expr.span);
            }
        });
        at_start(self.program, function, body.opening);
        if let Some((copies, result)) = exit {
            at_exits(self.program, function, &copies);
            return_result(self.program, function, result);
        }
    }

    fn inputs(&mut self, stage: Stage, body: &mut Body) {
        let attributes = select(self.program, |it| matches!(it, Storage::Attribute(_)));
        let is_engines = |&id: &VariableId| self.program[id].span.file == FileId::ENGINE;
        // An engine's few attributes need no struct.
        let as_parameters = stage == Stage::Vertex && attributes.iter().all(is_engines);
        let record = match stage {
            Stage::Vertex if as_parameters => None,
            Stage::Vertex => self.record("VertexInput", attributes),
            Stage::Fragment => self.varyings.take().or_else(|| {
                self.record(
                    "FragmentInput",
                    select(self.program, |it| matches!(it, Storage::Varying(_))),
                )
            }),
            Stage::Compute => None,
        };
        let mut position = None;
        if let Some(Record { ty, variables }) = record {
            let parameter = self.program.add_parameter("in", ty);
            self.program[body.function].parameters.push(parameter);
            for (index, id) in (0..).zip(variables) {
                let member = self.program.read(parameter).part(index, &self.program.types);
                if self.program[id].storage == Storage::System(SystemValue::Position) {
                    position = Some(member);
                } else {
                    self.feed(id, member, body);
                }
            }
        }
        let singles = self.program.globals().filter(|&(id, variable)| match variable.storage {
            Storage::Attribute(_) => as_parameters,
            Storage::System(value) => !value.is_output() && body.usage.uses(id),
            _ => false,
        });
        let mut singles: Vec<_> = singles.map(|(id, it)| (id, it.storage.clone())).collect();
        singles.sort_by_key(|(_, storage)| location(storage).unwrap_or(u32::MAX));
        for (id, storage) in singles {
            let member = position.take_if(|_| storage == Storage::System(SystemValue::FragCoord));
            let value = member.unwrap_or_else(|| self.parameter(id, storage, body.function));
            self.feed(id, value, body);
        }
    }

    /// Adds a parameter for one input, and gives its value.
    fn parameter(&mut self, input: VariableId, storage: Storage, function: FunctionId) -> Expr {
        let ty = self.program[input].ty;
        let is_unsigned = ty == Type::INT && matches!(storage, Storage::System(_));
        let parameter = self
            .program
            .add_parameter(name(self.program, input), if is_unsigned { Type::UINT } else { ty });
        self.program[function].parameters.push(parameter);
        self.bindings.insert(Bound::Parameter(parameter), storage);
        let value = self.program.read(parameter);
        if is_unsigned { value.convert(Scalar::Int) } else { value }
    }

    fn feed(&mut self, input: VariableId, value: Expr, body: &mut Body) {
        if body.callees.uses(input) || body.usage.writes(input) {
            self.kept.insert(input, Storage::Private);
            body.opening.push(assign(self.program.read(input), value));
        } else {
            body.replacements.insert(input, value);
        }
    }

    /// Gives what to do at each exit, and what to return then.
    fn outputs(&mut self, stage: Stage, body: &mut Body) -> Option<(Vec<Stmt>, Expr)> {
        let mut outputs = select(self.program, |storage| match storage {
            Storage::Varying(_)
            | Storage::System(SystemValue::Position | SystemValue::ClipDistance) => {
                stage == Stage::Vertex
            }
            Storage::Output { .. } | Storage::System(SystemValue::FragDepth) => {
                stage == Stage::Fragment
            }
            _ => false,
        });
        outputs.retain(|&id| match self.program[id].storage {
            Storage::System(value) => value == SystemValue::Position || body.usage.uses(id),
            _ => true,
        });
        if let [only] = outputs[..] {
            self.bindings.insert(Bound::Result(body.function), self.program[only].storage.clone());
            let notes = self.program[only].notes.clone();
            let value = self.hold(only, body);
            let function = &mut self.program[body.function];
            function.notes.before.splice(0..0, notes.before);
            return Some((Vec::new(), value));
        }
        let record = self
            .record(if stage == Stage::Vertex { "Varyings" } else { "FragmentOutput" }, outputs)?;
        let out = self.program.add_local("out", record.ty);
        body.opening.push(declare(out, None));
        let mut copies = Vec::new();
        for (index, &id) in (0..).zip(&record.variables) {
            let member = self.program.read(out).part(index, &self.program.types);
            if body.callees.uses(id) || member.ty != self.program[id].ty {
                copies.push(assign(member, self.hold(id, body)));
            } else {
                body.replacements.insert(id, member);
            }
        }
        let clips = |&id: &VariableId| {
            self.program[id].storage == Storage::System(SystemValue::ClipDistance)
        };
        self.varyings = (!record.variables.iter().any(clips)).then_some(record);
        Some((copies, self.program.read(out)))
    }

    /// Keeps an output as a variable, and gives its value as the pipeline takes it.
    fn hold(&mut self, output: VariableId, body: &mut Body) -> Expr {
        let shared = body.callees.uses(output);
        self.kept.insert(output, if shared { Storage::Private } else { Storage::Local });
        if !shared {
            body.opening.push(declare(output, None));
        }
        let (value, ty) = (self.program.read(output), native_type(self.program, output));
        let (Some(width), Some(scalar), true) = (value.ty.width(), ty.scalar(), ty != value.ty)
        else {
            return value;
        };
        let padding =
            (width..4).map(|component| Expr::int((component == 3).into()).convert(scalar));
        Expr::construct(ty, std::iter::once(value).chain(padding).collect())
    }

    fn record(&mut self, title: &str, mut variables: Vec<VariableId>) -> Option<Record> {
        variables.first()?;
        variables.sort_by_key(|&id| location(&self.program[id].storage));
        let member = |&id: &VariableId| Member {
            name: name(self.program, id),
            ty: native_type(self.program, id),
            span: self.program[id].span,
            notes: Notes { blank_line_before: false, ..self.program[id].notes.clone() },
        };
        let members = variables.iter().map(member).collect();
        let record =
            Struct { name: title.into(), members, span: Span::NONE, notes: Notes::default() };
        let id = self.program.types.structs.add(record);
        for (index, &variable) in variables.iter().enumerate() {
            self.bindings.insert(Bound::Member(id, index), self.program[variable].storage.clone());
        }
        Some(Record { ty: Type::Struct(id), variables })
    }
}

fn select(program: &Program, test: impl Fn(&Storage) -> bool) -> Vec<VariableId> {
    program.globals().filter(|(_, variable)| test(&variable.storage)).map(|(id, _)| id).collect()
}

pub(crate) fn location(storage: &Storage) -> Option<u32> {
    match *storage {
        Storage::Attribute(attribute) => attribute.location,
        Storage::Varying(varying) => varying.location,
        Storage::Output { location, .. } => location,
        _ => None,
    }
}

fn native_type(program: &Program, id: VariableId) -> Type {
    match (&program[id].storage, program[id].ty.scalar()) {
        (Storage::Output { .. }, Some(scalar)) => Type::Vector(scalar, 4),
        _ => program[id].ty,
    }
}

fn name(program: &Program, id: VariableId) -> Name {
    match program[id].storage {
        Storage::System(value) => builtin_name(value).into(),
        _ => program[id].name.clone(),
    }
}

/// The word in `@builtin(..)`.
pub(crate) fn builtin_name(value: SystemValue) -> &'static str {
    match value {
        SystemValue::Position | SystemValue::FragCoord => "position",
        SystemValue::ClipDistance => "clip_distances",
        SystemValue::VertexIndex => "vertex_index",
        SystemValue::InstanceIndex => "instance_index",
        SystemValue::FrontFacing => "front_facing",
        SystemValue::FragDepth => "frag_depth",
        SystemValue::SampleIndex => "sample_index",
        SystemValue::PrimitiveIndex => "primitive_index",
        SystemValue::ViewIndex => "view_index",
        SystemValue::GlobalInvocationId => "global_invocation_id",
        SystemValue::LocalInvocationId => "local_invocation_id",
        SystemValue::LocalInvocationIndex => "local_invocation_index",
        SystemValue::WorkgroupId => "workgroup_id",
        SystemValue::WorkgroupCount => "num_workgroups",
        SystemValue::PointSize | SystemValue::PointCoord => unreachable!("`points` removed it"),
    }
}

fn return_result(program: &mut Program, function: FunctionId, result: Expr) {
    let function = &mut program[function];
    function.result = result.ty;
    let body = &mut function.body;
    if !always_returns(body) {
        body.statements.push(StmtKind::Return(None).into());
    }
    body.walk_statements_mut(&mut |statement| {
        if let StmtKind::Return(value) = &mut statement.kind {
            *value = Some(result.clone());
        }
    });
}
