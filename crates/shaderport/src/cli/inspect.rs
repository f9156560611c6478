//! The verb and the flags that look into adapters and draws.

use std::collections::BTreeMap;
use std::time::Duration;

use clap::Args;
use serde_json::json;
use shaderport::draw::{Compared, Drawable};
use shaderport::frame::{Adapter, AdapterChoice, BackendError, BackendKind, Timing};
use shaderport::gpu::trace::trace;
use shaderport::gpu::{DEFAULT_TIME_LIMIT, Devices};
use shaderport::{Error, Status};

use super::terminal::{self, Format};

#[derive(Args)]
pub(super) struct Adapters {
    /// How to report
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

#[derive(Args, Clone)]
pub(super) struct DeviceArgs {
    /// Fail a draw that takes longer than this [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = duration)]
    time_limit: Option<Duration>,
}

#[derive(Args)]
pub(super) struct RenderInspection {
    /// Print the values that the shader computes at this pixel, counted from the top left
    #[arg(long, value_name = "X,Y", value_parser = pixel)]
    pixel: Option<[u32; 2]>,
}

#[derive(Args)]
pub(super) struct CompareInspection {
    /// Where backends differ, name the first line and variable that does
    #[arg(long)]
    explain: bool,
    /// Measure each backend's time a frame, and its compile time
    #[arg(long)]
    timing: bool,
    /// How many frames a timing is the median of
    #[arg(long, value_name = "N", default_value_t = 15, requires = "timing")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=100_000))]
    runs: u32,
}

impl Adapters {
    pub(super) fn run(self) -> Result<Status, Error> {
        let devices = Devices::default();
        let mut found: Vec<Adapter> = Vec::new();
        for (api, backend) in [("wgpu", BackendKind::WgpuWgsl), ("OpenGL", BackendKind::GlGlsl)] {
            match devices.adapters(backend) {
                Ok(adapters) => found.extend(adapters),
                Err(error) => terminal::tell(&format!("warning: {api}: {error}\n")),
            }
        }
        match self.format {
            Format::Json => terminal::print_json(&json!({ "adapters": found })),
            Format::Text => found.iter().for_each(|adapter| {
                let kind = if adapter.software { "software" } else { "hardware" };
                let Adapter { api, name, driver, .. } = adapter;
                terminal::print(&format!("{api:7} {kind}  {name}; {driver}\n"));
            }),
        }
        match found.is_empty() {
            true => Err(BackendError::Unavailable("there is no adapter".to_owned()).into()),
            false => Ok(Status::Fine),
        }
    }
}

impl DeviceArgs {
    pub(super) fn open(&self) -> Devices {
        Devices::default().with_time_limit(self.time_limit.unwrap_or(DEFAULT_TIME_LIMIT))
    }
}

impl RenderInspection {
    /// Runs once the picture is written.
    pub(super) fn run(
        &self,
        drawable: &Drawable,
        devices: &Devices,
        backend: BackendKind,
        adapter: &AdapterChoice,
    ) -> Result<(), Error> {
        if let Some(pixel) = self.pixel {
            terminal::print(&trace(drawable, devices, (backend, adapter), pixel)?.to_string());
        }
        Ok(())
    }
}

impl CompareInspection {
    /// Runs once all is drawn. What it adds to a comparison's notes is shown in every format.
    pub(super) fn run(&self, all: &mut [Compared], devices: &Devices) -> Result<(), Error> {
        if self.explain {
            terminal::with_progress("Explaining", all.len(), |progress| {
                shaderport::batch::map(all.iter_mut().collect(), |compared| {
                    compared.explain(devices);
                    progress();
                });
            });
        }
        if self.timing {
            let mut ratios = Ratios::default();
            terminal::with_progress("Timing", all.len(), |progress| {
                for compared in all {
                    match compared.time(devices, self.runs) {
                        Ok(timings) => ratios.add(compared, &timings),
                        Err(error) => {
                            compared.comparison.notes.push(format!("it cannot be timed: {error}"));
                            compared.status = compared.status.max(error.status());
                        }
                    }
                    progress();
                }
            });
            terminal::tell(&ratios.summary());
        }
        Ok(())
    }
}

/// For each variant and baseline, every effect's name and ratio of their frame times.
#[derive(Default)]
struct Ratios(BTreeMap<[String; 2], Vec<(f64, String)>>);

impl Ratios {
    fn add(&mut self, compared: &Compared, timings: &[Option<Timing>]) {
        let mut timed =
            timings.iter().enumerate().filter_map(|(at, timing)| Some((at, (*timing)?)));
        let Some((first, baseline)) = timed.next() else { return };
        for (index, timing) in timed {
            let ratio = timing.frame.div_duration_f64(baseline.frame);
            let pair = [compared.label(index), compared.label(first)];
            self.0.entry(pair).or_default().push((ratio, compared.comparison.name.clone()));
        }
    }

    fn summary(&self) -> String {
        let lines = self.0.iter().filter(|(_, ratios)| ratios.len() > 1);
        let lines = lines.filter_map(|([variant, baseline], ratios)| {
            let count = ratios.len();
            let mean = (ratios.iter().map(|it| it.0.ln()).sum::<f64>() / count as f64).exp();
            let (worst, name) = ratios.iter().max_by(|a, b| a.0.total_cmp(&b.0))?;
            Some(format!(
                "{variant} takes {mean:.3} times as long as {baseline} \
                 (geometric mean of {count}; worst {worst:.3}, {name})\n"
            ))
        });
        lines.collect()
    }
}

fn pixel(text: &str) -> Result<[u32; 2], &'static str> {
    let parse = |(x, y): (&str, &str)| Some([x.trim().parse().ok()?, y.trim().parse().ok()?]);
    text.split_once(',').and_then(parse).ok_or("a pixel is two whole numbers, such as 64,20")
}

fn duration(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| *seconds > 0.0);
    seconds
        .and_then(|it| Duration::try_from_secs_f64(it).ok())
        .ok_or("give a number of seconds above 0")
}
