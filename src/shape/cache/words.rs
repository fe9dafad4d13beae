//! Cuts a run beside its spaces: after one where that is safe, or else before it.

use super::Pieces;
use super::letters::{EdgeId, Letters};
use crate::shape::Plan;
use std::ops::Range;

pub(super) fn shape(pieces: &mut Pieces<'_>, letters: &mut Letters, run: Range<usize>) {
    let (plan, text) = (pieces.plan, &pieces.text[..run.end]);
    let space = letters.get(plan, ' ');
    let is_free_after = letters.seam(space.last, EdgeId::UNKNOWN).is_empty();
    let mut start = run.start;
    let mut searched = if space.is_simple() { run.start } else { run.end };
    while let Some(at) = find_space(text.as_bytes(), searched) {
        searched = at + 1;
        let cut = match text.as_bytes().get(searched) {
            None => break,
            Some(b' '..=b'~') if is_free_after => searched,
            Some(_) => match cut_beside(plan, letters, &text[start..at], &text[searched..]) {
                Some(offset) => at + offset,
                None => continue,
            },
        };
        pieces.push(start..cut);
        start = cut;
    }
    pieces.push(start..run.end);
}

/// Where to cut, counted from the space between `before` and `after`.
fn cut_beside(plan: &Plan, letters: &mut Letters, before: &str, after: &str) -> Option<usize> {
    let space = letters.get(plan, ' ');
    let mut following = after.chars();
    let mut next = letters.get(plan, following.next()?).first;
    if next == EdgeId::ATTACHED {
        return None;
    }
    // A mark can compose with its base into any other glyph.
    if next != EdgeId::UNKNOWN
        && following.next().is_some_and(|c| letters.get(plan, c).first == EdgeId::ATTACHED)
    {
        next = EdgeId::UNKNOWN;
    }
    if letters.seam(space.last, next).is_empty() {
        return Some(1);
    }
    let previous = letters.get(plan, before.chars().next_back()?).last;
    letters.seam(previous, space.first).is_empty().then_some(0)
}

#[inline]
fn find_space(text: &[u8], from: usize) -> Option<usize> {
    text[from..].iter().position(|&byte| byte == b' ').map(|found| from + found)
}
