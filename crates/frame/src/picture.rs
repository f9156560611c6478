//! A picture that was read back.

use serde::{Deserialize, Serialize};

use crate::{Bytes, Format};

/// Texels as the target stored them, top row first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Picture {
    pub size: [u32; 2],
    pub format: Format,
    pub transfer: Transfer,
    pub data: Bytes,
}

/// How stored colours become the bytes of a screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Transfer {
    /// As they are.
    Direct,
    /// They are linear light, to be encoded as sRGB. A screen shows no alpha, so it becomes 1.
    LinearToScreen,
}

impl Picture {
    /// The stored channels of a pixel, counted from the top left. Missing ones are 0, 0, 0, 1.
    pub fn texel(&self, x: u32, y: u32) -> [f64; 4] {
        let size = self.format.texel_bytes();
        let start = (y as usize * self.size[0] as usize + x as usize) * size;
        decode(self.format, &self.data[start..start + size])
    }

    /// Four bytes a pixel, as a screen shows it.
    pub fn rgba8(&self) -> Vec<u8> {
        let eight_bits = matches!(self.format, Format::Rgba8 | Format::Rgba8Srgb);
        if eight_bits && self.transfer == Transfer::Direct {
            return self.data.to_vec();
        }
        let mut bytes = Vec::with_capacity(self.data.len() / self.format.texel_bytes() * 4);
        for texel in self.data.chunks_exact(self.format.texel_bytes()) {
            let [r, g, b, a] = decode(self.format, texel);
            let [r, g, b, a] = match self.transfer {
                Transfer::Direct => [r, g, b, a],
                Transfer::LinearToScreen => [encode_srgb(r), encode_srgb(g), encode_srgb(b), 1.0],
            };
            bytes.extend_from_slice(&[to_byte(r), to_byte(g), to_byte(b), to_byte(a)]);
        }
        bytes
    }
}

/// The cast saturates, and takes NaN to 0.
fn to_byte(value: f64) -> u8 {
    (value * 255.0 + 0.5) as u8
}

fn encode_srgb(linear: f64) -> f64 {
    if linear < 0.003_130_8 { linear * 12.92 } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 }
}

fn decode(format: Format, texel: &[u8]) -> [f64; 4] {
    use Format::*;
    let mut channels = [0.0, 0.0, 0.0, 1.0];
    let width = texel.len() / format.channels();
    for (channel, b) in channels.iter_mut().zip(texel.chunks_exact(width)) {
        *channel = match format {
            Rgba8 | Rgba8Srgb => f64::from(b[0]) / 255.0,
            Rgba8Snorm => (f64::from(b[0] as i8) / 127.0).max(-1.0),
            Rgba8Uint => b[0].into(),
            Rgba8Sint => (b[0] as i8).into(),
            Rgba16Float => half::f16::from_le_bytes([b[0], b[1]]).into(),
            Rgba16Uint => u16::from_le_bytes([b[0], b[1]]).into(),
            Rgba16Sint => i16::from_le_bytes([b[0], b[1]]).into(),
            R32Uint | Rg32Uint | Rgba32Uint => u32::from_le_bytes([b[0], b[1], b[2], b[3]]).into(),
            R32Sint | Rg32Sint | Rgba32Sint => i32::from_le_bytes([b[0], b[1], b[2], b[3]]).into(),
            R32Float | Rg32Float | Rgba32Float | Depth32Float | Depth32FloatStencil8 => {
                f32::from_le_bytes([b[0], b[1], b[2], b[3]]).into()
            }
        };
    }
    channels
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn linear_light_is_clamped_encoded_and_opaque() {
        let texels = [0.5, 2.0, -1.0, 0.25, f32::NAN, 0.001, 1.0, 0.0];
        let data: Vec<u8> =
            texels.iter().flat_map(|&value| half::f16::from_f32(value).to_le_bytes()).collect();
        let picture = Picture {
            size: [2, 1],
            format: Format::Rgba16Float,
            transfer: Transfer::LinearToScreen,
            data: data.into(),
        };
        assert_eq!(picture.rgba8(), [188, 255, 0, 255, 0, 3, 255, 255]);
        assert_eq!(picture.texel(0, 0), [0.5, 2.0, -1.0, 0.25]);
    }
}
