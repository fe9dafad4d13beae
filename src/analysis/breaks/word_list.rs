//! Word boundaries in Thai, Lao, Khmer and Burmese, which have no spaces between words.
//!
//! The lists are ICU's. Its segmenter always takes the longest word, which can leave a fragment
//! behind: ไปหามเหสี ("visit the queen") becomes ไป, หาม, เห, สี. This is maximal matching instead. Of
//! all the ways to cut a run, it takes the one with the fewest unlisted letters, then the fewest words.

use super::tailoring::{is_mark, is_opening, is_word_suffix, needs_word_list};
use icu_collections::char16trie::{Char16TrieIterator, TrieResult};
use icu_provider::prelude::*;
use icu_segmenter::provider::{Baked, SegmenterDictionaryExtendedV1, UCharDictionaryBreakData};
use smallvec::{SmallVec, smallvec};
use std::sync::LazyLock;

/// Every letter of these scripts has this length in UTF-8.
const LETTER_BYTES: usize = 3;
/// A shorter word beside unlisted letters is more likely a syllable of the same name or loan word.
const SHORTEST_SURE_WORD: usize = 3;

type WordList = &'static UCharDictionaryBreakData<'static>;

/// Visits the boundaries inside the runs of `text`, at least up to the offset `limit`.
pub(super) fn for_each_boundary(text: &str, limit: usize, mut visit: impl FnMut(usize)) {
    let mut chars = text.char_indices().peekable();
    while let Some((start, first)) = chars.next().filter(|&(start, _)| start < limit) {
        let Some(script) = script_of(first) else { continue };
        let mut letters: SmallVec<[char; 128]> = smallvec![first];
        while let Some((_, letter)) = chars.next_if(|&(_, c)| script_of(c) == Some(script)) {
            letters.push(letter);
        }
        let Some(list) = word_list(script) else { continue };
        let limit = (limit - start) / LETTER_BYTES;
        cut(&letters, list, limit, |index| visit(start + index * LETTER_BYTES));
    }
}

/// The index of the word list for `c`.
fn script_of(c: char) -> Option<usize> {
    let script = match c {
        '\u{e00}'..='\u{e7f}' => 0,
        '\u{e80}'..='\u{eff}' => 1,
        '\u{1780}'..='\u{17ff}' => 2,
        '\u{1000}'..='\u{109f}' => 3,
        _ => return None,
    };
    needs_word_list(c).then_some(script)
}

fn word_list(script: usize) -> Option<WordList> {
    static LISTS: LazyLock<[Option<WordList>; 4]> = LazyLock::new(|| {
        ["thaidict", "laodict", "khmerdict", "burmesedict"].map(|name| {
            let name = DataMarkerAttributes::from_str_or_panic(name);
            let id = DataIdentifierBorrowed::for_marker_attributes(name);
            let request = DataRequest { id, ..DataRequest::default() };
            let response = DataProvider::<SegmenterDictionaryExtendedV1>::load(&Baked, request);
            response.ok()?.payload.get_static()
        })
    });
    LISTS[script]
}

/// The last piece of the best way to cut a run up to some letter.
#[derive(Clone, Copy)]
struct Piece {
    /// The unlisted letters and the pieces of that whole way.
    cost: (u32, u32),
    start: u32,
    is_listed: bool,
}

/// Visits the boundaries between `letters`, from the last to the first. Those well past the index
/// `limit` may be left out.
fn cut(letters: &[char], list: WordList, limit: usize, mut visit: impl FnMut(usize)) {
    let mut best: SmallVec<[Option<Piece>; 128]> = smallvec![None; letters.len() + 1];
    best[0] = Some(Piece { cost: (0, 0), start: 0, is_listed: true });
    let mut furthest = 0;
    for start in 0..letters.len() {
        let Some(Piece { cost: (unlisted, pieces), .. }) = best[start] else { continue };
        // Every way passes through here, so nothing later can change what came before.
        if start > limit && start == furthest {
            break;
        }
        let mut offer = |end: usize, is_listed| {
            let unlisted = unlisted + if is_listed { 0 } else { (end - start) as u32 };
            let piece = Piece { cost: (unlisted, pieces + 1), start: start as u32, is_listed };
            // Of two that cost the same, the later start makes the word before it the longer.
            if best[end].is_none_or(|other| piece.cost <= other.cost) {
                best[end] = Some(piece);
            }
            furthest = furthest.max(end);
        };
        if word_ends(letters, start, list).map(|end| offer(end, true)).count() == 0 {
            let end = (start + 1..letters.len()).find(|&end| may_cut(letters, end));
            offer(end.unwrap_or(letters.len()), false);
        }
    }

    let mut end = furthest;
    while let Some(piece) = best[end].filter(|piece| piece.start > 0) {
        let start = piece.start as usize;
        let Some(before) = best[start] else { break };
        let is_boundary = match (before.is_listed, piece.is_listed) {
            (true, true) => true,
            (true, false) => start - before.start as usize >= SHORTEST_SURE_WORD,
            (false, true) => end - start >= SHORTEST_SURE_WORD,
            (false, false) => false,
        };
        if is_boundary {
            visit(start);
        }
        end = start;
    }
}

/// Where each listed word from `start` ends, with its suffix signs and any drawn-out last letter.
fn word_ends(letters: &[char], start: usize, list: WordList) -> impl Iterator<Item = usize> {
    let mut trie = Char16TrieIterator::new(&list.trie_data);
    let steps = letters[start..].iter().map(move |&letter| trie.next(letter)).zip(start + 1..);
    let words = steps.take_while(|(step, _)| *step != TrieResult::NoMatch);
    words.filter(|(step, _)| *step != TrieResult::NoValue).filter_map(move |(_, end)| {
        let is_tail = |at: usize| {
            is_word_suffix(letters[at])
                || (letters[at] == letters[at - 1] && !may_cut(letters, at))
                || is_repeated(letters, at)
        };
        let end = (end..letters.len()).find(|&at| !is_tail(at)).unwrap_or(letters.len());
        may_cut(letters, end).then_some(end)
    })
}

/// Whether spelling allows a word to start at the letter `at`.
fn may_cut(letters: &[char], at: usize) -> bool {
    /// They silence or close the syllable of the consonant that bears them.
    const KILLERS: [char; 5] = ['\u{e4c}', '\u{ecc}', '\u{17cb}', '\u{17cd}', '\u{103a}'];
    /// They stack the next consonant under the one before.
    const STACKERS: [char; 2] = ['\u{17d2}', '\u{1039}'];
    /// The short a of Thai and Lao, which a consonant always follows.
    const OPEN_VOWELS: [char; 2] = ['\u{e31}', '\u{eb1}'];
    let Some(&next) = letters.get(at) else { return true };
    let before = letters[at - 1];
    !(follows_consonant(next)
        || is_word_suffix(next)
        || is_opening(before)
        || STACKERS.contains(&before)
        || OPEN_VOWELS.contains(&before)
        || letters.get(at + 1).is_some_and(|mark| KILLERS.contains(mark))
        || is_repeated(letters, at))
}

/// Whether the letter `at` only draws out the one before it, as in มากกก, and bears no vowel.
fn is_repeated(letters: &[char], at: usize) -> bool {
    let letter = letters[at];
    let is_third = at >= 2 && letters[at - 2] == letter;
    letters[at - 1] == letter
        && letters
            .get(at + 1)
            .is_none_or(|&next| next == letter || (is_third && !follows_consonant(next)))
}

/// Whether `c` is a mark or a vowel that is written after its consonant.
fn follows_consonant(c: char) -> bool {
    is_mark(c) || matches!(c, 'ะ' | 'า' | 'ำ' | 'ๅ' | 'ະ' | 'າ' | 'ຳ' | 'ຽ')
}
