//! The loaded fonts, in fallback order.

use super::{Face, FaceQuery, Font};
use crate::unique;
use std::sync::Arc;

/// A list of fonts: the primary first, then its fallbacks.
///
/// Fonts with one family name stand in for each other, so adding a family's bold file is enough
/// for `<b>` to use it. Cloning is cheap, and a clone does not see later additions.
#[derive(Clone, Debug, Default)]
pub struct Fonts {
    fonts: Arc<Vec<Font>>,
    /// Changes whenever the list does.
    revision: u64,
}

impl Fonts {
    /// No fonts at all.
    pub fn new() -> Self {
        Self::default()
    }

    /// The fonts built into the library: Noto Sans, regular and bold, for Latin, Greek and Cyrillic.
    #[cfg(feature = "embedded-font")]
    pub fn embedded() -> Self {
        static FILES: [&[u8]; 2] = [
            include_bytes!("../../fonts/NotoSans-Regular.ttf"),
            include_bytes!("../../fonts/NotoSans-Bold.ttf"),
        ];
        FILES
            .iter()
            .map(|bytes| Font::from_bytes("Noto Sans", bytes).expect("the tests load it"))
            .collect()
    }

    /// Adds `font` after the others.
    pub fn push(&mut self, font: Font) {
        Arc::make_mut(&mut self.fonts).push(font);
        self.revision = unique::next();
    }

    /// The fonts, in the order in which they were added.
    pub fn as_slice(&self) -> &[Font] {
        &self.fonts
    }

    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    /// The least and the greatest optical size that any font tells apart.
    pub(crate) fn optical_sizes(&self) -> Option<(f32, f32)> {
        let ranges = self.fonts.iter().filter_map(Font::optical_sizes);
        ranges.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
    }

    fn first_of_family(&self, name: &str) -> Option<usize> {
        self.fonts.iter().position(|font| font.family().eq_ignore_ascii_case(name))
    }

    /// Every font as a face for `query`, in the order to try them: the family asked for and then
    /// the others, each with its best match first.
    pub(crate) fn faces(&self, query: &FaceQuery) -> Vec<Arc<Face>> {
        let named = query.named.map(|named| (named.is_exact, &self.fonts[named.index]));
        let wanted = named.and_then(|(_, font)| self.first_of_family(font.family()));
        let exact = named.and_then(|(is_exact, font)| is_exact.then_some(font));
        let width = exact.map_or(100.0, Font::width);
        let mut fonts: Vec<_> = self.fonts.iter().enumerate().collect();
        fonts.sort_by_cached_key(|(_, font)| {
            let family = self.first_of_family(font.family());
            let mismatch = font.mismatch(query.weight, query.italic, width);
            // The host's fonts come before the system's, even in another family.
            (
                family != wanted,
                family != wanted && font.only_for.is_some(),
                family,
                mismatch,
                exact.is_none_or(|exact| exact.id != font.id),
            )
        });
        let faces = fonts.into_iter().map(|(index, font)| {
            let mut face = Face::new(font, index, query);
            face.font.only_for.take_if(|_| self.first_of_family(font.family()) == wanted);
            Arc::new(face)
        });
        faces.collect()
    }
}

impl FromIterator<Font> for Fonts {
    fn from_iter<I: IntoIterator<Item = Font>>(fonts: I) -> Self {
        Self { fonts: Arc::new(fonts.into_iter().collect()), revision: unique::next() }
    }
}

impl From<Font> for Fonts {
    fn from(font: Font) -> Self {
        Self::from_iter([font])
    }
}
