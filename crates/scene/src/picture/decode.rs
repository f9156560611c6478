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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dds_cube_gives_six_layers_without_their_mips() {
        let header = dds::header::Header::new_cube_map(2, 2, dds::Format::B8G8R8A8_UNORM);
        let mut file = Vec::new();
        header.with_mipmaps().write(&mut file).unwrap();
        file.extend((0..6).flat_map(|face| [face, 0, 9, 255].repeat(4 + 1)));
        let image = Image::decode(&file, Path::new("sky.dds")).unwrap();
        assert_eq!(image.size, [2, 2, 6]);
        assert_eq!(image.levels[0][5 * 16..][..4], [9, 0, 5, 255]);
    }

    #[test]
    fn a_huge_or_broken_picture_is_refused_before_it_is_decoded() {
        let tga = [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 255, 255, 255, 255, 32, 8];
        let error = Image::decode(&tga, Path::new("a.tga")).unwrap_err().to_string();
        assert_eq!(error, "a.tga: the picture is 65535x65535; the limit is 8192x8192");
        assert!(Image::decode(b"\x89PNG\r\n\x1A\n", Path::new("a.png")).is_err());
        assert!(Image::decode(b"text", Path::new("a.txt")).is_err());
    }
}
