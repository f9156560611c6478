//! Cg and OGRE, against cgc's pictures and verdicts.

mod materials;
mod programs;

use shaderport::compare::{RgbaImage, Tolerance};
use shaderport::frame::BackendKind;
use shaderport::{Disk, Files, SourceOptions, batch};

use crate::support::{self, Folder, check_probes, repository};

#[test]
fn probes_draw_what_cgc_draws() {
    check_probes("tests/cg/probes", SourceOptions::default(), Tolerance::TIGHT);
}

/// Each draws green if its rule holds, and red if not.
#[test]
fn pitfalls_draw_green() {
    const SCENE: &str = r#"
        size = [8, 8]
        [textures]
        red = { color = [1, 0, 0] }
        green = { color = [0, 1, 0] }
        "list[0]" = { color = [1, 0, 0] }
        "list[1]" = { color = [0, 1, 0] }
        "list[2]" = { color = [0, 0, 1] }"#;
    let failures = batch::map(Disk.list(&repository("tests/cg/pitfalls")), |path| {
        let drawable =
            Folder::with(&[("rule.cg", &Disk.read(&path).unwrap())]).drawable("rule.cg", SCENE);
        let is_green =
            |picture: RgbaImage| picture.pixels().all(|pixel| pixel.0 == [0, 255, 0, 255]);
        let backends = shaderport::draw::default_backends().0.into_iter();
        let wrong = backends.filter(|backend| !is_green(support::draw(&drawable, *backend)));
        wrong.map(|backend| format!("{} on {backend}", path.display())).collect::<Vec<_>>()
    });
    assert!(failures.len() >= 8);
    assert_eq!(failures.concat(), [""; 0]);
}

/// The RGB in the middle of the picture, on wgpu and OpenGL alike.
#[track_caller]
fn assert_center(folder: &Folder, name: &str, scene: &str, expected: [u8; 3]) {
    let drawable = folder.drawable(name, &format!("size = [9, 9]\n{scene}"));
    for backend in [BackendKind::WgpuWgsl, BackendKind::GlGlsl] {
        let pixel = *support::draw(&drawable, backend).get_pixel(4, 4);
        let is_near = (0..3).all(|channel| pixel[channel].abs_diff(expected[channel]) <= 1);
        assert!(is_near, "{name} on {backend}: {pixel:?}, not {expected:?}");
    }
}

/// The manifest that `translate` writes for the effect of that name.
#[track_caller]
fn manifest(folder: &Folder, arguments: &str, name: &str) -> serde_json::Value {
    folder.run(&format!("translate {arguments} --to wgsl,json -o out --force")).expect(0, "");
    serde_json::from_str(&folder.read(&format!("out/{name}.json"))).unwrap()
}

/// The uniform or texture of that name in a pass of a manifest.
#[track_caller]
fn named<'a>(pass: &'a serde_json::Value, name: &str) -> &'a serde_json::Value {
    let list = |value: &'a serde_json::Value| value.as_array().into_iter().flatten();
    let uniforms = list(&pass["buffers"]).flat_map(|buffer| list(&buffer["members"]));
    let found = uniforms.chain(list(&pass["textures"])).find(|one| one["name"] == name);
    found.unwrap_or_else(|| panic!("no `{name}` in {pass:#}"))
}
