//! The pictures that the stage supplies.

mod noise;
mod ramps;
mod simplex;

use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use glam::{Vec2, Vec4};
use shaderport_frame::Format;
use shaderport_ir::host::GodotValue;

use crate::Image;

macro_rules! embedded {
    ($name:literal) => {{
        static DECODED: OnceLock<Arc<Image>> = OnceLock::new();
        let bytes = include_bytes!(concat!("../../../../assets/godot/", $name));
        let decode =
            || Image::decode(bytes, Path::new($name)).expect("embedded pictures are whole");
        Arc::clone(DECODED.get_or_init(|| decode().into()))
    }};
}

pub(super) fn backdrop() -> Arc<Image> {
    embedded!("backdrop.png")
}

/// Four pictures, in turn.
pub(super) fn test_picture(index: usize) -> Arc<Image> {
    match index % 4 {
        0 => embedded!("tex0.png"),
        1 => embedded!("tex1.png"),
        2 => embedded!("tex2.png"),
        _ => embedded!("tex3.png"),
    }
}

/// `None` leaves the texture unbound.
pub(super) fn of(value: &GodotValue) -> Option<Arc<Image>> {
    match value {
        GodotValue::ItemTexture => Some(embedded!("sprite.png")),
        GodotValue::CanvasLightTexture => Some(round_light().into()),
        GodotValue::GradientTexture(texture) => Some(ramps::gradient_texture(texture).into()),
        GodotValue::CurveTexture(texture) => Some(ramps::curve_texture(texture).into()),
        GodotValue::NoiseTexture(texture) => Some(cached(value, || noise::noise_texture(texture))),
        GodotValue::SimplexTexture(texture) => Some(cached(value, || simplex::picture(texture))),
        _ => None,
    }
}

/// Noise is slow to make, and each backend and each frame of an animation asks for it again.
fn cached(texture: &GodotValue, make: impl FnOnce() -> Image) -> Arc<Image> {
    const KEPT: usize = 16;
    static RECENT: Mutex<Vec<(GodotValue, Arc<Image>)>> = Mutex::new(Vec::new());
    let recent = || RECENT.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, image)) = recent().iter().find(|(known, _)| known == texture) {
        return Arc::clone(image);
    }
    let image = Arc::new(make());
    let mut recent = recent();
    recent.truncate(KEPT - 1);
    recent.insert(0, (texture.clone(), Arc::clone(&image)));
    image
}

/// White, fading out from the middle to the edges.
fn round_light() -> Image {
    const SIDE: u32 = 64;
    let colors = (0..SIDE * SIDE).map(|index| {
        let at = (Vec2::new((index % SIDE) as f32, (index / SIDE) as f32) + 0.5) / SIDE as f32;
        Vec4::ONE.with_w(1.0 - (2.0 * at - 1.0).length())
    });
    bytes([SIDE, SIDE, 1], colors)
}

fn bytes(size: [u32; 3], colors: impl Iterator<Item = Vec4>) -> Image {
    let texels = colors.flat_map(|color| color.to_array().map(|part| (255.0 * part).round() as u8));
    Image { size, format: Format::Rgba8, levels: vec![texels.collect::<Vec<_>>().into()] }
}

fn half_floats(size: [u32; 3], colors: impl Iterator<Item = Vec4>) -> Image {
    let parts = colors.flat_map(|color| color.to_array().map(half::f16::from_f32));
    let texels: Vec<_> = parts.flat_map(half::f16::to_le_bytes).collect();
    Image { size, format: Format::Rgba16Float, levels: vec![texels.into()] }
}
