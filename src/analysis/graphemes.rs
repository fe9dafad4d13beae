//! Grapheme boundaries near a place in the text.
//!
//! Each function takes a `known` boundary and looks no further back, so that walking through a
//! long row of flags or marks stays linear.

use unicode_segmentation::GraphemeCursor;

pub(crate) fn is_boundary(text: &str, known: usize, offset: usize) -> bool {
    let text = &text[known..];
    GraphemeCursor::new(offset - known, text.len(), true).is_boundary(text, 0).unwrap_or(true)
}

/// The first boundary at or after `offset`.
#[inline(always)]
pub(crate) fn ceiling(text: &str, known: usize, offset: usize) -> usize {
    if offset == text.len() || is_boundary(text, known, offset) {
        return offset;
    }
    next(text, floor(text, known, offset))
}

/// The last boundary at or before `offset`.
pub(crate) fn floor(text: &str, known: usize, offset: usize) -> usize {
    if is_boundary(text, known, offset) {
        return offset;
    }
    let text = &text[known..];
    let previous = GraphemeCursor::new(offset - known, text.len(), true).prev_boundary(text, 0);
    known + previous.ok().flatten().unwrap_or(0)
}

/// The end of the grapheme that starts at `start`.
pub(crate) fn next(text: &str, start: usize) -> usize {
    let text = &text[start..];
    start
        + GraphemeCursor::new(0, text.len(), true)
            .next_boundary(text, 0)
            .ok()
            .flatten()
            .unwrap_or(text.len())
}
