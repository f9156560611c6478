//! Gives each member of a buffer a type whose WGSL layout has the bytes of std140 or std430.
//!
//! | declared | stored |
//! |---|---|
//! | `bool`, `bvecN` | `uint`, `uvecN` |
//! | std140 array of scalars or two-component vectors | array of four-component vectors |
//! | std140 matrix of two rows | matrix of four rows |
//! | row-major matrix | its transpose |
//! | struct with any of these, or with two layouts | a struct of its own |
//!
//! Reads and writes convert. What remains is gaps between members, which [`Padding`] lists.

use rustc_hash::FxHashMap;
use shaderport_ir::layout::{self, Fields, Rules};
use shaderport_ir::{
    BinaryOp, BufferId, Builtin, Direction, Expr, ExprKind, Function, FunctionId, Loop, Packing,
    Program, Scalar, Stmt, StmtKind, Storage, StructId, Type, Uniform, Variable, VariableId,
};
use shaderport_source::{Diagnostics, Failed, Notes, Span};

use super::expand_builtins::type_name;

pub(super) fn run(program: &mut Program, diagnostics: &mut Diagnostics) -> Result<(), Failed> {
    let mut storer = Storer::default();
    for buffer in program.buffers.ids() {
        order_by_offset(program, buffer);
        for member in program[buffer].members.clone() {
            let (declared, rules) = (program[member].ty, Rules::of(program, member));
            let stored = storer.stored(program, declared, rules);
            if stored != declared || (rules.row_major && holds_matrix(program, declared)) {
                storer.changed.insert(member, rules);
                program[member].ty = stored;
            }
            if let Storage::Uniform(uniform) = &mut program[member].storage {
                uniform.row_major = false;
            }
        }
    }
    if !storer.changed.is_empty() {
        program.edit_bodies(|program, _, body| {
            body.walk_statements_mut(&mut |statement| storer.statement(program, statement));
        });
    }
    let Some(span) = storer.refused else { return Ok(()) };
    let message =
        "WGSL and SPIR-V store this in another form, so it can only be assigned whole with `=`";
    Err(diagnostics.error(span, message))
}

/// The members that take more room than their type and the next member's alignment give them.
pub(crate) struct Padding {
    members: FxHashMap<(StructId, usize), u32>,
    uniforms: FxHashMap<VariableId, u32>,
}

impl Padding {
    /// Of a program that [`run`] has rewritten.
    pub(crate) fn of(program: &Program) -> Self {
        let (mut members, mut uniforms) = (FxHashMap::default(), FxHashMap::default());
        for (id, packing) in layout::struct_packings(program) {
            let Fields { offsets, size, .. } =
                layout::of_struct(&program.types, id, packing.into());
            let types: Vec<Type> = program[id].members.iter().map(|member| member.ty).collect();
            let sizes = padded_sizes(program, &types, packing, &offsets, Some(size));
            members.extend(sizes.into_iter().map(|(position, size)| ((id, position), size)));
        }
        for (id, buffer) in program.buffers.iter() {
            let offsets = layout::of_buffer(program, id).offsets;
            let types: Vec<Type> = buffer.members.iter().map(|&it| program[it].ty).collect();
            let sizes = padded_sizes(program, &types, buffer.packing, &offsets, None);
            uniforms
                .extend(sizes.into_iter().map(|(position, size)| (buffer.members[position], size)));
        }
        Self { members, uniforms }
    }

    /// The `@size` of a struct's member, if it needs one.
    pub(crate) fn member(&self, id: StructId, position: usize) -> Option<u32> {
        self.members.get(&(id, position)).copied()
    }

    /// The `@size` of a buffer's member, if it needs one.
    pub(crate) fn uniform(&self, id: VariableId) -> Option<u32> {
        self.uniforms.get(&id).copied()
    }
}

/// `for (int index = 0; index < count; index++) body`
pub(super) fn for_each_index(program: &Program, index: VariableId, count: u32, body: Stmt) -> Stmt {
    let target = Box::new(program.read(index));
    let step = Expr::new(ExprKind::Step { op: BinaryOp::Add, target, yields_old: true }, Type::INT);
    let repeat = Loop {
        is_for: true,
        init: vec![StmtKind::Declare(index, Some(Expr::int(0))).into()],
        condition: Some(program.read(index).binary(BinaryOp::Less, Expr::int(count as i32))),
        body: vec![body].into(),
        step: vec![step.into()],
        repeat_while: None,
    };
    StmtKind::Loop(Box::new(repeat)).into()
}

fn padded_sizes(
    program: &Program,
    types: &[Type],
    packing: Packing,
    offsets: &[u32],
    total: Option<u32>,
) -> Vec<(usize, u32)> {
    let align = |&ty: &Type| layout::extent(&program.types, ty, Packing::Std430.into()).align;
    let aligns: Vec<u32> = types.iter().map(align).collect();
    let end = total.zip(aligns.iter().copied().max());
    let successors = offsets.iter().copied().zip(aligns.iter().copied()).skip(1).chain(end);
    let gap = |(position, (next, next_align)): (usize, (u32, u32))| {
        let size = layout::extent(&program.types, types[position], packing.into()).size;
        let natural =
            offsets[position].saturating_add(size).checked_next_multiple_of(next_align)?;
        (natural < next).then(|| (position, next - offsets[position]))
    };
    successors.enumerate().filter_map(gap).collect()
}

/// WGSL's members lie in the order of their declarations, from byte 0.
fn order_by_offset(program: &mut Program, buffer: BufferId) {
    let offsets = layout::of_buffer(program, buffer).offsets;
    if offsets.is_sorted() && offsets.first().is_none_or(|&first| first == 0) {
        return;
    }
    let mut members: Vec<_> = offsets.into_iter().zip(program[buffer].members.clone()).collect();
    members.sort();
    if members[0].0 > 0 {
        let storage = Storage::Uniform(Box::new(Uniform::new(buffer)));
        members
            .insert(0, (0, program.variables.add(Variable::new("padding", Type::UINT, storage))));
    }
    for &(offset, member) in &members {
        if let Storage::Uniform(uniform) = &mut program[member].storage {
            uniform.offset = Some(offset);
        }
    }
    program[buffer].members = members.into_iter().map(|(_, member)| member).collect();
}

fn holds_matrix(program: &Program, ty: Type) -> bool {
    program.types.contains(ty, &Type::is_matrix)
}

#[derive(Default)]
struct Storer {
    /// The members whose reads and writes convert.
    changed: FxHashMap<VariableId, Rules>,
    structs: FxHashMap<(StructId, Rules), StructId>,
    /// The layout of each struct that is stored as it is declared.
    claimed: FxHashMap<StructId, (Vec<u32>, u32)>,
    /// By the types converted from and to.
    converters: FxHashMap<(Type, Type, bool), FunctionId>,
    refused: Option<Span>,
}

impl Storer {
    fn stored(&mut self, program: &mut Program, ty: Type, rules: Rules) -> Type {
        let is_std140 = rules.packing == Packing::Std140;
        match ty {
            Type::Scalar(Scalar::Bool) | Type::Vector(Scalar::Bool, _) => {
                ty.with_scalar(Scalar::Uint)
            }
            Type::Matrix { columns, rows } => {
                let (columns, rows) =
                    if rules.row_major { (rows, columns) } else { (columns, rows) };
                Type::Matrix { columns, rows: if is_std140 && rows == 2 { 4 } else { rows } }
            }
            Type::Array(id) => {
                let array = program.types[id];
                let element = match self.stored(program, array.element, rules) {
                    Type::Scalar(scalar) | Type::Vector(scalar, 2) if is_std140 => {
                        Type::Vector(scalar, 4)
                    }
                    element => element,
                };
                program.types.array_of(element, array.length)
            }
            Type::Struct(id) => Type::Struct(self.stored_struct(program, id, rules)),
            _ => ty,
        }
    }

    fn stored_struct(&mut self, program: &mut Program, id: StructId, rules: Rules) -> StructId {
        if let Some(&known) = self.structs.get(&(id, rules)) {
            return known;
        }
        let mut copy = program[id].clone();
        let mut is_same = true;
        for member in &mut copy.members {
            let declared = member.ty;
            member.ty = self.stored(program, declared, rules);
            is_same &= member.ty == declared;
        }
        let Fields { offsets, size, .. } = layout::of_struct(&program.types, id, rules);
        let bytes = (offsets, size);
        let stored = if is_same && *self.claimed.entry(id).or_insert_with(|| bytes.clone()) == bytes
        {
            id
        } else {
            let suffix = if rules.packing == Packing::Std140 { "Std140" } else { "Std430" };
            copy.notes = Notes::line(&format!("{} as a buffer stores it.", copy.name));
            copy.name = format!("{}{suffix}", copy.name).into();
            copy.members.iter_mut().for_each(|member| member.notes = Notes::default());
            program.types.structs.add(copy)
        };
        self.structs.insert((id, rules), stored);
        stored
    }

    fn statement(&mut self, program: &mut Program, statement: &mut Stmt) {
        // Nothing takes the value of an assignment that is a whole statement.
        if let StmtKind::Expr(expr) = &mut statement.kind
            && self.assignment(program, expr).is_some()
        {
            return;
        }
        statement.exprs_mut(|expr| self.value(program, expr));
    }

    fn value(&mut self, program: &mut Program, expr: &mut Expr) {
        let (declared, span) = (expr.ty, expr.span);
        if let Some(rules) = self.assignment(program, expr).or_else(|| self.path(program, expr)) {
            *expr = self.convert(program, expr.take(), declared, rules).at(span);
            return;
        }
        let outputs: Vec<usize> = match &mut expr.kind {
            ExprKind::Builtin(Builtin::ArrayLength, array) => {
                self.path(program, &mut array[0]);
                return;
            }
            ExprKind::Assign { .. } | ExprKind::Step { .. } => vec![0],
            ExprKind::Builtin(builtin, _) => builtin.outputs().collect(),
            ExprKind::Call(function, _) => {
                let parameters = program[*function].parameters.iter().enumerate();
                let is_input =
                    |id: VariableId| program[id].storage == Storage::Parameter(Direction::In);
                parameters.filter(|&(_, &id)| !is_input(id)).map(|(position, _)| position).collect()
            }
            _ => Vec::new(),
        };
        let mut position = 0;
        expr.operands_mut(|operand| {
            self.value(program, operand);
            if outputs.contains(&position) && operand.root().is_none() {
                self.refused = self.refused.or(Some(operand.span));
            }
            position += 1;
        });
    }

    /// Rewrites `path = value` to yield the stored value. A number in a padded element is left to
    /// [`Self::value`], since its swizzle is a place too.
    fn assignment(&mut self, program: &mut Program, expr: &mut Expr) -> Option<Rules> {
        let ExprKind::Assign { op, target, value } = &mut expr.kind else { return None };
        let is_number = target.ty.width().is_some() && target.ty.scalar() != Some(Scalar::Bool);
        if is_number || (op.is_some() && target.has_effects(&|_| true)) {
            return None;
        }
        self.rules_of_path(target)?;
        if let Some(op) = op.take() {
            **value = Expr::clone(target).binary(op, value.take());
        }
        let rules = self.path(program, target)?;
        self.value(program, value);
        **value = self.convert(program, value.take(), target.ty, rules);
        expr.ty = target.ty;
        Some(rules)
    }

    /// The rules of the changed member that `expr` is, or is a member or array element of.
    fn rules_of_path(&self, expr: &Expr) -> Option<Rules> {
        match &expr.kind {
            ExprKind::Variable(id) => self.changed.get(id).copied(),
            ExprKind::Member(base, _) => self.rules_of_path(base),
            ExprKind::Index(base, _) if matches!(base.ty, Type::Array(_)) => {
                self.rules_of_path(base)
            }
            _ => None,
        }
    }

    /// Gives such a path its stored types.
    fn path(&mut self, program: &mut Program, expr: &mut Expr) -> Option<Rules> {
        let rules = self.rules_of_path(expr)?;
        expr.ty = match &mut expr.kind {
            ExprKind::Variable(id) => program[*id].ty,
            ExprKind::Member(base, position) => {
                self.path(program, base);
                let Type::Struct(id) = base.ty else { return None };
                program[id].members[*position as usize].ty
            }
            ExprKind::Index(base, index) => {
                self.path(program, base);
                self.value(program, index);
                program.types.element(base.ty)?
            }
            _ => return None,
        };
        Some(rules)
    }

    /// From the stored form to the declared one, or back.
    fn convert(&mut self, program: &mut Program, value: Expr, to: Type, rules: Rules) -> Expr {
        let transposes = rules.row_major && holds_matrix(program, to);
        match (to, value.ty) {
            _ if value.ty == to && !transposes => value,
            (Type::Matrix { .. }, Type::Matrix { columns, rows }) => {
                let turned = Type::Matrix { columns: rows, rows: columns };
                let value = if transposes {
                    Expr::builtin(Builtin::Transpose, vec![value], turned)
                } else {
                    value
                };
                if value.ty == to {
                    value
                } else {
                    Expr::builtin(Builtin::ResizeMatrix, vec![value], to)
                }
            }
            (Type::Scalar(scalar) | Type::Vector(scalar, _), from) => {
                let (wanted, given) = (to.width().unwrap_or(1), from.width().unwrap_or(1));
                if wanted <= given {
                    return value.truncate(wanted).convert(scalar);
                }
                let filling = (given..wanted).map(|_| Expr::zero(Type::Scalar(scalar)));
                Expr::construct(to, std::iter::once(value.convert(scalar)).chain(filling).collect())
            }
            _ => {
                let converter = self.converter(program, value.ty, to, rules);
                program.call(converter, vec![value])
            }
        }
    }

    /// A function that converts an array or struct part by part.
    fn converter(
        &mut self,
        program: &mut Program,
        from: Type,
        to: Type,
        rules: Rules,
    ) -> FunctionId {
        if let Some(&known) = self.converters.get(&(from, to, rules.row_major)) {
            return known;
        }
        let parameter = program.add_parameter("value", from);
        let mut body = Vec::new();
        let result = if let Type::Struct(id) = to {
            let member = |position: usize| {
                let part = program.read(parameter).part(position as u32, &program.types);
                let ty = program.types[id].members[position].ty;
                (part, ty)
            };
            let parts: Vec<_> = (0..program[id].members.len()).map(member).collect();
            let parts = parts.into_iter().map(|(part, ty)| self.convert(program, part, ty, rules));
            Expr::construct(to, parts.collect())
        } else {
            let (result, index) =
                (program.add_local("result", to), program.add_local("i", Type::INT));
            let [source, target] = [parameter, result]
                .map(|array| program.read(array).index(program.read(index), &program.types));
            let converted = self.convert(program, source, target.ty, rules);
            let count = program.types.length(to).unwrap_or(0);
            body.push(StmtKind::Declare(result, None).into());
            body.push(for_each_index(program, index, count, target.assign(converted).into()));
            program.read(result)
        };
        body.push(StmtKind::Return(Some(result)).into());
        let name = format!("to_{}", type_name(&program.types, to));
        let notes = Notes::line("Between a buffer's form of a value and the shader's.");
        let function = Function::new(name, vec![parameter], to, body.into());
        let function = program.functions.add(Function { notes, ..function });
        self.converters.insert((from, to, rules.row_major), function);
        function
    }
}
