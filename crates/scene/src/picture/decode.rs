//! Reads PNG, JPEG, GIF, TGA and DDS files.

use std::error::Error;
use std::io::Cursor;
use std::path::Path;

use image::{ImageDecoder, ImageFormat, ImageReader};
use shaderport_frame::Format;

use super::Image;
use crate::limits::{MAX_SIDE, MAX_TEXELS};
use crate::{SceneError, assets};

type Decoded = Result<Image, Box<dyn Error>>;

impl Image {
    pub(crate) fn load(path: &Path) -> Result<Self, SceneError> {
        Self::decode(&assets::read(path)?, path)
    }

    /// The content decides the format; the name only for TGA, which has no mark of its own.
    pub(crate) fn decode(bytes: &[u8], name: &Path) -> Result<Self, SceneError> {
        let decoded = match image::guess_format(bytes).or_else(|_| ImageFormat::from_path(name)) {
            Ok(ImageFormat::Dds) => decode_dds(bytes),
            Ok(format) if format.reading_enabled() => decode_flat(bytes, format),
            _ => Err("it is not a PNG, JPEG, GIF, TGA or DDS picture".into()),
        };
        decoded.map_err(|reason| SceneError::file(name, reason))
    }
}

fn check_size(size @ [width, height, layers]: [u32; 3]) -> Result<(), String> {
    let sides_fit = size.iter().all(|side| (1..=MAX_SIDE).contains(side));
    if sides_fit && size.iter().copied().map(u64::from).product::<u64>() <= MAX_TEXELS {
        return Ok(());
    }
    let depth = if layers == 1 { String::new() } else { format!("x{layers}") };
    Err(format!("the picture is {width}x{height}{depth}; the limit is {MAX_SIDE}x{MAX_SIDE}"))
}

fn decode_flat(bytes: &[u8], format: ImageFormat) -> Decoded {
    let decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder()?;
    let (width, height) = decoder.dimensions();
    check_size([width, height, 1])?;
    let texels = image::DynamicImage::from_decoder(decoder)?.into_rgba8().into_raw();
    Ok(Image::rgba8([width, height], texels))
}

/// The first level of each face, layer or slice.
fn decode_dds(bytes: &[u8]) -> Decoded {
    let mut decoder = dds::Decoder::new(Cursor::new(bytes))?;
    let (layout, face) = (decoder.layout(), decoder.main_size());
    let layers = match (layout.volume(), layout.texture_array()) {
        (Some(volume), _) => volume.main().depth(),
        (_, Some(array)) => u32::try_from(array.len())?,
        _ => 1,
    };
    let size = [face.width, face.height, layers];
    check_size(size)?;
    let face_bytes = 4 * face.pixels() as usize;
    let mut texels = vec![0; face_bytes * layers as usize];
    for layer in texels.chunks_mut(face_bytes) {
        let view = dds::ImageViewMut::new(layer, face, dds::ColorFormat::RGBA_U8);
        decoder.read_surface(view.ok_or("the picture's size is inconsistent")?)?;
        if layout.is_texture_array() {
            decoder.skip_mipmaps()?;
        }
    }
    Ok(Image { size, format: Format::Rgba8, levels: vec![texels.into()] })
}
