//! Gives quotation marks, dashes and ellipses the font of the East Asian text that they belong to.
//!
//! Unicode has one code for each, though Latin text sets them narrow and low, and Chinese or
//! Japanese text full-width and centred. Fallback alone would take them from the first font that
//! has them.

use super::chars::{Script, Traits};
use super::fallback::Chain;
use super::{FontSpan, Item, ItemKind};

/// How many characters away the letter that decides may be.
const REACH: usize = 8;
/// How many bytes apart two quotation marks may be and still count as a pair.
const LONGEST_QUOTATION: usize = 1024;

const PAIRS: [(char, char); 2] = [('“', '”'), ('‘', '’')];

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
    let is_one_face = items[first..].iter().all(|item| item.kind == items[first].kind);
    if is_one_face && items[first].script != Script::COMMON {
        return;
    }
    let whole = first..items.len();
    let paragraph = items[first].text.start..items[whole.end - 1].text.end;
    for index in whole.clone() {
        let mut item = items[index].clone();
        let (span, range) = (&spans[item.span], item.text.clone());
        let chain = &mut chains[span.chain];
        // With no letter in the paragraph, as in a silent “……”, its language decides.
        let by_language = item.script == Script::COMMON
            && matches!(span.script_for(Script::COMMON), Script::HAN | Script::KANA);
        let own_text =
            if matches!(item.kind, ItemKind::Text(_)) { &text[range.clone()] } else { "" };
        for (at, mark) in own_text.char_indices().filter(|&(_, c)| is_shared(c)) {
            let (start, end) = (range.start + at, range.start + at + mark.len_utf8());
            let (before, after) = (&text[paragraph.start..start], &text[end..paragraph.end]);
            let owner = if by_language { Some('、') } else { owner(before, mark, after) };
            let Some(owner) = owner.map(|owner| chain.info(owner)) else { continue };
            let kind = ItemKind::Text(owner.face);
            let script = if owner.script == Script::COMMON { item.script } else { owner.script };
            let has_accent =
                after.starts_with(|next| chain.info(next).traits.contains(Traits::JOINS));
            if kind != item.kind && !has_accent && chain.face(owner.face).font.has_char(mark) {
                push(items, whole.end, Item { text: item.text.start..start, ..item });
                push(items, whole.end, Item { text: start..end, kind, script, ..item });
                item.text.start = end;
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

/// The East Asian character whose font `mark` should have, between the rest of its paragraph.
fn owner(before: &str, mark: char, after: &str) -> Option<char> {
    if mark == '’' && is_apostrophe(before, after) {
        return None;
    }
    let deciding = match quotation(before, mark, after) {
        // A pair belongs to the sentence around it, and to its content only if there is none.
        Some([before, inside, after]) => Some(neighbours(before, after))
            .filter(|outside| *outside != [None; 2])
            .unwrap_or_else(|| neighbours(inside, inside)),
        None if before.ends_with(is_latin) && after.starts_with(' ') => return None,
        None => neighbours(before, after),
    };
    // Korean quotes as Latin does.
    let is_quote = matches!(mark, '“' | '”' | '‘' | '’');
    let owns = |&c: &char| is_east_asian(c) && !(is_quote && Script::of(c) == Script::HANGUL);
    deciding.into_iter().flatten().find(owns)
}

/// The text before, inside and after the pair of quotation marks that `mark` is one of.
fn quotation<'a>(before: &'a str, mark: char, after: &'a str) -> Option<[&'a str; 3]> {
    let len = mark.len_utf8();
    if let Some(&(_, closer)) = PAIRS.iter().find(|(opener, _)| *opener == mark) {
        let near = &after[..after.floor_char_boundary(LONGEST_QUOTATION)];
        let mut closers = near.match_indices(closer).map(|(at, _)| at);
        let at = closers
            .find(|&at| closer == '”' || !is_apostrophe(&after[..at], &after[at + len..]))?;
        return Some([before, &after[..at], &after[at + len..]]);
    }
    let &(opener, _) = PAIRS.iter().find(|(_, closer)| *closer == mark)?;
    let start = before.ceil_char_boundary(before.len().saturating_sub(LONGEST_QUOTATION));
    let at = start + before[start..].rfind(opener)?;
    Some([&before[..at], &before[at + len..], after])
}

fn is_apostrophe(before: &str, after: &str) -> bool {
    let is_possessive = after.strip_prefix('s').is_some_and(|rest| !rest.starts_with(is_latin));
    is_possessive || (before.ends_with(is_latin) && after.starts_with(is_latin))
}

/// The nearest letters, or full-width marks, at the end of `before` and at the start of `after`.
fn neighbours(before: &str, after: &str) -> [Option<char>; 2] {
    let decides = |c: &char| is_east_asian(*c) || c.is_alphabetic();
    [before.chars().rev().take(REACH).find(decides), after.chars().take(REACH).find(decides)]
}

fn is_latin(c: char) -> bool {
    !is_east_asian(c) && c.is_alphabetic()
}

pub(super) fn is_east_asian(c: char) -> bool {
    // Finding a script takes two tables, which most text can do without.
    let is_common_ideograph = matches!(c, '\u{4e00}'..='\u{9fff}');
    !c.is_ascii() && (is_common_ideograph || is_full_width(c) || Script::of(c).is_east_asian())
}

/// Whether `c` is in one of the blocks that hold East Asian punctuation.
fn is_full_width(c: char) -> bool {
    matches!(c, '\u{3001}'..='\u{30ff}' | '\u{ff01}'..='\u{ff60}')
}
