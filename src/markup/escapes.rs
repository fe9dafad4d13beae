//! Backslash escapes, as localisation files hold them.

/// The character that the escape at the start of `text` stands for, and the escape's length.
pub(super) fn decode(text: &str) -> Option<(char, usize)> {
    let hex = |at: usize, digits: usize| {
        text.get(at..at + digits)?
            .chars()
            .try_fold(0u32, |code, digit| Some(code << 4 | digit.to_digit(16)?))
    };
    match text.as_bytes().get(1)? {
        b'n' => Some(('\n', 2)),
        b'r' => Some(('\r', 2)),
        b't' => Some(('\t', 2)),
        b'v' => Some(('\u{b}', 2)),
        b'\\' => Some(('\\', 2)),
        b'U' => Some((char::from_u32(hex(2, 8)?)?, 10)),
        b'u' => char::from_u32(hex(2, 4)?).map(|c| (c, 6)).or_else(|| {
            let pair =
                [hex(2, 4)? as u16, hex(8, 4).filter(|_| text[6..].starts_with("\\u"))? as u16];
            Some((char::decode_utf16(pair).next()?.ok()?, 12))
        }),
        _ => None,
    }
}
