//! Turns tags' actions, and the text between them, into a document.
//!
//! A closer ends the latest open tag of its own kind, wherever that is in the stack. So each
//! property behaves as if it had a stack to itself, and crossed tags work.

use super::action::{Action, Context, Key, Reading, Refusal};
use super::{Parser, escapes};
use crate::{Document, DocumentBuilder, LinkId, SourceOffset, Style, WarningKind};
use smallvec::SmallVec;

pub(super) struct Writer<'a> {
    parser: &'a Parser,
    source: &'a str,
    /// The source before this is in the document already.
    written: usize,
    builder: DocumentBuilder,
    open: SmallVec<[OpenTag; 4]>,
    /// The links whose target is their text, which is known only at the end.
    bare_links: Vec<LinkId>,
    /// Every open tag's style, applied in order.
    style: Style,
}

struct OpenTag {
    key: Key,
    style: Style,
    is_paragraph: bool,
}

impl<'a> Writer<'a> {
    pub fn new(parser: &'a Parser, source: &'a str, reused: Document) -> Self {
        let builder = DocumentBuilder::reusing(reused);
        Self {
            parser,
            source,
            written: 0,
            builder,
            open: SmallVec::new(),
            bare_links: Vec::new(),
            style: Style::new(),
        }
    }

    /// Whether `offset` lies within a tag that was already read.
    pub fn has_passed(&self, offset: usize) -> bool {
        offset < self.written
    }

    pub fn context(&self) -> Context<'_> {
        Context { parser: self.parser, style: &self.style }
    }

    /// Acts on what was read at `start`. A refused tag is left to be written with the text.
    #[inline]
    pub fn tag(&mut self, start: usize, reading: Reading<'_>) {
        let limit = self.parser.limits.open_tags;
        match reading {
            Err(Refusal::NotATag) => {}
            Err(Refusal::BadValue { tag, expected }) => {
                self.warn(start, WarningKind::BadTagValue { tag: tag.into(), expected });
            }
            Ok((Action::Open(..) | Action::OpenParagraph(..) | Action::OpenLink { .. }, _))
                if self.open.len() >= limit =>
            {
                self.warn(start, WarningKind::TooManyOpenTags(limit));
            }
            Ok((action, len)) => {
                self.write_text(self.written, start);
                self.apply(start, action);
                self.written = start + len;
            }
        }
    }

    /// Acts on the tag at `start` if it is plainly Unity's closer for the latest open tag, as nearly
    /// half of all tags are. Returns whether it was.
    #[inline]
    pub fn close_latest(&mut self, start: usize) -> bool {
        let (Some(open), [b'<', b'/', rest @ ..]) =
            (self.open.last(), &self.source.as_bytes()[start..])
        else {
            return false;
        };
        let Some([b'>', later @ ..]) = rest.strip_prefix(open.key.as_bytes()) else { return false };
        self.skip(start..self.source.len() - later.len());
        self.close_at(self.open.len() - 1);
        true
    }

    /// Writes the text up to `range`, and leaves that part of the source out.
    pub fn skip(&mut self, range: std::ops::Range<usize>) {
        self.write_text(self.written, range.start);
        self.written = range.end;
    }

    /// For writing something that is not in the source, in the style of the open tags.
    pub fn builder_and_style(&mut self) -> (&mut DocumentBuilder, &Style) {
        (&mut self.builder, &self.style)
    }

    pub fn finish(mut self) -> Document {
        self.write_text(self.written, self.source.len());
        self.bare_links.iter().for_each(|&link| self.builder.target_own_text(link));
        self.builder.build()
    }

    #[inline]
    fn write_text(&mut self, mut start: usize, end: usize) {
        if self.parser.decodes_escapes {
            let (source, first) = (self.source, start);
            for at in
                memchr::memchr_iter(b'\\', &source.as_bytes()[first..end]).map(|at| first + at)
            {
                if let Some((c, len)) = escapes::decode(&source[at..end]).filter(|_| at >= start) {
                    self.write_from(start, &source[start..at]);
                    self.write_from(at, c.encode_utf8(&mut [0; 4]));
                    start = at + len;
                }
            }
        }
        self.write_from(start, &self.source[start..end]);
    }

    #[inline]
    fn write_from(&mut self, source_offset: usize, text: &str) {
        if !text.is_empty() {
            self.builder.map_source(SourceOffset(source_offset));
            self.builder.push_text(text, &self.style);
        }
    }

    #[inline]
    fn apply(&mut self, start: usize, action: Action<'_>) {
        match action {
            Action::Open(key, style) => self.push(OpenTag { key, style, is_paragraph: false }),
            Action::Replace(key, style) => {
                self.close(&key);
                self.push(OpenTag { key, style, is_paragraph: false });
            }
            Action::OpenParagraph(key, style) => {
                self.builder.end_line();
                self.push(OpenTag { key, style, is_paragraph: true });
            }
            Action::OpenLink { key, target, mut style } => {
                style.apply(&self.builder.open_link(&target));
                self.bare_links
                    .extend(style.paint.link.filter(|_| target.is_empty() && key == "url"));
                self.push(OpenTag { key, style, is_paragraph: false });
            }
            Action::Close(key) => {
                if !self.close(&key) {
                    self.warn(start, WarningKind::NothingToClose(key.into()));
                }
            }
            Action::Image { image, link } => {
                let linked = link.map(|target| {
                    let mut style = self.style.clone();
                    style.apply(&self.builder.open_link(target));
                    style
                });
                self.builder.map_source(SourceOffset(start));
                self.builder.push_image(image, linked.as_ref().unwrap_or(&self.style));
            }
            Action::Marker(marker) => self.builder.push_marker(marker, &self.style),
            Action::Cue(name) => drop(self.builder.action(name)),
            Action::Text(text) => self.write_from(start, &text),
            Action::Literal(within) => self.write_text(start + within.start, start + within.end),
        }
    }

    #[inline]
    fn push(&mut self, mut tag: OpenTag) {
        if tag.style.paint.looks.get().is_some_and(|looks| looks.fade.is_some()) {
            tag.style
                .paint
                .looks
                .edit()
                .fade
                .iter_mut()
                .for_each(|fade| fade.origin = self.builder.len());
        }
        self.style.apply(&tag.style);
        self.open.push(tag);
    }

    /// Returns whether a tag with this key was open.
    #[inline]
    fn close(&mut self, key: &Key) -> bool {
        let latest = self.open.iter().rposition(|open| open.key == *key);
        latest.inspect(|&latest| self.close_at(latest)).is_some()
    }

    #[inline]
    fn close_at(&mut self, index: usize) {
        if self.open[index].is_paragraph {
            self.builder.end_line();
        }
        self.open[index..].rotate_left(1);
        self.open.truncate(self.open.len() - 1);
        self.style = Style::new();
        self.open.iter().for_each(|open| self.style.apply(&open.style));
    }

    pub fn warn(&mut self, offset: usize, kind: WarningKind) {
        self.builder.warn(SourceOffset(offset), kind);
    }
}
