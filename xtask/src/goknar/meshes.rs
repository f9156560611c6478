//! Parametric surfaces as OBJ text, with z up.

use std::f32::consts::{PI, TAU};
use std::fmt::Write;

use glam::{Vec2, Vec3, vec2, vec3};

/// Each with its path under `sources/`.
pub(super) fn all() -> Vec<(&'static str, String)> {
    let arms = (0..3).map(|arm| sheet([24, 2], move |s, t| spiral_arm(arm as f32 / 3.0, s, t)));
    vec![
        ("soul_pond/pond.obj", obj([sheet([24, 5], pond)])),
        ("soul_pond/spiral_flow.obj", obj(arms)),
        (
            "soul_pond/inner_waterfall.obj",
            obj([sheet([12, 6], |s, t| (fall(0.0, s, t), vec2(2.0 * s, t)))]),
        ),
        (
            "soul_pond/outer_waterfall.obj",
            obj([sheet([12, 6], |s, t| (fall(0.1, s, t), vec2(13.5 * s, t)))]),
        ),
        ("soul_pond/rocks.obj", obj([sheet([28, 7], rocks)])),
        ("portal/portal.obj", obj([sheet([36, 18], portal)])),
        ("portal/arch.obj", obj([sheet([28, 6], arch), sheet([1, 1], floor)])),
        ("fire_burst/beam.obj", obj([sheet([32, 1], beam)])),
        ("fire_burst/floor_flame.obj", obj([sheet([32, 2], floor_flame)])),
        ("fire_burst/floor.obj", obj([sheet([1, 1], floor)])),
    ]
}

/// A position, and the `textureUV` that the material gets there.
type Point = (Vec3, Vec2);

fn polar(radius: f32, turns: f32, height: f32) -> Vec3 {
    (Vec2::from_angle(TAU * turns) * radius).extend(height)
}

/// The material is darkest at v = 6, which is the deep middle.
fn pond(s: f32, t: f32) -> Point {
    (polar(3.0 - 2.99 * t, s, -0.25 * t * t), vec2(16.0 * s, 6.0 * t))
}

/// The material fades in below u = 1 and out above u = 3, and is clear outside v = 0 to 1.
fn spiral_arm(start: f32, s: f32, t: f32) -> Point {
    let width = 0.9 - 0.5 * s;
    (
        polar(2.7 - 2.0 * s - width * t, start + 0.8 * s, 0.04 + 0.02 * s),
        vec2(4.0 * s, 1.2 * t - 0.1),
    )
}

/// Water that leaves the cliff and falls into the pond, `padding` outside the inner sheet.
fn fall(padding: f32, s: f32, t: f32) -> Vec3 {
    let bulge = (0.25 + padding) * (PI * t).sin() + padding;
    let width = 1.1 + 0.5 * s + 2.0 * padding;
    vec3(
        4.0 - 2.2 * s - bulge * s.sqrt(),
        width * (0.5 - t),
        2.9 * (1.0 - s * s) - 0.2 + bulge * (1.0 - s),
    )
}

/// A rim round the pond, which rises to a cliff behind the waterfall.
fn rocks(s: f32, t: f32) -> Point {
    let behind = (0.5 + 0.5 * (TAU * s).cos()).powi(3);
    let rough = (TAU * 5.0 * s + 9.0 * t).sin() * (TAU * 3.0 * s - 4.0 * t).cos();
    let rise = (PI * t.powf(2.2)).sin().max(0.0);
    (
        polar(
            6.0 - 3.1 * t.sqrt() + 0.12 * rough * rise,
            s,
            (0.45 + 2.7 * behind + 0.12 * rough) * rise - 0.1,
        ),
        vec2(s, t),
    )
}

/// A lens that faces along x.
fn portal(s: f32, t: f32) -> Point {
    let (ring, ahead) = (PI * (0.0002 + 0.9996 * t)).sin_cos();
    let across = Vec2::from_angle(TAU * s) * ring;
    (vec3(-0.9 * ahead, 1.15 * across.x, 1.85 + 1.6 * across.y), vec2(s, t))
}

fn arch(s: f32, t: f32) -> Point {
    let (around, tube) = (Vec2::from_angle(TAU * s), Vec2::from_angle(TAU * t) * 0.22);
    (vec3(tube.y, (1.35 + tube.x) * around.x, 1.85 + (1.8 + tube.x) * around.y), vec2(s, t))
}

fn floor(s: f32, t: f32) -> Point {
    (vec3(24.0 * s - 12.0, 24.0 * t - 12.0, 0.0), vec2(s, t))
}

/// Open at both ends: on a level face the material would normalise a zero vector.
fn beam(s: f32, t: f32) -> Point {
    (polar(0.8, s, 9.0 * t), vec2(s, 2.0 - 2.0 * t))
}

/// The material is solid at v = 1, on the floor, and breaks into tongues above.
fn floor_flame(s: f32, t: f32) -> Point {
    (polar(0.95 + 0.75 * t * t + 0.3 * t, s, 1.5 * t), vec2(s, 0.85 - 0.5 * t))
}

/// A grid of points with their normals. Seen from the front, `s` runs right and `t` up.
struct Sheet {
    cells: [usize; 2],
    vertices: Vec<(Point, Vec3)>,
}

fn sheet(cells: [usize; 2], point: impl Fn(f32, f32) -> Point) -> Sheet {
    let grid = (0..=cells[1]).flat_map(|row| (0..=cells[0]).map(move |column| (column, row)));
    let vertices = grid.map(|(column, row)| {
        let (s, t) = (column as f32 / cells[0] as f32, row as f32 / cells[1] as f32);
        let near = |ds: f32, dt: f32| point((s + ds).clamp(0.0, 1.0), (t + dt).clamp(0.0, 1.0)).0;
        let step = 1e-2;
        let normal = (near(step, 0.0) - near(-step, 0.0)).cross(near(0.0, step) - near(0.0, -step));
        (point(s, t), normal.normalize())
    });
    Sheet { cells, vertices: vertices.collect() }
}

fn obj(sheets: impl IntoIterator<Item = Sheet>) -> String {
    let (mut text, mut first) = ("# Made by `cargo xtask goknar-assets`.\n".to_owned(), 1);
    for Sheet { cells: [columns, rows], vertices } in sheets {
        for ((at, uv), normal) in &vertices {
            _ = writeln!(text, "v {:.3} {:.3} {:.3}", at.x, at.y, at.z);
            _ = writeln!(text, "vt {:.4} {:.4}", uv.x, 1.0 - uv.y);
            _ = writeln!(text, "vn {:.3} {:.3} {:.3}", normal.x, normal.y, normal.z);
        }
        for corner in
            (0..rows).flat_map(|row| (0..columns).map(move |column| row * (columns + 1) + column))
        {
            let quad = [0, 1, columns + 2, columns + 1]
                .map(|offset| format!("{0}/{0}/{0}", first + corner + offset));
            _ = writeln!(text, "f {}", quad.join(" "));
        }
        first += vertices.len();
    }
    text
}
