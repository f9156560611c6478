//! Draws real Cg programs and OGRE materials twice, and counts the pictures that agree.

mod cgc;

use std::collections::BTreeMap;
use std::fs;

use anyhow::{Context, Result, ensure};
use shaderport::compare::{Difference, RgbaImage, Tolerance, encode_png};
use shaderport::draw::{Drawable, SceneEdits, draw_frame};
use shaderport::frame::{AdapterChoice, BackendKind};
use shaderport::gpu::Devices;
use shaderport::output::safe_name;
use shaderport::{Input, Log, Options, Status, batch};
use shaderport_ir::{Language, Stage};

use crate::corpus::{Corpus, Sample};
use crate::{setup, tools};

/// No pixel's centre lies on a boundary between the test pattern's texels, where nearest filtering may
/// go either way.
const SIZE: [u32; 2] = [128, 128];
/// Retro filters branch on where a pixel lies in a texel. With sizes that share no factor with the
/// picture's, few pixels lie exactly on such a boundary.
const SOURCE_SIZE: [f64; 2] = [37.0, 29.0];

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Draws Cg fragment programs from our output and from cgc's GLSL, and compares
    CompareCgc(Arguments),
    /// Draws every material of OGRE scripts on wgpu and on OpenGL, and compares
    CompareOgre(Arguments),
}

#[derive(clap::Args)]
pub(crate) struct Arguments {
    #[command(flatten)]
    corpus: Corpus,
    /// Just the files whose path holds this text
    #[arg(long, default_value = "")]
    only: String,
    /// Fails if fewer than this share of the pictures that are not flat agree
    #[arg(long, value_name = "PERCENT", default_value_t = 97.0)]
    at_least: f64,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Verdict {
    Agrees,
    Differs,
    NotDrawn,
    Flat,
    FlatAndDiffers,
    NoReference,
}

impl Verdict {
    fn name(self) -> &'static str {
        match self {
            Self::Agrees => "agree",
            Self::Differs => "differ",
            Self::NotDrawn => "not translated or not drawn",
            Self::Flat => "flat, and agree",
            Self::FlatAndDiffers => "flat in the reference, and differ",
            Self::NoReference => "no reference picture",
        }
    }
}

struct Outcome {
    name: String,
    verdict: Verdict,
    detail: String,
}

impl Outcome {
    fn failed(name: String, verdict: Verdict, error: impl std::fmt::Display) -> Self {
        let text = error.to_string();
        let line = text.lines().find(|line| line.contains("error")).or(text.lines().next());
        Self { name, verdict, detail: line.unwrap_or_default().into() }
    }
}

impl Command {
    pub(crate) fn run(self) -> Result<Status> {
        let (Self::CompareCgc(arguments) | Self::CompareOgre(arguments)) = &self;
        let is_cg = matches!(self, Self::CompareCgc(_));
        ensure!(
            !is_cg || tools::find_program("cgc").is_some(),
            "cgc is not on the PATH; Debian's nvidia-cg-toolkit has it"
        );
        let mut samples = arguments.corpus.samples()?;
        samples.retain(|sample| {
            let is_wanted = if is_cg { is_cg_fragment(sample) } else { is_ogre(sample) };
            is_wanted && sample.path.to_string_lossy().contains(&arguments.only)
        });
        let (devices, progress) = (setup::for_drawing()?, tools::progress(samples.len()));
        let outcomes = batch::map(samples, |sample| {
            progress.inc(1);
            if is_cg {
                vec![against_cgc(&sample, &devices)]
            } else {
                across_apis(&sample, &devices)
            }
        });
        progress.finish_and_clear();
        Ok(report(outcomes.into_iter().flatten(), arguments.at_least))
    }
}

fn has_ending(sample: &Sample, endings: &[&str]) -> bool {
    sample.path.extension().is_some_and(|own| endings.iter().any(|ending| own == *ending))
}

fn is_cg_fragment(sample: &Sample) -> bool {
    sample.options.language.map_or(has_ending(sample, &["cg"]), |language| language == Language::Cg)
        && sample.options.stage != Some(Stage::Vertex)
}

fn is_ogre(sample: &Sample) -> bool {
    sample
        .options
        .language
        .map_or(has_ending(sample, &["material", "program"]), |language| language == Language::Ogre)
}

/// The file with the folder that it is in.
fn short_name(sample: &Sample) -> String {
    let parts: Vec<_> = sample.path.iter().map(|part| part.to_string_lossy()).collect();
    parts[parts.len().saturating_sub(2)..].join("/")
}

fn edits() -> SceneEdits {
    SceneEdits { size: Some(SIZE), generate: Some(1), ..SceneEdits::default() }
}

fn against_cgc(sample: &Sample, devices: &Devices) -> Outcome {
    let name =
        format!("{} {}", short_name(sample), sample.options.entry.as_deref().unwrap_or("main"));
    let compiled = match cgc::Compiled::of(sample) {
        Ok(compiled) => compiled,
        Err(error) => return Outcome::failed(name, Verdict::NoReference, error),
    };
    let mut options = Options { source: sample.options.clone(), ..Options::default() };
    options.source.stage = Some(Stage::Fragment);
    let sizes = compiled
        .uniform_names()
        .filter(|name| name.ends_with(".video_size") || name.ends_with(".texture_size"));
    let edits = SceneEdits {
        uniforms: sizes.map(|name| (name.into(), SOURCE_SIZE.into())).collect(),
        ..edits()
    };
    let ours = Drawable::of_file(&sample.path, &options, &edits)
        .map_err(anyhow::Error::from)
        .and_then(|drawable| {
            let picture =
                drawable.draw(devices, BackendKind::WgpuWgsl, &AdapterChoice::Auto)?.picture;
            Ok((picture, compiled.frame(&drawable)?))
        });
    match ours {
        Ok((picture, frame)) => {
            match draw_frame(devices, BackendKind::GlOriginal, &AdapterChoice::Auto, &frame) {
                Ok(reference) => judge(name, &picture, reference.picture),
                Err(error) => Outcome::failed(name, Verdict::NoReference, error),
            }
        }
        Err(error) => Outcome::failed(name, Verdict::NotDrawn, error),
    }
}

fn across_apis(sample: &Sample, devices: &Devices) -> Vec<Outcome> {
    let options = Options { source: sample.options.clone(), ..Options::default() };
    let drawables =
        Drawable::open(&Input::named(&sample.path), &options, &edits(), &mut Log::default());
    let compare = |drawable: &Drawable| {
        let name = drawable.name.clone();
        let draw = |backend| {
            drawable.draw(devices, backend, &AdapterChoice::Auto).map(|drawn| drawn.picture)
        };
        match draw(BackendKind::WgpuWgsl).and_then(|wgpu| Ok((wgpu, draw(BackendKind::GlGlsl)?))) {
            Ok((wgpu, gl)) => judge(name, &wgpu, gl),
            Err(error) => Outcome::failed(name, Verdict::NotDrawn, error),
        }
    };
    drawables.iter().map(compare).collect()
}

/// Alpha is left out, since a program that writes three components leaves it undefined.
fn judge(name: String, picture: &RgbaImage, reference: RgbaImage) -> Outcome {
    let first = reference.get_pixel(0, 0).0;
    let is_flat = reference
        .pixels()
        .all(|pixel| (0..3).all(|channel| pixel[channel].abs_diff(first[channel]) <= 2));
    // Every pixel counts, which a bare stage unlike any of them ensures.
    let mut unlike = reference.clone();
    unlike.iter_mut().for_each(|channel| *channel ^= 0x80);
    let reference = shaderport::compare::Reference { picture: reference, has_alpha: false };
    let difference = Difference::between(picture, &reference, &unlike).unwrap_or_default();
    let verdict =
        match (difference.covered > 0 && difference.is_within(Tolerance::DEFAULT), is_flat) {
            (true, false) => Verdict::Agrees,
            (true, true) => Verdict::Flat,
            (false, false) => Verdict::Differs,
            (false, true) => Verdict::FlatAndDiffers,
        };
    let mut detail = difference.to_string();
    if matches!(verdict, Verdict::Differs | Verdict::FlatAndDiffers) {
        detail += &save_pair(&name, picture, &reference.picture)
            .unwrap_or_else(|error| format!("; {error}"));
    }
    Outcome { name, verdict, detail }
}

/// Ours on the left.
fn save_pair(name: &str, ours: &RgbaImage, reference: &RgbaImage) -> Result<String> {
    let mut pair = RgbaImage::new(2 * SIZE[0], SIZE[1]);
    image::imageops::replace(&mut pair, ours, 0, 0);
    image::imageops::replace(&mut pair, reference, SIZE[0].into(), 0);
    pair.pixels_mut().for_each(|pixel| pixel[3] = 255);
    let folder = tools::target("cg");
    let path = folder.join(format!("{}.png", safe_name(name)));
    fs::create_dir_all(folder)
        .and_then(|()| fs::write(&path, encode_png(&pair)))
        .context("cannot save the pictures")?;
    Ok(format!("; see {}", path.display()))
}

fn report(outcomes: impl Iterator<Item = Outcome>, at_least: f64) -> Status {
    let mut counts = BTreeMap::<Verdict, usize>::new();
    for Outcome { name, verdict, detail } in outcomes {
        *counts.entry(verdict).or_default() += 1;
        if !matches!(verdict, Verdict::Agrees | Verdict::Flat) {
            println!("{name}: {}: {detail}", verdict.name());
        }
    }
    counts.iter().for_each(|(verdict, count)| println!("{count:5} {}", verdict.name()));
    let count = |verdict| counts.get(&verdict).copied().unwrap_or(0);
    let judged = count(Verdict::Agrees) + count(Verdict::Differs) + count(Verdict::NotDrawn);
    let share = 100.0 * count(Verdict::Agrees) as f64 / judged.max(1) as f64;
    println!("{share:.1}% of the {judged} that are not known to be flat agree");
    tools::status(share >= at_least)
}
