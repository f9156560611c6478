//! The values that a fragment shader computes at one pixel, and where two backends part.

mod explain;
mod instrument;

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use shaderport_frame::{AdapterChoice, BackendKind, BufferId, Step};
use shaderport_ir::{Role, Scalar};
use shaderport_source::{SourceMap, Span};

pub use self::explain::{Cause, Explanation, Side, explain};
use self::instrument::{BUFFER_NAME, MAX_FRAGMENTS, MAX_RECORDS, RECORD_WORDS, REGION_WORDS};
use super::Devices;
use crate::Error;
use crate::draw::Drawable;

/// What happened at one pixel.
#[derive(Clone, Debug)]
pub struct Trace {
    /// Each fragment that was shaded there, hidden ones too: by pass, and then near to far.
    pub fragments: Vec<Fragment>,
    /// The pixel, as the instrumented shaders drew it.
    pub color: [u8; 4],
}

#[derive(Clone, Debug)]
pub struct Fragment {
    /// In the order they were computed. The first is the fragment's depth.
    pub values: Vec<Value>,
    /// Whether the shader went on past the last value that there was room for.
    pub cut_short: bool,
}

/// One scalar or vector, as it was at one moment.
#[derive(Clone, Debug)]
pub struct Value {
    pub site: Arc<Site>,
    /// The site's place among all the sites of its scene.
    number: u32,
    bits: [u32; 4],
}

/// A place in the source where a value is recorded.
#[derive(Clone, Debug)]
pub struct Site {
    /// A variable, a condition, or a function's result.
    pub name: String,
    /// The file and line, unless the code is an engine's.
    pub line: Option<(PathBuf, usize)>,
    pub origin: Origin,
    scalar: Scalar,
    width: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The rasteriser.
    Fragment,
    /// The vertex stage, and interpolation.
    Varying,
    Assignment,
}

/// Draws a variant of the scene whose fragment shaders record their values at `pixel`.
pub fn trace(
    drawable: &Drawable,
    devices: &Devices,
    (backend, adapter): (BackendKind, &AdapterChoice),
    pixel @ [x, y]: [u32; 2],
) -> Result<Trace, Error> {
    let [width, height] = drawable.scene.size;
    if x >= width || y >= height {
        return Err(Error::Call(format!(
            "the pixel {x},{y} is outside the {width}x{height} picture"
        )));
    }
    if backend == BackendKind::GlOriginal {
        return Err(Error::Call("gl-original draws the text untouched, so it has no trace".into()));
    }
    let (mut drawable, mut sites) = (drawable.clone(), Vec::new());
    for effect in &mut drawable.effects {
        for pass in effect.passes.iter_mut().filter(|pass| draws_the_picture(pass.role)) {
            instrument::instrument(&mut pass.program, &effect.sources, (pixel, height), &mut sites);
        }
    }
    let mut frame = drawable.frame(backend)?.frame;
    frame.steps.retain(|step| !matches!(step, Step::ReadBuffer(_)));
    if let Some(index) = frame.buffers.iter().position(|buffer| buffer.label == BUFFER_NAME) {
        frame.buffers[index].data = vec![0; 4 * (1 + MAX_FRAGMENTS * REGION_WORDS) as usize].into();
        frame.steps.push(Step::ReadBuffer(BufferId(index)));
    }
    let (_, output) = devices.draw(backend, adapter, &frame)?;
    let start = 4 * (y * width + x) as usize;
    let color =
        output.pictures.first().and_then(|it| it.rgba8().get(start..)?.first_chunk().copied());
    let sites: Vec<_> = sites.into_iter().map(Arc::new).collect();
    let fragments = output.buffers.first().map_or_else(Vec::new, |bytes| decode(bytes, &sites));
    Ok(Trace { fragments, color: color.unwrap_or_default() })
}

/// Other passes have targets of their own, in which the pixel means nothing.
fn draws_the_picture(role: Role) -> bool {
    matches!(role, Role::Color | Role::GeometryBuffer | Role::DeferredLighting)
}

fn decode(bytes: &[u8], sites: &[Arc<Site>]) -> Vec<Fragment> {
    let regions = bytes.as_chunks::<4>().0[1..].chunks(REGION_WORDS as usize);
    let fragments = regions.map(|region| {
        let records = region.as_chunks::<{ RECORD_WORDS as usize }>().0.iter();
        let values = records.map_while(|record| {
            let [number, bits @ ..] = record.map(u32::from_le_bytes);
            let site = Arc::clone(sites.get(number.checked_sub(1)? as usize)?);
            Some(Value { site, number, bits })
        });
        let values: Vec<_> = values.collect();
        Fragment { cut_short: values.len() == MAX_RECORDS as usize, values }
    });
    let mut fragments: Vec<_> = fragments.filter(|it| !it.values.is_empty()).collect();
    // The order in which they ran is the driver's own.
    fragments.sort_by(|a, b| {
        let (a, b) = (&a.values[0], &b.values[0]);
        a.number
            .cmp(&b.number)
            .then(f32::from_bits(a.bits[0]).total_cmp(&f32::from_bits(b.bits[0])))
    });
    fragments
}

impl Site {
    fn new(
        name: String,
        span: Span,
        sources: &SourceMap,
        origin: Origin,
        (scalar, width): (Scalar, u8),
    ) -> Self {
        let location = sources.location(span).filter(|_| span.is_users());
        let line = location.map(|location| (location.path.to_owned(), location.line));
        Self { name, line, origin, scalar, width }
    }

    /// `water.frag:12`, or words that say the code is not the user's.
    pub fn place(&self) -> String {
        match (&self.line, self.origin) {
            (Some((path, line)), _) => format!("{}:{line}", path.display()),
            (None, Origin::Assignment) => "the engine's code".to_owned(),
            (None, _) => "input".to_owned(),
        }
    }
}

impl Value {
    pub fn components(&self) -> impl Iterator<Item = f64> {
        self.bits[..self.site.width.into()].iter().map(|&bits| match self.site.scalar {
            Scalar::Float => f32::from_bits(bits).into(),
            Scalar::Int => (bits as i32).into(),
            Scalar::Uint | Scalar::Bool => bits.into(),
        })
    }
}

/// Floats have as many digits as tell them from their neighbours.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = self.components().map(|number| match self.site.scalar {
            Scalar::Float => format!("{:?}", number as f32),
            Scalar::Bool => (number != 0.0).to_string(),
            Scalar::Int | Scalar::Uint => number.to_string(),
        });
        let shown = shown.collect::<Vec<_>>().join(", ");
        if self.site.width == 1 { f.write_str(&shown) } else { write!(f, "({shown})") }
    }
}

/// The user's values and the stage's inputs, a line each.
impl fmt::Display for Trace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, fragment) in (1..).zip(&self.fragments) {
            writeln!(f, "fragment {index} of {}:", self.fragments.len())?;
            let shown = |value: &&Value| {
                value.site.line.is_some() || value.site.origin != Origin::Assignment
            };
            let values = || fragment.values.iter().filter(shown);
            let width = values().map(|value| value.site.place().len()).max().unwrap_or(0);
            for value in values() {
                writeln!(f, "  {:width$}  {} = {value}", value.site.place(), value.site.name)?;
            }
            if fragment.cut_short {
                writeln!(f, "  (only the first {MAX_RECORDS} values are recorded)")?;
            }
        }
        if self.fragments.is_empty() {
            writeln!(f, "the shader does not run at this pixel")?;
        }
        let [r, g, b, a] = self.color;
        writeln!(f, "the pixel is {r}, {g}, {b}, {a}")
    }
}
