//! The Rust modules that `--to rust` writes.

#[allow(dead_code, unreachable_pub, reason = "its `main` is not called here")]
#[path = "../../examples/fire_pool.rs"]
mod example;

/// The module of every effect.
#[allow(dead_code, unreachable_pub, reason = "it is enough that they compile")]
mod effects {
    include!("../../generated/effects.rs");
}

/// `cargo xtask regenerate` makes these from `sources/` beside this file.
#[allow(dead_code, unreachable_pub, reason = "it is enough that they compile")]
mod cases {
    include!("generated/effects.rs");
}

use std::fmt::Write;
use std::process::Command;

use shaderport::compare::Difference;

use crate::support::{Folder, PROGRAM, repository};

/// What the example sets up by hand.
const SCENE: &str = "
size = [512, 512]
time = 1.5
clear = [0, 0, 0]
ambient = [0, 0, 0]
camera = { position = [0, 2, 2.5], look_at = [0, 0, 0], fov_y_degrees = 45, near = 0.1, far = 20 }
lights = [{ kind = 'directional', direction = [0, -1, 0] }]
mesh = 'pool.obj'
position = [0, 0, 0]
uniforms = { emission_boost = 3 }
";

#[test]
fn the_example_draws_what_render_draws() {
    let (vertices, indices) = example::pool();
    // An OBJ file has v upwards and counter-clockwise faces.
    let mut mesh = String::from("vn 0 1 0\n");
    for example::fire_pool::Vertex { position: [x, y, z], tex_coord_0: [u, v], .. } in vertices {
        writeln!(mesh, "v {x} {y} {z}\nvt {u} {}", 1.0 - v).unwrap();
    }
    for [a, b, c] in indices.as_chunks().0.iter().map(|face| face.map(|index| index + 1)) {
        writeln!(mesh, "f {c}/{c}/1 {b}/{b}/1 {a}/{a}/1").unwrap();
    }
    let noise = repository("sources/fire_pool/noise.png");
    let scene = format!("{SCENE}textures.noise_texture = {{ path = {noise:?}, mipmaps = false }}");
    let folder = Folder::with(&[("pool.obj", &mesh), ("scene.toml", &scene)]);
    let mut render = Command::new(PROGRAM);
    render.arg("render").arg(repository("sources/fire_pool/fire_pool.gdshader"));
    folder.run_command(render.args(["--scene", "scene.toml", "-o", "a.png"])).expect(0, "");

    let rendered = image::open(folder.path("a.png")).unwrap().into();
    let bare = image::RgbaImage::from_pixel(512, 512, [0, 0, 0, 255].into());
    let found = Difference::between(&example::draw(1.5), &rendered, &bare).unwrap();
    // `render` keeps half floats until the end, so the two may round apart.
    assert!(found.covered > 50_000 && found.max <= 1, "{found:?}");
}

#[test]
fn defaults_lie_where_the_shader_reads_them() {
    let material = cases::awkward::Material::default();
    assert_eq!(material.world_view_proj[1], [4.0, 5.0, 6.0, 0.0]);
    assert_eq!(material.match_, [[1.0, 2.0, 0.0, 0.0], [3.0, 4.0, 0.0, 0.0]]);
    assert_eq!(material.weights.map(|element| element[0]), [1.0, 2.0, 3.0]);
    assert_eq!((material.fn_, material.fn_2), (-7, 4_000_000_000));
    let [dark, lit] = material.lamps;
    assert_eq!((dark.on, lit.on, lit.power, lit.color), (0, 1, 2.0, [0.25, 0.5, 1.0]));
}

/// wgpu holds each layout against the WGSL.
#[test]
fn wgpu_accepts_the_pipelines() {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default())).unwrap();
    let (device, _) = pollster::block_on(adapter.request_device(&Default::default())).unwrap();
    let (color, depth) = (wgpu::TextureFormat::Rgba8Unorm, Some(wgpu::TextureFormat::Depth32Float));
    let errors = device.push_error_scope(wgpu::ErrorFilter::Validation);
    effects::god_rays::pipeline(&device, [color], depth);
    effects::lava_lamp::pipeline(&device, [color], None);
    effects::ogre_fire::pipeline(&device, [color], depth);
    effects::ripple_tiles::pipeline(&device, [color], None);
    cases::awkward::pipeline(&device, [color; 2], None);
    cases::tally::pipeline(&device);
    _ = device.create_sampler(&cases::awkward::SHADOWS_SAMPLER);
    assert_eq!(pollster::block_on(errors.pop()).map(|error| error.to_string()), None);
}
