//! Values for uniforms that nothing sets, where the name says what a host would give them.

use glam::Mat4;
use shaderport_ir::host::{Matrix, Transform};
use shaderport_ir::manifest::Uniform;
use shaderport_ir::{Language, Scalar};

use crate::Scene;
use crate::builder::HostData;
use crate::view::View;

pub(super) fn by_name(
    uniform: &Uniform,
    scene: &Scene,
    view: &View,
    language: Language,
) -> Option<HostData> {
    let member = uniform.name.rsplit('.').next().unwrap_or_default();
    let name = member.replace('_', "").to_lowercase();
    if uniform.columns > 1 {
        let matrix = transform(&name).map_or(Mat4::IDENTITY, |matrix| view.matrix(matrix));
        let matrix = if language == Language::Cg { matrix.transpose() } else { matrix };
        let length = uniform.array.as_ref().and_then(|array| array.length).unwrap_or(1);
        return Some(HostData::Matrices(vec![matrix; length as usize]));
    }
    let is = |words: &[&str]| {
        let bare = name.strip_prefix(['u', 'i', 'g']).unwrap_or(&name);
        words.contains(&&*name) || words.contains(&bare)
    };
    let [width, height] = scene.size.map(|side| side as f32);
    match (uniform.scalar, uniform.rows) {
        _ if uniform.array.is_some() => None,
        (Scalar::Float, 1) if is(&["time", "globaltime", "elapsedtime"]) => Some(scene.time.into()),
        (_, 2 | 3) if is(SIZES) => Some([width, height, 1.0].into()),
        (Scalar::Float, 4) if is(SIZES) => Some([width, height, 1.0 / width, 1.0 / height].into()),
        (Scalar::Float, 3 | 4) if is(EYES) => Some(view.eye().extend(1.0).into()),
        _ => None,
    }
}

/// The last four are libretro's.
const SIZES: &[&str] = &[
    "resolution",
    "screensize",
    "viewportsize",
    "inputsize",
    "outputsize",
    "texturesize",
    "videosize",
];

const EYES: &[&str] =
    &["camerapos", "cameraposition", "campos", "eyepos", "eyeposition", "viewpos", "viewposition"];

fn transform(name: &str) -> Option<Matrix> {
    let has = |words: &[&str]| words.iter().any(|word| name.contains(word));
    if has(&["normal"]) {
        return Some(Matrix::of(Transform::ModelView).inverted().transpose());
    }
    let all = has(&["mvp", "wvp"]);
    let model = all || has(&["model", "world", "mvmatrix"]);
    let view = all || has(&["view", "mvmatrix"]);
    let projection = all || has(&["proj", "pmatrix"]);
    let matrix = Matrix::of(match (model, view, projection) {
        (true, _, true) => Transform::ModelViewProjection,
        (true, true, false) => Transform::ModelView,
        (true, false, false) => Transform::Model,
        (false, true, true) => Transform::ViewProjection,
        (false, true, false) => Transform::View,
        (false, false, true) => Transform::Projection,
        (false, false, false) => return None,
    });
    let matrix = if has(&["inv"]) { matrix.inverted() } else { matrix };
    Some(if has(&["transpose"]) { matrix.transpose() } else { matrix })
}
