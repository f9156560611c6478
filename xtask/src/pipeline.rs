//! The main job: translate, validate, draw, compare.

use std::path::PathBuf;
use std::thread;

use anyhow::Result;
use clap::Args;
use shaderport::batch::{self, Opened};
use shaderport::compare::table;
use shaderport::draw::{Plan, SceneEdits, default_backends, write_report};
use shaderport::frame::AdapterChoice;
use shaderport::gpu::Devices;
use shaderport::output::{Guard, Overwrite};
use shaderport::{Disk, Files, Input, Options, Stamps, Status};

use crate::generate::Generation;
use crate::setup;
use crate::tools::{self, repository, target};

#[derive(Args, Default)]
pub(crate) struct Pipeline {
    /// Another folder of originals. Its code goes to target/xtask/generated
    #[arg(long, value_name = "DIR")]
    sources: Option<PathBuf>,
    /// One or several of auto, hardware, software, or part of an adapter's name
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    adapter: Vec<AdapterChoice>,
    /// Replace generated files that were edited
    #[arg(long)]
    force: bool,
}

impl Pipeline {
    pub(crate) fn run(&self) -> Result<Status> {
        self.run_on(&setup::for_drawing()?)
    }

    pub(crate) fn watch(&self) -> Result<Status> {
        let devices = setup::for_drawing()?;
        let stamps = || Stamps::of(&Disk.list(&self.sources()));
        loop {
            let before = stamps();
            if let Err(error) = self.run_on(&devices) {
                eprintln!("error: {error:#}");
            }
            eprintln!("Watching {}; Ctrl-C stops", self.sources().display());
            while stamps() == before {
                thread::sleep(Stamps::INTERVAL);
            }
        }
    }

    fn sources(&self) -> PathBuf {
        self.sources.clone().unwrap_or_else(|| repository("sources"))
    }

    fn run_on(&self, devices: &Devices) -> Result<Status> {
        let mut generation = Generation::of_effects();
        if let Some(sources) = &self.sources {
            (generation.sources, generation.generated) =
                (sources.clone(), target("xtask/generated"));
        }
        // What lies under target/ may be from any folder of originals.
        let force = self.force || self.sources.is_some();
        let overwrite = if force { Overwrite::Anything } else { Overwrite::OwnOutput };
        Ok(generation.write(overwrite)?.max(self.compare(devices)?))
    }

    fn compare(&self, devices: &Devices) -> Result<Status> {
        let options = Options::default();
        let inputs = Input::find(&[self.sources()], &options.source, None)?;
        let mut opened = batch::open(inputs, &options, &SceneEdits::default());
        let compare = |opened: &[Opened], adapters| {
            let bar = tools::progress(opened.len());
            batch::compare(opened, devices, &Plan { adapters, ..Plan::default() }, &|| bar.inc(1))
        };
        // The references were drawn in software, and a card filters textures otherwise.
        let mut all = Vec::new();
        if self.adapter.is_empty() && devices.has_card_and_software() {
            all = compare(&opened, vec![AdapterChoice::Software])?;
            for drawable in opened.iter_mut().flat_map(|one| &mut one.drawables) {
                drawable.scene.reference = None;
                drawable.name += " on the card";
            }
        }
        all.extend(compare(&opened, self.adapter.clone())?);

        let status = all.iter().map(|one| one.status).max().unwrap_or_default();
        let guard = Guard::new(Overwrite::Anything, Opened::files_read(&opened, &all));
        let comparisons: Vec<_> = all.into_iter().map(|one| one.comparison).collect();
        let page = write_report(&comparisons, &target("xtask/report"), &guard)?;
        for backend in default_backends().1 {
            eprintln!("note: {backend} is left out, as this platform cannot have it");
        }
        print!("\n{}", table(&comparisons));
        println!("The report is {}", page.display());
        Ok(status)
    }
}
