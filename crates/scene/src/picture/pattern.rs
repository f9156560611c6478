//! What a sampler reads when nothing says otherwise.

use std::f32::consts::TAU;

use shaderport_frame::Format;

use super::Image;

const SIDE: u32 = 64;

/// Smooth waves that tile, under a chequerboard and a bright mark near the top left, so that a
/// shifted, mirrored or swapped texture shows. Each `variant` and layer has its own colours.
pub(crate) fn test_pattern(variant: u32, layers: u32) -> Image {
    let mut texels = Vec::with_capacity((4 * SIDE * SIDE * layers) as usize);
    for layer in 0..layers {
        let phase = 0.37 * variant as f32 + 0.13 * layer as f32;
        for (x, y) in (0..SIDE * SIDE).map(|texel| (texel % SIDE, texel / SIDE)) {
            let [u, v] = [x, y].map(|at| (at as f32 + 0.5) / SIDE as f32);
            let shade = if (x / 8 + y / 8) % 2 == 0 { 1.0 } else { 0.75 };
            let wave = |turns: f32| 0.55 + 0.45 * (TAU * (turns + phase)).sin();
            let color = match (8..24).contains(&x) && (8..16).contains(&y) {
                true => [1.0; 3],
                false => [wave(u), wave(v + phase), wave(u + v + 0.5)].map(|wave| wave * shade),
            };
            let [r, g, b] = color;
            texels.extend([r, g, b, 0.5 + 0.5 * wave(u - v)].map(|c| (255.0 * c).round() as u8));
        }
    }
    Image { size: [SIDE, SIDE, layers], format: Format::Rgba8, levels: vec![texels.into()] }
}
