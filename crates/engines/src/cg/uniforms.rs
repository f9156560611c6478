//! A program's uniforms and samplers, once each is a global.

use rustc_hash::{FxHashMap, FxHashSet};
use shaderport_ir::{
    Expr, ExprKind, FunctionId, MATERIAL_GROUP, Program, Storage, Type, Usage, Variable, VariableId,
};

use super::Assembly;

/// A uniform or sampler as a host knows it.
#[derive(Clone, Debug)]
pub(crate) struct Parameter {
    /// `scale`, `layer.image`.
    pub path: String,
    pub variable: VariableId,
    /// The constant register that the source names.
    pub register: Option<u32>,
}

/// Gives each sampler that names no unit the lowest that is free, in the order of first use.
pub(super) fn assign_units(assembly: &mut Assembly) {
    let program = &mut assembly.program;
    for ((_, parameters), entry) in assembly.parameters.iter().zip(program.entry_points.clone()) {
        let unit =
            |id: VariableId| program[id].storage.resource().map(|resource| resource.feed.unit);
        let taken: FxHashSet<u32> =
            parameters.iter().filter_map(|one| unit(one.variable)?).collect();
        let mut waiting = in_order_of_use(program, entry.function);
        waiting.retain(|id| unit(*id) == Some(None));
        for (id, unit) in waiting.into_iter().zip((0..).filter(|unit| !taken.contains(unit))) {
            if let Storage::Resource(resource) = &mut program[id].storage {
                resource.feed.unit = Some(unit);
            }
        }
    }
}

/// The textures that a function names, with each callee's in the place of its first call.
fn in_order_of_use(program: &Program, entry: FunctionId) -> Vec<VariableId> {
    enum Use {
        Texture(VariableId),
        Call(FunctionId),
    }
    let (mut found, mut seen, mut entered) =
        (Vec::new(), FxHashSet::default(), FxHashSet::default());
    let mut pending = vec![Use::Call(entry)];
    while let Some(next) = pending.pop() {
        match next {
            Use::Texture(id) => found.extend(seen.insert(id).then_some(id)),
            Use::Call(function) if entered.insert(function) => {
                let first = pending.len();
                program[function].body.walk_exprs(&mut |expr| match expr.kind {
                    ExprKind::Variable(id) if expr.ty.is_opaque() => pending.push(Use::Texture(id)),
                    ExprKind::Call(callee, _) => pending.push(Use::Call(callee)),
                    _ => {}
                });
                pending[first..].reverse();
            }
            Use::Call(_) => {}
        }
    }
    found
}

/// A file's global samplers serve all of its programs, and together may be more than a GPU binds.
pub(super) fn drop_unused_samplers<'a>(
    assembly: &mut Assembly,
    globals: impl Iterator<Item = &'a Parameter>,
) {
    let program = &mut assembly.program;
    let usage = Usage::of_program(program);
    for id in globals.map(|global| global.variable) {
        if program[id].ty.is_opaque() && !usage.uses(id) {
            program.variables.remove(id);
        }
    }
    program.variables.retain(|id, variable| variable.storage != Storage::Private || usage.uses(id));
    for (_, parameters) in &mut assembly.parameters {
        parameters.retain(|parameter| program.variables.get(parameter.variable).is_some());
    }
}

/// Makes one of two uniforms or samplers that the stages declare alike, or of which one is unused.
pub(super) fn merge_twins(program: &mut Program) {
    let usage = Usage::of_program(program);
    let mut first_by_name = FxHashMap::default();
    let mut replaced = FxHashMap::default();
    for (id, variable) in program.globals() {
        if !matches!(variable.storage, Storage::Uniform(_) | Storage::Resource(_)) {
            continue;
        }
        let first = *first_by_name.entry(&variable.name).or_insert(id);
        let is_alike =
            program[first].ty == variable.ty && program[first].storage == variable.storage;
        if first != id && (is_alike || !usage.uses(id)) {
            replaced.insert(id, first);
        } else if first != id && !usage.uses(first) {
            replaced.insert(first, id);
        }
    }
    if !replaced.is_empty() {
        replace_variables(program, &replaced);
    }
}

/// Makes each member or element of a uniform a uniform of its own, so that it can be fed apart.
pub(crate) fn split_uniform(program: &mut Program, whole: &Parameter) -> Vec<Parameter> {
    let Variable { name, ty, span, storage, .. } = program[whole.variable].clone();
    let parts: Vec<(String, Type)> = match (ty, program.types.element(ty)) {
        (Type::Struct(id), _) => program[id]
            .members
            .iter()
            .map(|member| (format!(".{}", member.name), member.ty))
            .collect(),
        (Type::Array(id), Some(element)) => (0..program.types[id].length.unwrap_or(0))
            .map(|index| (format!("[{index}]"), element))
            .collect(),
        _ => return Vec::new(),
    };
    let Storage::Uniform(old) = storage else { return Vec::new() };
    let mut rest = old.default.as_deref();
    let mut parameters = Vec::new();
    for (suffix, ty) in parts {
        let part = format!("{name}_{}", suffix.trim_matches(['.', '[', ']']));
        let variable =
            program.variables.add(Variable { span, ..Variable::new(part, ty, Storage::Private) });
        let default;
        (default, rest) = rest.map(|rest| rest.split_at(program.types.components(ty))).unzip();
        let path = format!("{}{suffix}", whole.path);
        let uniform = program.make_uniform(variable, MATERIAL_GROUP);
        uniform.default = default.map(<[_]>::to_vec);
        (uniform.scene_name, uniform.source_type) =
            (Some(path.as_str().into()), old.source_type.clone());
        parameters.push(Parameter { path, variable, register: None });
    }
    let value =
        Expr::construct(ty, parameters.iter().map(|part| program.read(part.variable)).collect());
    let joined =
        Variable { span, initializer: Some(value), ..Variable::new(name, ty, Storage::Private) };
    let joined = program.variables.add(joined);
    replace_variables(program, &FxHashMap::from_iter([(whole.variable, joined)]));
    parameters
}

fn replace_variables(program: &mut Program, replaced: &FxHashMap<VariableId, VariableId>) {
    program.edit_exprs(|_, expr| {
        if let ExprKind::Variable(id) = &mut expr.kind {
            *id = replaced.get(id).copied().unwrap_or(*id);
        }
    });
    program.variables.retain(|id, _| !replaced.contains_key(&id));
    for (_, buffer) in program.buffers.iter_mut() {
        buffer.members.retain(|member| !replaced.contains_key(member));
    }
}
