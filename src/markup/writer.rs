//! Turns tags' actions, and the text between them, into a document.

use super::action::{Action, Context, Reading, Refusal};
use super::stack::TagStack;
use super::{Dialect, Parser, bbcode, escapes};
use crate::document::Source;
use crate::{Document, DocumentBuilder, SourceOffset, Style, WarningKind};

pub(super) struct Writer<'a> {
    parser: &'a Parser,
    source: &'a str,
    /// The source before this is in the document already.
    written: usize,
    builder: DocumentBuilder,
    tags: TagStack<'a>,
}

impl<'a> Writer<'a> {
    pub fn new(parser: &'a Parser, source: &'a str, reused: Document) -> Self {
        let builder = DocumentBuilder::reusing(reused);
        Self { parser, source, written: 0, builder, tags: TagStack::new(parser, Style::new()) }
    }

    /// Whether `offset` lies within a tag that was already read.
    pub fn has_passed(&self, offset: usize) -> bool {
        offset < self.written
    }

    pub fn context(&self) -> Context<'_> {
        self.tags.context()
    }

    /// Acts on what was read at `start`. A refused tag is left to be written with the text.
    #[inline(always)]
    pub fn tag(&mut self, start: usize, reading: Reading<'_>) {
        match reading {
            Err(Refusal::NotATag) => {}
            Err(Refusal::BadValue { tag, expected }) => {
                self.warn(start, WarningKind::BadTagValue { tag: tag.into(), expected });
            }
            Ok((action, _)) if !self.tags.has_room_for(&action) => {
                self.warn(start, WarningKind::TooManyOpenTags(self.parser.limits.open_tags));
            }
            Ok((action, len)) => {
                self.write_text(self.written, start);
                self.apply(start, action);
                self.written = start + len;
            }
        }
    }

    /// Gives the tag at `start` a second reading if its dialect forgives mistakes, with a warning.
    /// `tag` is the source from there on, or a copy of it.
    #[inline]
    pub fn forgive<'t>(&mut self, start: usize, tag: &'t str, reading: &mut Reading<'t>) {
        let Err(refusal) = reading else { return };
        if self.parser.dialect != Dialect::BbCode || self.parser.host.read(tag).is_some() {
            return;
        }
        let Some((name, action, len)) = bbcode::mistakes::read(tag, self.context()) else {
            return;
        };
        let expected = match *refusal {
            Refusal::BadValue { expected, .. } => expected,
            Refusal::NotATag => "only its own options, each as name=value",
        };
        self.warn(start, WarningKind::IgnoredTagValue { tag: name.into(), expected });
        *reading = Ok((action, len));
    }

    /// Acts on the tag at `start` if it is plainly Unity's closer for the latest open tag, as nearly
    /// half of all tags are. Returns whether it was.
    #[inline]
    pub fn close_latest(&mut self, start: usize) -> bool {
        let (Some(key), [b'<', b'/', rest @ ..]) =
            (self.tags.latest(), &self.source.as_bytes()[start..])
        else {
            return false;
        };
        let Some([b'>', later @ ..]) = rest.strip_prefix(key.as_bytes()) else { return false };
        self.skip(start..self.source.len() - later.len());
        self.tags.close_latest(&mut self.builder);
        true
    }

    /// Writes the text up to `range`, and leaves that part of the source out.
    pub fn skip(&mut self, range: std::ops::Range<usize>) {
        self.write_text(self.written, range.start);
        self.written = range.end;
    }

    /// For writing something that is not in the source, in the style of the open tags.
    pub fn builder_and_style(&mut self) -> (&mut DocumentBuilder, &Style) {
        (&mut self.builder, self.tags.style())
    }

    pub fn finish(mut self) -> Document {
        self.write_text(self.written, self.source.len());
        self.tags.finish(&mut self.builder);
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
            self.builder.map_source(Source::CopiedFrom(source_offset));
            self.builder.push_text(text, self.tags.style());
        }
    }

    #[inline]
    fn apply(&mut self, start: usize, action: Action<'_>) {
        match action {
            Action::Close(key) if !self.tags.can_close(&key) => {
                self.warn(start, WarningKind::NothingToClose(key.into()))
            }
            Action::Image { image, link } => {
                let linked = link.map(|target| {
                    let mut style = self.tags.style().clone();
                    style.apply(&self.builder.open_link(target));
                    style
                });
                self.builder.map_source(Source::MadeBy(start));
                self.builder.push_image(image, linked.as_ref().unwrap_or(self.tags.style()));
            }
            Action::Marker(marker) => self.builder.push_marker(marker, self.tags.style()),
            Action::Cue(name) => drop(self.builder.action(name)),
            Action::Text(text) => self.write_from(start, &text),
            Action::Literal(within) => self.write_text(start + within.start, start + within.end),
            other => self.tags.apply(other, &mut self.builder),
        }
    }

    pub fn warn(&mut self, offset: usize, kind: WarningKind) {
        self.builder.warn(SourceOffset(offset), kind);
    }
}
