//! Particles and fog, run on every backend and read back in the documented layouts.

use glam::Vec3;
use shaderport::draw::default_backends;
use shaderport::frame::AdapterChoice;

use crate::support::{Folder, devices};

/// Runs a shader, and gives `check` the words of each buffer that it writes, in the manifest's order.
fn run(name: &str, text: &str, scene: &str, check: impl Fn(&[Vec<u32>])) {
    let drawable =
        Folder::with(&[(name, text)]).drawable(name, &format!("size = [64, 64]\n{scene}"));
    for backend in default_backends().0 {
        let drawn = drawable.draw(devices(), backend, &AdapterChoice::Auto).unwrap();
        let first = drawn.picture.get_pixel(0, 0);
        assert!(drawn.picture.pixels().any(|pixel| pixel != first), "{backend} shows nothing");
        let buffers = drawn.further.buffers.iter();
        check(&buffers.map(|bytes| bytemuck::pod_collect_to_vec(bytes)).collect::<Vec<_>>());
    }
}

#[track_caller]
fn assert_floats<const N: usize>(words: &[u32], expected: [f32; N]) {
    let found: Vec<_> = words[..N].iter().copied().map(f32::from_bits).collect();
    let is_near =
        found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 1e-3);
    assert!(is_near, "{found:?} is not {expected:?}");
}

// Where the parts of a particle start, in words.
const PARTICLE: usize = 32;
const POSITION: usize = 12;
const VELOCITY: usize = 16;
const ALIVE: usize = 19;
const COLOR: usize = 20;
const CUSTOM: usize = 24;

const STEP: f32 = 1.0 / 30.0;

#[test]
fn godot_4_particles_start_in_turn_and_are_processed_until_they_restart() {
    let text = "shader_type particles;
        uniform float speed = 2.0;
        void start() {
            TRANSFORM = EMISSION_TRANSFORM;
            VELOCITY = vec3(0.0, speed, 0.0);
            CUSTOM = vec4(0.0, float(NUMBER), float(INDEX), LIFETIME);
        }
        void process() {
            CUSTOM.x += DELTA;
            ACTIVE = INDEX != 3u;
        }";
    let scene = "time = 2.72\ninstances = 4\nposition = [0.5, 0, 0]\nuniforms.LIFETIME = 2";
    run("a.gdshader", text, scene, |buffers| {
        let particles: Vec<_> = buffers[0].chunks(PARTICLE).collect();
        assert_eq!(particles.len(), 4);
        // They start every half second, and the first two have started again.
        for (index, (born, number)) in [(2.0, 4.0), (2.5, 5.0), (1.0, 2.0)].into_iter().enumerate()
        {
            let (particle, age) = (particles[index], 2.72_f32 - born);
            assert_floats(&particle[CUSTOM..], [age, number, index as f32, 2.0]);
            // A particle first moves in the step after its start.
            assert_floats(
                &particle[POSITION..],
                [0.5, 2.0 * (age / STEP).floor() * STEP, 0.0, 1.0],
            );
            assert_floats(&particle[VELOCITY..], [0.0, 2.0, 0.0]);
            assert_floats(&particle[COLOR..], [1.0; 4]);
        }
        assert_eq!(particles.iter().map(|it| it[ALIVE]).collect::<Vec<_>>(), [1, 1, 1, 0]);
    });
}

#[test]
fn godot_3_particles_are_reset_when_they_restart_and_move_at_once() {
    let text = "shader_type particles;
        void vertex() {
            if (RESTART) { VELOCITY.x = float(INDEX + 1); COLOR.g *= 0.5; }
            CUSTOM.x += DELTA;
        }";
    run("a.shader", text, "time = 1.21\ninstances = 2", |buffers| {
        for (index, age) in [0.21, 0.71].into_iter().enumerate() {
            let particle = &buffers[0][index * PARTICLE..];
            assert_floats(&particle[POSITION..], [(index + 1) as f32 * age, 0.0, 0.0, 1.0]);
            assert_floats(&particle[COLOR..], [1.0, 0.5, 1.0, 1.0]);
            assert_floats(&particle[CUSTOM..], [age]);
        }
    });
}

#[test]
fn user_data_lasts_and_subparticles_fill_their_buffer() {
    let text = "shader_type particles;
        void start() { USERDATA2 = vec4(float(INDEX), 0.0, 0.0, 0.0); }
        void process() {
            USERDATA2.y += 1.0;
            USERDATA2.z += float(emit_subparticle(TRANSFORM, vec3(7.0), COLOR, CUSTOM, FLAG_EMIT_VELOCITY));
            VELOCITY += ATTRACTOR_FORCE;
        }";
    let scene = "time = 0.09\ninstances = 2\nuniforms.emitter_explosiveness = 1";
    run("a.gdshader", text, scene, |buffers| {
        let [_, user_data, emissions] = buffers else { panic!("{} buffers", buffers.len()) };
        // Three steps each ask to emit, and only the first finds room.
        assert_floats(&user_data[4..], [0.0, 3.0, 1.0, 0.0]);
        assert_floats(&user_data[6 * 4 + 4..], [1.0, 3.0, 1.0, 0.0]);
        assert_eq!(emissions[0], 6);
        assert_floats(&emissions[4 + VELOCITY..], [7.0; 3]);
        assert_eq!(emissions[4 + VELOCITY + 3], 4);
    });
}

#[test]
fn fog_fills_a_grid_over_its_volume() {
    let text = "shader_type fog;
        void fog() { DENSITY = -SDF; ALBEDO = UVW; EMISSION = WORLD_POSITION - 2.0 * OBJECT_POSITION; }";
    let scene = "position = [0, 0.5, 0]\n[uniforms]\nSIZE = [4, 2, 2]\nvolume_cells = [5, 2, 3]";
    run("a.gdshader", text, scene, |buffers| {
        let cells: Vec<_> = buffers[0].chunks(8).collect();
        assert_eq!(cells.len(), 30);
        for (index, cell) in cells.into_iter().enumerate() {
            let at = Vec3::from([index % 5, index / 5 % 2, index / 10].map(|at| at as f32));
            let uvw = (at + 0.5) / Vec3::new(5.0, 2.0, 3.0);
            let point = (uvw - 0.5) * Vec3::new(4.0, 2.0, 2.0);
            let depth = (Vec3::new(2.0, 1.0, 1.0) - point.abs()).min_element();
            assert_floats(cell, [uvw.x, uvw.y, uvw.z, depth, point.x, point.y - 0.5, point.z]);
        }
    });
}

#[test]
fn fog_that_ignores_the_distance_ends_at_the_volumes_surface() {
    let text = "shader_type fog; void fog() { DENSITY = 2.0; ALBEDO = vec3(1.0); }";
    run("a.gdshader", text, "[uniforms]\nvolume_shape = 0\nvolume_cells = [5, 5, 5]", |buffers| {
        assert_floats(&buffers[0][3..], [0.0]);
        assert_floats(&buffers[0][62 * 8 + 3..], [2.0]);
    });
}
