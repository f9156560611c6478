//! Feeds a mesh to a pass's attributes.

use shaderport_frame::{self as frame, Api, AttributeSlot, BackendKind, Geometry, Topology};
use shaderport_ir::manifest::{Attribute, Pass};
use shaderport_ir::{Meaning, Polygons, ProvokingVertex};

use super::values::bits;
use super::{Builder, ItemPass, state};
use crate::Mesh;

impl Builder<'_> {
    pub(super) fn geometry(&mut self, at: ItemPass, mesh: &Mesh) -> Geometry {
        let (topology, indices) = primitives(mesh, at.pass, self.api());
        let attributes = at.pass.attributes.iter().map(|it| self.attribute(at.pass, it, mesh));
        Geometry {
            topology,
            attributes: attributes.collect(),
            range: 0..indices.len() as u32,
            indices: Some(self.constant_buffer("indices", bytemuck::cast_slice(&indices).to_vec())),
            instances: at.item.object.instances.unwrap_or(1),
        }
    }

    fn attribute(&mut self, pass: &Pass, attribute: &Attribute, mesh: &Mesh) -> frame::Attribute {
        let name = &attribute.name;
        let columns = || pass.attributes.iter().filter(|other| other.name == *name);
        let column = columns().filter(|other| other.location < attribute.location).count();
        let width = usize::from(attribute.components);
        let mut data = Vec::with_capacity(4 * width * mesh.vertex_count);
        let mut push = |vertex: [f64; 4]| {
            vertex[..width]
                .iter()
                .for_each(|&n| data.extend_from_slice(&bits(n, attribute.scalar)));
        };
        let named = mesh.named.get(&format!("{name}[{column}]")).or(mesh.named.get(name));
        match (named, attribute.meaning) {
            (Some(stream), _) => stream.iter().copied().for_each(push),
            // Most likely an instance's transform: the identity leaves the mesh where it is.
            (None, None) if columns().count() > 1 => {
                let vertex = std::array::from_fn(|row| f64::from(u8::from(row == column)));
                (0..mesh.vertex_count).for_each(|_| push(vertex));
            }
            (None, meaning) => {
                let stream = mesh.stream(meaning.unwrap_or(Meaning::Custom(u8::MAX)));
                stream.iter().for_each(|vertex| push(vertex.map(f64::from)));
            }
        }
        frame::Attribute {
            slot: match self.kind {
                BackendKind::GlOriginal => {
                    AttributeSlot::Name { name: name.clone(), column: column as u32 }
                }
                _ => AttributeSlot::Location(attribute.location),
            },
            buffer: self.constant_buffer(name, data),
            scalar: state::scalar(attribute.scalar),
            components: attribute.components.into(),
            per_instance: false,
        }
    }
}

/// The mesh's primitives in the order that makes this API draw what the source's engine does.
fn primitives(mesh: &Mesh, pass: &Pass, api: Api) -> (Topology, Vec<u32>) {
    let (indices, state) = (&mesh.indices, &pass.state);
    let mut triangles: Vec<[u32; 3]> = match mesh.topology {
        Topology::Triangles => indices.as_chunks().0.to_vec(),
        Topology::TriangleStrip => {
            let windows = indices.array_windows().enumerate();
            windows
                .map(|(at, &[a, b, c])| if at % 2 == 0 { [a, b, c] } else { [b, a, c] })
                .collect()
        }
        other => return (other, indices.clone()),
    };
    for triangle in &mut triangles {
        if mesh.front != state.front_face {
            triangle.swap(1, 2);
        }
        match (state.provoking_vertex, api) {
            _ if !pass.flat_varyings => {}
            (ProvokingVertex::First, Api::OpenGl) => triangle.rotate_left(1),
            (ProvokingVertex::Last, Api::Wgpu) => triangle.rotate_right(1),
            _ => {}
        }
    }
    match state.polygons {
        Polygons::Fill => (Topology::Triangles, triangles.into_flattened()),
        Polygons::Points => (Topology::Points, triangles.into_flattened()),
        Polygons::Lines => {
            (Topology::Lines, triangles.iter().flat_map(|&[a, b, c]| [a, b, b, c, c, a]).collect())
        }
    }
}
