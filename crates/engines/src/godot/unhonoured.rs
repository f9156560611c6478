//! What a shader may ask of Godot that the translation does not do.

use shaderport_ir::Unhonoured;
use shaderport_source::Diagnostics;

use super::facts::Facts;
use super::kind::Kind;
use super::modes::Header;

const SUBSURFACE: &str = "subsurface scattering is a blur that Godot runs over the whole screen";
const NO_REFLECTIONS: &str = "the translated lighting has no reflections or indirect light";
const NO_SHADOWS: &str = "the translated lighting has no shadows";
const NO_POINTS: &str = "the mesh is drawn as triangles, not as points";
const NO_COVERAGE: &str = "alpha to coverage is a setting of the host's multisampled pipeline";
const NO_CUBEMAP: &str = "no pass draws the sky's cube map, so the host must supply `RADIANCE`";

/// Built-ins and render modes.
fn table(kind: Kind) -> &'static [(&'static str, &'static str)] {
    match kind {
        Kind::Spatial => &[
            ("SSS_STRENGTH", SUBSURFACE),
            ("SSS_TRANSMITTANCE_COLOR", SUBSURFACE),
            ("SSS_TRANSMITTANCE_DEPTH", SUBSURFACE),
            ("SSS_TRANSMITTANCE_BOOST", SUBSURFACE),
            ("RADIANCE", NO_REFLECTIONS),
            ("BENT_NORMAL_MAP", NO_REFLECTIONS),
            ("POINT_SIZE", NO_POINTS),
            ("POINT_COORD", NO_POINTS),
            ("shadow_to_opacity", NO_SHADOWS),
            ("debug_shadow_splits", NO_SHADOWS),
            ("alpha_to_coverage", NO_COVERAGE),
            ("alpha_to_coverage_and_one", NO_COVERAGE),
            ("particle_trails", "the mesh is not bent along a trail"),
        ],
        Kind::Canvas => &[
            ("POINT_SIZE", NO_POINTS),
            ("POINT_COORD", NO_POINTS),
            ("SHADOW_VERTEX", NO_SHADOWS),
            ("SHADOW_MODULATE", NO_SHADOWS),
            ("SHADOW_VEC", NO_SHADOWS),
            ("SHADOW_COLOR", NO_SHADOWS),
        ],
        Kind::Sky => &[("RADIANCE", NO_CUBEMAP)],
        Kind::Particles | Kind::Fog => &[],
    }
}

/// Lists them, with a warning for each.
pub(super) fn report(
    header: &Header,
    facts: &Facts,
    diagnostics: &mut Diagnostics,
) -> Vec<Unhonoured> {
    let asked = table(header.kind).iter().filter_map(|&(name, reason)| {
        let span = facts.first_use(name).or_else(|| header.span_of(name))?;
        diagnostics.warn(span, format!("`{name}` is not honoured: {reason}"));
        Some(Unhonoured { name: name.to_owned(), reason: reason.to_owned() })
    });
    asked.collect()
}
