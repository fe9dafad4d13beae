//! The text files that packers write beside their pages.

mod aseprite;
mod frames;
mod libgdx;
mod starling;
mod texture_packer;

use super::decode::ImageFile;
use super::reading::{Reading, unreadable};
use crate::sprite::SheetErrorKind;
use crate::texture::{AlphaMode, Filter, Texture};
use std::io;
use std::path::Path;

/// Gives the bytes of a file that a sheet names.
type ReadFile<'a> = &'a mut dyn FnMut(&str) -> io::Result<Vec<u8>>;

pub(super) fn read(
    path: &Path,
    bytes: &[u8],
    read_file: ReadFile,
    reading: &mut Reading,
) -> Result<(), SheetErrorKind> {
    let (text, extension) =
        (text(bytes), path.extension().unwrap_or_default().to_ascii_lowercase());
    let first = text.as_ref().ok().and_then(|text| text.trim_start().chars().next());
    // For Unity, packers put `.txt` after any format. Older libGDX tools write `.pack`.
    let read = match (extension.to_str(), first) {
        (Some("json"), _) | (_, Some('{')) => texture_packer::read,
        (Some("xml"), _) | (_, Some('<')) => starling::read,
        (Some("atlas" | "txt" | "pack"), _) => libgdx::read,
        _ => return Err(SheetErrorKind::UnknownFormat),
    };
    read(&text?, read_file, reading)
}

/// With `\n` for any line ending. A name in another encoding would never match one in markup.
fn text(bytes: &[u8]) -> Result<String, SheetErrorKind> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let Some(at) = text.find(|c| c == '\0' || (is_malformed && c == '\u{fffd}')) else {
        return Ok(text);
    };
    let line = text[..at].split('\n').count();
    Err(syntax(format_args!("line {line} is not UTF-8 text; save the file as UTF-8")))
}

/// A page, as a sheet describes it.
struct Page<'a> {
    /// If the sheet does not say, it is the PNG file with the sheet's stem.
    image: Option<&'a str>,
    filter: Filter,
    alpha: AlphaMode,
}

impl Page<'_> {
    fn load(&self, read_file: ReadFile, reading: &mut Reading) -> Result<Texture, SheetErrorKind> {
        let name =
            self.image.map_or_else(|| format!("{}.png", reading.sheet.name()), str::to_owned);
        let bytes = read_file(&name).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => SheetErrorKind::MissingImage(name.clone()),
            _ => unreadable(&name)(error),
        })?;
        let file = ImageFile::new(&bytes).map_err(unreadable(&name))?;
        let pixels = reading.decode_still(&name, &file, self.alpha)?;
        Ok(reading.add_texture(pixels, self.filter))
    }
}

fn syntax(error: impl ToString) -> SheetErrorKind {
    SheetErrorKind::Syntax(error.to_string())
}
