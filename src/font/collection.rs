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

    pub(crate) fn has_family(&self, name: &str) -> bool {
        self.fonts.iter().any(|font| font.answers_to(name))
    }

    fn first_of_family(&self, name: &str) -> Option<usize> {
        self.fonts.iter().position(|font| font.family().eq_ignore_ascii_case(name))
    }

    /// Every font as a face for `query`, in the order to try them: the family asked for and then
    /// the others, each with its best match first.
    pub(crate) fn faces(&self, query: &FaceQuery) -> Vec<Arc<Face>> {
        let named = query
            .family
            .as_deref()
            .and_then(|name| self.fonts.iter().find(|font| font.answers_to(name)));
        let wanted = named.and_then(|font| self.first_of_family(font.family()));
        // A file that is asked for by name is used as it is, unless the style asks for more.
        let is_by_file =
            query.family.as_deref().is_some_and(|name| self.first_of_family(name).is_none());
        let file = named.filter(|_| is_by_file).map(|font| font.id);
        let exact = file.filter(|_| query.weight.is_none() && !query.italic);
        let mut fonts: Vec<_> = self.fonts.iter().enumerate().collect();
        fonts.sort_by_cached_key(|(_, font)| {
            let family = self.first_of_family(font.family());
            (
                Some(font.id) != exact,
                family != wanted,
                family,
                font.mismatch(query),
                Some(font.id) != file,
            )
        });
        fonts.into_iter().map(|(index, font)| Arc::new(Face::new(font, index, query))).collect()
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
