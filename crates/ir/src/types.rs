//! Types. A [`Type`] is small and `Copy`; arrays and structs live in [`Types`].

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use shaderport_source::{Name, Notes, Span};

use crate::{Arena, Id};

pub type ArrayId = Id<Array>;
pub type StructId = Id<Struct>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Scalar {
    Bool,
    Int,
    Uint,
    Float,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Void,
    Scalar(Scalar),
    /// Of 2 to 4 components.
    Vector(Scalar, u8),
    /// Of floats, 2 to 4 each way.
    Matrix {
        columns: u8,
        rows: u8,
    },
    Array(ArrayId),
    Struct(StructId),
    Texture(TextureType),
    /// Vulkan GLSL's separate `sampler` or `samplerShadow`.
    Sampler {
        comparison: bool,
    },
}

impl Type {
    pub const BOOL: Self = Self::Scalar(Scalar::Bool);
    pub const INT: Self = Self::Scalar(Scalar::Int);
    pub const UINT: Self = Self::Scalar(Scalar::Uint);
    pub const FLOAT: Self = Self::Scalar(Scalar::Float);
    pub const VEC2: Self = Self::Vector(Scalar::Float, 2);
    pub const VEC3: Self = Self::Vector(Scalar::Float, 3);
    pub const VEC4: Self = Self::Vector(Scalar::Float, 4);

    /// A scalar for one component, else a vector.
    pub const fn vector(scalar: Scalar, components: u8) -> Self {
        if components == 1 { Self::Scalar(scalar) } else { Self::Vector(scalar, components) }
    }

    /// What a scalar, vector or matrix is made of.
    pub fn scalar(self) -> Option<Scalar> {
        match self {
            Self::Scalar(scalar) | Self::Vector(scalar, _) => Some(scalar),
            Self::Matrix { .. } => Some(Scalar::Float),
            _ => None,
        }
    }

    /// The number of components of a scalar or vector.
    pub fn width(self) -> Option<u8> {
        match self {
            Self::Scalar(_) => Some(1),
            Self::Vector(_, width) => Some(width),
            _ => None,
        }
    }

    /// The same scalar or vector shape made of `scalar`. Other types are unchanged.
    pub fn with_scalar(self, scalar: Scalar) -> Self {
        self.width().map_or(self, |width| Self::vector(scalar, width))
    }

    pub fn is_scalar(self) -> bool {
        matches!(self, Self::Scalar(_))
    }

    pub fn is_matrix(self) -> bool {
        matches!(self, Self::Matrix { .. })
    }

    pub fn is_opaque(self) -> bool {
        matches!(self, Self::Texture(_) | Self::Sampler { .. })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct TextureType {
    pub dimension: Dimension,
    pub arrayed: bool,
    pub multisampled: bool,
    pub texel: Scalar,
    /// Read by comparing depths.
    pub shadow: bool,
    pub class: TextureClass,
}

impl TextureType {
    /// A plain float sampler, such as `sampler2D`.
    pub const fn combined(dimension: Dimension) -> Self {
        Self {
            dimension,
            arrayed: false,
            multisampled: false,
            texel: Scalar::Float,
            shadow: false,
            class: TextureClass::Combined,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Dimension {
    #[serde(rename = "1d")]
    D1,
    #[serde(rename = "2d")]
    D2,
    #[serde(rename = "3d")]
    D3,
    Cube,
    /// 2D, sampled by texel coordinates.
    Rectangle,
    Buffer,
}

impl Dimension {
    /// How many coordinates name a point, without the layer.
    pub fn coordinates(self) -> u8 {
        match self {
            Self::D1 | Self::Buffer => 1,
            Self::D2 | Self::Rectangle => 2,
            Self::D3 | Self::Cube => 3,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum TextureClass {
    /// A texture with its sampler: `sampler2D`.
    Combined,
    /// Vulkan GLSL's `texture2D`.
    Separate,
    /// `image2D`. A parameter has no format, and neither may a write-only global.
    Storage { format: Option<ImageFormat>, access: Access },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Access {
    Read,
    Write,
    ReadWrite,
}

macro_rules! image_formats {
    ($($variant:ident $name:literal),* $(,)?) => {
        /// The format of a storage image.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        pub enum ImageFormat {
            $(#[serde(rename = $name)] $variant),*
        }

        impl ImageFormat {
            pub fn from_glsl(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$variant),)*
                    _ => None,
                }
            }

            pub fn glsl(self) -> &'static str {
                match self {
                    $(Self::$variant => $name),*
                }
            }
        }
    };
}

image_formats! {
    Rgba32Float "rgba32f", Rgba16Float "rgba16f", Rg32Float "rg32f", Rg16Float "rg16f",
    Rg11b10Ufloat "r11f_g11f_b10f", R32Float "r32f", R16Float "r16f",
    Rgba16Unorm "rgba16", Rgb10a2Unorm "rgb10_a2", Rgba8Unorm "rgba8", Rg16Unorm "rg16",
    Rg8Unorm "rg8", R16Unorm "r16", R8Unorm "r8",
    Rgba16Snorm "rgba16_snorm", Rgba8Snorm "rgba8_snorm", Rg16Snorm "rg16_snorm",
    Rg8Snorm "rg8_snorm", R16Snorm "r16_snorm", R8Snorm "r8_snorm",
    Rgba32Sint "rgba32i", Rgba16Sint "rgba16i", Rgba8Sint "rgba8i", Rg32Sint "rg32i",
    Rg16Sint "rg16i", Rg8Sint "rg8i", R32Sint "r32i", R16Sint "r16i", R8Sint "r8i",
    Rgba32Uint "rgba32ui", Rgba16Uint "rgba16ui", Rgb10a2Uint "rgb10_a2ui", Rgba8Uint "rgba8ui",
    Rg32Uint "rg32ui", Rg16Uint "rg16ui", Rg8Uint "rg8ui", R32Uint "r32ui", R16Uint "r16ui",
    R8Uint "r8ui",
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Array {
    pub element: Type,
    /// `None` only at the end of a storage block, whose buffer decides.
    pub length: Option<u32>,
}

#[derive(Clone, Debug)]
pub struct Struct {
    pub name: Name,
    pub members: Vec<Member>,
    pub span: Span,
    pub notes: Notes,
}

#[derive(Clone, Debug)]
pub struct Member {
    pub name: Name,
    pub ty: Type,
    pub span: Span,
    pub notes: Notes,
}

/// A program's arrays, which are interned, and its structs.
#[derive(Clone, Debug, Default)]
pub struct Types {
    arrays: Vec<Array>,
    array_ids: FxHashMap<Array, ArrayId>,
    pub structs: Arena<Struct>,
}

impl Types {
    pub fn array_of(&mut self, element: Type, length: Option<u32>) -> Type {
        let array = Array { element, length };
        Type::Array(*self.array_ids.entry(array).or_insert_with(|| {
            self.arrays.push(array);
            Id::new(self.arrays.len() - 1)
        }))
    }

    /// What indexing a vector, matrix or array gives.
    pub fn element(&self, ty: Type) -> Option<Type> {
        match ty {
            Type::Vector(scalar, _) => Some(Type::Scalar(scalar)),
            Type::Matrix { rows, .. } => Some(Type::Vector(Scalar::Float, rows)),
            Type::Array(id) => Some(self[id].element),
            _ => None,
        }
    }

    /// How many elements a vector, matrix or sized array has.
    pub fn length(&self, ty: Type) -> Option<u32> {
        match ty {
            Type::Vector(_, length) | Type::Matrix { columns: length, .. } => Some(length.into()),
            Type::Array(id) => self[id].length,
            _ => None,
        }
    }

    /// The type inside any arrays.
    pub fn innermost(&self, ty: Type) -> Type {
        if let Type::Array(id) = ty { self.innermost(self[id].element) } else { ty }
    }

    /// How many numbers a value holds.
    pub fn components(&self, ty: Type) -> usize {
        match ty {
            Type::Void | Type::Texture(_) | Type::Sampler { .. } => 0,
            Type::Scalar(_) => 1,
            Type::Vector(_, width) => width.into(),
            Type::Matrix { columns, rows } => (columns * rows).into(),
            Type::Array(id) => {
                self.components(self[id].element) * self[id].length.unwrap_or(0) as usize
            }
            Type::Struct(id) => self[id].members.iter().map(|m| self.components(m.ty)).sum(),
        }
    }

    /// Whether `ty` or any part of it passes the test.
    pub fn contains(&self, ty: Type, test: &impl Fn(Type) -> bool) -> bool {
        test(ty)
            || match ty {
                Type::Array(id) => self.contains(self[id].element, test),
                Type::Struct(id) => self[id].members.iter().any(|m| self.contains(m.ty, test)),
                _ => false,
            }
    }
}

impl std::ops::Index<ArrayId> for Types {
    type Output = Array;

    fn index(&self, id: ArrayId) -> &Array {
        &self.arrays[id.index()]
    }
}

impl std::ops::Index<StructId> for Types {
    type Output = Struct;

    fn index(&self, id: StructId) -> &Struct {
        &self.structs[id]
    }
}
