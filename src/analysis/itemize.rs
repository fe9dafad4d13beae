//! One pass over the characters that cuts them into items and paragraphs.
//!
//! Most characters continue the open item, which one table look-up shows. Only the others are
//! looked at as part of a grapheme.

use super::chars::{Script, Traits};
use super::fallback::{Chain, CharInfo};
use super::{Analysis, FontSpan, Item, ItemKind, Paragraph, graphemes};
use crate::document::is_newline;
use crate::{Direction, Document, IMAGE_CHAR, Style, WarningKind};
use std::ops::Range;

pub(super) struct Itemizer<'a> {
    document: &'a Document,
    style: &'a Style,
    max_marks: usize,
    analysis: &'a mut Analysis,
    /// The text before this is in items already. It is always a grapheme boundary.
    position: usize,
    next_marker: usize,
    paragraph_start: usize,
    paragraph_first_item: usize,
    /// Those of all the paragraph's characters so far.
    paragraph_traits: Traits,
    /// The last script in the paragraph that was not common.
    script: Script,
    /// That of the line before, if it ended without ending its paragraph.
    carried_direction: Option<Direction>,
}

impl<'a> Itemizer<'a> {
    pub fn new(
        document: &'a Document,
        style: &'a Style,
        max_marks: usize,
        analysis: &'a mut Analysis,
    ) -> Self {
        Self {
            document,
            style,
            max_marks,
            analysis,
            position: 0,
            next_marker: 0,
            paragraph_start: 0,
            paragraph_first_item: 0,
            paragraph_traits: Traits::empty(),
            script: Script::COMMON,
            carried_direction: None,
        }
    }

    pub fn position(&self) -> usize {
        self.position
    }

    pub fn warn(&mut self, offset: usize, kind: WarningKind) {
        self.analysis.warnings.push(self.document.warning(offset, kind));
    }

    #[inline]
    pub fn start_span(&mut self, span: FontSpan) -> &mut FontSpan {
        self.analysis.spans.push_mut(span)
    }

    /// Itemises the text up to the end of the span that was started last.
    #[inline]
    pub fn add_span(&mut self, chain: &mut Chain) {
        let &FontSpan { end, size, .. } = &self.analysis.spans[self.analysis.spans.len() - 1];
        let (text, mut chain) = (self.document.text(), Some(chain).filter(|_| size > 0.0));
        let is_in_span = |&&(offset, _): &&(usize, _)| offset < end || end == text.len();
        while let Some(&(offset, _)) =
            self.document.markers.get(self.next_marker).filter(is_in_span)
        {
            let offset = graphemes::ceiling(&text[..end], self.position, offset.max(self.position));
            self.add_text(&text[..offset], chain.as_deref_mut());
            self.push(ItemKind::Marker(self.next_marker), offset);
            self.next_marker += 1;
        }
        self.add_text(&text[..end], chain);
    }

    /// Itemises up to the end of `text`, which is hidden if it has no `chain`.
    #[inline]
    fn add_text(&mut self, text: &str, chain: Option<&mut Chain>) {
        let Some(chain) = chain else { return self.push(ItemKind::Hidden, text.len()) };

        while let Some(first) = text[self.position..].chars().next() {
            if first.is_ascii() && chain.primary_has_ascii && self.add_ascii(text) {
                continue;
            }
            let info = chain.info(first);
            if info.traits.intersects(Traits::NEEDS_CARE | Traits::JOINS) {
                self.add_grapheme(text, chain);
            } else {
                self.add_stretch(text, info, chain);
            }
        }
    }

    pub fn finish(mut self) {
        self.end_paragraph();
    }

    /// Takes the printable ASCII that comes next, as most English is, if there is a letter in it.
    /// Returns whether it did.
    fn add_ascii(&mut self, text: &str) -> bool {
        if self.script != Script::COMMON && self.script != Script::LATIN {
            return false;
        }
        let rest = &text.as_bytes()[self.position..];
        let is_printable = |byte: &u8| (b' '..=b'~').contains(byte);
        // A fold has no early exit, so it compiles to vector instructions.
        let blocks = rest
            .as_chunks::<16>()
            .0
            .iter()
            .take_while(|block| block.iter().fold(true, |all, byte| all & is_printable(byte)));
        let mut len = blocks.count() * 16;
        len += rest[len..].iter().take_while(|byte| is_printable(byte)).count();
        // What follows may be a mark on the last one.
        let ascii = &rest[..len.saturating_sub(usize::from(len < rest.len()))];
        let has_letter = ascii.iter().any(u8::is_ascii_alphabetic);
        if has_letter {
            self.meet_script(Script::LATIN);
            self.paragraph_traits |= Traits::LEFT_TO_RIGHT;
            self.push(ItemKind::Text(0), self.position + ascii.len());
        }
        has_letter
    }

    /// Takes as many graphemes as share the face and script of the `first` character.
    fn add_stretch(&mut self, text: &str, first: CharInfo, chain: &mut Chain) {
        let start = self.position;
        self.meet_script(first.script);
        let (mut chars, mut marks) = (text[start..].chars(), 0);
        let stop = loop {
            let (script, max_marks) = (self.script, self.max_marks);
            let mut traits = Traits::empty();
            let stranger = loop {
                let Some(c) = chars.next() else { break None };
                let info = chain.known(c);
                marks = if info.traits.contains(Traits::MARK) { marks + 1 } else { 0 };
                let has_script = (info.script == script) | (info.script == Script::COMMON);
                if !info.continues(first.face) || !has_script || marks > max_marks {
                    break Some(c);
                }
                traits |= info.traits;
            };
            self.paragraph_traits |= traits;
            let Some(c) = stranger else { break None };
            let is_new = chain.known(c).traits.is_empty();
            let (info, rest) =
                (chain.info(c), &text[text.len() - chars.as_str().len() - c.len_utf8()..]);
            if is_new {
                (chars, marks) =
                    (rest.chars(), marks_at_end(&text[start..text.len() - rest.len()], chain));
            } else if script == Script::COMMON && info.continues(first.face) && marks <= max_marks {
                self.meet_script(info.script);
                self.paragraph_traits |= info.traits;
            } else {
                break Some((text.len() - rest.len(), info.traits));
            }
        };
        match stop {
            None => self.push(ItemKind::Text(first.face), text.len()),
            Some((end, next)) if !next.contains(Traits::JOINS) => {
                self.push(ItemKind::Text(first.face), end)
            }
            Some((inside, _)) => {
                self.push(ItemKind::Text(first.face), graphemes::floor(text, start, inside));
                self.add_grapheme(text, chain);
            }
        }
    }

    #[inline(never)]
    fn add_grapheme(&mut self, text: &str, chain: &mut Chain) {
        let start = self.position;
        let Some(first) = text[start..].chars().next() else { return };
        if let Some(kind) = special_kind(first) {
            let len = if text[start..].starts_with("\r\n") { 2 } else { first.len_utf8() };
            self.push(kind, start + len);
            if kind == ItemKind::Newline {
                self.end_paragraph();
            }
            return;
        }
        let end = graphemes::next(text, start);
        // A character that prefixes the next one must not swallow an image.
        let end = text[start..end].find(IMAGE_CHAR).map_or(end, |image| start + image);
        let shown = self.within_mark_limit(text, start..end, chain);
        self.meet_script(chain.info(first).script);
        let face = chain.face_for(&text[start..shown]).unwrap_or_else(|| match self.open_item() {
            Some(&mut Item { kind: ItemKind::Text(face), .. }) => face,
            _ => 0,
        });
        self.push(ItemKind::Text(face), shown);
        if shown < end {
            self.warn(shown, WarningKind::TooManyMarks(self.max_marks));
            self.push(ItemKind::Hidden, end);
        }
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

    /// The common characters that open a paragraph take the first script after them.
    fn meet_script(&mut self, script: Script) {
        if script == Script::COMMON {
            return;
        }
        if self.script == Script::COMMON {
            self.analysis.items[self.paragraph_first_item..]
                .iter_mut()
                .for_each(|item| item.script = script);
        }
        self.script = script;
    }

    /// The last item, if it is in this paragraph and span.
    fn open_item(&mut self) -> Option<&mut Item> {
        let span = self.analysis.spans.len() - 1;
        self.analysis.items[self.paragraph_first_item..].last_mut().filter(|item| item.span == span)
    }

    #[inline(always)]
    fn push(&mut self, kind: ItemKind, end: usize) {
        let (text, script, span) = (self.position..end, self.script, self.analysis.spans.len() - 1);
        self.position = end;
        match self.open_item() {
            _ if text.is_empty() && !matches!(kind, ItemKind::Marker(_)) => {}
            Some(open)
                if matches!(kind, ItemKind::Text(_))
                    && open.kind == kind
                    && open.script == script =>
            {
                open.text.end = end;
            }
            _ => self.analysis.items.push(Item { text, kind, span, script, level: 0 }),
        }
    }

    fn end_paragraph(&mut self) {
        let (text, traits) = (self.paragraph_start..self.position, self.paragraph_traits);
        let items = self.paragraph_first_item..self.analysis.items.len();
        self.carried_direction = self.analysis.add_paragraph(
            Paragraph { text, items, level: 0 },
            traits,
            self.carried_direction,
            self.document,
            self.style,
        );
        self.paragraph_start = self.position;
        self.paragraph_first_item = self.analysis.items.len();
        self.paragraph_traits = Traits::empty();
        self.script = Script::COMMON;
    }
}

fn marks_at_end(text: &str, chain: &Chain) -> usize {
    text.chars().rev().take_while(|&c| chain.known(c).traits.contains(Traits::MARK)).count()
}

/// The kind of item that `c` makes by itself, if it is not text.
fn special_kind(c: char) -> Option<ItemKind> {
    match c {
        IMAGE_CHAR => Some(ItemKind::Image),
        '\t' => Some(ItemKind::Tab),
        _ if is_newline(c) => Some(ItemKind::Newline),
        _ => c.is_control().then_some(ItemKind::Hidden),
    }
}
