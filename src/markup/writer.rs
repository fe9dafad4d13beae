//! Turns tags' actions, and the text between them, into a document.
//!
//! A closer ends the latest open tag of its own kind, wherever that is in the stack. So each
//! property behaves as if it had a stack to itself, and crossed tags work.

use super::Parser;
use super::action::{Action, Key, Reading, Refusal};
use crate::{Document, DocumentBuilder, SourceOffset, Style, WarningKind};

pub(super) struct Writer<'a> {
    parser: &'a Parser,
    source: &'a str,
    /// The source before this is in the document already.
    written: usize,
    builder: DocumentBuilder,
    open: Vec<(Key, Style)>,
    /// Every open tag's style, applied in order.
    style: Style,
}

impl<'a> Writer<'a> {
    pub fn new(parser: &'a Parser, source: &'a str, reused: Document) -> Self {
        let builder = DocumentBuilder::reusing(reused);
        Self { parser, source, written: 0, builder, open: Vec::new(), style: Style::new() }
    }

    /// Whether `offset` lies within a tag that was already read.
    pub fn has_passed(&self, offset: usize) -> bool {
        offset < self.written
    }

    /// Acts on what was read at `start`. A refused tag is left to be written with the text.
    pub fn tag(&mut self, start: usize, reading: Reading<'_>) {
        let limit = self.parser.limits.open_tags;
        match reading {
            Err(Refusal::NotATag) => {}
            Err(Refusal::BadValue { tag, expected }) => {
                self.warn(start, WarningKind::BadTagValue { tag: tag.into(), expected });
            }
            Ok((Action::Open(..) | Action::OpenLink { .. }, _)) if self.open.len() >= limit => {
                self.warn(start, WarningKind::TooManyOpenTags(limit));
            }
            Ok((action, len)) => {
                self.write_text_until(start);
                self.apply(start, action);
                self.written = start + len;
            }
        }
    }

    pub fn finish(mut self) -> Document {
        self.write_text_until(self.source.len());
        self.builder.build()
    }

    fn write_text_until(&mut self, end: usize) {
        if self.written < end {
            self.builder.map_source(SourceOffset(self.written));
            self.builder.push_text(&self.source[self.written..end], &self.style);
        }
    }

    fn apply(&mut self, start: usize, action: Action<'_>) {
        match action {
            Action::Open(key, style) => self.push(key, style),
            Action::OpenLink { key, target, in_link_style } => {
                let mut style = self.builder.open_link(target);
                if in_link_style {
                    style.apply(&self.parser.link_style);
                }
                self.push(key, style);
            }
            Action::Close(key) => self.close(start, &key),
            Action::Image { image, link } => {
                let linked = link.map(|target| {
                    let mut style = self.style.clone();
                    style.apply(&self.builder.open_link(target));
                    style
                });
                self.builder.map_source(SourceOffset(start));
                self.builder.push_image(image, linked.as_ref().unwrap_or(&self.style));
            }
            Action::Text(text) => {
                // Text that is borrowed from the source, as `noparse` gives, maps to where it lies.
                let within = text.as_ptr().addr().wrapping_sub(self.source.as_ptr().addr());
                self.builder.map_source(SourceOffset(if within < self.source.len() {
                    within
                } else {
                    start
                }));
                self.builder.push_text(text, &self.style);
            }
        }
    }

    fn push(&mut self, key: Key, style: Style) {
        self.style.apply(&style);
        self.open.push((key, style));
    }

    fn close(&mut self, start: usize, key: &Key) {
        let Some(latest) = self.open.iter().rposition(|(open, _)| open == key) else {
            return self.warn(start, WarningKind::NothingToClose(key.to_string()));
        };
        self.open.remove(latest);
        self.style = Style::new();
        for (_, style) in &self.open {
            self.style.apply(style);
        }
    }

    fn warn(&mut self, offset: usize, kind: WarningKind) {
        self.builder.warn(SourceOffset(offset), kind);
    }
}
