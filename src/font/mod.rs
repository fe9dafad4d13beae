//! Font files, the families that they form, and the faces that text is shaped and drawn with.

mod collection;
mod face;
mod file;

pub use collection::Fonts;
pub(crate) use face::{Face, FaceId, FaceQuery, Metrics};
pub use file::{Font, FontError, FontErrorKind};

/// A glyph's number within its font. Glyph 0 is the box for a missing character.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GlyphId(pub u16);

impl GlyphId {
    pub(crate) const MISSING: Self = Self(0);
}

impl From<GlyphId> for skrifa::GlyphId {
    fn from(id: GlyphId) -> Self {
        id.0.into()
    }
}
