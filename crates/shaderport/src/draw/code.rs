//! An effect as the programs that one backend takes.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use shaderport_emit::Emitter;
use shaderport_frame::{self as frame, BackendKind, Code, Program};
use shaderport_scene::{Compiled, Helper};
use shaderport_source::Diagnostics;

use crate::translate::{emit, guarded, no_shader};
use crate::{
    Effect, Error, Log, MemoryFiles, Options, OutputFile, SourceOptions, Stage, Target, compile,
    manifest, output,
};

/// One of a stage's own shaders, such as its backdrop. Each is compiled once a backend.
pub(super) fn compile_helper(
    helper: &Helper,
    backend: BackendKind,
) -> Result<Arc<Compiled>, String> {
    type Cache = HashMap<(&'static str, BackendKind), Arc<Compiled>>;
    static CACHE: LazyLock<Mutex<Cache>> = LazyLock::new(Mutex::default);
    let mut cache = CACHE.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(compiled) = cache.get(&(helper.name, backend)) {
        return Ok(Arc::clone(compiled));
    }
    let path = Path::new(helper.name);
    let compiled = guarded(path, || {
        let source =
            SourceOptions { language: Some(helper.language), drawable: true, ..Default::default() };
        let mut log = Log::default();
        let effects =
            compile(path, &source, &MemoryFiles::default().with(path, helper.text), &mut log)?;
        log.check()?;
        let effect = effects.first().ok_or_else(|| no_shader(path))?;
        emit_for(effect, Path::new(""), backend, &Options::default(), &mut Vec::new())
    });
    let compiled = Arc::new(compiled.map_err(|error| error.to_string())?);
    cache.insert((helper.name, backend), Arc::clone(&compiled));
    Ok(compiled)
}

/// Adds the files that the programs are made of to `all_files`.
pub(super) fn emit_for(
    effect: &Effect,
    folder: &Path,
    backend: BackendKind,
    options: &Options,
    all_files: &mut Vec<OutputFile>,
) -> Result<Compiled, Error> {
    let (stem, emitting) = (output::safe_name(&effect.name), options.emitting());
    let emitter = Emitter::new(effect, &stem, &emitting);
    let mut diagnostics = Diagnostics::default();
    let files = match target(backend) {
        Some(target) => emit(&emitter, target, options, &mut diagnostics)?,
        None => Vec::new(),
    };
    diagnostics.status().map_err(|_| Error::Shader(diagnostics.render(&effect.sources)))?;
    let manifest = emitter.manifest();
    let program = |(at, pass): (usize, &manifest::Pass)| {
        let shader = |entry: &manifest::EntryPoint| {
            let code = match backend {
                BackendKind::GlOriginal => original(effect, at, entry.stage)?,
                _ => emitted(&files, at, entry.stage)
                    .ok_or_else(|| Error::Bug(stem.clone().into()))?,
            };
            Ok(frame::Shader { stage: stage(entry.stage), code, entry: entry.name.clone() })
        };
        let shaders = pass.entry_points.iter().map(shader).collect::<Result<_, Error>>()?;
        Ok(Program { label: pass.stem.clone(), shaders })
    };
    let programs = manifest.passes.iter().enumerate().map(program).collect::<Result<_, Error>>()?;
    all_files.extend(files);
    Ok(Compiled { manifest, programs, folder: folder.to_owned() })
}

fn emitted(files: &[OutputFile], pass: usize, stage: Stage) -> Option<Code> {
    let holds =
        |file: &&OutputFile| file.pass == Some(pass) && file.stage.is_none_or(|s| s == stage);
    let file = files.iter().find(holds)?;
    Some(
        file.text()
            .map_or_else(|| Code::SpirV(file.bytes.clone().into()), |t| Code::Text(t.into())),
    )
}

fn original(effect: &Effect, pass: usize, stage: Stage) -> Result<Code, Error> {
    let found = effect.passes[pass].original.iter().find(|original| original.stage == stage);
    let reason = || format!("gl-original takes OpenGL-style GLSL, which `{}` is not", effect.name);
    Ok(Code::Text(found.ok_or_else(|| Error::Call(reason()))?.text.as_str().into()))
}

fn target(backend: BackendKind) -> Option<Target> {
    match backend {
        BackendKind::WgpuWgsl => Some(Target::Wgsl),
        BackendKind::WgpuSpirv => Some(Target::Spirv),
        BackendKind::GlGlsl => Some(Target::Glsl),
        BackendKind::GlEssl => Some(Target::Essl),
        BackendKind::GlSpirv => Some(Target::GlSpirv),
        BackendKind::GlOriginal => None,
    }
}

fn stage(stage: Stage) -> frame::Stage {
    match stage {
        Stage::Vertex => frame::Stage::Vertex,
        Stage::Fragment => frame::Stage::Fragment,
        Stage::Compute => frame::Stage::Compute,
    }
}
