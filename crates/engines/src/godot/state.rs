//! The passes of a shader and their render state.

use shaderport_ir::{
    Blend, BlendComponent, BlendFactor, BlendOperation, Compare, Depth, Face, Polygons,
    ProvokingVertex, RenderState, Role, Winding,
};

use super::facts::Facts;
use super::kind::{Kind, Version};
use super::modes::Header;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Purpose {
    Main,
    Depth,
    HalfRes,
    QuarterRes,
}

impl Purpose {
    /// The pass's name, and that of the target which an offscreen pass draws.
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Main => "",
            Self::Depth => "depth",
            Self::HalfRes => "half_res",
            Self::QuarterRes => "quarter_res",
        }
    }

    pub(super) fn role(self, kind: Kind) -> Role {
        match self {
            Self::Main if kind.workgroup().is_some() => Role::Compute,
            Self::Main => Role::Color,
            Self::Depth => Role::DepthPrepass,
            Self::HalfRes | Self::QuarterRes => Role::Offscreen,
        }
    }
}

/// The passes that are drawn before the main one.
pub(super) fn earlier_passes(header: &Header, facts: &Facts) -> Vec<Purpose> {
    let prepass = match header.version {
        Version::Godot3 => header.has("depth_draw_alpha_prepass") && !has_blend_mode(header),
        Version::Godot4 => {
            header.has("depth_prepass_alpha") || facts.uses("ALPHA_ANTIALIASING_EDGE")
        }
    };
    let wanted = [
        (Purpose::Depth, prepass && is_transparent(header, facts) && !ignores_depth(header)),
        (Purpose::QuarterRes, header.has("use_quarter_res_pass")),
        (Purpose::HalfRes, header.has("use_half_res_pass")),
    ];
    wanted.into_iter().filter(|(_, wanted)| *wanted).map(|(purpose, _)| purpose).collect()
}

/// Whether a spatial shader is blended, after everything opaque.
pub(super) fn is_transparent(header: &Header, facts: &Facts) -> bool {
    let is_cut_out = (facts.uses("ALPHA_SCISSOR_THRESHOLD") || facts.uses("ALPHA_HASH_SCALE"))
        && !facts.uses("ALPHA_ANTIALIASING_EDGE");
    (facts.uses("ALPHA") && !is_cut_out)
        || facts.reads_screen
        || has_blend_mode(header)
        || ignores_depth(header)
}

fn has_blend_mode(header: &Header) -> bool {
    ["blend_add", "blend_sub", "blend_mul", "blend_premul_alpha"].iter().any(|m| header.has(m))
}

fn ignores_depth(header: &Header) -> bool {
    header.has("depth_draw_never") || header.has("depth_test_inverted") || skips_depth_test(header)
}

fn skips_depth_test(header: &Header) -> bool {
    header.has(header.version.pick("depth_test_disable", "depth_test_disabled"))
}

pub(super) fn render_state(header: &Header, facts: &Facts, purpose: Purpose) -> RenderState {
    let plain = RenderState {
        front_face: Winding::Clockwise,
        provoking_vertex: header.version.pick(ProvokingVertex::Last, ProvokingVertex::First),
        ..RenderState::default()
    };
    match header.kind {
        Kind::Spatial => spatial_state(header, facts, purpose, plain),
        Kind::Canvas => RenderState { blend: blend(header), ..plain },
        Kind::Sky if purpose == Purpose::Main => RenderState {
            depth: Some(Depth { compare: Compare::LessEqual, write: false }),
            ..plain
        },
        Kind::Sky => plain,
        Kind::Particles | Kind::Fog => RenderState::default(),
    }
}

fn spatial_state(
    header: &Header,
    facts: &Facts,
    purpose: Purpose,
    plain: RenderState,
) -> RenderState {
    let is_prepass = purpose == Purpose::Depth;
    let is_blended = is_transparent(header, facts) && !is_prepass;
    let depth = Depth {
        compare: match header.has("depth_test_inverted") {
            true => Compare::Greater,
            false => Compare::LessEqual,
        },
        write: !is_blended || header.has("depth_draw_always"),
    };
    let cull = if header.has("cull_front") { Face::Front } else { Face::Back };
    RenderState {
        blend: blend(header).filter(|_| is_blended),
        cull: (!header.has("cull_disabled")).then_some(cull),
        depth: (!skips_depth_test(header)).then_some(depth),
        color_masked: is_prepass,
        stencil: header.stencil.filter(|_| !is_prepass),
        polygons: if header.has("wireframe") { Polygons::Lines } else { Polygons::Fill },
        ..plain
    }
}

fn blend(header: &Header) -> Option<Blend> {
    use BlendFactor::*;
    let over = Blend::adding(One, OneMinusSourceAlpha);
    // Godot 3 adds each light to the screen, so with no base colour nothing covers it.
    let only_adds = header.version == Version::Godot3 && header.has("light_only");
    Some(if header.has("blend_add") || only_adds {
        Blend::adding(SourceAlpha, One)
    } else if header.has("blend_sub") {
        let operation = BlendOperation::ReverseSubtract;
        let less = BlendComponent { source: SourceAlpha, destination: One, operation };
        Blend { color: less, alpha: less }
    } else if header.has("blend_mul") {
        Blend::adding(Destination, Zero)
    } else if header.has("blend_premul_alpha") {
        over
    } else if header.has("blend_disabled") {
        return None;
    } else {
        Blend { color: Blend::adding(SourceAlpha, OneMinusSourceAlpha).color, ..over }
    })
}
