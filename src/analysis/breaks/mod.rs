//! Where a line may break, by UAX #14 of Unicode 17 with some [`tailoring`], and by word lists
//! for Thai and its neighbours.
//!
//! A question about one place runs the segmenter over the few words around it, from the nearest
//! break that no earlier text can affect.

mod tailoring;
#[cfg(feature = "dictionary")]
mod word_list;

pub(crate) use tailoring::{is_closing, is_opening, needs_word_list};

use crate::document::Words;
use icu_properties::props::LineBreak;
use icu_segmenter::options::{LineBreakOptions, LineBreakWordOption};
use icu_segmenter::{LineSegmenter, LineSegmenterBorrowed};
use tailoring::{class, is_hangul, is_word_suffix};

/// How many bytes past a place can decide whether a rule breaks there: a few characters.
const RULES_LOOKAHEAD: usize = 12;
/// The same for a word list: more than the longest Thai word.
const LOOKAHEAD: usize = 128;

/// Finds breaks in one text.
#[derive(Clone, Copy)]
pub(crate) struct Breaks<'a> {
    pub text: &'a str,
    pub words: Words,
}

impl Breaks<'_> {
    /// The last break in `line_start + 1..=limit` that is `usable`.
    pub fn last_until(
        self,
        line_start: usize,
        limit: usize,
        usable: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        let mut limit = limit;
        while limit > line_start {
            let from = self.certain_break(line_start, limit);
            let mut found = None;
            if from < limit && !self.is_one_word(from, limit) {
                self.for_each(from, limit, |offset| {
                    if Some(offset) > found && usable(offset) {
                        found = Some(offset);
                    }
                });
            }
            let found = found.or(Some(from).filter(|&from| from > line_start && usable(from)));
            if found.is_some() || from == line_start {
                return found;
            }
            limit = self.text.floor_char_boundary(from - 1);
        }
        None
    }

    /// The first break after `start`, which is a break itself. The end of the text is one.
    pub fn first_after(self, start: usize) -> usize {
        let mut reach = LOOKAHEAD;
        loop {
            let limit = self.text.floor_char_boundary(start + reach);
            let mut first = usize::MAX;
            self.for_each(start, limit, |offset| first = first.min(offset));
            if first <= limit || limit == self.text.len() {
                return first.min(limit);
            }
            reach *= 2;
        }
    }

    /// Whether the characters from `from` through the one at `limit` are all of the commonest kinds
    /// that no rule breaks between.
    fn is_one_word(self, from: usize, limit: usize) -> bool {
        let Some(word) = self.text.as_bytes().get(from..=limit) else { return false };
        let is_korean = || self.text[from..].chars().take(word.len().div_ceil(3)).all(is_hangul);
        word.iter().all(u8::is_ascii_alphanumeric) || (self.words != Words::Split && is_korean())
    }

    /// Visits the breaks in `from + 1..=limit`, in no order.
    fn for_each(self, from: usize, limit: usize, mut visit: impl FnMut(usize)) {
        let (rest, limit) = (&self.text[from..], limit - from);
        let window = &rest[..rest.ceil_char_boundary(limit + RULES_LOOKAHEAD)];
        let tailored = tailoring::with_stand_ins(window, self.words);
        let seen = tailored.as_ref().and_then(|bytes| str::from_utf8(bytes).ok());
        let by_rule = segmenter(self.words).segment_str(seen.unwrap_or(window)).skip(1);
        for offset in by_rule.take_while(|&offset| offset <= limit) {
            if !tailoring::forbids(&window[..offset], &window[offset..]) {
                visit(from + offset);
            }
        }
        #[cfg(feature = "dictionary")]
        if tailored.is_some() {
            let window = &rest[..rest.floor_char_boundary(limit + LOOKAHEAD)];
            word_list::for_each_boundary(window, limit, |offset| {
                if offset <= limit {
                    visit(from + offset);
                }
            });
        }
    }

    /// The last place in `line_start..=limit` that is a break whatever comes before it.
    fn certain_break(self, line_start: usize, limit: usize) -> usize {
        use LineBreak as Class;
        let is_square = |class| matches!(class, Class::Ideographic | Class::H2 | Class::H3);
        let is_letter = |class| {
            is_square(class)
                || matches!(class, Class::Alphabetic | Class::HebrewLetter | Class::ComplexContext)
        };

        let mut next = self.text[limit..].chars().next();
        let mut earlier = self.text[line_start..limit].char_indices().rev();
        while let Some((offset, c)) = earlier.next() {
            let is_certain = match next {
                Some(next) if c == ' ' => {
                    let word_end = earlier.clone().next();
                    is_letter(class(next))
                        && !is_word_suffix(next)
                        && word_end.is_some_and(|(_, last)| is_letter(class(last)))
                }
                Some(next) if !c.is_ascii() && self.words != Words::Whole => {
                    let is_kept = self.words == Words::ByScript && is_hangul(c) && is_hangul(next);
                    !is_kept && is_square(class(c)) && is_square(class(next))
                }
                _ => false,
            };
            if is_certain {
                return line_start + offset + c.len_utf8();
            }
            next = Some(c);
        }
        line_start
    }
}

fn segmenter(words: Words) -> LineSegmenterBorrowed<'static> {
    let mut options = LineBreakOptions::default();
    options.word_option = (words == Words::Whole).then_some(LineBreakWordOption::KeepAll);
    LineSegmenter::new_17_for_non_complex_scripts(options)
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::with_cases(500) })]

        #[test]
        fn a_question_about_one_place_agrees_with_segmenting_everything(
            text in "(word|א|漢字|한글|ぁ|ภาษา|ไทย|ๆ|[ ]{1,2}|[-(),.!$%“”«»—/，。「」1]|\u{301}|\u{200d}|\u{2060}|\u{200b}|\u{fffc}|🇫|👩){1,80}",
            words in proptest::sample::select(&[Words::ByScript, Words::Whole, Words::Split]),
        ) {
            let (breaks, mut all) = (Breaks { text: &text, words }, Vec::new());
            breaks.for_each(0, text.len(), |offset| all.push(offset));
            for (limit, _) in text.char_indices() {
                let expected = all.iter().copied().filter(|&offset| offset <= limit).max();
                prop_assert_eq!(breaks.last_until(0, limit, |_| true), expected);
            }
        }
    }
}
