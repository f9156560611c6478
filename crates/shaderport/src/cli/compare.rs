//! `compare`.

use std::path::PathBuf;

use clap::{Args, ValueHint};
use serde_json::json;
use shaderport::batch::{self, Opened, Shard};
use shaderport::compare::{Comparison, table};
use shaderport::draw::{Plan, default_backends, write_report};
use shaderport::frame::{AdapterChoice, BackendKind};
use shaderport::output::Guard;
use shaderport::{Error, Input, Status};

use super::inspect::{CompareInspection, DeviceArgs};
use super::scene::{SceneArgs, backend, seconds};
use super::source::{CompileArgs, ForceArgs};
use super::terminal::{self, Format};

#[derive(Args)]
pub(super) struct Compare {
    /// Shaders, materials, effect.toml files or folders
    #[arg(value_name = "INPUT", required = true)]
    paths: Vec<PathBuf>,
    /// The picture that every backend should give. With no scene, it sets the size too
    #[arg(long, value_name = "PICTURE")]
    reference: Option<PathBuf>,
    /// Write a page with the pictures, their differences and the code
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    report: Option<PathBuf>,
    /// The backends; the first is the baseline [default: all that apply]
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = backend())]
    backend: Vec<BackendKind>,
    /// One or several of auto, hardware, software, or part of an adapter's name
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    adapter: Vec<AdapterChoice>,
    /// One or several moments, in seconds
    #[arg(long, value_delimiter = ',', value_parser = seconds, allow_negative_numbers = true)]
    time: Vec<f32>,
    /// Do only this share of the inputs
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// How to report
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    force: ForceArgs,
    #[command(flatten)]
    devices: DeviceArgs,
    #[command(flatten)]
    inspection: CompareInspection,
    #[command(flatten)]
    compile: CompileArgs,
    #[command(flatten)]
    scene: SceneArgs,
}

impl Compare {
    pub(super) fn run(self) -> Result<Status, Error> {
        let opened = self.open()?;
        let plan = Plan {
            backends: self.backend.clone(),
            adapters: self.adapter.clone(),
            times: self.time.clone(),
            reference: self.reference.clone(),
        };
        let devices = self.devices.open();
        let mut all = terminal::with_progress("Comparing", opened.len(), |progress| {
            batch::compare(&opened, &devices, &plan, progress)
        })?;
        self.inspection.run(&mut all, &devices)?;

        let status = all.iter().map(|one| one.status).max().unwrap_or_default();
        let inputs = Opened::files_read(&opened, &all).chain(&self.scene.scene);
        let guard = Guard::new(self.force.overwrite(), inputs);
        let comparisons: Vec<_> = all.into_iter().map(|one| one.comparison).collect();
        self.print(&comparisons, status);
        if let Some(folder) = &self.report {
            let page = write_report(&comparisons, folder, &guard)?;
            terminal::tell(&format!("The report is {}\n", page.display()));
        }
        Ok(status)
    }

    fn open(&self) -> Result<Vec<Opened>, Error> {
        let options = self.compile.options(Vec::new())?;
        let inputs = Input::find(&self.paths, &options.source, None)?.into_iter();
        let inputs: Vec<_> = inputs.map(|input| input.with_neighbour(&options.source)).collect();
        let mut edits = self.scene.edits()?;
        if edits.scene.is_none() && !inputs.iter().any(Input::is_effect_file) {
            let size = |path| image::image_dimensions(path).ok().map(Into::into);
            edits.size = edits.size.or_else(|| size(self.reference.as_ref()?));
        }
        let mut opened = batch::open(inputs, &options, &edits);
        if opened.is_empty() {
            return Err(Error::Call("there is no shader to compare".into()));
        }
        if let Some(shard) = self.shard {
            opened = shard.select(opened);
        }
        // Errors are in the table.
        let messages = opened.iter().flat_map(|one| &one.log.messages);
        messages.filter(|message| !message.is_error).for_each(|one| terminal::tell(&one.rendered));
        Ok(opened)
    }

    fn print(&self, comparisons: &[Comparison], status: Status) {
        let impossible = if self.backend.is_empty() { default_backends().1 } else { Vec::new() };
        for backend in impossible {
            terminal::tell(&format!(
                "note: {backend} is left out, as this platform cannot have it\n"
            ));
        }
        match self.format {
            Format::Text => terminal::print(&table(comparisons)),
            Format::Json => {
                terminal::print_json(&json!({ "status": status, "effects": comparisons }))
            }
        }
    }
}
