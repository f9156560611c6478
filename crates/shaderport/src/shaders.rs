//! The shaders that an input stands for, and how each is to be read.

use std::collections::HashMap;
use std::path::PathBuf;

use serde::Deserialize;
use serde::de::value::{Error as ValueError, StrDeserializer};
use shaderport_scene::{Object, Scene};

use crate::{Error, Input, Language, Log, SourceOptions, parse_define};

pub(crate) struct Shader {
    pub path: PathBuf,
    pub options: SourceOptions,
}

/// Each shader of a scene once, and which of them each object has.
pub(crate) struct Shaders {
    pub distinct: Vec<Shader>,
    pub of_objects: Vec<usize>,
}

/// The input's scene, with the input as its shader. Where both an effect file and `given` describe
/// an object, `given` wins key by key.
pub(crate) fn scene(input: &Input, given: Option<&Scene>, log: &mut Log) -> Result<Scene, Error> {
    let mut scene = given.cloned().unwrap_or_default();
    if !input.is_effect_file() {
        scene.object.shader = Some(input.path.clone());
        scene.object.vertex = scene.object.vertex.or_else(|| input.vertex.clone());
        return Ok(scene);
    }
    log.files_read.push(input.path.clone());
    let mut own = Scene::load(&input.path)?;
    if given.is_none() {
        return Ok(own);
    }
    let objects = std::mem::replace(&mut own.objects, vec![scene.object]);
    scene.object = own.all_objects().remove(0);
    if scene.objects.is_empty() {
        scene.objects = objects;
    }
    Ok(scene)
}

impl Shaders {
    /// What `options` states wins over the scene's keys.
    pub(crate) fn of(input: &Input, scene: &Scene, options: &SourceOptions) -> Result<Self, Error> {
        let mut shaders = Self { distinct: Vec::new(), of_objects: Vec::new() };
        let mut places = HashMap::new();
        for object in &scene.all_objects() {
            let Object {
                shader, from, stage, entry, vertex, material, root, include, define, ..
            } = object.clone();
            let keys = (shader, from, stage, entry, vertex, material, root, include, define);
            let place = *places.entry(keys).or_insert(shaders.distinct.len());
            if place == shaders.distinct.len() {
                let fault = |what| Error::Call(format!("{}: {what}", input.path.display()));
                shaders.distinct.push(Shader::of(object.clone(), options.clone()).map_err(fault)?);
            }
            shaders.of_objects.push(place);
        }
        Ok(shaders)
    }
}

impl Shader {
    fn of(object: Object, stated: SourceOptions) -> Result<Self, String> {
        let language = |name: String| Language::deserialize(StrDeserializer::new(&name));
        let language = object.from.map(language).transpose();
        let language = language.map_err(|error: ValueError| format!("`from` is an {error}"))?;
        let defines = object.define.iter().map(|text| parse_define(text));
        let options = SourceOptions {
            language: stated.language.or(language),
            stage: stated.stage.or(object.stage),
            entry: stated.entry.or(object.entry),
            vertex: stated.vertex.or(object.vertex),
            material: stated.material.or(object.material),
            root: stated.root.or(object.root),
            include_dirs: [stated.include_dirs, object.include].concat(),
            defines: defines.chain(stated.defines).collect(),
            ..stated
        };
        Ok(Self { path: object.shader.ok_or("an effect file must name its `shader`")?, options })
    }
}
