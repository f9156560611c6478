//! Help for a word that Godot does not know: its other version's spelling, or a near miss.

use super::kind::Version;

/// Godot 3's word, and Godot 4's.
const RENAMED: &[(&str, &str)] = &[
    ("hint_color", "source_color"),
    ("hint_albedo", "source_color"),
    ("hint_black_albedo", "source_color, hint_default_black"),
    ("hint_white", "hint_default_white"),
    ("hint_black", "hint_default_black"),
    ("hint_transparent", "hint_default_transparent"),
    ("hint_aniso", "hint_anisotropy"),
    ("depth_draw_alpha_prepass", "depth_prepass_alpha"),
    ("depth_test_disable", "depth_test_disabled"),
    ("WORLD_MATRIX", "MODEL_MATRIX"),
    ("CAMERA_MATRIX", "INV_VIEW_MATRIX"),
    ("INV_CAMERA_MATRIX", "VIEW_MATRIX"),
    ("NORMALMAP", "NORMAL_MAP"),
    ("NORMALMAP_DEPTH", "NORMAL_MAP_DEPTH"),
    ("ALPHA_SCISSOR", "ALPHA_SCISSOR_THRESHOLD"),
    ("TRANSMISSION", "BACKLIGHT"),
];

/// Godot 3's word, and what to do in Godot 4.
const REMOVED: &[(&str, &str)] = &[
    ("SCREEN_TEXTURE", "declare `uniform sampler2D SCREEN_TEXTURE : hint_screen_texture;`"),
    ("DEPTH_TEXTURE", "declare `uniform sampler2D DEPTH_TEXTURE : hint_depth_texture;`"),
    ("CLEARCOAT_GLOSS", "set `CLEARCOAT_ROUGHNESS` to one minus the gloss"),
    ("MODULATE", "`COLOR` already holds it"),
    ("EXTRA_MATRIX", "`MODEL_MATRIX` includes it"),
    ("LIGHT_VEC", "use `LIGHT_DIRECTION` or `LIGHT_POSITION`"),
    ("LIGHT_HEIGHT", "use `LIGHT_POSITION.z`"),
    ("SHADOW_VEC", "set `SHADOW_VERTEX` in `fragment()`"),
    ("SHADOW_COLOR", "use `SHADOW_MODULATE`"),
    ("diffuse_oren_nayar", "`diffuse_burley` is the nearest"),
    ("specular_blinn", "`specular_schlick_ggx` is the nearest"),
    ("specular_phong", "`specular_schlick_ggx` is the nearest"),
    ("async_visible", "leave it out"),
    ("async_hidden", "leave it out"),
];

/// The version that a word belongs to, if it is one that the other lacks.
pub(super) fn only_in(word: &str) -> Option<Version> {
    const NEW: &[&str] = &[
        "hint_screen_texture",
        "hint_depth_texture",
        "group_uniforms",
        "filter_linear",
        "filter_linear_mipmap",
        "filter_nearest",
        "repeat_enable",
        "repeat_disable",
    ];
    if RENAMED.iter().any(|(old, _)| *old == word) {
        Some(Version::Godot3)
    } else {
        let is_new = RENAMED.iter().any(|(_, new)| *new == word) || NEW.contains(&word);
        is_new.then_some(Version::Godot4)
    }
}

/// What to write in `version` for a word of the other one.
pub(super) fn in_this_version(word: &str, version: Version) -> Option<String> {
    let other = version.other().name();
    let switch = format!("or read the file as {other} with `--from godot{}`", version.pick(4, 3));
    let renamed = RENAMED.iter().map(|&(old, new)| version.pick((new, old), (old, new)));
    let spellings: Vec<_> = renamed.filter(|(from, _)| *from == word).map(|(_, to)| to).collect();
    if !spellings.is_empty() {
        let spellings = spellings.join("` or `");
        return Some(format!("`{word}` is {other}'s spelling: write `{spellings}`, {switch}"));
    }
    let (_, advice) = REMOVED.iter().find(|(old, _)| version == Version::Godot4 && *old == word)?;
    Some(format!("`{word}` is {other}'s: {advice}, {switch}"))
}

/// Help for `word`, which is none of `known`.
pub(super) fn help<'a>(
    word: &str,
    version: Version,
    known: impl IntoIterator<Item = &'a str>,
) -> Option<String> {
    in_this_version(word, version).or_else(|| shaderport_check::closest(word, known))
}
