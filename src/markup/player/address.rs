//! Where web addresses start and end in running text.

use icu_properties::props::{
    BidiClass, DefaultIgnorableCodePoint, GeneralCategory, GeneralCategoryGroup,
};
use icu_properties::{CodePointMapData, CodePointSetData};
use std::ops::Range;

/// The `http` and `https` addresses, from left to right.
pub(super) fn find(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut passed = 0;
    text.match_indices("://").filter_map(move |(colon, _)| {
        let before = text.get(passed..colon)?;
        let scheme = &before[before.trim_end_matches(|c: char| c.is_ascii_alphanumeric()).len()..];
        let rest = &text[colon + 3..];
        let is_web = scheme.eq_ignore_ascii_case("http") || scheme.eq_ignore_ascii_case("https");
        if !is_web || !rest.starts_with(|c: char| c.is_alphanumeric() || c == '[') {
            return None;
        }
        let rest = rest[..length(rest)]
            .trim_end_matches(['.', ',', ':', ';', '!', '?', '\'', '*', '(', '[']);
        passed = colon + 3 + rest.len();
        (!rest.is_empty()).then_some(colon - scheme.len()..passed)
    })
}

/// `address` with its right-to-left characters percent-encoded, if it has any. Around them its parts
/// would change places, and the path could pass for the host.
pub(super) fn in_order(address: &str) -> Option<String> {
    use BidiClass as Class;
    let turns = |c| {
        matches!(
            CodePointMapData::<Class>::new().get(c),
            Class::RightToLeft | Class::ArabicLetter | Class::ArabicNumber
        )
    };
    let shown = |c: char| {
        let own = c.to_string();
        if turns(c) { own.bytes().map(|byte| format!("%{byte:02X}")).collect() } else { own }
    };
    address.contains(turns).then(|| address.chars().map(shown).collect())
}

/// How far an address runs into the text after its `://`.
fn length(rest: &str) -> usize {
    let (mut depths, mut is_in_host, mut previous) = ([0usize; 2], true, '/');
    let end = rest.find(|c: char| {
        // Thai and East Asian sentences go on without a space after a host's name.
        let leaves_host = is_in_host && previous.is_ascii_alphanumeric() && c >= '\u{e00}';
        (is_in_host, previous) = (is_in_host && !matches!(c, '/' | '?' | '#'), c);
        let depth = &mut depths[usize::from(matches!(c, '[' | ']'))];
        match c {
            '(' | '[' => *depth += 1,
            ')' | ']' if *depth == 0 => return true,
            ')' | ']' => *depth -= 1,
            _ => {}
        }
        leaves_host || !belongs(c)
    });
    end.unwrap_or(rest.len())
}

/// Nothing invisible belongs, so the target is all there is to see.
fn belongs(c: char) -> bool {
    if c.is_ascii() {
        return c.is_ascii_graphic() && !matches!(c, '<' | '>' | '"' | '`' | '\\' | '{' | '}');
    }
    let is_mark =
        GeneralCategoryGroup::Mark.contains(CodePointMapData::<GeneralCategory>::new().get(c));
    (c.is_alphanumeric() || is_mark)
        && !CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(c)
}
