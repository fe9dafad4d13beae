//! The typewriter: how much of a document is shown, counted in graphemes and images.

use super::{Label, Stage};
use crate::Document;
use crate::analysis::graphemes;
use std::ops::Range;

impl Label {
    /// Shows only the first `count` graphemes and images, each where it will finally be; `None`
    /// shows all. A ligature appears with its first letter. Returns what is newly shown.
    pub fn set_reveal(&mut self, count: impl Into<Option<usize>>) -> Revealed<'_> {
        let (text, before) = (self.document().text(), self.revealed());
        let end = text.len();
        self.reveal = count.into().map(|count| self.reveal.unwrap_or_default().to(count, text));
        let after = self.revealed();
        if after != before {
            self.outdate(Stage::Mesh);
        }
        // A reveal that has just been started has shown nothing yet.
        let start =
            if before == usize::MAX && after != before { 0 } else { before.min(after).min(end) };
        Revealed { document: self.document(), range: start..after.min(end) }
    }
}

/// A count of graphemes, and the offset at which they end. Stepping on costs only the step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::widget) struct Reveal {
    /// What the host asked for, which may be more than the text has.
    pub wanted: usize,
    count: usize,
    pub offset: usize,
}

impl Reveal {
    pub fn to(mut self, wanted: usize, text: &str) -> Self {
        if wanted < self.count {
            self = Self::default();
        }
        while self.count < wanted && self.offset < text.len() {
            (self.count, self.offset) = (self.count + 1, graphemes::next(text, self.offset));
        }
        Self { wanted, ..self }
    }
}

/// What one step of a [reveal](crate::Label::set_reveal) brought into view, for sounds and pauses.
#[derive(Clone, Debug)]
pub struct Revealed<'a> {
    document: &'a Document,
    range: Range<usize>,
}

impl<'a> Revealed<'a> {
    /// The bytes of the document's text. They are none after a step back.
    pub fn range(&self) -> Range<usize> {
        self.range.clone()
    }

    /// The text, with [`IMAGE_CHAR`](crate::IMAGE_CHAR) for each image.
    pub fn text(&self) -> &'a str {
        &self.document.text()[self.range()]
    }

    /// The `<action>`s that were reached. Each comes with the grapheme before it, or the first one.
    pub fn actions(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let actions = &self.document.actions;
        let reached = |offset: usize| {
            if offset == 0 { 0 } else { actions.partition_point(|&(at, _)| at <= offset) }
        };
        actions[reached(self.range.start)..reached(self.range.end)]
            .iter()
            .map(|(_, name)| name.as_str())
    }

    /// Whether the whole text is now shown.
    pub fn is_complete(&self) -> bool {
        self.range.end == self.document.text().len()
    }
}
