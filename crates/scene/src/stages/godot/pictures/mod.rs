//! The pictures that the stage supplies.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use glam::Vec2;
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
        _ => None,
    }
}

/// White, fading out from the middle to the edges.
fn round_light() -> Image {
    const SIDE: u32 = 64;
    let texels = (0..SIDE * SIDE).flat_map(|index| {
        let at = (Vec2::new((index % SIDE) as f32, (index / SIDE) as f32) + 0.5) / SIDE as f32;
        [255, 255, 255, (255.0 * (1.0 - (2.0 * at - 1.0).length())).round() as u8]
    });
    Image::rgba8([SIDE; 2], texels.collect::<Vec<_>>())
}
