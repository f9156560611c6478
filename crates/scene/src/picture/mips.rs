//! Mip levels by a box filter on the stored bytes.

use shaderport_frame::{Dimension, Texture};

use super::Image;

/// The two differ by under a step a level, which a shader that reads noise can make plain to see.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum MipRounding {
    /// The mean of all the texels, as Godot takes it.
    Once,
    /// A mean along each axis in turn, as Mesa's `glGenerateMipmap` takes it.
    EachAxis,
}

impl Image {
    /// Adds the levels that an 8-bit texture lacks, down to one texel.
    pub(crate) fn complete_levels(texture: &mut Texture, rounding: MipRounding) {
        let solid = texture.dimension == Dimension::D3;
        let longest = texture.size[..2 + usize::from(solid)].iter().copied().max().unwrap_or(1);
        texture.level_count = longest.ilog2() + 1;
        for level in texture.levels.len() as u32..texture.level_count {
            let [from, to] = [level - 1, level].map(|level| texture.level_size(level));
            let halved = halve(&texture.levels[level as usize - 1], from, to, rounding);
            texture.levels.push(halved.into());
        }
    }
}

fn halve(above: &[u8], from: [u32; 3], to: [u32; 3], rounding: MipRounding) -> Vec<u8> {
    let [from, to] = [from, to].map(|size| size.map(|side| side as usize));
    // The two places along an axis that a place of the new level covers.
    let pair = |axis: usize, at: usize| match from[axis] == to[axis] {
        true => [at, at],
        false => [2 * at, 2 * at + 1],
    };
    let mut level = Vec::with_capacity(4 * to.iter().product::<usize>());
    for row in 0..to[1] * to[2] {
        let ([y0, y1], [z0, z1]) = (pair(1, row % to[1]), pair(2, row / to[1]));
        let [a, b, c, d] = [(y0, z0), (y1, z0), (y0, z1), (y1, z1)]
            .map(|(y, z)| &above[4 * (z * from[1] + y) * from[0]..][..4 * from[0]]);
        for x in 0..to[0] {
            let [left, right] = pair(0, x);
            let mean = |channel: usize| {
                let sum =
                    |row: &[u8]| row[4 * left + channel] as u16 + row[4 * right + channel] as u16;
                let (a, b, c, d) = (sum(a), sum(b), sum(c), sum(d));
                let half = |sum: u16| (sum + 1) >> 1;
                (match rounding {
                    MipRounding::Once => (a + b + c + d + 4) >> 3,
                    MipRounding::EachAxis => {
                        half(half(half(a) + half(b)) + half(half(c) + half(d)))
                    }
                }) as u8
            };
            level.extend_from_slice(&[mean(0), mean(1), mean(2), mean(3)]);
        }
    }
    level
}

#[cfg(test)]
mod tests {
    use shaderport_frame::Format;

    use super::*;

    fn reds(dimension: Dimension, size: [u32; 3], reds: &[u8]) -> Vec<Vec<u8>> {
        rounded(MipRounding::Once, dimension, size, reds)
    }

    fn rounded(
        rounding: MipRounding,
        dimension: Dimension,
        size: [u32; 3],
        reds: &[u8],
    ) -> Vec<Vec<u8>> {
        let texels: Vec<_> = reds.iter().flat_map(|&red| [red, 0, 0, 255]).collect();
        let image = Texture::image("", Format::Rgba8, [1, 1], vec![texels.into()]);
        let mut texture = Texture { dimension, size, ..image };
        Image::complete_levels(&mut texture, rounding);
        texture.levels[1..].iter().map(|level| level.iter().step_by(4).copied().collect()).collect()
    }

    #[test]
    fn four_texels_are_averaged_with_halves_rounded_up() {
        let levels = reds(Dimension::D2, [4, 2, 1], &[0, 1, 10, 20, 0, 1, 30, 41]);
        assert_eq!(levels, [vec![1, 25], vec![13]]);
    }

    #[test]
    fn rounding_along_each_axis_can_give_a_step_more() {
        let levels = [MipRounding::Once, MipRounding::EachAxis]
            .map(|rounding| rounded(rounding, Dimension::D2, [2, 2, 1], &[0, 1, 0, 0]));
        assert_eq!(levels, [[[0]], [[1]]]);
    }

    #[test]
    fn slices_are_mixed_and_layers_are_not() {
        assert_eq!(reds(Dimension::D3, [2, 1, 2], &[0, 10, 100, 110]), [[55]]);
        assert_eq!(reds(Dimension::D2Array, [2, 1, 2], &[0, 10, 100, 110]), [[5, 105]]);
    }
}
