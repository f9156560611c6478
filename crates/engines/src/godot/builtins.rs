//! The built-in variables: which functions see each, and what the templates call it.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use shaderport_check::{Environment, Exposed};

use super::kind::{Kind, Version};
use super::spelling;

/// Each row is a letter for each entry point and one for all other functions (`r` to read, `w` to
/// write too, `-` if hidden), then names. `NAME=OTHER` is `OTHER` in the template.
type Table = &'static [(&'static str, &'static str)];

const SPATIAL_4: Table = &[
    ("rrrr", "TIME PI TAU E EXPOSURE OUTPUT_IS_SRGB CLIP_SPACE_FAR IN_SHADOW_PASS"),
    ("wr--", "VERTEX COLOR"),
    ("wwr-", "NORMAL ROUGHNESS"),
    ("ww--", "TANGENT BINORMAL"),
    ("wrr-", "UV UV2 PROJECTION_MATRIX"),
    ("w---", "POSITION POINT_SIZE Z_CLIP_SCALE MODELVIEW_MATRIX MODELVIEW_NORMAL_MATRIX"),
    ("r---", "VERTEX_ID INSTANCE_ID INSTANCE_CUSTOM MAIN_CAM_INV_VIEW_MATRIX"),
    ("r---", "BONE_INDICES BONE_WEIGHTS CUSTOM0 CUSTOM1 CUSTOM2 CUSTOM3"),
    ("rrr-", "MODEL_MATRIX VIEW_MATRIX INV_VIEW_MATRIX INV_PROJECTION_MATRIX VIEWPORT_SIZE"),
    ("rr--", "MODEL_NORMAL_MATRIX NODE_POSITION_WORLD NODE_POSITION_VIEW"),
    ("rr--", "CAMERA_POSITION_WORLD CAMERA_DIRECTION_WORLD CAMERA_VISIBLE_LAYERS"),
    ("rr--", "VIEW_INDEX VIEW_MONO_LEFT VIEW_RIGHT EYE_OFFSET"),
    ("-rr-", "FRAGCOORD VIEW SCREEN_UV"),
    ("-r--", "FRONT_FACING POINT_COORD"),
    ("-ww-", "ALPHA"),
    ("-wr-", "ALBEDO METALLIC BACKLIGHT"),
    ("-w--", "SPECULAR EMISSION NORMAL_MAP NORMAL_MAP_DEPTH BENT_NORMAL_MAP LIGHT_VERTEX DEPTH"),
    ("-w--", "RIM RIM_TINT CLEARCOAT CLEARCOAT_ROUGHNESS ANISOTROPY ANISOTROPY_FLOW"),
    ("-w--", "SSS_STRENGTH SSS_TRANSMITTANCE_COLOR SSS_TRANSMITTANCE_DEPTH"),
    ("-w--", "SSS_TRANSMITTANCE_BOOST AO AO_LIGHT_AFFECT FOG RADIANCE IRRADIANCE"),
    ("-w--", "ALPHA_SCISSOR_THRESHOLD ALPHA_HASH_SCALE PREMUL_ALPHA_FACTOR"),
    ("-w--", "ALPHA_ANTIALIASING_EDGE ALPHA_TEXTURE_COORDINATE"),
    ("--r-", "LIGHT LIGHT_COLOR LIGHT_IS_DIRECTIONAL ATTENUATION SPECULAR_AMOUNT"),
    ("--w-", "DIFFUSE_LIGHT SPECULAR_LIGHT"),
];

const SPATIAL_3: Table = &[
    ("rrrr", "TIME"),
    ("wr--", "VERTEX COLOR"),
    ("wwr-", "NORMAL ROUGHNESS"),
    ("ww--", "TANGENT BINORMAL NODE_POSITION_WORLD NODE_POSITION_VIEW"),
    ("ww--", "CAMERA_POSITION_WORLD CAMERA_DIRECTION_WORLD"),
    ("wrr-", "UV UV2 WORLD_MATRIX=MODEL_MATRIX PROJECTION_MATRIX"),
    ("w---", "POSITION POINT_SIZE MODELVIEW_MATRIX"),
    ("r---", "VERTEX_ID INSTANCE_ID INSTANCE_CUSTOM"),
    ("rrr-", "INV_CAMERA_MATRIX=VIEW_MATRIX CAMERA_MATRIX=INV_VIEW_MATRIX"),
    ("rrr-", "INV_PROJECTION_MATRIX VIEWPORT_SIZE OUTPUT_IS_SRGB"),
    ("rr--", "VIEW_INDEX VIEW_MONO_LEFT VIEW_RIGHT"),
    ("-rr-", "FRAGCOORD VIEW"),
    ("-r--", "FRONT_FACING POINT_COORD SCREEN_TEXTURE DEPTH_TEXTURE"),
    ("-ww-", "ALPHA"),
    ("-wr-", "ALBEDO METALLIC TRANSMISSION=BACKLIGHT"),
    ("-w--", "SPECULAR EMISSION NORMALMAP=NORMAL_MAP NORMALMAP_DEPTH=NORMAL_MAP_DEPTH DEPTH"),
    ("-w--", "RIM RIM_TINT CLEARCOAT CLEARCOAT_GLOSS ANISOTROPY ANISOTROPY_FLOW SSS_STRENGTH"),
    ("-w--", "AO AO_LIGHT_AFFECT SCREEN_UV ALPHA_SCISSOR=ALPHA_SCISSOR_THRESHOLD"),
    ("--r-", "LIGHT LIGHT_COLOR ATTENUATION=ATTENUATION_RGB"),
    ("--w-", "DIFFUSE_LIGHT SPECULAR_LIGHT"),
];

const CANVAS_4: Table = &[
    ("rrrr", "TIME PI TAU E"),
    ("ww--", "VERTEX"),
    ("wrr-", "UV"),
    ("wwr-", "COLOR"),
    ("w---", "POINT_SIZE"),
    ("r---", "MODEL_MATRIX CANVAS_MATRIX=VIEW_MATRIX SCREEN_MATRIX"),
    ("r---", "VERTEX_ID INSTANCE_ID INSTANCE_CUSTOM CUSTOM0 CUSTOM1"),
    ("rr--", "AT_LIGHT_PASS"),
    ("rrr-", "TEXTURE_PIXEL_SIZE"),
    ("-rr-", "FRAGCOORD TEXTURE SPECULAR_SHININESS SCREEN_UV POINT_COORD"),
    ("-r--", "NORMAL_TEXTURE SPECULAR_SHININESS_TEXTURE REGION_RECT SCREEN_PIXEL_SIZE"),
    ("-wr-", "NORMAL LIGHT_VERTEX"),
    ("-w--", "NORMAL_MAP NORMAL_MAP_DEPTH SHADOW_VERTEX"),
    ("--r-", "LIGHT_COLOR LIGHT_POSITION LIGHT_DIRECTION LIGHT_ENERGY LIGHT_IS_DIRECTIONAL"),
    ("--w-", "LIGHT SHADOW_MODULATE"),
    ("-rrr", "texture_sdf texture_sdf_normal sdf_to_screen_uv screen_uv_to_sdf"),
];

const CANVAS_3: Table = &[
    ("rrrr", "TIME"),
    ("w---", "VERTEX POINT_SIZE"),
    ("wrr-", "UV MODULATE"),
    ("wwr-", "COLOR"),
    ("r---", "WORLD_MATRIX=MODELVIEW_MATRIX PROJECTION_MATRIX=projection EXTRA_MATRIX"),
    ("r---", "VERTEX_ID INSTANCE_ID INSTANCE_CUSTOM"),
    ("rr--", "AT_LIGHT_PASS"),
    ("rrr-", "TEXTURE_PIXEL_SIZE"),
    ("-rr-", "FRAGCOORD TEXTURE SCREEN_UV POINT_COORD"),
    ("-r--", "NORMAL_TEXTURE SCREEN_PIXEL_SIZE SCREEN_TEXTURE"),
    ("-wr-", "NORMAL"),
    ("-w--", "NORMALMAP=NORMAL_MAP NORMALMAP_DEPTH=NORMAL_MAP_DEPTH"),
    ("--r-", "LIGHT_UV"),
    ("--w-", "LIGHT LIGHT_VEC LIGHT_HEIGHT LIGHT_COLOR SHADOW_VEC SHADOW_COLOR"),
];

const PARTICLES_4: Table = &[
    ("rrr", "TIME PI TAU E emit_subparticle"),
    ("ww-", "TRANSFORM VELOCITY COLOR CUSTOM MASS ACTIVE"),
    ("ww-", "USERDATA1 USERDATA2 USERDATA3 USERDATA4 USERDATA5 USERDATA6"),
    ("rr-", "LIFETIME DELTA NUMBER INDEX RANDOM_SEED AMOUNT_RATIO INTERPOLATE_TO_END"),
    ("rr-", "EMISSION_TRANSFORM=MODEL_MATRIX EMITTER_VELOCITY"),
    ("rr-", "FLAG_EMIT_POSITION FLAG_EMIT_ROT_SCALE FLAG_EMIT_VELOCITY"),
    ("rr-", "FLAG_EMIT_COLOR FLAG_EMIT_CUSTOM"),
    ("r--", "RESTART_POSITION RESTART_ROT_SCALE RESTART_VELOCITY RESTART_COLOR RESTART_CUSTOM"),
    ("-r-", "RESTART COLLIDED COLLISION_NORMAL COLLISION_DEPTH ATTRACTOR_FORCE"),
];

const PARTICLES_3: Table = &[
    ("rr", "TIME"),
    ("w-", "TRANSFORM VELOCITY COLOR CUSTOM MASS ACTIVE"),
    ("r-", "RESTART LIFETIME DELTA NUMBER INDEX=SIGNED_INDEX RANDOM_SEED"),
    ("r-", "EMISSION_TRANSFORM=MODEL_MATRIX"),
];

const SKY: Table = &[
    ("rr", "TIME PI TAU E POSITION=CAMERA_POSITION_WORLD RADIANCE"),
    ("rr", "AT_HALF_RES_PASS AT_QUARTER_RES_PASS AT_CUBEMAP_PASS"),
    ("rr", "LIGHT0_ENABLED LIGHT0_DIRECTION LIGHT0_ENERGY LIGHT0_COLOR LIGHT0_SIZE"),
    ("rr", "LIGHT1_ENABLED LIGHT1_DIRECTION LIGHT1_ENERGY LIGHT1_COLOR LIGHT1_SIZE"),
    ("rr", "LIGHT2_ENABLED LIGHT2_DIRECTION LIGHT2_ENERGY LIGHT2_COLOR LIGHT2_SIZE"),
    ("rr", "LIGHT3_ENABLED LIGHT3_DIRECTION LIGHT3_ENERGY LIGHT3_COLOR LIGHT3_SIZE"),
    ("r-", "EYEDIR SCREEN_UV=SKY_UV FRAGCOORD SKY_COORDS HALF_RES_COLOR QUARTER_RES_COLOR"),
    ("w-", "COLOR ALPHA FOG"),
];

const FOG: Table = &[
    ("rr", "TIME PI TAU E"),
    ("r-", "WORLD_POSITION OBJECT_POSITION UVW SIZE SDF"),
    ("w-", "ALBEDO DENSITY EMISSION"),
];

/// What can be named outside any function.
const CONSTANTS: [&str; 6] =
    ["PI", "TAU", "E", "OUTPUT_IS_SRGB", "CLIP_SPACE_FAR", "IN_SHADOW_PASS"];

#[derive(Clone, Copy, Debug)]
pub(super) struct Builtin {
    pub in_template: &'static str,
    access: &'static [u8],
}

/// The built-ins of one version and shader type.
#[derive(Debug)]
pub(super) struct Builtins {
    version: Version,
    entry_points: &'static [&'static str],
    by_name: FxHashMap<&'static str, Builtin>,
    /// The variables that shaders know by another name, as the template's and then that name.
    renamed: Vec<(&'static str, &'static str)>,
}

impl Builtins {
    pub(super) fn of(version: Version, kind: Kind) -> &'static Self {
        static BUILT: [[OnceLock<Builtins>; 5]; 2] = [const { [const { OnceLock::new() }; 5] }; 2];
        BUILT[version as usize][kind as usize].get_or_init(|| Self::new(version, kind))
    }

    fn new(version: Version, kind: Kind) -> Self {
        let table = match kind {
            Kind::Spatial => version.pick(SPATIAL_3, SPATIAL_4),
            Kind::Canvas => version.pick(CANVAS_3, CANVAS_4),
            Kind::Particles => version.pick(PARTICLES_3, PARTICLES_4),
            Kind::Sky => SKY,
            Kind::Fog => FOG,
        };
        let (mut by_name, mut renamed) = (FxHashMap::default(), Vec::new());
        for (access, words) in table {
            for word in words.split(' ') {
                let (name, in_template) = word.split_once('=').unwrap_or((word, word));
                by_name.insert(name, Builtin { in_template, access: access.as_bytes() });
                renamed.extend((name != in_template).then_some((in_template, name)));
            }
        }
        Self { version, entry_points: kind.entry_points(version), by_name, renamed }
    }

    pub(super) fn get(&self, name: &str) -> Option<Builtin> {
        self.by_name.get(name).copied()
    }

    /// What shaders call a variable of the template, if that is another name.
    pub(super) fn own_name(&self, in_template: &str) -> Option<&'static str> {
        self.renamed.iter().find(|(from, _)| *from == in_template).map(|(_, name)| *name)
    }

    /// The built-in functions in the tables are in lower case.
    pub(super) fn is_variable(&self, name: &str) -> bool {
        name.starts_with(|first: char| first.is_ascii_uppercase())
            && self.by_name.contains_key(name)
    }

    pub(super) fn is_visible(&self, name: &str, function: Option<&str>) -> bool {
        self.lookup(name, function).is_some()
    }

    fn column(&self, function: Option<&str>) -> usize {
        let position = self.entry_points.iter().position(|entry| Some(*entry) == function);
        position.unwrap_or(self.entry_points.len())
    }
}

impl Environment for Builtins {
    fn lookup(&self, name: &str, function: Option<&str>) -> Option<Exposed> {
        let builtin = self.get(name)?;
        let access = builtin.access[self.column(function)];
        let is_in_scope =
            function.is_some() || (self.version == Version::Godot4 && CONSTANTS.contains(&name));
        (access != b'-' && is_in_scope)
            .then(|| Exposed { name: builtin.in_template.into(), writable: access == b'w' })
    }

    fn names(&self, function: Option<&str>) -> Vec<&str> {
        let mut names: Vec<_> = self.by_name.keys().copied().collect();
        names.retain(|name| self.is_visible(name, function));
        names.sort_unstable();
        names
    }

    fn help(&self, name: &str, function: Option<&str>) -> Option<String> {
        let Some(builtin) = self.get(name) else {
            return spelling::in_this_version(name, self.version);
        };
        if function.is_none() {
            return Some(format!("`{name}` exists only inside functions"));
        }
        let homes = self.entry_points.iter().zip(builtin.access);
        let homes: Vec<_> = homes.filter(|(_, access)| **access != b'-').map(|(f, _)| *f).collect();
        let is_own_function = self.column(function) == self.entry_points.len();
        let advice = if is_own_function { "; pass it as an argument" } else { "" };
        Some(format!("`{name}` exists only in `{}()`{advice}", homes.join("()` and `")))
    }
}
