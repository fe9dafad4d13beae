//! The text files that packers write beside their pages.

mod aseprite;
mod libgdx;
mod starling;
mod texture_packer;

use super::decode::ImageFile;
use super::reading::{Reading, unreadable};
use crate::sprite::SheetErrorKind;
use crate::texture::{AlphaMode, Filter, Texture};
use std::borrow::Cow;
use std::io;
use std::path::Path;

/// Gives the bytes of a file that a sheet names.
type ReadFile<'a> = &'a mut dyn FnMut(&str) -> io::Result<Vec<u8>>;
type Reader = fn(&str, ReadFile, &mut Reading) -> Result<(), SheetErrorKind>;

pub(super) fn reader_for(path: &Path) -> Option<Reader> {
    match path.extension()?.to_ascii_lowercase().to_str()? {
        "json" => Some(texture_packer::read),
        // Spine writes `.atlas.txt` for Unity, and older libGDX tools `.pack`.
        "atlas" | "txt" | "pack" => Some(libgdx::read),
        "xml" => Some(starling::read),
        _ => None,
    }
}

pub(super) fn text(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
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
