//! JPEG files: upright, and refused if they stop early, where the decoder would fill in grey.

use super::{CUT_SHORT, Cause};
use image::codecs::jpeg::JpegDecoder;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, RgbaImage};
use std::io::Cursor;

const START_OF_SCAN: u8 = 0xda;
const END_OF_IMAGE: [u8; 2] = [0xff, 0xd9];

pub(super) fn size(file: &[u8]) -> Result<(u32, u32), Cause> {
    let size = JpegDecoder::new(Cursor::new(file))?.dimensions();
    memchr::memmem::find(scans(file), &END_OF_IMAGE).ok_or(CUT_SHORT)?;
    Ok(size)
}

/// Cameras store a picture as the sensor saw it, with a note of how to turn it.
pub(super) fn upright(file: &[u8]) -> Result<RgbaImage, Cause> {
    let mut decoder = JpegDecoder::new(Cursor::new(file))?;
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);
    Ok(image.into_rgba8())
}

/// What follows the headers, which may hold a thumbnail with an end mark of its own.
fn scans(file: &[u8]) -> &[u8] {
    let mut rest = file.get(2..).unwrap_or_default();
    while let &[0xff, marker, high, low, ..] = rest
        && marker != START_OF_SCAN
    {
        // A marker may be padded with more 0xff.
        let length =
            if marker == 0xff { 1 } else { 2 + usize::from(high) * 256 + usize::from(low) };
        rest = rest.get(length..).unwrap_or_default();
    }
    rest
}
