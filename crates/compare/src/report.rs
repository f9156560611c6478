//! The report: one static page, with its pictures beside it.

use std::collections::BTreeSet;

use askama::Template;
use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder, RgbaImage};

use crate::table::{adapters, total};
use crate::{Comparison, Difference, Reference, Variant, Verdict, heat_map};

/// The report's files, each a name and its bytes. The page is `index.html`.
pub fn report(comparisons: &[Comparison]) -> Vec<(String, Vec<u8>)> {
    let mut pictures = Pictures::default();
    let section = |comparison| Section::new(comparison, &mut pictures);
    let mut sections: Vec<_> = comparisons.iter().map(section).collect();
    sections.sort_by_key(|section| section.comparison.passed());
    let page = Page { total: total(comparisons), adapters: adapters(comparisons), sections };
    pictures.files.push(("index.html".into(), page.to_string().into_bytes()));
    pictures.files
}

pub fn encode_png(picture: &RgbaImage) -> Vec<u8> {
    let mut bytes = Vec::new();
    PngEncoder::new(&mut bytes)
        .write_image(picture, picture.width(), picture.height(), ExtendedColorType::Rgba8)
        .expect("a picture with pixels can be encoded into memory");
    bytes
}

#[derive(Template)]
#[template(path = "report.html")]
struct Page<'a> {
    total: String,
    adapters: BTreeSet<&'a str>,
    sections: Vec<Section<'a>>,
}

struct Section<'a> {
    comparison: &'a Comparison,
    reference: Option<String>,
    columns: Vec<Column<'a>>,
}

struct Column<'a> {
    variant: &'a Variant,
    picture: Option<String>,
    heat_maps: Vec<HeatMap<'a>>,
}

struct HeatMap<'a> {
    against: &'a str,
    picture: String,
    difference: Difference,
}

impl<'a> Section<'a> {
    fn new(comparison: &'a Comparison, pictures: &mut Pictures) -> Self {
        let name = &comparison.name;
        let reference = comparison.reference.as_ref();
        let baseline = comparison.baseline().and_then(|variant| {
            Some((variant.backend.as_str(), Reference::from(variant.picture.clone()?)))
        });
        let mut column = |variant: &'a Variant| {
            let mut column = Column { variant, picture: None, heat_maps: Vec::new() };
            let Some(picture) = &variant.picture else { return column };
            let backend = &variant.backend;
            column.picture = Some(pictures.add(&[name, backend], picture));
            let others = [
                reference.map(|reference| ("reference", reference)).zip(variant.against_reference),
                baseline.as_ref().map(|(name, other)| (*name, other)).zip(variant.against_baseline),
            ];
            for ((against, other), difference) in others.into_iter().flatten() {
                let picture =
                    pictures.add(&[name, backend, "vs", against], &heat_map(picture, other));
                column.heat_maps.push(HeatMap { against, picture, difference });
            }
            column
        };
        let columns = comparison.variants.iter().map(&mut column).collect();
        let reference = reference.map(|other| pictures.add(&[name, "reference"], &other.picture));
        Self { comparison, reference, columns }
    }
}

#[derive(Default)]
struct Pictures {
    files: Vec<(String, Vec<u8>)>,
    names: BTreeSet<String>,
}

impl Pictures {
    const MAX_PART: usize = 80;

    /// Names the file after the parts, in characters that are safe in a path and in a URL.
    fn add(&mut self, parts: &[&str], picture: &RgbaImage) -> String {
        let safe = |c: char| if c.is_ascii_alphanumeric() || c == '-' { c } else { '_' };
        let part = |part: &&str| part.chars().map(safe).take(Self::MAX_PART).collect::<String>();
        let stem = parts.iter().map(part).collect::<Vec<_>>().join(".").to_ascii_lowercase();
        let mut name = format!("{stem}.png");
        if !self.names.insert(name.clone()) {
            name = format!("{stem}.{}.png", self.files.len());
        }
        self.files.push((name.clone(), encode_png(picture)));
        name
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Listing;
    use crate::comparison::tests::judged;

    fn page(files: &[(String, Vec<u8>)]) -> &str {
        str::from_utf8(&files.last().unwrap().1).unwrap()
    }

    #[test]
    fn failures_come_first() {
        let files = report(&[judged("good", &[9, 9], None), judged("bad", &[9, 99], None)]);
        assert!(page(&files).find(">bad<").unwrap() < page(&files).find(">good<").unwrap());
    }

    #[test]
    fn names_and_sources_stay_text() {
        let markup = "../\"><script>alert(1)</script>";
        let mut comparison = judged(markup, &[9, 99], None);
        comparison.notes.push(markup.into());
        comparison.sources.push(Listing { name: markup.into(), text: format!("</pre>{markup}") });
        let files = report(&[comparison.clone(), comparison, Comparison::failed("", markup)]);
        assert!(!page(&files).contains("<script"));
        let names: BTreeSet<_> = files.iter().map(|(name, _)| name).collect();
        assert_eq!(names.len(), files.len());
        assert!(names.iter().all(|name| !name.contains(['/', '"', '<'])));
    }
}
