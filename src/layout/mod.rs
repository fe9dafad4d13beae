//! Wraps shaped text into lines and gives every glyph, image and link its place. It knows nothing
//! of the atlas, UVs or time.
//!
//! Each line is fitted ([`fit`]), filled with glyphs in text order ([`fill`]), put into visual
//! order ([`reorder`]) and set in its box ([`place`]).

mod fill;
mod fit;
mod links;
mod measure;
mod place;
mod reorder;
mod view;

pub use view::{GlyphRun, InlineImage};

use crate::geometry::is_positive;
use crate::shape::{ShapedGlyph, ShapedText};
use crate::{Document, GlyphId, LinkId, Rect, Warning, WarningKind};
use fit::Fitter;
use glam::Vec2;
use std::ops::Range;

/// Lines are aligned in no wider a box than this, which keeps positions finite at any scale.
const WIDEST: f32 = 1e9;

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
    warning: Option<Warning>,
    /// Scratch space for a line's edge that had to be shaped again.
    reshaped: Vec<ShapedGlyph>,
}

/// The room that text is laid out in.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct TextBox {
    pub width: Option<f32>,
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
    pub text: Range<usize>,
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
        self.warning = None;
    }

    pub(crate) fn wrap(&mut self, text_box: &TextBox) {
        self.clear();
        if !text_box.width.is_none_or(is_positive) {
            self.warning = Some(self.document().warning(0, WarningKind::BadLength("width")));
            return;
        }
        // Without a width, lines are aligned against the widest, which only a first pass can tell.
        let width = text_box
            .width
            .map(|width| width.min(WIDEST))
            .or_else(|| self.shaped.has_lines_to_align().then(|| self.shaped.measure(None).x));
        let Self { shaped, lines, segments, glyphs, images, reshaped, size, .. } = self;
        let mut writer = fill::LineWriter { shaped, segments, glyphs, images };
        for fitted in Fitter::new(shaped, text_box.width) {
            let first_segment = writer.segments.len();
            writer.fill(
                &fitted,
                &mut fill::Pen {
                    line: lines.len(),
                    position: Vec2::new(0.0, size.y + fitted.above),
                },
                reshaped,
            );
            reorder::to_visual_order(&mut writer.segments[first_segment..], writer.glyphs);
            lines.push(writer.place(&fitted, first_segment, width, size.y));
            *size = Vec2::new(size.x.max(fitted.width), size.y + fitted.height());
        }
        if self.images.len() > 1 {
            self.images.sort_unstable_by_key(|image| image.offset);
        }
        self.find_link_rects();
    }
}
