//! Trusted markup with holes. Its tags are found before any hole is filled, so nothing that goes
//! into one can open, close or break a tag.

use super::filler;
use super::holes::{self, Hole, Values};
use super::rules::Rules;
use crate::markup::Parser;
use crate::{Document, TextTooLong};
use smol_str::SmolStr;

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
    pub(super) parser: Parser,
    pub(super) source: String,
    pub(super) holes: Vec<Hole>,
    pub(super) rules: Vec<(SmolStr, Rules)>,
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
        let bytes = self.check(Values(values))?;
        *document = filler::fill(self, Values(values), std::mem::take(document));
        document.filled_bytes = Some(bytes);
        Ok(())
    }

    /// Returns the bytes of all that goes into the holes.
    fn check(&self, values: Values<'_>) -> Result<usize, FillError> {
        let names = self.holes.iter().filter_map(|hole| hole.name.as_ref());
        if let Some(name) = names.clone().find(|name| values.get(name).is_none()) {
            return Err(FillError::NoValue(name.to_string()));
        }
        let bytes = names.filter_map(|name| values.get(name)).map(str::len).sum();
        self.parser.limits.check_message(bytes)?;
        self.parser.limits.check_document(self.source.len())?;
        Ok(bytes)
    }
}
