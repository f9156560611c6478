use std::path::Path;

use super::*;

fn parse(text: &str) -> Result<Scene, String> {
    Scene::parse(text, Path::new("folder")).map_err(|error| error.to_string())
}

#[test]
fn faults_are_named() {
    let cases = [
        ("time = 1\nsise = [1, 1]", "line 2"),
        ("sise = [1, 1]", "unknown field `sise`"),
        ("[[objects]]\nsize = [1, 1]", "unknown field `size`"),
        ("camera = { fov = 3 }", "unknown field `fov`"),
        ("textures.a = { path = 'a', wrapp = 'clamp' }", "unknown field `wrapp`"),
        ("textures.a = { wrap = 'tile' }", "unknown variant `tile`"),
        ("textures.a = true", "a texture is a path"),
        ("uniforms.a = 'one'", "`a` must be a number"),
        ("mesh = 'cube'", "no mesh is named `cube`"),
        ("clear = [1, 1]", "three or four numbers"),
        ("size = [0, 4]", "from 1 to 8192"),
        ("size = [100000, 4]", "from 1 to 8192"),
        ("rotation_degrees = [nan, 0, 0]", "must be finite"),
        ("camera = { orbit = [90, 0, 0] }", "must be above 0"),
        ("time = nan", "must be finite"),
        ("camera = { near = 2, far = 1 }", "0 < `near` < `far`"),
        ("[tolerance]\nmean = 3", "missing field `reason`"),
        ("format = 2\nnew_key = 1", "the scene has format 2"),
    ];
    for (text, expected) in cases {
        let error = parse(text).unwrap_err();
        assert!(error.contains(expected), "{text}: {error}");
    }
}

#[test]
fn deep_nesting_is_refused() {
    assert!(
        parse(&format!("uniforms.a = {}1{}", "[".repeat(100_000), "]".repeat(100_000))).is_err()
    );
    assert!(parse(&format!("uniforms{} = 1", ".a".repeat(100_000))).is_err());
}

#[test]
fn objects_take_the_top_level_s_keys_and_paths_follow_the_file() {
    let text = "mesh = 'm.obj'\nuniforms = { a = 1, b = 2 }\n[[objects]]\nuniforms.b = [true, 0.5]";
    let [object] = &parse(text).unwrap().all_objects()[..] else { panic!("one object") };
    assert_eq!(object.mesh, Some(MeshSource::File("folder/m.obj".into())));
    assert_eq!(object.uniforms.0, [("a".into(), vec![1.0]), ("b".into(), vec![1.0, 0.5])].into());
}

#[test]
fn an_object_is_scaled_then_turned_then_moved() {
    let scene = parse("scale = [2, 1, 1]\nrotation_degrees = [0, 0, 90]\nposition = [5, 0, 0]");
    let placed = scene.unwrap().object.placement().unwrap().transform_point3(Vec3::X);
    assert!(placed.abs_diff_eq(Vec3::new(5.0, 2.0, 0.0), 1e-6), "{placed}");
}

#[test]
fn a_file_in_utf_16_with_crlf_reads_like_a_clean_one() {
    let folder = tempfile::tempdir().unwrap();
    let units = "\u{FEFF}# café\r\ntime = 2\r\n".encode_utf16();
    let path = folder.path().join("a scene.toml");
    std::fs::write(&path, Vec::from_iter(units.flat_map(u16::to_le_bytes))).unwrap();
    assert_eq!(Scene::load(&path).unwrap(), parse("time = 2").unwrap());
}
