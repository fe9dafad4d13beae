//! Bidi levels for a paragraph's items. Text that runs one way only, as most does, skips the
//! algorithm.

use super::chars::Traits;
use super::isolates::{Fenced, Isolates};
use super::{Item, ItemKind};
use crate::{Direction, Document, Marker};
use icu_properties::CodePointMapData;
use icu_properties::props::BidiClass;
use std::ops::Range;
use unicode_bidi::{Level, ParagraphBidiInfo};

#[derive(Clone, Copy)]
pub(super) struct Facts {
    /// As the style sets it.
    pub direction: Option<Direction>,
    /// Those of all the paragraph's characters.
    pub traits: Traits,
}

/// Sets the levels of `items[first..]`, which cover `paragraph`, splitting items where the level
/// changes. Returns the paragraph's own level.
#[inline]
pub(super) fn assign_levels(
    document: &Document,
    paragraph: Range<usize>,
    Facts { direction, traits }: Facts,
    items: &mut Vec<Item>,
    first: usize,
) -> u8 {
    if !traits.intersects(Traits::RIGHT_TO_LEFT | Traits::CHANGES_LEVEL)
        && direction != Some(Direction::RightToLeft)
    {
        return 0;
    }
    let isolates = Isolates::within(document, &paragraph);
    if isolates.is_empty()
        && !traits.intersects(Traits::LEFT_TO_RIGHT | Traits::CHANGES_LEVEL)
        && direction != Some(Direction::LeftToRight)
    {
        items[first..].iter_mut().for_each(|item| item.level = 1);
        1
    } else {
        split_by_level(document, paragraph, direction, isolates, items, first)
    }
}

fn split_by_level(
    document: &Document,
    paragraph: Range<usize>,
    direction: Option<Direction>,
    isolates: Isolates<'_>,
    items: &mut Vec<Item>,
    first: usize,
) -> u8 {
    let (base, levels) = resolve(document.text(), paragraph.clone(), direction, isolates);
    let whole = first..items.len();
    for index in whole.clone() {
        let item = items[index].clone();
        let (before, rest) = levels.split_at(item.text.start - paragraph.start);
        match item.kind {
            ItemKind::Text(_) => {
                let mut start = item.text.start;
                for same in rest[..item.text.len()].chunk_by(|a, b| a == b) {
                    items.push(Item {
                        text: start..start + same.len(),
                        level: same[0].number(),
                        ..item
                    });
                    start += same.len();
                }
            }
            // A gap stands among words as a space would. Other markers part columns, as a tab does.
            ItemKind::Marker(marker) => {
                let is_gap = matches!(document.markers[marker].1.marker, Marker::Space(_));
                let between = before.last().min(rest.first()).filter(|_| is_gap);
                items.push(Item { level: between.unwrap_or(&base).number(), ..item });
            }
            _ => items.push(Item { level: rest[0].number(), ..item }),
        }
    }
    items.drain(whole);
    base.number()
}

/// The level of the paragraph, and of each of its bytes.
fn resolve(
    text: &str,
    paragraph: Range<usize>,
    direction: Option<Direction>,
    isolates: Isolates<'_>,
) -> (Level, Vec<Level>) {
    let base = direction.map(|direction| {
        if direction == Direction::LeftToRight { Level::ltr() } else { Level::rtl() }
    });
    let classes = CodePointMapData::<BidiClass>::new();
    let fenced = (!isolates.is_empty()).then(|| Fenced::new(text, paragraph.clone(), isolates));
    let own = &text[paragraph];
    let seen = fenced.as_ref().map_or(own, |fenced| &fenced.text);
    let info = ParagraphBidiInfo::new_with_data_source(&classes, seen, base);
    let mut levels = info.reordered_levels(0..seen.len());
    if let Some(fenced) = &fenced {
        levels = fenced.original_levels(&levels);
    }
    // At the end of a line the algorithm takes a flag's tag characters for white space.
    const TAG_LEAD_BYTE: u8 = 0xf3;
    for at in memchr::memchr_iter(TAG_LEAD_BYTE, own.as_bytes()) {
        if at > 0 && own[at..].starts_with(|c| ('\u{e0020}'..='\u{e007f}').contains(&c)) {
            let level = levels[at - 1];
            levels[at..at + 4].fill(level);
        }
    }
    (info.paragraph_level, levels)
}
