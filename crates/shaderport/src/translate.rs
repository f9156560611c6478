//! From one shader, script or material to the files of its translation.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use shaderport_emit::Emitter;
use shaderport_source::Diagnostics;

use crate::optimize::optimize;
use crate::output::{Guard, Overwrite, Stems, Written};
use crate::{
    Disk, Effect, Error, Files, GlslVersion, Log, MemoryFiles, SourceOptions, Stage, Target,
    with_ample_stack,
};

#[derive(Clone, Debug)]
pub struct Options {
    pub source: SourceOptions,
    /// With none, the shader is only checked.
    pub targets: Vec<Target>,
    /// Replaces the lowest version that the shader allows, in the target of the same profile.
    pub glsl_version: Option<GlslVersion>,
    /// Runs `spirv-opt -O`, which must be installed, on SPIR-V.
    pub optimize: bool,
}

/// What an input turned into.
#[derive(Clone, Debug, Default)]
pub struct Translation {
    pub files: Vec<OutputFile>,
    /// The name of each effect: one for a shader, one a material for a script.
    pub effects: Vec<String>,
    pub log: Log,
    /// The shader that it is recorded as being made from.
    pub(crate) origin: PathBuf,
    pub(crate) stems: Stems,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OutputFile {
    /// A file name without a folder, safe on every system.
    pub name: String,
    pub target: Target,
    /// Its place in the manifest's passes. `None` if the file is about the whole effect.
    pub pass: Option<usize>,
    /// `None` if the file holds every stage.
    pub stage: Option<Stage>,
    pub bytes: Vec<u8>,
}

/// Translates a file. Any error, for any target, fails the whole.
pub fn translate_file(path: impl AsRef<Path>, options: &Options) -> Result<Translation, Error> {
    translate_with(path.as_ref(), options, &Disk)?.whole()
}

/// Translates a text, and reads no file. `name` gives the language, by its ending, and the output's stem.
pub fn translate_str(name: &str, text: &str, options: &Options) -> Result<Translation, Error> {
    translate_with(name.as_ref(), options, &MemoryFiles::default().with(name, text))?.whole()
}

/// Translates as much as can be, reading through `files`. The shader's errors are in the log.
///
/// ```
/// use shaderport::{MemoryFiles, Options, Status};
///
/// let files = MemoryFiles::default()
///     .with("glow.frag", "#include \"palette.glsl\"\nvoid main() { gl_FragColor = AMBRE; }")
///     .with("palette.glsl", "const vec4 AMBER = vec4(1.0, 0.7, 0.0, 1.0);");
/// let translation = shaderport::translate_with("glow.frag".as_ref(), &Options::default(), &files)?;
/// assert_eq!(translation.log.status, Status::Findings);
/// assert_eq!(translation.log.messages[0].place.as_ref().unwrap().line, 2);
/// # Ok::<(), shaderport::Error>(())
/// ```
pub fn translate_with(
    path: &Path,
    options: &Options,
    files: &dyn Files,
) -> Result<Translation, Error> {
    let mut translation = Translation::default();
    translation.add(path, options, files)?;
    Ok(translation)
}

/// The effects of a file, before any target is chosen. The shader's errors go to the log.
pub fn compile(
    path: &Path,
    options: &SourceOptions,
    files: &dyn Files,
    log: &mut Log,
) -> Result<Vec<Effect>, Error> {
    let files = Recording { files, read: Mutex::default() };
    let compile =
        || shaderport_engines::compile(path, options, &files).map_err(Error::reading(path));
    let compiled = guarded(path, compile)?;
    log.add(&compiled.diagnostics, &compiled.sources);
    log.sources.extend(compiled.sources.files().map(|(path, _)| path.to_owned()));
    log.files_read.extend(files.read.into_inner().unwrap_or_default());
    Ok(compiled.effects)
}

/// The name and value of `NAME=VALUE`, or of `NAME`, whose value is 1.
pub fn parse_define(text: &str) -> (String, String) {
    let (name, value) = text.split_once('=').unwrap_or((text, "1"));
    (name.to_owned(), value.to_owned())
}

impl Options {
    pub const DEFAULT_TARGETS: [Target; 5] =
        [Target::Wgsl, Target::Glsl, Target::Essl, Target::Spirv, Target::Json];

    pub fn to(targets: impl Into<Vec<Target>>) -> Self {
        let source = SourceOptions::default();
        Self { source, targets: targets.into(), glsl_version: None, optimize: false }
    }

    /// The Rust module includes the WGSL.
    fn wants(&self, target: Target) -> bool {
        let asked = |target| self.targets.contains(&target);
        asked(target) || (target == Target::Wgsl && asked(Target::Rust))
    }

    pub(crate) fn emitting(&self) -> shaderport_emit::Options {
        shaderport_emit::Options { glsl_version: self.glsl_version }
    }
}

impl Default for Options {
    fn default() -> Self {
        Self::to(Self::DEFAULT_TARGETS)
    }
}

impl Translation {
    /// The text of a target's first file. GLSL has a file a stage: see [`Self::files`].
    pub fn text(&self, target: Target) -> Option<&str> {
        self.files.iter().find(|file| file.target == target)?.text()
    }

    /// Writes the files into a folder, as [`Guard::write_folder`] does.
    pub fn write(&self, folder: impl AsRef<Path>, overwrite: Overwrite) -> Result<Written, Error> {
        self.write_guarded(folder.as_ref(), &Guard::new(overwrite, &self.log.files_read))
    }

    pub(crate) fn write_guarded(&self, folder: &Path, guard: &Guard) -> Result<Written, Error> {
        let files: Vec<_> = self.files.iter().map(|file| (&*file.name, &*file.bytes)).collect();
        guard.write_folder(folder, &self.origin, &files)
    }

    /// Adds the files of one more shader.
    pub(crate) fn add(
        &mut self,
        path: &Path,
        options: &Options,
        files: &dyn Files,
    ) -> Result<(), Error> {
        if self.origin.as_os_str().is_empty() {
            path.clone_into(&mut self.origin);
        }
        guarded(path, || {
            let effects = compile(path, &options.source, files, &mut self.log)?;
            effects.into_iter().try_for_each(|effect| self.add_effect(effect, options))
        })
    }

    fn add_effect(&mut self, mut effect: Effect, options: &Options) -> Result<(), Error> {
        let (stem, emitting) = (self.stems.claim(&effect), options.emitting());
        let mut diagnostics = Diagnostics::default();
        let targets: Vec<_> = Target::ALL.into_iter().filter(|&it| options.wants(it)).collect();
        if let [only] = targets[..] {
            let files = Emitter::emit_only(&mut effect, &stem, only, &emitting, &mut diagnostics);
            self.files.extend(finish(files.unwrap_or_default(), only, options)?);
        } else {
            let emitter = Emitter::new(&effect, &stem, &emitting);
            if targets.is_empty() {
                _ = emitter.validate(&mut diagnostics);
            }
            for target in targets {
                self.files.extend(emit(&emitter, target, options, &mut diagnostics)?);
            }
        }
        self.log.add(&diagnostics, &effect.sources);
        self.effects.push(effect.name);
        Ok(())
    }

    fn whole(self) -> Result<Self, Error> {
        self.log.check()?;
        if self.effects.is_empty() { Err(no_shader(&self.origin)) } else { Ok(self) }
    }
}

impl OutputFile {
    /// `None` for SPIR-V.
    pub fn text(&self) -> Option<&str> {
        let binary = matches!(self.target, Target::Spirv | Target::GlSpirv);
        if binary { None } else { str::from_utf8(&self.bytes).ok() }
    }
}

/// One target's files: none if it refuses the effect, which the diagnostics then say.
pub(crate) fn emit(
    emitter: &Emitter,
    target: Target,
    options: &Options,
    diagnostics: &mut Diagnostics,
) -> Result<Vec<OutputFile>, Error> {
    finish(emitter.emit(target, diagnostics).unwrap_or_default(), target, options)
}

fn finish(
    files: Vec<shaderport_emit::File>,
    target: Target,
    options: &Options,
) -> Result<Vec<OutputFile>, Error> {
    let finish = |file: shaderport_emit::File| {
        let bytes = if options.optimize { optimize(target, file.bytes)? } else { file.bytes };
        Ok(OutputFile { name: file.name, target, pass: file.pass, stage: file.stage, bytes })
    };
    files.into_iter().map(finish).collect()
}

pub(crate) fn no_shader(path: &Path) -> Error {
    Error::Shader(format!("error: {} holds no shader\n", path.display()))
}

/// Runs the compiler on an ample stack. If it panics, that costs one input, not a whole folder.
pub(crate) fn guarded<T>(path: &Path, work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    let outcome = with_ample_stack(|| catch_unwind(AssertUnwindSafe(work)));
    outcome.unwrap_or_else(|_| Err(Error::Bug(path.to_owned())))
}

/// Notes every file that is read, project files and searched scripts included.
struct Recording<'a> {
    files: &'a dyn Files,
    read: Mutex<Vec<PathBuf>>,
}

impl Files for Recording<'_> {
    fn read(&self, path: &Path) -> io::Result<String> {
        let text = self.files.read(path)?;
        if let Ok(mut read) = self.read.lock() {
            read.push(path.to_owned());
        }
        Ok(text)
    }

    fn is_file(&self, path: &Path) -> bool {
        self.files.is_file(path)
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        self.files.list(folder)
    }

    fn canonical(&self, path: &Path) -> io::Result<PathBuf> {
        self.files.canonical(path)
    }
}
