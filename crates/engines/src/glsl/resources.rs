//! Fills in what a GLSL source may leave unsaid about its buffers, textures and images.

use rustc_hash::{FxHashMap, FxHashSet};
use shaderport_ir::layout::{self, Rules};
use shaderport_ir::{
    BufferId, BufferKind, ExprKind, ImageFormat, OBJECT_GROUP, Packing, Program, Scalar, Stage,
    Storage, TextureClass, Type, Types, VariableId,
};
use shaderport_source::{Diagnostic, Diagnostics, Span};
use shaderport_syntax::ast;

pub(super) fn settle(
    program: &mut Program,
    units: &[(Stage, &ast::Unit)],
    is_vulkan: bool,
    diagnostics: &mut Diagnostics,
) {
    if is_vulkan {
        put_in_first_set(program, units);
    } else {
        part_block_bindings(program);
    }
    let mut formatted = FxHashMap::default();
    for (id, variable) in program.variables.iter_mut() {
        let Storage::Resource(resource) = &mut variable.storage else { continue };
        resource.feed.unit = resource.binding.filter(|_| !is_vulkan);
        if let Type::Texture(ty) = &mut variable.ty
            && let TextureClass::Storage { format: format @ None, .. } = &mut ty.class
        {
            let assumed = format.insert(match ty.texel {
                Scalar::Int => ImageFormat::Rgba32Sint,
                Scalar::Uint => ImageFormat::Rgba32Uint,
                _ => ImageFormat::Rgba8Unorm,
            });
            let (name, assumed) = (&variable.name, assumed.glsl());
            let message = format!(
                "`{name}` has no format, which WGSL needs, so it must be bound as `{assumed}`"
            );
            diagnostics.push(
                Diagnostic::warning(variable.span, message)
                    .with_help("name another in its `layout`"),
            );
            formatted.insert(id, variable.ty);
        }
    }
    if !formatted.is_empty() {
        program.edit_exprs(|_, expr| {
            if let ExprKind::Variable(id) = expr.kind {
                expr.ty = formatted.get(&id).copied().unwrap_or(expr.ty);
            }
        });
    }
}

/// Outside Vulkan SPIR-V push constants are a std140 block, and one manifest describes both.
pub(super) fn settle_push_constants(program: &mut Program, diagnostics: &mut Diagnostics) {
    for id in program.buffers.ids() {
        if program[id].kind != BufferKind::PushConstant {
            continue;
        }
        let declared = bytes(program, id);
        program[id].packing = Packing::Std140;
        let is_array = |ty| matches!(ty, Type::Array(_));
        let has_array =
            program[id].members.iter().any(|&it| program.types.contains(program[it].ty, &is_array));
        if has_array || bytes(program, id) != declared {
            program[id].kind = BufferKind::Uniform;
            let message =
                format!("`{}` becomes a std140 uniform block on every target", program[id].name);
            let help = "push constants stay so if they hold no array and lie the same in std140";
            diagnostics.push(Diagnostic::warning(program[id].span, message).with_help(help));
        }
    }
}

/// Refuses loose uniforms whose declared locations overlap.
pub(super) fn check_locations(program: &Program, diagnostics: &mut Diagnostics) {
    let declared = program.globals().filter_map(|(id, variable)| {
        let first = u64::from(variable.storage.uniform()?.location?);
        Some((first, id, first + uniform_locations(&program.types, variable.ty)))
    });
    let mut declared: Vec<_> = declared.collect();
    declared.sort_unstable();
    for &[(_, earlier, end), (first, later, _)] in declared.array_windows() {
        if first < end {
            let (name, other) = (&program[later].name, &program[earlier].name);
            let message = format!("`{name}` and `{other}` have a location in common");
            diagnostics.error(program[later].span, message);
        }
    }
}

/// Unlike a stage's input, a matrix takes only one.
fn uniform_locations(types: &Types, ty: Type) -> u64 {
    match ty {
        Type::Struct(id) => {
            types[id].members.iter().map(|it| uniform_locations(types, it.ty)).sum()
        }
        Type::Array(id) => {
            u64::from(types[id].length.unwrap_or(1)) * uniform_locations(types, types[id].element)
        }
        _ => 1,
    }
}

/// OpenGL counts uniform and storage blocks apart. Where two have one number, the storage block keeps
/// it in another group.
fn part_block_bindings(program: &mut Program) {
    let uniform = program.buffers.iter().filter(|(_, it)| it.kind == BufferKind::Uniform);
    let taken: FxHashSet<u32> = uniform.filter_map(|(_, it)| it.binding).collect();
    for (_, buffer) in program.buffers.iter_mut() {
        if matches!(buffer.kind, BufferKind::Storage(_))
            && buffer.binding.is_some_and(|it| taken.contains(&it))
        {
            buffer.group = OBJECT_GROUP;
        }
    }
}

/// The offset and size of each member.
fn bytes(program: &Program, id: BufferId) -> Vec<(u32, u32)> {
    let size = |&it: &VariableId| {
        layout::extent(&program.types, program[it].ty, Rules::of(program, it)).size
    };
    layout::of_buffer(program, id)
        .offsets
        .into_iter()
        .zip(program[id].members.iter().map(size))
        .collect()
}

/// In Vulkan, a texture with a `binding` but without a `set` is in set 0.
fn put_in_first_set(program: &mut Program, units: &[(Stage, &ast::Unit)]) {
    let lacks_set = |qualifiers: &ast::Qualifiers| {
        let has = |word| qualifiers.layout.iter().any(|it| it.name.name == word);
        has("binding") && !has("set")
    };
    let mut spans: FxHashSet<Span> = FxHashSet::default();
    for item in units.iter().flat_map(|(_, unit)| &unit.items) {
        if let ast::ItemKind::Declaration(it) = &item.kind
            && lacks_set(&it.qualifiers)
        {
            spans.extend(it.declarators.iter().map(|declarator| declarator.name.span));
        }
    }
    for (_, variable) in program.variables.iter_mut().filter(|(_, it)| spans.contains(&it.span)) {
        if let Storage::Resource(resource) = &mut variable.storage {
            resource.group = 0;
        }
    }
}
