//! The manifest: all that a host needs, beside the code, to draw an effect.

use serde::{Deserialize, Serialize};

use crate::{
    BufferKind, ColorSpace, Conventions, Domain, Hints, HostValue, Language, Meaning, RenderState,
    Role, Scalar, Slot, Stage, TextureFeed, TextureType, Unhonoured,
};

/// The version that [`Manifest::format`] is written with.
pub const FORMAT_VERSION: u32 = 1;

macro_rules! record {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        $item
    )*};
}

record! {
    pub struct Manifest {
        pub format: u32,
        pub name: String,
        pub language: Language,
        pub domain: Domain,
        /// Of the GLSL and the OpenGL SPIR-V.
        pub opengl: Conventions,
        /// Of the WGSL and the Vulkan SPIR-V.
        pub webgpu: Conventions,
        pub passes: Vec<Pass>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub unhonoured: Vec<Unhonoured>,
    }

    pub struct Pass {
        pub name: String,
        /// What the names of its files start with.
        pub stem: String,
        pub role: Role,
        pub technique: u32,
        pub entry_points: Vec<EntryPoint>,
        pub state: RenderState,
        /// The fragment stage reads a flat varying, so the provoking vertex matters.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        pub flat_varyings: bool,
        /// The fragment stage reads its coordinate or a derivative in y, so it cannot be drawn upside down.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        pub window_y: bool,
        pub attributes: Vec<Attribute>,
        pub buffers: Vec<Buffer>,
        pub textures: Vec<Texture>,
        pub outputs: Vec<Output>,
    }

    pub struct EntryPoint {
        pub stage: Stage,
        /// In WGSL and SPIR-V. In GLSL it is `main`.
        pub name: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub workgroup_size: Option<[u32; 3]>,
    }

    /// One location: a matrix or array has one of these a column or element.
    pub struct Attribute {
        pub name: String,
        pub location: u32,
        pub scalar: Scalar,
        pub components: u8,
        pub meaning: Option<Meaning>,
    }

    pub struct Buffer {
        pub name: String,
        /// The block's name in GLSL. Loose uniforms have none and are set one by one.
        pub glsl_name: Option<String>,
        pub kind: BufferKind,
        pub slot: Slot,
        /// The binding point in GLSL that states one, and in OpenGL SPIR-V.
        pub gl_binding: u32,
        pub stages: Vec<Stage>,
        /// In bytes; with one element, where the last member has no length.
        pub size: u32,
        /// The bytes that each further element of that member takes.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub element_stride: Option<u32>,
        pub members: Vec<Uniform>,
    }

    /// A scalar, vector or matrix, or an array of them. Structs are listed by member: `lights[0].color`.
    pub struct Uniform {
        /// In the source and in scenes.
        pub name: String,
        pub glsl_name: String,
        pub source_type: String,
        pub scalar: Scalar,
        /// The components of a vector, or of a matrix's column.
        pub rows: u8,
        pub columns: u8,
        pub offset: u32,
        /// Bytes from one column to the next, or from one row if `row_major`.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub matrix_stride: Option<u32>,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        pub row_major: bool,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub array: Option<Array>,
        /// `None` for a parameter of the material.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub host: Option<HostValue>,
        /// Flat, by element and column. Empty where the source gives none, which means zero.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub default: Vec<f64>,
        #[serde(flatten)]
        pub hints: Hints,
    }

    pub struct Array {
        /// `None` where the buffer's size decides.
        pub length: Option<u32>,
        pub stride: u32,
    }

    /// A texture with the sampler that reads it. One read through two samplers is listed twice.
    pub struct Texture {
        pub name: String,
        pub glsl_name: String,
        #[serde(rename = "type")]
        pub ty: TextureType,
        pub slot: Slot,
        /// `None` for images, and for textures that no sampler can read.
        pub sampler_slot: Option<Slot>,
        /// The texture or image unit in GLSL that states one, and in OpenGL SPIR-V.
        pub gl_binding: u32,
        pub stages: Vec<Stage>,
        #[serde(flatten)]
        pub feed: TextureFeed,
    }

    pub struct Output {
        pub location: u32,
        pub target: String,
        pub scalar: Scalar,
        /// The target's other channels are undefined, so mask them.
        pub components: u8,
        /// With `Srgb` the shader writes linear light, which must be encoded for a screen.
        #[serde(default)]
        pub color_space: ColorSpace,
        /// The shader writes a second colour here too, for dual-source blending.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        pub dual_source: bool,
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_published_schema_is_current() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/manifest.schema.json");
        let schema = schemars::schema_for!(super::Manifest);
        let current = serde_json::to_value(&schema).unwrap();
        if std::env::var_os("UPDATE_SCHEMA").is_some() {
            std::fs::write(path, serde_json::to_string_pretty(&schema).unwrap() + "\n").unwrap();
        }
        let published: serde_json::Value =
            serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap();
        assert!(published == current, "run `UPDATE_SCHEMA=1 cargo test -p shaderport-ir schema`");
    }
}
