//! GLSL and Shadertoy, against the driver's reading of the original.

mod compute;
mod inputs;
mod spirv;

use shaderport::draw::Drawable;
use shaderport::frame::BackendKind;
use shaderport::scene::Scene;
use shaderport::{Disk, Files, Options, SourceOptions, batch};

use crate::support::{draw, repository};

/// The backends of our output, and the driver's own reading where it can have one.
fn backends(drawable: &Drawable) -> impl Iterator<Item = BackendKind> {
    let original = drawable.has_original().then_some(BackendKind::GlOriginal);
    original.into_iter().chain(shaderport::draw::default_backends().0)
}

/// Each case states a rule, and may have a `.vert` and a `.toml` scene beside it.
#[test]
fn self_checking_shaders_draw_green() {
    let mut cases = Disk.list(&repository("tests/glsl/green"));
    cases
        .retain(|path| path.extension().is_some_and(|ending| ending == "frag" || ending == "glsl"));
    assert!(cases.len() >= 25);
    let faults = batch::map(cases, |path| {
        let [file, vertex] =
            ["toml", "vert"].map(|it| Some(path.with_extension(it)).filter(|it| it.exists()));
        let options = Options {
            source: SourceOptions { vertex, ..Default::default() },
            ..Options::default()
        };
        let scene = Scene {
            size: [8, 8],
            ..file.map_or_else(Scene::default, |it| Scene::load(&it).unwrap())
        };
        let drawable = Drawable::of_file(&path, &options, &scene.into()).unwrap();
        assert_eq!(drawable.has_original(), !path.ends_with("vulkan.frag"));
        let is_green =
            |backend| draw(&drawable, backend).pixels().all(|it| it.0 == [0, 255, 0, 255]);
        let wrong = backends(&drawable).filter(|&backend| !is_green(backend));
        wrong.map(|backend| format!("{} on {backend}", path.display())).collect::<Vec<_>>()
    });
    assert_eq!(faults.concat(), [""; 0]);
}
