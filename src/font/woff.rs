//! Fonts that are packed for the web.

use super::FontErrorKind;

/// The TrueType or OpenType file in a WOFF or WOFF2 file; `None` if `bytes` are neither.
pub(super) fn unpack(bytes: &[u8]) -> Option<Result<Vec<u8>, FontErrorKind>> {
    matches!(bytes.first_chunk()?, b"wOFF" | b"wOF2").then(|| decompress(bytes))
}

#[cfg(feature = "woff")]
fn decompress(bytes: &[u8]) -> Result<Vec<u8>, FontErrorKind> {
    /// What the decoder holds WOFF2 to. For WOFF it allocates whatever the file claims.
    const MAX_BYTES: u64 = 128 << 20;
    let number = |at: usize| Some(u32::from_be_bytes(*bytes.get(at..)?.first_chunk()?));
    if number(8).is_none_or(|length| length as usize > bytes.len()) {
        return Err(FontErrorKind::BadWoff("the file is cut short"));
    }
    let unpacked = if bytes.starts_with(b"wOF2") {
        wuff::decompress_woff2(bytes)
    } else {
        let tables = 0..number(12).unwrap_or(0) as usize >> 16;
        let lengths = tables.map_while(|table| number(44 + 20 * table + 12));
        if lengths.map(u64::from).sum::<u64>() > MAX_BYTES {
            return Err(FontErrorKind::BadWoff("it would be over the limit of 128 MiB"));
        }
        wuff::decompress_woff1(bytes)
    };
    unpacked.map_err(|_| FontErrorKind::BadWoff("its data is damaged"))
}

#[cfg(not(feature = "woff"))]
fn decompress(_: &[u8]) -> Result<Vec<u8>, FontErrorKind> {
    Err(FontErrorKind::BadWoff("the feature woff is off"))
}
