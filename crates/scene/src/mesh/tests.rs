use base64::Engine;
use serde_json::json;

use super::*;

/// One triangle under a node that is moved and mirrored.
fn triangle() -> serde_json::Value {
    let numbers: [f32; 9] = [0., 0., 0., 1., 0., 0., 0., 1., 0.];
    let data = base64::engine::general_purpose::STANDARD.encode(bytemuck::bytes_of(&numbers));
    json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "translation": [0, 0, 5], "children": [1] }, { "mesh": 0, "scale": [-1, 1, 1] }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
        "accessors": [{
            "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3",
            "min": [0, 0, 0], "max": [1, 1, 0],
        }],
        "bufferViews": [{ "buffer": 0, "byteLength": 36 }],
        "buffers": [{ "byteLength": 36, "uri": format!("data:application/octet-stream;base64,{data}") }],
    })
}

fn read_gltf(file: &serde_json::Value) -> Result<Mesh, String> {
    gltf::read(file.to_string().as_bytes(), Path::new("model.gltf"))
}

#[test]
fn gltf_nodes_place_their_meshes_and_keep_the_front_in_front() {
    let mesh = read_gltf(&triangle()).unwrap();
    assert_eq!(mesh.stream(Meaning::Position)[1], [-1.0, 0.0, 5.0, 1.0]);
    assert_eq!(mesh.stream(Meaning::Normal)[0], [0.0, 0.0, 1.0, 1.0]);
}

#[test]
fn malformed_gltf_is_refused_with_a_reason() {
    let cases = [
        ("/accessors/0/count", json!(4), "runs past its buffer"),
        ("/accessors/0/count", json!(4_000_000_000u32), "over the limit"),
        ("/bufferViews/0/byteLength", json!(4000), "runs past its buffer"),
        ("/meshes/0/primitives/0/attributes/POSITION", json!(7), "not valid glTF"),
        ("/buffers/0/uri", json!("../other.bin"), "outside the model's folder"),
    ];
    for (place, value, expected) in cases {
        let mut file = triangle();
        *file.pointer_mut(place).unwrap() = value;
        let error = read_gltf(&file).unwrap_err();
        assert!(error.contains(expected), "{place}: {error}");
    }
}

#[test]
fn a_cycle_of_gltf_nodes_ends() {
    let mut file = triangle();
    file["nodes"][1]["children"] = json!([0]);
    assert_eq!(read_gltf(&file).unwrap().indices.len(), 3);
}

#[test]
fn obj_polygons_become_triangles_with_v_from_the_top() {
    let text = "\u{FEFF}mtllib absent.mtl\r\nv 0 0 0\r\nv 1 0 0\r\nv 1 1 0\r\nv 0 1 0\r\n\
                vt 0 0\r\nvt 1 0\r\nvt 1 1\r\nvt 0 1\r\nf 1/1 2/2 3/3 4/4";
    let mesh = obj::read(text.as_bytes()).unwrap();
    assert_eq!(mesh.indices.len(), 6);
    assert_eq!(mesh.stream(Meaning::TexCoord(0))[0], [0.0, 1.0, 0.0, 1.0]);
    assert_eq!(mesh.stream(Meaning::Binormal)[0], [0.0, 1.0, 0.0, 1.0]);
    assert!(obj::read(b"v 0 0 0\nf 1 2 9").is_err());
}

#[test]
fn derived_normals_and_tangents_match_godot_s_own() {
    let given = built_in("box").unwrap();
    let mut bare = Mesh::clone(&given);
    bare.streams.retain(|meaning, _| !matches!(meaning, Meaning::Normal | Meaning::Tangent));
    for meaning in [Meaning::Normal, Meaning::Tangent] {
        for (&derived, &own) in bare.stream(meaning).iter().zip(given.stream(meaning).iter()) {
            assert!(Vec4::from(derived).abs_diff_eq(own.into(), 1e-3), "{derived:?}, {own:?}");
        }
    }
}
