//! One pass over the characters that cuts them into items and paragraphs.
//!
//! Most characters continue the open item, which one table look-up shows. Only the others are
//! looked at as part of a grapheme.

mod grapheme;

use super::chars::{Script, Traits};
use super::fallback::{Chain, CharInfo};
use super::{Analysis, FontSpan, Item, ItemKind, Paragraph, graphemes, punctuation};
use crate::document::is_newline;
use crate::{Direction, Document, Style, WarningKind};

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

    pub fn note_letter_spacing(&mut self) {
        self.analysis.has_letter_spacing = true;
    }

    #[inline]
    pub fn start_span(&mut self, span: FontSpan) -> &mut FontSpan {
        self.analysis.spans.push_mut(span)
    }

    /// Itemises the text up to the end of the span that was started last.
    #[inline]
    pub fn add_span(&mut self, chains: &mut [Chain], chain: usize) {
        let span = &self.analysis.spans[self.analysis.spans.len() - 1];
        let (text, end, chain) = (self.document.text(), span.end, span.is_shown().then_some(chain));
        let is_in_span = |&&(offset, _): &&(usize, _)| offset < end || end == text.len();
        while let Some(&(offset, _)) =
            self.document.markers.get(self.next_marker).filter(is_in_span)
        {
            let offset = graphemes::ceiling(&text[..end], self.position, offset.max(self.position));
            self.add_text(&text[..offset], chains, chain);
            self.push(ItemKind::Marker(self.next_marker), offset);
            self.next_marker += 1;
        }
        self.add_text(&text[..end], chains, chain);
    }

    /// Itemises up to the end of `text`, which is hidden if it has no `chain`.
    #[inline]
    fn add_text(&mut self, text: &str, chains: &mut [Chain], chain: Option<usize>) {
        let Some(index) = chain else { return self.add_hidden(text, chains) };
        while let Some(first) = text[self.position..].chars().next() {
            let chain = &mut chains[index];
            if first.is_ascii() && chain.primary_has_ascii && self.add_ascii(text) {
                continue;
            }
            let info = chain.info(first);
            if !info.traits.intersects(Traits::NEEDS_CARE | Traits::JOINS) {
                self.add_stretch(text, info, chain);
            } else if is_newline(first) {
                self.add_newline(text, first, chains);
            } else {
                self.add_grapheme(text, chain);
            }
        }
    }

    pub fn finish(mut self, chains: &mut [Chain]) {
        self.end_paragraph(chains);
    }

    /// Hidden text takes no room, but its line breaks still count.
    #[cold]
    fn add_hidden(&mut self, text: &str, chains: &mut [Chain]) {
        let start = self.position;
        for (at, newline) in text[start..].char_indices().filter(|&(_, c)| is_newline(c)) {
            if start + at >= self.position {
                self.push(ItemKind::Hidden, start + at);
                self.add_newline(text, newline, chains);
            }
        }
        self.push(ItemKind::Hidden, text.len());
    }

    #[inline(never)]
    fn add_newline(&mut self, text: &str, newline: char, chains: &mut [Chain]) {
        let len = if text[self.position..].starts_with("\r\n") { 2 } else { newline.len_utf8() };
        self.push(ItemKind::Newline, self.position + len);
        // Its own size gives a height only to a line that has nothing else.
        if let [.., before, newline] = &mut self.analysis.items[self.paragraph_first_item..] {
            newline.span = before.span;
        }
        self.end_paragraph(chains);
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

    fn end_paragraph(&mut self, chains: &mut [Chain]) {
        let (text, traits) = (self.paragraph_start..self.position, self.paragraph_traits);
        if traits.contains(Traits::SHARED_PUNCTUATION)
            && (traits.contains(Traits::EAST_ASIAN) || self.script == Script::COMMON)
        {
            let (Analysis { items, spans, .. }, first) =
                (&mut *self.analysis, self.paragraph_first_item);
            punctuation::follow_neighbours(self.document.text(), items, first, spans, chains);
        }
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
