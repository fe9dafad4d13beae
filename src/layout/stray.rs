//! Keeps a player's stacked marks from climbing over other messages.

use super::{Glyph, Layout};
use crate::Rect;
use glam::Vec2;

/// Real text has no more marks than this on one letter.
const FEW_MARKS: usize = 4;

impl Layout {
    /// Holds the origin of each mark in an isolate close to its line.
    #[inline]
    pub(super) fn rein_in_marks(&mut self) {
        let isolates = &self.shaped.document.isolates;
        if isolates.is_empty() {
            return;
        }
        let is_typed = |offset: usize| {
            let next = isolates.get(isolates.partition_point(|isolate| isolate.end <= offset));
            next.is_some_and(|isolate| isolate.contains(&offset))
        };
        let is_mark = |glyph: &Glyph| glyph.advance == 0.0;
        for segment in &self.segments {
            for cluster in
                self.glyphs[segment.glyphs.clone()].chunk_by_mut(|a, b| a.cluster == b.cluster)
            {
                let marks = cluster.iter().filter(|glyph| is_mark(glyph)).count();
                if marks > 0 && is_typed(cluster[0].cluster as usize) {
                    let Rect { min, max } = room_for(marks, self.lines[segment.line].rect);
                    for mark in cluster.iter_mut().filter(|glyph| is_mark(glyph)) {
                        mark.position = mark.position.max(min).min(max);
                    }
                }
            }
        }
    }
}

/// Where the origins of one letter's `marks` may be. A mark is drawn to stand on a letter, so one
/// above has its origin well below its ink. A few may reach past the `line`, and a tower may not.
fn room_for(marks: usize, line: Rect) -> Rect {
    let (top, bottom) = if marks <= FEW_MARKS { (0.25, 0.5) } else { (0.6, -0.15) };
    Rect {
        min: line.min + Vec2::new(-0.25, top) * line.height(),
        max: line.max + Vec2::new(0.25, bottom) * line.height(),
    }
}
