//! Text order to visual order within one line: rule L2 of the bidi algorithm, done in place.

use super::{Glyph, Segment};

/// `glyphs` ends with those of `segments`.
#[inline]
pub(super) fn to_visual_order(segments: &mut [Segment], glyphs: &mut [Glyph]) {
    let highest = segments.iter().map(|segment| segment.level).max().unwrap_or(0);
    for level in (1..=highest).rev() {
        for stretch in segments.chunk_by_mut(|a, b| a.level >= level && b.level >= level) {
            if stretch[0].level >= level {
                reverse(stretch, glyphs);
            }
        }
    }
}

#[inline(never)]
fn reverse(segments: &mut [Segment], glyphs: &mut [Glyph]) {
    let (start, end) = (segments[0].glyphs.start, segments[segments.len() - 1].glyphs.end);
    glyphs[start..end].reverse();
    segments.reverse();
    for segment in segments {
        segment.glyphs = start + end - segment.glyphs.end..start + end - segment.glyphs.start;
    }
}
