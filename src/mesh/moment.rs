//! What can change from frame to frame without the layout changing.

use super::DeviceScale;
use super::append::cut_upright;
use crate::layout::Segment;
use crate::{Color, Glyph, Layout, Rect, Vertex};
use glam::Vec2;
use std::ops::Range;
use std::time::Duration;

#[derive(Clone, Copy)]
pub(crate) struct Moment {
    pub scale: DeviceScale,
    pub opacity: f32,
    /// Since the label's start.
    pub elapsed: Duration,
    /// The text before this offset is shown.
    pub revealed: usize,
    /// The start and end of the selected text, and the colour behind it.
    pub selection: Option<([usize; 2], Color)>,
}

impl Moment {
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

/// Cuts a quad to `clip`. One that is outside shrinks to a point, and so does a turned one that
/// is not wholly inside.
pub(super) fn clip_quad(quad: &mut [Vertex; 4], clip: Rect) {
    let corners = quad.map(|vertex| Vec2::from(vertex.position));
    let is_upright = corners == Rect { min: corners[1], max: corners[3] }.corners();
    let is_inside =
        corners.iter().all(|&corner| corner.cmpge(clip.min).all() && corner.cmple(clip.max).all());
    if !is_inside {
        let nothing =
            [Vertex { position: corners[0].clamp(clip.min, clip.max).into(), ..Vertex::default() };
                4];
        *quad = cut_upright(*quad, clip).filter(|_| is_upright).unwrap_or(nothing);
    }
}
