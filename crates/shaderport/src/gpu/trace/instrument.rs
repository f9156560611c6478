//! Makes a program's fragment stage write down every value that it computes at one pixel.
//!
//! Each fragment that lands on the pixel takes a region of one storage buffer, and appends a record
//! after each assignment: the number of the site, then four words of the value.

use std::collections::HashMap;

use shaderport_ir::{
    Access, Atomic, BinaryOp, Block, Buffer, BufferKind, Builtin, Direction, Expr, ExprKind,
    Function, FunctionId, MATERIAL_GROUP, Packing, Program, Scalar, Stage, Stmt, StmtKind, Storage,
    SystemValue, Type, Uniform, Usage, Variable, VariableId, Vertical,
};
use shaderport_source::{Notes, SourceMap, Span};

use super::{Origin, Site};

pub(super) const BUFFER_NAME: &str = "ShaderportTrace";
/// How many fragments of one pixel are kept, and how many records of each.
pub(super) const MAX_FRAGMENTS: u32 = 16;
pub(super) const MAX_RECORDS: u32 = 16384;
pub(super) const RECORD_WORDS: u32 = 5;
pub(super) const REGION_WORDS: u32 = MAX_RECORDS * RECORD_WORDS;

/// Of an array or struct, only this many vectors are recorded at a time.
const MAX_PARTS: usize = 16;
const UVEC4: Type = Type::Vector(Scalar::Uint, 4);

/// `pixel` counts from the top left of a picture of this `height`. Sites are numbered from 1.
pub(super) fn instrument(
    program: &mut Program,
    sources: &SourceMap,
    ([x, y], height): ([u32; 2], u32),
    sites: &mut Vec<Site>,
) {
    let Some(entry) = program.entry_point(Stage::Fragment).map(|entry| entry.function) else {
        return;
    };
    separate_from_vertex_stage(program);
    let usage = Usage::of_stage(program, Stage::Fragment);
    let inputs = program.globals().filter(|(id, variable)| {
        matches!(variable.storage, Storage::Varying(_)) && usage.reads(*id)
    });
    let inputs: Vec<_> = inputs.map(|(id, _)| id).collect();
    let log = Log::declare(program);
    let record = log.record_function(program);
    let mut tracer = Tracer { program, sources, sites, record, function: entry };
    let row = match tracer.program.conventions.window_y {
        Vertical::Down => y,
        Vertical::Up => height - 1 - y,
    };
    let mut opening = vec![log.claim_region(tracer.program, [x, row])];
    let coordinate = tracer.program.system(SystemValue::FragCoord);
    let depth = tracer.program.read(coordinate).component(2);
    tracer.trace(depth, "depth", Span::NONE, Origin::Fragment, &mut opening);
    inputs
        .into_iter()
        .for_each(|input| tracer.trace_variable(input, Origin::Varying, &mut opening));
    for function in usage.functions {
        let body = std::mem::take(&mut tracer.program[function].body);
        tracer.function = function;
        tracer.program[function].body = tracer.block(body);
    }
    program[entry].body.statements.splice(0..0, opening);
}

/// A vertex stage may not write to storage, so the fragment stage gets its own copy of what they share.
fn separate_from_vertex_stage(program: &mut Program) {
    let shared = Usage::of_stage(program, Stage::Vertex).functions;
    let mut copies = HashMap::new();
    for mut function in Usage::of_stage(program, Stage::Fragment).functions {
        if shared.contains(&function) {
            let copy = program.copy_function(function);
            copies.insert(std::mem::replace(&mut function, copy), copy);
        }
        program[function].body.walk_exprs_mut(&mut |expr| {
            if let ExprKind::Call(callee, _) = &mut expr.kind {
                *callee = copies.get(callee).copied().unwrap_or(*callee);
            }
        });
    }
}

/// The buffer's two members, and the part of it that this fragment has yet to fill.
struct Log {
    fragments: VariableId,
    words: VariableId,
    next: VariableId,
    end: VariableId,
}

impl Log {
    fn declare(program: &mut Program) -> Self {
        let buffers = program.buffers.iter().map(|(_, buffer)| buffer.binding);
        let resources = program.globals().filter_map(|(_, variable)| variable.storage.resource());
        let used = buffers.chain(resources.flat_map(|it| [it.binding, it.sampler_binding]));
        let binding = Some(used.flatten().max().map_or(0, |last| last + 1));
        let buffer = program.buffers.add(Buffer {
            name: BUFFER_NAME.into(),
            instance: Some("trace".into()),
            kind: BufferKind::Storage(Access::ReadWrite),
            packing: Packing::Std430,
            members: Vec::new(),
            group: MATERIAL_GROUP,
            binding,
            span: Span::NONE,
            notes: Notes::default(),
        });
        let list = program.types.array_of(Type::UINT, None);
        let member = || Storage::Uniform(Box::new(Uniform::new(buffer)));
        let mut add =
            |name: &str, ty, storage| program.variables.add(Variable::new(name, ty, storage));
        let log = Self {
            fragments: add("trace_fragments", Type::UINT, member()),
            words: add("trace_words", list, member()),
            next: add("trace_next", Type::UINT, Storage::Private),
            end: add("trace_end", Type::UINT, Storage::Private),
        };
        program[buffer].members = vec![log.fragments, log.words];
        log
    }

    /// `if (this is the pixel) { next = min(atomicAdd(fragments, 1), MAX) * REGION; end = ..; }`
    fn claim_region(&self, program: &mut Program, pixel: [u32; 2]) -> Stmt {
        let coordinate = program.system(SystemValue::FragCoord);
        let [column, row] = [0, 1].map(|axis| {
            let at = program.read(coordinate).component(axis).convert(Scalar::Uint);
            at.binary(BinaryOp::Equal, Expr::uint(pixel[usize::from(axis)]))
        });
        let add = Builtin::Atomic(Atomic::Add);
        let index = program.read(self.fragments).apply(add, [Expr::uint(1)]);
        let start =
            index.apply(Builtin::Min, [Expr::uint(MAX_FRAGMENTS)]) * Expr::uint(REGION_WORDS);
        let end = (program.read(self.next) + Expr::uint(REGION_WORDS))
            .apply(Builtin::Min, [Expr::uint(MAX_FRAGMENTS * REGION_WORDS)]);
        let claim = [program.read(self.next).assign(start), program.read(self.end).assign(end)];
        when(column.binary(BinaryOp::And, row), claim)
    }

    /// `void trace_value(uint site, uvec4 bits)`
    fn record_function(&self, program: &mut Program) -> FunctionId {
        let site = program.add_parameter("site", Type::UINT);
        let bits = program.add_parameter("bits", UVEC4);
        let next = || program.read(self.next);
        let words = (0..4).map(|at| program.read(bits).component(at));
        let stores = (0..).zip([program.read(site)].into_iter().chain(words)).map(|(at, word)| {
            program.read(self.words).index(next() + Expr::uint(at), &program.types).assign(word)
        });
        let advance = next().assign(next() + Expr::uint(RECORD_WORDS));
        let has_room = next().binary(BinaryOp::Less, program.read(self.end));
        let body = vec![when(has_room, stores.chain([advance]))].into();
        program.functions.add(Function::new("trace_value", vec![site, bits], Type::Void, body))
    }
}

fn when(condition: Expr, actions: impl IntoIterator<Item = Expr>) -> Stmt {
    let accept = actions.into_iter().map(Stmt::from).collect::<Vec<_>>().into();
    StmtKind::If { condition, accept, reject: Block::default() }.into()
}

struct Tracer<'a> {
    program: &'a mut Program,
    sources: &'a SourceMap,
    sites: &'a mut Vec<Site>,
    record: FunctionId,
    function: FunctionId,
}

impl Tracer<'_> {
    fn block(&mut self, block: Block) -> Block {
        let mut out = Vec::new();
        block.statements.into_iter().for_each(|statement| self.statement(statement, &mut out));
        out.into()
    }

    fn in_place(&mut self, block: &mut Block) {
        *block = self.block(std::mem::take(block));
    }

    fn statement(&mut self, mut statement: Stmt, out: &mut Vec<Stmt>) {
        let span = statement.span;
        let mut after = Vec::new();
        match &mut statement.kind {
            StmtKind::Declare(id, Some(_)) if self.program[*id].constant.is_none() => {
                self.trace_variable(*id, Origin::Assignment, &mut after);
            }
            StmtKind::Expr(expr) => {
                for place in self.places_written(expr) {
                    let name = self.name_of(&place);
                    self.trace(place, &name, span, Origin::Assignment, &mut after);
                }
            }
            StmtKind::Return(Some(value)) => {
                let name = format!("{}()", self.program[self.function].name);
                self.hoist(value, &name, span, out);
            }
            StmtKind::Block(block) => self.in_place(block),
            StmtKind::If { condition, accept, reject } => {
                let name = self.text_of(condition.span).unwrap_or("the condition".to_owned());
                self.hoist(condition, &name, span, out);
                self.in_place(accept);
                self.in_place(reject);
            }
            // The clauses of a `for` have no room for more statements.
            StmtKind::Loop(repeat) => {
                let mut counters = Vec::new();
                for statement in &repeat.init {
                    if let StmtKind::Declare(id, _) = statement.kind {
                        self.trace_variable(id, Origin::Assignment, &mut counters);
                    }
                }
                self.in_place(&mut repeat.body);
                repeat.body.statements.splice(0..0, counters);
            }
            StmtKind::Switch { cases, .. } => {
                cases.iter_mut().for_each(|case| self.in_place(&mut case.body));
            }
            _ => {}
        }
        out.push(statement);
        out.append(&mut after);
    }

    /// What an expression statement assigns, where it can be read again without effect.
    fn places_written(&self, expr: &Expr) -> Vec<Expr> {
        let places = match &expr.kind {
            ExprKind::Assign { target, .. } | ExprKind::Step { target, .. } => vec![&**target],
            ExprKind::Call(callee, arguments) => {
                let passed = arguments.iter().zip(&self.program[*callee].parameters);
                let reads = Storage::Parameter(Direction::In);
                passed
                    .filter(|(_, id)| self.program[**id].storage != reads)
                    .map(|it| it.0)
                    .collect()
            }
            _ => Vec::new(),
        };
        places.into_iter().filter(|place| !place.has_effects(&|_| true)).cloned().collect()
    }

    /// Computes a value in a statement of its own, so that it can be recorded before it is used.
    fn hoist(&mut self, value: &mut Expr, name: &str, span: Span, out: &mut Vec<Stmt>) {
        let local = self.program.add_local("traced", value.ty);
        let computed = std::mem::replace(value, self.program.read(local));
        out.push(StmtKind::Declare(local, Some(computed)).into());
        self.trace(self.program.read(local), name, span, Origin::Assignment, out);
    }

    fn trace_variable(&mut self, id: VariableId, origin: Origin, out: &mut Vec<Stmt>) {
        let Variable { name, span, .. } = self.program[id].clone();
        self.trace(self.program.read(id), &name, span, origin, out);
    }

    fn trace(&mut self, value: Expr, name: &str, span: Span, origin: Origin, out: &mut Vec<Stmt>) {
        let mut vectors = Vec::new();
        self.split(value, name.to_owned(), &mut vectors);
        for (vector, name, scalar, width) in vectors {
            self.sites.push(Site::new(name, span, self.sources, origin, (scalar, width)));
            let bits = match scalar {
                Scalar::Float => {
                    let ty = vector.ty.with_scalar(Scalar::Uint);
                    Expr::builtin(Builtin::Bitcast, vec![vector], ty)
                }
                _ => vector.convert(Scalar::Uint),
            };
            let padding = (width..4).map(|_| Expr::uint(0));
            let bits = Expr::construct(UVEC4, [bits].into_iter().chain(padding).collect());
            let site = Expr::uint(self.sites.len() as u32);
            out.push(self.program.call(self.record, vec![site, bits]).at(Span::NONE).into());
        }
    }

    /// A value as the scalars and vectors that it is made of.
    fn split(&self, value: Expr, name: String, vectors: &mut Vec<(Expr, String, Scalar, u8)>) {
        let types = &self.program.types;
        if let Some((scalar, width)) = value.ty.scalar().zip(value.ty.width()) {
            return vectors.push((value, name, scalar, width));
        }
        let suffixes: Vec<_> = match value.ty {
            Type::Struct(id) => {
                types[id].members.iter().map(|it| format!(".{}", it.name)).collect()
            }
            ty => (0..types.length(ty).unwrap_or(0))
                .take(MAX_PARTS)
                .map(|at| format!("[{at}]"))
                .collect(),
        };
        for (position, suffix) in (0..).zip(suffixes) {
            if vectors.len() < MAX_PARTS {
                self.split(value.clone().part(position, types), name.clone() + &suffix, vectors);
            }
        }
    }

    fn name_of(&self, place: &Expr) -> String {
        let root = || place.root().map(|root| self.program[root].name.to_string());
        self.text_of(place.span).or_else(root).unwrap_or_default()
    }

    /// The source's own words, if they are few.
    fn text_of(&self, span: Span) -> Option<String> {
        let text = self.sources.snippet(span)?;
        ((1..=48).contains(&text.len()) && !text.contains('\n')).then(|| text.to_owned())
    }
}
