//! Things between characters that take part in layout but are not text.

use super::{Length, Paint, Size};
use crate::Color;

/// A gap, a rule or a page break.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Marker {
    /// A gap of this width. A fraction is of the label's width.
    Space(Length),
    /// A gap up to this far from the start of the line. A fraction is of the label's width.
    Position(Length),
    /// Like [`Position`](Self::Position), but it goes back over the text if that has passed it.
    MoveTo(Length),
    /// A step back over the text, to the start of the line.
    Return,
    /// A gap that pushes the rest of the line against its far edge.
    FarEdge,
    /// A line of its own with a rule across it.
    Rule(Rule),
    /// The start of a new line, and of a new page where there are [pages](crate::Overflow::Pages).
    Page,
}

/// How a [`Marker::Rule`] looks.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rule {
    /// Centred in the line, which a fraction is of. All of it by default.
    pub width: Length,
    /// In pixels: 1 by default.
    pub thickness: f32,
    /// That of the text if unset.
    pub color: Option<Color>,
}

impl Default for Rule {
    fn default() -> Self {
        Self { width: Length::Fraction(1.0), thickness: 1.0, color: None }
    }
}

/// A marker has no text for styles to lie on, so it keeps what it needs of its own.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct StyledMarker {
    pub marker: Marker,
    /// The font size that its ems are of, if that is not the label's.
    pub size: Option<Size>,
    pub paint: Paint,
}
