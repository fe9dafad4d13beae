//! Where we depart from the default rules of UAX #14.
//!
//! The annex tailors a script by giving its characters another line break class. The segmenter
//! takes no classes, so it is given a copy of the text in which they are replaced by characters of
//! that class and of the same length.

use crate::analysis::punctuation::is_east_asian;
use crate::document::{Words, is_newline};
use icu_properties::CodePointMapData;
use icu_properties::props::{GeneralCategory, GeneralCategoryGroup, LineBreak};
use smallvec::SmallVec;

/// Letters and marks of three and of four bytes, in the classes AL and CM.
const LETTERS: [char; 2] = ['\u{1e00}', '\u{1d400}'];
const MARKS: [char; 2] = ['\u{20d0}', '\u{1d167}'];

pub(super) fn class(c: char) -> LineBreak {
    CodePointMapData::<LineBreak>::new().get(c)
}

/// Thai and its neighbours have no spaces between words, so Unicode leaves them to a dictionary.
pub(crate) fn needs_word_list(c: char) -> bool {
    class(c) == LineBreak::ComplexContext
}

/// A copy of `text` for the segmenter, unless that would be the same.
pub(super) fn with_stand_ins(text: &str, words: Words) -> Option<SmallVec<[u8; 512]>> {
    if text.bytes().all(|byte| byte.is_ascii() && !matches!(byte, b'/' | b'!')) {
        return None;
    }
    let mut copy = None;
    for (at, c) in text.char_indices() {
        let around = || (&text[..at], &text[at + c.len_utf8()..]);
        let stand_in = match c {
            '/' | '!' | '.' | ',' | '“' | '”' | '‘' | '’' => for_punctuation(c, around()),
            '\u{800}'.. => for_letter(c, words),
            _ => None,
        };
        if let Some(stand_in) = stand_in {
            let copy = copy.get_or_insert_with(|| SmallVec::from_slice(text.as_bytes()));
            stand_in.encode_utf8(&mut copy[at..]);
        }
    }
    copy
}

fn for_punctuation(mark: char, (before, after): (&str, &str)) -> Option<char> {
    let is_square = |c| is_east_asian(c) && !is_hangul(c);
    match mark {
        // It starts a path or a chat command, so it belongs with what follows.
        '/' if before.chars().next_back().is_none_or(|c| c == ' ')
            && after.starts_with(char::is_alphanumeric) =>
        {
            Some('a')
        }
        '!' if after.starts_with(|c: char| c.is_ascii_alphanumeric()) => Some('.'),
        // Korean chat often leaves out the space after a sentence.
        '.' | ',' if after.starts_with(is_hangul) && !before.ends_with(char::is_numeric) => {
            Some('!')
        }
        // An apostrophe, as in 小明’s.
        '’' if after.starts_with(|c: char| c.is_ascii_lowercase()) => None,
        // In Chinese and Japanese they are brackets, and always face the same way.
        '“' | '”' | '‘' | '’' => {
            let quotes = ['“', '”', '‘', '’'];
            let is_bracket = before.strip_suffix(quotes).unwrap_or(before).ends_with(is_square)
                || after.strip_prefix(quotes).unwrap_or(after).starts_with(is_square);
            is_bracket.then_some(if matches!(mark, '“' | '‘') { '「' } else { '」' })
        }
        _ => None,
    }
}

/// Korean has spaces between its words, so it breaks as Latin does. Thai and its neighbours do too
/// at the edges of their runs, and a word list looks after the inside.
fn for_letter(c: char, words: Words) -> Option<char> {
    let of_kind = if is_hangul(c) && words != Words::Split {
        LETTERS
    } else if needs_word_list(c) {
        if is_mark(c) { MARKS } else { LETTERS }
    } else {
        return None;
    };
    Some(of_kind[c.len_utf8() - 3])
}

/// Whether to refuse a break that the rules allow between `before` and `after`.
pub(super) fn forbids(before: &str, after: &str) -> bool {
    match (before.as_bytes(), after.as_bytes()) {
        // The inside of an emoticon or an operator, such as `:(`, `;-P` or `C++`.
        ([.., last], [next, ..]) if last.is_ascii_punctuation() && next.is_ascii_punctuation() => {
            true
        }
        ([.., b':' | b';', b'-'], [next, ..]) => next.is_ascii_alphanumeric(),
        // Whatever they mean in `.12` or `’tis`, at the start of a line they look stranded.
        ([.., b' '], _) if after.starts_with(['.', ',', ':', ';', '’', '”']) => true,
        _ => after.starts_with(is_word_suffix) && !before.ends_with(is_newline),
    }
}

pub(super) fn is_hangul(c: char) -> bool {
    matches!(c, '\u{ac00}'..='\u{d7fb}' | '\u{1100}'..='\u{11ff}' | '\u{3131}'..='\u{318e}')
}

pub(super) fn is_mark(c: char) -> bool {
    GeneralCategoryGroup::Mark.contains(CodePointMapData::<GeneralCategory>::new().get(c))
}

/// The signs of Thai, Lao and Khmer that repeat or abbreviate the word before them. They stay with
/// it even across a space, which formal spelling puts there.
pub(super) fn is_word_suffix(c: char) -> bool {
    matches!(c, 'ๆ' | 'ฯ' | 'ໆ' | 'ຯ' | 'ៗ')
}

/// Whether a line that started with `c` would strand it, away from the word that it ends.
pub(crate) fn is_closing(c: char) -> bool {
    use LineBreak as Class;
    matches!(
        class(c),
        Class::ClosePunctuation
            | Class::CloseParenthesis
            | Class::Exclamation
            | Class::InfixNumeric
            | Class::Inseparable
            | Class::Nonstarter
    ) || matches!(c, '”' | '’')
        || is_word_suffix(c)
}

/// Whether a line that ended with `c` would strand it, away from the word that it starts.
pub(crate) fn is_opening(c: char) -> bool {
    class(c) == LineBreak::OpenPunctuation || matches!(c, '“' | '‘' | 'เ'..='ไ' | 'ເ'..='ໄ')
}
