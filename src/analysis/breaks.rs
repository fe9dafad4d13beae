//! Where a line may break, by UAX #14, with word lists for Thai and its neighbours.
//!
//! A question about one place runs the segmenter over the few words around it, from the nearest
//! break that no earlier text can affect.

use icu_properties::CodePointMapData;
use icu_properties::props::LineBreak;
use icu_segmenter::options::{LineBreakOptions, LineBreakWordOption};
use icu_segmenter::{LineSegmenter, LineSegmenterBorrowed};
use std::sync::LazyLock;

/// How many bytes past a place can decide whether it is a break: more than the longest Thai word.
const LOOKAHEAD: usize = 128;

/// Finds breaks in one text.
#[derive(Clone, Copy)]
pub(crate) struct Breaks<'a> {
    pub text: &'a str,
    /// Whether East Asian letters hold together as Latin ones do.
    pub keep_words: bool,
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
            // No rule breaks between ASCII letters and digits.
            let is_one_word = self
                .text
                .as_bytes()
                .get(from..=limit)
                .is_some_and(|word| word.iter().all(u8::is_ascii_alphanumeric));
            let found = if is_one_word {
                None
            } else {
                self.after(from, limit).filter(|&offset| usable(offset)).last()
            };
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
            match self.after(start, limit).next() {
                Some(found) => return found,
                None if limit == self.text.len() => return limit,
                None => reach *= 2,
            }
        }
    }

    /// The breaks in `from + 1..=limit`.
    fn after(self, from: usize, limit: usize) -> impl Iterator<Item = usize> {
        let window = if from < limit {
            &self.text[from..self.text.floor_char_boundary(limit + LOOKAHEAD)]
        } else {
            ""
        };
        let breaks = segmenter(self.keep_words).segment_str(window).skip(1);
        breaks.map(move |offset| from + offset).take_while(move |&offset| offset <= limit)
    }

    /// The last place in `line_start..=limit` that is a break whatever comes before it.
    fn certain_break(self, line_start: usize, limit: usize) -> usize {
        use LineBreak as Class;
        let class = |c| CodePointMapData::<Class>::new().get(c);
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
                        && word_end.is_some_and(|(_, last)| is_letter(class(last)))
                }
                Some(next) if !c.is_ascii() && !self.keep_words => {
                    is_square(class(c)) && is_square(class(next))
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

fn segmenter(keep_words: bool) -> LineSegmenterBorrowed<'static> {
    static SEGMENTERS: LazyLock<[LineSegmenterBorrowed<'static>; 2]> = LazyLock::new(|| {
        [LineBreakWordOption::Normal, LineBreakWordOption::KeepAll].map(|words| {
            let mut options = LineBreakOptions::default();
            options.word_option = Some(words);
            if cfg!(feature = "dictionary") {
                LineSegmenter::new_dictionary(options)
            } else {
                LineSegmenter::new_for_non_complex_scripts(options)
            }
        })
    });
    SEGMENTERS[usize::from(keep_words)]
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
            text in "(word|א|漢字|한글|ぁ|ภาษา|ไทย|[ ]{1,2}|[-(),.!$%“”«»—/，。「」1]|\u{301}|\u{200d}|\u{2060}|\u{200b}|\u{fffc}|🇫|👩){1,80}",
            keep_words: bool,
        ) {
            let all: Vec<_> = segmenter(keep_words).segment_str(&text).collect();
            for (limit, _) in text.char_indices() {
                let expected = all.iter().copied().rfind(|&offset| 0 < offset && offset <= limit);
                prop_assert_eq!(Breaks { text: &text, keep_words }.last_until(0, limit, |_| true), expected);
            }
        }
    }
}
