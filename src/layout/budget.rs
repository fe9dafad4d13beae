//! Holds a layout to [`Limits::label_quads`](crate::Limits::label_quads). Each glyph can take a quad
//! in each of three layers, so vertices are most of the memory that a long text needs.

use super::{Layout, Segment};
use crate::Rect;

/// No glyph or segment takes more quads than this.
const MOST_QUADS_EACH: usize = 4;

impl Layout {
    /// The offset at which drawing has to stop, if the lines from the top of `view` on could take
    /// more than `most` quads.
    #[inline]
    pub(crate) fn end_of_budget(&self, view: Option<Rect>, most: usize) -> Option<usize> {
        let may_exceed = (self.glyphs.len() + self.segments.len()) * MOST_QUADS_EACH > most;
        may_exceed.then(|| self.spend(view, most)).flatten()
    }

    #[cold]
    fn spend(&self, view: Option<Rect>, mut left: usize) -> Option<usize> {
        let top = view.map_or(f32::MIN, |view| view.min.y);
        let first = self.lines.get(self.lines.partition_point(|line| line.rect.max.y < top))?;
        for segment in &self.segments[first.segments.start..] {
            let (for_each_glyph, for_bars) = self.quads_of(segment);
            let glyphs = &self.glyphs[segment.glyphs.clone()];
            let affordable = left.saturating_sub(for_bars) / for_each_glyph;
            if affordable < glyphs.len() || left < for_bars {
                let skipped = if segment.is_right_to_left() {
                    glyphs.len().wrapping_sub(affordable + 1)
                } else {
                    affordable
                };
                return Some(
                    glyphs.get(skipped).map_or(segment.text.start, |it| it.cluster as usize),
                );
            }
            left -= glyphs.len() * for_each_glyph + for_bars;
        }
        None
    }

    /// The quads for each of a segment's glyphs, and for its highlight and lines.
    fn quads_of(&self, segment: &Segment) -> (usize, usize) {
        let own = self.own_paint(segment);
        let looks = self.looks_of(own);
        let layers =
            1 + usize::from(looks.shadow.is_some()) + usize::from(looks.outline_width.is_some());
        let has_bars = self.shaped.style.paint.has_bars() || own.is_some_and(|own| own.has_bars());
        (layers, if has_bars && !segment.hangs { MOST_QUADS_EACH } else { 0 })
    }
}
