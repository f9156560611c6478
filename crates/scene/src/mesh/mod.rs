//! Meshes: the built-in ones, OBJ and glTF.

mod built_in;
mod derived;
mod gltf;
mod obj;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use glam::{Vec3, Vec4};
use shaderport_frame::Topology;
use shaderport_ir::{Meaning, Winding};

pub(crate) use self::built_in::{BUILT_IN, built_in, screen_quad};
use crate::limits::MAX_VERTICES;
use crate::{SceneError, assets};

/// Vertices and indices. Texture coordinates have v = 0 at the top of a picture.
#[derive(Clone, Debug, PartialEq)]
pub struct Mesh {
    pub topology: Topology,
    /// The winding of a front face. It is reversed for an effect that expects the other.
    pub front: Winding,
    pub vertex_count: usize,
    pub indices: Vec<u32>,
    /// Components that a source lacks are 0, 0, 0, 1.
    pub streams: HashMap<Meaning, Vec<[f32; 4]>>,
    /// For attributes of these names, whatever their meaning. A matrix's columns are `m[0]`, `m[1]`.
    pub named: BTreeMap<String, Vec<[f64; 4]>>,
}

impl Mesh {
    /// Counter-clockwise triangles.
    pub fn new(positions: Vec<[f32; 4]>, indices: Vec<u32>) -> Self {
        Self {
            topology: Topology::Triangles,
            front: Winding::CounterClockwise,
            vertex_count: positions.len(),
            indices,
            streams: HashMap::from([(Meaning::Position, positions)]),
            named: BTreeMap::new(),
        }
    }

    /// Adds a stream from a flat list of `width` numbers a vertex, unless the list is empty.
    pub(crate) fn with(mut self, meaning: Meaning, width: usize, numbers: &[f32]) -> Self {
        if !numbers.is_empty() {
            self.streams.insert(meaning, widen(width, numbers));
        }
        self
    }

    pub(crate) fn load(path: &Path) -> Result<Self, SceneError> {
        let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
        let mesh = match ending.to_str() {
            Some("obj") => obj::read(&assets::read(path)?),
            Some("gltf" | "glb") => gltf::read(&assets::read(path)?, path),
            _ => Err("a mesh file must end in .obj, .gltf or .glb".to_owned()),
        };
        mesh.and_then(|mesh| match mesh.indices.is_empty() {
            true => Err("the file holds no triangles".to_owned()),
            false => Ok(mesh),
        })
        .map_err(|reason| SceneError::file(path, reason))
    }

    /// What an attribute of this meaning reads: the mesh's own data, or the nearest thing to it.
    pub(crate) fn stream(&self, meaning: Meaning) -> Cow<'_, [[f32; 4]]> {
        let constant = |value| vec![value; self.vertex_count].into();
        if let Some(stream) = self.streams.get(&meaning) {
            return stream.into();
        }
        match meaning {
            Meaning::Normal => derived::normals(self).into(),
            Meaning::Tangent => derived::tangents(self).into(),
            Meaning::Binormal => derived::binormals(self).into(),
            Meaning::TexCoord(1..) => self.stream(Meaning::TexCoord(0)),
            Meaning::Color(0) => constant([1.0; 4]),
            Meaning::BoneWeights => constant([1.0, 0.0, 0.0, 0.0]),
            Meaning::BoneIndices => constant([0.0; 4]),
            _ => constant([0.0, 0.0, 0.0, 1.0]),
        }
    }

    /// The distance of the furthest vertex from the origin.
    pub(crate) fn radius(&self) -> f32 {
        self.stream(Meaning::Position).iter().map(|&at| xyz(at).length()).fold(0.0, f32::max)
    }

    pub(crate) fn check(&self) -> Result<(), String> {
        let lengths = self.streams.values().map(Vec::len).chain(self.named.values().map(Vec::len));
        if lengths.into_iter().any(|length| length != self.vertex_count) {
            return Err("the mesh's attributes differ in length".to_owned());
        }
        if self.indices.iter().any(|&index| index as usize >= self.vertex_count) {
            return Err("an index of the mesh names no vertex".to_owned());
        }
        check_count(self.vertex_count.max(self.indices.len()))
    }

    /// One mesh of all the parts, each given what only the others have.
    fn join(parts: &[Self]) -> Result<Self, String> {
        let mut whole = Self::new(Vec::new(), Vec::new());
        for part in parts {
            part.check()?;
            whole.indices.extend(part.indices.iter().map(|at| at + whole.vertex_count as u32));
            whole.vertex_count += part.vertex_count;
            check_count(whole.vertex_count.max(whole.indices.len()))?;
            whole.streams.extend(part.streams.keys().map(|&meaning| (meaning, Vec::new())));
        }
        for (&meaning, stream) in &mut whole.streams {
            parts.iter().for_each(|part| stream.extend_from_slice(&part.stream(meaning)));
        }
        Ok(whole)
    }
}

fn check_count(count: usize) -> Result<(), String> {
    match count <= MAX_VERTICES {
        true => Ok(()),
        false => Err(format!("the mesh is over the limit of {MAX_VERTICES} vertices or indices")),
    }
}

fn widen(width: usize, numbers: &[f32]) -> Vec<[f32; 4]> {
    let vertices = numbers.chunks_exact(width).map(|given| {
        let mut vertex = [0.0, 0.0, 0.0, 1.0];
        vertex[..width].copy_from_slice(given);
        vertex
    });
    vertices.collect()
}

fn xyz(vertex: [f32; 4]) -> Vec3 {
    Vec4::from(vertex).truncate()
}
