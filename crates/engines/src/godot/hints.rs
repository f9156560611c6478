//! The hints after a uniform's name: what they mean, and where Godot allows them.

use shaderport_ir::{Filter, Range, SamplerState, Type, Wrap};
use shaderport_source::{Diagnostic, Span};
use shaderport_syntax::ast::{self, Annotation, ExprKind};

use super::kind::{Kind, Version};
use super::modes::Header;
use super::spelling;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Hint {
    Color,
    Unconverted,
    Range,
    Choices,
    InstanceIndex,
    Content(Content),
    /// Godot 3's colour texture.
    Albedo([u8; 4]),
    Filter(Filtering),
    Wrap(Wrap),
}

/// What a sampler reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Content {
    /// The material's picture, or else this colour.
    Picture([u8; 4]),
    Screen,
    Depth,
    NormalRoughness,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Filtering {
    Plain(Filter),
    Mipmap(Filter),
    Anisotropic(Filter),
}

pub(super) const WHITE: [u8; 4] = [255; 4];
pub(super) const FLAT_NORMAL: [u8; 4] = [128, 128, 255, 255];
pub(super) const BLACK: [u8; 4] = [0, 0, 0, 255];

const fn unbound(color: [u8; 4]) -> Hint {
    Hint::Content(Content::Picture(color))
}

const GODOT_4: &[(&str, Hint)] = &[
    ("source_color", Hint::Color),
    ("color_conversion_disabled", Hint::Unconverted),
    ("hint_range", Hint::Range),
    ("hint_enum", Hint::Choices),
    ("instance_index", Hint::InstanceIndex),
    ("hint_default_white", unbound(WHITE)),
    ("hint_default_black", unbound(BLACK)),
    ("hint_default_transparent", unbound([0; 4])),
    ("hint_normal", unbound(FLAT_NORMAL)),
    ("hint_anisotropy", unbound([255, 128, 255, 255])),
    ("hint_roughness_r", unbound(WHITE)),
    ("hint_roughness_g", unbound(WHITE)),
    ("hint_roughness_b", unbound(WHITE)),
    ("hint_roughness_a", unbound(WHITE)),
    ("hint_roughness_gray", unbound(WHITE)),
    ("hint_roughness_normal", unbound(FLAT_NORMAL)),
    ("hint_screen_texture", Hint::Content(Content::Screen)),
    ("hint_depth_texture", Hint::Content(Content::Depth)),
    ("hint_normal_roughness_texture", Hint::Content(Content::NormalRoughness)),
    ("filter_nearest", Hint::Filter(Filtering::Plain(Filter::Nearest))),
    ("filter_linear", Hint::Filter(Filtering::Plain(Filter::Linear))),
    ("filter_nearest_mipmap", Hint::Filter(Filtering::Mipmap(Filter::Nearest))),
    ("filter_linear_mipmap", Hint::Filter(Filtering::Mipmap(Filter::Linear))),
    ("filter_nearest_mipmap_anisotropic", Hint::Filter(Filtering::Anisotropic(Filter::Nearest))),
    ("filter_linear_mipmap_anisotropic", Hint::Filter(Filtering::Anisotropic(Filter::Linear))),
    ("repeat_enable", Hint::Wrap(Wrap::Repeat)),
    ("repeat_disable", Hint::Wrap(Wrap::Clamp)),
];

const GODOT_3: &[(&str, Hint)] = &[
    ("hint_color", Hint::Color),
    ("hint_range", Hint::Range),
    ("hint_albedo", Hint::Albedo(WHITE)),
    ("hint_black_albedo", Hint::Albedo(BLACK)),
    ("hint_white", unbound(WHITE)),
    ("hint_black", unbound(BLACK)),
    ("hint_transparent", unbound([0; 4])),
    ("hint_normal", unbound(FLAT_NORMAL)),
    ("hint_aniso", unbound([255, 128, 0, 255])),
];

const MAX_INSTANCE_INDEX: f64 = 15.0;

/// The uniform that hints are read for.
#[derive(Clone, Copy)]
pub(super) struct Subject {
    /// Of an element, if it is an array.
    pub ty: Type,
    pub is_array: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Hinted {
    pub is_color: bool,
    /// A colour that is not decoded from sRGB.
    pub is_unconverted: bool,
    pub range: Option<Range>,
    pub choices: Option<Vec<(String, i32)>>,
    pub content: Option<Content>,
    pub filtering: Option<Filtering>,
    pub wrap: Option<Wrap>,
    has_index: bool,
}

impl Hinted {
    /// `numbers` are the values of the hint's numeric arguments.
    pub(super) fn add(
        &mut self,
        annotation: &Annotation,
        subject: Subject,
        header: &Header,
        numbers: &[f64],
    ) -> Result<(), Diagnostic> {
        use std::mem::replace;
        let Annotation { name: ast::Ident { name, span }, arguments } = annotation;
        let table = header.version.pick(GODOT_3, GODOT_4);
        let Some(&(_, hint)) = table.iter().find(|(known, _)| known == name) else {
            let help = spelling::help(name, header.version, table.iter().map(|(known, _)| *known));
            let message = format!("{} has no hint `{name}`", header.version.name());
            return Err(Diagnostic { help, ..Diagnostic::error(*span, message) });
        };
        let refuse = |why: &str| Err(Diagnostic::error(*span, format!("`{name}` {why}")));
        if let Some(why) = misfit(hint, subject, header) {
            return refuse(why);
        }
        let repeats = match hint {
            Hint::Range => {
                self.range.replace(range(annotation, numbers)?).is_some() || self.choices.is_some()
            }
            Hint::Choices => {
                self.choices.replace(choices(annotation)?).is_some() || self.range.is_some()
            }
            Hint::InstanceIndex => match numbers {
                [0.0..=MAX_INSTANCE_INDEX] => replace(&mut self.has_index, true),
                _ => return refuse("takes one integer from 0 to 15"),
            },
            _ if !arguments.is_empty() => return refuse("takes no arguments"),
            Hint::Unconverted if !self.is_color => return refuse("must follow `source_color`"),
            Hint::Unconverted => replace(&mut self.is_unconverted, true),
            Hint::Color => replace(&mut self.is_color, true),
            Hint::Albedo(color) => {
                self.is_color = true;
                self.content.replace(Content::Picture(color)).is_some()
            }
            Hint::Content(content) => self.content.replace(content).is_some(),
            Hint::Filter(filtering) => self.filtering.replace(filtering).is_some(),
            Hint::Wrap(wrap) => self.wrap.replace(wrap).is_some(),
        };
        if repeats { refuse("repeats or contradicts an earlier hint") } else { Ok(()) }
    }

    /// Godot 3 keeps filter and wrap with the picture, so there this is only a default.
    pub(super) fn sampler(&self, header: &Header) -> SamplerState {
        let (filtering, wrap) = match (header.version, header.kind) {
            (Version::Godot4, Kind::Canvas) => (Filtering::Plain(Filter::Linear), Wrap::Clamp),
            (_, Kind::Fog) => (Filtering::Mipmap(Filter::Linear), Wrap::Clamp),
            _ => (Filtering::Mipmap(Filter::Linear), Wrap::Repeat),
        };
        self.filtering.unwrap_or(filtering).sampler(self.wrap.unwrap_or(wrap))
    }
}

impl Filtering {
    pub(super) fn sampler(self, wrap: Wrap) -> SamplerState {
        let (Self::Plain(filter) | Self::Mipmap(filter) | Self::Anisotropic(filter)) = self;
        SamplerState {
            mag: filter,
            min: filter,
            mip: (self != Self::Plain(filter)).then_some(Filter::Linear),
            wrap: [wrap; 3],
            anisotropic: self == Self::Anisotropic(filter),
        }
    }
}

/// Why the hint does not suit the uniform.
fn misfit(hint: Hint, subject: Subject, header: &Header) -> Option<&'static str> {
    let Subject { ty, is_array } = subject;
    let is_old = header.version == Version::Godot3;
    let is_color = ty == Type::VEC3 || ty == Type::VEC4;
    let suits_arrays =
        matches!(hint, Hint::Color | Hint::Unconverted | Hint::Filter(_) | Hint::Wrap(_));
    Some(match hint {
        _ if is_array && !suits_arrays => "is not for arrays",
        Hint::Color if is_old && ty != Type::VEC4 => "is for a `vec4`",
        Hint::Color if !is_color && !ty.is_opaque() => "is for a `vec3`, a `vec4` or a sampler",
        Hint::Unconverted if !is_color => "is for a `vec3` or a `vec4`",
        Hint::Range if ty != Type::FLOAT && ty != Type::INT => "is for a `float` or an `int`",
        Hint::Choices if ty != Type::INT => "is for an `int`",
        Hint::Content(_) | Hint::Albedo(_) | Hint::Filter(_) | Hint::Wrap(_) if !ty.is_opaque() => {
            "is for a sampler"
        }
        Hint::Content(Content::Depth | Content::NormalRoughness)
            if header.kind != Kind::Spatial =>
        {
            "is for spatial shaders"
        }
        _ => return None,
    })
}

fn range(hint: &Annotation, numbers: &[f64]) -> Result<Range, Diagnostic> {
    match numbers.iter().map(|number| *number as f32).collect::<Vec<_>>()[..] {
        [min, max] => Ok(Range { min, max, step: None }),
        [min, max, step] => Ok(Range { min, max, step: Some(step) }),
        _ => Err(Diagnostic::error(
            hint.name.span,
            "`hint_range` takes a minimum, a maximum and perhaps a step",
        )),
    }
}

/// A label counts on from the one before, unless it ends in `:VALUE`.
fn choices(hint: &Annotation) -> Result<Vec<(String, i32)>, Diagnostic> {
    let needs_labels = |span: Span| Diagnostic::error(span, "`hint_enum` takes labels in quotes");
    let mut choices: Vec<(String, i32)> = Vec::new();
    for argument in &hint.arguments {
        let ExprKind::String(text) = &argument.kind else {
            return Err(needs_labels(argument.span));
        };
        let next = choices.last().map_or(0, |(_, value)| value.wrapping_add(1));
        let stated =
            text.rsplit_once(':').and_then(|(label, n)| Some((label, n.trim().parse().ok()?)));
        let (label, value) = stated.unwrap_or((text, next));
        choices.push((label.to_owned(), value));
    }
    if choices.is_empty() { Err(needs_labels(hint.name.span)) } else { Ok(choices) }
}
