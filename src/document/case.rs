//! Changes of letter case, as CSS's `text-transform` makes them. They can change the length of text.

use super::{Case, Document, IMAGE_CHAR, Source, Style, primary_language};
use icu_normalizer::{ComposingNormalizerBorrowed, DecomposingNormalizerBorrowed};
use smallvec::SmallVec;

/// Greek capitals have no accents or breathings.
const GREEK_ACCENTS: [char; 3] = ['\u{300}', '\u{301}', '\u{342}'];
const GREEK_BREATHINGS: [char; 2] = ['\u{313}', '\u{314}'];
const DIAERESIS: char = '\u{308}';

/// One way to change case, in one language.
#[derive(Clone, Copy)]
pub(super) struct CaseChange {
    case: Case,
    /// Whether dotted and dotless i are two letters. It is `None` where the style has no language.
    is_turkic: Option<bool>,
}

impl CaseChange {
    /// The one that `style` asks for.
    #[inline]
    pub fn of(style: &Style) -> Option<Self> {
        let case = style.font.typography.get()?.case?;
        Some(Self { case, is_turkic: style.language_tag().map(is_turkic) })
    }

    /// Appends what `c` becomes between the texts `before` and `after`.
    fn push(self, before: &str, c: char, after: &str, changed: &mut String) {
        let ends_word =
            || before.ends_with(char::is_alphabetic) && !after.starts_with(char::is_alphabetic);
        match (self.case, c) {
            (_, IMAGE_CHAR) => changed.push(char::REPLACEMENT_CHARACTER),
            (Case::Lower, 'I') if self.is_turkic == Some(true) => changed.push('ı'),
            (Case::Lower, 'İ') => changed.push('i'),
            (Case::Lower, 'Σ') if ends_word() => changed.push('ς'),
            (Case::Lower, _) => changed.extend(c.to_lowercase()),
            (_, 'i') if self.is_turkic == Some(true) => changed.push('İ'),
            _ if is_georgian(c) => changed.push(c),
            _ if is_greek(c) => push_greek_capital(before, c, after, changed),
            _ if is_dropped_in_greek(c) && follows_greek(before) => {}
            _ => changed.extend(c.to_uppercase()),
        }
    }

    /// Whether `c` becomes a small capital.
    pub fn shrinks(self, c: char) -> bool {
        self.case == Case::SmallCaps && c.is_lowercase() && !is_georgian(c)
    }

    /// Whether what `c` becomes depends on the language of the label that will show it.
    fn awaits_language(self, c: char) -> bool {
        self.is_turkic.is_none() && c == if self.case == Case::Lower { 'I' } else { 'i' }
    }
}

impl Document {
    /// Appends what `c` becomes between the texts `before` and `after`.
    pub(super) fn push_in_case(&mut self, change: CaseChange, before: &str, c: char, after: &str) {
        let start = self.text.len();
        // A tag may stand between a letter and the one before it.
        if before.is_empty()
            && change.case == Case::Lower
            && c.is_alphabetic()
            && self.text.ends_with('ς')
        {
            self.text.replace_range(start - 'ς'.len_utf8().., "σ");
        }
        let mut last = [0; 4];
        let before = match self.text.chars().next_back() {
            Some(written) if before.is_empty() => written.encode_utf8(&mut last),
            _ => before,
        };
        change.push(before, c, after, &mut self.text);
        let (end, awaits_language) = (self.text.len(), change.awaits_language(c));
        self.recased.extend(awaits_language.then_some(start));
        if (awaits_language || end - start != c.len_utf8()) && !self.sources.is_empty() {
            let source = self.source_of(start);
            self.sources.push((start, Source::MadeBy(source.offset())));
            self.sources.push((end, source.after(c.len_utf8())));
        }
    }

    /// Gives each i whose case was changed the form that it has in the language of `style`, a
    /// label's. Returns whether any changed, which moves the offsets after it.
    #[inline]
    pub(crate) fn follow_language(&mut self, style: &Style) -> bool {
        let differs = self.differs_in_language(style);
        if differs {
            self.swap_turkic_letters();
        }
        differs
    }

    #[inline]
    pub(crate) fn differs_in_language(&self, style: &Style) -> bool {
        self.recased.first().is_some_and(|&first| {
            self.text.as_bytes()[first].is_ascii() == style.language_tag().is_some_and(is_turkic)
        })
    }

    #[cold]
    fn swap_turkic_letters(&mut self) {
        let letters = self.recased.clone();
        let (mut text, mut copied) = (String::new(), 0);
        for &at in &letters {
            let Some(letter) = self.text[at..].chars().next() else { continue };
            text.push_str(&self.text[copied..at]);
            text.push(match letter {
                'I' => 'İ',
                'İ' => 'I',
                'i' => 'ı',
                _ => 'i',
            });
            copied = at + letter.len_utf8();
        }
        text.push_str(&self.text[copied..]);
        let grows = text.len() > self.text.len();
        self.text = text;
        self.move_offsets(|offset| {
            let before = letters.partition_point(|&at| at < offset);
            if grows { offset + before } else { offset - before }
        });
    }
}

fn is_turkic(language: &str) -> bool {
    matches!(primary_language(language).as_str(), "tr" | "az" | "crh" | "gag")
}

/// Georgian has capitals in Unicode, but they are a display style that running text does not take.
fn is_georgian(c: char) -> bool {
    matches!(c, '\u{10d0}'..='\u{10ff}')
}

fn is_greek(c: char) -> bool {
    matches!(c, '\u{386}'..='\u{3ce}' | '\u{1f00}'..='\u{1fff}') && c.is_alphabetic()
}

fn is_dropped_in_greek(mark: char) -> bool {
    GREEK_ACCENTS.contains(&mark) || GREEK_BREATHINGS.contains(&mark)
}

/// Whether a mark after `before` stands on a Greek letter, which has at most two others.
fn follows_greek(before: &str) -> bool {
    let is_mark = |c: &char| is_dropped_in_greek(*c) || *c == DIAERESIS;
    before.chars().rev().take(3).find(|c| !is_mark(c)).is_some_and(is_greek)
}

fn push_greek_capital(before: &str, c: char, after: &str, changed: &mut String) {
    let decomposed = |c| -> SmallVec<[char; 4]> {
        DecomposingNormalizerBorrowed::new_nfd().normalize_iter([c].into_iter()).collect()
    };
    let mut parts = decomposed(c);
    // The word for "or" keeps its accent, or it would read as the article.
    let is_word = !before.ends_with(char::is_alphabetic) && !after.starts_with(char::is_alphabetic);
    if !(is_word && matches!(c, 'ή' | 'Ή')) {
        // An accent on the first of two vowels says that they are no diphthong. A diaeresis on the
        // second takes that job over.
        let follows_accent = before.chars().next_back().map(decomposed).is_some_and(|parts| {
            parts.iter().any(|mark| GREEK_ACCENTS.contains(mark)) && !parts.contains(&DIAERESIS)
        });
        if follows_accent && matches!(c, 'ι' | 'υ' | 'Ι' | 'Υ') {
            parts.push(DIAERESIS);
        }
        parts.retain(|part| !is_dropped_in_greek(*part));
    }
    let capitals = parts.into_iter().flat_map(char::to_uppercase);
    changed.extend(ComposingNormalizerBorrowed::new_nfc().normalize_iter(capitals));
}
