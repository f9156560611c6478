//! Godot 4's noise textures.

use fastnoise_lite::{
    CellularDistanceFunction, CellularReturnType, DomainWarpType, FastNoiseLite, FractalType,
    NoiseType,
};
use glam::{Vec3, Vec4};
use shaderport_ir::host::{DomainWarp, FastNoise, Fractal, NoiseTexture};

use super::{bytes, ramps};
use crate::Image;

/// The most that Godot's editor offers.
const MAX_OCTAVES: u8 = 10;

pub(super) fn noise_texture(texture: &NoiseTexture) -> Image {
    let size = texture.size.map(|side| side as usize);
    // A seamless texture is cut from a larger one, whose extra part is blended over the seam.
    let skirt = size.map(|side| {
        texture.seam.map_or(0, |share| ((side as f32 * share.min(1.0)) as usize).max(1))
    });
    let larger = [0, 1, 2].map(|axis| size[axis] + skirt[axis]);
    let mut field = Field { size: larger, values: levels(texture, larger) };
    if texture.seam.is_some() {
        (0..3).for_each(|axis| field = field.tiled(axis, size[axis]));
    }
    let shade = |level: &f32| match &texture.ramp {
        Some(ramp) => ramps::color_at(ramp, level / 255.0),
        None => Vec3::splat(level / 255.0).extend(1.0),
    };
    let colors: Vec<_> = field.values.iter().map(shade).collect();
    with_bump(texture.size, &colors, texture.bump)
}

/// The colours, or a normal map of them with the strength `bump`.
pub(super) fn with_bump(size: [u32; 3], colors: &[Vec4], bump: Option<f32>) -> Image {
    match bump {
        Some(strength) => bytes(size, normals(colors, size[0] as usize, strength)),
        None => bytes(size, colors.iter().copied()),
    }
}

/// Whole numbers from 0 to 255.
fn levels(texture: &NoiseTexture, [width, height, depth]: [usize; 3]) -> Vec<f32> {
    let (noise, warp) = (
        generator(&texture.noise),
        texture.noise.warp.as_ref().map(|it| warper(it, texture.noise.seed)),
    );
    let sample = |index: usize| {
        let cell = [index % width, index / width % height, index / (width * height)];
        let Vec3 { x, y, z } =
            Vec3::from(cell.map(|at| at as f32)) + Vec3::from(texture.noise.offset);
        if texture.sliced {
            let (x, y, z) = warp.as_ref().map_or((x, y, z), |warp| warp.domain_warp_3d(x, y, z));
            noise.get_noise_3d(x, y, z)
        } else {
            let (x, y) = warp.as_ref().map_or((x, y), |warp| warp.domain_warp_2d(x, y));
            noise.get_noise_2d(x, y)
        }
    };
    let layers = if texture.sliced { depth } else { 1 };
    let values: Vec<_> = (0..width * height * layers).map(sample).collect();
    let extremes = [f32::min, f32::max].map(|pick| values.iter().copied().fold(f32::NAN, pick));
    let [low, high] = if texture.normalize { extremes } else { [-1.0, 1.0] };
    let level = |value: &f32| {
        let share = if high > low { (value - low) / (high - low) } else { 0.5 };
        let level = (255.0 * share).clamp(0.0, 255.0).floor();
        if texture.invert { 255.0 - level } else { level }
    };
    values.iter().map(level).cycle().take(width * height * depth).collect()
}

struct Field {
    size: [usize; 3],
    /// x runs fastest.
    values: Vec<f32>,
}

impl Field {
    /// Cut to `length` along an axis, with its halves swapped so that the edges meet, and the part
    /// that was cut off faded in over the seam in the middle.
    fn tiled(&self, axis: usize, length: usize) -> Self {
        let mut size = self.size;
        size[axis] = length;
        let stride: usize = size[..axis].iter().product();
        let (half, skirt) = (length / 2, self.size[axis] - length);
        let value = |index: usize| {
            let (inner, at, outer) =
                (index % stride, index / stride % length, index / (stride * length));
            let read = |at: usize| self.values[inner + stride * (at + self.size[axis] * outer)];
            let swapped = read((at + half) % length);
            if length == 1 || !(half..half + skirt).contains(&at) {
                return swapped;
            }
            let fade = (((at - half) as f32 / skirt as f32 - 0.1) / 0.8).clamp(0.0, 1.0);
            let beyond = read(at + half);
            (beyond + (swapped - beyond) * fade * fade * (3.0 - 2.0 * fade)).round()
        };
        Self { size, values: (0..size.iter().product()).map(value).collect() }
    }
}

/// Takes red as a height that repeats both ways.
fn normals(colors: &[Vec4], width: usize, strength: f32) -> impl Iterator<Item = Vec4> {
    (0..colors.len()).map(move |index| {
        let right = colors[index - index % width + (index + 1) % width].x;
        let (here, below) = (colors[index].x, colors[(index + width) % colors.len()].x);
        let normal = Vec3::new((here - right) * strength, (below - here) * strength, 1.0);
        (0.5 + 0.5 * normal.normalize()).extend(1.0)
    })
}

fn choose<T: Copy>(number: u8, choices: &[T]) -> Option<T> {
    choices.get(usize::from(number)).copied()
}

fn with_fractal(
    seed: i32,
    frequency: f32,
    kind: Option<FractalType>,
    fractal: Fractal,
) -> FastNoiseLite {
    let mut noise = FastNoiseLite::with_seed(seed);
    noise.set_frequency(Some(frequency));
    noise.set_fractal_type(kind);
    noise.set_fractal_octaves(Some(fractal.octaves.min(MAX_OCTAVES).into()));
    noise.set_fractal_lacunarity(Some(fractal.lacunarity));
    noise.set_fractal_gain(Some(fractal.gain));
    noise
}

fn generator(settings: &FastNoise) -> FastNoiseLite {
    use CellularDistanceFunction::*;
    use CellularReturnType::*;
    use NoiseType::*;
    let fractals =
        [FractalType::None, FractalType::FBm, FractalType::Ridged, FractalType::PingPong];
    let kinds = [OpenSimplex2, OpenSimplex2S, Cellular, Perlin, ValueCubic, Value];
    let distances = [Euclidean, EuclideanSq, Manhattan, Hybrid];
    let results =
        [CellValue, Distance, Distance2, Distance2Add, Distance2Sub, Distance2Mul, Distance2Div];
    let fractal_type = choose(settings.fractal_type, &fractals);
    let mut noise = with_fractal(settings.seed, settings.frequency, fractal_type, settings.fractal);
    noise.set_noise_type(choose(settings.noise_type, &kinds));
    noise.set_fractal_weighted_strength(Some(settings.weighted_strength));
    noise.set_fractal_ping_pong_strength(Some(settings.ping_pong_strength));
    noise.set_cellular_distance_function(choose(settings.cellular_distance_function, &distances));
    noise.set_cellular_return_type(choose(settings.cellular_return_type, &results));
    noise.set_cellular_jitter(Some(settings.cellular_jitter));
    noise
}

fn warper(settings: &DomainWarp, seed: i32) -> FastNoiseLite {
    use DomainWarpType::*;
    let fractals =
        [FractalType::None, FractalType::DomainWarpProgressive, FractalType::DomainWarpIndependent];
    let fractal_type = choose(settings.fractal_type, &fractals);
    let mut warp = with_fractal(seed, settings.frequency, fractal_type, settings.fractal);
    warp.set_domain_warp_type(choose(
        settings.warp_type,
        &[OpenSimplex2, OpenSimplex2Reduced, BasicGrid],
    ));
    warp.set_domain_warp_amp(Some(settings.amplitude));
    warp
}
