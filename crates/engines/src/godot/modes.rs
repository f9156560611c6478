//! The statements that open a shader: its type, render modes and stencil modes.

use shaderport_ir::{Compare, Stencil};
use shaderport_source::{Diagnostic, Diagnostics, Failed, Span};
use shaderport_syntax::ast::{self, ExprKind, Ident, ItemKind};

use super::kind::{Kind, Version};
use super::spelling;

/// The modes of one row exclude each other.
type Table = &'static [&'static [&'static str]];

const SPATIAL: Table = &[
    &["cull_back", "cull_front", "cull_disabled"],
    &["unshaded"],
    &["skip_vertex_transform"],
    &["world_vertex_coords"],
    &["ensure_correct_normals"],
    &["shadows_disabled"],
    &["ambient_light_disabled"],
    &["shadow_to_opacity"],
    &["vertex_lighting"],
];

const SPATIAL_4: Table = &[
    &["blend_mix", "blend_add", "blend_sub", "blend_mul", "blend_premul_alpha"],
    &["depth_draw_opaque", "depth_draw_always", "depth_draw_never"],
    &["depth_test_default", "depth_test_disabled", "depth_test_inverted"],
    &["diffuse_lambert", "diffuse_lambert_wrap", "diffuse_burley", "diffuse_toon"],
    &["specular_schlick_ggx", "specular_toon", "specular_disabled"],
    &["depth_prepass_alpha"],
    &["sss_mode_skin"],
    &["wireframe"],
    &["particle_trails"],
    &["alpha_to_coverage"],
    &["alpha_to_coverage_and_one"],
    &["debug_shadow_splits"],
    &["fog_disabled"],
    &["specular_occlusion_disabled"],
];

const SPATIAL_3: Table = &[
    &["blend_mix", "blend_add", "blend_sub", "blend_mul"],
    &["depth_draw_opaque", "depth_draw_always", "depth_draw_never", "depth_draw_alpha_prepass"],
    &["depth_test_disable"],
    &["diffuse_lambert"],
    &["diffuse_lambert_wrap"],
    &["diffuse_oren_nayar"],
    &["diffuse_burley"],
    &["diffuse_toon"],
    &["specular_schlick_ggx"],
    &["specular_blinn"],
    &["specular_phong"],
    &["specular_toon"],
    &["specular_disabled"],
    &["async_visible", "async_hidden"],
];

const CANVAS: Table = &[
    &["blend_mix", "blend_add", "blend_sub", "blend_mul", "blend_premul_alpha", "blend_disabled"],
    &["unshaded"],
    &["light_only"],
    &["skip_vertex_transform"],
];

const PARTICLES: Table = &[&["disable_force"], &["disable_velocity"], &["keep_data"]];

const SKY: Table =
    &[&["use_half_res_pass"], &["use_quarter_res_pass"], &["disable_fog"], &["use_debanding"]];

const COMPARISONS: [(&str, Compare); 7] = [
    ("compare_always", Compare::Always),
    ("compare_less", Compare::Less),
    ("compare_equal", Compare::Equal),
    ("compare_less_or_equal", Compare::LessEqual),
    ("compare_greater", Compare::Greater),
    ("compare_not_equal", Compare::NotEqual),
    ("compare_greater_or_equal", Compare::GreaterEqual),
];

fn table(version: Version, kind: Kind) -> impl Iterator<Item = &'static [&'static str]> + Clone {
    let parts: [Table; 2] = match kind {
        Kind::Spatial => [SPATIAL, version.pick(SPATIAL_3, SPATIAL_4)],
        Kind::Canvas => [CANVAS, version.pick(&[], &[&["world_vertex_coords"]])],
        Kind::Particles => [PARTICLES, version.pick(&[], &[&["collision_use_scale"]])],
        Kind::Sky => [SKY, &[]],
        Kind::Fog => [&[], &[]],
    };
    parts.into_iter().flatten().copied()
}

#[derive(Clone, Debug)]
pub(super) struct Header {
    pub version: Version,
    pub kind: Kind,
    pub stencil: Option<Stencil>,
    modes: Vec<(&'static str, Span)>,
}

impl Header {
    /// Fails only if the shader type is unknown; other faults are reported and left out.
    pub(super) fn read(
        unit: &ast::Unit,
        version: Version,
        diagnostics: &mut Diagnostics,
    ) -> Result<Self, Failed> {
        let mut names = unit.items.iter().filter_map(|item| match &item.kind {
            ItemKind::ShaderType(name) => Some(name),
            _ => None,
        });
        // The parser refuses a shader without one.
        let name = names.next().ok_or(Failed)?;
        let kind = kind(name, version).map_err(|error| diagnostics.fail(error))?;
        let mut header = Self { version, kind, stencil: None, modes: Vec::new() };
        let mut stencil = StencilWords::default();
        for item in &unit.items {
            match &item.kind {
                ItemKind::RenderModes(modes) => {
                    diagnostics.extend(modes.iter().filter_map(|mode| header.add(mode).err()));
                }
                ItemKind::StencilModes(_) if kind != Kind::Spatial => {
                    diagnostics.error(item.span, "only a spatial shader has stencil modes");
                }
                ItemKind::StencilModes(words) => {
                    diagnostics.extend(words.iter().filter_map(|w| stencil.add(w, unit).err()));
                }
                _ => {}
            }
        }
        header.stencil = stencil.state();
        Ok(header)
    }

    pub(super) fn has(&self, mode: &str) -> bool {
        self.span_of(mode).is_some()
    }

    pub(super) fn span_of(&self, mode: &str) -> Option<Span> {
        self.modes.iter().find(|(name, _)| *name == mode).map(|(_, span)| *span)
    }

    fn add(&mut self, mode: &Ident) -> Result<(), Diagnostic> {
        let Ident { name, span } = mode;
        let rows = table(self.version, self.kind);
        let found = |row: &'static [&'static str]| Some((row, *row.iter().find(|m| *m == name)?));
        let Some((row, known)) = rows.clone().find_map(found) else {
            let (version, kind) = (self.version.name(), self.kind.name());
            let message = format!("{version} has no render mode `{name}` for a {kind} shader");
            let help = spelling::help(name, self.version, rows.flatten().copied());
            return Err(Diagnostic { help, ..Diagnostic::error(*span, message) });
        };
        if let Some(rival) = row.iter().find(|rival| self.has(rival)) {
            if *rival == known {
                return Err(Diagnostic::error(*span, format!("`{name}` is set twice")));
            }
            if self.version == Version::Godot4 {
                return Err(Diagnostic::error(*span, format!("`{name}` contradicts `{rival}`")));
            }
            // In Godot 3 the last one holds.
            self.modes.retain(|(earlier, _)| earlier != rival);
        }
        self.modes.push((known, *span));
        Ok(())
    }
}

fn kind(name: &Ident, version: Version) -> Result<Kind, Diagnostic> {
    let kinds = Kind::all(version);
    kinds.iter().copied().find(|kind| kind.name() == name.name).ok_or_else(|| {
        let names: Vec<_> = kinds.iter().map(|kind| kind.name()).collect();
        let help = spelling::help(&name.name, version, names.iter().copied())
            .unwrap_or_else(|| format!("the types are {}", names.join(", ")));
        let message = format!("{} has no shader type `{}`", version.name(), name.name);
        Diagnostic::error(name.span, message).with_help(help)
    })
}

#[derive(Default)]
struct StencilWords {
    read: bool,
    write: bool,
    write_depth_fail: bool,
    compare: Option<Compare>,
    reference: Option<u8>,
}

impl StencilWords {
    fn add(&mut self, word: &ast::Expr, unit: &ast::Unit) -> Result<(), Diagnostic> {
        use std::mem::replace;
        let repeats = match &word.kind {
            ExprKind::Define(index) => return self.add(&unit.defines[*index].value, unit),
            ExprKind::Int { bits: bits @ ..256, .. } => {
                self.reference.replace(*bits as u8).is_some()
            }
            ExprKind::Name(name) if name == "read" => replace(&mut self.read, true),
            ExprKind::Name(name) if name == "write" => replace(&mut self.write, true),
            ExprKind::Name(name) if name == "write_depth_fail" => {
                replace(&mut self.write_depth_fail, true)
            }
            ExprKind::Name(name) => {
                let Some((_, compare)) = COMPARISONS.iter().find(|(known, _)| known == name) else {
                    let known = COMPARISONS.iter().map(|(known, _)| *known);
                    let known = known.chain(["read", "write", "write_depth_fail"]);
                    let help = spelling::help(name, Version::Godot4, known);
                    let message = format!("there is no stencil mode `{name}`");
                    return Err(Diagnostic { help, ..Diagnostic::error(word.span, message) });
                };
                self.compare.replace(*compare).is_some()
            }
            _ => {
                let message = "expected a stencil mode, or a reference value from 0 to 255";
                return Err(Diagnostic::error(word.span, message));
            }
        };
        if repeats {
            return Err(Diagnostic::error(
                word.span,
                "this part of the stencil mode is already set",
            ));
        }
        Ok(())
    }

    /// Godot leaves the stencil alone until it is given a reference value.
    fn state(&self) -> Option<Stencil> {
        Some(Stencil {
            // Without `read` both sides of the test are masked to zero.
            compare: match self.compare.unwrap_or(Compare::Always) {
                compare if self.read => compare,
                Compare::Less | Compare::Greater | Compare::NotEqual => Compare::Never,
                _ => Compare::Always,
            },
            reference: self.reference?,
            write_on_pass: self.write,
            write_on_depth_fail: self.write_depth_fail,
        })
    }
}
