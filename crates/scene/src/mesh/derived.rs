//! Normals and tangents for meshes that come without them.

use glam::{Vec3, Vec4};
use shaderport_frame::Topology;
use shaderport_ir::{Meaning, Winding};

use super::{Mesh, xyz};

/// For each vertex, the sum of a value over the triangles that it is part of.
fn sum_over_triangles(mesh: &Mesh, value: impl Fn([usize; 3]) -> Vec3) -> Vec<Vec3> {
    let mut sums = vec![Vec3::ZERO; mesh.vertex_count];
    if mesh.topology == Topology::Triangles {
        for triangle in mesh.indices.as_chunks::<3>().0 {
            let corners = triangle.map(|index| index as usize);
            let value = value(corners);
            corners.iter().for_each(|&corner| sums[corner] += value);
        }
    }
    sums
}

fn edges(stream: &[[f32; 4]], corners: [usize; 3]) -> [Vec3; 2] {
    let [a, b, c] = corners.map(|corner| xyz(stream[corner]));
    [b - a, c - a]
}

/// Smooth, with each triangle weighed by its area.
pub(super) fn normals(mesh: &Mesh) -> Vec<[f32; 4]> {
    let positions = mesh.stream(Meaning::Position);
    let outwards = if mesh.front == Winding::Clockwise { -1.0 } else { 1.0 };
    let sums = sum_over_triangles(mesh, |corners| {
        let [first, second] = edges(&positions, corners);
        first.cross(second) * outwards
    });
    sums.into_iter().map(|sum| sum.normalize_or(Vec3::Z).extend(1.0).into()).collect()
}

/// Along +u, with w such that the binormal runs up the picture, as in glTF and Godot.
pub(super) fn tangents(mesh: &Mesh) -> Vec<[f32; 4]> {
    let (positions, uvs) = (mesh.stream(Meaning::Position), mesh.stream(Meaning::TexCoord(0)));
    let directions = |corners| {
        let ([first, second], [s, t]) = (edges(&positions, corners), edges(&uvs, corners));
        let side = (s.x * t.y - t.x * s.y).signum();
        [(first * t.y - second * s.y) * side, (first * t.x - second * s.x) * side]
    };
    let [along, up] = [0, 1].map(|way| sum_over_triangles(mesh, |at| directions(at)[way]));
    let normals = mesh.stream(Meaning::Normal);
    let frames = normals.iter().zip(along).zip(up).map(|((&normal, along), up)| {
        let normal = xyz(normal).normalize_or(Vec3::Z);
        let tangent = along.reject_from_normalized(normal).try_normalize();
        let tangent = tangent.unwrap_or_else(|| normal.any_orthonormal_vector());
        tangent.extend(if normal.cross(tangent).dot(up) < 0.0 { -1.0 } else { 1.0 }).into()
    });
    frames.collect()
}

pub(super) fn binormals(mesh: &Mesh) -> Vec<[f32; 4]> {
    let (normals, tangents) = (mesh.stream(Meaning::Normal), mesh.stream(Meaning::Tangent));
    let frames = normals.iter().zip(tangents.iter()).map(|(&normal, &tangent)| {
        (xyz(normal).cross(xyz(tangent)) * Vec4::from(tangent).w).extend(1.0).into()
    });
    frames.collect()
}
