//! Pictures for textures.

mod decode;
mod mips;
mod pattern;

use shaderport_frame::{Bytes, Format, Scalar};

pub(crate) use self::mips::MipRounding;
pub(crate) use self::pattern::test_pattern;

/// Texels with the top row first.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Image {
    /// Width, height, and the number of faces, layers or slices.
    pub size: [u32; 3],
    /// `Rgba8` gets mip levels and the sampler's colour space; any other is bound as it is.
    pub format: Format,
    /// The first level, then any that should not be averaged from the one before.
    pub levels: Vec<Bytes>,
}

impl Image {
    pub fn rgba8([width, height]: [u32; 2], texels: impl Into<Bytes>) -> Self {
        Self { size: [width, height, 1], format: Format::Rgba8, levels: vec![texels.into()] }
    }

    /// One texel.
    pub(crate) fn plain(color: [f32; 4]) -> Self {
        Self::rgba8([1, 1], color.map(|channel| (channel * 255.0).round() as u8))
    }

    /// The pictures as the layers of one.
    pub(crate) fn stack(layers: &[&Self]) -> Option<Self> {
        let first = layers.first()?;
        let alike = layers.iter().all(|it| (it.size, it.format) == (first.size, first.format));
        let texels = layers.iter().map(|layer| &*layer.levels[0]).collect::<Vec<_>>().concat();
        let [width, height, depth] = first.size;
        let size = [width, height, depth * layers.len() as u32];
        alike.then(|| Self { size, format: first.format, levels: vec![texels.into()] })
    }

    /// The first level, stretched or repeated to another size without filtering.
    pub(crate) fn resized(&self, size: [u32; 3]) -> Self {
        if size == self.size {
            return self.clone();
        }
        let [from, to] = [self.size, size].map(|size| size.map(|side| side as usize));
        let bytes = self.format.texel_bytes();
        let mut texels = Vec::with_capacity(to.iter().product::<usize>() * bytes);
        for row in 0..to[1] * to[2] {
            let start = (row / to[1] % from[2] * from[1] + row % to[1] * from[1] / to[1]) * from[0];
            for x in 0..to[0] {
                let texel = start + x * from[0] / to[0];
                texels.extend_from_slice(&self.levels[0][texel * bytes..][..bytes]);
            }
        }
        Self { size, format: self.format, levels: vec![texels.into()] }
    }

    /// The first level in another format: bytes count from 0 to 1 as floats, and as they are as
    /// integers. `None` unless the picture has bytes or is in that format already.
    pub(crate) fn converted(&self, format: Format) -> Option<Bytes> {
        if self.format != Format::Rgba8 {
            return (self.format == format).then(|| self.levels[0].clone());
        }
        let width = format.texel_bytes() / format.channels();
        let mut texels = Vec::new();
        for &byte in self.levels[0].chunks(4).flat_map(|texel| &texel[..format.channels()]) {
            let fraction = f32::from(byte) / 255.0;
            let bits = match (format.scalar(), width) {
                (Scalar::Float, 2) => half::f16::from_f32(fraction).to_bits().into(),
                (Scalar::Float, 4) => fraction.to_bits(),
                _ => u32::from(byte),
            };
            texels.extend_from_slice(&bits.to_le_bytes()[..width]);
        }
        Some(texels.into())
    }

    /// The first level, upside down.
    pub(crate) fn flipped(&self) -> Self {
        let row = self.size[0] as usize * self.format.texel_bytes();
        let layers = self.levels[0].chunks(row * self.size[1] as usize);
        let texels = layers.flat_map(|layer| layer.rchunks(row)).collect::<Vec<_>>().concat();
        Self { levels: vec![texels.into()], ..*self }
    }
}
