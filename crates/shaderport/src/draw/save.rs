//! Pictures and animations as files.
//!
//! Each ends in a comment that holds a checksum of the rest, by which a later run knows that it may
//! replace the file.

use std::ops::Range;
use std::path::Path;

use shaderport_compare::{RgbaImage, encode_png};
use shaderport_frame::AdapterChoice;

use super::{Drawable, Variant, draw_frame};
use crate::Error;
use crate::batch::{self, Progress};
use crate::gpu::Devices;
use crate::output::Guard;

const PNG_END: &[u8] = b"\0\0\0\0IEND\xAE\x42\x60\x82";
const GIF_END: &[u8] = b";";

/// The bytes of a PNG or a GIF.
#[derive(Clone, Debug)]
pub struct PictureFile(Vec<u8>);

/// The moments of a GIF.
#[derive(Clone, Debug)]
pub struct Animation {
    start: f32,
    frames: usize,
    /// GIF counts in hundredths of a second.
    delay: u16,
}

impl Animation {
    pub const MAX_FRAMES: usize = 10_000;

    /// The rate is rounded to one that GIF can state, so that the animation runs in real time.
    pub fn new(seconds: Range<f32>, frames_a_second: f32) -> Result<Self, Error> {
        if !(0.1..=50.0).contains(&frames_a_second) {
            return Err(Error::Call("a GIF shows from 0.1 to 50 frames a second".into()));
        }
        let delay = (100.0 / frames_a_second).round();
        let frames = ((seconds.end - seconds.start) * 100.0 / delay).round() as usize;
        if !(1..=Self::MAX_FRAMES).contains(&frames) {
            let most = Self::MAX_FRAMES;
            return Err(Error::Call(format!("the time range must give from 1 to {most} frames")));
        }
        Ok(Self { start: seconds.start, frames, delay: delay as u16 })
    }

    pub fn frames(&self) -> usize {
        self.frames
    }

    pub fn draw(
        &self,
        drawable: &Drawable,
        variant: &Variant,
        devices: &Devices,
        adapter: &AdapterChoice,
        progress: Progress,
    ) -> Result<PictureFile, Error> {
        let frame = |index: usize| {
            let mut scene = drawable.scene.clone();
            scene.time = self.start + index as f32 * f32::from(self.delay) / 100.0;
            let built = drawable.build_in(&scene, variant)?;
            let picture = draw_frame(devices, variant.backend, adapter, &built.frame)?.picture;
            progress();
            Ok(self.quantize(picture, drawable.is_transparent()))
        };
        // If the first frame fails, so would the rest, perhaps each after a long wait.
        let first = frame(0)?;
        let rest = batch::map((1..self.frames).collect(), frame);
        let frames = [Ok(first)].into_iter().chain(rest).collect::<Result<Vec<_>, Error>>()?;
        let bytes = encode_gif(&frames).map_err(|error| Error::Call(error.to_string()))?;
        Ok(PictureFile(sealed(&bytes[..bytes.len() - GIF_END.len()], GIF_END)))
    }

    fn quantize(&self, mut picture: RgbaImage, transparent: bool) -> gif::Frame<'static> {
        /// From 1, the best palette, to 30, the quickest.
        const SPEED: i32 = 10;
        for pixel in picture.pixels_mut() {
            pixel[3] = if transparent && pixel[3] < 128 { 0 } else { 255 };
        }
        let (width, height) = (picture.width() as u16, picture.height() as u16);
        let mut frame = gif::Frame::from_rgba_speed(width, height, &mut picture, SPEED);
        (frame.delay, frame.dispose) = (self.delay, gif::DisposalMethod::Background);
        frame.make_lzw_pre_encoded();
        frame
    }
}

impl PictureFile {
    pub fn png(picture: &RgbaImage) -> Self {
        let bytes = encode_png(picture);
        Self(sealed(&bytes[..bytes.len() - PNG_END.len()], PNG_END))
    }

    pub fn write(&self, path: &Path, guard: &Guard) -> Result<(), Error> {
        guard.write_file(path, &self.0, is_sealed)
    }
}

fn encode_gif(frames: &[gif::Frame]) -> Result<Vec<u8>, gif::EncodingError> {
    let mut encoder = gif::Encoder::new(Vec::new(), frames[0].width, frames[0].height, &[])?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    frames.iter().try_for_each(|frame| encoder.write_lzw_pre_encoded_frame(frame))?;
    encoder.into_inner()
}

fn sealed(body: &[u8], end: &[u8]) -> Vec<u8> {
    let text = format!("shaderport {:08x}", crc32fast::hash(body));
    let comment = if end == PNG_END {
        let chunk = [b"tEXtSoftware\0", text.as_bytes()].concat();
        let length = (chunk.len() - "tEXt".len()) as u32;
        [&length.to_be_bytes()[..], &chunk, &crc32fast::hash(&chunk).to_be_bytes()].concat()
    } else {
        [b"\x21\xFE", &[text.len() as u8][..], text.as_bytes(), b"\0"].concat()
    };
    [body, &comment, end].concat()
}

fn is_sealed(bytes: &[u8]) -> bool {
    [PNG_END, GIF_END].into_iter().any(|end| {
        let body = bytes.len().checked_sub(sealed(&[], end).len());
        body.is_some_and(|body| sealed(&bytes[..body], end) == bytes)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn our_pictures_decode_and_are_told_from_edited_ones() {
        let picture = RgbaImage::from_pixel(3, 2, image::Rgba([1, 2, 3, 4]));
        let PictureFile(mut bytes) = PictureFile::png(&picture);
        assert_eq!(image::load_from_memory(&bytes).unwrap().into_rgba8(), picture);
        assert!(is_sealed(&bytes) && !is_sealed(&encode_png(&picture)));
        bytes[40] ^= 1;
        assert!(!is_sealed(&bytes));
    }
}
