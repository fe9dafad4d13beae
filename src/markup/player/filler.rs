//! Walks a template once, writing its own text and tags, and each hole's text as it comes to it.

use super::holes::{Hole, Values};
use super::{Template, scan, typed};
use crate::document::{ImageSource, Source};
use crate::markup::action::{Action, Reading, Refusal};
use crate::markup::tag::Tag;
use crate::markup::writer::Writer;
use crate::{Document, Style, WarningKind};

/// Writes over `reused`, keeping its buffers. Every hole must have a value.
pub(super) fn fill(template: &Template, values: Values<'_>, reused: Document) -> Document {
    let Template { parser, source, holes, .. } = template;
    let mut filler =
        Filler { template, values, holes, writer: Writer::new(parser, source, reused) };
    for start in parser.brackets(source) {
        filler.tag(start);
    }
    filler.holes_before(source.len());
    filler.writer.finish()
}

struct Filler<'a> {
    template: &'a Template,
    values: Values<'a>,
    /// Those that are yet to be filled.
    holes: &'a [Hole],
    writer: Writer<'a>,
}

impl Filler<'_> {
    fn tag(&mut self, start: usize) {
        if self.writer.has_passed(start) {
            return;
        }
        self.holes_before(start);
        let (parser, source) = (&self.template.parser, &self.template.source[start..]);
        let has_hole = |tag: &Tag<'_>| {
            self.holes.first().is_some_and(|hole| hole.range.start < start + tag.len)
        };
        match scan(parser, source) {
            Some(tag) if has_hole(&tag) => self.tag_with_holes(start, tag),
            tag => {
                let mut reading = parser.read_tag(source, self.writer.context());
                self.writer.forgive(start, source, &mut reading);
                let reading = self.fill_content(reading, tag.map_or(usize::MAX, |tag| tag.len));
                self.apply(start, reading);
            }
        }
    }

    /// Reads a copy of the tag in which its holes are filled.
    fn tag_with_holes(&mut self, start: usize, mut tag: Tag<'_>) {
        let (parser, source) = (&self.template.parser, &self.template.source[start..]);
        if !matches!(tag.name.as_str(), "a" | "link" | "url") {
            tag.drop_closing_slash();
        }
        let filled = self.values.fill_tag(&tag, source);
        let len = filled.len();
        // Some tags take in the text after them, up to their closer.
        let after = source[tag.len..].split_inclusive([']', '>']).next();
        let filled = filled + after.unwrap_or_default();
        let mut reading = parser.read_tag(&filled, self.writer.context());
        if matches!(reading, Err(Refusal::NotATag)) {
            self.writer.forgive(start, &filled, &mut reading);
        }
        let reading = self.fill_content(reading, len);
        let reading = self.keep_paired(start, reading, len);
        self.apply(start, reading.map(|(action, read)| (action, read.max(len) - len + tag.len)));
    }

    /// A tag whose hole spoils it neither shows nor leaves its closer to end another tag.
    fn keep_paired<'s>(&mut self, start: usize, reading: Reading<'s>, len: usize) -> Reading<'s> {
        let Err(Refusal::BadValue { tag, expected }) = reading else { return reading };
        self.writer.warn(start, WarningKind::BadHoleValue { tag: tag.to_string(), expected });
        Ok((Action::Open(tag, Style::new()), len))
    }

    /// `[img]{name}[/img]` has its value after the `tag_len` bytes of its tag. Any other image's
    /// name may be a hole's text already, in which braces mean nothing.
    fn fill_content<'s>(&self, mut reading: Reading<'s>, tag_len: usize) -> Reading<'s> {
        if let Ok((Action::Image { image, .. }, len)) = &mut reading
            && *len > tag_len
            && let ImageSource::Name(name) = &mut image.source
        {
            *name = self.values.fill(name).into();
        }
        reading
    }

    fn apply(&mut self, start: usize, reading: Reading<'_>) {
        match reading {
            Ok((Action::Literal(within), len)) => {
                self.writer.skip(start..start + within.start);
                self.holes_before(start + within.end);
                self.writer.skip(start + within.end..start + len);
            }
            reading => self.writer.tag(start, reading),
        }
    }

    /// Fills the holes in the text up to `end`. Those in tags are behind the writer by then.
    fn holes_before(&mut self, end: usize) {
        let Template { parser, rules, .. } = self.template;
        while let [Hole { range, name }, later @ ..] = self.holes
            && range.start < end
        {
            self.holes = later;
            match name {
                _ if self.writer.has_passed(range.start) => {}
                None => self.writer.skip(range.start + 1..range.end),
                Some(name) => {
                    self.writer.skip(range.clone());
                    let rules =
                        rules.iter().find(|(known, _)| known == name).map(|(_, rules)| rules);
                    let (builder, style) = self.writer.builder_and_style();
                    builder.map_source(Source::MadeBy(range.start));
                    typed::write(
                        self.values.get(name).unwrap_or_default(),
                        rules,
                        parser,
                        style,
                        builder,
                    );
                }
            }
        }
    }
}
