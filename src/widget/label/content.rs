//! A label's document: replacing it, and giving back the buffers that a long one has grown.

use super::{Label, Reveal, Stage};
use crate::Document;

/// The buffers for a document of this size take up to a megabyte, and are always kept.
const ORDINARY_SIZE: usize = 2048;

impl Label {
    /// What the label shows.
    pub fn document(&self) -> &Document {
        self.layout.document()
    }

    /// Shows literal `text`.
    pub fn set_text(&mut self, text: &str) {
        if !self.document().is_literal(text) {
            self.layout.shaped.document.set_text(text);
            self.replace_content(Stage::Shape);
        }
    }

    /// Shows a copy of `document`. If only colours or links differ, nothing is shaped again.
    pub fn set_document(&mut self, document: &Document) {
        if document.differs_in_language(&self.layout.shaped.style) {
            let mut localised = document.clone();
            localised.follow_language(&self.layout.shaped.style);
            self.set_document(&localised);
        } else if self.document() != document {
            // Warnings from shaping hold source offsets, which other tags would move.
            let same_glyphs =
                self.document().shapes_like(document) && self.layout.shaped.warnings.is_empty();
            self.layout.shaped.document.copy_from(document);
            self.replace_content(if same_glyphs { Stage::Wrap } else { Stage::Shape });
        }
    }

    /// Whether its buffers are larger than most texts need.
    pub(in crate::widget) fn is_large(&self) -> bool {
        self.largest_size > ORDINARY_SIZE
    }

    /// Starts again with buffers that fit the present document.
    #[cold]
    fn renew_buffers(&mut self) {
        let old = std::mem::take(&mut self.layout).shaped;
        let shaped = &mut self.layout.shaped;
        (shaped.document, shaped.style) = (old.document.clone(), old.style);
        shaped.needs_ellipsis = old.needs_ellipsis;
        (self.text, self.sprites, self.own_paints) = Default::default();
        self.largest_size = 0;
        self.outdate(Stage::Shape);
    }

    pub(super) fn replace_content(&mut self, stage: Stage) {
        let size = self.document().size();
        if self.is_large() && size < self.largest_size / 4 {
            self.renew_buffers();
        }
        self.largest_size = self.largest_size.max(size);
        self.layout.clear();
        if let Some(interaction) = self.interaction.as_mut().filter(|_| stage == Stage::Shape) {
            interaction.forget_text_of(None);
        }
        self.reveal =
            self.reveal.map(|reveal| Reveal::default().to(reveal.wanted, self.document().text()));
        self.outdate(stage);
    }
}
