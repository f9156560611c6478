//! The window: the picture, the panel beside it, and any messages below.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender};
use std::time::Instant;

use eframe::egui::{
    self, Button, CentralPanel, Color32, ComboBox, DragValue, Grid, Key, Modifiers, Panel, Rect,
    RichText, ScrollArea, Sense, TextureHandle, TextureOptions, Ui, ViewportCommand, pos2,
};
use shaderport::frame::BackendKind;

use super::painter::{Loaded, Reply, Request};
use super::save::save;

const DEGREES_A_POINT: f32 = 0.4;
const NO_ORBIT: [f32; 3] = [0.0, 0.0, 1.0];

pub(super) struct Window {
    painter: (Sender<Request>, Receiver<Reply>),
    /// One request is under way at a time, so the picture is never behind a queue.
    waiting: bool,
    request: Request,
    loaded: Option<Loaded>,
    picture: Option<TextureHandle>,
    adapter: String,
    errors: String,
    warnings: String,
    /// When the clock last moved. `None` while it is paused.
    ticked: Option<Instant>,
    scene_file: PathBuf,
    saved: String,
    is_widget: bool,
}

impl Window {
    pub(super) fn new(
        painter: (Sender<Request>, Receiver<Reply>),
        backend: BackendKind,
        scene_file: PathBuf,
        is_widget: bool,
    ) -> Self {
        let (uniforms, transparent) = (Default::default(), is_widget);
        Self {
            painter,
            waiting: false,
            request: Request {
                backend,
                room: [1.0; 2],
                elapsed: 0.0,
                orbit: None,
                uniforms,
                transparent,
            },
            loaded: None,
            picture: None,
            adapter: String::new(),
            errors: String::new(),
            warnings: String::new(),
            ticked: Some(Instant::now()),
            scene_file,
            saved: String::new(),
            is_widget,
        }
    }

    fn receive(&mut self, context: &egui::Context) {
        let Ok(reply) = self.painter.1.try_recv() else { return };
        (self.waiting, self.errors, self.warnings) = (false, reply.errors, reply.warnings);
        if let Some((picture, adapter)) = reply.picture {
            self.picture = Some(context.load_texture("effect", picture, TextureOptions::LINEAR));
            self.adapter = adapter;
        }
        if let Some(loaded) = reply.loaded {
            let fits = |name: &String, values: &mut Vec<f64>| {
                let mut controls = loaded.controls.iter();
                controls.any(|it| it.uniform.name == *name && it.initial.len() == values.len())
            };
            self.request.uniforms.retain(fits);
            self.loaded = Some(loaded);
        }
    }

    fn ask(&mut self) {
        if let Some(ticked) = &mut self.ticked {
            self.request.elapsed +=
                std::mem::replace(ticked, Instant::now()).elapsed().as_secs_f32();
        }
        if !self.waiting {
            self.waiting = self.painter.0.send(self.request.clone()).is_ok();
        }
    }

    fn settings(&mut self, ui: &mut Ui) {
        let has_original = self.loaded.as_ref().is_some_and(|loaded| loaded.has_original);
        let backends = if has_original { &BackendKind::ALL[..] } else { &BackendKind::TRANSLATED };
        ui.add_space(6.0);
        ui.horizontal(|ui| {
            let backend = &mut self.request.backend;
            ComboBox::from_id_salt("backend").selected_text(backend.name()).show_ui(ui, |ui| {
                backends
                    .iter()
                    .for_each(|&kind| _ = ui.selectable_value(backend, kind, kind.name()));
            });
            if ui.button(if self.ticked.is_some() { "Pause" } else { "Play" }).clicked() {
                self.ticked = self.ticked.xor(Some(Instant::now()));
            }
            ui.add(
                DragValue::new(&mut self.request.elapsed)
                    .speed(0.02)
                    .fixed_decimals(2)
                    .suffix(" s"),
            );
        });
        ui.small(&self.adapter);
        ui.horizontal(|ui| {
            let tuned = !self.request.uniforms.is_empty() || self.request.orbit.is_some();
            let file = self.scene_file.display().to_string();
            if ui.add_enabled(tuned, Button::new("Save")).on_hover_text(&file).clicked() {
                self.save();
            }
            if ui.add_enabled(tuned, Button::new("Reset")).clicked() {
                (self.request.uniforms, self.request.orbit) = Default::default();
            }
        });
        ui.small(&self.saved);
        ui.separator();
        ScrollArea::vertical()
            .show(ui, |ui| Grid::new("uniforms").show(ui, |ui| self.uniforms(ui)));
    }

    fn uniforms(&mut self, ui: &mut Ui) {
        let mut group = &None;
        for control in self.loaded.iter().flat_map(|loaded| &loaded.controls) {
            let name = &control.uniform.name;
            if std::mem::replace(&mut group, &control.uniform.hints.group) != group {
                ui.strong(group.as_deref().unwrap_or_default());
                ui.end_row();
            }
            ui.label(name);
            let mut values = self.request.uniforms.get(name).unwrap_or(&control.initial).clone();
            if control.show(ui, &mut values) {
                self.request.uniforms.insert(name.clone(), values);
            }
            ui.end_row();
        }
    }

    fn save(&mut self) {
        let file = self.scene_file.display();
        self.saved = match save(&self.scene_file, &self.request.uniforms, self.request.orbit) {
            Ok(()) => format!("Saved to {file}"),
            Err(error) => format!("Cannot save to {file}: {error}"),
        };
    }

    fn messages(&self, ui: &mut Ui) {
        ScrollArea::both().max_height(200.0).auto_shrink([false, true]).show(ui, |ui| {
            let (red, yellow) = (ui.visuals().error_fg_color, ui.visuals().warn_fg_color);
            for (text, color) in [(&self.errors, red), (&self.warnings, yellow)] {
                if !text.is_empty() {
                    ui.add(
                        egui::Label::new(RichText::new(text.trim_end()).monospace().color(color))
                            .extend(),
                    );
                }
            }
        });
    }

    fn picture(&mut self, ui: &mut Ui) {
        let (room, response) = ui.allocate_exact_size(ui.available_size(), Sense::drag());
        self.request.room = (room.size() * ui.pixels_per_point()).into();
        if let Some(picture) = &self.picture {
            let size =
                picture.resolution_vec2() * (room.size() / picture.resolution_vec2()).min_elem();
            let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
            let place = Rect::from_center_size(room.center(), size);
            ui.painter().image(picture.id(), place, whole, Color32::WHITE);
        }
        if self.is_widget {
            if response.drag_started() {
                ui.ctx().send_viewport_cmd(ViewportCommand::StartDrag);
            }
            return;
        }
        let scroll =
            if response.hovered() { ui.input(|input| input.smooth_scroll_delta.y) } else { 0.0 };
        if response.dragged() || scroll != 0.0 {
            let saved = self.loaded.as_ref().and_then(|loaded| loaded.orbit);
            let [yaw, pitch, distance] = self.request.orbit.or(saved).unwrap_or(NO_ORBIT);
            let turn = response.drag_delta() * DEGREES_A_POINT;
            let distance = (distance * (-scroll / 400.0).exp()).clamp(0.05, 20.0);
            self.request.orbit =
                Some([yaw - turn.x, (pitch + turn.y).clamp(-120.0, 90.0), distance]);
        }
    }
}

impl eframe::App for Window {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.receive(ui.ctx());
        if self.is_widget && ui.input(|input| input.key_pressed(Key::Escape)) {
            ui.ctx().send_viewport_cmd(ViewportCommand::Close);
        }
        if ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::S)) {
            self.save();
        }
        if !self.is_widget {
            Panel::right("settings").default_size(320.0).show(ui, |ui| self.settings(ui));
        }
        if !self.errors.is_empty() || !(self.is_widget || self.warnings.is_empty()) {
            Panel::bottom("messages").show(ui, |ui| self.messages(ui));
        }
        CentralPanel::no_frame().show(ui, |ui| self.picture(ui));
        self.ask();
    }

    fn clear_color(&self, _: &egui::Visuals) -> [f32; 4] {
        if self.is_widget { [0.0; 4] } else { [0.04, 0.04, 0.04, 1.0] }
    }
}
