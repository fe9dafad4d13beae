//! Cheap views of a layout's glyphs and images, for the host and for the mesh stage.

use super::{Glyph, Layout, PlacedImage, Segment};
use crate::analysis::FontSpan;
use crate::document::{Group, Looks, Paint};
use crate::{Clip, Color, Image, Rect};
use std::borrow::Cow;
use std::ops::Range;

/// Neighbouring glyphs of one font, size and colour on one line.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GlyphRun<'a> {
    /// From left to right.
    pub glyphs: &'a [Glyph],
    /// The bytes of the text.
    pub range: Range<usize>,
    /// Indexes [`Layout::lines`].
    pub line: usize,
    /// The font's position in [`Fonts::as_slice`](crate::Fonts::as_slice).
    pub font: usize,
    /// Pixels per em.
    pub size: f32,
    /// The colour of the text.
    pub color: Color,
}

/// An image's box in a layout.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct InlineImage<'a> {
    /// The byte in the text of its [`IMAGE_CHAR`](crate::IMAGE_CHAR).
    pub offset: usize,
    /// Indexes [`Layout::lines`].
    pub line: usize,
    /// The box, which all frames share.
    pub rect: Rect,
    /// What it shows. An empty box and an unknown name have nothing.
    pub clip: Option<&'a Clip>,
    pub(crate) image: &'a Image,
}

impl InlineImage<'_> {
    /// The image as markup would name it: `a#b` for frames, digits for an index, empty for a bare box.
    pub fn name(&self) -> String {
        self.image.name().into()
    }
}

impl Layout {
    /// Every glyph, spaces too: line by line, left to right.
    pub fn glyph_runs(&self) -> impl Iterator<Item = GlyphRun<'_>> {
        self.segments.iter().filter_map(|segment| {
            let plan = self.shaped.plan_of(&self.shaped.runs[segment.run])?;
            Some(GlyphRun {
                glyphs: &self.glyphs[segment.glyphs.clone()],
                range: segment.text.clone(),
                line: segment.line,
                font: plan.face.font_index,
                size: self.span_of(segment).size * self.zoom,
                color: self.color_of(segment),
            })
        })
    }

    /// Every image, in text order.
    pub fn images(&self) -> impl ExactSizeIterator<Item = InlineImage<'_>> {
        self.images.iter().map(|placed| self.image(placed))
    }

    pub(crate) fn image(
        &self,
        &PlacedImage { image, offset, line, rect }: &PlacedImage,
    ) -> InlineImage<'_> {
        let image = &self.shaped.images[image];
        InlineImage {
            offset,
            line,
            rect,
            clip: image.clip.as_ref(),
            image: &self.document().images[image.source].1,
        }
    }

    #[inline]
    pub(crate) fn color_of(&self, segment: &Segment) -> Color {
        self.shaped.style.paint.text_color(self.document().paints.get(segment.paint))
    }

    #[inline]
    pub(crate) fn color_at(&self, offset: usize) -> Color {
        self.shaped.style.paint.text_color(self.document().paints.at(offset))
    }

    /// The label's paint, and each of the document's.
    #[inline]
    pub(crate) fn paints(&self) -> impl Iterator<Item = &Paint> {
        std::iter::once(&self.shaped.style.paint).chain(self.document().paints.values())
    }

    /// The looks of text that the document gives the paint `own`.
    #[inline]
    pub(crate) fn looks_of<'a>(&'a self, own: Option<&'a Paint>) -> Cow<'a, Looks> {
        match (self.shaped.style.paint.looks.get(), own.and_then(|own| own.looks.get())) {
            (Some(base), own) => base.under(own),
            (None, own) => own.map_or_else(Cow::default, Cow::Borrowed),
        }
    }

    /// The width of the outline that `looks` ask for, held to its limit, before any shrinking.
    #[inline]
    pub(crate) fn outline_width(&self, looks: &Looks) -> f32 {
        looks.outline_width.map_or(0.0, |width| width.min(self.max_outline_width).max(0.0))
    }

    /// The paint that the document gives to `segment`.
    #[inline]
    pub(crate) fn own_paint(&self, segment: &Segment) -> Option<&Paint> {
        let marker = self.shaped.styled_marker_of(&self.shaped.runs[segment.run]);
        marker
            .map_or_else(|| self.document().paints.get(segment.paint), |marker| Some(&marker.paint))
    }

    #[inline]
    pub(crate) fn span_of(&self, segment: &Segment) -> &FontSpan {
        &self.shaped.spans[self.shaped.runs[segment.run].span]
    }
}
