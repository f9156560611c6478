//! Gives a shader's uniforms and textures their hints, defaults and bind groups.

use rustc_hash::FxHashMap;
use shaderport_check::{Checker, ModuleId};
use shaderport_ir::{
    ColorSpace, FRAME_GROUP, Hints, MATERIAL_GROUP, Number, OBJECT_GROUP, Program, Resource,
    Scalar, Scope, Storage, TextureContent, Type, Value, VariableId,
};
use shaderport_syntax::ast::{self, ExprKind, ItemKind, Qualifier};

use super::hints::{Content, Hinted, Subject, WHITE};
use super::host;
use super::kind::{Kind, Version};
use super::modes::Header;

const MAX_INSTANCE_UNIFORMS: usize = 16;

/// Describes each uniform of the module that could be checked, and returns the samplers' hints.
pub(super) fn describe<'a>(
    checker: &mut Checker<'a>,
    module: ModuleId,
    unit: &'a ast::Unit,
    header: &Header,
) -> FxHashMap<VariableId, Hinted> {
    let mut samplers = FxHashMap::default();
    let (mut group, mut instance_count) = (None, 0);
    for item in &unit.items {
        let declaration = match &item.kind {
            ItemKind::UniformGroup(path) => {
                let names: Vec<_> = path.iter().map(|part| part.name.as_str()).collect();
                if names.is_empty() && group.is_none() {
                    checker.diagnostics().error(item.span, "there is no uniform group to end");
                }
                group = (!names.is_empty()).then(|| names.join("."));
                continue;
            }
            ItemKind::Declaration(it) if it.qualifiers.has(Qualifier::Uniform) => it,
            _ => continue,
        };
        let Some(declarator) = declaration.declarators.first() else { continue };
        let Ok(Some(id)) = checker.global(module, &declarator.name.name) else { continue };
        let scope = scope(&declaration.qualifiers);
        let ty = checker.program()[id].ty;
        let element = checker.program().types.innermost(ty);
        let subject = Subject { ty: element, is_array: element != ty };
        instance_count += usize::from(scope == Some(Scope::Instance));
        if let Some(why) = misplaced(subject, scope, header, instance_count) {
            checker.diagnostics().error(declarator.name.span, why);
        }
        let hinted = read_hints(checker, module, declarator, subject, header);
        let program = checker.program_mut();
        if let Storage::Resource(resource) = &mut program[id].storage {
            describe_texture(resource, &hinted, scope, header);
            samplers.insert(id, hinted);
        } else if program[id].storage.uniform().is_some() {
            let hints = Hints { group: group.clone(), scope, ..Hints::default() };
            describe_value(program, id, hinted, hints, header);
        }
    }
    samplers
}

fn scope(qualifiers: &ast::Qualifiers) -> Option<Scope> {
    let scopes = [(Qualifier::Global, Scope::Global), (Qualifier::Instance, Scope::Instance)];
    scopes.into_iter().find(|(word, _)| qualifiers.has(*word)).map(|(_, scope)| scope)
}

fn group_of(scope: Option<Scope>) -> u32 {
    match scope {
        Some(Scope::Global) => FRAME_GROUP,
        Some(Scope::Instance) => OBJECT_GROUP,
        None => MATERIAL_GROUP,
    }
}

/// Why Godot refuses a uniform of this type and scope.
fn misplaced(
    subject: Subject,
    scope: Option<Scope>,
    header: &Header,
    instance_count: usize,
) -> Option<&'static str> {
    Some(match scope {
        _ if matches!(subject.ty, Type::Struct(_)) => "a uniform cannot be a struct",
        Some(_) if subject.is_array => "a global or instance uniform cannot be an array",
        Some(Scope::Instance) if !matches!(header.kind, Kind::Spatial | Kind::Canvas) => {
            "only spatial and canvas_item shaders have instance uniforms"
        }
        Some(Scope::Instance) if subject.ty.width().is_none() => {
            "an instance uniform is a scalar or a vector"
        }
        Some(Scope::Instance) if instance_count > MAX_INSTANCE_UNIFORMS => {
            "a shader has at most 16 instance uniforms"
        }
        _ => return None,
    })
}

fn read_hints<'a>(
    checker: &mut Checker<'a>,
    module: ModuleId,
    declarator: &'a ast::Declarator,
    subject: Subject,
    header: &Header,
) -> Hinted {
    let mut hinted = Hinted::default();
    for annotation in &declarator.annotations {
        let numeric =
            annotation.arguments.iter().filter(|it| !matches!(it.kind, ExprKind::String(_)));
        let numbers = numeric.map(|argument| {
            if header.version == Version::Godot3 && !is_plain_number(argument) {
                return Err(checker
                    .diagnostics()
                    .error(argument.span, "in Godot 3 a hint takes plain numbers"));
            }
            match checker.constant(module, argument)?[..] {
                [number] if number.scalar() != Scalar::Bool => Ok(number.to_f64()),
                _ => Err(checker.diagnostics().error(argument.span, "expected a number")),
            }
        });
        if let Ok(numbers) = numbers.collect::<Result<Vec<_>, _>>() {
            checker.diagnostics().extend(hinted.add(annotation, subject, header, &numbers).err());
        }
    }
    if let Some(value) = declarator.value.as_ref().filter(|_| subject.is_array) {
        checker.diagnostics().error(value.span, "a uniform array cannot have a default");
    }
    hinted
}

fn is_plain_number(expr: &ast::Expr) -> bool {
    match &expr.kind {
        ExprKind::Unary(ast::UnaryOp::Negate, operand) => is_plain_number(operand),
        kind => matches!(kind, ExprKind::Int { .. } | ExprKind::Float { .. }),
    }
}

fn color_space(hinted: &Hinted, header: &Header) -> Option<ColorSpace> {
    let is_decoded = header.kind.is_linear(header.version) && !hinted.is_unconverted;
    hinted.is_color.then_some(if is_decoded { ColorSpace::Srgb } else { ColorSpace::Raw })
}

fn describe_texture(
    resource: &mut Resource,
    hinted: &Hinted,
    scope: Option<Scope>,
    header: &Header,
) {
    let content = hinted.content.unwrap_or(Content::Picture(WHITE));
    let feed = &mut resource.feed;
    (feed.sampler, feed.scope) = (hinted.sampler(header), scope);
    (feed.content, feed.unbound) = host::texture_content(content, header.version);
    if feed.content == TextureContent::Picture {
        feed.color_space = color_space(hinted, header).unwrap_or_default();
        resource.group = group_of(scope);
    } else {
        resource.group = FRAME_GROUP;
    }
}

fn describe_value(
    program: &mut Program,
    id: VariableId,
    hinted: Hinted,
    hints: Hints,
    header: &Header,
) {
    let ty = program[id].ty;
    let color = color_space(&hinted, header);
    let implied = implied_default(program, ty, hinted.is_color, header.version);
    let uniform = program.make_uniform(id, group_of(hints.scope));
    if hints.scope == Some(Scope::Global) {
        // The project gives it its value, whatever the shader says.
        uniform.default = None;
    } else if let Some(value) = &mut uniform.default {
        // Godot 3 decodes a colour that is set, but not its default.
        if color == Some(ColorSpace::Srgb) && header.version == Version::Godot4 {
            decode_colors(value, ty);
        }
    } else {
        uniform.default = implied;
    }
    let choices = hinted.choices.unwrap_or_default();
    uniform.hints = Hints { color, range: hinted.range, choices, ..hints };
}

/// The value of a uniform that has no default, where that is not zero.
fn implied_default(program: &Program, ty: Type, is_color: bool, version: Version) -> Option<Value> {
    let element: Vec<f32> = match program.types.innermost(ty) {
        Type::VEC4 if is_color => vec![0.0, 0.0, 0.0, 1.0],
        Type::Matrix { columns, rows } if version == Version::Godot4 => {
            (0..columns * rows).map(|index| f32::from(index % (rows + 1) == 0)).collect()
        }
        _ => return None,
    };
    let numbers = element.into_iter().map(Number::Float).cycle();
    Some(numbers.take(program.types.components(ty)).collect())
}

/// From sRGB to linear, for colours of type `element`. Alpha stays as it is.
pub(super) fn decode_colors(colors: &mut Value, element: Type) {
    let width = element.width().unwrap_or(4).into();
    for channel in colors.chunks_mut(width).flat_map(|color| color.iter_mut().take(3)) {
        let encoded = channel.to_f64();
        let linear =
            if encoded < 0.04045 { encoded / 12.92 } else { ((encoded + 0.055) / 1.055).powf(2.4) };
        *channel = Number::Float(linear as f32);
    }
}
