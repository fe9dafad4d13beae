//! Keeps a player's stacked marks from climbing over other messages.

use super::Layout;
use glam::Vec2;

impl Layout {
    /// Holds the origin of each mark in an isolate close to its line. A mark's ink is within an em
    /// of its origin, so it ends less than a line's height away.
    #[inline]
    pub(super) fn rein_in_marks(&mut self) {
        let isolates = &self.shaped.document.isolates;
        if isolates.is_empty() {
            return;
        }
        for segment in &self.segments {
            let line = self.lines[segment.line].rect;
            // Marks are drawn to stand on a letter, so one above has its origin well below its ink.
            let quarter = line.height() / 4.0;
            let min = line.min + Vec2::new(-quarter, quarter);
            let max = line.max + Vec2::new(quarter, 2.0 * quarter);
            for glyph in &mut self.glyphs[segment.glyphs.clone()] {
                let is_typed = || {
                    let offset = glyph.cluster as usize;
                    let next =
                        isolates.get(isolates.partition_point(|isolate| isolate.end <= offset));
                    next.is_some_and(|isolate| isolate.contains(&offset))
                };
                if glyph.advance == 0.0 && is_typed() {
                    glyph.position = glyph.position.max(min).min(max);
                }
            }
        }
    }
}
