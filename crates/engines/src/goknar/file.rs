//! The keys of a `NAME.goknar.toml`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::Deserialize;
use shaderport_ir::{Filter, SamplerState, TextureFeed, Wrap};
use shaderport_source::{Failed, Span};
use toml::{Spanned, Value};

use crate::job::Job;

const FORMAT_VERSION: u32 = 1;
/// With the other uniforms, this many matrices fit the 256 vectors that GLSL ES 3.00 promises.
const MAX_BONES: u32 = 60;
/// WebGPU's default limit, less the shadow maps.
const MAX_TEXTURES: usize = 15;

/// A snippet, with where its TOML string lies.
pub(super) type Text = Spanned<String>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Material {
    format: Option<Spanned<u32>>,
    pub blend: BlendModel,
    pub two_sided: bool,
    pub base_color: Option<Spanned<Vec<f32>>>,
    #[serde(alias = "emmisive_color")]
    pub emissive_color: [f32; 3],
    pub specular: [f32; 3],
    pub phong_exponent: Option<f32>,
    pub translucency: f32,
    bone_count: Option<Spanned<u32>>,
    textures: BTreeMap<Spanned<String>, Texture>,
    pub vertex: StageText,
    pub fragment: StageText,
    pub slots: Slots,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum BlendModel {
    #[default]
    Opaque,
    Masked,
    Transparent,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct StageText {
    pub functions: Texts,
    pub uniforms: Texts,
}

/// One string or a list of them.
#[derive(Default)]
pub(super) struct Texts(Option<Spanned<OneOrList>>);

enum OneOrList {
    One,
    List(Vec<Text>),
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Slots {
    pub vertex_position_offset: Slot,
    pub uv: Slot,
    pub vertex_normal: Slot,
    pub base_color: Slot,
    #[serde(alias = "emmisive_color")]
    pub emissive_color: Slot,
    pub fragment_normal: Slot,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Slot {
    pub calculation: Option<Text>,
    pub result: Option<Text>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(try_from = "Value")]
pub(super) struct Texture {
    pub usage: Usage,
    pub feed: TextureFeed,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Usage {
    #[default]
    None,
    Diffuse,
    #[serde(alias = "emmisive")]
    Emissive,
    Normal,
    AmbientOcclusion,
    Metallic,
    Specular,
    Roughness,
    Height,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct TextureKeys {
    path: Option<PathBuf>,
    color: Option<Vec<f32>>,
    filter: Option<Filter>,
    wrap: Option<Value>,
    mipmaps: bool,
    usage: Usage,
}

pub(super) fn read(job: &mut Job) -> Result<Material, Failed> {
    let (text, file) = (job.text(), job.file);
    let newer =
        format!("this material needs a newer shaderport: it reads formats up to {FORMAT_VERSION}");
    let material: Material = toml::from_str(&text).map_err(|error| {
        let format =
            text.parse::<toml::Table>().ok().and_then(|table| table.get("format")?.as_integer());
        let is_newer = format > Some(FORMAT_VERSION.into());
        let message = if is_newer { &newer } else { error.message() };
        job.diagnostics.error(Span::new(file, error.span().unwrap_or(0..0)), message)
    })?;
    let mut refuse =
        |bytes, message: String| _ = job.diagnostics.error(Span::new(file, bytes), message);
    if let Some(format) =
        material.format.as_ref().filter(|format| *format.get_ref() > FORMAT_VERSION)
    {
        refuse(format.span(), newer);
    }
    if let Some(color) =
        material.base_color.as_ref().filter(|color| rgba(color.get_ref()).is_none())
    {
        refuse(color.span(), "a colour has 3 or 4 numbers".into());
    }
    if let Some(count) = material.bone_count.as_ref().filter(|count| *count.get_ref() > MAX_BONES) {
        refuse(count.span(), format!("this is over the limit of {MAX_BONES} bones"));
    }
    for (position, (name, _)) in material.textures().into_iter().enumerate() {
        if position == MAX_TEXTURES {
            refuse(name.span(), format!("this is over the limit of {MAX_TEXTURES} textures"));
        } else if !is_identifier(name.get_ref()) {
            refuse(
                name.span(),
                "a texture's name must be a GLSL name, since snippets use it".into(),
            );
        }
    }
    let folder = job.path.parent().unwrap_or(job.path);
    for (name, texture) in &material.textures {
        if let Some(path) = &texture.feed.file {
            _ = job.check_reachable(&folder.join(path), Span::new(file, name.span()));
        }
    }
    job.diagnostics.status().map(|()| material)
}

impl Material {
    pub(super) fn bone_count(&self) -> u32 {
        self.bone_count.as_ref().map_or(0, |count| *count.get_ref())
    }

    pub(super) fn base_color(&self) -> [f32; 4] {
        self.base_color.as_ref().and_then(|color| rgba(color.get_ref())).unwrap_or_default()
    }

    /// In the file's order.
    pub(super) fn textures(&self) -> Vec<(&Spanned<String>, &Texture)> {
        let mut textures: Vec<_> = self.textures.iter().collect();
        textures.sort_by_key(|(name, _)| name.span().start);
        textures
    }
}

impl Texts {
    /// Where each string lies.
    pub(super) fn spans(&self) -> Vec<std::ops::Range<usize>> {
        let spans = self.0.iter().flat_map(|given| match given.get_ref() {
            OneOrList::One => vec![given.span()],
            OneOrList::List(texts) => texts.iter().map(Spanned::span).collect(),
        });
        spans.collect()
    }
}

impl<'de> Deserialize<'de> for Texts {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Spanned::deserialize(deserializer).map(|given| Self(Some(given)))
    }
}

/// By hand, since an untagged enum would lose the spans of a list's strings.
impl<'de> Deserialize<'de> for OneOrList {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor;

        impl<'de> serde::de::Visitor<'de> for Visitor {
            type Value = OneOrList;

            fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
                formatter.write_str("a string or a list of strings")
            }

            fn visit_str<E>(self, _: &str) -> Result<OneOrList, E> {
                Ok(OneOrList::One)
            }

            fn visit_seq<A: serde::de::SeqAccess<'de>>(
                self,
                list: A,
            ) -> Result<OneOrList, A::Error> {
                Vec::deserialize(serde::de::value::SeqAccessDeserializer::new(list))
                    .map(OneOrList::List)
            }
        }

        deserializer.deserialize_any(Visitor)
    }
}

impl TryFrom<Value> for Texture {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let message = |error: toml::de::Error| error.message().to_owned();
        let keys = match value {
            Value::String(path) => {
                TextureKeys { path: Some(path.into()), ..TextureKeys::default() }
            }
            Value::Boolean(false) => {
                TextureKeys { color: Some(vec![0.0; 3]), ..TextureKeys::default() }
            }
            table @ Value::Table(_) => table.try_into().map_err(message)?,
            _ => return Err("a texture is a path, a table, or false".into()),
        };
        let axes: Vec<Wrap> = match keys.wrap {
            Some(list @ Value::Array(_)) => list.try_into().map_err(message)?,
            Some(word) => vec![word.try_into().map_err(message)?],
            None => vec![Wrap::Repeat],
        };
        let last =
            *axes.last().filter(|_| axes.len() <= 3).ok_or("`wrap` is one word, or one an axis")?;
        let filter = keys.filter.unwrap_or(Filter::Linear);
        let sampler = SamplerState {
            mag: filter,
            min: filter,
            mip: keys.mipmaps.then_some(Filter::Linear),
            wrap: std::array::from_fn(|axis| axes.get(axis).copied().unwrap_or(last)),
            anisotropic: false,
        };
        let unbound = keys
            .color
            .map(|color| rgba(&color).ok_or("a colour has 3 or 4 numbers"))
            .transpose()?;
        Ok(Self {
            usage: keys.usage,
            feed: TextureFeed { sampler, unbound, file: keys.path, ..TextureFeed::default() },
        })
    }
}

fn rgba(color: &[f32]) -> Option<[f32; 4]> {
    match *color {
        [r, g, b] => Some([r, g, b, 1.0]),
        [r, g, b, a] => Some([r, g, b, a]),
        _ => None,
    }
}

fn is_identifier(name: &str) -> bool {
    name.starts_with(|first: char| !first.is_ascii_digit())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}
