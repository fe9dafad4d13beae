//! The state that one thread needs to shape text.

use super::EngineOptions;
use crate::analysis::{Analysis, Analyzer};
use crate::shape::TextShaper;
use crate::{Document, Fonts, ShapedText, Sprites, Style};

/// Shapes and lays out text, but cannot draw it. It shares fonts and sprites with the
/// [engine that made it](super::Engine::new_layouter) and has caches of its own, so threads never
/// wait for each other.
pub struct Layouter {
    pub(crate) options: EngineOptions,
    pub(super) sprites: Sprites,
    /// The host's. The analyser's own list goes on with any that were found on the system.
    pub(super) given_fonts: Fonts,
    analyzer: Analyzer,
    analysis: Analysis,
    shaper: TextShaper,
    pub(crate) work: Work,
}

/// Counts of the work that a [`Layouter`] has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Work {
    /// Documents analysed and shaped.
    pub shaped: u64,
    /// Shaped texts wrapped into lines.
    pub wrapped: u64,
    /// Bytes of text that the cache did not have, and the shaper was given.
    pub shaper_bytes: u64,
}

impl Layouter {
    pub(super) fn new(fonts: Fonts, sprites: Sprites, options: EngineOptions) -> Self {
        Self {
            options,
            sprites,
            given_fonts: fonts.clone(),
            analyzer: Analyzer::new(fonts, options.limits),
            analysis: Analysis::default(),
            shaper: TextShaper::new(options.shaper, options.shape_cache_bytes, options.limits),
            work: Work::default(),
        }
    }

    /// Shapes `document`, over `style`, into `shaped`, whose buffers are reused.
    /// A [`Label`](crate::Label) does this by itself.
    pub fn shape_into(&mut self, document: &Document, style: &Style, shaped: &mut ShapedText) {
        shaped.document.copy_from(document);
        shaped.document.follow_language(style);
        shaped.style.clone_from(style);
        self.shape(shaped);
    }

    /// What has been done since the fonts last changed.
    pub fn work(&self) -> Work {
        Work { shaper_bytes: self.shaper.bytes_missed(), ..self.work }
    }

    /// Shapes the document that `shaped` holds.
    pub(crate) fn shape(&mut self, shaped: &mut ShapedText) {
        self.analyzer.analyze(&shaped.document, &shaped.style, &mut self.analysis);
        self.shaper.shape(&mut self.analysis, &mut self.analyzer, &self.sprites, shaped);
        self.analysis.release();
        #[cfg(feature = "system-fonts")]
        if self.options.system_fonts && super::system_fonts::add_for(shaped, &mut self.analyzer) {
            return self.shape(shaped);
        }
        self.work.shaped += 1;
    }

    pub(super) fn fonts(&self) -> &Fonts {
        self.analyzer.fonts()
    }

    /// Equal as long as shaping `document` again would give the same result.
    pub(crate) fn revision_for(&self, document: &Document) -> [u64; 2] {
        [
            self.given_fonts.revision(),
            if document.images.is_empty() { 0 } else { self.sprites.revision() },
        ]
    }
}

impl AsMut<Self> for Layouter {
    fn as_mut(&mut self) -> &mut Self {
        self
    }
}
