//! The itemiser's slow path: one grapheme that has marks, joiners or a character that is not text.

use super::Itemizer;
use crate::analysis::chars::Traits;
use crate::analysis::fallback::{Chain, Coverage};
use crate::analysis::{Item, ItemKind, graphemes};
use crate::{IMAGE_CHAR, WarningKind};
use std::ops::Range;

impl Itemizer<'_> {
    #[inline(never)]
    pub(super) fn add_grapheme(&mut self, text: &str, chain: &mut Chain) {
        let start = self.position;
        let Some(first) = text[start..].chars().next() else { return };
        if let Some(kind) = special_kind(first) {
            return self.push(kind, start + first.len_utf8());
        }
        let end = graphemes::next(text, start);
        // A character that prefixes the next one must not swallow an image.
        let end = text[start..end].find(IMAGE_CHAR).map_or(end, |image| start + image);
        let shown = self.within_mark_limit(text, start..end, chain);
        self.meet_script(chain.info(first).script);
        let face = match chain.face_for(&text[start..shown]) {
            Coverage::Whole(face) => face,
            Coverage::Base(face) => self.add_parts(&text[..shown], face, chain),
            Coverage::Invisible => match self.open_item() {
                Some(&mut Item { kind: ItemKind::Text(face), .. }) => face,
                _ => 0,
            },
        };
        self.push(ItemKind::Text(face), shown);
        if shown < end {
            self.warn(shown, WarningKind::TooManyMarks(self.max_marks));
            self.push(ItemKind::Hidden, end);
        }
    }

    /// Cuts the grapheme that ends `text` wherever a character needs another face than the one
    /// before it, starting from `face`. Returns the face of the last part, which is left to add.
    #[cold]
    fn add_parts(&mut self, text: &str, mut face: u16, chain: &mut Chain) -> u16 {
        let start = self.position;
        for (at, c) in text[start..].char_indices() {
            let info = chain.info(c);
            let stays = info.traits.intersects(Traits::INVISIBLE | Traits::IN_NO_FONT);
            if !stays && !chain.face(face).font.has_char(c) {
                self.push(ItemKind::Text(face), start + at);
                self.meet_script(info.script);
                face = info.face;
            }
        }
        face
    }

    /// Where the first mark past the limit starts, or else the end of the grapheme.
    fn within_mark_limit(
        &mut self,
        text: &str,
        grapheme: Range<usize>,
        chain: &mut Chain,
    ) -> usize {
        let (mut marks, mut shown) = (0, grapheme.end);
        for (offset, c) in text[grapheme.clone()].char_indices() {
            let traits = chain.info(c).traits;
            self.paragraph_traits |= traits;
            marks = if traits.contains(Traits::MARK) { marks + 1 } else { 0 };
            if marks > self.max_marks {
                shown = shown.min(grapheme.start + offset);
            }
        }
        shown
    }
}

/// The kind of item that `c` makes by itself, if it is neither text nor a line break.
fn special_kind(c: char) -> Option<ItemKind> {
    match c {
        IMAGE_CHAR => Some(ItemKind::Image),
        '\t' => Some(ItemKind::Tab),
        _ => c.is_control().then_some(ItemKind::Hidden),
    }
}
