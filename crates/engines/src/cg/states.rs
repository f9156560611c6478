//! The states of an effect file, under their OpenGL and their Direct3D names. Both ignore case.

use shaderport_ir::{
    Blend, BlendFactor, Compare, Depth, Face, Filter, Polygons, RenderState, SamplerState, Wrap,
};
use shaderport_syntax::ast::{Expr, ExprKind, State};

/// What a sampler does unless told otherwise, as in OGRE.
pub(crate) const DEFAULT_SAMPLER: SamplerState = SamplerState {
    mag: Filter::Linear,
    min: Filter::Linear,
    mip: Some(Filter::Nearest),
    wrap: [Wrap::Repeat; 3],
    anisotropic: false,
};

/// The settings of a `sampler_state` initialiser.
pub(super) fn sampler(value: &Expr) -> Option<SamplerState> {
    let ExprKind::SamplerState(states) = &value.kind else { return None };
    let mut sampler = DEFAULT_SAMPLER;
    for state in states {
        let value = word(&state.value);
        let filter = |word: &str| match word {
            "nearest" | "point" => Filter::Nearest,
            _ => Filter::Linear,
        };
        match state.name.name.to_ascii_lowercase().as_str() {
            "magfilter" => sampler.mag = filter(&value),
            "minfilter" => {
                let (within, between) = value.split_once("mipmap").unzip();
                sampler.min = filter(within.unwrap_or(&value));
                sampler.anisotropic |= value == "anisotropic";
                if !states.iter().any(|other| other.name.name.eq_ignore_ascii_case("mipfilter")) {
                    sampler.mip = between.map(filter);
                }
            }
            "mipfilter" => sampler.mip = (value != "none").then(|| filter(&value)),
            "maxanisotropy" => sampler.anisotropic = value != "1",
            "wraps" | "addressu" => sampler.wrap[0] = wrap(&value),
            "wrapt" | "addressv" => sampler.wrap[1] = wrap(&value),
            "wrapr" | "addressw" => sampler.wrap[2] = wrap(&value),
            _ => {}
        }
    }
    Some(sampler)
}

fn wrap(word: &str) -> Wrap {
    match word {
        "clamp" | "clamptoedge" => Wrap::Clamp,
        "border" | "clamptoborder" => Wrap::Border,
        "mirror" | "mirroredrepeat" => Wrap::Mirror,
        _ => Wrap::Repeat,
    }
}

/// A pass's state, starting from OpenGL's defaults.
pub(super) struct PassStates {
    blends: bool,
    factors: [BlendFactor; 2],
    tests_depth: bool,
    depth: Depth,
    culls: bool,
    culled: Face,
    polygons: Polygons,
}

impl Default for PassStates {
    fn default() -> Self {
        Self {
            blends: false,
            factors: [BlendFactor::One, BlendFactor::Zero],
            tests_depth: false,
            depth: Depth { compare: Compare::Less, write: true },
            culls: false,
            culled: Face::Back,
            polygons: Polygons::Fill,
        }
    }
}

impl PassStates {
    /// `None` for a state or a value that is not known.
    pub(super) fn set(&mut self, state: &State) -> Option<()> {
        let value = word(&state.value);
        let flag = || match value.as_str() {
            "true" | "1" => Some(true),
            "false" | "0" => Some(false),
            _ => None,
        };
        match state.name.name.to_ascii_lowercase().as_str() {
            "blendenable" | "alphablendenable" => self.blends = flag()?,
            "srcblend" => self.factors[0] = factor(&value)?,
            "destblend" => self.factors[1] = factor(&value)?,
            "blendfunc" => {
                let (ExprKind::Call(_, pair) | ExprKind::List(pair)) = &state.value.kind else {
                    return None;
                };
                self.factors = [factor(&word(pair.first()?))?, factor(&word(pair.get(1)?))?];
            }
            "depthtestenable" | "zenable" => self.tests_depth = flag()?,
            "depthmask" | "zwriteenable" => self.depth.write = flag()?,
            "depthfunc" | "zfunc" => self.depth.compare = compare(&value)?,
            "cullfaceenable" => self.culls = flag()?,
            "cullface" if value == "front" => self.culled = Face::Front,
            "cullface" if value == "back" => self.culled = Face::Back,
            "cullmode" => {
                self.culls = value != "none";
                self.culled = if value == "ccw" { Face::Front } else { Face::Back };
            }
            "fillmode" if value == "wireframe" => self.polygons = Polygons::Lines,
            "fillmode" if value == "solid" => self.polygons = Polygons::Fill,
            // Any other feature is off already.
            other if other.ends_with("enable") && flag() == Some(false) => {}
            _ => return None,
        }
        Some(())
    }

    pub(super) fn render_state(&self) -> RenderState {
        RenderState {
            blend: self.blends.then(|| Blend::adding(self.factors[0], self.factors[1])),
            cull: self.culls.then_some(self.culled),
            depth: self.tests_depth.then_some(self.depth),
            polygons: self.polygons,
            ..RenderState::default()
        }
    }
}

/// A name, number or truth value in lower case; empty for anything else.
fn word(value: &Expr) -> String {
    match &value.kind {
        ExprKind::Name(name) | ExprKind::Int { spelling: name, .. } => name.to_ascii_lowercase(),
        ExprKind::Bool(truth) => truth.to_string(),
        ExprKind::Parenthesized(inner) => word(inner),
        _ => String::new(),
    }
}

fn factor(word: &str) -> Option<BlendFactor> {
    Some(match word.replace("inv", "oneminus").replace("dest", "dst").as_str() {
        "zero" => BlendFactor::Zero,
        "one" => BlendFactor::One,
        "srccolor" => BlendFactor::Source,
        "oneminussrccolor" => BlendFactor::OneMinusSource,
        "srcalpha" => BlendFactor::SourceAlpha,
        "oneminussrcalpha" => BlendFactor::OneMinusSourceAlpha,
        "dstcolor" => BlendFactor::Destination,
        "oneminusdstcolor" => BlendFactor::OneMinusDestination,
        "dstalpha" => BlendFactor::DestinationAlpha,
        "oneminusdstalpha" => BlendFactor::OneMinusDestinationAlpha,
        _ => return None,
    })
}

fn compare(word: &str) -> Option<Compare> {
    Some(match word {
        "never" => Compare::Never,
        "less" => Compare::Less,
        "equal" => Compare::Equal,
        "lequal" | "lessequal" => Compare::LessEqual,
        "greater" => Compare::Greater,
        "notequal" => Compare::NotEqual,
        "gequal" | "greaterequal" => Compare::GreaterEqual,
        "always" => Compare::Always,
        _ => return None,
    })
}
