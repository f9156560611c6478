//! What a frame gives beyond its first picture: other targets, and buffers.

use image::RgbaImage;

use crate::metric::nothing_drawn;
use crate::{Comparison, Difference, Tolerance, Verdict};

/// Floats in a buffer may differ by this share, or by this much near zero.
const FLOAT_TOLERANCE: f32 = 1e-3;

#[derive(Clone, Debug, Default)]
pub struct Further {
    pub pictures: Vec<RgbaImage>,
    pub buffers: Vec<Vec<u8>>,
}

impl Comparison {
    /// Holds these against the baseline's too. `each` has one for each variant.
    pub fn judge_further(&mut self, each: &[Further], bare: &Further) {
        let drawn = self.variants.iter_mut().zip(each);
        let mut baseline = None;
        for (variant, own) in drawn.filter(|(variant, _)| variant.verdict != Verdict::Failed) {
            let is_empty = variant.verdict == Verdict::NothingDrawn;
            if is_empty && !own.is_untouched(bare) {
                let mut found = variant.against_baseline.iter().chain(&variant.against_reference);
                let agrees = found.all(|difference| difference.is_within(self.tolerance));
                variant.verdict = if agrees { Verdict::Agrees } else { Verdict::Differs };
            }
            if let Some(fault) = own.fault(baseline.get_or_insert(own), bare, self.tolerance) {
                (variant.verdict, variant.error) = (Verdict::Differs, Some(fault));
            }
        }
    }
}

impl Further {
    fn is_untouched(&self, bare: &Self) -> bool {
        let mut pictures = self.pictures.iter().zip(&bare.pictures);
        self.buffers == bare.buffers && pictures.all(|(own, bare)| nothing_drawn(own, bare))
    }

    fn fault(&self, baseline: &Self, bare: &Self, tolerance: Tolerance) -> Option<String> {
        let pictures = self.pictures.iter().zip(&baseline.pictures).zip(&bare.pictures);
        for (index, ((own, other), bare)) in (1..).zip(pictures) {
            let found = Difference::between(own, &other.clone().into(), bare)?;
            if !found.is_within(tolerance) {
                return Some(format!("output {index} differs from the baseline's: {found}"));
            }
        }
        self.buffers.iter().zip(&baseline.buffers).enumerate().find_map(|(index, (own, other))| {
            let mut words = own.as_chunks().0.iter().zip(other.as_chunks().0);
            let word = words.position(|(own, other)| !is_close(*own, *other))?;
            Some(format!("buffer {index} differs from the baseline's at byte {}", 4 * word))
        })
    }
}

/// Read as floats, integers of any usual size are subnormal or NaN, and those must be equal.
fn is_close(a: [u8; 4], b: [u8; 4]) -> bool {
    let (x, y) = (f32::from_le_bytes(a), f32::from_le_bytes(b));
    let are_floats = [x, y].iter().all(|number| number.is_normal() || *number == 0.0);
    a == b || (are_floats && (x - y).abs() <= FLOAT_TOLERANCE * x.abs().max(1.0))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::comparison::tests::judged;

    fn faults(buffers: [[u8; 4]; 2]) -> Vec<String> {
        let further = |word: [u8; 4]| Further { pictures: Vec::new(), buffers: vec![word.into()] };
        let mut comparison = judged("", &[0, 0], None);
        comparison.judge_further(&buffers.map(further), &further([0; 4]));
        comparison.faults()
    }

    #[test]
    fn a_written_buffer_counts_as_drawn_and_must_agree() {
        assert!(faults([1.0, 1.0001].map(f32::to_le_bytes)).is_empty());
        assert_eq!(
            faults([7, 8].map(u32::to_le_bytes)),
            ["b: buffer 0 differs from the baseline's at byte 0"]
        );
        assert_eq!(faults([[0; 4]; 2]), ["a: nothing drawn", "b: nothing drawn"]);
    }
}
