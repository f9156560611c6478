//! glTF and GLB. The triangles of the default scene become one mesh, each placed by its node.

use std::collections::HashSet;
use std::path::{Component, Path};

use base64::Engine;
use glam::{Mat3, Mat4, Vec4};
use gltf::accessor::{DataType, Dimensions};
use gltf::{Accessor, Gltf, Primitive, Semantic};
use shaderport_ir::Meaning;

use super::{Mesh, check_count, xyz};
use crate::assets;

pub(super) fn read(bytes: &[u8], path: &Path) -> Result<Mesh, String> {
    let bytes = bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes);
    // The crate's own validation indexes accessors before it has checked that they exist.
    let file = std::panic::catch_unwind(|| Gltf::from_slice(bytes))
        .map_err(|_| "it is not valid glTF".to_owned())?
        .map_err(|error| format!("it is not valid glTF ({error})"))?;
    let buffers = file.buffers().map(|buffer| match buffer.source() {
        gltf::buffer::Source::Bin => file.blob.clone().ok_or("its binary chunk is missing".into()),
        gltf::buffer::Source::Uri(uri) => read_uri(uri, path),
    });
    let buffers = buffers.collect::<Result<Vec<_>, _>>()?;
    let (mut parts, mut count) = (Vec::new(), 0);
    for (mesh, placement) in placed_meshes(&file) {
        for primitive in mesh.primitives().filter(|it| it.mode() == gltf::mesh::Mode::Triangles) {
            let part = read_primitive(&primitive, &buffers)?;
            count += part.vertex_count.max(part.indices.len());
            check_count(count)?;
            parts.push(place(part, placement));
        }
    }
    Mesh::join(&parts)
}

fn read_uri(uri: &str, model: &Path) -> Result<Vec<u8>, String> {
    if let Some((_, data)) = uri.strip_prefix("data:").and_then(|uri| uri.split_once(";base64,")) {
        let decoded = base64::engine::general_purpose::STANDARD.decode(data);
        return decoded.map_err(|error| format!("an embedded buffer is malformed ({error})"));
    }
    let name = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
    let inside = |part| matches!(part, Component::Normal(_) | Component::CurDir);
    if !Path::new(&*name).components().all(inside) {
        return Err(format!("the buffer `{name}` is outside the model's folder"));
    }
    assets::read(&model.with_file_name(&*name)).map_err(|error| error.to_string())
}

fn placed_meshes(file: &Gltf) -> Vec<(gltf::Mesh<'_>, Mat4)> {
    let Some(scene) = file.default_scene().or_else(|| file.scenes().next()) else {
        return file.meshes().map(|mesh| (mesh, Mat4::IDENTITY)).collect();
    };
    let mut waiting: std::collections::VecDeque<_> =
        scene.nodes().map(|node| (node, Mat4::IDENTITY)).collect();
    let (mut seen, mut placed) = (HashSet::new(), Vec::new());
    while let Some((node, parent)) = waiting.pop_front() {
        if !seen.insert(node.index()) {
            continue;
        }
        let world = parent * Mat4::from_cols_array_2d(&node.transform().matrix());
        // A skinned mesh is placed by its bones alone.
        let placement = if node.skin().is_some() { Mat4::IDENTITY } else { world };
        placed.extend(node.mesh().map(|mesh| (mesh, placement)));
        waiting.extend(node.children().map(|child| (child, world)));
    }
    placed
}

fn read_primitive(primitive: &Primitive, buffers: &[Vec<u8>]) -> Result<Mesh, String> {
    let mut mesh = Mesh::new(Vec::new(), Vec::new());
    for (semantic, accessor) in primitive.attributes() {
        let meaning = match semantic {
            Semantic::Positions => Meaning::Position,
            Semantic::Normals => Meaning::Normal,
            Semantic::Tangents => Meaning::Tangent,
            Semantic::Colors(set @ ..8) => Meaning::Color(set as u8),
            Semantic::TexCoords(set @ ..8) => Meaning::TexCoord(set as u8),
            Semantic::Joints(0) => Meaning::BoneIndices,
            Semantic::Weights(0) => Meaning::BoneWeights,
            _ => continue,
        };
        let stream = elements(&accessor, buffers)?.map(|element| element.map(|n| n as f32));
        mesh.streams.insert(meaning, stream.collect());
    }
    mesh.vertex_count = mesh.stream(Meaning::Position).len();
    mesh.indices = match primitive.indices() {
        Some(accessor) => elements(&accessor, buffers)?.map(|[index, ..]| index as u32).collect(),
        None => (0..mesh.vertex_count as u32).collect(),
    };
    mesh.indices.truncate(mesh.indices.len() / 3 * 3);
    Ok(mesh)
}

/// The crate's own readers panic on an accessor of an unexpected type or one that overruns its view.
fn elements<'a>(
    accessor: &Accessor,
    buffers: &'a [Vec<u8>],
) -> Result<impl Iterator<Item = [f64; 4]> + use<'a>, String> {
    let fault = |what: &str| format!("accessor {} {what}", accessor.index());
    let view = accessor.view().filter(|_| accessor.sparse().is_none());
    let view = view.ok_or_else(|| fault("is sparse or compressed, which is not supported"))?;
    if matches!(accessor.dimensions(), Dimensions::Mat2 | Dimensions::Mat3 | Dimensions::Mat4) {
        return Err(fault("holds matrices"));
    }
    let (size, count) = (accessor.size(), accessor.count());
    let stride = view.stride().unwrap_or(size);
    check_count(count)?;
    let bytes = buffers[view.buffer().index()].get(view.offset()..);
    let bytes = bytes.and_then(|bytes| bytes.get(..view.length())?.get(accessor.offset()..));
    let bytes = bytes.filter(|bytes| count > 0 && (count - 1) * stride + size <= bytes.len());
    let bytes = bytes.ok_or_else(|| fault("runs past its buffer"))?;
    let (data_type, normalized) = (accessor.data_type(), accessor.normalized());
    Ok((0..count).map(move |index| {
        let mut element = [0.0, 0.0, 0.0, 1.0];
        let numbers = bytes[index * stride..][..size].chunks(data_type.size());
        for (slot, number) in element.iter_mut().zip(numbers) {
            let (value, largest) = decode(data_type, number);
            *slot = if normalized { (value / largest).max(-1.0) } else { value };
        }
        element
    }))
}

/// A number, and what stands for 1 when it is normalised.
fn decode(data_type: DataType, b: &[u8]) -> (f64, f64) {
    match data_type {
        DataType::I8 => ((b[0] as i8).into(), i8::MAX.into()),
        DataType::U8 => (b[0].into(), u8::MAX.into()),
        DataType::I16 => (i16::from_le_bytes([b[0], b[1]]).into(), i16::MAX.into()),
        DataType::U16 => (u16::from_le_bytes([b[0], b[1]]).into(), u16::MAX.into()),
        DataType::U32 => (u32::from_le_bytes([b[0], b[1], b[2], b[3]]).into(), u32::MAX.into()),
        DataType::F32 => (f32::from_le_bytes([b[0], b[1], b[2], b[3]]).into(), 1.0),
    }
}

fn place(mut mesh: Mesh, placement: Mat4) -> Mesh {
    let linear = Mat3::from_mat4(placement);
    let (for_normals, handedness) = (linear.inverse().transpose(), linear.determinant().signum());
    for (meaning, stream) in &mut mesh.streams {
        for vertex in stream {
            let turned = |matrix: Mat3| (matrix * xyz(*vertex)).normalize_or_zero();
            *vertex = match meaning {
                Meaning::Position => (placement * Vec4::from(*vertex)).into(),
                Meaning::Normal => turned(for_normals).extend(1.0).into(),
                Meaning::Tangent => turned(linear).extend(vertex[3] * handedness).into(),
                _ => break,
            };
        }
    }
    if handedness < 0.0 {
        mesh.indices.as_chunks_mut::<3>().0.iter_mut().for_each(|triangle| triangle.swap(1, 2));
    }
    mesh
}
