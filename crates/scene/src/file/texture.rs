//! An entry of `[textures]`.

use std::path::PathBuf;
use std::sync::Arc;

use serde::Deserialize;
use shaderport_ir::{Filter, SamplerState, Wrap};
use toml::Value;

use crate::{Color, Image};

/// What a sampler reads. `None` keeps what the shader or material asks for.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(try_from = "Value")]
pub struct TextureSetting {
    pub source: TextureSource,
    pub filter: Option<Filter>,
    pub wrap: Option<[Wrap; 3]>,
    pub mipmaps: Option<bool>,
    /// Puts the picture's last row at v = 0.
    pub flip: Option<bool>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum TextureSource {
    /// What it would be without this entry.
    #[default]
    Default,
    Unbound,
    /// One picture, or one for each face, layer or slice.
    Files(Vec<PathBuf>),
    /// A plain colour, or from a program that makes its own.
    Data(Arc<Image>),
}

impl From<TextureSource> for TextureSetting {
    fn from(source: TextureSource) -> Self {
        Self { source, ..Self::default() }
    }
}

impl From<PathBuf> for TextureSetting {
    fn from(path: PathBuf) -> Self {
        TextureSource::Files(vec![path]).into()
    }
}

impl TextureSetting {
    pub(crate) fn apply(&self, mut sampler: SamplerState) -> SamplerState {
        if let Some(filter) = self.filter {
            (sampler.mag, sampler.min) = (filter, filter);
        }
        sampler.wrap = self.wrap.unwrap_or(sampler.wrap);
        sampler.mip = match self.mipmaps {
            Some(true) => sampler.mip.or(Some(Filter::Linear)),
            Some(false) => None,
            None => sampler.mip,
        };
        sampler
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Keys {
    path: Option<Value>,
    color: Option<Color>,
    filter: Option<Filter>,
    wrap: Option<Value>,
    mipmaps: Option<bool>,
    flip: Option<bool>,
}

impl TryFrom<Value> for TextureSetting {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        match value {
            Value::Boolean(false) => Ok(TextureSource::Unbound.into()),
            Value::String(_) | Value::Array(_) => Ok(TextureSource::Files(list(value)?).into()),
            Value::Table(_) => {
                let keys: Keys = read(value)?;
                let source = match (keys.path, keys.color) {
                    (Some(paths), None) => TextureSource::Files(list(paths)?),
                    (None, Some(color)) => TextureSource::Data(Image::plain(color.0).into()),
                    (None, None) => TextureSource::Default,
                    (Some(_), Some(_)) => return Err("give `path` or `color`, not both".into()),
                };
                let wrap = keys.wrap.map(list::<Wrap>).transpose()?;
                let wrap = wrap.map(|axes| [0, 1, 2].map(|axis| axes[axis.min(axes.len() - 1)]));
                Ok(Self {
                    source,
                    filter: keys.filter,
                    wrap,
                    mipmaps: keys.mipmaps,
                    flip: keys.flip,
                })
            }
            _ => Err("a texture is a path, a list of paths, a table, or false".into()),
        }
    }
}

fn read<T: for<'de> Deserialize<'de>>(value: Value) -> Result<T, String> {
    value.try_into().map_err(|error: toml::de::Error| error.message().to_owned())
}

/// One value, or a list of at least one.
fn list<T: for<'de> Deserialize<'de>>(value: Value) -> Result<Vec<T>, String> {
    match value {
        Value::Array(values) if values.is_empty() => Err("the list is empty".into()),
        Value::Array(values) => values.into_iter().map(read).collect(),
        value => Ok(vec![read(value)?]),
    }
}
