//! GLSL's names of types.

use shaderport_ir::{Dimension, Scalar, TextureClass, TextureType, Type};

use super::Glsl;
use crate::names::Item;
use crate::print::Printer;

/// Of a scalar, vector or matrix.
pub(crate) fn type_name(ty: Type) -> Option<&'static str> {
    const MATRICES: [[&str; 3]; 3] =
        [["mat2", "mat2x3", "mat2x4"], ["mat3x2", "mat3", "mat3x4"], ["mat4x2", "mat4x3", "mat4"]];
    if let Type::Matrix { columns, rows } = ty {
        return Some(MATRICES[usize::from(columns) - 2][usize::from(rows) - 2]);
    }
    let names = match ty.scalar()? {
        Scalar::Bool => ["bool", "bvec2", "bvec3", "bvec4"],
        Scalar::Int => ["int", "ivec2", "ivec3", "ivec4"],
        Scalar::Uint => ["uint", "uvec2", "uvec3", "uvec4"],
        Scalar::Float => ["float", "vec2", "vec3", "vec4"],
    };
    Some(names[usize::from(ty.width()?) - 1])
}

pub(super) fn texture_name(ty: TextureType) -> String {
    let prefix = match ty.texel {
        Scalar::Int => "i",
        Scalar::Uint => "u",
        Scalar::Bool | Scalar::Float => "",
    };
    let family = if matches!(ty.class, TextureClass::Storage { .. }) { "image" } else { "sampler" };
    let shape = match ty.dimension {
        Dimension::D1 | Dimension::D2 | Dimension::Rectangle => "2D",
        Dimension::D3 => "3D",
        Dimension::Cube => "Cube",
        Dimension::Buffer => "Buffer",
    };
    let word = |applies, word| if applies { word } else { "" };
    [
        prefix,
        family,
        shape,
        word(ty.multisampled, "MS"),
        word(ty.arrayed, "Array"),
        word(ty.shadow, "Shadow"),
    ]
    .concat()
}

impl Printer<'_, Glsl<'_>> {
    /// `float name[3]`.
    pub(super) fn typed_name(&mut self, ty: Type, name: &str) {
        self.element_type(ty);
        self.text.push(" ").push(name);
        self.lengths(ty);
    }

    /// The type inside any arrays.
    pub(super) fn element_type(&mut self, ty: Type) {
        match self.program.types.innermost(ty) {
            Type::Struct(id) => self.text.push(self.names.item(Item::Struct(id))),
            Type::Texture(ty) => self.text.push(&texture_name(ty)),
            other => self.text.push(type_name(other).unwrap_or("void")),
        };
    }

    pub(super) fn lengths(&mut self, mut ty: Type) {
        while let Type::Array(id) = ty {
            let array = self.program.types[id];
            self.text.push("[");
            if let Some(length) = array.length {
                self.text.show(length);
            }
            self.text.push("]");
            ty = array.element;
        }
    }
}
