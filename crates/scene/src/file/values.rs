//! Colours, meshes and uniform values as a scene spells them.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;

use serde::Deserialize;
use toml::Value;

use crate::Mesh;
use crate::mesh::BUILT_IN;

/// Red, green, blue and alpha, which is 1 unless given.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "Vec<f32>")]
pub struct Color(pub [f32; 4]);

impl TryFrom<Vec<f32>> for Color {
    type Error = &'static str;

    fn try_from(channels: Vec<f32>) -> Result<Self, Self::Error> {
        match channels[..] {
            [r, g, b] => Ok(Self([r, g, b, 1.0])),
            [r, g, b, a] => Ok(Self([r, g, b, a])),
            _ => Err("a colour has three or four numbers"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub enum MeshSource {
    BuiltIn(String),
    /// OBJ or glTF.
    File(PathBuf),
    /// From a program that makes its own.
    Data(Arc<Mesh>),
}

impl FromStr for MeshSource {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let names = BUILT_IN.map(|(name, _)| name);
        if names.contains(&name) {
            Ok(Self::BuiltIn(name.to_owned()))
        } else if name.contains('.') {
            Ok(Self::File(name.into()))
        } else {
            Err(format!(
                "no mesh is named `{name}`; use {}, or an OBJ or glTF file",
                names.join(", ")
            ))
        }
    }
}

impl TryFrom<String> for MeshSource {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        name.parse()
    }
}

/// Flat values by name: `tint`, `layer.scale`, `weights[2]`. Booleans are 0 and 1.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(try_from = "toml::Table")]
pub struct Uniforms(pub BTreeMap<String, Vec<f64>>);

impl Uniforms {
    /// Sets a uniform from text such as `0.5`, `true` or `1,0.5,0`.
    pub fn set(&mut self, name: &str, values: &str) -> Result<(), String> {
        let number = |text: &str| match text.trim() {
            "true" => Ok(1.0),
            "false" => Ok(0.0),
            text => text.parse().map_err(|_| format!("`{text}` is not a number")),
        };
        let values = values.trim_matches(['[', ']']).split(',').map(number);
        self.0.insert(name.to_owned(), values.collect::<Result<_, _>>()?);
        Ok(())
    }

    /// Tables, and lists of them, stand for structs and arrays of structs.
    fn add(&mut self, name: String, value: Value) -> Result<(), String> {
        match value {
            Value::Table(members) => members
                .into_iter()
                .try_for_each(|(member, value)| self.add(format!("{name}.{member}"), value)),
            Value::Array(elements) if elements.iter().any(Value::is_table) => (0..)
                .zip(elements)
                .try_for_each(|(index, value)| self.add(format!("{name}[{index}]"), value)),
            value => {
                let mut numbers = Vec::new();
                flatten(&value, &mut numbers)
                    .ok_or_else(|| format!("`{name}` must be a number, a boolean or a list"))?;
                self.0.insert(name, numbers);
                Ok(())
            }
        }
    }
}

fn flatten(value: &Value, numbers: &mut Vec<f64>) -> Option<()> {
    match value {
        Value::Float(number) => numbers.push(*number),
        Value::Integer(number) => numbers.push(*number as f64),
        Value::Boolean(truth) => numbers.push(u8::from(*truth).into()),
        Value::Array(values) => values.iter().try_for_each(|value| flatten(value, numbers))?,
        _ => return None,
    }
    Some(())
}

impl TryFrom<toml::Table> for Uniforms {
    type Error = String;

    fn try_from(table: toml::Table) -> Result<Self, String> {
        let mut uniforms = Self::default();
        table.into_iter().try_for_each(|(name, value)| uniforms.add(name, value))?;
        Ok(uniforms)
    }
}
