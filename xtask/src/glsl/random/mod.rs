//! Draws random, well-defined GLSL programs on the driver and on our backends, and shrinks any on
//! which they differ.

mod choices;
mod expression;
mod program;

use std::fs;

use anyhow::Result;
use shaderport::draw::Drawable;
use shaderport::frame::{AdapterChoice, BackendKind};
use shaderport::gpu::Devices;
use shaderport::scene::Scene;
use shaderport::{Options, Status, batch};

use self::choices::Choices;
use crate::{setup, tools};

/// A program's floats start from `gl_FragCoord.x`, and must stay within 16.
const SIZE: [u32; 2] = [16, 8];

#[derive(clap::Args)]
pub(crate) struct Random {
    /// How many programs
    #[arg(long, default_value_t = 200)]
    count: u64,
    /// The seed of the first; each next program has the next
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// The backends to hold against gl-original; by default all five
    #[arg(long, value_delimiter = ',')]
    backend: Vec<BackendKind>,
    /// How many smaller programs to try for each failure
    #[arg(long, value_name = "N", default_value_t = 300)]
    shrink: usize,
}

/// The first backend that did not draw what the driver did.
struct Fault {
    backend: BackendKind,
    /// `None` if it drew another picture.
    error: Option<String>,
}

impl Random {
    pub(super) fn run(mut self) -> Result<Status> {
        let devices = setup::for_drawing()?;
        if self.backend.is_empty() {
            self.backend = shaderport::draw::default_backends().0;
        }
        let progress = tools::progress(self.count as usize);
        let seeds = (0..self.count).map(|step| self.seed.wrapping_add(step)).collect();
        let reports = batch::map(seeds, |seed| {
            let report = self.try_seed(seed, &devices);
            progress.inc(1);
            report.inspect(|it| it.iter().for_each(|line| progress.suspend(|| println!("{line}"))))
        });
        drop(progress);
        let failed = reports.into_iter().collect::<Result<Vec<_>>>()?.into_iter().flatten().count();
        let names: Vec<String> = self.backend.iter().map(ToString::to_string).collect();
        let (count, names) = (self.count, names.join(", "));
        println!(
            "{} of {count} programs draw the driver's picture on {names}",
            count - failed as u64
        );
        Ok(tools::status(failed == 0))
    }

    /// What to say of the seed's program, if it fails.
    fn try_seed(&self, seed: u64, devices: &Devices) -> Result<Option<String>> {
        let text = program::generate(&mut Choices::from_seed(seed));
        let Some(Fault { backend, error }) = fault(&text, &self.backend, devices)? else {
            return Ok(None);
        };
        let fails_alike = |text: &str| {
            let found = fault(text, &[backend], devices).ok().flatten();
            found.is_some_and(|it| it.backend == backend && it.error.is_some() == error.is_some())
        };
        let small = Choices::from_seed(seed).shrink(program::generate, fails_alike, self.shrink);
        fs::create_dir_all(tools::target("random-glsl"))?;
        let path = tools::target(&format!("random-glsl/{seed}.frag"));
        fs::write(&path, small)?;
        let what = error.unwrap_or_else(|| "another picture".into());
        Ok(Some(format!("FAIL seed {seed} on {backend}: {what}\n  see {}", path.display())))
    }
}

fn fault(text: &str, backends: &[BackendKind], devices: &Devices) -> Result<Option<Fault>> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("random.frag");
    fs::write(&path, text)?;
    let refused = |backend, error: shaderport::Error| {
        Ok(Some(Fault { backend, error: Some(error.to_string().lines().take(4).collect()) }))
    };
    let scene = Scene { size: SIZE, ..Scene::default() };
    let drawable = match Drawable::of_file(path, &Options::default(), &scene.into()) {
        Ok(drawable) => drawable,
        Err(error) => return refused(backends[0], error),
    };
    let mut expected = None;
    for &backend in [BackendKind::GlOriginal].iter().chain(backends) {
        match drawable.draw(devices, backend, &AdapterChoice::Auto) {
            Ok(drawn)
                if *expected.get_or_insert_with(|| drawn.picture.clone()) == drawn.picture => {}
            Ok(_) => return Ok(Some(Fault { backend, error: None })),
            Err(error) => return refused(backend, error),
        }
    }
    Ok(None)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn random_programs_draw_what_the_driver_draws() {
        let (devices, backends) = (Devices::default(), shaderport::draw::default_backends().0);
        for seed in 0..12 {
            let text = program::generate(&mut Choices::from_seed(seed));
            let fault = fault(&text, &backends, &devices).unwrap().map(|it| (it.backend, it.error));
            assert_eq!(fault, None, "seed {seed}:\n{text}");
        }
    }

    #[test]
    fn a_failure_shrinks_to_little_more_than_its_cause() {
        let fails = |text: &str| text.contains("switch");
        let least = program::generate(&mut Choices::default()).lines().count();
        let is_large = |seed: &u64| {
            let text = program::generate(&mut Choices::from_seed(*seed));
            fails(&text) && text.lines().count() > least + 80
        };
        let seed = (0..).find(is_large).unwrap();
        let small = Choices::from_seed(seed).shrink(program::generate, fails, 1000);
        assert!(fails(&small) && small.lines().count() <= least + 15, "{small}");
    }
}
