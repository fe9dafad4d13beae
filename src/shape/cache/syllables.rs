//! Cuts a Devanagari word between its syllables. The shaper substitutes within one at a time, and
//! positioning is checked afterwards.

use super::letters::{Cuts, Letters};
use super::{Neighbour, Pieces};
use std::ops::Range;

const NUKTA: char = '\u{93c}';

/// Appends the glyphs of `word`, or nothing if it has to be shaped whole. Returns which.
pub(super) fn shape(pieces: &mut Pieces<'_>, letters: &mut Letters, word: Range<usize>) -> bool {
    let text = &pieces.text[word.clone()];
    // A joiner can carry a syllable on past a place where it would end.
    if !letters.can_check(Cuts::BetweenSyllables) || text.contains(['\u{200c}', '\u{200d}']) {
        return false;
    }
    let is_cut = |offset: usize| {
        let (before, after) = text.split_at(offset - word.start);
        // The shaper sorts a nukta before a virama, so what counts is the character before it.
        after.starts_with(is_letter) && before.trim_end_matches(NUKTA).ends_with(ends_syllable)
    };
    let (first_glyph, mut start) = (pieces.glyphs.len(), word.start);
    for end in text
        .char_indices()
        .map(|(at, _)| word.start + at)
        .filter(|&at| is_cut(at))
        .chain([word.end])
    {
        pieces.push_between(Neighbour::NONE, start..end, Neighbour::NONE);
        start = end;
    }
    let is_positioned_across = letters.is_positioned_across(
        Cuts::BetweenSyllables,
        pieces.plan,
        pieces.text,
        &pieces.glyphs[first_glyph..],
        is_cut,
    );
    if is_positioned_across {
        pieces.glyphs.truncate(first_glyph);
    }
    !is_positioned_across
}

/// A consonant or an independent vowel.
fn is_letter(c: char) -> bool {
    matches!(c, '\u{904}'..='\u{939}' | '\u{958}'..='\u{961}')
}

/// A letter, a nasal sign or a vowel sign: anything but a virama leaves the next letter be.
fn ends_syllable(c: char) -> bool {
    is_letter(c) || matches!(c, '\u{901}'..='\u{903}'  | '\u{93e}'..='\u{94c}')
}
