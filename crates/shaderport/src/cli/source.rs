//! The flags that every verb shares.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueHint};
use shaderport::output::Overwrite;
use shaderport::{Error, GlslVersion, Language, Options, SourceOptions, Stage, Target};

const LANGUAGES: [(&str, Language); 7] = [
    ("godot4", Language::Godot4),
    ("godot3", Language::Godot3),
    ("cg", Language::Cg),
    ("ogre", Language::Ogre),
    ("glsl", Language::Glsl),
    ("shadertoy", Language::Shadertoy),
    ("goknar", Language::Goknar),
];

const STAGES: [(&str, Stage); 3] =
    [("vertex", Stage::Vertex), ("fragment", Stage::Fragment), ("compute", Stage::Compute)];

#[derive(Args, Clone)]
pub(super) struct CompileArgs {
    /// The GLSL version to write, such as 450 or 310es [default: the lowest that the shader allows]
    #[arg(long, value_name = "VERSION")]
    glsl_version: Option<GlslVersion>,
    /// Run spirv-opt on SPIR-V
    #[arg(long)]
    optimize: bool,
    #[command(flatten)]
    source: SourceArgs,
}

#[derive(Args, Clone)]
#[command(
    next_help_heading = "Source (worked out from the file and its project, where that is certain)"
)]
struct SourceArgs {
    /// The source language
    #[arg(long, value_name = "LANGUAGE", value_parser = one_of(LANGUAGES))]
    from: Option<Language>,
    /// The stage of a Cg or GLSL shader
    #[arg(long, value_parser = one_of(STAGES))]
    stage: Option<Stage>,
    /// The entry function of a Cg program
    #[arg(long, value_name = "NAME")]
    entry: Option<String>,
    /// The vertex shader to pair a fragment shader with
    #[arg(long, value_name = "FILE")]
    vertex: Option<PathBuf>,
    /// One material of a script that holds several
    #[arg(long, value_name = "NAME")]
    material: Option<String>,
    /// Godot's res://, or OGRE's resource tree
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    root: Option<PathBuf>,
    /// A folder to search for included files
    #[arg(short = 'I', value_name = "DIR", value_hint = ValueHint::DirPath)]
    include: Vec<PathBuf>,
    /// Define a macro; its value is 1 unless given
    #[arg(short = 'D', value_name = "NAME[=VALUE]")]
    define: Vec<String>,
}

#[derive(Args, Clone, Copy)]
pub(super) struct ForceArgs {
    /// Replace files that shaderport did not write, or that were edited since
    #[arg(long)]
    force: bool,
}

impl CompileArgs {
    pub(super) fn options(&self, targets: Vec<Target>) -> Result<Options, Error> {
        let source = self.source.clone();
        // A mistyped path is the call's fault, not the shader's.
        for path in source.vertex.iter().chain(&source.root) {
            path.metadata().map_err(|cause| Error::Read { path: path.clone(), cause })?;
        }
        let source = SourceOptions {
            language: source.from,
            stage: source.stage,
            entry: source.entry,
            vertex: source.vertex,
            material: source.material,
            root: source.root,
            include_dirs: source.include,
            defines: source.define.iter().map(|text| shaderport::parse_define(text)).collect(),
            ..SourceOptions::default()
        };
        Ok(Options { source, targets, glsl_version: self.glsl_version, optimize: self.optimize })
    }
}

impl ForceArgs {
    pub(super) fn overwrite(self) -> Overwrite {
        if self.force { Overwrite::Anything } else { Overwrite::OwnOutput }
    }
}

/// Parses one of the names, which help and completions then list.
pub(super) fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    choices: [(&'static str, T); N],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.map(|(name, _)| name)).try_map(move |text| {
        choices.iter().find(|(name, _)| *name == text).map(|(_, value)| *value).ok_or("unknown")
    })
}
