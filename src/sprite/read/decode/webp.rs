//! Two faults in a WebP file that `image-webp` 0.2.5 lets through: a file that stops between two
//! frames, and a lossy picture that is not the size of its frame, on which it can panic.

use super::Cause;

pub(super) fn check(file: &[u8], canvas: (u32, u32)) -> Result<(), Cause> {
    let (header, body) = file.split_first_chunk::<12>().ok_or("unexpected end of file")?;
    if number(&header[4..8]) as usize > file.len() - 8 {
        return Err("unexpected end of file".into());
    }
    // The decoder reads on past the length that the header gives, so that is checked too.
    for (name, data) in chunks(body) {
        check_lossy(name, data, canvas)?;
        if let (b"ANMF", Some((header, pictures))) = (name, data.split_first_chunk::<16>()) {
            // The decoder skips no padding here, and would find its next frame at another place.
            if data.len() % 2 == 1 {
                return Err("a frame's length is odd".into());
            }
            let size = (number(&header[6..9]) + 1, number(&header[9..12]) + 1);
            // What follows an alpha plane is decoded as a lossy picture, whatever it is called.
            let mut pictures = chunks(pictures);
            match pictures.next().ok_or("a frame is cut short")? {
                (b"ALPH", _) => {
                    check_lossy(b"VP8 ", pictures.next().unwrap_or((name, &[])).1, size)?
                }
                (name, data) => check_lossy(name, data, size)?,
            }
        }
    }
    Ok(())
}

fn check_lossy(name: &[u8; 4], data: &[u8], size: (u32, u32)) -> Result<(), Cause> {
    let is_key_frame_of_size = |header: &[u8; 10]| {
        let side = |bytes| number(bytes) & 0x3fff;
        header[0] & 1 == 0 && (side(&header[6..8]), side(&header[8..10])) == size
    };
    if name == b"VP8 " && !data.first_chunk().is_some_and(is_key_frame_of_size) {
        return Err("a lossy picture does not match its frame".into());
    }
    Ok(())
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

/// Up to four little-endian bytes.
fn number(bytes: &[u8]) -> u32 {
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | u32::from(byte))
}
