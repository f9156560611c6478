//! The macros that a language defines itself. They are looked up, so unused ones cost nothing.

use shaderport_source::{Failed, Span};

use super::Preprocessor;
use super::directive::Line;
use crate::Language;
use crate::ast::Profile;
use crate::token::{Kind, Token};
use crate::words::Word;

/// The extensions whose features are translated, without their `GL_`.
const DESKTOP_EXTENSIONS: &[&str] = &[
    "ARB_arrays_of_arrays",
    "ARB_compute_shader",
    "ARB_derivative_control",
    "ARB_draw_buffers",
    "ARB_enhanced_layouts",
    "ARB_explicit_attrib_location",
    "ARB_explicit_uniform_location",
    "ARB_fragment_coord_conventions",
    "ARB_gpu_shader5",
    "ARB_separate_shader_objects",
    "ARB_shader_bit_encoding",
    "ARB_shader_image_load_store",
    "ARB_shader_image_size",
    "ARB_shader_storage_buffer_object",
    "ARB_shader_texture_lod",
    "ARB_shading_language_420pack",
    "ARB_shading_language_include",
    "ARB_shading_language_packing",
    "ARB_texture_cube_map_array",
    "ARB_texture_gather",
    "ARB_texture_query_levels",
    "ARB_texture_rectangle",
    "ARB_uniform_buffer_object",
    "EXT_texture_array",
    "GOOGLE_include_directive",
];
const ES_EXTENSIONS: &[&str] = &[
    "EXT_draw_buffers",
    "EXT_frag_depth",
    "EXT_shader_io_blocks",
    "EXT_shader_texture_lod",
    "EXT_shadow_samplers",
    "GOOGLE_include_directive",
    "OES_standard_derivatives",
    "OES_texture_3D",
];

impl Preprocessor<'_> {
    pub(super) fn is_defined(&mut self, name: &Token) -> bool {
        self.macros.get(name.symbol).is_some()
            || name.word == Word::Predefined && self.predefined(name).is_some()
    }

    pub(super) fn expand_predefined(&mut self, name: Token) -> Token {
        self.predefined(&name).map_or(name, |value| {
            let number = self.symbols.token(Kind::Number, &value.max(0).to_string(), name.span);
            Token { flags: name.flags, ..number }
        })
    }

    /// `#line` moves `__LINE__`. Messages keep to the lines of the file that the user can open.
    pub(super) fn renumber(&mut self, line: &Line) -> Result<(), Failed> {
        let operands = self.expand_apart(&line.operands, line.head)?;
        let operands = self.spelled_out(&operands);
        let number =
            operands.first().and_then(|token| self.symbols.text(token).parse::<u32>().ok());
        let Some(number) = number else {
            return self.report(line.error("`#line` needs a line number"));
        };
        // Before GLSL 330 the number was that of the directive's own line.
        let (version, profile) = self.version_in_force();
        let is_old = self.options.language == Language::Glsl && profile != Profile::Es;
        let own_line = i64::from(number) - i64::from(!(is_old && version < 330));
        if let Some(open) = self.open.last_mut() {
            open.known_line = (line.head.start as usize, own_line);
        }
        Ok(())
    }

    fn version_in_force(&self) -> (u16, Profile) {
        let stated = self.out.version.map(|version| (version.number, version.profile));
        stated.unwrap_or(self.options.default_version)
    }

    fn predefined(&mut self, name: &Token) -> Option<i64> {
        let (version, profile) = self.version_in_force();
        let is_es = profile == Profile::Es;
        let is_defined = match (self.options.language, self.symbols.text(name)) {
            (Language::Godot4, "RENDERER_COMPATIBILITY") => return Some(0),
            (Language::Godot4, "RENDERER_MOBILE") => return Some(1),
            (Language::Godot4, "RENDERER_FORWARD_PLUS" | "CURRENT_RENDERER") => return Some(2),
            (Language::Cg, "__CGC__") => return Some(30113),
            (_, "__LINE__") => return Some(self.line_number(name.span)),
            (Language::Glsl, "__FILE__") => return Some(0),
            (Language::Glsl, "__VERSION__") => return Some(version.into()),
            (Language::Glsl, "GL_ES") => is_es,
            (Language::Glsl, "GL_es_profile") => is_es && version >= 300,
            (Language::Glsl, "GL_FRAGMENT_PRECISION_HIGH") => is_es || version >= 130,
            (Language::Glsl, "GL_core_profile") => profile == Profile::Core && version >= 150,
            (Language::Glsl, "GL_compatibility_profile") => {
                profile == Profile::Compatibility && version >= 150
            }
            (_, other) => {
                let extensions = if is_es { ES_EXTENSIONS } else { DESKTOP_EXTENSIONS };
                other.strip_prefix("GL_").is_some_and(|name| extensions.contains(&name))
            }
        };
        is_defined.then_some(1)
    }

    /// Counts on from the last line asked for, so that many uses take linear time.
    fn line_number(&mut self, at: Span) -> i64 {
        let Some(open) = self.open.last_mut().filter(|open| open.text.file == at.file) else {
            return 0;
        };
        let (offset, line) = open.known_line;
        let passed = open.text.source.get(offset..at.start as usize).unwrap_or_default();
        let line_ends = passed.matches(['\n', '\r']).count() - passed.matches("\r\n").count();
        open.known_line = (offset + passed.len(), line + line_ends as i64);
        open.known_line.1
    }
}
