//! The thread that compiles and draws, so that a slow shader never holds up the window.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, channel};

use eframe::egui::{ColorImage, Context};
use shaderport::draw::{Drawable, Variant, draw_frame, resize};
use shaderport::frame::{AdapterChoice, BackendKind};
use shaderport::gpu::Devices;
use shaderport::scene::Color;
use shaderport::{Error, Log, Options, Stamps, Status};

use super::controls::Control;
use crate::cli::scene::SceneArgs;

/// What the window wants to see.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Request {
    pub backend: BackendKind,
    /// The pixels that the picture may fill.
    pub room: [f32; 2],
    /// Added to the scene's time.
    pub elapsed: f32,
    pub orbit: Option<[f32; 3]>,
    pub uniforms: BTreeMap<String, Vec<f64>>,
    pub transparent: bool,
}

/// Each request gets one.
#[derive(Default)]
pub(super) struct Reply {
    /// `None` leaves the last picture up.
    pub picture: Option<(ColorImage, String)>,
    /// Sent when the effect has been read anew.
    pub loaded: Option<Loaded>,
    pub errors: String,
    pub warnings: String,
}

pub(super) struct Loaded {
    pub controls: Vec<Control>,
    pub has_original: bool,
    pub orbit: Option<[f32; 3]>,
}

pub(super) struct Painter {
    input: PathBuf,
    options: Options,
    scene: SceneArgs,
    devices: Devices,
    adapter: AdapterChoice,
    /// The last that compiled.
    drawable: Option<Drawable>,
    variant: Option<Variant>,
    log: Log,
    watched: Vec<PathBuf>,
    stamps: Option<Stamps>,
    /// The last request, and the error and warnings that it met.
    last: Option<(Request, String, String)>,
}

impl Painter {
    pub(super) fn new(
        input: PathBuf,
        options: Options,
        scene: SceneArgs,
        devices: Devices,
        adapter: AdapterChoice,
    ) -> Self {
        let watched = [input.clone()].into_iter().chain(scene.scene.clone()).collect();
        let (drawable, variant, stamps, last) = (None, None, None, None);
        let log = Log::default();
        Self {
            input,
            options,
            scene,
            devices,
            adapter,
            drawable,
            variant,
            log,
            watched,
            stamps,
            last,
        }
    }

    pub(super) fn start(mut self, context: Context) -> (Sender<Request>, Receiver<Reply>) {
        let (requests, inbox) = channel();
        let (outbox, replies) = channel();
        std::thread::spawn(move || {
            for request in inbox {
                _ = outbox.send(self.answer(request));
                context.request_repaint();
            }
        });
        (requests, replies)
    }

    fn answer(&mut self, request: Request) -> Reply {
        let mut reply = Reply::default();
        if self.stamps != Some(Stamps::of(&self.watched)) {
            reply.loaded = self.reload(request.backend);
        }
        let (error, warnings) = match self.last.take() {
            Some((last, error, warnings)) if last == request => (error, warnings),
            _ => match self.draw(&request, &mut reply) {
                Ok(warnings) => (String::new(), warnings),
                Err(error) => (error.render(), String::new()),
            },
        };
        if reply.picture.is_none() {
            std::thread::sleep(Stamps::INTERVAL / 4);
        }
        let logged = |is_error: bool| -> String {
            let messages = self.log.messages.iter().filter(|message| message.is_error == is_error);
            messages.map(|message| message.rendered.as_str()).collect()
        };
        (reply.errors, reply.warnings) = (logged(true) + &error, logged(false) + &warnings);
        self.last = Some((request, error, warnings));
        reply
    }

    fn reload(&mut self, backend: BackendKind) -> Option<Loaded> {
        // Taken first, so that a save while it compiles is noticed.
        self.stamps = Some(Stamps::of(&self.watched));
        (self.log, self.last) = (Log::default(), None);
        let drawable = self.scene.open(&self.input, &self.options, &mut self.log);
        self.watch(self.log.files_read.clone());
        if self.log.status != Status::Fine {
            crate::cli::terminal::tell(&self.log.render());
        }
        let drawable = drawable?;
        self.variant = drawable.variant(backend).ok();
        let loaded = Loaded {
            controls: Control::all(&drawable),
            has_original: drawable.has_original(),
            orbit: drawable.scene.camera.orbit,
        };
        self.drawable = Some(drawable);
        Some(loaded)
    }

    /// A file not seen before makes the stamps differ, which costs one more reload.
    fn watch(&mut self, files: Vec<PathBuf>) {
        self.watched.extend(files);
        self.watched.sort();
        self.watched.dedup();
    }

    /// Gives the scene's warnings.
    fn draw(&mut self, request: &Request, reply: &mut Reply) -> Result<String, Error> {
        let Some(drawable) = &self.drawable else { return Ok(String::new()) };
        let variant = match self.variant.take() {
            Some(variant) if variant.backend == request.backend => variant,
            _ => drawable.variant(request.backend)?,
        };
        let variant = self.variant.insert(variant);

        let mut scene = drawable.scene.clone();
        let size = scene.size.map(|side| side as f32);
        let scale = (request.room[0] / size[0]).min(request.room[1] / size[1]);
        resize(&mut scene, size.map(|side| ((side * scale).round() as u32).max(1)));
        scene.time += request.elapsed;
        scene.camera.orbit = request.orbit.or(scene.camera.orbit);
        scene.clear = request.transparent.then_some(Color([0.0; 4])).or(scene.clear);
        let uniforms = request.uniforms.clone().into_iter().collect();
        let scene = shaderport::draw::SceneEdits { uniforms, ..Default::default() }.apply(scene);

        let built = drawable.build_in(&scene, variant)?;
        let mut drawn = draw_frame(&self.devices, request.backend, &self.adapter, &built.frame)?;
        if !request.transparent {
            drawn.picture.pixels_mut().for_each(|pixel| pixel[3] = 255);
        }
        // Blending over transparent black leaves colour that is already weighed by its alpha.
        let picture = ColorImage::from_rgba_premultiplied(
            scene.size.map(|side| side as usize),
            &drawn.picture,
        );
        reply.picture = Some((picture, drawn.adapter.to_string()));
        self.watch(built.files);
        Ok(built.warnings.iter().map(|warning| format!("warning: {warning}\n")).collect())
    }
}
