//! The built-in variables of fixed-function OpenGL, as attributes, varyings and host-fed uniforms.

use shaderport_check::{Checker, Environment, Exposed, ModuleId};
use shaderport_ir::host::{GlslValue, Matrix, Transform};
use shaderport_ir::{
    EntryPoint, FRAME_GROUP, HostValue, Meaning, Number, OBJECT_GROUP, Program, Stage, Storage,
};
use shaderport_source::Failed;
use shaderport_syntax::Language;

use crate::template::Template;

pub(super) static TEMPLATE: Template =
    Template::new("glsl/compatibility.glsl", Language::Glsl, include_str!("compatibility.glsl"));

/// What one stage sees of the template.
pub(super) struct Compatibility(pub(super) Stage);

impl Environment for Compatibility {
    fn lookup(&self, name: &str, _: Option<&str>) -> Option<Exposed> {
        let is_vertex = self.0 == Stage::Vertex;
        let is_output = matches!(
            name,
            "gl_FrontColor"
                | "gl_BackColor"
                | "gl_FrontSecondaryColor"
                | "gl_BackSecondaryColor"
                | "gl_ClipVertex"
        );
        let (name, writable) = match name {
            _ if !name.starts_with("gl_") && name != "ftransform" => return None,
            _ if self.0 == Stage::Compute => return None,
            "gl_Color" if !is_vertex => ("gl_FrontColor", false),
            "gl_SecondaryColor" if !is_vertex => ("gl_FrontSecondaryColor", false),
            "gl_TexCoord" | "gl_FogFragCoord" => (name, is_vertex),
            _ if !is_vertex && (is_output || name == "ftransform" || meaning(name).is_some()) => {
                return None;
            }
            _ => (name, is_output),
        };
        Some(Exposed { name: name.into(), writable })
    }
}

/// Puts the template's clamping round a vertex stage that writes the built-in colours.
pub(super) fn wrap(
    checker: &mut Checker<'_>,
    engine: ModuleId,
    user: ModuleId,
    entry: EntryPoint,
) -> Result<EntryPoint, Failed> {
    let writes = ["gl_FrontColor", "gl_FrontSecondaryColor"]
        .map(|name| checker.uses(user).iter().any(|it| it.written && it.name == name));
    if writes == [false; 2] {
        return Ok(entry);
    }
    checker.define(engine, "WRITES_COLOR", Number::Bool(writes[0]));
    checker.define(engine, "WRITES_SECONDARY_COLOR", Number::Bool(writes[1]));
    checker.hook(engine, "vertex", entry.function);
    checker.program_mut()[entry.function].name = "vertex".into();
    let function = checker.function(engine, "with_clamped_colors")?.ok_or(Failed)?;
    Ok(EntryPoint { function, ..entry })
}

/// Says where each of the template's attributes and uniforms comes from.
pub(super) fn feed(program: &mut Program) {
    let own = program.globals().filter(|(_, variable)| !variable.span.is_users());
    for id in own.map(|(id, _)| id).collect::<Vec<_>>() {
        let name = program[id].name.clone();
        match &mut program[id].storage {
            Storage::Attribute(attribute) => attribute.meaning = meaning(&name),
            Storage::Uniform(_) => {
                let matrix = matrix(&name);
                let is_objects = matrix.is_some_and(|it| it.transform != Transform::Projection)
                    || name.contains("Material");
                let host =
                    matrix.map_or(HostValue::Glsl(GlslValue::FixedFunction), HostValue::Matrix);
                program
                    .make_uniform(id, if is_objects { OBJECT_GROUP } else { FRAME_GROUP })
                    .host = Some(host);
            }
            _ => {}
        }
    }
}

fn meaning(name: &str) -> Option<Meaning> {
    Some(match name {
        "gl_Vertex" => Meaning::Position,
        "gl_Normal" => Meaning::Normal,
        "gl_Color" => Meaning::Color(0),
        "gl_SecondaryColor" => Meaning::Color(1),
        "gl_FogCoord" => Meaning::Custom(0),
        _ => Meaning::TexCoord(name.strip_prefix("gl_MultiTexCoord")?.parse().ok()?),
    })
}

fn matrix(name: &str) -> Option<Matrix> {
    let (transform, form) = name.strip_prefix("gl_")?.split_once("Matrix")?;
    let transform = match transform {
        "Normal" => return Some(Matrix::of(Transform::ModelView).inverted().transpose()),
        "ModelView" => Transform::ModelView,
        "Projection" => Transform::Projection,
        "ModelViewProjection" => Transform::ModelViewProjection,
        _ => return None,
    };
    Some(Matrix {
        transform,
        inverse: form.contains("Inverse"),
        transposed: form.contains("Transpose"),
    })
}
