//! What each automatic parameter is: a value that the host feeds, or one that the pass already fixes.

use shaderport_ir::host::{Matrix, OgreParameter, OgreValue, Transform};
use shaderport_ir::{FRAME_GROUP, HostValue, OBJECT_GROUP};

use super::pass::{Color, PassSettings, Reflectance};

pub(super) enum Auto {
    /// With its bind group.
    Host(HostValue, u32),
    Fixed(Vec<f32>),
    /// Row by row.
    FixedMatrix(Vec<f32>),
}

/// `by_rows` is how the program's language stores matrices.
pub(super) fn value(
    name: &str,
    argument: Option<f32>,
    pass: &PassSettings,
    by_rows: bool,
) -> Option<Auto> {
    if let Some(matrix) = matrix(name) {
        let is_per_frame = matches!(
            matrix.transform,
            Transform::View | Transform::Projection | Transform::ViewProjection
        );
        let matrix = if by_rows { matrix.transpose() } else { matrix };
        return Some(Auto::Host(HostValue::Matrix(matrix), group(is_per_frame)));
    }
    if name == "texture_matrix" {
        let unit = pass.units.get(argument.unwrap_or(0.0) as usize);
        let transform = unit.map(|unit| unit.transform.clone()).unwrap_or_default();
        return transform.fixed_matrix().map(Auto::FixedMatrix);
    }
    if let Some(numbers) = fixed(name, pass) {
        return Some(Auto::Fixed(numbers));
    }
    let (single, array) = match name.strip_suffix("_array") {
        Some(single) if single != "world_matrix" => (single, true),
        _ => (name, false),
    };
    let (source, times, plus) = derived(single, pass).unwrap_or((single, None, None));
    let name = OgreParameter::from_name(source)?;
    let is_factor = matches!(name, OgreParameter::Time | OgreParameter::FrameTime);
    let argument = argument.unwrap_or(if is_factor || array { 1.0 } else { 0.0 });
    let transposed = by_rows && source.contains("matrix");
    let value = OgreValue { name, argument, array, transposed, times, plus };
    Some(Auto::Host(HostValue::Ogre(value), group(name.is_per_frame() && times.is_none())))
}

fn group(is_per_frame: bool) -> u32 {
    if is_per_frame { FRAME_GROUP } else { OBJECT_GROUP }
}

fn matrix(name: &str) -> Option<Matrix> {
    if name == "normal_matrix" {
        return Some(Matrix::of(Transform::ModelView).inverted().transpose());
    }
    let name = name.strip_suffix("_matrix")?;
    let (name, inverse) = name.strip_prefix("inverse_").map_or((name, false), |rest| (rest, true));
    let (name, transposed) =
        name.strip_prefix("transpose_").map_or((name, false), |rest| (rest, true));
    let transform = match name {
        "world" => Transform::Model,
        "view" => Transform::View,
        "projection" => Transform::Projection,
        "worldview" => Transform::ModelView,
        "viewproj" => Transform::ViewProjection,
        "worldviewproj" => Transform::ModelViewProjection,
        _ => return None,
    };
    Some(Matrix { transform, inverse, transposed })
}

/// A colour that follows the vertices keeps its default as a parameter.
fn or_white(color: Reflectance) -> Color {
    color.unwrap_or([1.0; 4])
}

fn or_black(color: Reflectance) -> Color {
    color.unwrap_or([0.0, 0.0, 0.0, 1.0])
}

fn fixed(name: &str, pass: &PassSettings) -> Option<Vec<f32>> {
    Some(match name {
        "surface_ambient_colour" => or_white(pass.ambient).into(),
        "surface_diffuse_colour" => or_white(pass.diffuse).into(),
        "surface_specular_colour" => or_black(pass.specular).into(),
        "surface_emissive_colour" => or_black(pass.emissive).into(),
        "surface_shininess" => vec![pass.shininess],
        "surface_alpha_rejection_value" => vec![pass.alpha_test.1],
        "pass_number" => vec![pass.index as f32],
        "fog_colour" => pass.fog?.color.into(),
        "fog_params" => {
            let fog = pass.fog?;
            let scale = if fog.end == fog.start { 0.0 } else { 1.0 / (fog.end - fog.start) };
            vec![fog.density, fog.start, fog.end, scale]
        }
        _ => return None,
    })
}

/// A light's colour as the pass reflects it: the light's parameter, a factor and a term to add.
fn derived(
    name: &str,
    pass: &PassSettings,
) -> Option<(&'static str, Option<Color>, Option<Color>)> {
    let (source, times) = match name.strip_prefix("derived_")? {
        "ambient_light_colour" => ("ambient_light_colour", or_white(pass.ambient)),
        "light_diffuse_colour" => ("light_diffuse_colour_power_scaled", or_white(pass.diffuse)),
        "light_specular_colour" => ("light_specular_colour_power_scaled", or_black(pass.specular)),
        "scene_colour" => {
            let (mut times, mut plus) = (or_white(pass.ambient), or_black(pass.emissive));
            (times[3], plus[3]) = (0.0, or_white(pass.diffuse)[3]);
            return Some(("ambient_light_colour", Some(times), Some(plus)));
        }
        _ => return None,
    };
    Some((source, Some(times), None))
}
