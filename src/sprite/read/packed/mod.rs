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

fn text(bytes: &[u8]) -> Result<String, SheetErrorKind> {
    crate::file::text(bytes).map_err(syntax)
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
