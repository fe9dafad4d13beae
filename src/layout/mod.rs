//! Wraps shaped text into lines and gives every glyph, image and link its place. It knows nothing
//! of the atlas, UVs or time.
//!
//! Lines are fitted ([`fit`]) and chosen ([`overflow`]). Each is then filled with glyphs in text
//! order ([`fill`]), put into visual order ([`reorder`]) and set in its box ([`place`]).

mod adjust;
mod budget;
mod cells;
mod column;
mod fill;
mod fit;
mod fitted;
mod hit;
mod links;
mod measure;
mod overflow;
mod overhang;
mod place;
mod reorder;
mod room;
mod select;
mod stray;
mod text_box;
mod view;
mod wrap;

pub(crate) use text_box::TextBox;
pub use text_box::{Overflow, VerticalAlign};
pub use view::{GlyphRun, InlineImage};

use crate::document::SpanIndex;
use crate::shape::{ShapedGlyph, ShapedText};
use crate::{Document, GlyphId, LinkId, Rect, Warning};
use glam::Vec2;
use std::ops::Range;

/// Text in lines, in pixels from the top left of its box.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    pub(crate) shaped: ShapedText,
    lines: Vec<Line>,
    /// Line by line, left to right.
    pub(crate) segments: Vec<Segment>,
    /// In the order of the segments.
    pub(crate) glyphs: Vec<Glyph>,
    /// In text order.
    pub(crate) images: Vec<PlacedImage>,
    /// Line by line, left to right.
    link_rects: Vec<(LinkId, Rect)>,
    size: Vec2,
    /// What shrinking scaled everything by. Sizes in the shaped text are still at full size.
    pub(crate) zoom: f32,
    pub(crate) clip: Option<Rect>,
    max_outline_width: f32,
    outcome: overflow::Outcome,
    warning: Option<Warning>,
    /// Scratch space for a line's edge that had to be shaped again.
    reshaped: Vec<ShapedGlyph>,
}

/// One line of a [`Layout`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line {
    /// The bytes of the text, with the spaces and the line break at its end.
    pub range: Range<usize>,
    /// The line's content, less the spaces that hang off its end, over its full height.
    pub rect: Rect,
    /// The y of the baseline.
    pub baseline: f32,
    pub(crate) segments: Range<usize>,
}

/// A glyph in its place.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Glyph {
    /// Which glyph of its run's font.
    pub id: GlyphId,
    /// The byte in the text at which its cluster starts.
    pub cluster: u32,
    /// The glyph's origin.
    pub position: Vec2,
    /// The width that it takes up.
    pub advance: f32,
}

/// The part of a run that is on one line and has one paint.
#[derive(Clone, Debug)]
pub(crate) struct Segment {
    /// Indexes the shaped text's runs.
    pub run: usize,
    /// Empty for a marker, and for an added hyphen or ellipsis.
    pub text: Range<usize>,
    pub paint: SpanIndex,
    pub glyphs: Range<usize>,
    pub line: usize,
    pub level: u8,
    /// Whether it is white space at the end of its line.
    pub hangs: bool,
    /// Where the pen is at its left edge, and how far it moves the pen.
    pub left: f32,
    pub advance: f32,
    /// The width that its text takes up, which differs from that where it shares a ligature.
    pub extent: Range<f32>,
}

impl Segment {
    pub fn is_right_to_left(&self) -> bool {
        self.level % 2 == 1
    }
}

#[derive(Clone, Debug)]
pub(crate) struct PlacedImage {
    /// Indexes the shaped text's images.
    pub image: usize,
    pub offset: usize,
    pub line: usize,
    pub rect: Rect,
}

impl Layout {
    /// The document that was laid out.
    pub fn document(&self) -> &Document {
        self.shaped.document()
    }

    /// The text before wrapping, which can be measured at other widths.
    pub fn shaped(&self) -> &ShapedText {
        &self.shaped
    }

    /// The width of the widest line, and the height of them all.
    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// The lines, from the top.
    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// Whether some of the text is not shown, for want of room.
    pub fn is_cut(&self) -> bool {
        self.outcome.is_cut
    }

    /// How many [pages](Overflow::Pages) the text makes; otherwise 1.
    pub fn page_count(&self) -> usize {
        self.outcome.page_count
    }

    /// What was wrong with the markup, then with the fonts, sprites and lengths.
    pub fn warnings(&self) -> impl Iterator<Item = &Warning> {
        self.document().warnings().iter().chain(&self.shaped.warnings).chain(&self.warning)
    }

    /// Forgets the lines, which no longer match the document.
    pub(crate) fn clear(&mut self) {
        self.lines.clear();
        self.segments.clear();
        self.glyphs.clear();
        self.images.clear();
        self.link_rects.clear();
        self.size = Vec2::ZERO;
        self.outcome = overflow::Outcome::default();
        self.warning = None;
    }
}
