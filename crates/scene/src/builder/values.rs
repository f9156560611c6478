//! The value of each uniform: the scene's, the host's or the source's.

use shaderport_ir::manifest::Uniform;
use shaderport_ir::{ColorSpace, Number, Scalar, Scope};

use super::{Builder, Host, HostData, ItemPass};
use crate::{SceneError, generated_values};

/// A uniform's numbers, flat, by element and column.
pub(super) struct Values {
    pub(super) numbers: Vec<f64>,
    /// Nothing but the source's own initialiser, or zero.
    pub(super) is_default: bool,
}

impl Builder<'_> {
    pub(super) fn values(
        &self,
        at: ItemPass,
        uniform: &Uniform,
        host: &dyn Host,
    ) -> Result<Values, SceneError> {
        let supplied = self.supplied(uniform, host);
        let mut is_default = supplied.is_none();
        let mut numbers = supplied.unwrap_or_else(|| uniform.default.clone());
        let width = element_width(uniform);
        let length = uniform.array.as_ref().map_or(Some(1), |array| array.length);
        let capacity = length.map(|length| length as usize * width);
        numbers.resize(capacity.unwrap_or(numbers.len().next_multiple_of(width)), 0.0);

        let set = &at.item.object.uniforms.0;
        let prefix = format!("{}[", uniform.name);
        let elements =
            set.range(prefix.clone()..).take_while(|(name, _)| name.starts_with(&prefix));
        let elements = elements.filter_map(|(name, given)| {
            let (_, index) = split_index(name).filter(|(array, _)| *array == uniform.name)?;
            Some((name, index, given))
        });
        let whole = set.get_key_value(&uniform.name).map(|(name, given)| (name, 0, given));
        for (name, index, given) in whole.into_iter().chain(elements) {
            let given = adapt(uniform, given);
            let start = index as usize * width;
            let end = start + given.len();
            let fits = end <= capacity.unwrap_or(crate::limits::MAX_BUFFER_BYTES / 4);
            if given.is_empty() || !given.len().is_multiple_of(width) || !fits {
                let (count, ty) = (given.len(), &uniform.source_type);
                let message =
                    format!("`{name}` is given {count} numbers, which do not fit its {ty}");
                return Err(SceneError::Invalid(message));
            }
            numbers.resize(numbers.len().max(end), 0.0);
            numbers[start..end].copy_from_slice(&given);
            is_default = false;
        }
        // Every backend must get the same number, whichever way it converts.
        numbers.iter_mut().for_each(|number| *number = convert(*number, uniform.scalar).to_f64());
        Ok(Values { numbers, is_default })
    }

    /// A scene stands for the whole project, whose global values then no longer count.
    pub(super) fn hides_project(&self, scope: Option<Scope>) -> bool {
        self.scene.given && scope == Some(Scope::Global)
    }

    fn supplied(&self, uniform: &Uniform, host: &dyn Host) -> Option<Vec<f64>> {
        let data = match &uniform.host {
            None if self.hides_project(uniform.hints.scope) => return Some(Vec::new()),
            Some(value) => host
                .value(value, uniform)
                .or_else(|| HostData::common(value, self.scene, &host.view())),
            None if !uniform.default.is_empty() => None,
            None => host.unset(uniform).or_else(|| {
                Some(HostData::Numbers(generated_values(uniform, self.scene.generate?)))
            }),
        };
        data.map(|data| data.flatten(uniform))
    }
}

pub(super) fn element_width(uniform: &Uniform) -> usize {
    usize::from(uniform.rows) * usize::from(uniform.columns)
}

pub(super) fn convert(number: f64, scalar: Scalar) -> Number {
    match scalar {
        Scalar::Bool => Number::Bool(number != 0.0),
        Scalar::Int => Number::Int(number as i64 as i32),
        Scalar::Uint => Number::Uint(number as i64 as u32),
        Scalar::Float => Number::Float(number as f32),
    }
}

pub(super) fn bits(number: f64, scalar: Scalar) -> [u8; 4] {
    match convert(number, scalar) {
        Number::Bool(truth) => u32::from(truth).to_le_bytes(),
        Number::Int(number) => number.to_le_bytes(),
        Number::Uint(number) => number.to_le_bytes(),
        Number::Float(number) => number.to_le_bytes(),
    }
}

/// `weights[2]` as `weights` and 2.
pub(super) fn split_index(name: &str) -> Option<(&str, u32)> {
    let (array, index) = name.strip_suffix(']')?.rsplit_once('[')?;
    Some((array, index.parse().ok()?))
}

/// A scene gives a colour as a colour picker shows it, with or without alpha.
fn adapt(uniform: &Uniform, given: &[f64]) -> Vec<f64> {
    let (mut numbers, width) = (given.to_vec(), element_width(uniform));
    if uniform.hints.color.is_some() && uniform.array.is_none() && (3..=4).contains(&given.len()) {
        numbers.resize(width, 1.0);
    }
    if uniform.hints.color == Some(ColorSpace::Srgb) {
        for channel in numbers.chunks_mut(width).flat_map(|color| color.iter_mut().take(3)) {
            *channel = srgb_to_linear(*channel as f32).into();
        }
    }
    numbers
}

pub(crate) fn srgb_to_linear(encoded: f32) -> f32 {
    if encoded < 0.04045 { encoded / 12.92 } else { ((encoded + 0.055) / 1.055).powf(2.4) }
}
