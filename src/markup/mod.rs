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
mod color;
mod tag;
mod unity;
mod value;
mod writer;

pub use color::parse_color;

use crate::{Color, Document, Limits, Style, TextTooLong};
use writer::Writer;

/// Reads Unity's tags with the default [`Parser`].
pub fn parse(source: &str) -> Result<Document, TextTooLong> {
    Parser::new().parse(source)
}

/// Reads markup, with the host's choices.
#[derive(Clone, Debug)]
pub struct Parser {
    link_style: Style,
    limits: Limits,
}

impl Default for Parser {
    fn default() -> Self {
        let link_style = Style::new().color(Color::rgb(0x5c, 0xad, 0xff)).underline(None);
        Self { link_style, limits: Limits::default() }
    }
}

impl Parser {
    /// A parser for Unity's tags, with light blue, underlined links.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the look of `<a href>` links.
    pub fn link_style(mut self, style: Style) -> Self {
        self.link_style = style;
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
        for start in memchr::memchr_iter(b'<', source.as_bytes()) {
            if !writer.has_passed(start) {
                writer.tag(start, unity::read(&source[start..]));
            }
        }
        *document = writer.finish();
        Ok(())
    }
}
