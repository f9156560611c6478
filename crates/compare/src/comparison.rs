//! One effect's pictures, judged against each other and against its reference.

use image::RgbaImage;
use serde::Serialize;

use crate::metric::{nothing_drawn, spread};
use crate::{Difference, Reference, Tolerance};

/// What one backend made of an effect.
#[derive(Clone, Debug)]
pub struct Draw {
    pub backend: String,
    pub adapter: String,
    /// The picture, or why there is none.
    pub picture: Result<RgbaImage, String>,
}

/// What the pictures are judged by.
#[derive(Clone, Debug)]
pub struct Standard {
    /// The stage with nothing drawn on it.
    pub bare: RgbaImage,
    pub reference: Option<Reference>,
    pub tolerance: Tolerance,
}

#[derive(Clone, Debug, Serialize)]
pub struct Comparison {
    pub name: String,
    /// Why nothing could be drawn at all.
    pub error: Option<String>,
    pub tolerance: Tolerance,
    /// The largest error between any two backends, in 8-bit steps.
    pub spread: u8,
    /// The first with a picture is the baseline that the others are held against.
    pub variants: Vec<Variant>,
    /// Warnings and explanations.
    pub notes: Vec<String>,
    #[serde(skip)]
    pub reference: Option<Reference>,
    #[serde(skip)]
    pub sources: Vec<Listing>,
    #[serde(skip)]
    pub translations: Vec<Listing>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Variant {
    pub backend: String,
    pub adapter: String,
    pub verdict: Verdict,
    pub error: Option<String>,
    pub against_baseline: Option<Difference>,
    pub against_reference: Option<Difference>,
    #[serde(skip)]
    pub picture: Option<RgbaImage>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Agrees,
    Differs,
    /// The picture is the bare stage, which proves nothing.
    NothingDrawn,
    Failed,
}

/// A text that the report shows.
#[derive(Clone, Debug)]
pub struct Listing {
    pub name: String,
    pub text: String,
}

impl Comparison {
    pub fn judge(name: impl Into<String>, draws: Vec<Draw>, standard: Standard) -> Self {
        let mut baseline = None;
        let judge = |draw| Variant::judge(draw, &standard, &mut baseline);
        let variants: Vec<_> = draws.into_iter().map(judge).collect();
        let pictures: Vec<_> = variants.iter().filter_map(|v| v.picture.as_ref()).collect();
        Self {
            error: variants.is_empty().then(|| "no backend was tried".to_owned()),
            tolerance: standard.tolerance,
            spread: spread(&pictures),
            variants,
            reference: standard.reference,
            ..Self::failed(name, "")
        }
    }

    /// An effect that could not be drawn at all.
    pub fn failed(name: impl Into<String>, error: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            error: Some(error.into()),
            tolerance: Tolerance::DEFAULT,
            spread: 0,
            variants: Vec::new(),
            notes: Vec::new(),
            reference: None,
            sources: Vec::new(),
            translations: Vec::new(),
        }
    }

    pub fn passed(&self) -> bool {
        self.error.is_none() && self.variants.iter().all(|v| v.verdict == Verdict::Agrees)
    }

    pub fn baseline(&self) -> Option<&Variant> {
        self.variants.iter().find(|variant| variant.picture.is_some())
    }

    /// A line for each thing that is wrong.
    pub fn faults(&self) -> Vec<String> {
        let baseline = self.baseline().map_or("", |baseline| &baseline.backend);
        let mut faults = Vec::from_iter(self.error.clone());
        for variant in self.variants.iter().filter(|variant| variant.verdict != Verdict::Agrees) {
            let mut fault = |what: &str| faults.push(format!("{}: {what}", self.label(variant)));
            if variant.verdict != Verdict::Differs {
                fault(variant.error.as_deref().unwrap_or(variant.verdict.name()));
                continue;
            }
            variant.error.as_deref().into_iter().for_each(&mut fault);
            let reference = (variant.against_reference, "the reference");
            for (difference, other) in [(variant.against_baseline, baseline), reference] {
                if let Some(found) = difference.filter(|found| !found.is_within(self.tolerance)) {
                    let [x, y] = found.worst_pixel.unwrap_or_default();
                    fault(&format!("differs from {other}: {found}; worst at {x},{y}"));
                }
            }
        }
        faults
    }

    /// The backend's name, with the adapter's if the backend drew on several.
    pub(crate) fn label(&self, variant: &Variant) -> String {
        match self.variants.iter().filter(|other| other.backend == variant.backend).count() {
            1 => variant.backend.clone(),
            _ => format!("{} on {}", variant.backend, variant.adapter),
        }
    }
}

impl Variant {
    fn judge(draw: Draw, standard: &Standard, baseline: &mut Option<Reference>) -> Self {
        let mut variant = Self {
            backend: draw.backend,
            adapter: draw.adapter,
            verdict: Verdict::Failed,
            error: None,
            against_baseline: None,
            against_reference: None,
            picture: None,
        };
        let measured = draw.picture.and_then(|picture| {
            let verdict = variant.measure(&picture, standard, baseline.as_ref());
            baseline.get_or_insert_with(|| picture.clone().into());
            variant.picture = Some(picture);
            verdict
        });
        match measured {
            Ok(verdict) => variant.verdict = verdict,
            Err(error) => variant.error = Some(error),
        }
        variant
    }

    fn measure(
        &mut self,
        picture: &RgbaImage,
        standard: &Standard,
        baseline: Option<&Reference>,
    ) -> Result<Verdict, String> {
        let against = |other: &Reference| {
            Difference::between(picture, other, &standard.bare).ok_or_else(|| {
                let size =
                    |picture: &RgbaImage| format!("{}x{}", picture.width(), picture.height());
                format!(
                    "the picture is {}, and the reference {}",
                    size(picture),
                    size(&other.picture)
                )
            })
        };
        self.against_baseline = baseline.map(against).transpose()?;
        self.against_reference = standard.reference.as_ref().map(against).transpose()?;
        let mut differences = self.against_baseline.iter().chain(&self.against_reference);
        Ok(if nothing_drawn(picture, &standard.bare) {
            Verdict::NothingDrawn
        } else if differences.all(|difference| difference.is_within(standard.tolerance)) {
            Verdict::Agrees
        } else {
            Verdict::Differs
        })
    }
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Agrees => "agrees",
            Self::Differs => "differs",
            Self::NothingDrawn => "nothing drawn",
            Self::Failed => "failed",
        }
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;

    fn flat(red: u8) -> RgbaImage {
        RgbaImage::from_pixel(4, 4, image::Rgba([red, 0, 0, 255]))
    }

    /// Backends `a`, `b` and so on, each drawing one shade of red on a black stage.
    pub(crate) fn judged(name: &str, reds: &[u8], reference: Option<RgbaImage>) -> Comparison {
        let draws = ('a'..).zip(reds).map(|(backend, red)| Draw {
            backend: backend.into(),
            adapter: "card".into(),
            picture: Ok(flat(*red)),
        });
        let reference = reference.map(Reference::from);
        let standard = Standard { bare: flat(0), reference, tolerance: Tolerance::DEFAULT };
        Comparison::judge(name, draws.collect(), standard)
    }

    #[test]
    fn only_the_backend_that_differs_is_blamed() {
        let faults = judged("", &[100, 101, 150], None).faults();
        assert_eq!(faults, ["c: differs from a: max 50, mean 50.00, 100.0% over 8; worst at 0,0"]);
    }

    #[test]
    fn backends_that_agree_still_fail_against_the_reference() {
        assert!(judged("", &[100, 100], Some(flat(101))).passed());
        assert!(!judged("", &[100, 100], Some(flat(120))).passed());
    }

    #[test]
    fn empty_pictures_do_not_count_as_agreement() {
        assert_eq!(judged("", &[0, 1], None).faults(), ["a: nothing drawn", "b: nothing drawn"]);
        assert!(!judged("", &[], None).passed());
    }

    #[test]
    fn a_reference_of_another_size_fails() {
        let faults = judged("", &[100], Some(RgbaImage::new(2, 3))).faults();
        assert_eq!(faults, ["a: the picture is 4x4, and the reference 2x3"]);
    }
}
