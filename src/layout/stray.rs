//! Keeps a player's stacked marks from climbing over other messages.

use super::Layout;
use glam::Vec2;

impl Layout {
    /// Holds the origin of each mark in an isolate close to its line. A mark's ink is within an em
    /// of its origin, so it ends less than a line's height away. Real writing never gets this far.
    pub(super) fn rein_in_marks(&mut self) {
        let isolates = &self.shaped.document.isolates;
        for segment in self.segments.iter().filter(|_| !isolates.is_empty()) {
            let line = self.lines[segment.line].rect;
            let slack = line.height() / 2.0;
            let (min, max) =
                (line.min - Vec2::X * slack / 2.0, line.max + Vec2::new(slack / 2.0, slack));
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
