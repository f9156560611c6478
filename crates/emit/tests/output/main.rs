//! The text that emit writes. To add a case, put a shader in `tests/cases/`.

mod refusals;
mod snapshots;

use std::path::Path;

use shaderport_emit::{Emitter, File, Options, Target};
use shaderport_source::{Diagnostics, Files, MemoryFiles};

/// One target's files, or its messages.
fn emit(
    path: &Path,
    files: &dyn Files,
    target: Target,
    options: &Options,
) -> Result<Vec<File>, String> {
    let compiled = shaderport_engines::compile(path, &Default::default(), files).unwrap();
    let [effect] = &compiled.effects[..] else {
        panic!("{}", compiled.diagnostics.render(&compiled.sources))
    };
    let mut diagnostics = Diagnostics::default();
    let files = Emitter::new(effect, &effect.name, options).emit(target, &mut diagnostics);
    files.map_err(|_| diagnostics.render(&compiled.sources))
}

/// The text of all of one target's files, or its messages.
fn text(name: &str, source: &str, target: Target, options: &Options) -> Result<String, String> {
    let files = emit(Path::new(name), &MemoryFiles::default().with(name, source), target, options)?;
    Ok(files.into_iter().map(|file| String::from_utf8(file.bytes).unwrap()).collect())
}
