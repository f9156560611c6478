//! The flags of the verbs that draw.

use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::TypedValueParser;
use shaderport::draw::{Drawable, SceneEdits};
use shaderport::frame::BackendKind;
use shaderport::scene::{MeshSource, Scene, Uniforms};
use shaderport::{Error, Input, Log, Options};

use super::source::one_of;

#[derive(Args, Clone)]
#[command(next_help_heading = "Scene")]
pub(super) struct SceneArgs {
    /// A TOML file that says what to draw the shader on, and with which values
    #[arg(long, value_name = "FILE")]
    pub scene: Option<PathBuf>,
    /// The picture's size, such as 640x480 or 256
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub size: Option<[u32; 2]>,
    /// Set a uniform, such as tint=1,0.5,0,1
    #[arg(long, value_name = "NAME=VALUES", value_parser = uniform)]
    set: Vec<Uniforms>,
    /// Bind a picture to a sampler
    #[arg(long, value_name = "NAME=FILE", value_parser = texture)]
    texture: Vec<(String, PathBuf)>,
    /// sphere, box, cone, plane, quad, ogre-cube, or an OBJ or glTF file
    #[arg(long)]
    mesh: Option<MeshSource>,
    /// Give arbitrary values, from this seed, to uniforms that would be zero
    #[arg(long, value_name = "SEED")]
    generate: Option<u64>,
}

impl SceneArgs {
    pub(super) fn edits(&self) -> Result<SceneEdits, Error> {
        Ok(SceneEdits {
            scene: self.scene.as_deref().map(Scene::load).transpose()?,
            size: self.size,
            mesh: self.mesh.clone(),
            uniforms: self.set.iter().flat_map(|set| set.0.clone()).collect(),
            textures: self.texture.clone(),
            generate: self.generate,
        })
    }

    /// The one drawable of a file. All faults are in the log.
    pub(super) fn open(&self, path: &Path, options: &Options, log: &mut Log) -> Option<Drawable> {
        if path.is_dir() {
            let reason =
                format!("{} is a folder; name a shader or its effect.toml", path.display());
            return log.keep(Err(Error::Call(reason)));
        }
        log.files_read.extend(self.scene.clone());
        let edits = log.keep(self.edits())?;
        let input = Input::named(path).with_neighbour(&options.source);
        let mut drawables = Drawable::open(&input, options, &edits, log).into_iter();
        let first = drawables.next()?;
        if drawables.len() > 0 {
            let (others, name) = (drawables.len(), &first.effects[0].name);
            log.warn(format!("drawing `{name}`; --material chooses one of the {others} others"));
        }
        Some(first)
    }
}

pub(super) fn backend() -> impl TypedValueParser<Value = BackendKind> {
    one_of(BackendKind::ALL.map(|backend| (backend.name(), backend)))
}

pub(super) fn seconds(text: &str) -> Result<f32, &'static str> {
    text.trim().parse().ok().filter(|time: &f32| time.is_finite()).ok_or("expected seconds")
}

fn size(text: &str) -> Result<[u32; 2], &'static str> {
    let (width, height) = text.split_once(['x', 'X', ',']).unwrap_or((text, text));
    let size = width.parse().ok().zip(height.parse().ok());
    size.map(Into::into).ok_or("expected a size such as 640x480")
}

fn uniform(text: &str) -> Result<Uniforms, String> {
    let (name, values) = text.split_once('=').ok_or("expected NAME=VALUES")?;
    let mut uniforms = Uniforms::default();
    uniforms.set(name.trim(), values)?;
    Ok(uniforms)
}

fn texture(text: &str) -> Result<(String, PathBuf), &'static str> {
    let (name, path) = text.split_once('=').ok_or("expected NAME=FILE")?;
    Ok((name.to_owned(), path.into()))
}
