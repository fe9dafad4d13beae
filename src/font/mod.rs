//! Font files, the families that they form, and the faces that text is shaped and drawn with.

mod collection;
mod face;
mod file;

pub use collection::Fonts;
pub(crate) use face::{Face, FaceId, FaceQuery, Metrics};
pub use file::{Font, FontError, FontErrorKind};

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
