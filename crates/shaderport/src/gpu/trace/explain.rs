//! Finds the first value in which two traces of one pixel differ.

use std::fmt;

use shaderport_frame::{AdapterChoice, BackendKind};
use shaderport_ir::Scalar;

use super::{Fragment, Origin, Trace, Value, trace};
use crate::Error;
use crate::draw::Drawable;
use crate::gpu::Devices;

/// Floats nearer than this, relative to the larger of them and 1, are put down to rounding.
const ROUNDING: f64 = 1.0 / 512.0;
/// Colours this near, in 8-bit steps, are the same.
const SAME_COLOR: u8 = 2;

/// One of the two draws to be told apart.
#[derive(Clone)]
pub struct Side<'a> {
    /// What the explanation calls it.
    pub label: String,
    pub drawable: &'a Drawable,
    pub backend: BackendKind,
    pub adapter: &'a AdapterChoice,
}

#[derive(Clone, Debug)]
pub struct Explanation {
    pub pixel: [u32; 2],
    pub labels: [String; 2],
    pub cause: Cause,
}

#[derive(Clone, Debug)]
pub enum Cause {
    /// The first values that differ by more than rounding, and any earlier that differ at all.
    Value { values: [Value; 2], rounding: Option<[Value; 2]> },
    /// All is alike up to this value, after which they run different code.
    Branch(Value),
    /// The pixel gets this many fragments on each side.
    Coverage([usize; 2]),
    /// The shaders compute the same, and yet the pixel differs.
    AfterShading,
    /// The shaders are alike as far as they were recorded.
    BeyondTheRecord,
    /// The instrumented shaders draw the same pixel.
    Vanished,
}

/// Says why two draws of one source differ at a pixel.
pub fn explain(devices: &Devices, sides: [Side; 2], pixel: [u32; 2]) -> Result<Explanation, Error> {
    let [first, second] = sides
        .each_ref()
        .map(|side| trace(side.drawable, devices, (side.backend, side.adapter), pixel));
    let cause = cause(&first?, &second?);
    Ok(Explanation { pixel, labels: sides.map(|side| side.label), cause })
}

fn cause(first: &Trace, second: &Trace) -> Cause {
    let counts = [first, second].map(|trace| trace.fragments.len());
    if first.color.iter().zip(second.color).all(|(a, b)| a.abs_diff(b) <= SAME_COLOR) {
        return Cause::Vanished;
    }
    if counts[0] != counts[1] {
        return Cause::Coverage(counts);
    }
    let mut pairs = first.fragments.iter().zip(&second.fragments);
    pairs.find_map(|(first, second)| parting(first, second)).unwrap_or_else(|| {
        let cut_short = first.fragments.iter().any(|fragment| fragment.cut_short);
        if cut_short { Cause::BeyondTheRecord } else { Cause::AfterShading }
    })
}

fn parting(first: &Fragment, second: &Fragment) -> Option<Cause> {
    let mut rounding = None;
    let mut last = &first.values[0];
    for (a, b) in first.values.iter().zip(&second.values) {
        if a.number != b.number {
            return Some(Cause::Branch(last.clone()));
        }
        let apart = distance(a, b);
        if apart > ROUNDING {
            return Some(Cause::Value { values: [a.clone(), b.clone()], rounding });
        }
        if apart > 0.0 && rounding.is_none() && a.site.origin != Origin::Fragment {
            rounding = Some([a.clone(), b.clone()]);
        }
        last = a;
    }
    (first.values.len() != second.values.len()).then(|| Cause::Branch(last.clone()))
}

/// The largest relative difference of any component. Whole numbers are equal or infinitely far apart.
fn distance(first: &Value, second: &Value) -> f64 {
    let apart = first.components().zip(second.components()).map(|(a, b)| {
        let relative = (a - b).abs() / a.abs().max(b.abs()).max(1.0);
        match first.site.scalar {
            _ if a == b || (a.is_nan() && b.is_nan()) => 0.0,
            Scalar::Float if relative.is_finite() => relative,
            _ => f64::INFINITY,
        }
    });
    apart.fold(0.0, f64::max)
}

impl Explanation {
    fn write_values(&self, f: &mut fmt::Formatter<'_>, [a, b]: &[Value; 2]) -> fmt::Result {
        let ([first, second], site) = (&self.labels, &a.site);
        write!(f, "{}: `{}` is {a} on {first} and {b} on {second}", site.place(), site.name)
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([x, y], [first, second]) = (self.pixel, &self.labels);
        write!(f, "at {x},{y}, ")?;
        match &self.cause {
            Cause::Value { values, rounding } => {
                self.write_values(f, values)?;
                if values[0].site.origin != Origin::Assignment {
                    f.write_str(", as it comes from the vertex stage")?;
                }
                rounding.iter().try_for_each(|values| {
                    f.write_str("\n  rounding first differs at ")?;
                    self.write_values(f, values)
                })
            }
            Cause::Branch(last) => {
                let (place, name) = (last.site.place(), &last.site.name);
                write!(f, "{place}: {first} and {second} branch apart after `{name}` = {last}")
            }
            Cause::Coverage([a, b]) => write!(
                f,
                "the number of fragments is {a} on {first} and {b} on {second}: the pixel lies on \
                 an edge, or the vertices differ"
            ),
            Cause::AfterShading => write!(
                f,
                "{first} and {second} compute the same values, so they differ in the depth test or \
                 in blending"
            ),
            Cause::BeyondTheRecord => {
                write!(f, "{first} and {second} agree in as many values as can be recorded")
            }
            Cause::Vanished => write!(
                f,
                "{first} and {second} agree once their values are recorded, so the difference is in \
                 how the driver optimises the shader"
            ),
        }
    }
}
