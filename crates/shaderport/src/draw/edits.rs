//! What a caller changes in a scene.

use std::path::PathBuf;

use shaderport_scene::{MeshSource, Scene, TextureSource};

/// The default leaves an effect file's scene as it is, and gives a shader its engine's stage.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SceneEdits {
    /// The scene to start from.
    pub scene: Option<Scene>,
    pub size: Option<[u32; 2]>,
    pub mesh: Option<MeshSource>,
    pub uniforms: Vec<(String, Vec<f64>)>,
    /// Each keeps the filter and wrap that the scene gives it.
    pub textures: Vec<(String, PathBuf)>,
    /// A seed, from which uniforms that would be zero get arbitrary values.
    pub generate: Option<u64>,
}

impl From<Scene> for SceneEdits {
    fn from(scene: Scene) -> Self {
        Self { scene: Some(scene), ..Self::default() }
    }
}

impl SceneEdits {
    pub fn apply(&self, mut scene: Scene) -> Scene {
        let before = scene.reference.is_some().then(|| scene.clone());
        if let Some(size) = self.size {
            resize(&mut scene, size);
        }
        scene.generate = self.generate.or(scene.generate);
        scene.object.mesh = self.mesh.clone().or(scene.object.mesh);
        // An object's own value would hide the top level's, so it is replaced too.
        for (name, values) in &self.uniforms {
            let own =
                scene.objects.iter_mut().filter(|object| object.uniforms.0.contains_key(name));
            for object in own.chain([&mut scene.object]) {
                object.uniforms.0.insert(name.clone(), values.clone());
            }
        }
        for (name, path) in &self.textures {
            let own = scene.objects.iter_mut().filter(|object| object.textures.contains_key(name));
            for object in own.chain([&mut scene.object]) {
                let texture = object.textures.entry(name.clone()).or_default();
                texture.source = TextureSource::Files(vec![path.clone()]);
            }
        }
        // The reference shows the scene as it was.
        if before.is_some_and(|before| before != scene) {
            scene.reference = None;
        }
        scene
    }
}

/// Changes the picture's size. Rectangles, which are in pixels, keep their place in it.
pub fn resize(scene: &mut Scene, size: [u32; 2]) {
    let [x, y] = [0, 1].map(|axis| size[axis] as f32 / scene.size[axis] as f32);
    for object in scene.objects.iter_mut().chain([&mut scene.object]) {
        object.rect = object
            .rect
            .map(|[left, top, width, height]| [left * x, top * y, width * x, height * y]);
    }
    scene.size = size;
}
