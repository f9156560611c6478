//! The meshes that a scene can name.

use std::sync::{Arc, OnceLock};

use glam::Vec3;
use serde::Deserialize;
use shaderport_ir::{Meaning, Winding};

use super::{Mesh, widen};

type Make = fn() -> Mesh;

/// The first five are Godot's primitives.
pub(crate) const BUILT_IN: [(&str, Make); 6] = [
    ("sphere", || Mesh::from_lists(include_str!("../../assets/meshes/sphere.json"))),
    ("box", || Mesh::from_lists(include_str!("../../assets/meshes/box.json"))),
    ("cone", || Mesh::from_lists(include_str!("../../assets/meshes/cone.json"))),
    ("plane", || Mesh::from_lists(include_str!("../../assets/meshes/plane.json"))),
    ("quad", || Mesh::from_lists(include_str!("../../assets/meshes/quad.json"))),
    ("ogre-cube", || faces(&CUBE_FACES, 50.0, 50.0)),
];

/// Each face's normal, and the way that is up on it.
const CUBE_FACES: [(Vec3, Vec3); 6] = [
    (Vec3::Z, Vec3::Y),
    (Vec3::NEG_Z, Vec3::Y),
    (Vec3::NEG_X, Vec3::Y),
    (Vec3::X, Vec3::Y),
    (Vec3::Y, Vec3::NEG_Z),
    (Vec3::NEG_Y, Vec3::Z),
];

pub(crate) fn built_in(name: &str) -> Option<Arc<Mesh>> {
    static MADE: [OnceLock<Arc<Mesh>>; BUILT_IN.len()] = [const { OnceLock::new() }; _];
    let ((_, make), made) = BUILT_IN.iter().zip(&MADE).find(|((known, _), _)| *known == name)?;
    Some(Arc::clone(made.get_or_init(|| make().into())))
}

/// Covers clip space at z = 0, with uv (0, 0) at the top left.
pub(crate) fn screen_quad() -> Mesh {
    faces(&CUBE_FACES[..1], 1.0, 0.0)
}

/// Squares of half-side `half`, each `distance` out along its normal.
fn faces(faces: &[(Vec3, Vec3)], half: f32, distance: f32) -> Mesh {
    let (mut positions, mut normals, mut uvs, mut indices) = (vec![], vec![], vec![], vec![]);
    for &(normal, up) in faces {
        indices.extend([0, 1, 2, 0, 2, 3].map(|corner| positions.len() as u32 + corner));
        for [u, v] in [[0.0, 1.0], [1.0, 1.0], [1.0, 0.0], [0.0, 0.0]] {
            let across = up.cross(normal) * (2.0 * u - 1.0) + up * (1.0 - 2.0 * v);
            positions.push((normal * distance + across * half).extend(1.0).into());
            normals.extend(normal.to_array());
            uvs.extend([u, v]);
        }
    }
    Mesh::new(positions, indices).with(Meaning::Normal, 3, &normals).with(
        Meaning::TexCoord(0),
        2,
        &uvs,
    )
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Lists {
    position: Vec<f32>,
    normal: Vec<f32>,
    tangent: Vec<f32>,
    uv: Vec<f32>,
    uv2: Vec<f32>,
    color8: Vec<u8>,
    index: Vec<u32>,
}

impl Mesh {
    /// An embedded mesh of Godot's: flat lists in JSON, clockwise in front.
    pub(crate) fn from_lists(json: &'static str) -> Self {
        let lists: Lists = serde_json::from_str(json).expect("embedded meshes are well formed");
        let colors: Vec<_> = lists.color8.iter().map(|&byte| f32::from(byte) / 255.0).collect();
        Self { front: Winding::Clockwise, ..Self::new(widen(3, &lists.position), lists.index) }
            .with(Meaning::Normal, 3, &lists.normal)
            .with(Meaning::Tangent, 4, &lists.tangent)
            .with(Meaning::TexCoord(0), 2, &lists.uv)
            .with(Meaning::TexCoord(1), 2, &lists.uv2)
            .with(Meaning::Color(0), 4, &colors)
    }
}
