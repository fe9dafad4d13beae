//! Trusted markup with holes. Its tags are found before any hole is filled, so nothing that goes
//! into one can open, close or break a tag.

use super::holes::{self, Values};
use super::rules::Rules;
use super::typed;
use crate::document::ImageSource;
use crate::markup::Parser;
use crate::markup::action::{Action, Reading, Refusal};
use crate::markup::tag::Tag;
use crate::markup::writer::Writer;
use crate::{Document, SourceOffset, Style, TextTooLong, WarningKind};
use smol_str::SmolStr;
use std::ops::Range;

/// Markup with named holes for text that is not trusted, such as a player's name or message.
///
/// ```
/// use quadtext::markup::Template;
///
/// let template = Template::new("<link=player:{id}><color=#8cf>{name}</color></link>: {text}");
/// let document = template.fill(&[("id", "7"), ("name", "<b>"), ("text", "<size=9999>hey")])?;
/// assert_eq!(document.text(), "<b>: <size=9999>hey");
/// assert_eq!(document.links()[0].target(), "player:7");
/// # Ok::<(), quadtext::markup::FillError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Template {
    parser: Parser,
    source: String,
    holes: Vec<Hole>,
    rules: Vec<(SmolStr, Rules)>,
}

#[derive(Clone, Debug)]
struct Hole {
    range: Range<usize>,
    /// `None` for a doubled brace.
    name: Option<SmolStr>,
}

/// Why a template was not filled.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FillError {
    /// The values together are over [`Limits::message_bytes`](crate::Limits::message_bytes), or
    /// the template is over the limit for a document.
    #[error(transparent)]
    TooLong(#[from] TextTooLong),
    /// The hole with this name was given no value.
    #[error("the template's hole {{{0}}} was given no value")]
    NoValue(String),
}

impl Parser {
    /// A template in this parser's dialect, with its styles, tags and limits.
    pub fn template(&self, source: &str) -> Template {
        let holes =
            holes::find(source).map(|(range, name)| Hole { range, name: name.map(Into::into) });
        Template {
            parser: self.clone(),
            source: source.into(),
            holes: holes.collect(),
            rules: Vec::new(),
        }
    }
}

impl Template {
    /// A template in Unity's tags. `{name}` is a hole, in text or in a tag's value, and `{{` and
    /// `}}` are braces.
    pub fn new(source: &str) -> Self {
        Parser::new().template(source)
    }

    /// Applies `rules` to the hole called `name`. Without any, a hole shows exactly what it is given.
    pub fn rules(mut self, name: &str, rules: Rules) -> Self {
        self.rules.retain(|(other, _)| other != name);
        self.rules.push((name.into(), rules));
        self
    }

    /// Makes a document from the text for each hole, by name. Values with no hole are ignored.
    pub fn fill(&self, values: &[(&str, &str)]) -> Result<Document, FillError> {
        let mut document = Document::default();
        self.fill_into(values, &mut document)?;
        Ok(document)
    }

    /// Like [`fill`](Self::fill), over `document`, keeping its buffers. An error leaves it as it was.
    pub fn fill_into(
        &self,
        values: &[(&str, &str)],
        document: &mut Document,
    ) -> Result<(), FillError> {
        self.check(Values(values))?;
        let mut filler = Filler {
            template: self,
            values: Values(values),
            holes: &self.holes,
            writer: Writer::new(&self.parser, &self.source, std::mem::take(document)),
        };
        for start in self.parser.brackets(&self.source) {
            filler.tag(start);
        }
        filler.holes_before(self.source.len());
        *document = filler.writer.finish();
        Ok(())
    }

    fn check(&self, values: Values<'_>) -> Result<(), FillError> {
        let names = self.holes.iter().filter_map(|hole| hole.name.as_ref());
        if let Some(name) = names.clone().find(|name| values.get(name).is_none()) {
            return Err(FillError::NoValue(name.to_string()));
        }
        let bytes = names.filter_map(|name| values.get(name)).map(str::len).sum();
        self.parser.limits.check_message(bytes)?;
        Ok(self.parser.limits.check_document(self.source.len())?)
    }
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
        let spaced: &[&str] = if source.starts_with('[') { &["url", "hint", "sp"] } else { &[] };
        if let Some(mut tag) = Tag::scan_with_spaces(source, spaced).filter(has_hole) {
            if !matches!(tag.name.as_str(), "a" | "link" | "url") {
                tag.drop_closing_slash();
            }
            let filled = self.values.fill_tag(&tag, source);
            let len = filled.len();
            // Some tags take in the text after them, up to their closer.
            let after = source[tag.len..].split_inclusive([']', '>']).next();
            let filled = filled + after.unwrap_or_default();
            let reading = parser.read_tag(&filled, self.writer.context());
            let reading = self.keep_paired(start, reading, len);
            return self.apply(start, reading.map(|(action, read)| (action, read - len + tag.len)));
        }
        self.apply(
            start,
            parser
                .read_tag(source, self.writer.context())
                .map(|(action, len)| (self.fill_content(action), len)),
        );
    }

    /// A tag whose hole spoils it neither shows nor leaves its closer to end another tag.
    fn keep_paired<'s>(&mut self, start: usize, reading: Reading<'s>, len: usize) -> Reading<'s> {
        let Err(Refusal::BadValue { tag, expected }) = reading else { return reading };
        self.writer.warn(start, WarningKind::BadHoleValue { tag: tag.to_string(), expected });
        Ok((Action::Open(tag, Style::new()), len))
    }

    /// `[url]{address}[/url]` and `[img]{name}[/img]` have their value between the tags.
    fn fill_content<'s>(&self, mut action: Action<'s>) -> Action<'s> {
        match &mut action {
            Action::OpenLink { target, .. } if target.contains('{') => {
                *target = self.values.fill(target).into()
            }
            Action::Image { image, .. } => {
                if let ImageSource::Name(name) = &mut image.source
                    && name.contains('{')
                {
                    *name = self.values.fill(name).into();
                }
            }
            _ => {}
        }
        action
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
                    builder.map_source(SourceOffset(range.start));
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
