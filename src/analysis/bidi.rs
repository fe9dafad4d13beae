//! Bidi levels for a paragraph's items. Text that runs one way only, as most does, skips the
//! algorithm.

use super::chars::Traits;
use super::isolates::{self, Fenced};
use super::{Item, ItemKind};
use crate::Direction;
use icu_properties::CodePointMapData;
use icu_properties::props::BidiClass;
use std::ops::Range;
use unicode_bidi::{Level, ParagraphBidiInfo};

#[derive(Clone, Copy)]
pub(super) struct Facts<'a> {
    /// As the style sets it.
    pub direction: Option<Direction>,
    /// Those of all the paragraph's characters.
    pub traits: Traits,
    /// Those of the whole document.
    pub isolates: &'a [Range<usize>],
}

/// Sets the levels of `items[first..]`, which cover `paragraph`, splitting items where the level
/// changes. Returns the paragraph's own level.
#[inline]
pub(super) fn assign_levels(
    text: &str,
    paragraph: Range<usize>,
    Facts { direction, traits, isolates }: Facts<'_>,
    items: &mut Vec<Item>,
    first: usize,
) -> u8 {
    if !traits.intersects(Traits::RIGHT_TO_LEFT | Traits::CHANGES_LEVEL)
        && direction != Some(Direction::RightToLeft)
    {
        return 0;
    }
    let isolates = isolates::within(isolates, &paragraph);
    if isolates.is_empty()
        && !traits.intersects(Traits::LEFT_TO_RIGHT | Traits::CHANGES_LEVEL)
        && direction != Some(Direction::LeftToRight)
    {
        items[first..].iter_mut().for_each(|item| item.level = 1);
        1
    } else {
        split_by_level(text, paragraph, direction, isolates, items, first)
    }
}

fn split_by_level(
    text: &str,
    paragraph: Range<usize>,
    direction: Option<Direction>,
    isolates: &[Range<usize>],
    items: &mut Vec<Item>,
    first: usize,
) -> u8 {
    let base = direction.map(|direction| {
        if direction == Direction::LeftToRight { Level::ltr() } else { Level::rtl() }
    });
    let classes = CodePointMapData::<BidiClass>::new();
    let fenced = (!isolates.is_empty()).then(|| Fenced::new(text, paragraph.clone(), isolates));
    let text = fenced.as_ref().map_or(&text[paragraph.clone()], |fenced| &fenced.text);
    let info = ParagraphBidiInfo::new_with_data_source(&classes, text, base);
    let mut levels = info.reordered_levels(0..text.len());
    if let Some(fenced) = &fenced {
        levels = fenced.original_levels(&levels);
    }

    let whole = first..items.len();
    for index in whole.clone() {
        let item = items[index].clone();
        if item.text.is_empty() {
            // Like a tab, a marker parts the columns on either side of it.
            items.push(Item { level: info.paragraph_level.number(), ..item });
            continue;
        }
        let levels = &levels[item.text.start - paragraph.start..item.text.end - paragraph.start];
        if !matches!(item.kind, ItemKind::Text(_)) {
            items.push(Item { level: levels[0].number(), ..item });
            continue;
        }
        let mut start = item.text.start;
        for same in levels.chunk_by(|a, b| a == b) {
            items.push(Item { text: start..start + same.len(), level: same[0].number(), ..item });
            start += same.len();
        }
    }
    items.drain(whole);
    info.paragraph_level.number()
}
