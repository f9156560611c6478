//! Goknar materials through every pass.

mod lights;
mod shadows;
mod snippets;

use glam::Vec3;
use shaderport::Options;
use shaderport::compare::RgbaImage;
use shaderport::draw::{Drawable, SceneEdits};
use shaderport::frame::BackendKind;
use shaderport::scene::RenderPath;

use crate::support::{Folder, assert_passed, compare, draw, repository};

const SIZE: u32 = 64;

/// A square of side 2 that faces +z, with `textureUV` (0, 0) at its corner (-1, 1).
const SQUARE: &str = "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nvn 0 0 1\n\
    f 1/1/1 2/2/1 3/3/1 4/4/1\n";

/// The camera looks down on the floor, which just fills the picture: x right, y up.
const EYE: Vec3 = Vec3::new(0.0, 0.0, 2.0);
const STAGE: &str = "size = [64, 64]\nclear = [0, 0, 1]\n\
    camera = { position = [0, 0, 2], look_at = [0, 0, 0], up = [0, 1, 0], fov_y_degrees = 90 }\n";
const FLOOR: &str = "{ shader = 'floor.goknar.toml', mesh = 'square.obj', scale = [2, 2, 2] }";

/// The point of the floor at a pixel's centre.
fn floor_at(x: u32, y: u32) -> Vec3 {
    let across = |pixel: u32| (pixel as f32 + 0.5) / SIZE as f32 * 4.0 - 2.0;
    Vec3::new(across(x), -across(y), 0.0)
}

/// The floor in one material, with more files and scene keys.
fn stage(floor: &str, files: &[(&str, &str)], keys: &str) -> (Folder, Drawable) {
    let folder = Folder::with(files);
    folder.write("square.obj", SQUARE);
    folder.write("floor.goknar.toml", floor);
    folder.write("effect.toml", format!("{STAGE}{keys}"));
    let drawable = open(folder.path("effect.toml"));
    (folder, drawable)
}

fn open(effect: std::path::PathBuf) -> Drawable {
    Drawable::of_file(effect, &Options::default(), &SceneEdits::default())
        .unwrap_or_else(|error| panic!("{error}"))
}

fn draw_by(mut drawable: Drawable, path: RenderPath, backend: BackendKind) -> RgbaImage {
    drawable.scene.path = path;
    draw(&drawable, backend)
}

/// How many pixels differ by more than `steps` in some channel.
fn differing(a: &RgbaImage, b: &RgbaImage, steps: u8) -> usize {
    let far = |(a, b): &(&image::Rgba<u8>, &image::Rgba<u8>)| {
        a.0.iter().zip(b.0).any(|(a, b)| a.abs_diff(b) > steps)
    };
    a.pixels().zip(b.pixels()).filter(far).count()
}

#[test]
fn the_scenes_agree_on_all_backends_and_on_both_paths() {
    for name in ["soul_pond", "portal", "fire_burst"] {
        let mut scene = open(repository(&format!("sources/{name}/effect.toml")));
        scene.scene.size = [128, 128];
        let [forward, deferred] = [RenderPath::Forward, RenderPath::Deferred].map(|path| {
            scene.scene.path = path;
            assert_passed([compare(&scene)]);
            draw(&scene, BackendKind::WgpuWgsl)
        });
        // Deferred has the position from the depth, which moves a shadow's soft edge a little.
        assert_eq!(differing(&forward, &deferred, 8), 0, "{name}");
        assert!(differing(&forward, &deferred, 2) < 128 * 128 / 500, "{name}");
    }
}
