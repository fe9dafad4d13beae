//! Gives quotation marks, dashes and ellipses the font of the East Asian text that they belong to.
//!
//! Unicode has one code for each, though Latin text sets them narrow and low, and Chinese or
//! Japanese text full-width and centred. Fallback alone would take them from the first font that
//! has them.

use super::chars::{Script, Traits};
use super::fallback::Chain;
use super::{FontSpan, Item, ItemKind};
use std::ops::Range;

/// How many characters away the letter that decides may be.
const REACH: usize = 8;
/// How many bytes apart two quotation marks may be and still count as a pair.
const LONGEST_QUOTATION: usize = 1024;

pub(super) fn is_shared(c: char) -> bool {
    matches!(c, '‘' | '’' | '“' | '”' | '…' | '‥' | '—' | '―' | '·')
}

/// Splits those of `items` that hold such marks beside East Asian text. They cover one paragraph.
#[inline(never)]
pub(super) fn follow_neighbours(
    text: &str,
    items: &mut Vec<Item>,
    first: usize,
    spans: &[FontSpan],
    chains: &mut [Chain],
) {
    // Where the primary font is the East Asian one, as it mostly is, there is nothing to change.
    if items[first..].iter().all(|item| item.kind == items[first].kind) {
        return;
    }
    let whole = first..items.len();
    let paragraph = items[first].text.start..items[whole.end - 1].text.end;
    for index in whole.clone() {
        let mut item = items[index].clone();
        if let ItemKind::Text(own_face) = item.kind {
            let (chain, range) = (&mut chains[spans[item.span].chain], item.text.clone());
            for (at, mark) in text[range.clone()].char_indices().filter(|&(_, c)| is_shared(c)) {
                let mark_range = range.start + at..range.start + at + mark.len_utf8();
                let has_accent = text[mark_range.end..]
                    .chars()
                    .next()
                    .is_some_and(|next| chain.info(next).traits.contains(Traits::JOINS));
                let Some(letter) = owner(text, &paragraph, mark, mark_range.clone()) else {
                    continue;
                };
                let info = chain.info(letter);
                if info.face == own_face || has_accent || !chain.face(info.face).font.has_char(mark)
                {
                    continue;
                }
                let script = if info.script == Script::COMMON { Script::HAN } else { info.script };
                push(items, whole.end, Item { text: item.text.start..mark_range.start, ..item });
                item.text.start = mark_range.end;
                let kind = ItemKind::Text(info.face);
                push(items, whole.end, Item { text: mark_range, kind, script, ..item });
            }
        }
        push(items, whole.end, item);
    }
    items.drain(whole);
}

/// Appends `item`, or joins it to the last if that is from `first_new` on and of the same kind.
fn push(items: &mut Vec<Item>, first_new: usize, item: Item) {
    let is_text = matches!(item.kind, ItemKind::Text(_));
    match items[first_new..].last_mut() {
        _ if is_text && item.text.is_empty() => {}
        Some(last)
            if is_text
                && (last.kind, last.span, last.script) == (item.kind, item.span, item.script) =>
        {
            last.text.end = item.text.end
        }
        _ => items.push(item),
    }
}

/// The East Asian character whose font the `mark` at `range` should have.
fn owner(text: &str, paragraph: &Range<usize>, mark: char, range: Range<usize>) -> Option<char> {
    let (before, after) = (&text[paragraph.start..range.start], &text[range.end..paragraph.end]);
    let is_apostrophe = |before: &str, after: &str| {
        let is_latin = |c: char| c.is_alphabetic() && !is_east_asian(c);
        before.ends_with(is_latin) && after.starts_with(is_latin)
    };
    let (outside, inside) = match mark {
        '’' if is_apostrophe(before, after) => return None,
        '“' | '‘' => {
            let near = &after[..after.floor_char_boundary(LONGEST_QUOTATION)];
            let closer = near
                .match_indices(if mark == '“' { '”' } else { '’' })
                .find(|(at, _)| !is_apostrophe(&after[..*at], &after[at + mark.len_utf8()..]));
            closer.map_or(([before, after], ""), |(at, _)| {
                ([before, &after[at + mark.len_utf8()..]], &after[..at])
            })
        }
        '”' | '’' => {
            let start = before.ceil_char_boundary(before.len().saturating_sub(LONGEST_QUOTATION));
            let opener = before[start..].rfind(if mark == '”' { '“' } else { '‘' });
            opener.map_or(([before, after], ""), |at| {
                ([&before[..start + at], after], &before[start + at + mark.len_utf8()..])
            })
        }
        _ => return neighbours(before, after).into_iter().flatten().find(|&c| is_east_asian(c)),
    };
    // Quotation marks belong to the sentence around them, and to their content only if there is none.
    let mut deciding = neighbours(outside[0], outside[1]);
    if deciding == [None; 2] {
        deciding = neighbours(inside, inside);
    }
    // Korean quotes as Latin does.
    deciding.into_iter().flatten().find(|&c| is_east_asian(c) && Script::of(c) != Script::HANGUL)
}

/// The nearest letters, or full-width marks, at the end of `before` and at the start of `after`.
fn neighbours(before: &str, after: &str) -> [Option<char>; 2] {
    let decides = |c: &char| c.is_alphabetic() || is_east_asian(*c);
    [before.chars().rev().take(REACH).find(decides), after.chars().take(REACH).find(decides)]
}

pub(super) fn is_east_asian(c: char) -> bool {
    Script::of(c).is_east_asian() || is_full_width(c)
}

/// Whether `c` is in one of the blocks that hold East Asian punctuation.
pub(super) fn is_full_width(c: char) -> bool {
    matches!(c, '\u{3001}'..='\u{30ff}' | '\u{ff01}'..='\u{ff60}')
}
