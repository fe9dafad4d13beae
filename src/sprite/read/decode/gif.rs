//! GIF files. Viewers forgive much that the `gif` crate refuses, so a file is first written again
//! with only the blocks that matter, each as the standard has it.

use super::{Animation, CUT_SHORT, Cause, Survey};
use std::num::NonZeroU32;

/// The bytes that start a block.
const EXTENSION: u8 = b'!';
const IMAGE: u8 = b',';
const TRAILER: u8 = b';';

/// The labels of the extensions that time a frame and that count the loops.
const GRAPHIC_CONTROL: u8 = 0xf9;
const APPLICATION: u8 = 0xff;

/// In the flags of the screen and of an image.
const HAS_PALETTE: u8 = 0x80;
const PALETTE_SIZE: u8 = 0x07;

/// In the flags of a graphic control extension.
const DISPOSAL: u8 = 0x1c;

/// The same animation with no stray bytes or unknown extensions, with a palette and a trailer, and
/// on a screen that holds every frame.
pub(super) fn tidied(file: &[u8]) -> Result<Vec<u8>, Cause> {
    let (header, mut rest) = file.split_first_chunk::<13>().ok_or(CUT_SHORT)?;
    let mut tidy = header.to_vec();
    tidy.extend_from_slice(take(&mut rest, palette_bytes(header[10]))?);
    if header[10] & HAS_PALETTE == 0 {
        // With no palette at all, an index is a shade of grey.
        tidy[10] |= HAS_PALETTE | PALETTE_SIZE;
        tidy.extend((0..=u8::MAX).flat_map(|gray| [gray; 3]));
    }
    let (mut screen, mut ends_in_frame) = (pair(&header[6..]), false);
    loop {
        match rest.split_off_first() {
            Some(&EXTENSION) => ends_in_frame &= !copy_extension(&mut rest, &mut tidy)?,
            Some(&IMAGE) => {
                let corner = copy_image(&mut rest, &mut tidy)?;
                screen = [screen[0].max(corner[0]), screen[1].max(corner[1])];
                ends_in_frame = true;
            }
            Some(&TRAILER) => break,
            Some(_) => {}
            None if ends_in_frame => break,
            None => return Err(CUT_SHORT.into()),
        }
    }
    tidy[6..10].copy_from_slice(screen.map(u16::to_le_bytes).as_flattened());
    tidy.push(TRAILER);
    Ok(tidy)
}

/// Takes a [tidied] file.
pub(super) fn survey(file: &[u8]) -> Survey {
    let mut options = gif::DecodeOptions::new();
    options.skip_frame_decoding(true);
    let mut decoder = options.read_info(file)?;
    let (mut width, mut height, mut frames) = (decoder.width(), decoder.height(), 0);
    while let Some(frame) = decoder.next_frame_info()? {
        (width, height, frames) = (width.max(frame.width), height.max(frame.height), frames + 1);
    }
    // A GIF counts the repeats after the first pass, and plays once if it does not say.
    let passes = match decoder.repeat() {
        gif::Repeat::Finite(repeats) => NonZeroU32::new(u32::from(repeats) + 1),
        gif::Repeat::Infinite => None,
    };
    Ok(((width.into(), height.into()), (frames > 1).then_some(Animation { frames, passes })))
}

/// Copies an extension if it bears on the animation. Returns whether it announces a frame.
fn copy_extension(rest: &mut &[u8], tidy: &mut Vec<u8>) -> Result<bool, Cause> {
    let label = take(rest, 1)?[0];
    match (label, sub_blocks(rest)?) {
        (GRAPHIC_CONTROL, &[4..=255, flags, delay_low, delay_high, clear_index, ..]) => {
            // Some encoders write 4 for "restore the previous pixels", which is 3.
            let flags = if flags & DISPOSAL == 4 << 2 { flags & !DISPOSAL | 3 << 2 } else { flags };
            tidy.extend([EXTENSION, label, 4, flags, delay_low, delay_high, clear_index, 0]);
        }
        (APPLICATION, [11, data @ ..]) => {
            if let Some((b"NETSCAPE2.0" | b"ANIMEXTS1.0", &[3..=255, 1, low, high, ..])) =
                data.split_first_chunk()
            {
                tidy.extend(b"!\xff\x0bNETSCAPE2.0\x03\x01".iter().chain(&[low, high, 0]));
            }
        }
        _ => {}
    }
    Ok(label == GRAPHIC_CONTROL)
}

/// Returns the image's bottom right corner on the screen.
fn copy_image(rest: &mut &[u8], tidy: &mut Vec<u8>) -> Result<[u16; 2], Cause> {
    let descriptor = take(rest, 9)?;
    let palette_and_code_size = take(rest, palette_bytes(descriptor[8]) + 1)?;
    for part in [&[IMAGE], descriptor, palette_and_code_size, sub_blocks(rest)?, &[0]] {
        tidy.extend_from_slice(part);
    }
    let ([left, top], [width, height]) = (pair(descriptor), pair(&descriptor[4..]));
    Ok([left.saturating_add(width), top.saturating_add(height)])
}

/// Takes a run of sub-blocks and returns it, less the empty one that ends it. The file may stop in
/// place of that one: the decoder will tell if pixels are missing.
fn sub_blocks<'a>(rest: &mut &'a [u8]) -> Result<&'a [u8], Cause> {
    let mut end = 0;
    while let Some(&length @ 1..) = rest.get(end) {
        end += 1 + usize::from(length);
    }
    let blocks = take(rest, end)?;
    rest.split_off_first();
    Ok(blocks)
}

fn take<'a>(rest: &mut &'a [u8], count: usize) -> Result<&'a [u8], Cause> {
    Ok(rest.split_off(..count).ok_or(CUT_SHORT)?)
}

fn palette_bytes(flags: u8) -> usize {
    if flags & HAS_PALETTE == 0 { 0 } else { 6 << (flags & PALETTE_SIZE) }
}

fn pair(bytes: &[u8]) -> [u16; 2] {
    [0, 2].map(|at| u16::from_le_bytes([bytes[at], bytes[at + 1]]))
}
