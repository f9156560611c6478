//! What each word means in each language.

use crate::Language;
use crate::ast::Qualifier;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Word {
    Plain,
    /// A qualifier where a type or another qualifier follows, and a name elsewhere. GLSL reserved
    /// these one version or extension at a time, and older shaders use them as names.
    SoftQualifier(Qualifier),
    /// May name one of the language's own macros.
    Predefined,
    /// One of Godot's types or hints, which nothing else may be called.
    Reserved,
    Layout,
    Precision,
    Subroutine,
    Class,
    SamplerState,
    /// Marks a Cg function as part of a geometry or tessellation program.
    OtherStage,
    Qualifier(Qualifier),
    True,
    False,
    If,
    Else,
    For,
    While,
    Do,
    Switch,
    Case,
    Default,
    Break,
    Continue,
    Return,
    Discard,
    Struct,
    Interface,
    Signed,
    Unsigned,
    ShaderType,
    RenderMode,
    StencilMode,
    GroupUniforms,
}

impl Word {
    pub(crate) fn is_keyword(self) -> bool {
        !matches!(
            self,
            Self::Plain
                | Self::SoftQualifier(_)
                | Self::Predefined
                | Self::Reserved
                | Self::Layout
                | Self::Precision
                | Self::Subroutine
                | Self::Class
                | Self::SamplerState
                | Self::OtherStage
        )
    }
}

pub(crate) fn classify(text: &str, language: Language) -> Word {
    match text {
        "true" => Word::True,
        "false" => Word::False,
        "if" => Word::If,
        "else" => Word::Else,
        "for" => Word::For,
        "while" => Word::While,
        "do" => Word::Do,
        "switch" => Word::Switch,
        "case" => Word::Case,
        "default" => Word::Default,
        "break" => Word::Break,
        "continue" => Word::Continue,
        "return" => Word::Return,
        "discard" => Word::Discard,
        "struct" => Word::Struct,
        "const" => Word::Qualifier(Qualifier::Const),
        "in" => Word::Qualifier(Qualifier::In),
        "out" => Word::Qualifier(Qualifier::Out),
        "inout" => Word::Qualifier(Qualifier::InOut),
        "uniform" => Word::Qualifier(Qualifier::Uniform),
        "varying" => Word::Qualifier(Qualifier::Varying),
        _ => match language {
            Language::Glsl => glsl(text),
            Language::Cg => cg(text),
            Language::Godot4 => godot4(text),
            Language::Godot3 => godot3(text),
        },
    }
}

fn glsl(text: &str) -> Word {
    Word::SoftQualifier(match text {
        "attribute" => Qualifier::Attribute,
        "buffer" => Qualifier::Buffer,
        "shared" => Qualifier::Shared,
        "flat" => Qualifier::Flat,
        "smooth" => Qualifier::Smooth,
        "noperspective" => Qualifier::NoPerspective,
        "centroid" => Qualifier::Centroid,
        "sample" => Qualifier::Sample,
        "patch" => Qualifier::Patch,
        "invariant" => Qualifier::Invariant,
        "precise" => Qualifier::Precise,
        "coherent" => Qualifier::Coherent,
        "volatile" => Qualifier::Volatile,
        "restrict" => Qualifier::Restrict,
        "readonly" => Qualifier::ReadOnly,
        "writeonly" => Qualifier::WriteOnly,
        "lowp" | "mediump" | "highp" => Qualifier::Precision,
        "layout" => return Word::Layout,
        "precision" => return Word::Precision,
        "subroutine" => return Word::Subroutine,
        _ if text.starts_with("GL_") || text.starts_with("__") => return Word::Predefined,
        _ => return Word::Plain,
    })
}

fn cg(text: &str) -> Word {
    match text {
        "static" => Word::Qualifier(Qualifier::Static),
        "typedef" => Word::Qualifier(Qualifier::Typedef),
        "inline" => Word::Qualifier(Qualifier::Inert),
        "extern" | "packed" | "row_major" | "shared" | "volatile" => {
            Word::SoftQualifier(Qualifier::Inert)
        }
        "column_major" => Word::SoftQualifier(Qualifier::ColumnMajor),
        "flat" | "nointerpolation" => Word::SoftQualifier(Qualifier::Flat),
        "noperspective" => Word::SoftQualifier(Qualifier::NoPerspective),
        "centroid" => Word::SoftQualifier(Qualifier::Centroid),
        "invariant" => Word::SoftQualifier(Qualifier::Invariant),
        "precise" => Word::SoftQualifier(Qualifier::Precise),
        "interface" => Word::Interface,
        "class" => Word::Class,
        "signed" => Word::Signed,
        "unsigned" => Word::Unsigned,
        "sampler_state" => Word::SamplerState,
        "AttribArray" | "POINT" | "LINE" | "LINE_ADJ" | "TRIANGLE" | "TRIANGLE_ADJ"
        | "POINT_OUT" | "LINE_OUT" | "TRIANGLE_OUT" | "gp4gp" | "gp5gp" | "gp5tcp" | "gp5tep" => {
            Word::OtherStage
        }
        _ if text.starts_with("PATCH_") => Word::OtherStage,
        _ if text.starts_with("__") => Word::Predefined,
        _ => Word::Plain,
    }
}

fn godot4(text: &str) -> Word {
    match text {
        "global" => Word::Qualifier(Qualifier::Global),
        "instance" => Word::Qualifier(Qualifier::Instance),
        "stencil_mode" => Word::StencilMode,
        "group_uniforms" => Word::GroupUniforms,
        "CURRENT_RENDERER" => Word::Predefined,
        _ if text.starts_with("RENDERER_") => Word::Predefined,
        "samplerCubeArray"
        | "source_color"
        | "color_conversion_disabled"
        | "instance_index"
        | "hint_enum"
        | "hint_default_white"
        | "hint_default_black"
        | "hint_default_transparent"
        | "hint_anisotropy"
        | "hint_roughness_r"
        | "hint_roughness_g"
        | "hint_roughness_b"
        | "hint_roughness_a"
        | "hint_roughness_normal"
        | "hint_roughness_gray"
        | "hint_screen_texture"
        | "hint_normal_roughness_texture"
        | "hint_depth_texture"
        | "filter_nearest"
        | "filter_linear"
        | "filter_nearest_mipmap"
        | "filter_linear_mipmap"
        | "filter_nearest_mipmap_anisotropic"
        | "filter_linear_mipmap_anisotropic"
        | "repeat_enable"
        | "repeat_disable" => Word::Reserved,
        _ => godot(text),
    }
}

fn godot3(text: &str) -> Word {
    match text {
        "hint_white" | "hint_black" | "hint_transparent" | "hint_aniso" | "hint_albedo"
        | "hint_black_albedo" | "hint_color" => Word::Reserved,
        _ => godot(text),
    }
}

fn godot(text: &str) -> Word {
    match text {
        "flat" => Word::Qualifier(Qualifier::Flat),
        "smooth" => Word::Qualifier(Qualifier::Smooth),
        "lowp" | "mediump" | "highp" => Word::Qualifier(Qualifier::Precision),
        "shader_type" => Word::ShaderType,
        "render_mode" => Word::RenderMode,
        "void" | "bool" | "bvec2" | "bvec3" | "bvec4" | "int" | "ivec2" | "ivec3" | "ivec4"
        | "uint" | "uvec2" | "uvec3" | "uvec4" | "float" | "vec2" | "vec3" | "vec4" | "mat2"
        | "mat3" | "mat4" | "sampler2D" | "isampler2D" | "usampler2D" | "sampler2DArray"
        | "isampler2DArray" | "usampler2DArray" | "sampler3D" | "isampler3D" | "usampler3D"
        | "samplerCube" | "samplerExternalOES" | "hint_range" | "hint_normal" => Word::Reserved,
        _ => Word::Plain,
    }
}

/// Whether `text` names one of Cg's scalar, vector or matrix types.
pub(crate) fn is_cg_numeric_type(text: &str) -> bool {
    let (element, shape) = text.split_at(text.find(['1', '2', '3', '4']).unwrap_or(text.len()));
    let has_shape = matches!(shape.as_bytes(), [] | [_] | [_, b'x', b'1'..=b'4']);
    match element {
        "float" | "half" | "fixed" | "double" | "bool" | "int" | "uint" | "char" | "uchar"
        | "short" | "ushort" | "long" | "ulong" | "cfloat" | "cint" => has_shape,
        "vec" | "ivec" | "uvec" | "bvec" | "mat" => has_shape && !shape.is_empty(),
        _ => false,
    }
}
