//! Bytes in, a checked [`Font`] out. What loads here has the tables that later stages rely on.

use super::pictures::Pictures;
use super::{FontError, FontErrorKind, woff};
use crate::unique;
use skrifa::raw::model::name::NameId;
use skrifa::raw::model::{Blob, Format, Variation};
use skrifa::raw::{FontRef, TableProvider};
use std::fmt;
use std::path::Path;
use std::sync::Arc;

/// One font from a TrueType, OpenType, WOFF or BMFont file. Clones share its bytes.
#[derive(Clone)]
pub struct Font {
    /// Differs between any two fonts that could draw differently.
    pub(crate) id: u64,
    pub(crate) tables: skrifa::Font,
    /// The file and the font's place in it, for back ends with parsers of their own.
    #[cfg(any(feature = "rustybuzz", feature = "fontdue"))]
    pub(crate) file: (Blob, u32),
    pub(crate) variations: Arc<[Variation]>,
    pub(crate) pictures: Pictures,
    /// The side in ems of a pixel font's pixels, if that is the same at every size.
    pub(crate) pixel_size: Option<f32>,
    pub(crate) pixelated: bool,
    /// The one script that it is a fallback for. A font that was found on the system has one, so
    /// that what some text needed does not change the fonts of other text.
    pub(crate) only_for: Option<[u8; 4]>,
    family: Arc<str>,
    /// Where it was opened, or the name that it was given in place of that.
    pub(super) path: Arc<str>,
}

impl Font {
    /// Loads the font in a file; from a collection, its first. A BMFont's pages are looked for
    /// beside it.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, FontError> {
        Ok(Self::open_some(path.as_ref(), 1)?.remove(0))
    }

    /// Loads every font in a file, in order.
    pub fn open_collection(path: impl AsRef<Path>) -> Result<Vec<Self>, FontError> {
        Self::open_some(path.as_ref(), u32::MAX)
    }

    /// Loads the font in `bytes`; from a collection, its first. They are copied only to unpack
    /// WOFF. `name` is for error messages.
    pub fn from_bytes(
        name: &str,
        bytes: impl AsRef<[u8]> + Send + Sync + 'static,
    ) -> Result<Self, FontError> {
        Ok(Self::load_some(name, Blob::Shared(Arc::new(bytes)), 1)?.remove(0))
    }

    /// Loads every font in `bytes`, in order. `name` is for error messages.
    pub fn collection_from_bytes(
        name: &str,
        bytes: impl AsRef<[u8]> + Send + Sync + 'static,
    ) -> Result<Vec<Self>, FontError> {
        Self::load_some(name, Blob::Shared(Arc::new(bytes)), u32::MAX)
    }

    #[cfg(feature = "system-fonts")]
    pub(super) fn from_system(
        name: &str,
        file: fontique::Blob<u8>,
        index: u32,
    ) -> Result<Self, FontError> {
        Self::load(name, Blob::Shared(Arc::new(file)), index)
    }

    fn open_some(path: &Path, most: u32) -> Result<Vec<Self>, FontError> {
        let name = path.display().to_string();
        let error = |error| FontError { name: name.clone(), kind: FontErrorKind::Io(error) };
        let bytes = std::fs::read(path).map_err(error)?;
        #[cfg(feature = "bmfont")]
        if super::bmfont::is_description(&bytes) {
            use crate::{Limits, file};
            let limit = Limits::default().image_bytes;
            let read_page = |page: &str| file::read(&file::beside(path, page), limit);
            return Ok(vec![Self::from_bmfont(&name, &bytes, read_page)?]);
        }
        Self::load_some(&name, Blob::Shared(Arc::new(bytes)), most)
    }

    /// The first `most` fonts of a file, and at least one.
    fn load_some(name: &str, bytes: Blob, most: u32) -> Result<Vec<Self>, FontError> {
        let error = |kind| FontError { name: name.to_owned(), kind };
        let unpacked = woff::unpack(&bytes).transpose().map_err(error)?;
        let bytes = unpacked.map_or(bytes, |unpacked| Blob::Shared(Arc::new(unpacked)));
        let count = Format::new(&bytes).map_or(1, |format| format.num_fonts().clamp(1, most));
        (0..count).map(|index| Self::load(name, bytes.clone(), index)).collect()
    }

    fn load(name: &str, bytes: Blob, index: u32) -> Result<Self, FontError> {
        let error = |kind| FontError { name: name.to_owned(), kind };
        check_tables(&bytes, index).map_err(error)?;
        let tables = skrifa::Font::new(bytes.clone(), index)
            .ok_or_else(|| error(FontErrorKind::NotAFont))?;
        if tables.num_glyphs() > u32::from(u16::MAX) {
            return Err(error(FontErrorKind::TooManyGlyphs));
        }
        let family = [NameId::TYPOGRAPHIC_FAMILY_NAME, NameId::FAMILY_NAME]
            .into_iter()
            .find_map(|id| tables.names().get(id)?.english_or_first())
            .map_or_else(|| name.to_owned(), |family| family.name().to_string());
        let pictures = Pictures::of(&tables);
        Ok(Self {
            id: unique::next(),
            pixel_size: pictures.pixel_size(&tables),
            pictures,
            tables,
            #[cfg(any(feature = "rustybuzz", feature = "fontdue"))]
            file: (bytes, index),
            variations: Arc::default(),
            pixelated: false,
            only_for: None,
            family: family.into(),
            path: name.into(),
        })
    }

    /// The name of the family that the font belongs to.
    pub fn family(&self) -> &str {
        &self.family
    }

    #[cfg(feature = "bmfont")]
    pub(super) fn with_pictures(self, pictures: Pictures) -> Self {
        Self { pixel_size: pictures.pixel_size(&self.tables), pictures, ..self }
    }

    /// Puts the font in the family `name`, as styles and tags will call it.
    pub fn with_family(self, name: &str) -> Self {
        Self { family: name.into(), ..self }
    }

    /// Sets axes of a variable font, such as `("wdth", 75.0)`. A style's weight overrides `wght`,
    /// and `opsz` follows the font size unless it is set here.
    pub fn with_variations<'a>(self, axes: impl IntoIterator<Item = (&'a str, f32)>) -> Self {
        let variations = axes.into_iter().map(Variation::from).collect();
        Self { id: unique::next(), variations, ..self }
    }

    /// Draws the font as pixel art at every size: no antialiasing, whole-pixel positions and nearest
    /// filtering. Without this, a pixel font is sharp at whole multiples of its own size.
    pub fn pixelated(self) -> Self {
        Self { id: unique::next(), pixelated: true, ..self }
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Font").field("family", &self.family).finish_non_exhaustive()
    }
}

/// The readers treat a damaged table as an absent one, which would draw blanks without saying why.
fn check_tables(bytes: &[u8], index: u32) -> Result<(), FontErrorKind> {
    #[cfg(feature = "bmfont")]
    if super::bmfont::is_description(bytes) {
        let advice = "a BMFont needs its pages too, so load it with Font::open or from_bmfont";
        return Err(FontErrorKind::BadBmFont(advice.to_owned()));
    }
    let font = FontRef::from_index(bytes, index).map_err(|_| FontErrorKind::NotAFont)?;
    let records = font.table_directory().table_records();
    if records.is_empty() {
        return Err(FontErrorKind::NotAFont);
    }
    for record in records {
        if u64::from(record.offset()) + u64::from(record.length()) > bytes.len() as u64 {
            return Err(FontErrorKind::Truncated(record.tag().to_string()));
        }
    }
    let needed = [
        ("head", font.head().is_ok_and(|head| head.units_per_em() > 0)),
        ("maxp", font.maxp().is_ok()),
        ("cmap", font.cmap().is_ok()),
        ("hhea", font.hhea().is_ok()),
        ("hmtx", font.hmtx().is_ok()),
    ];
    match needed.into_iter().find(|&(_, readable)| !readable) {
        Some((table, _)) => Err(FontErrorKind::BadTable(table)),
        None => Ok(()),
    }
}
