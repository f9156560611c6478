//! Which Godot a shader is for, where neither the user nor a project says.

use shaderport_ir::{Axis, Builtin, ExprKind, Interpolation, Storage};
use shaderport_source::{Diagnostic, Diagnostics, Failed, Span};
use shaderport_syntax::ast::ItemKind;

use super::kind::{Kind, Version};
use super::project::Project;
use super::shader::{self, Shader};
use super::spelling;
use crate::job::Job;

/// Compiles the input as whichever version takes it. If both do and they disagree, it asks.
pub(super) fn compile_as_either(job: &mut Job, project: &Project) -> Result<Shader, Failed> {
    let marked = by_marks(&job.text());
    let first = marked.unwrap_or(Version::Godot4);
    let (result, diagnostics) = attempt(job, first, project);
    let doubt = result.as_ref().ok().filter(|_| marked.is_none()).and_then(difference);
    if result.is_err() || doubt.is_some() {
        match (attempt(job, first.other(), project), doubt) {
            ((Ok(_), _), Some((span, difference))) => {
                let message = format!("this is valid in Godot 3 and in Godot 4, but {difference}");
                let help = "say which it is for with `--from godot4` or `--from godot3`";
                return Err(job.diagnostics.fail(Diagnostic::error(span, message).with_help(help)));
            }
            ((Ok(shader), diagnostics), None) => {
                job.diagnostics.extend(diagnostics.iter().cloned());
                return Ok(shader);
            }
            ((Err(Failed), _), _) => {}
        }
    }
    job.diagnostics.extend(diagnostics.iter().cloned());
    result
}

fn attempt(
    job: &mut Job,
    version: Version,
    project: &Project,
) -> (Result<Shader, Failed>, Diagnostics) {
    let earlier = std::mem::take(&mut job.diagnostics);
    let result = shader::compile(job, job.file, version, project);
    (result, std::mem::replace(&mut job.diagnostics, earlier))
}

/// The version that more of the code's words belong to. A shader may be half ported.
fn by_marks(text: &str) -> Option<Version> {
    let mut lead = 0_i64;
    for code in outside_comments(text) {
        let words = code.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_');
        let marks = words.filter(|word| word.contains('_')).filter_map(spelling::only_in);
        lead += marks.map(|version| version.pick(-1, 1)).sum::<i64>();
    }
    (lead != 0).then_some(if lead > 0 { Version::Godot4 } else { Version::Godot3 })
}

fn outside_comments(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let mut slashes = text.match_indices('/').map(|(at, _)| at);
        let opens = |at: &usize| matches!(text.as_bytes().get(at + 1), Some(b'/' | b'*'));
        let Some(at) = slashes.find(opens) else {
            return Some(std::mem::take(&mut text)).filter(|rest| !rest.is_empty());
        };
        let (code, comment) = text.split_at(at);
        let end = if comment.starts_with("//") { "\n" } else { "*/" };
        text = comment[2..].split_once(end).map_or("", |(_, rest)| rest);
        Some(code)
    })
}

/// Something in a Godot 4 shader that would mean another thing in Godot 3.
fn difference(shader: &Shader) -> Option<(Span, String)> {
    let Shader { unit, header, facts, effect } = shader;
    let program = &effect.passes.last()?.program;
    let by_builtin = |names: &[&str], why: &str| {
        names.iter().find_map(|name| Some((facts.first_use(name)?, format!("`{name}` {why}"))))
    };
    let by_kind = || match header.kind {
        Kind::Canvas if facts.uses_in_fragment("COLOR") && !facts.overwrites_color => {
            by_builtin(&["COLOR"], "enters `fragment()` multiplied by `TEXTURE` only in Godot 4")
        }
        Kind::Spatial => ["diffuse_toon", "diffuse_lambert_wrap"].iter().find_map(|mode| {
            Some((header.span_of(mode)?, format!("`{mode}` is π times as bright in Godot 3")))
        }),
        _ => None,
    };
    let by_light = || {
        let function = program.functions.get(facts.entry_point("light")?)?;
        Some((function.span, "they use what `light()` writes in different ways".to_owned()))
    };
    let lacks_default = |name: &str| {
        unit.items.iter().any(|item| {
            matches!(&item.kind, ItemKind::Declaration(declaration)
                if declaration.declarators.iter().any(|it| it.name.name == name && it.value.is_none()))
        })
    };
    let by_declaration = || {
        program.globals().filter(|(_, it)| it.span.is_users()).find_map(|(_, variable)| {
            let why = match &variable.storage {
                Storage::Varying(varying) if varying.interpolation == Interpolation::Flat => {
                    "comes from another vertex of the triangle in each"
                }
                Storage::Uniform(_) if variable.ty.is_matrix() && lacks_default(&variable.name) => {
                    "starts as the identity in Godot 4 and as zero in Godot 3"
                }
                _ => return None,
            };
            Some((variable.span, format!("`{}` {why}", variable.name)))
        })
    };
    let by_derivative = || {
        let mut found = None;
        for (_, function) in program.functions.iter().filter(|(_, it)| it.span.is_users()) {
            function.body.walk_exprs(&mut |expr| {
                if matches!(expr.kind, ExprKind::Builtin(Builtin::Derivative(Axis::Y, _), _)) {
                    found = found.or(Some(expr.span));
                }
            });
        }
        Some((found?, "`dFdy` has the opposite sign in each".to_owned()))
    };
    by_builtin(&["SCREEN_UV", "FRAGCOORD"], "has y down in Godot 4 and up in Godot 3")
        .or_else(|| {
            let names = ["POSITION", "PROJECTION_MATRIX", "INV_PROJECTION_MATRIX", "DEPTH"];
            by_builtin(&names, "follows a clip space whose y and depth Godot 4 reverses")
        })
        .or_else(by_kind)
        .or_else(by_light)
        .or_else(by_declaration)
        .or_else(by_derivative)
}
