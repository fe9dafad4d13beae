//! What the readers of sheets and of bitmap fonts share: finding files, and reading them as text.

mod disk;

pub(crate) use disk::{beside, composed, read};

/// UTF-8, or UTF-16 with a byte order mark, with `\n` for any line ending. Anything else is an
/// error, since a name in another encoding would never match one in markup.
#[cfg(any(feature = "sheet-files", feature = "bmfont"))]
pub(crate) fn text(bytes: &[u8]) -> Result<String, String> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let Some(at) = text.find(|c| c == '\0' || (is_malformed && c == '\u{fffd}')) else {
        return Ok(text);
    };
    let line = text[..at].split('\n').count();
    Err(format!("line {line} is not UTF-8 text; save the file as UTF-8"))
}
