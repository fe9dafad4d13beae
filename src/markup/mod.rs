//! Tagged text in, a [`Document`] out.
//!
//! Parsing fails only on text past a limit. What is not a valid tag stays visible as typed, and
//! what looks like a mistake is listed in [`Document::warnings`].
//!
//! ```
//! let document = quadtext::markup::parse("I <3 <b>you</b>")?;
//! assert_eq!(document.text(), "I <3 you");
//! # Ok::<(), quadtext::TextTooLong>(())
//! ```

mod action;
mod bbcode;
mod color;
mod common;
mod escapes;
mod host;
mod ngui;
mod player;
mod stack;
mod tag;
mod unity;
mod value;
mod writer;

pub use color::parse_color;
pub use host::{HostTag, Meaning};
pub use player::{FillError, Rules, Template};
#[cfg(feature = "patterns")]
pub use player::{Found, PatternError, Replacement};

use crate::{Color, Document, Limits, Style, TextTooLong};
use host::Definitions;
use writer::Writer;

/// Reads Unity's tags with the default [`Parser`].
pub fn parse(source: &str) -> Result<Document, TextTooLong> {
    Parser::new().parse(source)
}

/// Whose tags a [`Parser`] reads. `docs/tags.md` lists them all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Dialect {
    /// UGUI, TextMeshPro and the inline-image plug-ins: `<b>`.
    #[default]
    Unity,
    /// NGUI: `[b]`, `[ff0000]`.
    Ngui,
    /// Godot's `RichTextLabel`: `[b]`, `[color=red]`.
    BbCode,
}

/// Reads markup, with the host's choices.
#[derive(Clone, Debug)]
pub struct Parser {
    dialect: Dialect,
    decodes_escapes: bool,
    link_style: Style,
    host: Definitions,
    limits: Limits,
}

impl Default for Parser {
    fn default() -> Self {
        Self {
            dialect: Dialect::default(),
            decodes_escapes: false,
            link_style: Style::new().color(Color::rgb(0x5c, 0xad, 0xff)).underline(None),
            host: Definitions::default(),
            limits: Limits::default(),
        }
    }
}

impl Parser {
    /// A parser for Unity's tags, with light blue, underlined links.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets whose tags to read.
    pub fn dialect(mut self, dialect: Dialect) -> Self {
        self.dialect = dialect;
        self
    }

    /// Decodes `\n`, `\r`, `\t`, `\v`, `\\`, `\uXXXX` and `\UXXXXXXXX` between tags, as
    /// TextMeshPro does. What they give is always text.
    pub fn decode_escapes(mut self) -> Self {
        self.decodes_escapes = true;
        self
    }

    /// Sets the look of `<a href>` links, and of Godot's `[url]`.
    pub fn link_style(mut self, style: Style) -> Self {
        self.link_style = style;
        self
    }

    /// Gives a style a name, for `<style=name>` and `<gradient=name>`. Letter case is ignored.
    pub fn style(mut self, name: &str, style: Style) -> Self {
        self.host.add_style(name, style);
        self
    }

    /// Defines a tag of the host's own, in any dialect, or replaces one. Where `meaning` returns
    /// `None`, the tag shows as text, with a warning.
    ///
    /// ```
    /// use quadtext::Style;
    /// use quadtext::markup::{Meaning, Parser};
    ///
    /// let parser = Parser::new().tag("keyword", |tag| {
    ///     Some(Meaning::Link(format!("glossary:{}", tag.value()?), Style::new().bold()))
    /// });
    /// let document = parser.parse("<keyword=frenzy>Frenzy</keyword>")?;
    /// assert_eq!(document.links()[0].target(), "glossary:frenzy");
    /// # Ok::<(), quadtext::TextTooLong>(())
    /// ```
    pub fn tag(
        mut self,
        name: &str,
        meaning: impl Fn(HostTag<'_>) -> Option<Meaning> + Send + Sync + 'static,
    ) -> Self {
        self.host.add_tag(name, meaning);
        self
    }

    /// Sets the limits on length and open tags.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// Reads `source` into a new document.
    pub fn parse(&self, source: &str) -> Result<Document, TextTooLong> {
        let mut document = Document::default();
        self.parse_into(source, &mut document)?;
        Ok(document)
    }

    /// Reads `source` over `document`, keeping its buffers. An error leaves it as it was.
    pub fn parse_into(&self, source: &str, document: &mut Document) -> Result<(), TextTooLong> {
        self.limits.check_document(source.len())?;
        let mut writer = Writer::new(self, source, std::mem::take(document));
        for start in self.brackets(source) {
            if !writer.has_passed(start) && !writer.close_latest(start) {
                let mut reading = self.read_tag(&source[start..], writer.context());
                writer.forgive(start, &source[start..], &mut reading);
                writer.tag(start, reading);
            }
        }
        *document = writer.finish();
        Ok(())
    }

    /// Every offset at which a tag could start.
    #[inline]
    fn brackets<'a>(&self, source: &'a str) -> memchr::Memchr<'a> {
        let open = if self.dialect == Dialect::Unity { b'<' } else { b'[' };
        memchr::memchr_iter(open, source.as_bytes())
    }

    /// Reads the tag at the start of `source`.
    #[inline]
    fn read_tag<'a>(&self, source: &'a str, context: action::Context<'_>) -> action::Reading<'a> {
        self.host.read(source).unwrap_or_else(|| match self.dialect {
            Dialect::Unity => unity::read(source, context),
            Dialect::Ngui => ngui::read(source, context),
            Dialect::BbCode => bbcode::read(source, context),
        })
    }
}
