//! `render`.

use std::path::PathBuf;

use clap::Args;
use shaderport::draw::{Animation, Drawable, PictureFile, draw_frame};
use shaderport::frame::{AdapterChoice, BackendKind};
use shaderport::output::Guard;
use shaderport::{Error, Log, Status};

use super::inspect::{DeviceArgs, RenderInspection};
use super::scene::{SceneArgs, backend, seconds};
use super::source::{CompileArgs, ForceArgs};
use super::terminal;

/// How long a GIF runs if no range is given.
const GIF_SECONDS: f32 = 2.0;

#[derive(Args)]
pub(super) struct Render {
    /// A shader, a material or an effect.toml
    input: PathBuf,
    /// The .png or .gif to write
    #[arg(short, long, value_name = "PICTURE")]
    output: PathBuf,
    /// The API to draw with, and the code to give it
    #[arg(long, value_name = "NAME", default_value = "wgpu-wgsl", value_parser = backend())]
    backend: BackendKind,
    /// auto, hardware, software, or part of an adapter's name
    #[arg(long, value_name = "NAME", default_value = "auto")]
    adapter: AdapterChoice,
    /// In seconds; for a GIF, a range such as 0..4
    #[arg(long, value_parser = time, allow_hyphen_values = true)]
    time: Option<(f32, Option<f32>)>,
    /// Frames a second of a GIF
    #[arg(long, default_value_t = 25.0)]
    fps: f32,
    #[command(flatten)]
    force: ForceArgs,
    #[command(flatten)]
    devices: DeviceArgs,
    #[command(flatten)]
    inspection: RenderInspection,
    #[command(flatten)]
    compile: CompileArgs,
    #[command(flatten)]
    scene: SceneArgs,
}

impl Render {
    pub(super) fn run(self) -> Result<Status, Error> {
        let is_gif = self.is_gif()?;
        let mut log = Log::default();
        let options = self.compile.options(Vec::new())?;
        let drawable = self.scene.open(&self.input, &options, &mut log);
        if let Some(mut drawable) = drawable {
            drawable.scene.time = self.time.map_or(drawable.scene.time, |(start, _)| start);
            let drawn = self.draw(&drawable, is_gif, &mut log);
            log.keep(drawn);
        }
        terminal::tell(&log.render());
        Ok(log.status)
    }

    fn draw(&self, drawable: &Drawable, is_gif: bool, log: &mut Log) -> Result<(), Error> {
        let variant = drawable.variant(self.backend)?;
        let built = drawable.build(&variant)?;
        built.warnings.iter().for_each(|warning| log.warn(warning));
        let devices = self.devices.open();
        let file = if is_gif {
            let start = drawable.scene.time;
            let end = self.time.and_then(|(_, end)| end).unwrap_or(start + GIF_SECONDS);
            let animation = Animation::new(start..end, self.fps)?;
            terminal::with_progress("Drawing", animation.frames(), |progress| {
                animation.draw(drawable, &variant, &devices, &self.adapter, progress)
            })?
        } else {
            PictureFile::png(
                &draw_frame(&devices, self.backend, &self.adapter, &built.frame)?.picture,
            )
        };
        let inputs = log.files_read.iter().chain(&built.files).chain(&drawable.scene.reference);
        file.write(&self.output, &Guard::new(self.force.overwrite(), inputs))?;
        self.inspection.run(drawable, &devices, self.backend, &self.adapter)
    }

    fn is_gif(&self) -> Result<bool, Error> {
        let ending = self.output.extension().map(|ending| ending.to_string_lossy().to_lowercase());
        match (ending.as_deref(), self.time) {
            (Some("gif"), _) => Ok(true),
            (_, Some((_, Some(_)))) => Err(Error::Call("a time range needs a .gif".into())),
            (Some("png") | None, _) => Ok(false),
            (Some(other), _) => {
                Err(Error::Call(format!("a picture is a .png or a .gif, not a .{other}")))
            }
        }
    }
}

fn time(text: &str) -> Result<(f32, Option<f32>), &'static str> {
    match text.split_once("..") {
        Some((start, end)) => Ok((seconds(start)?, Some(seconds(end)?))),
        None => Ok((seconds(text)?, None)),
    }
}
