//! Finds the parts of literal text that rules replace. Of matches that overlap, the leftmost wins,
//! and then the longest. None cuts into a grapheme or a web address.
//!
//! Rules match what a reader sees, so text with invisible characters is also searched without them.

use super::address;
use super::replacement::Replacement;
use super::rules::Rules;
use crate::Image;
use aho_corasick::AhoCorasick;
use icu_properties::CodePointSetData;
use icu_properties::props::DefaultIgnorableCodePoint;
use regex::{Captures, Regex};
use std::borrow::Cow;
use std::cmp::Reverse;
use std::fmt;
use std::ops::Range;
use std::sync::{Arc, OnceLock};
use unicode_segmentation::UnicodeSegmentation;

/// One match of a [pattern](Rules::pattern).
#[derive(Clone, Copy, Debug)]
pub struct Found<'a>(&'a Captures<'a>);

impl<'a> Found<'a> {
    /// All that matched.
    pub fn text(self) -> &'a str {
        &self.0[0]
    }

    /// What the group with this number matched, counting from 1.
    pub fn group(self, number: usize) -> Option<&'a str> {
        Some(self.0.get(number)?.as_str())
    }
}

/// A pattern is not a regular expression, or is too large a one.
#[derive(Clone, Debug, thiserror::Error)]
#[error("the pattern {pattern:?} cannot be used: {cause}")]
pub struct PatternError {
    pattern: String,
    cause: regex::Error,
}

type Callback = Arc<dyn Fn(Found<'_>) -> Option<Replacement> + Send + Sync>;

#[derive(Clone, Default)]
pub(super) struct Patterns {
    symbols: Vec<(String, Replacement)>,
    /// Built at the first use, so that adding each of many symbols is cheap.
    searcher: OnceLock<Option<AhoCorasick>>,
    expressions: Vec<(Regex, Callback)>,
    links_addresses: bool,
}

impl Rules {
    /// Replaces a fixed symbol, such as `:)`, `:wave:` or an emoji. An end of it that is an ASCII
    /// letter or digit must not touch another, so `:D` is not found in `note:Done`.
    pub fn symbol(mut self, symbol: &str, replacement: impl Into<Replacement>) -> Self {
        self.patterns.symbols.push((symbol.into(), replacement.into()));
        self.patterns.searcher.take();
        self
    }

    /// Makes `:name:` the sprite or clip called `name`, for each of `names`.
    pub fn emotes<'a>(self, names: impl IntoIterator<Item = &'a str>) -> Self {
        names
            .into_iter()
            .fold(self, |rules, name| rules.symbol(&format!(":{name}:"), Image::sprite(name)))
    }

    /// Makes each `http` and `https` address a link to itself.
    pub fn web_links(mut self) -> Self {
        self.patterns.links_addresses = true;
        self
    }

    /// Replaces matches of a regular expression, in the syntax of the `regex` crate, with what
    /// `replace` returns. For `None` the match stays text.
    pub fn pattern(
        mut self,
        pattern: &str,
        replace: impl Fn(Found<'_>) -> Option<Replacement> + Send + Sync + 'static,
    ) -> Result<Self, PatternError> {
        let regex =
            Regex::new(pattern).map_err(|cause| PatternError { pattern: pattern.into(), cause })?;
        self.patterns.expressions.push((regex, Arc::new(replace)));
        Ok(self)
    }
}

type Match<'a> = (Range<usize>, Cow<'a, Replacement>);

impl Patterns {
    /// Every match that may stand, in the order in which they are preferred.
    pub fn matches(&self, text: &str) -> Vec<Match<'_>> {
        let mut matches = self.found_in(text, Some);
        if !text.bytes().all(|byte| (b' '..=b'~').contains(&byte)) && text.contains(is_invisible) {
            self.see_through_invisibles(text, &mut matches);
        }
        let addresses: Vec<_> = address::find(text).collect();
        let mut boundaries = Vec::new();
        if !matches.is_empty() && !text.is_ascii() {
            boundaries.extend(text.grapheme_indices(true).map(|(at, _)| at).chain([text.len()]));
        }
        let can_cut = |at: usize| {
            let next = addresses.get(addresses.partition_point(|address| address.end <= at));
            next.is_none_or(|address| at <= address.start)
                && (boundaries.is_empty() || boundaries.binary_search(&at).is_ok())
        };
        matches
            .retain(|(range, _)| !range.is_empty() && can_cut(range.start) && can_cut(range.end));
        for address in addresses.into_iter().filter(|_| self.links_addresses) {
            let typed = &text[address.clone()];
            let link = address::in_order(typed)
                .into_iter()
                .fold(Replacement::new().link(typed), Replacement::text);
            matches.push((address, Cow::Owned(link)));
        }
        matches.sort_by_key(|(range, _)| (range.start, Reverse(range.end)));
        matches
    }

    /// The matches in `text` that `place` gives a range for.
    fn found_in(
        &self,
        text: &str,
        place: impl Fn(Range<usize>) -> Option<Range<usize>>,
    ) -> Vec<Match<'_>> {
        let symbols = self.symbols_in(text);
        let mut matches: Vec<_> =
            symbols.filter_map(|(range, symbol)| Some((place(range)?, symbol))).collect();
        for (regex, replace) in &self.expressions {
            matches.extend(regex.captures_iter(text).filter_map(|captures| {
                Some((place(captures.get(0)?.range())?, Cow::Owned(replace(Found(&captures))?)))
            }));
        }
        matches
    }

    /// Adds the matches that invisible characters interrupt. Every match then takes in the invisible
    /// characters after it, which may belong to its last grapheme.
    #[cold]
    fn see_through_invisibles<'a>(&'a self, text: &str, matches: &mut Vec<Match<'a>>) {
        let (mut visible, mut offsets) = (String::new(), Vec::new());
        for (at, c) in text.char_indices().filter(|&(_, c)| !is_invisible(c)) {
            visible.push(c);
            offsets.extend(at..at + c.len_utf8());
        }
        matches.extend(self.found_in(&visible, |range| {
            let whole = *offsets.get(range.start)?..offsets[range.end.checked_sub(1)?] + 1;
            (whole.len() > range.len()).then_some(whole)
        }));
        for (range, _) in matches.iter_mut() {
            // The tag characters after a black flag make it another flag.
            if range.start < range.end && !text[range.clone()].ends_with('🏴') {
                let next = offsets.partition_point(|&offset| offset < range.end);
                range.end = offsets.get(next).copied().unwrap_or(text.len());
            }
        }
    }

    /// They may overlap: where the longest cannot stand, a shorter one may.
    fn symbols_in(&self, text: &str) -> impl Iterator<Item = Match<'_>> {
        let build = || AhoCorasick::new(self.symbols.iter().map(|(symbol, _)| symbol)).ok();
        let found = self
            .searcher
            .get_or_init(build)
            .iter()
            .flat_map(move |searcher| searcher.find_overlapping_iter(text));
        let is_in_word = |at: usize| {
            let pair = at.checked_sub(1).and_then(|before| text.as_bytes().get(before..=at));
            pair.is_some_and(|pair| pair.iter().all(u8::is_ascii_alphanumeric))
        };
        found.filter(move |found| !is_in_word(found.start()) && !is_in_word(found.end())).map(
            |found| (found.range(), Cow::Borrowed(&self.symbols[found.pattern().as_usize()].1)),
        )
    }
}

fn is_invisible(c: char) -> bool {
    (c.is_control() && !c.is_whitespace())
        || CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(c)
}

impl fmt::Debug for Patterns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let expressions = self.expressions.iter().map(|(regex, _)| regex);
        f.debug_list().entries(&self.symbols).entries(expressions).finish_non_exhaustive()
    }
}
