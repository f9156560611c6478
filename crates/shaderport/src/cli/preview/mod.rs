//! `preview`: a window in which an effect runs and can be tuned.

mod controls;
mod painter;
mod save;
mod window;

use std::path::PathBuf;

use clap::Args;
use eframe::egui::ViewportBuilder;
use shaderport::frame::{AdapterChoice, BackendKind};
use shaderport::{Error, Input, Status};

use self::painter::Painter;
use self::window::Window;
use super::inspect::DeviceArgs;
use super::scene::{SceneArgs, backend};
use super::source::CompileArgs;

#[derive(Args)]
pub(super) struct Preview {
    /// A shader, a material or an effect.toml
    input: PathBuf,
    /// The backend to start with
    #[arg(long, value_name = "NAME", default_value = "wgpu-wgsl", value_parser = backend())]
    backend: BackendKind,
    /// auto, hardware, software, or part of an adapter's name
    #[arg(long, value_name = "NAME", default_value = "auto")]
    adapter: AdapterChoice,
    /// Only the picture: borderless, transparent and always on top. Drag moves it, Esc closes it
    #[arg(long)]
    widget: bool,
    #[command(flatten)]
    devices: DeviceArgs,
    #[command(flatten)]
    compile: CompileArgs,
    #[command(flatten)]
    scene: SceneArgs,
}

impl Preview {
    pub(super) fn run(mut self) -> Result<Status, Error> {
        self.input.metadata().map_err(|cause| Error::Read { path: self.input.clone(), cause })?;
        let scene_file = self.scene_file();
        let viewport = ViewportBuilder::default();
        let viewport = if self.widget {
            let size = self.scene.size.unwrap_or([256, 256]).map(|side| side as f32);
            viewport
                .with_inner_size(size)
                .with_decorations(false)
                .with_transparent(true)
                .with_always_on_top()
        } else {
            viewport.with_inner_size([960.0, 640.0])
        };
        let title = format!("{} - shaderport", Input::named(&self.input).name());
        let options = self.compile.options(Vec::new())?;
        let devices = self.devices.open();
        devices.open(self.backend, &self.adapter)?;
        let painter = Painter::new(self.input, options, self.scene, devices, self.adapter);
        let open: eframe::AppCreator = Box::new(|creation| {
            let painter = painter.start(creation.egui_ctx.clone());
            Ok(Box::new(Window::new(painter, self.backend, scene_file, self.widget)))
        });
        eframe::run_native(&title, eframe::NativeOptions { viewport, ..Default::default() }, open)
            .map_err(|error| Error::Call(format!("cannot open a window: {error}")))?;
        Ok(Status::Fine)
    }

    /// Where values are saved. A bare shader gets `NAME.scene.toml`, which the next preview reads.
    fn scene_file(&mut self) -> PathBuf {
        if let Some(scene) = &self.scene.scene {
            return scene.clone();
        }
        if Input::named(&self.input).is_effect_file() {
            return self.input.clone();
        }
        let beside = self.input.with_extension("scene.toml");
        self.scene.scene = beside.exists().then(|| beside.clone());
        beside
    }
}
