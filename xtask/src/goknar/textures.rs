//! Grey textures that tile.

use std::f32::consts::PI;

use fastnoise_lite::{FastNoiseLite, FractalType, NoiseType};
use image::{GrayImage, Luma};

const SIDE: u32 = 128;

/// Each with its path under `sources/`. The levels suit the products and powers that the materials take.
pub(super) fn all() -> [(&'static str, GrayImage); 3] {
    let flow = |u, v| 0.36 + 0.62 * tiling_noise(1, [5.0, 5.0], u, v);
    let trail = |u, v: f32| (0.1 + 0.55 * tiling_noise(2, [1.5, 9.0], u, v)) * (PI * v).sin();
    let flame = |u, v| 0.29 + 0.85 * tiling_noise(3, [4.0, 5.0], u, v);
    [
        ("soul_pond/flow.png", paint(flow)),
        ("soul_pond/trail.png", paint(trail)),
        ("fire_burst/flame.png", paint(flame)),
    ]
}

fn paint(level: impl Fn(f32, f32) -> f32) -> GrayImage {
    let centre = |texel: u32| (texel as f32 + 0.5) / SIDE as f32;
    GrayImage::from_fn(SIDE, SIDE, |x, y| {
        Luma([(level(centre(x), centre(y)) * 255.0).round() as u8])
    })
}

/// About -0.5 to 0.5, with `cells` features across and down. Shifted copies are blended so that the
/// edges meet, and rescaled so that the middle is no flatter than the rest.
fn tiling_noise(seed: i32, cells: [f32; 2], u: f32, v: f32) -> f32 {
    let mut noise = FastNoiseLite::with_seed(seed);
    noise.set_noise_type(Some(NoiseType::Perlin));
    noise.set_fractal_type(Some(FractalType::FBm));
    noise.set_frequency(Some(1.0));
    let (mut sum, mut power) = (0.0, 0.0);
    for (x, across) in [(u, 1.0 - u), (u - 1.0, u)] {
        for (y, down) in [(v, 1.0 - v), (v - 1.0, v)] {
            sum += across * down * noise.get_noise_2d(x * cells[0] + 0.37, y * cells[1] + 0.71);
            power += (across * down).powi(2);
        }
    }
    sum / power.sqrt()
}
