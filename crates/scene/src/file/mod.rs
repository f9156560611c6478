//! The keys of a scene file, and of an `effect.toml`, which is a scene that names its shader.

mod checks;
#[cfg(test)]
mod tests;
mod texture;
mod values;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use glam::{EulerRot, Mat4, Quat, Vec3};
use serde::Deserialize;
use shaderport_ir::Stage;
use shaderport_source::{Disk, Files};

pub use self::texture::{TextureSetting, TextureSource};
pub use self::values::{Color, MeshSource, Uniforms};
use crate::SceneError;

/// The newest value of the key `format` that is understood.
pub const FORMAT_VERSION: u32 = 1;

/// A file's top level holds the keys of both a scene and an object. serde's `flatten` would join
/// them too, but its errors have no line and accept misspelt keys.
macro_rules! keys {
    (
        scene { $($(#[$scene_doc:meta])* $scene:ident: $scene_type:ty = $default:expr,)* }
        object { $($(#[$object_doc:meta])* $object:ident: $object_type:ty,)* }
    ) => {
        /// What to draw and how. `None` leaves a value to the engine's stage.
        #[derive(Clone, Debug, PartialEq)]
        pub struct Scene {
            $($(#[$scene_doc])* pub $scene: $scene_type,)*
            /// The object keys of the top level: the only object, or defaults for all of `objects`.
            pub object: Object,
            /// It was read from text, and is not just the default.
            pub given: bool,
        }

        /// A shader on a mesh or rectangle.
        #[derive(Clone, Debug, Default, PartialEq, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct Object {
            $($(#[$object_doc])* pub $object: $object_type,)*
        }

        #[derive(Default, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        struct TopLevel {
            $($scene: Option<$scene_type>,)*
            $($object: $object_type,)*
        }

        impl From<TopLevel> for Scene {
            fn from(keys: TopLevel) -> Self {
                let object = Object { $($object: keys.$object,)* };
                Self { $($scene: keys.$scene.unwrap_or($default),)* object, given: false }
            }
        }

        impl Object {
            fn with_defaults(mut self, defaults: &Self) -> Self {
                $(self.$object.inherit(&defaults.$object);)*
                self
            }
        }
    };
}

keys! {
    scene {
        format: u32 = FORMAT_VERSION,
        size: [u32; 2] = [256, 256],
        /// In seconds.
        time: f32 = 3.37,
        clear: Option<Color> = None,
        camera: Camera = Camera::default(),
        ambient: Option<Color> = None,
        lights: Option<Vec<Light>> = None,
        path: RenderPath = RenderPath::Forward,
        /// A seed, from which uniforms that would be zero get arbitrary values.
        generate: Option<u64> = None,
        /// The picture that this scene should give.
        reference: Option<PathBuf> = None,
        tolerance: Option<Tolerance> = None,
        objects: Vec<Object> = Vec::new(),
    }
    object {
        shader: Option<PathBuf>,
        /// This and the next seven are the command line's flags of the same names.
        from: Option<String>,
        stage: Option<Stage>,
        entry: Option<String>,
        vertex: Option<PathBuf>,
        material: Option<String>,
        root: Option<PathBuf>,
        include: Vec<PathBuf>,
        /// Each is `NAME` or `NAME=VALUE`.
        define: Vec<String>,
        mesh: Option<MeshSource>,
        /// By columns. It applies after `scale`, `rotation_degrees` and `position`.
        model: Option<[f32; 16]>,
        position: Option<[f32; 3]>,
        /// About x, then y, then z.
        rotation_degrees: Option<[f32; 3]>,
        scale: Option<[f32; 3]>,
        /// Each bone's matrix, by columns.
        bones: Vec<[f32; 16]>,
        instances: Option<u32>,
        /// Of a compute shader.
        workgroups: Option<[u32; 3]>,
        /// x, y, width and height of a canvas item, in pixels.
        rect: Option<[f32; 4]>,
        modulate: Option<Color>,
        uniforms: Uniforms,
        textures: BTreeMap<String, TextureSetting>,
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Camera {
    pub position: Option<[f32; 3]>,
    pub look_at: Option<[f32; 3]>,
    pub up: Option<[f32; 3]>,
    pub fov_y_degrees: Option<f32>,
    pub near: Option<f32>,
    pub far: Option<f32>,
    /// Moves the camera round `look_at`, wherever the stage put it: degrees about `up`, degrees
    /// upwards, and a factor on the distance.
    pub orbit: Option<[f32; 3]>,
}

impl Camera {
    /// Whether it leaves the stage's own camera as it is, but for an orbit.
    pub(crate) fn is_unset(&self) -> bool {
        Self { orbit: None, ..*self } == Self::default()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Light {
    #[serde(alias = "type")]
    pub kind: LightKind,
    pub position: Option<[f32; 3]>,
    /// The way that the light travels.
    pub direction: Option<[f32; 3]>,
    pub color: Option<Color>,
    #[serde(alias = "intensity")]
    pub energy: Option<f32>,
    #[serde(alias = "radius")]
    pub range: Option<f32>,
    /// Godot's exponent of the fall with distance.
    pub attenuation: Option<f32>,
    /// Half the angle of a spot's cone.
    pub angle_degrees: Option<f32>,
    /// Half the angle within which a spot is at full strength.
    pub inner_angle_degrees: Option<f32>,
    /// Godot's exponent of the fall towards a spot's rim.
    pub angle_attenuation: Option<f32>,
    /// Of a 2D light: the width and height that it covers, in pixels.
    pub size: Option<[f32; 2]>,
    /// Of a 2D light: how far above the canvas it is.
    pub height: Option<f32>,
    /// Of a 2D light.
    #[serde(default)]
    pub blend: LightBlend,
    #[serde(default)]
    pub shadow: bool,
    /// How much light is left in the shadow.
    pub shadow_intensity: Option<f32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LightKind {
    #[default]
    Directional,
    #[serde(alias = "omni")]
    Point,
    Spot,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LightBlend {
    #[default]
    Add,
    Subtract,
    Mix,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RenderPath {
    Forward,
    Deferred,
}

/// How far this scene's pictures may differ, where the usual rule cannot hold.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tolerance {
    /// The share of covered pixels, from 0 to 1, that may be far off.
    pub outliers: Option<f64>,
    /// In steps of 1/255.
    pub mean: Option<f64>,
    pub reason: String,
}

impl Default for Scene {
    fn default() -> Self {
        TopLevel::default().into()
    }
}

impl Scene {
    pub fn load(path: &Path) -> Result<Self, SceneError> {
        let text = Disk.read(path).map_err(|error| SceneError::file(path, error))?;
        Self::parse(&text, path.parent().unwrap_or(Path::new("")))
            .map_err(|error| SceneError::file(path, error))
    }

    /// Reads a scene whose paths are relative to `folder`.
    pub fn parse(text: &str, folder: &Path) -> Result<Self, SceneError> {
        let keys = toml::from_str::<TopLevel>(text).map_err(|error| {
            // A newer format may well have keys that this one lacks, and that is the better message.
            let table = text.parse::<toml::Table>().ok();
            let format = table.and_then(|table| table.get("format")?.as_integer()?.try_into().ok());
            let newer = format.and_then(|format| checks::format(format).err());
            newer.unwrap_or_else(|| SceneError::Invalid(error.to_string()))
        })?;
        let mut scene = Self { given: true, ..keys.into() };
        scene.check()?;
        let objects = scene.objects.iter_mut().chain([&mut scene.object]);
        for path in objects.flat_map(Object::paths).chain(&mut scene.reference) {
            *path = folder.join(&*path);
        }
        Ok(scene)
    }

    /// Each of `objects` with the top level's keys as its defaults, or else the top level alone.
    pub fn all_objects(&self) -> Vec<Object> {
        if self.objects.is_empty() {
            return vec![self.object.clone()];
        }
        self.objects.iter().map(|object| object.clone().with_defaults(&self.object)).collect()
    }

    pub(crate) fn aspect(&self) -> f32 {
        self.size[0] as f32 / self.size[1] as f32
    }
}

impl Object {
    /// Where the object is, if any key says.
    pub(crate) fn placement(&self) -> Option<Mat4> {
        let parts = self.position.or(self.rotation_degrees).or(self.scale).map(|_| {
            let [x, y, z] = self.rotation_degrees.unwrap_or_default().map(f32::to_radians);
            Mat4::from_scale_rotation_translation(
                self.scale.map_or(Vec3::ONE, Vec3::from),
                Quat::from_euler(EulerRot::ZYX, z, y, x),
                self.position.unwrap_or_default().into(),
            )
        });
        let model = self.model.as_ref().map(Mat4::from_cols_array);
        model.into_iter().chain(parts).reduce(|model, parts| model * parts)
    }

    fn paths(&mut self) -> impl Iterator<Item = &mut PathBuf> {
        let mesh = match &mut self.mesh {
            Some(MeshSource::File(path)) => Some(path),
            _ => None,
        };
        let textures = self.textures.values_mut().flat_map(|texture| match &mut texture.source {
            TextureSource::Files(paths) => &mut paths[..],
            _ => &mut [],
        });
        let named = [&mut self.shader, &mut self.vertex, &mut self.root].into_iter().flatten();
        named.chain(&mut self.include).chain(mesh).chain(textures)
    }
}

/// How an object's key takes the top level's value.
trait Inherit {
    fn inherit(&mut self, default: &Self);
}

impl<T: Clone> Inherit for Option<T> {
    fn inherit(&mut self, default: &Self) {
        *self = self.take().or_else(|| default.clone());
    }
}

impl<T: Clone> Inherit for Vec<T> {
    fn inherit(&mut self, default: &Self) {
        if self.is_empty() {
            self.clone_from(default);
        }
    }
}

impl<T: Clone> Inherit for BTreeMap<String, T> {
    fn inherit(&mut self, default: &Self) {
        for (name, value) in default {
            self.entry(name.clone()).or_insert_with(|| value.clone());
        }
    }
}

impl Inherit for Uniforms {
    fn inherit(&mut self, default: &Self) {
        self.0.inherit(&default.0);
    }
}
