//! Font files, the families that they form, and the faces that text is shaped and drawn with.

#[cfg(feature = "bmfont")]
mod bmfont;
mod collection;
mod error;
mod face;
mod file;
mod names;
mod pictures;
mod pixel_grid;
mod strikes;
#[cfg(feature = "system-fonts")]
pub(crate) mod system;
mod woff;

pub use collection::Fonts;
pub use error::{FontError, FontErrorKind};
pub(crate) use face::{Face, FaceId, FaceQuery, Metrics};
pub use file::Font;
pub(crate) use names::NamedFont;
pub(crate) use pictures::GlyphBitmap;

/// The family name that stands for any font with a fixed pitch.
pub(crate) const MONOSPACE: &str = "monospace";

/// A glyph's number within its font. Glyph 0 is the box for a missing character.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GlyphId(pub u16);

impl GlyphId {
    pub(crate) const MISSING: Self = Self(0);
    /// Stands for a marker among glyphs. No font has as many.
    pub(crate) const MARKER: Self = Self(u16::MAX);
}

impl From<GlyphId> for skrifa::GlyphId {
    fn from(id: GlyphId) -> Self {
        id.0.into()
    }
}
