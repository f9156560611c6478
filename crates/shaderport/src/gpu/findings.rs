//! What `--explain` and `--timing` add to a finished comparison.

use std::time::Duration;

use shaderport_compare::{Difference, Reference, RgbaImage, Verdict};
use shaderport_frame::{BackendKind, Clock, Timing};

use super::Devices;
use super::trace::{Side, explain};
use crate::Error;
use crate::draw::Compared;

impl Compared {
    /// Adds a note for each variant that differs from the first translated one.
    pub fn explain(&mut self, devices: &Devices) {
        let Some(drawable) = &self.drawable else { return };
        let variants = self.comparison.variants.iter().zip(&self.legs).enumerate();
        let mut drawn = variants.filter_map(|(index, (variant, (backend, adapter)))| {
            let side = Side { label: self.label(index), drawable, backend: *backend, adapter };
            Some((side, variant.picture.as_ref()?)).filter(|_| *backend != BackendKind::GlOriginal)
        });
        let agree_on = |verdict| self.comparison.variants.iter().all(|it| it.verdict == verdict);
        let differs = !agree_on(Verdict::Agrees) && !agree_on(Verdict::NothingDrawn);
        let Some((baseline, expected)) = drawn.next().filter(|_| differs) else { return };
        let mut explained: Vec<&RgbaImage> = vec![expected];
        let mut notes = Vec::new();
        for (side, picture) in drawn {
            // One that draws what another does needs no explanation of its own.
            let pixels: Option<Vec<_>> =
                explained.iter().map(|it| far_pixel(picture, it)).collect();
            if let Some(&[pixel, ..]) = pixels.as_deref() {
                explained.push(picture);
                notes.push(match explain(devices, [baseline.clone(), side], pixel) {
                    Ok(explanation) => explanation.to_string(),
                    Err(error) => format!("the difference cannot be traced: {error}"),
                });
            }
        }
        if notes.is_empty()
            && self.comparison.variants.iter().any(|it| it.verdict == Verdict::Differs)
        {
            let text = "the translations agree, and what they differ from cannot be traced; \
                        `render --pixel` shows their values";
            notes.push(text.to_owned());
        }
        self.comparison.notes.append(&mut notes);
    }

    /// Times each variant that was drawn, and adds a note for it. The result is in their order.
    pub fn time(&mut self, devices: &Devices, runs: u32) -> Result<Vec<Option<Timing>>, Error> {
        let Some(drawable) = &self.drawable else { return Ok(Vec::new()) };
        let mut timings = Vec::new();
        for (variant, (backend, adapter)) in self.comparison.variants.iter().zip(&self.legs) {
            let timed = variant.picture.as_ref().map(|_| -> Result<_, Error> {
                Ok(devices.time(*backend, adapter, &drawable.frame(*backend)?.frame, runs)?.1)
            });
            timings.push(timed.transpose()?);
        }
        let baseline = timings.iter().flatten().next().map(|timing| timing.frame);
        for (index, timing) in timings.iter().enumerate() {
            if let Some((timing, baseline)) = timing.zip(baseline) {
                let note = format!("{}: {}", self.label(index), describe(timing, baseline));
                self.comparison.notes.push(note);
            }
        }
        Ok(timings)
    }

    /// A variant's backend, with its adapter if the backend drew on several.
    pub fn label(&self, index: usize) -> String {
        let (backend, adapter) = &self.legs[index];
        match self.legs.iter().filter(|leg| leg.0 == *backend).count() {
            1 => backend.to_string(),
            _ => format!("{backend} ({adapter})"),
        }
    }
}

/// The pixel where two pictures are furthest apart, if that is further than rounding takes them.
fn far_pixel(picture: &RgbaImage, other: &RgbaImage) -> Option<[u32; 2]> {
    let difference = Difference::between(picture, &Reference::from(other.clone()), other)?;
    difference.worst_pixel.filter(|_| difference.beyond_rounding > 0)
}

fn describe(timing: Timing, baseline: Duration) -> String {
    let clock = match timing.clock {
        Clock::Gpu => "GPU time",
        Clock::Wall => "wall time",
    };
    let [frame, compile] = [timing.frame, timing.compile].map(|time| time.as_secs_f64() * 1e3);
    let ratio = timing.frame.div_duration_f64(baseline);
    format!("{frame:.4} ms of {clock} a frame ({ratio:.3}x), {compile:.0} ms to compile")
}
