//! What the host feeds to each of the base shader's inputs.

use shaderport_check::{Checker, ModuleId};
use shaderport_ir::host::{GoknarLight, GoknarLightProperty, GoknarValue, Matrix, Transform};
use shaderport_ir::{
    ColorSpace, FRAME_GROUP, Filter, HostValue, MATERIAL_GROUP, Meaning, Number, OBJECT_GROUP,
    Program, SamplerState, Storage, TextureContent, TextureFeed, VariableId, Wrap,
};
use shaderport_source::Failed;

use super::file::Material;

/// Reaches the material's own uniforms, and gives them the file's values as defaults.
pub(super) fn parameters(
    checker: &mut Checker,
    engine: ModuleId,
    material: &Material,
) -> Result<Vec<VariableId>, Failed> {
    let values: [(&str, &[f32]); 5] = [
        ("baseColor", &material.base_color()),
        ("emmisiveColor", &material.emissive_color),
        ("specular", &material.specular),
        ("phongExponent", &[material.phong_exponent.unwrap_or(1.0)]),
        ("translucency", &[material.translucency]),
    ];
    let mut ids = Vec::new();
    for (name, value) in values {
        let Some(id) = checker.global(engine, name)? else { continue };
        let uniform = checker.program_mut().make_uniform(id, MATERIAL_GROUP);
        uniform.default = Some(value.iter().copied().map(Number::Float).collect());
        uniform.hints.color = (value.len() > 1).then_some(ColorSpace::Raw);
        ids.push(id);
    }
    Ok(ids)
}

pub(super) fn connect(program: &mut Program, material: &Material) {
    let textures = material.textures();
    for id in program.globals().map(|(id, _)| id).collect::<Vec<_>>() {
        let variable = &mut program[id];
        let (name, is_users) = (variable.name.clone(), variable.span.is_users());
        match &mut variable.storage {
            Storage::Resource(resource) if is_users => {
                let listed = textures.iter().find(|(key, _)| *key.get_ref() == name);
                resource.feed = listed.map(|(_, texture)| texture.feed.clone()).unwrap_or_default();
            }
            _ if is_users => {}
            Storage::Attribute(attribute) => attribute.meaning = meaning(&name),
            Storage::Resource(resource) => {
                (resource.group, resource.feed) = (FRAME_GROUP, target(&name))
            }
            Storage::Uniform(_) => {
                if let Some((value, group)) = host_value(&name) {
                    program.make_uniform(id, group).host = Some(value);
                }
            }
            _ => {}
        }
    }
}

fn meaning(attribute: &str) -> Option<Meaning> {
    Some(match attribute {
        "color" => Meaning::Color(0),
        "position" => Meaning::Position,
        "normal" => Meaning::Normal,
        "uv" => Meaning::TexCoord(0),
        "boneIDs" => Meaning::BoneIndices,
        "weights" => Meaning::BoneWeights,
        _ => return None,
    })
}

fn target(texture: &str) -> TextureFeed {
    let [base, normal, specular, emission] = GoknarValue::GEOMETRY_TARGETS;
    let (name, depth, filter) = match texture {
        "surfaceBase" => (base, false, Filter::Nearest),
        "surfaceNormal" => (normal, false, Filter::Nearest),
        "surfaceSpecular" => (specular, false, Filter::Nearest),
        "surfaceEmission" => (emission, false, Filter::Nearest),
        "surfaceDepth" => (GoknarValue::DEPTH_TARGET, true, Filter::Nearest),
        _ => (GoknarValue::SHADOW_TARGET, true, Filter::Linear),
    };
    TextureFeed {
        content: TextureContent::Target { name: name.into(), depth, reversed: false },
        sampler: SamplerState {
            mag: filter,
            min: filter,
            mip: None,
            wrap: [Wrap::Clamp; 3],
            anisotropic: false,
        },
        ..TextureFeed::default()
    }
}

/// With its bind group.
fn host_value(uniform: &str) -> Option<(HostValue, u32)> {
    let by_rows = |transform| Matrix::of(transform).transpose();
    let value = match uniform {
        "modelMatrix" => return Some((HostValue::Matrix(by_rows(Transform::Model)), OBJECT_GROUP)),
        "bones" => return Some((HostValue::Goknar(GoknarValue::Bones), OBJECT_GROUP)),
        "viewProjectionMatrix" => HostValue::Matrix(by_rows(Transform::ViewProjection)),
        "inverseViewProjectionMatrix" => {
            HostValue::Matrix(by_rows(Transform::ViewProjection).inverted())
        }
        "viewPosition" => HostValue::CameraPosition,
        "elapsedTime" => HostValue::Time,
        "deltaTime" => HostValue::DeltaTime,
        "shadowLight" => HostValue::Goknar(GoknarValue::ShadowLight),
        "shadowFace" => HostValue::Goknar(GoknarValue::ShadowFace),
        _ => HostValue::Goknar(light_value(uniform)?),
    };
    Some((value, FRAME_GROUP))
}

/// `pointCount`, `spotCone` and the like.
fn light_value(uniform: &str) -> Option<GoknarValue> {
    let (kind, rest) = GoknarLight::ALL
        .into_iter()
        .find_map(|kind| Some((kind, uniform.strip_prefix(kind.name())?)))?;
    let property = match rest {
        "Count" => return Some(GoknarValue::LightCount(kind)),
        "Intensity" => GoknarLightProperty::Intensity,
        "Direction" => GoknarLightProperty::Direction,
        "Position" => GoknarLightProperty::Position,
        "Cone" => GoknarLightProperty::Cone,
        "Shadow" => GoknarLightProperty::Shadow,
        "ShadowMatrix" => GoknarLightProperty::ShadowMatrix,
        _ => return None,
    };
    Some(GoknarValue::Lights { kind, property })
}
