//! Builds a [`Frame`] from a [`Scene`] and translated effects.
//!
//! It sees an effect only as a host program would: through its manifest and its emitted code. So a
//! picture that comes out right shows that those two are enough.

mod assets;
mod builder;
mod error;
mod file;
mod generated;
pub mod limits;
mod mesh;
mod picture;
mod stages;
mod view;

use std::path::PathBuf;
use std::sync::Arc;

use shaderport_frame::{BackendKind, Frame, Program, ProgramId, Step};
use shaderport_ir::Language;
use shaderport_ir::manifest::Manifest;

pub use assets::Assets;
pub use error::SceneError;
pub use file::{
    Camera, Color, FORMAT_VERSION, Light, LightBlend, LightKind, MeshSource, Object, RenderPath,
    Scene, TextureSetting, TextureSource, Tolerance, Uniforms,
};
pub use generated::generated_values;
pub use mesh::Mesh;
pub use picture::Image;

/// An effect as one backend takes it.
#[derive(Clone, Debug)]
pub struct Compiled {
    pub manifest: Manifest,
    /// One for each of the manifest's passes.
    pub programs: Vec<Program>,
    /// What the pictures that the manifest names are relative to.
    pub folder: PathBuf,
}

/// A shader of a stage's own, such as the one that draws its backdrop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Helper {
    /// A file name for messages. No two helpers share one.
    pub name: &'static str,
    pub language: Language,
    pub text: &'static str,
}

/// Translates a helper as a drawable effect, for the backend that the frame is for.
pub type CompileHelper<'a> = &'a dyn Fn(&Helper) -> Result<Arc<Compiled>, String>;

/// A frame whose first picture is the scene.
#[derive(Clone, Debug)]
pub struct Built {
    pub frame: Frame,
    pub warnings: Vec<String>,
    /// The pictures and meshes that were read.
    pub files: Vec<PathBuf>,
    scenery: Vec<ProgramId>,
}

impl Built {
    /// The same frame with only the stage in it, by which to tell what the effects drew.
    pub fn bare(&self) -> Frame {
        let mut frame = self.frame.clone();
        frame.steps.retain_mut(|step| match step {
            Step::Render(render) => {
                render.draws.retain(|draw| self.scenery.contains(&draw.program));
                true
            }
            Step::Dispatch(dispatch) => self.scenery.contains(&dispatch.program),
            _ => true,
        });
        frame
    }
}

/// `effects` holds one effect for each of [`Scene::all_objects`], or one for them all.
pub fn build(
    scene: &Scene,
    effects: &[Compiled],
    kind: BackendKind,
    assets: &Assets,
    compile_helper: CompileHelper,
) -> Result<Built, SceneError> {
    scene.check()?;
    let items = builder::Item::all(scene, effects)?;
    let mut builder = builder::Builder::new(scene, kind, assets, compile_helper);
    stages::build(&mut builder, &items)?;
    Ok(builder.finish(&items))
}
