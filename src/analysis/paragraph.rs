//! What can be settled only once a paragraph is whole: its direction, and its items' levels and
//! final scripts.

use super::chars::{Script, Traits};
use super::{Analysis, Item, Paragraph, bidi};
use crate::{Direction, Document, Style};

/// These end a line but, to the bidi algorithm, not its paragraph.
const LINE_SEPARATORS: [char; 2] = ['\u{b}', '\u{2028}'];

impl Analysis {
    /// Adds `paragraph`, whose items are the last and whose characters have `traits`. Returns the
    /// direction that is `carried` into the next.
    #[inline]
    pub(super) fn add_paragraph(
        &mut self,
        mut paragraph: Paragraph,
        traits: Traits,
        carried: Option<Direction>,
        document: &Document,
        style: &Style,
    ) -> Option<Direction> {
        let blocks = document.blocks_at(style, paragraph.text.start).into_iter().flatten();
        let direction = { blocks }.find_map(|block| block.direction).or(carried);
        let first = paragraph.items.start;
        let facts = bidi::Facts { direction, traits };
        paragraph.level =
            bidi::assign_levels(document, paragraph.text.clone(), facts, &mut self.items, first);
        paragraph.items.end = self.items.len();
        if traits.contains(Traits::COMPLEX_SCRIPT) {
            free_symbols(document.text(), &mut self.items[first..]);
        }
        self.lacks_glyphs |= traits.contains(Traits::IN_NO_FONT);
        self.has_fraction |= traits.contains(Traits::FRACTION_SLASH);
        self.has_soft_hyphen |= traits.contains(Traits::SOFT_HYPHEN);

        let Paragraph { text, level, .. } = self.paragraphs.push_mut(paragraph);
        let goes_on = text.end < document.text().len()
            && document.text()[text.clone()].ends_with(LINE_SEPARATORS)
            && (carried.is_some()
                || traits.intersects(Traits::LEFT_TO_RIGHT | Traits::RIGHT_TO_LEFT));
        goes_on.then_some(if *level == 0 { Direction::LeftToRight } else { Direction::RightToLeft })
    }
}

/// Takes a borrowed script away from left-to-right items of nothing but symbols. As Khmer, the parts
/// of an emoji would be separate syllables; as Hebrew, `->` would be shaped backwards.
#[inline(never)]
fn free_symbols(text: &str, items: &mut [Item]) {
    for item in items.iter_mut().filter(|item| item.level % 2 == 0) {
        if !item.script.is_shaped_by_lookups_alone()
            && text[item.text.clone()].chars().all(Script::is_common)
        {
            item.script = Script::COMMON;
        }
    }
}
