//! The text files that packers write beside their pages.

mod aseprite;
mod frames;
mod libgdx;
mod polygon;
mod starling;
mod texture_packer;

use super::decode::ImageFile;
use super::reading::{Reading, unreadable};
use crate::geometry::is_positive;
use crate::sprite::{SheetErrorKind, Sprite};
use crate::texture::{AlphaMode, Filter, Texture};
use glam::Vec2;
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
    read(&text?, read_file, reading)?;
    reading.add_all_numbered_clips()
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

/// A page's scale, as its sheet writes it.
fn scale(text: &str) -> Result<f32, String> {
    let scale = text.trim().parse().ok().filter(|&scale| is_positive(scale));
    scale.ok_or_else(|| format!("has the scale {text:?}, which is not a number above zero"))
}

/// A pivot that is far outside its picture is no fraction of it, but in some tool's own units.
fn with_pivot(sprite: Sprite, pivot: Option<Vec2>) -> Sprite {
    let is_near = |pivot: &Vec2| pivot.to_array().iter().all(|part| (-2.0..=3.0).contains(part));
    sprite.pivoted(pivot.filter(is_near).unwrap_or(sprite.pivot))
}

fn syntax(error: impl ToString) -> SheetErrorKind {
    SheetErrorKind::Syntax(error.to_string())
}
