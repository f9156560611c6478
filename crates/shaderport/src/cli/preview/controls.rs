//! A slider, a colour picker or the like for each parameter, as its hints say.

use std::collections::HashSet;

use eframe::egui::ecolor::gamma_from_linear;
use eframe::egui::{ComboBox, DragValue, Slider, SliderClamping, Ui};
use shaderport::draw::Drawable;
use shaderport::manifest::Uniform;
use shaderport_ir::{ColorSpace, Scalar};

pub(super) struct Control {
    pub uniform: Uniform,
    /// The scene's value or the default, as a scene spells it.
    pub initial: Vec<f64>,
}

impl Control {
    /// One for each scalar and vector that the host does not compute.
    pub(super) fn all(drawable: &Drawable) -> Vec<Self> {
        let passes = drawable.manifests().into_iter().flat_map(|manifest| manifest.passes);
        let uniforms = passes.flat_map(|pass| pass.buffers).flat_map(|buffer| buffer.members);
        let mut seen = HashSet::new();
        let editable = |uniform: &Uniform| {
            let is_simple = uniform.columns == 1 && uniform.array.is_none();
            uniform.host.is_none() && is_simple && seen.insert(uniform.name.clone())
        };
        let objects = drawable.scene.all_objects();
        let control = |uniform: Uniform| {
            let set = objects.iter().find_map(|object| object.uniforms.0.get(&uniform.name));
            let mut initial = set.cloned().unwrap_or_else(|| default(&uniform));
            initial.resize(uniform.rows.into(), if set.is_some() { 1.0 } else { 0.0 });
            Self { uniform, initial }
        };
        uniforms.filter(editable).map(control).collect()
    }

    /// Shows it, and says whether the values were changed.
    pub(super) fn show(&self, ui: &mut Ui, values: &mut [f64]) -> bool {
        let hints = &self.uniform.hints;
        match values {
            [_, _, _] | [_, _, _, _] if hints.color.is_some() => color(ui, values),
            [value] if !hints.choices.is_empty() => self.choice(ui, value),
            _ => {
                let edit = |ui: &mut Ui| {
                    let each = values.iter_mut().zip(&self.initial);
                    each.fold(false, |changed, (value, &initial)| {
                        self.number(ui, value, initial) | changed
                    })
                };
                ui.horizontal(edit).inner
            }
        }
    }

    fn number(&self, ui: &mut Ui, value: &mut f64, initial: f64) -> bool {
        let Uniform { scalar, rows, ref hints, .. } = self.uniform;
        if scalar == Scalar::Bool {
            let mut truth = *value != 0.0;
            let changed = ui.checkbox(&mut truth, "").changed();
            *value = u8::from(truth).into();
            return changed;
        }
        let whole = scalar != Scalar::Float;
        if rows > 1 {
            let drag = DragValue::new(value).max_decimals(if whole { 0 } else { 4 });
            return ui.add(drag.speed(if whole { 0.1 } else { 0.01 })).changed();
        }
        // With no hint, the slider has room round the first value, and any other can be typed.
        let reach =
            if initial == 0.0 { if whole { 10.0 } else { 1.0 } } else { 3.0 * initial.abs() };
        let guessed = if initial < 0.0 { -reach } else { 0.0 }..=reach;
        let range = hints.range.map_or(guessed, |range| range.min.into()..=range.max.into());
        let mut slider = Slider::new(value, range).clamping(SliderClamping::Never);
        if whole {
            slider = slider.integer();
        }
        if let Some(step) = hints.range.and_then(|range| range.step).filter(|step| *step > 0.0) {
            slider = slider.step_by(step.into());
        }
        ui.add(slider).changed()
    }

    fn choice(&self, ui: &mut Ui, value: &mut f64) -> bool {
        let (before, choices) = (*value, &self.uniform.hints.choices);
        let chosen = choices.iter().find(|(_, number)| f64::from(*number) == before);
        let label = chosen.map_or_else(|| before.to_string(), |(label, _)| label.clone());
        ComboBox::from_id_salt(&self.uniform.name).selected_text(label).show_ui(ui, |ui| {
            for (label, number) in choices {
                ui.selectable_value(value, f64::from(*number), label);
            }
        });
        *value != before
    }
}

/// The manifest holds an sRGB colour's default decoded; a scene holds what a picker shows.
fn default(uniform: &Uniform) -> Vec<f64> {
    let mut values = uniform.default.clone();
    if uniform.hints.color == Some(ColorSpace::Srgb) {
        values
            .iter_mut()
            .take(3)
            .for_each(|value| *value = gamma_from_linear(*value as f32).into());
    }
    values
}

fn color(ui: &mut Ui, values: &mut [f64]) -> bool {
    let mut bytes =
        [0, 1, 2, 3].map(|at| values.get(at).map_or(255, |v| (v * 255.0).round() as u8));
    let changed = match (values.len(), &mut bytes) {
        (3, [rgb @ .., _]) => ui.color_edit_button_srgb(rgb).changed(),
        (_, rgba) => ui.color_edit_button_srgba_unmultiplied(rgba).changed(),
    };
    if changed {
        values.iter_mut().zip(bytes).for_each(|(value, byte)| *value = f64::from(byte) / 255.0);
    }
    changed
}
