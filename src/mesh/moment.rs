//! What can change from frame to frame without the layout changing.

use super::image::ImageBox;
use super::{DeviceScale, Resizing, resizing};
use crate::layout::Segment;
use crate::{Color, Glyph, InlineImage, Layout, Rect};
use std::ops::Range;
use std::time::Duration;

#[derive(Clone, Copy)]
pub(crate) struct Moment<'a> {
    pub scale: DeviceScale,
    pub opacity: f32,
    /// Since the label's start.
    pub elapsed: Duration,
    /// The text before this offset is shown.
    pub revealed: usize,
    /// The start and end of the selected text, and the colour behind it.
    pub selection: Option<([usize; 2], Color)>,
    /// The part of the layout that can be seen, unless all of it can.
    pub view: Option<Rect>,
    pub resizing: &'a Resizing,
    /// Whether small text that stands still is hinted.
    pub hints: bool,
    /// Whether the rasteriser can draw a glyph between pixels.
    pub has_subpixels: bool,
}

impl Moment<'_> {
    /// The glyphs of `segment` that are shown. A ligature comes with its first letter.
    #[inline]
    pub(super) fn glyphs<'a>(&self, layout: &'a Layout, segment: &Segment) -> &'a [Glyph] {
        let glyphs = &layout.glyphs[segment.glyphs.clone()];
        let is_shown = |glyph: &Glyph| (glyph.cluster as usize) < self.revealed;
        if segment.text.end <= self.revealed {
            glyphs
        } else if segment.is_right_to_left() {
            &glyphs[glyphs.partition_point(|glyph| !is_shown(glyph))..]
        } else {
            &glyphs[..glyphs.partition_point(is_shown)]
        }
    }

    /// A length in `layout`'s shaped text, in device pixels.
    #[inline]
    pub(super) fn on_device(&self, layout: &Layout, length: f32) -> f32 {
        resizing::on_device(layout, self.scale, length)
    }

    /// The images that are shown.
    pub(super) fn images<'a>(
        &self,
        layout: &'a Layout,
    ) -> impl Iterator<Item = (InlineImage<'a>, ImageBox)> {
        layout.images.iter().filter(|placed| placed.offset < self.revealed).map(|placed| {
            let height = self.on_device(layout, layout.shaped.images[placed.image].size.y);
            let (image, is_resizing) = (layout.image(placed), self.resizing.moves(height));
            let image_box = ImageBox { rect: image.rect, align: image.image.align, is_resizing };
            (image, image_box)
        })
    }

    /// Whether any of `rect` is in view.
    #[inline]
    pub(super) fn may_show(&self, rect: Rect) -> bool {
        self.view.is_none_or(|view| view.intersection(rect).is_some())
    }

    /// The part of the width of `segment` that is shown.
    pub(super) fn extent(&self, layout: &Layout, segment: &Segment) -> Range<f32> {
        let Range { start, end } = segment.extent;
        if segment.text.end.max(1) <= self.revealed {
            return start..end;
        }
        let width = self
            .glyphs(layout, segment)
            .iter()
            .map(|glyph| glyph.advance)
            .sum::<f32>()
            .min(end - start);
        if segment.is_right_to_left() { end - width..end } else { start..start + width }
    }
}
