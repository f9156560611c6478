//! The README's strip of the effects.

use anyhow::Result;
use image::{DynamicImage, RgbImage, imageops};
use shaderport::draw::{SceneEdits, resize};
use shaderport::frame::{AdapterChoice, BackendKind};
use shaderport::gpu::Devices;
use shaderport::scene::Color;
use shaderport::{Input, Options, batch};

use crate::tools::repository;

/// In place of a stage's test backdrop.
const NIGHT: Color = Color([0.1, 0.1, 0.2, 1.0]);
const SIDE: u32 = 224;
const GAP: u32 = 4;
const COLUMNS: u32 = 4;

/// Draws every effect at twice the size and shrinks it, to smooth its edges.
pub(crate) fn write() -> Result<()> {
    let options = Options::default();
    let inputs = Input::find(&[repository("sources")], &options.source, None)?;
    let opened = batch::open(inputs, &options, &SceneEdits::default());
    let drawables: Vec<_> = opened.into_iter().flat_map(|one| one.drawables).collect();
    let rows = (drawables.len() as u32).div_ceil(COLUMNS);
    let step = SIDE + GAP;
    let mut strip = RgbImage::new(COLUMNS * step - GAP, rows * step - GAP);
    let devices = Devices::default();
    for (index, mut drawable) in (0..).zip(drawables) {
        resize(&mut drawable.scene, [2 * SIDE; 2]);
        drawable.scene.clear.get_or_insert(NIGHT);
        let drawn = drawable.draw(&devices, BackendKind::WgpuWgsl, &AdapterChoice::Auto)?;
        let picture =
            imageops::thumbnail(&DynamicImage::from(drawn.picture).into_rgb8(), SIDE, SIDE);
        let (x, y) = (index % COLUMNS * step, index / COLUMNS * step);
        imageops::replace(&mut strip, &picture, x.into(), y.into());
    }
    std::fs::create_dir_all(repository("docs"))?;
    Ok(strip.save(repository("docs/effects.png"))?)
}
