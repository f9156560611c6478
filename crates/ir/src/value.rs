//! Values that are known before the shader runs.

use crate::{Scalar, Type, Types};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Number {
    Bool(bool),
    Int(i32),
    Uint(u32),
    Float(f32),
}

/// The numbers of a value, flat: by element, by member, by column.
pub type Value = Vec<Number>;

impl Number {
    pub fn zero(scalar: Scalar) -> Self {
        Self::Int(0).convert(scalar)
    }

    pub fn scalar(self) -> Scalar {
        match self {
            Self::Bool(_) => Scalar::Bool,
            Self::Int(_) => Scalar::Int,
            Self::Uint(_) => Scalar::Uint,
            Self::Float(_) => Scalar::Float,
        }
    }

    /// Exact for every kind.
    pub fn to_f64(self) -> f64 {
        match self {
            Self::Bool(value) => u8::from(value).into(),
            Self::Int(value) => value.into(),
            Self::Uint(value) => value.into(),
            Self::Float(value) => value.into(),
        }
    }

    pub fn is_true(self) -> bool {
        self.to_f64() != 0.0
    }

    /// As a shader converts: towards zero, and between `int` and `uint` by keeping the bits.
    pub fn convert(self, to: Scalar) -> Self {
        match (self, to) {
            (Self::Uint(bits), Scalar::Int) => Self::Int(bits as i32),
            (Self::Int(bits), Scalar::Uint) => Self::Uint(bits as u32),
            (_, Scalar::Bool) => Self::Bool(self.is_true()),
            (_, Scalar::Int) => Self::Int(self.to_f64() as i32),
            (_, Scalar::Uint) => Self::Uint(self.to_f64() as u32),
            (_, Scalar::Float) => Self::Float(self.to_f64() as f32),
        }
    }
}

impl Types {
    pub fn zero(&self, ty: Type) -> Value {
        match ty {
            Type::Array(id) => {
                self.zero(self[id].element).repeat(self[id].length.unwrap_or(0) as usize)
            }
            Type::Struct(id) => self[id].members.iter().flat_map(|m| self.zero(m.ty)).collect(),
            _ => ty.scalar().map_or_else(Vec::new, |s| vec![Number::zero(s); self.components(ty)]),
        }
    }
}
