//! Why a font did not load.

/// A font could not be loaded.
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
    #[error("it is not a TrueType, OpenType, WOFF or BMFont file")]
    NotAFont,
    /// A WOFF or WOFF2 file cannot be unpacked, for the reason given.
    #[error("it cannot be unpacked from WOFF: {0}")]
    BadWoff(&'static str),
    /// A BMFont's description is faulty; the message says where.
    #[error("{0}")]
    BadBmFont(String),
    /// A BMFont's page could not be read or decoded.
    #[error("its page {page:?} cannot be read: {cause}")]
    BadPage {
        /// The page's file, as the font names it.
        page: String,
        /// What went wrong.
        cause: String,
    },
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
