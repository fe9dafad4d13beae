//! Bytes in, a checked [`Font`] out. What loads here has the tables that later stages rely on.

use crate::unique;
use skrifa::raw::model::name::NameId;
use skrifa::raw::model::{Blob, Format, Variation};
use skrifa::raw::{FontRef, TableProvider};
use std::fmt;
use std::path::Path;
use std::sync::Arc;

/// One font from a TrueType or OpenType file. Clones share its bytes.
#[derive(Clone)]
pub struct Font {
    /// Differs between any two fonts that could draw differently.
    pub(crate) id: u64,
    pub(crate) tables: skrifa::Font,
    /// The file and the font's place in it, for back ends with parsers of their own.
    #[cfg(any(feature = "rustybuzz", feature = "fontdue"))]
    pub(crate) file: (Blob, u32),
    pub(crate) variations: Arc<[Variation]>,
    pub(crate) pixelated: bool,
    family: Arc<str>,
    /// The name of its file, less folders.
    file_name: Arc<str>,
}

/// Why a font did not load.
#[derive(Debug, thiserror::Error)]
#[error("cannot load the font {name:?}: {kind}")]
#[non_exhaustive]
pub struct FontError {
    /// The file's path, or the name given with the bytes.
    pub name: String,
    /// The cause.
    pub kind: FontErrorKind,
}

/// The cause of a [`FontError`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FontErrorKind {
    /// The file could not be read.
    #[error(transparent)]
    Io(std::io::Error),
    /// The bytes are not a font.
    #[error("it is not a TrueType or OpenType file")]
    NotAFont,
    /// The font is packed for the web.
    #[error("it is a WOFF file; unpack it to TTF or OTF first")]
    Woff,
    /// The named table reaches past the end of the file.
    #[error("the file is cut short in its {0:?} table")]
    Truncated(String),
    /// The named table, which every font needs, cannot be read.
    #[error("its {0:?} table is missing or damaged")]
    BadTable(&'static str),
    /// Glyph ids do not fit 16 bits.
    #[error("it has more than 65,535 glyphs")]
    TooManyGlyphs,
}

impl Font {
    /// Loads the font in a file; from a collection, its first.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, FontError> {
        let (name, bytes) = read(path.as_ref())?;
        Self::from_bytes(&name, bytes)
    }

    /// Loads every font in a file, in order.
    pub fn open_collection(path: impl AsRef<Path>) -> Result<Vec<Self>, FontError> {
        let (name, bytes) = read(path.as_ref())?;
        Self::collection_from_bytes(&name, bytes)
    }

    /// Loads the font in `bytes`, without copying them; from a collection, its first.
    /// `name` is for error messages.
    pub fn from_bytes(
        name: &str,
        bytes: impl AsRef<[u8]> + Send + Sync + 'static,
    ) -> Result<Self, FontError> {
        Self::load(name, Blob::Shared(Arc::new(bytes)), 0)
    }

    /// Loads every font in `bytes`, in order. `name` is for error messages.
    pub fn collection_from_bytes(
        name: &str,
        bytes: impl AsRef<[u8]> + Send + Sync + 'static,
    ) -> Result<Vec<Self>, FontError> {
        let bytes = Blob::Shared(Arc::new(bytes));
        let count = Format::new(&bytes).map_or(1, |format| format.num_fonts().max(1));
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
        Ok(Self {
            id: unique::next(),
            tables,
            #[cfg(any(feature = "rustybuzz", feature = "fontdue"))]
            file: (bytes, index),
            variations: Arc::default(),
            pixelated: false,
            family: family.into(),
            file_name: name.rsplit(['/', '\\']).next().unwrap_or(name).into(),
        })
    }

    /// The name of the family that the font belongs to.
    pub fn family(&self) -> &str {
        &self.family
    }

    /// Whether a style that asks for `name` means this font.
    pub(super) fn answers_to(&self, name: &str) -> bool {
        let stem = |name| str::rsplit_once(name, '.').map_or(name, |(stem, _)| stem);
        self.family.eq_ignore_ascii_case(name)
            || stem(&self.file_name).eq_ignore_ascii_case(stem(name))
            || (name == super::MONOSPACE
                && self.tables.style_metrics().is_fixed_pitch == Some(true)
                && self.has_char('m'))
    }

    /// Whether the font has a glyph for `c`.
    pub fn has_char(&self, c: char) -> bool {
        self.tables.charmap().map_unicode(c).is_some_and(|glyph| glyph.to_u32() != 0)
    }

    /// Puts the font in the family `name`, as styles and tags will call it.
    pub fn with_family(self, name: &str) -> Self {
        Self { family: name.into(), ..self }
    }

    /// Sets axes of a variable font, such as `("wdth", 75.0)`. A style's weight overrides `wght`.
    pub fn with_variations<'a>(self, axes: impl IntoIterator<Item = (&'a str, f32)>) -> Self {
        let variations = axes.into_iter().map(Variation::from).collect();
        Self { id: unique::next(), variations, ..self }
    }

    /// Draws the font as pixel art: no antialiasing, whole-pixel positions and nearest filtering.
    pub fn pixelated(self) -> Self {
        Self { id: unique::next(), pixelated: true, ..self }
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Font").field("family", &self.family).finish_non_exhaustive()
    }
}

fn read(path: &Path) -> Result<(String, Vec<u8>), FontError> {
    let name = path.display().to_string();
    match std::fs::read(path) {
        Ok(bytes) => Ok((name, bytes)),
        Err(error) => Err(FontError { name, kind: FontErrorKind::Io(error) }),
    }
}

/// The readers treat a damaged table as an absent one, which would draw blanks without saying why.
fn check_tables(bytes: &[u8], index: u32) -> Result<(), FontErrorKind> {
    if bytes.starts_with(b"wOF") {
        return Err(FontErrorKind::Woff);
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
