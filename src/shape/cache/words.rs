//! Cuts a run beside its spaces: after one where that is safe, or else before it.

use super::letters::{Cuts, EdgeId, Letters};
use super::{Pieces, clusters, syllables};
use crate::shape::Plan;

use crate::{GlyphId, ShapedGlyph};
use std::ops::Range;

pub(super) fn shape(pieces: &mut Pieces<'_>, letters: &mut Letters, run: Range<usize>) {
    if letters.may_trigger(pieces.plan, &pieces.text[run.clone()]) {
        return pieces.shape(run);
    }
    let (plan, text, first_glyph) = (pieces.plan, &pieces.text[..run.end], pieces.glyphs.len());
    let space = letters.get(plan, ' ');
    let cuts_on_trust = letters.can_check(Cuts::AfterSpaces);
    let is_free = cuts_on_trust || letters.seam(space.last, EdgeId::UNKNOWN).is_empty();
    let mut start = run.start;
    let mut searched = if space.is_simple() { run.start } else { run.end };
    while let Some(at) = find_space(text.as_bytes(), searched) {
        searched = at + 1;
        let Some(next) = text[searched..].chars().next() else { break };
        let cut = match is_free {
            _ if !matches!(next, ' '..='~') && letters.get(plan, next).is_attached() => None,
            true => Some(searched),
            false => cut_beside(plan, letters, &text[start..at], &text[searched..])
                .map(|offset| at + offset),
        };
        if let Some(cut) = cut {
            push_word(pieces, letters, start..cut);
            start = cut;
        }
    }
    push_word(pieces, letters, start..run.end);

    let glyphs = &pieces.glyphs[first_glyph..];
    let follows_space = |offset: usize| text.as_bytes()[..offset].ends_with(b" ");
    if (!letters.are_simple && has_two_dotted_circles(glyphs, letters))
        || (cuts_on_trust
            && letters.is_positioned_across(Cuts::AfterSpaces, plan, text, glyphs, follows_space))
    {
        pieces.glyphs.truncate(first_glyph);
        pieces.shape(run);
    }
}

/// A word that is new is put together from its letters or syllables, if they allow it.
#[inline]
fn push_word(pieces: &mut Pieces<'_>, letters: &mut Letters, word: Range<usize>) {
    pieces.push_with(word.clone(), |pieces| {
        if !clusters::shape(pieces, letters, word.clone())
            && !syllables::shape(pieces, letters, word.clone())
        {
            pieces.shape(word);
        }
    });
}

/// Where to cut, counted from the space between `before` and `after`.
fn cut_beside(plan: &Plan, letters: &mut Letters, before: &str, after: &str) -> Option<usize> {
    let space = letters.get(plan, ' ');
    let mut following = after.chars();
    let mut next = letters.get(plan, following.next()?).first;
    // A mark can compose with its base into any other glyph.
    if following.next().is_some_and(|c| letters.get(plan, c).is_attached()) {
        next = EdgeId::UNKNOWN;
    }
    if letters.seam(space.last, next).is_empty() {
        return Some(1);
    }
    let previous = letters.get(plan, before.chars().next_back()?);
    let previous = if previous.is_attached() { EdgeId::UNKNOWN } else { previous.last };
    letters.seam(previous, space.first).is_empty().then_some(0)
}

/// Shapers number syllables modulo 15, and leave a broken syllable's circle out if it has the same
/// number as the last broken one. So a second circle depends on all the text between.
fn has_two_dotted_circles(glyphs: &[ShapedGlyph], letters: &Letters) -> bool {
    let count = |circle: &GlyphId| glyphs.iter().filter(|glyph| glyph.id == *circle).count();
    letters.dotted_circles.iter().map(count).sum::<usize>() > 1
}

/// Looks at eight bytes at a time, which is most words: too few for a library search to pay off.
#[inline]
fn find_space(text: &[u8], from: usize) -> Option<usize> {
    const EACH_BYTE: u64 = u64::MAX / 255;
    let mut at = from;
    while let Some(bytes) = text[at..].first_chunk() {
        let unlike = u64::from_le_bytes(*bytes) ^ (EACH_BYTE * u64::from(b' '));
        let spaces = unlike.wrapping_sub(EACH_BYTE) & !unlike & (EACH_BYTE << 7);
        if spaces != 0 {
            return Some(at + spaces.trailing_zeros() as usize / 8);
        }
        at += 8;
    }
    text[at..].iter().position(|&byte| byte == b' ').map(|found| at + found)
}
