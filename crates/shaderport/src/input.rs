//! From the paths that a user names to the things to translate.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use shaderport_engines::{Family, family_by_name};

use crate::output::written_files;
use crate::{Disk, Error, Files, SourceOptions};

/// The endings of a GLSL vertex shader and of its fragment shader.
const PAIRS: [(&str, &str); 4] = [("vert", "frag"), ("vs", "fs"), ("vsh", "fsh"), ("vp", "fp")];

/// A shader, a script, a material or an `effect.toml`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Input {
    pub path: PathBuf,
    /// The vertex shader that goes with it.
    pub vertex: Option<PathBuf>,
    /// Where its files go below the output folder: where it lay below the folder it was found in.
    pub folder: PathBuf,
    /// It was found in a folder, not named.
    pub found: bool,
}

impl Input {
    /// The name of a scene file that also names its shader.
    pub const EFFECT_FILE: &str = "effect.toml";

    pub fn named(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), vertex: None, folder: PathBuf::new(), found: false }
    }

    /// The files that are named, and those in the folders that are. `a.vert` and `a.frag` become
    /// one input. What an earlier run wrote into `output` is left out.
    pub fn find(
        paths: &[PathBuf],
        options: &SourceOptions,
        output: Option<&Path>,
    ) -> Result<Vec<Self>, Error> {
        let mut inputs = Vec::new();
        for path in paths {
            if fs::metadata(path).map_err(Error::reading(path))?.is_dir() {
                inputs.extend(Self::in_folder(path, options, output)?);
            } else {
                inputs.push(Self::named(path));
            }
        }
        if paths.len() > 1 {
            let mut seen = HashSet::new();
            inputs.retain(|input| input.path.canonicalize().map_or(true, |path| seen.insert(path)));
        }
        if inputs.len() > 1 && options.stage.is_none() && options.vertex.is_none() {
            pair_stages(&mut inputs);
        }
        Ok(inputs)
    }

    /// What tables call it.
    pub fn name(&self) -> String {
        let name = if !self.is_effect_file() {
            self.folder.join(self.path.file_name().unwrap_or_default())
        } else if self.folder.as_os_str().is_empty() {
            let path = self.path.canonicalize().unwrap_or_default();
            let named =
                if path.ends_with(Self::EFFECT_FILE) { path.parent() } else { Some(&*path) };
            named.and_then(Path::file_name).unwrap_or_default().into()
        } else {
            self.folder.clone()
        };
        name.display().to_string()
    }

    pub fn is_effect_file(&self) -> bool {
        self.path.extension().is_some_and(|ending| ending == "toml")
            && family_by_name(&self.path).is_none()
    }

    /// A fragment shader is drawn with the vertex shader of the same stem, if one lies beside it.
    pub fn with_neighbour(self, options: &SourceOptions) -> Self {
        if self.vertex.is_some() || options.stage.is_some() {
            return self;
        }
        Self { vertex: vertex_of(&self.path).filter(|vertex| vertex.is_file()), ..self }
    }

    fn in_folder(
        root: &Path,
        options: &SourceOptions,
        output: Option<&Path>,
    ) -> Result<Vec<Self>, Error> {
        let inside = |output: &Path| {
            let (root_at, output_at) = (root.canonicalize().ok()?, output.canonicalize().ok()?);
            Some(root.join(output_at.strip_prefix(root_at).ok()?))
        };
        let ours = output.and_then(inside).map(|output| written_files(&output)).unwrap_or_default();
        let wanted = |path: &PathBuf| match family_by_name(path) {
            Some(family) => options.language.is_none_or(|language| is_of(family, language.into())),
            None => path.ends_with(Self::EFFECT_FILE),
        };
        let found = |path: PathBuf| {
            let below = path.strip_prefix(root).ok().and_then(Path::parent);
            Self { folder: below.unwrap_or(Path::new("")).into(), found: true, ..Self::named(path) }
        };
        let files = Disk.list(root).into_iter().filter(|path| wanted(path) && !ours.contains(path));
        let inputs: Vec<_> = files.map(found).collect();
        if inputs.is_empty() {
            return Err(Error::Call(format!("{} holds no shader or material", root.display())));
        }
        Ok(inputs)
    }
}

/// A Shadertoy file has a GLSL file's name.
fn is_of(by_name: Family, stated: Family) -> bool {
    by_name == stated || (by_name, stated) == (Family::Glsl, Family::Shadertoy)
}

fn vertex_of(fragment: &Path) -> Option<PathBuf> {
    let ending = fragment.extension()?;
    let (vertex, _) = PAIRS.iter().find(|(_, fragment)| ending == *fragment)?;
    Some(fragment.with_extension(vertex))
}

fn pair_stages(inputs: &mut Vec<Input>) {
    let mut paired: HashMap<_, _> =
        inputs.iter().map(|input| (input.path.clone(), false)).collect();
    for input in inputs.iter_mut() {
        let Some(vertex) = vertex_of(&input.path) else { continue };
        if let Some(is_paired) = paired.get_mut(&vertex) {
            (*is_paired, input.vertex) = (true, Some(vertex));
        }
    }
    inputs.retain(|input| !paired[&input.path]);
}
