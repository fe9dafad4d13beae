//! AngelCode's BMFont: a description in text, XML or binary, and pages of ready-drawn glyphs.
//!
//! The description becomes a small OpenType font with no pictures, so that fallback, the shapers
//! and their cache treat it as they treat any other. Only rasterising reads the pages.

mod binary;
mod description;
mod pages;
mod sfnt;
mod tagged;

pub(crate) use pages::Glyphs;

use super::pictures::Pictures;
use super::{Font, FontError, FontErrorKind};
use description::Description;
use std::io;
use std::sync::Arc;

impl Font {
    /// Loads a BMFont from the `bytes` of its text, XML or binary file. `read_page` is given the
    /// name of each page, and returns that PNG or TGA file. `name` is for error messages.
    pub fn from_bmfont(
        name: &str,
        bytes: &[u8],
        read_page: impl FnMut(&str) -> io::Result<Vec<u8>>,
    ) -> Result<Self, FontError> {
        let error = |kind| FontError { name: name.to_owned(), kind };
        let description = describe(bytes).map_err(FontErrorKind::BadBmFont).map_err(error)?;
        let glyphs = Glyphs::load(&description, read_page).map_err(error)?;
        let font = Self::from_bytes(name, sfnt::build(&description))?;
        let font = font.with_pictures(Pictures::BmFont(Arc::new(glyphs)));
        Ok(if description.face.is_empty() { font } else { font.with_family(&description.face) })
    }
}

/// Whether `bytes` start as one of the three kinds of description does.
pub(super) fn is_description(bytes: &[u8]) -> bool {
    let (start, ..) = encoding_rs::UTF_8.decode(&bytes[..bytes.len().min(1024)]);
    let start = start.trim_start();
    ["BMF", "info ", "common "].iter().any(|mark| start.starts_with(mark))
        || (start.starts_with('<') && start.contains("<info"))
        || (start.starts_with('{')
            && ["\"info\"", "\"chars\""].iter().any(|key| start.contains(key)))
}

fn describe(bytes: &[u8]) -> Result<Description, String> {
    let description = match bytes.strip_prefix(b"BMF") {
        Some(blocks) => binary::read(blocks),
        None if bytes.starts_with(b"{") => Err("it is JSON; export text, XML or binary".to_owned()),
        // The face's name may be in the exporter's code page, and is no reason to refuse the font.
        None => tagged::read(&crate::file::text(encoding_rs::UTF_8.decode(bytes).0.as_bytes())?),
    };
    description?.checked()
}
