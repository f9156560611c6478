//! How far two pictures are apart.

use std::fmt;

use image::{DynamicImage, Rgba, RgbaImage};
use serde::Serialize;

/// A pixel within this many 8-bit steps of the bare stage was not drawn on.
const UNTOUCHED: u8 = 1;
/// Drivers that do the same sums stay within this many steps.
const ROUNDING: u8 = 2;
/// A pixel off by more than this many steps is an outlier.
const OUTLIER: u8 = 8;

/// How much two pictures may differ, over the pixels that either draws on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Tolerance {
    /// The share of pixels that may be off by more than 8/255.
    pub outliers: f64,
    /// The mean error, in 8-bit steps.
    pub mean: f64,
}

impl Tolerance {
    pub const DEFAULT: Self = Self { outliers: 0.02, mean: 2.0 };
    pub const TIGHT: Self = Self { outliers: 0.005, mean: 1.0 };
    pub const EXACT: Self = Self { outliers: 0.0, mean: 0.0 };
}

/// A picture that others are held against.
#[derive(Clone, Debug)]
pub struct Reference {
    pub picture: RgbaImage,
    /// A screenshot without alpha says nothing of what the alpha should be.
    pub has_alpha: bool,
}

impl From<DynamicImage> for Reference {
    fn from(picture: DynamicImage) -> Self {
        Self { has_alpha: picture.color().has_alpha(), picture: picture.into_rgba8() }
    }
}

impl From<RgbaImage> for Reference {
    fn from(picture: RgbaImage) -> Self {
        Self { picture, has_alpha: true }
    }
}

impl Reference {
    fn channels(&self) -> usize {
        if self.has_alpha { 4 } else { 3 }
    }
}

/// A pixel's error is that of its worst channel, in 8-bit steps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Difference {
    /// How many pixels either picture draws on. The other figures are over these.
    pub covered: usize,
    /// The share that is off by more than 8.
    pub outliers: f64,
    pub mean: f64,
    pub max: u8,
    /// How many are off by more than 2.
    pub beyond_rounding: usize,
    /// The first pixel with the largest error, from the top left.
    pub worst_pixel: Option<[u32; 2]>,
}

impl Difference {
    /// `bare` is the stage with nothing drawn on it. `None` if the pictures differ in size.
    pub fn between(actual: &RgbaImage, expected: &Reference, bare: &RgbaImage) -> Option<Self> {
        if [&expected.picture, bare].iter().any(|other| other.dimensions() != actual.dimensions()) {
            return None;
        }
        let channels = expected.channels();
        let mut found = Self::default();
        let (mut outliers, mut sum) = (0_usize, 0_u64);
        let others = expected.picture.pixels().zip(bare.pixels());
        for ((x, y, actual), (expected, bare)) in actual.enumerate_pixels().zip(others) {
            if error(actual, bare, channels).max(error(expected, bare, channels)) <= UNTOUCHED {
                continue;
            }
            let error = error(actual, expected, channels);
            found.covered += 1;
            found.beyond_rounding += usize::from(error > ROUNDING);
            outliers += usize::from(error > OUTLIER);
            sum += u64::from(error);
            if error > found.max {
                (found.max, found.worst_pixel) = (error, Some([x, y]));
            }
        }
        let covered = found.covered.max(1) as f64;
        Some(Self { outliers: outliers as f64 / covered, mean: sum as f64 / covered, ..found })
    }

    pub fn is_within(&self, tolerance: Tolerance) -> bool {
        self.outliers <= tolerance.outliers && self.mean <= tolerance.mean
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.max == 0 {
            return f.write_str("identical");
        }
        let Self { max, mean, .. } = self;
        write!(f, "max {max}, mean {mean:.2}, {:.1}% over {OUTLIER}", self.outliers * 100.0)
    }
}

pub(crate) fn nothing_drawn(picture: &RgbaImage, bare: &RgbaImage) -> bool {
    picture.pixels().zip(bare.pixels()).all(|(pixel, bare)| error(pixel, bare, 4) <= UNTOUCHED)
}

/// The largest error between any two of the pictures.
pub(crate) fn spread(pictures: &[&RgbaImage]) -> u8 {
    let length = pictures.iter().map(|picture| picture.len()).min().unwrap_or(0);
    let range = |at: usize| {
        let values = pictures.iter().map(|picture| picture.as_raw()[at]);
        values.clone().max().unwrap_or(0) - values.min().unwrap_or(0)
    };
    (0..length).map(range).max().unwrap_or(0)
}

/// Where the pictures differ: blue within rounding, yellow up to 8, then red, over a dim copy.
pub fn heat_map(actual: &RgbaImage, expected: &Reference) -> RgbaImage {
    RgbaImage::from_fn(actual.width(), actual.height(), |x, y| {
        let pixel = actual.get_pixel(x, y);
        let other = expected.picture.get_pixel_checked(x, y);
        Rgba(match other.map_or(u8::MAX, |other| error(pixel, other, expected.channels())) {
            0 => {
                let dim = pixel[0] / 16 + pixel[1] / 8 + pixel[2] / 32;
                [dim, dim, dim, 255]
            }
            1..=ROUNDING => [40, 80, 190, 255],
            error if error <= OUTLIER => [250, 210, 40, 255],
            error => [255, 90 - error / 3, 40, 255],
        })
    })
}

fn error(a: &Rgba<u8>, b: &Rgba<u8>, channels: usize) -> u8 {
    a.0.iter().zip(b.0).take(channels).map(|(a, b)| a.abs_diff(b)).max().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    const STAGE: [u8; 4] = [10, 10, 10, 255];

    /// 100 pixels in a row, of which the first are given.
    fn row(first: &[[u8; 4]]) -> RgbaImage {
        RgbaImage::from_fn(100, 1, |x, _| Rgba(first.get(x as usize).copied().unwrap_or(STAGE)))
    }

    #[test]
    fn the_untouched_stage_does_not_dilute_an_error() {
        let expected = row(&[[200, 0, 0, 255], [200, 0, 0, 255]]).into();
        let actual = row(&[[200, 0, 0, 255], [200, 9, 3, 255]]);
        let found = Difference::between(&actual, &expected, &row(&[])).unwrap();
        assert_eq!((found.covered, found.outliers, found.mean), (2, 0.5, 4.5));
        assert_eq!((found.max, found.worst_pixel), (9, Some([1, 0])));
        assert!(!found.is_within(Tolerance::DEFAULT));
    }

    #[test]
    fn the_limits_themselves_pass() {
        let expected = row(&[[100, 0, 0, 255]; 100]).into();
        let passes = |off: u8, count: usize| {
            let mut pixels = [[100, 0, 0, 255]; 100];
            pixels[..count].fill([100 + off, 0, 0, 255]);
            let found = Difference::between(&row(&pixels), &expected, &row(&[])).unwrap();
            found.is_within(Tolerance::DEFAULT)
        };
        assert!(passes(9, 2) && passes(8, 25) && passes(2, 100));
        assert!(!passes(9, 3) && !passes(8, 26));
    }

    #[test]
    fn alpha_counts_only_if_the_reference_has_it() {
        let actual = row(&[[200, 0, 0, 100]]);
        let opaque = DynamicImage::from(row(&[[200, 0, 0, 255]]));
        let max = |expected: DynamicImage| {
            Difference::between(&actual, &expected.into(), &row(&[])).unwrap().max
        };
        assert_eq!(max(opaque.to_rgb8().into()), 0);
        assert_eq!(max(opaque), 155);
    }

    #[test]
    fn spread_is_between_the_furthest_two() {
        let pictures = [12, 9, 14].map(|red| row(&[[red, 0, 0, 255]]));
        assert_eq!(spread(&pictures.each_ref()), 5);
    }
}
