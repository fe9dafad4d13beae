//! The WebP container. `image-webp` 0.2.5 is given one picture at a time, since its own animations
//! clear too much after a disposed frame, and it refuses files whose flags promise a missing chunk.

use super::canvas::{Disposal, Patch, compose};
use super::{Animation, CUT_SHORT, Cause, Survey};
use image::{DynamicImage, RgbImage, RgbaImage};
use image_webp::WebPDecoder;
use std::io::Cursor;
use std::num::NonZeroU32;
use std::time::Duration;

/// Flags of the `VP8X` chunk.
const IS_ANIMATED: u8 = 0x02;
const HAS_ALPHA: u8 = 0x10;

/// Flags of an `ANMF` chunk.
const IS_DISPOSED: u8 = 0x01;
const IS_NOT_BLENDED: u8 = 0x02;

type Size = (u32, u32);

pub(super) fn survey(file: &[u8]) -> Survey {
    let body = body(file)?;
    let Some(header) = extended_header(body) else {
        return Ok((WebPDecoder::new(Cursor::new(file))?.dimensions(), None));
    };
    if header[0] & IS_ANIMATED == 0 {
        return Ok((size(&header[4..]), None));
    }
    let control = named(body, b"ANIM").find_map(<[u8]>::first_chunk::<6>);
    let passes = NonZeroU32::new(number(&control.ok_or("it has no ANIM chunk")?[4..]));
    let frames = named(body, b"ANMF").count();
    if frames == 0 {
        return Err("it has no frames".into());
    }
    Ok((size(&header[4..]), Some(Animation { frames, passes })))
}

/// The only picture, or the first frame.
pub(super) fn still(file: &[u8]) -> Result<RgbaImage, Cause> {
    let body = body(file)?;
    match extended_header(body) {
        None => decode(file),
        Some(header) if header[0] & IS_ANIMATED == 0 => picture(body, size(&header[4..])),
        Some(_) => Ok(frames(file)?.next().ok_or("it has no frames")??.0),
    }
}

/// Each whole picture, with the delay that the file gives it. As in libwebp, the background is
/// clear, whatever colour the file suggests.
pub(super) fn frames(
    file: &[u8],
) -> Result<impl Iterator<Item = Result<(RgbaImage, Duration), Cause>>, Cause> {
    let body = body(file)?;
    let (width, height) = size(&extended_header(body).ok_or("it has no VP8X chunk")?[4..]);
    let mut canvas = RgbaImage::new(width, height);
    Ok(named(body, b"ANMF").map(move |frame| {
        let (header, chunks) = frame.split_first_chunk::<16>().ok_or("a frame is cut short")?;
        let (size, flags) = (size(&header[6..]), header[15]);
        // Only the canvas was held to the limit on bytes.
        if size.0 > width || size.1 > height {
            return Err("a frame reaches outside the picture".into());
        }
        let patch = Patch {
            texels: picture(chunks, size)?,
            x: number(&header[..3]) * 2,
            y: number(&header[3..6]) * 2,
            is_blended: flags & IS_NOT_BLENDED == 0,
            disposal: if flags & IS_DISPOSED == 0 { Disposal::Keep } else { Disposal::Clear },
        };
        Ok((compose(&mut canvas, &patch)?, Duration::from_millis(number(&header[12..15]).into())))
    }))
}

/// Decodes the picture among `chunks`, by wrapping it in a still file of its own.
fn picture(chunks: &[u8], size: Size) -> Result<RgbaImage, Cause> {
    let find = |name| named(chunks, name).next().map(|data| (name, data));
    let (alpha, colors) = match (find(b"VP8L"), find(b"VP8 ")) {
        (Some(lossless), _) => (None, lossless),
        (_, Some(lossy)) if is_key_frame(lossy.1, size) => (find(b"ALPH"), lossy),
        // The decoder can panic on these.
        (_, Some(_)) => return Err("a lossy picture does not match its frame".into()),
        _ => return Err("a frame has no picture".into()),
    };
    let flags = if alpha.is_some() || colors.0 == b"VP8L" { HAS_ALPHA } else { 0 };
    let [width, height] = [size.0, size.1].map(|side| (side - 1).to_le_bytes());
    let header = [&[flags, 0, 0, 0], &width[..3], &height[..3]].concat();
    let mut file = b"RIFF\0\0\0\0WEBP".to_vec();
    for (name, data) in [Some((b"VP8X", &header[..])), alpha, Some(colors)].into_iter().flatten() {
        let (length, padding) = ((data.len() as u32).to_le_bytes(), &[0][..data.len() % 2]);
        [name, &length, data, padding].iter().for_each(|part| file.extend_from_slice(part));
    }
    let length = (file.len() - 8) as u32;
    file[4..8].copy_from_slice(&length.to_le_bytes());
    decode(&file)
}

fn decode(still: &[u8]) -> Result<RgbaImage, Cause> {
    let mut decoder = WebPDecoder::new(Cursor::new(still))?;
    let mut texels = vec![0; decoder.output_buffer_size().ok_or("it is too large")?];
    decoder.read_image(&mut texels)?;
    let (width, height) = decoder.dimensions();
    let image = if decoder.has_alpha() {
        RgbaImage::from_raw(width, height, texels)
    } else {
        RgbImage::from_raw(width, height, texels).map(|rgb| DynamicImage::from(rgb).into_rgba8())
    };
    Ok(image.ok_or(CUT_SHORT)?)
}

fn is_key_frame(lossy: &[u8], size: Size) -> bool {
    lossy.first_chunk().is_some_and(|header: &[u8; 10]| {
        let side = |bytes| number(bytes) & 0x3fff;
        header[0] & 1 == 0 && (side(&header[6..8]), side(&header[8..10])) == size
    })
}

/// The chunks of a file that is as long as it says.
fn body(file: &[u8]) -> Result<&[u8], Cause> {
    let (header, body) = file.split_first_chunk::<12>().ok_or(CUT_SHORT)?;
    if number(&header[4..8]) as usize > file.len() - 8 { Err(CUT_SHORT.into()) } else { Ok(body) }
}

/// The `VP8X` chunk, which a file that is one plain picture lacks.
fn extended_header(body: &[u8]) -> Option<&[u8; 10]> {
    chunks(body).next().filter(|(name, _)| *name == b"VP8X")?.1.first_chunk()
}

fn named<'a>(bytes: &'a [u8], wanted: &'static [u8; 4]) -> impl Iterator<Item = &'a [u8]> {
    chunks(bytes).filter(move |(name, _)| *name == wanted).map(|(_, data)| data)
}

/// The name and the data of each RIFF chunk, or as much of the last as there is.
fn chunks(mut bytes: &[u8]) -> impl Iterator<Item = (&[u8; 4], &[u8])> {
    std::iter::from_fn(move || {
        let (name, rest) = bytes.split_first_chunk()?;
        let (length, rest) = rest.split_first_chunk::<4>()?;
        let (data, rest) = rest.split_at(rest.len().min(number(length) as usize));
        bytes = rest.get(data.len() % 2..).unwrap_or_default();
        Some((name, data))
    })
}

/// A width and a height of three bytes each, which are stored less one.
fn size(bytes: &[u8]) -> Size {
    (number(&bytes[..3]) + 1, number(&bytes[3..6]) + 1)
}

/// Up to four little-endian bytes.
fn number(bytes: &[u8]) -> u32 {
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | u32::from(byte))
}
