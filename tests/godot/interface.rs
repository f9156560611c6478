//! What the manifest says of a shader's uniforms, textures and passes.

use shaderport::{Options, Target, translate_str};
use shaderport_ir::manifest::{Manifest, Pass, Uniform};
use shaderport_ir::{ColorSpace, Filter, Language, Range, Role, Scope, TextureContent, Wrap};

use super::written_in;

fn translated(text: &str, target: Target) -> String {
    let options = Options { source: written_in(Language::Godot4), ..Options::to([target]) };
    translate_str("a.gdshader", text, &options).unwrap().text(target).unwrap().to_owned()
}

fn manifest(text: &str) -> Manifest {
    serde_json::from_str(&translated(text, Target::Json)).unwrap()
}

/// With the group of its buffer.
pub(super) fn uniform<'a>(pass: &'a Pass, name: &str) -> (u32, &'a Uniform) {
    let mut members =
        pass.buffers.iter().flat_map(|it| it.members.iter().map(|m| (it.slot.group, m)));
    members.find(|(_, member)| member.name == name).unwrap()
}

#[test]
fn uniforms_keep_their_hints_and_go_to_the_group_of_their_scope() {
    let manifest = manifest(
        "shader_type spatial;
        group_uniforms look.color;
        uniform vec4 tint : source_color = vec4(0.5, 0.0, 1.0, 0.5);
        group_uniforms;
        uniform float amount : hint_range(-1, 1.0 + 1.0, 0.25);
        uniform int mode : hint_enum(\"a\", \"b:5\", \"c\");
        global uniform float wind;
        instance uniform float level = 2;",
    );
    let pass = &manifest.passes[0];
    let (group, tint) = uniform(pass, "tint");
    assert_eq!((group, tint.hints.color), (1, Some(ColorSpace::Srgb)));
    assert_eq!(tint.hints.group.as_deref(), Some("look.color"));
    assert!((tint.default[0] - 0.214).abs() < 1e-3 && tint.default[1..] == [0.0, 1.0, 0.5]);
    let amount = &uniform(pass, "amount").1.hints;
    assert_eq!(
        (amount.range, &amount.group),
        (Some(Range { min: -1.0, max: 2.0, step: Some(0.25) }), &None)
    );
    assert_eq!(
        uniform(pass, "mode").1.hints.choices,
        [("a".into(), 0), ("b".into(), 5), ("c".into(), 6)]
    );
    let (group, wind) = uniform(pass, "wind");
    assert_eq!((group, wind.hints.scope), (0, Some(Scope::Global)));
    let (group, level) = uniform(pass, "level");
    assert_eq!((group, &level.default[..]), (2, &[2.0][..]));
}

#[test]
fn reading_the_depth_texture_makes_a_shader_transparent() {
    let declared = "shader_type spatial;
        uniform sampler2D depth : hint_depth_texture, filter_nearest, repeat_disable;";
    assert!(manifest(declared).passes[0].state.blend.is_none());
    let read =
        manifest(&format!("{declared} void fragment() {{ ALBEDO = texture(depth, UV).rgb; }}"));
    let Pass { state, textures, .. } = &read.passes[0];
    assert!(state.blend.is_some() && !state.depth.unwrap().write);
    let feed = &textures[0].feed;
    assert!(matches!(feed.content, TextureContent::Target { depth: true, reversed: true, .. }));
    assert_eq!(
        (feed.sampler.min, feed.sampler.mip, feed.sampler.wrap[0]),
        (Filter::Nearest, None, Wrap::Clamp)
    );
}

#[test]
fn a_depth_prepass_is_a_pass_of_its_own_without_lighting() {
    let text =
        "shader_type spatial; render_mode depth_prepass_alpha; void fragment() { ALPHA = UV.x; }";
    let passes = manifest(text).passes;
    assert_eq!(
        passes.iter().map(|pass| pass.role).collect::<Vec<_>>(),
        [Role::DepthPrepass, Role::Color]
    );
    assert!(
        passes[0].state.color_masked && !translated(text, Target::Wgsl).contains("light_count")
    );
}

#[test]
fn only_what_a_shader_reaches_is_kept() {
    for (kind, line) in [("spatial", "ALBEDO = vec3(0.5);"), ("canvas_item", "COLOR = vec4(0.5);")]
    {
        let text =
            format!("shader_type {kind}; render_mode unshaded; void fragment() {{ {line} }}");
        let wgsl = translated(&text, Target::Wgsl);
        assert!(wgsl.lines().count() < 40, "{wgsl}");
        let pass = &manifest(&text).passes[0];
        assert_eq!((pass.attributes.len(), pass.textures.len()), (1, 0));
    }
}
