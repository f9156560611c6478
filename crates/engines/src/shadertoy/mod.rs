//! Shadertoy: a `mainImage` function, drawn over the whole picture.

use shaderport_check::{Checker, Dialect, Environment, Exposed, ModuleId, Settings};
use shaderport_ir::host::GlslValue;
use shaderport_ir::{
    Direction, Domain, Effect, EntryPoint, FRAME_GROUP, FunctionId, HostValue, Language, Meaning,
    Original, Pass, Program, Stage, Storage, Type,
};
use shaderport_source::{Diagnostic, Failed, FileId, Span};
use shaderport_syntax::{self as syntax, ast};

use crate::glsl::original::with_includes;
use crate::glsl::words::mentions;
use crate::job::Job;
use crate::link;
use crate::template::Template;

const INPUTS: &str = include_str!("inputs.glsl");
const VERTEX: &str = include_str!("vertex.glsl");
const FRAGMENT: &str = include_str!("fragment.glsl");
/// Samplers too, or a driver may round what they give to half precision.
const HEADER: &str = "#version 300 es
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp sampler3D;
precision highp samplerCube;
";

static TEMPLATE: Template = Template::new(
    "shadertoy.glsl",
    syntax::Language::Glsl,
    concat!(
        include_str!("inputs.glsl"),
        include_str!("vertex.glsl"),
        include_str!("fragment.glsl")
    ),
);

/// Whether a GLSL text has a tab's function and nothing that calls it.
pub(crate) fn is_one(text: &str) -> bool {
    mentions(text, &["mainImage", "mainSound", "mainCubemap"]) && !mentions(text, &["main"])
}

pub(crate) fn compile(job: &mut Job) -> Result<Vec<Effect>, Failed> {
    let mut defines = job.options.defines.clone();
    if defines.iter().all(|(name, _)| name != "HW_PERFORMANCE") {
        defines.push(("HW_PERFORMANCE".into(), "1".into()));
    }
    let file = with_common_tab(job)?;
    let options = syntax::Options {
        defines: &defines,
        default_version: (300, ast::Profile::Es),
        ..job.syntax_options(syntax::Language::Glsl)
    };
    let mut unit = syntax::parse(file, &options, &mut job.sources, &mut job.diagnostics)?;
    unit.version.get_or_insert(ast::Version {
        number: 300,
        profile: ast::Profile::Es,
        span: Span::NONE,
    });

    let mut program = check(job, &unit)?;
    feed(&mut program);
    link::finish(&mut program, &mut job.diagnostics)?;
    let original = job.options.drawable.then(|| original(job, file, &unit, &defines));
    let original = original.unwrap_or_default();
    let pass = Pass { original, ..Pass::new(program) };
    Ok(vec![job.effect(Language::Shadertoy, Domain::Plain, vec![pass])])
}

#[derive(PartialEq)]
enum Tab {
    Image,
    Buffer,
}

impl Tab {
    /// The tab that the file is named after.
    fn of(job: &Job) -> Option<Self> {
        let name =
            job.path.file_name()?.to_str()?.to_ascii_lowercase().replace([' ', '_', '-'], "");
        match name.strip_suffix(".glsl")? {
            "image" => Some(Self::Image),
            "buffera" | "bufferb" | "bufferc" | "bufferd" => Some(Self::Buffer),
            _ => None,
        }
    }
}

/// The template's function for a stage. The picture is opaque, but a buffer's alpha is data.
fn entry_name(job: &Job, stage: Stage) -> &'static str {
    match stage {
        Stage::Vertex => "shadertoy_vertex",
        _ if Tab::of(job) == Some(Tab::Buffer) => "shadertoy_buffer",
        _ => "shadertoy_fragment",
    }
}

/// The file to parse. Shadertoy puts the Common tab before every other, so for a file named
/// after a tab, with that one beside it, this is the two in turn.
fn with_common_tab(job: &mut Job) -> Result<FileId, Failed> {
    let tabs = ["Common.glsl", "common.glsl"].map(|name| job.path.with_file_name(name));
    let common = tabs.into_iter().find(|path| path != job.path && job.files.is_file(path));
    let name =
        job.path.file_name().and_then(|name| name.to_str()).filter(|_| Tab::of(job).is_some());
    let (Some(common), Some(name), false) = (common, name, mentions(&job.text(), &["include"]))
    else {
        return Ok(job.file);
    };
    let file = job.read(&common, job.start())?;
    let text = format!("{}\n#include \"{name}\"\n", job.sources.text(file).map_or("", |it| it));
    Ok(job.sources.add(common, text))
}

/// The uniforms and channels. A shader may declare one itself, say to make a channel a cube.
struct Inputs;

impl Environment for Inputs {
    fn lookup(&self, name: &str, _: Option<&str>) -> Option<Exposed> {
        let is_input = host_value(name).is_some() || channel(name).is_some();
        is_input.then(|| Exposed { name: name.into(), writable: false })
    }

    fn names(&self, _: Option<&str>) -> Vec<&str> {
        INPUTS.lines().map(declared_name).collect()
    }
}

fn check(job: &mut Job, unit: &ast::Unit) -> Result<Program, Failed> {
    let (template, start) = (job.template(&TEMPLATE)?, job.start());
    let entries = [Stage::Vertex, Stage::Fragment].map(|stage| (stage, entry_name(job, stage)));
    let mut checker = Checker::new(&mut job.diagnostics);
    let engine = checker.add(template, Settings::template(Dialect::Glsl));
    let (stage, outer) = (Some(Stage::Fragment), Some((engine, &Inputs as _)));
    let user = checker.add(unit, Settings { stage, outer, ..Settings::new(Dialect::Glsl) });
    checker.check_all(user)?;
    let main_image = main_image(&mut checker, user, start)?;
    checker.hook(engine, "mainImage", main_image);
    let mut entry_points = Vec::new();
    for (stage, name) in entries {
        let function = checker.function(engine, name)?;
        entry_points.push(EntryPoint::new(stage, function.ok_or(Failed)?));
    }
    Ok(Program { entry_points, ..checker.finish()? })
}

fn main_image(
    checker: &mut Checker<'_>,
    user: ModuleId,
    start: Span,
) -> Result<FunctionId, Failed> {
    let found = checker.function(user, "mainImage")?;
    let program = checker.program();
    let is_right = |&function: &FunctionId| match program[function].parameters[..] {
        [color, position] => {
            (program[color].ty, program[position].ty) == (Type::VEC4, Type::VEC2)
                && program[position].storage == Storage::Parameter(Direction::In)
        }
        _ => false,
    };
    let span = found.map_or(start, |function| program[function].span);
    found.filter(is_right).ok_or_else(|| {
        let message = "a Shadertoy needs `void mainImage(out vec4 color, in vec2 position)`";
        let help = "sound, cube map and common tabs are not shaders of their own";
        checker.diagnostics().fail(Diagnostic::error(span, message).with_help(help))
    })
}

fn feed(program: &mut Program) {
    for id in program.globals().map(|(id, _)| id).collect::<Vec<_>>() {
        let name = program[id].name.clone();
        match &mut program[id].storage {
            Storage::Attribute(attribute) => attribute.meaning = Some(Meaning::Position),
            Storage::Resource(resource) => resource.feed.unit = channel(&name).or(resource.binding),
            Storage::Uniform(_) => {
                if let Some(value) = host_value(&name) {
                    program.make_uniform(id, FRAME_GROUP).host = Some(value);
                }
            }
            _ => {}
        }
    }
}

fn host_value(name: &str) -> Option<HostValue> {
    Some(HostValue::Glsl(match name {
        "iResolution" => return Some(HostValue::TargetSize),
        "iTime" | "iGlobalTime" => return Some(HostValue::Time),
        "iTimeDelta" => return Some(HostValue::DeltaTime),
        "iFrame" => GlslValue::Frame,
        "iFrameRate" => GlslValue::FrameRate,
        "iMouse" => GlslValue::Mouse,
        "iDate" => GlslValue::Date,
        "iSampleRate" => GlslValue::SampleRate,
        "iChannelTime" => GlslValue::ChannelTime,
        "iChannelResolution" => GlslValue::ChannelResolution,
        _ => return None,
    }))
}

fn channel(name: &str) -> Option<u32> {
    name.strip_prefix("iChannel")?.parse().ok().filter(|&unit| unit < 4)
}

/// The name in `uniform TYPE NAME[..];`.
fn declared_name(line: &str) -> &str {
    line.split([' ', '[', ';']).nth(2).unwrap_or_default()
}

fn original(
    job: &Job,
    file: FileId,
    unit: &ast::Unit,
    defines: &[(String, String)],
) -> Vec<Original> {
    let declares = |name: &str| {
        unit.items.iter().any(|item| match &item.kind {
            ast::ItemKind::Declaration(it) => it.declarators.iter().any(|it| it.name.name == name),
            _ => false,
        })
    };
    let inputs: String =
        INPUTS.split_inclusive('\n').filter(|line| !declares(declared_name(line))).collect();
    let text = with_includes(&job.sources, job.sources.text(file).map_or("", |it| it), defines);
    let stage = |stage: Stage, before: &[&str], own: &str| {
        let main = format!("void main() {{ {}(); }}\n", entry_name(job, stage));
        Original { stage, text: [&[HEADER], before, &[own, &main]].concat().concat() }
    };
    vec![
        stage(Stage::Vertex, &[], VERTEX),
        stage(Stage::Fragment, &[&inputs, &text, "\n"], FRAGMENT),
    ]
}
