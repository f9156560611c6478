//! Makes the values that a material or a project sets into the defaults of an effect's uniforms.

use std::path::Path;

use shaderport_ir::host::GodotValue;
use shaderport_ir::{
    ColorSpace, Effect, HostValue, Language, Number, Scalar, Scope, Storage, TextureContent,
    TextureFeed, Type, Types, Variable,
};
use shaderport_source::Failed;

use super::library::{Library, Resource, Target};
use super::text::{Data, Value};
use super::{graph, textures};
use crate::godot::project::Project;
use crate::godot::uniforms::decode_colors;
use crate::job::Job;

/// Godot 4's, Godot 3's, and that of Godot 4's previews.
const PREFIXES: [&str; 3] = ["shader_parameter/", "shader_param/", "shader_uniform/"];

pub(super) fn set_from_material(
    job: &mut Job,
    library: &mut Library,
    material: &Resource,
    effect: &mut Effect,
) -> Result<(), Failed> {
    let is_godot_3 = effect.language == Language::Godot3;
    each_parameter(effect, None, |variable, types| {
        // A sampler of an array also goes by `name[index]`.
        let alias = variable.storage.resource().and_then(|it| it.feed.aliases.first());
        let element = alias.and_then(|alias| alias.strip_suffix(']')?.split_once('['));
        let name = element.map_or(&*variable.name, |(array, _)| array);
        let value = parameter(material, name);
        let value = match element.and_then(|(_, index)| index.parse::<usize>().ok()) {
            Some(index) => value.and_then(|array| elements(array).get(index)),
            None => value,
        };
        match (&mut variable.storage, value) {
            (Storage::Resource(resource), None) if resource.feed.file.is_some() => {}
            (Storage::Resource(resource), _) => {
                let target = value.map(|value| library.follow(job, material, value)).transpose()?;
                let target = target.unwrap_or(Target::Nothing);
                set_texture(job, library, &mut resource.feed, target, is_godot_3)?;
            }
            (_, Some(value)) => set_value(job, variable, types, value),
            (_, None) => {}
        }
        Ok(())
    })
}

/// Gives a visual shader the textures of its nodes, but for those that `material` replaces.
pub(super) fn set_from_graph(
    job: &mut Job,
    library: &mut Library,
    shader: &Resource,
    material: Option<&Resource>,
    effect: &mut Effect,
) -> Result<(), Failed> {
    let is_godot_3 = effect.language == Language::Godot3;
    each_parameter(effect, None, |Variable { name, storage, .. }, _| {
        if let Storage::Resource(resource) = storage
            && material.is_none_or(|material| parameter(material, name).is_none())
            && let Some(node) = graph::node_of(shader, name)
            && let Some(value) = graph::texture(&node)
        {
            let target = library.follow(job, &node, value)?;
            set_texture(job, library, &mut resource.feed, target, is_godot_3)?;
        }
        Ok(())
    })
}

fn parameter<'a>(material: &'a Resource, name: &str) -> Option<&'a Value> {
    PREFIXES.iter().find_map(|prefix| material.property(&format!("{prefix}{name}")))
}

/// Gives global uniforms the values in `project.godot`. A fault in that file leaves them zero.
pub(in crate::godot) fn set_global_uniforms(
    job: &mut Job,
    project: &Project,
    effects: &mut [Effect],
) {
    let Some(path) = &project.settings else { return };
    let mut library = Library::new(project);
    for effect in effects {
        _ = each_parameter(effect, Some(Scope::Global), |variable, types| {
            let file = library.read(job, path, variable.span)?;
            let settings = library.parse(job, file)?;
            let globals = settings.sections.iter().find(|it| it.kind == "shader_globals");
            let entry = globals.and_then(|globals| globals.properties.get(&*variable.name));
            let Some(value) = entry.and_then(|entry| entry.entry("value")) else { return Ok(()) };
            match (&mut variable.storage, value.text()) {
                (Storage::Resource(resource), Some(name)) if name.starts_with("res://") => {
                    let target = library.open(job, Path::new(""), name, value.span)?;
                    set_texture(job, &mut library, &mut resource.feed, target, false)?;
                }
                (Storage::Resource(_), _) => {}
                _ => set_value(job, variable, types, value),
            }
            Ok(())
        });
    }
}

/// Visits the shader's uniforms and pictures of one scope, in every pass.
fn each_parameter(
    effect: &mut Effect,
    scope: Option<Scope>,
    mut visit: impl FnMut(&mut Variable, &Types) -> Result<(), Failed>,
) -> Result<(), Failed> {
    for program in effect.passes.iter_mut().map(|pass| &mut pass.program) {
        for (_, variable) in program.variables.iter_mut() {
            let is_wanted = match &variable.storage {
                Storage::Uniform(uniform) => uniform.hints.scope == scope,
                Storage::Resource(it) => {
                    it.feed.scope == scope && it.feed.content == TextureContent::Picture
                }
                _ => false,
            };
            if is_wanted && variable.span.is_users() {
                visit(variable, &program.types)?;
            }
        }
    }
    Ok(())
}

fn set_texture(
    job: &mut Job,
    library: &mut Library,
    feed: &mut TextureFeed,
    target: Target,
    is_godot_3: bool,
) -> Result<(), Failed> {
    match target {
        Target::Nothing => {
            feed.content = TextureContent::Host(HostValue::Godot(GodotValue::NoTexture))
        }
        Target::File(path) => textures::set_file(job, feed, &path, is_godot_3),
        Target::Resource(texture) => {
            textures::set_described(job, library, feed, &texture, is_godot_3)?
        }
    }
    Ok(())
}

fn set_value(job: &mut Job, variable: &mut Variable, types: &Types, value: &Value) {
    let Storage::Uniform(uniform) = &mut variable.storage else { return };
    let element = types.innermost(variable.ty);
    let (Some(numbers), Some(scalar)) = (numbers(value, variable.ty, types), element.scalar())
    else {
        let message = format!(
            "this does not fit the `{}` `{}`, which keeps its default",
            uniform.source_type, variable.name
        );
        return job.diagnostics.warn(value.span, message);
    };
    let convert = |number: f64| match scalar {
        Scalar::Bool => Number::Bool(number != 0.0),
        Scalar::Int => Number::Int(number as i64 as i32),
        Scalar::Uint => Number::Uint(number as i64 as u32),
        Scalar::Float => Number::Float(number as f32),
    };
    let mut default = numbers.into_iter().map(convert).collect();
    if uniform.hints.color == Some(ColorSpace::Srgb) {
        decode_colors(&mut default, element);
    }
    uniform.default = Some(default);
}

/// The elements of `[..]`, of `Array[T]([..])` or of a packed array.
fn elements(array: &Value) -> &[Value] {
    match (&array.data, array.parts()) {
        (Data::Call(name, _), [inner]) if name == "Array" => inner.parts(),
        (_, parts) => parts,
    }
}

/// As many numbers as `ty` holds.
fn numbers(value: &Value, ty: Type, types: &Types) -> Option<Vec<f64>> {
    let Type::Array(array) = ty else { return element_numbers(value, ty) };
    let (element, parts) = (types[array].element, elements(value));
    let flat: Option<Vec<_>> = parts.iter().map(Value::number).collect();
    let mut numbers = match (flat, &value.data) {
        (_, Data::Number(_) | Data::Text(_)) => return None,
        (Some(flat), Data::Call(name, _))
            if name.ends_with("ColorArray") && element == Type::VEC3 =>
        {
            flat.chunks(4).flat_map(|color| color.iter().take(3).copied()).collect()
        }
        (Some(flat), _) => flat,
        (None, _) => {
            let each = parts.iter().map(|part| element_numbers(part, element));
            each.collect::<Option<Vec<_>>>()?.concat()
        }
    };
    numbers.resize(types.components(ty), 0.0);
    Some(numbers)
}

fn element_numbers(value: &Value, ty: Type) -> Option<Vec<f64>> {
    let given: Vec<f64> = match &value.data {
        Data::Number(number) => vec![*number],
        _ => value.parts().iter().map(Value::number).collect::<Option<_>>()?,
    };
    match (ty, &given[..]) {
        (Type::Scalar(_), [_]) => Some(given),
        (Type::Vector(Scalar::Bool, width), &[bits]) => {
            Some((0..width).map(|bit| f64::from((bits as u32 >> bit) & 1)).collect())
        }
        (Type::Vector(_, width), [_, _, ..]) => {
            Some(given.into_iter().chain([0.0; 2]).take(width.into()).collect())
        }
        (Type::Matrix { columns: size, .. }, _) => {
            let columns = matrix(&given)?.into_iter().take(size.into());
            Some(columns.flat_map(|column| column.into_iter().take(size.into())).collect())
        }
        _ => None,
    }
}

/// The columns of a `Transform2D`, `Basis`, `Transform3D` or `Projection`. A basis is saved by rows.
fn matrix(numbers: &[f64]) -> Option<[[f64; 4]; 4]> {
    let column = |index: usize| match (numbers.len(), index) {
        (6, 0 | 1) => Some([numbers[2 * index], numbers[2 * index + 1], 0.0, 0.0]),
        (6, 2) => Some([0.0, 0.0, 1.0, 0.0]),
        (6, _) => Some([numbers[4], numbers[5], 0.0, 1.0]),
        (9 | 12, 0..3) => Some([numbers[index], numbers[index + 3], numbers[index + 6], 0.0]),
        (9, _) => Some([0.0, 0.0, 0.0, 1.0]),
        (12, _) => Some([numbers[9], numbers[10], numbers[11], 1.0]),
        (16, _) => numbers[4 * index..][..4].try_into().ok(),
        _ => None,
    };
    Some([column(0)?, column(1)?, column(2)?, column(3)?])
}
