//! Godot 3's noise textures: OpenSimplex of 2014, which no library seeds as the engine does.

use std::array::from_fn;
use std::f32::consts::TAU;

use glam::Vec3;
use shaderport_ir::host::SimplexTexture;

use super::noise::with_bump;
use crate::Image;

pub(super) fn picture(texture: &SimplexTexture) -> Image {
    let [width, height] = texture.size;
    let texels =
        (0..width * height).map(|index| [index % width, index / width].map(|it| it as f32));
    let values = if texture.seamless {
        let radius = width as f32 / TAU;
        let on_torus = |texel: [f32; 2]| {
            let [(x, y), (z, w)] = texel.map(|along| (along / radius).sin_cos());
            [x, y, z, w].map(|part| radius * part)
        };
        octaves(texture, texels.map(on_torus))
    } else {
        octaves(
            texture,
            texels.map(|texel| from_fn::<_, 2, _>(|it| texel[it] + texture.offset[it])),
        )
    };
    let grey = |value: f32| {
        let level = (127.5 * (value + 1.0)).clamp(0.0, 255.0).floor();
        Vec3::splat(level / 255.0).extend(1.0)
    };
    with_bump([width, height, 1], &values.into_iter().map(grey).collect::<Vec<_>>(), texture.bump)
}

/// The weighted mean of the octaves at each point, from -1 to 1.
fn octaves<const N: usize>(
    texture: &SimplexTexture,
    points: impl Iterator<Item = [f32; N]>,
) -> Vec<f32> {
    let (fractal, lattice) = (texture.fractal, Lattice::<N>::new());
    let octave = |number: i32| {
        let shuffle = shuffle(texture.seed.wrapping_add(2 * number));
        (shuffle, fractal.lacunarity.powi(number) / texture.period, fractal.gain.powi(number))
    };
    let octaves: Vec<_> = (0..fractal.octaves.into()).map(octave).collect();
    let total: f32 = octaves.iter().map(|(_, _, weight)| weight).sum();
    let mean = |point: [f32; N]| {
        let parts = octaves.iter().map(|(shuffle, frequency, weight)| {
            weight * lattice.noise(shuffle, point.map(|part| part * frequency))
        });
        parts.sum::<f32>() / total
    };
    points.map(mean).collect()
}

/// The order of the bytes that a seed stands for.
fn shuffle(seed: i32) -> [u8; 256] {
    let next = |state: u64| {
        state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407)
    };
    let mut state = next(next(next(i64::from(seed) as u64)));
    let mut order = from_fn(|byte| byte as u8);
    for last in (0..256).rev() {
        state = next(state);
        order.swap(last, (state.wrapping_add(31) % (last as u64 + 1)) as usize);
    }
    order
}

/// A square grid, squashed along its diagonal. Each point tilts the noise within √2 of it.
struct Lattice<const N: usize> {
    /// The points that can reach into the cell at the origin, each with its position.
    neighbours: Vec<([i32; N], [f32; N])>,
}

impl<const N: usize> Lattice<N> {
    fn new() -> Self {
        let candidates = (0..1 << (2 * N)).map(|bits| from_fn(|axis| (bits >> (2 * axis) & 3) - 1));
        let is_near = |step: &[i32; N]| {
            let count = |far: i32| step.iter().filter(|&&part| part == far).count();
            count(-1) <= 1 && count(2) <= 1
        };
        let placed = candidates.filter(is_near).map(|step| (step, Self::position(step)));
        Self { neighbours: placed.collect() }
    }

    fn position(point: [i32; N]) -> [f32; N] {
        sheared(point.map(|part| part as f32), (N as f32 + 1.0).sqrt())
    }

    fn noise(&self, shuffle: &[u8; 256], at: [f32; N]) -> f32 {
        let cell = sheared(at, 1.0 / (N as f32 + 1.0).sqrt()).map(|part| part.floor() as i32);
        let corner = Self::position(cell);
        let tilt = |(step, position): &([i32; N], [f32; N])| {
            let away: [f32; N] = from_fn(|axis| at[axis] - corner[axis] - position[axis]);
            let reach = 2.0 - away.iter().map(|part| part * part).sum::<f32>();
            (reach > 0.0).then(|| {
                let point = (0..N).map(|axis| cell[axis].wrapping_add(step[axis]) as u8);
                let hash =
                    point.fold(0, |hash, part| shuffle[usize::from(part.wrapping_add(hash))]);
                reach.powi(4) * Self::slope(hash, away)
            })
        };
        self.neighbours.iter().filter_map(tilt).sum()
    }

    /// The hash chooses the steepest axis, and a sign for each.
    fn slope(hash: u8, away: [f32; N]) -> f32 {
        let (steep, gentle, scale) = if N == 2 { (5.0, 2.0, 47.0) } else { (3.0, 1.0, 30.0) };
        let choice = usize::from(hash) / N;
        let along = |axis: usize| {
            let sign = if (choice / N) >> axis & 1 == 0 { 1.0 } else { -1.0 };
            sign * away[axis] * if axis == choice % N { steep } else { gentle }
        };
        (0..N).map(along).sum::<f32>() / scale
    }
}

/// Scaled by `factor` along the diagonal.
fn sheared<const N: usize>(point: [f32; N], factor: f32) -> [f32; N] {
    let shift = point.iter().sum::<f32>() * (factor - 1.0) / N as f32;
    point.map(|part| part + shift)
}
