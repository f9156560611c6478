//! What the host feeds to the globals of the templates.

use shaderport_ir::host::{GodotValue, Matrix, Transform};
use shaderport_ir::{
    Attribute, BufferKind, FRAME_GROUP, Filter, HostValue, Meaning, OBJECT_GROUP, Program, Storage,
    TextureContent, TextureFeed, Type, Variable, VariableId, Wrap,
};

use super::facts::Facts;
use super::hints::{BLACK, Content, FLAT_NORMAL, Filtering, WHITE};
use super::kind::{Kind, Version};
use super::modes::Header;
use super::state::Purpose;

/// Describes every input of the template that has been reached.
pub(super) fn bind(program: &mut Program, header: &Header, facts: &Facts) {
    let inputs = program.globals().filter(|(_, variable)| !variable.span.is_users());
    for id in inputs.map(|(id, _)| id).collect::<Vec<_>>() {
        let Variable { name, storage, .. } = &mut program[id];
        match storage {
            Storage::Attribute(attribute) => {
                *attribute = Attribute { location: None, meaning: meaning(name) };
            }
            Storage::Resource(resource) => {
                (resource.group, resource.feed) = texture(name, header.version);
            }
            Storage::Private | Storage::Uniform(_) => bind_value(program, id, header.kind, facts),
            _ => {}
        }
    }
    for (_, buffer) in program.buffers.iter_mut() {
        if matches!(buffer.kind, BufferKind::Storage(_)) {
            buffer.group = OBJECT_GROUP;
        }
    }
}

/// The templates declare a host value that a shader may assign to as a plain global.
fn bind_value(program: &mut Program, id: VariableId, kind: Kind, facts: &Facts) {
    let Variable { name, ty, storage, .. } = &program[id];
    let Some((group, value)) = value(name, kind) else {
        // What is left are parameters of the object, with defaults.
        let buffer = storage.uniform().map(|uniform| program[uniform.buffer].kind);
        if buffer == Some(BufferKind::Loose) {
            program.make_uniform(id, OBJECT_GROUP);
        }
        return;
    };
    let source_type = match ty {
        Type::Matrix { .. } => "mat4",
        &Type::VEC3 => "vec3",
        _ => "vec4",
    };
    let mut fed = id;
    if facts.writes(name) {
        fed = program.variables.add(Variable::new(name.to_lowercase(), *ty, Storage::Private));
        program[id].initializer = Some(program.read(fed));
    }
    let uniform = program.make_uniform(fed, group);
    uniform.host = Some(value);
    if uniform.source_type.is_empty() {
        uniform.source_type = source_type.into();
    }
}

fn value(name: &str, kind: Kind) -> Option<(u32, HostValue)> {
    use GodotValue::*;
    use Transform::*;
    let frame = |value| Some((FRAME_GROUP, value));
    let object = |value| Some((OBJECT_GROUP, value));
    let scene = |value| frame(HostValue::Godot(value));
    match (name, kind) {
        ("TIME", _) => frame(HostValue::Time),
        ("delta_time", _) => frame(HostValue::DeltaTime),
        ("VIEWPORT_SIZE", _) => frame(HostValue::TargetSize),
        ("CAMERA_POSITION_WORLD", _) => frame(HostValue::CameraPosition),
        ("VIEW_MATRIX", _) => frame(HostValue::Matrix(Matrix::of(View))),
        ("INV_VIEW_MATRIX", _) => frame(HostValue::Matrix(Matrix::of(View).inverted())),
        ("projection", _) => frame(HostValue::Matrix(Matrix::of(Projection))),
        ("inverse_projection", _) => frame(HostValue::Matrix(Matrix::of(Projection).inverted())),
        ("MODEL_MATRIX", _) => object(HostValue::Matrix(Matrix::of(Model))),
        ("MODELVIEW_MATRIX", _) => object(HostValue::Matrix(Matrix::of(ModelView))),
        ("inverse_model_view", _) => object(HostValue::Matrix(Matrix::of(ModelView).inverted())),
        ("normal_matrix", _) => {
            object(HostValue::Matrix(Matrix::of(ModelView).inverted().transpose()))
        }
        ("MODEL_NORMAL_MATRIX", _) => object(HostValue::Godot(ModelNormalMatrix)),
        ("MODULATE", _) => object(HostValue::Godot(Modulate)),
        ("ambient_light", _) => scene(AmbientLight),
        ("light_count", Kind::Canvas) => scene(CanvasLightCount),
        ("light_position", Kind::Canvas) => scene(CanvasLightPositions),
        ("light_color", Kind::Canvas) => scene(CanvasLightColors),
        ("light_axes", Kind::Canvas) => scene(CanvasLightAxes),
        ("canvas_modulate", Kind::Canvas) => scene(CanvasModulate),
        ("light_count", Kind::Sky) => scene(SkyLightCount),
        ("light_direction", Kind::Sky) => scene(SkyLightDirections),
        ("light_color", Kind::Sky) => scene(SkyLightColors),
        ("light_count", _) => scene(LightCount),
        ("light_position", _) => scene(LightPositions),
        ("light_color", _) => scene(LightColors),
        ("light_falloff", _) => scene(LightFalloffs),
        ("light_axis", _) => scene(LightAxes),
        _ => None,
    }
}

fn meaning(attribute: &str) -> Option<Meaning> {
    Some(match attribute {
        "in_position" => Meaning::Position,
        "in_normal" => Meaning::Normal,
        "in_tangent" => Meaning::Tangent,
        "in_uv" => Meaning::TexCoord(0),
        "in_uv2" => Meaning::TexCoord(1),
        "in_color" => Meaning::Color(0),
        "BONE_INDICES" => Meaning::BoneIndices,
        "BONE_WEIGHTS" => Meaning::BoneWeights,
        custom => Meaning::Custom(custom.strip_prefix("CUSTOM")?.parse().ok()?),
    })
}

/// What a sampler is bound to, and what it reads when it is not.
pub(super) fn texture_content(
    content: Content,
    version: Version,
) -> (TextureContent, Option<[f32; 4]>) {
    match content {
        Content::Picture(color) => (TextureContent::Picture, Some(fractions(color))),
        Content::Screen => (target("screen"), None),
        Content::NormalRoughness => (target("screen_normal_roughness"), None),
        Content::Depth => {
            let reversed = version == Version::Godot4;
            (TextureContent::Target { name: "screen_depth".into(), depth: true, reversed }, None)
        }
    }
}

fn target(name: &str) -> TextureContent {
    TextureContent::Target { name: name.into(), depth: false, reversed: false }
}

fn fractions(color: [u8; 4]) -> [f32; 4] {
    color.map(|byte| f32::from(byte) / 255.0)
}

/// The group and feed of a template's sampler.
fn texture(name: &str, version: Version) -> (u32, TextureFeed) {
    use GodotValue::*;
    let fed =
        |value, unbound| (TextureContent::Host(HostValue::Godot(value)), Some(fractions(unbound)));
    let linear = Filtering::Plain(Filter::Linear);
    let mipmapped = Filtering::Mipmap(Filter::Linear);
    let (group, filtering, (content, unbound)) = match name {
        "TEXTURE" => (OBJECT_GROUP, linear, fed(ItemTexture, WHITE)),
        "NORMAL_TEXTURE" => {
            (OBJECT_GROUP, linear, fed(ItemNormalTexture, version.pick(BLACK, FLAT_NORMAL)))
        }
        "SPECULAR_SHININESS_TEXTURE" => (OBJECT_GROUP, linear, fed(ItemSpecularTexture, WHITE)),
        "distance_field" => (FRAME_GROUP, linear, fed(DistanceField, BLACK)),
        "light_texture" => (FRAME_GROUP, linear, fed(CanvasLightTexture, WHITE)),
        "RADIANCE" => (FRAME_GROUP, mipmapped, fed(Radiance, BLACK)),
        "SCREEN_TEXTURE" => (FRAME_GROUP, mipmapped, texture_content(Content::Screen, version)),
        "DEPTH_TEXTURE" => {
            let nearest = Filtering::Plain(Filter::Nearest);
            (FRAME_GROUP, nearest, texture_content(Content::Depth, version))
        }
        "half_res_sky" => (FRAME_GROUP, linear, (target(Purpose::HalfRes.name()), None)),
        _ => (FRAME_GROUP, linear, (target(Purpose::QuarterRes.name()), None)),
    };
    let sampler = filtering.sampler(Wrap::Clamp);
    (group, TextureFeed { content, sampler, unbound, ..TextureFeed::default() })
}
