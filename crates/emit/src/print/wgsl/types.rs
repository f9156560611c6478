//! WGSL's names of types.

use shaderport_ir::{Access, Dimension, Scalar, TextureClass, TextureType, Type};

use super::Wgsl;
use crate::names::Item;
use crate::print::Printer;

const DIGITS: [&str; 5] = ["0", "1", "2", "3", "4"];

impl Printer<'_, Wgsl> {
    /// With `is_atomic`, the integer inside any arrays is atomic.
    pub(super) fn type_of(&mut self, ty: Type, is_atomic: bool) {
        let text = &mut self.text;
        match ty {
            Type::Void => text,
            Type::Scalar(scalar) if is_atomic => {
                text.push("atomic<").push(scalar_name(scalar)).push(">")
            }
            Type::Scalar(scalar) => text.push(scalar_name(scalar)),
            Type::Vector(scalar, width) => {
                let suffix =
                    if scalar == Scalar::Bool { "<bool>" } else { &scalar_name(scalar)[..1] };
                text.push("vec").push(DIGITS[usize::from(width)]).push(suffix)
            }
            Type::Matrix { columns, rows } => text
                .push("mat")
                .push(DIGITS[usize::from(columns)])
                .push("x")
                .push(DIGITS[usize::from(rows)])
                .push("f"),
            Type::Array(id) => {
                let array = self.program.types[id];
                text.push("array<");
                self.type_of(array.element, is_atomic);
                if let Some(length) = array.length {
                    self.text.push(", ").show(length);
                }
                self.text.push(">")
            }
            Type::Struct(id) => text.push(self.names.item(Item::Struct(id))),
            Type::Sampler { comparison } => {
                text.push(if comparison { "sampler_comparison" } else { "sampler" })
            }
            Type::Texture(ty) => {
                self.texture_type(ty);
                &mut self.text
            }
        };
    }

    fn texture_type(&mut self, ty: TextureType) {
        let is_image = matches!(ty.class, TextureClass::Storage { .. });
        let words =
            [(is_image, "storage_"), (ty.shadow, "depth_"), (ty.multisampled, "multisampled_")];
        self.text.push("texture_");
        for (_, word) in words.into_iter().filter(|(applies, _)| *applies) {
            self.text.push(word);
        }
        self.text.push(match ty.dimension {
            Dimension::D3 => "3d",
            Dimension::Cube => "cube",
            _ => "2d",
        });
        self.text.push(if ty.arrayed { "_array" } else { "" });
        if let TextureClass::Storage { format: Some(format), access } = ty.class {
            let access = match access {
                Access::Read => "read",
                Access::Write => "write",
                Access::ReadWrite => "read_write",
            };
            // The variants are named as WebGPU names the formats.
            self.text
                .push("<")
                .push(&format!("{format:?}").to_lowercase())
                .push(", ")
                .push(access)
                .push(">");
        } else if !ty.shadow {
            self.text.push("<").push(scalar_name(ty.texel)).push(">");
        }
    }
}

fn scalar_name(scalar: Scalar) -> &'static str {
    match scalar {
        Scalar::Bool => "bool",
        Scalar::Int => "i32",
        Scalar::Uint => "u32",
        Scalar::Float => "f32",
    }
}
