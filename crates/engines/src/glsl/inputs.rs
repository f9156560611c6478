//! Which files and stages make up a program, and which API they were written for.

use std::path::Path;

use shaderport_ir::Stage;
use shaderport_source::{Diagnostic, Failed, FileId};
use shaderport_syntax::{self as syntax, ast};

use super::original;
use super::words::{mentions, tests_macro};
use crate::job::Job;

/// The macros by which one file holds a vertex and a fragment stage.
const STAGE_MACROS: &[[&str; 2]] = &[
    ["VERTEX", "FRAGMENT"],
    ["VERTEX_SHADER", "FRAGMENT_SHADER"],
    ["_VERTEX_", "_FRAGMENT_"],
    ["COMPILING_VS", "COMPILING_FS"],
];

const PAIR: [Stage; 2] = [Stage::Vertex, Stage::Fragment];

/// One stage, parsed.
pub(super) struct Input {
    pub(super) stage: Stage,
    pub(super) unit: ast::Unit,
    file: FileId,
    defines: Vec<(String, String)>,
}

impl Input {
    fn read(job: &mut Job, path: &Path, stage: Stage) -> Result<Self, Failed> {
        let file = job.read(path, job.start())?;
        let text = job.sources.text(file).cloned().unwrap_or_default();
        Self::parse(job, file, stage, stage_macro(stage_macros(&text), stage))
    }

    /// `chooser` is a macro to define, which picks the stage out of the file.
    pub(super) fn parse(
        job: &mut Job,
        file: FileId,
        stage: Stage,
        chooser: Option<&str>,
    ) -> Result<Self, Failed> {
        let mut defines = job.options.defines.clone();
        let is_other = |name: &str| STAGE_MACROS.iter().any(|names| names.contains(&name));
        if let Some(chooser) = chooser {
            defines.retain(|(name, _)| !is_other(name));
            defines.push((chooser.into(), "1".into()));
        }
        let options =
            syntax::Options { defines: &defines, ..job.syntax_options(syntax::Language::Glsl) };
        let unit = syntax::parse(file, &options, &mut job.sources, &mut job.diagnostics)?;
        Ok(Self { stage, unit, file, defines })
    }

    /// The version that a driver is told.
    pub(super) fn drivers_version(&self, job: &Job) -> Option<(u16, ast::Profile)> {
        let text = job.sources.text(self.file).map_or("", |text| text);
        let stated = self.unit.version.map(|it| (it.number, it.profile));
        stated.or_else(|| original::is_bare_es(text).then_some((100, ast::Profile::Es)))
    }

    /// The stage as a driver takes it.
    pub(super) fn original(&self, job: &Job) -> String {
        original::stage(&job.sources, self.file, self.unit.version, &self.defines)
    }
}

/// The stages that the input and the options name, the vertex stage first.
pub(super) fn gather(job: &mut Job) -> Result<Vec<Input>, Failed> {
    let (text, options) = (job.text(), job.options);
    let macros = stage_macros(&text);
    if options.stage.is_none() && macros.is_none() {
        refuse_other_stages(job, &text)?;
    }
    let is_defined = |name: &str| options.defines.iter().any(|(defined, _)| defined == name);
    let by_macro = macros.and_then(|names| Some(PAIR[names.into_iter().position(is_defined)?]));
    let asked = options.stage.or(options.vertex.as_ref().map(|_| Stage::Fragment)).or(by_macro);
    let stages = match (asked, macros) {
        // A stage that shares its file is drawn with the other.
        (_, Some(_)) if options.drawable && options.vertex.is_none() => PAIR.to_vec(),
        (Some(stage), _) => vec![stage],
        (None, Some(_)) => PAIR.to_vec(),
        (None, None) => vec![stage_of(job.path, &text)],
    };
    let vertex = match (&options.vertex, &stages[..]) {
        (None, _) => None,
        (Some(path), [Stage::Fragment]) => Some(Input::read(job, path, Stage::Vertex)),
        (Some(_), _) => {
            let message = "only a fragment shader can be paired with `--vertex`";
            return Err(job.diagnostics.error(job.start(), message));
        }
    };
    let own = stages.into_iter().map(|it| Input::parse(job, job.file, it, stage_macro(macros, it)));
    // All are parsed before any failure is returned, so that one run reports the errors of each.
    vertex.into_iter().chain(own).collect::<Vec<_>>().into_iter().collect()
}

/// Whether the stages use anything that only Vulkan GLSL has.
pub(super) fn is_vulkan(job: &Job, units: &[(Stage, &ast::Unit)]) -> bool {
    let is_vulkan_layout = |qualifiers: &ast::Qualifiers| {
        let names = ["set", "push_constant", "constant_id", "input_attachment_index"];
        qualifiers.layout.iter().any(|it| names.contains(&it.name.name.as_str()))
    };
    let is_vulkan_item = |item: &ast::Item| match &item.kind {
        ast::ItemKind::Block(block) => is_vulkan_layout(&block.qualifiers),
        ast::ItemKind::Declaration(declaration) => {
            let is_separate = matches!(&declaration.ty.base, ast::TypeBase::Named(name)
                if matches!(name.as_str(), "sampler" | "samplerShadow"));
            is_vulkan_layout(&declaration.qualifiers) || is_separate
        }
        _ => false,
    };
    let names_vulkan_index = |unit: &ast::Unit| {
        let text = unit.items.last().and_then(|item| job.sources.text(item.span.file));
        text.is_some_and(|text| {
            mentions(text, &["gl_VertexIndex", "gl_InstanceIndex"]) && !tests_macro(text, "VULKAN")
        })
    };
    job.options.defines.iter().any(|(name, _)| name == "VULKAN")
        || units
            .iter()
            .any(|(_, unit)| unit.items.iter().any(is_vulkan_item) || names_vulkan_index(unit))
}

fn refuse_other_stages(job: &mut Job, text: &str) -> Result<(), Failed> {
    let kind = match () {
        () if mentions(text, &["EmitVertex"]) => "geometry",
        () if mentions(text, &["gl_TessCoord", "gl_TessLevelOuter"]) => "tessellation",
        () => return Ok(()),
    };
    let error =
        Diagnostic::error(job.start(), format!("this is a {kind} shader, and WGSL has none"));
    Err(job
        .diagnostics
        .fail(error.with_help("vertex, fragment and compute shaders are translated")))
}

fn stage_macros(text: &str) -> Option<[&'static str; 2]> {
    STAGE_MACROS.iter().copied().find(|names| names.iter().all(|name| tests_macro(text, name)))
}

fn stage_macro(macros: Option<[&str; 2]>, stage: Stage) -> Option<&str> {
    Some(macros?[PAIR.iter().position(|&it| it == stage)?])
}

/// By the file's ending, else by what only one stage can say, else by a word in its name.
fn stage_of(path: &Path, text: &str) -> Stage {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    let named = |word: &str| match word {
        "vert" | "vs" | "vsh" | "vp" | "vertex" => Some(Stage::Vertex),
        "frag" | "fs" | "fsh" | "fp" | "ps" | "fragment" => Some(Stage::Fragment),
        "comp" | "cs" | "compute" => Some(Stage::Compute),
        _ => None,
    };
    let by_text = || {
        let computes =
            mentions(text, &["local_size_x", "local_size_x_id", "gl_GlobalInvocationID"]);
        let places = || mentions(text, &["gl_Position"]).then_some(Stage::Vertex);
        computes.then_some(Stage::Compute).or_else(places)
    };
    let mut words = name.rsplit(['.', '_', '-']);
    let ending = words.next().and_then(named);
    ending.or_else(by_text).or_else(|| words.find_map(named)).unwrap_or(Stage::Fragment)
}
