//! What stands in for the text that a rule matched, and how it is written.

use super::typed::{Tags, Typist};
use crate::{IMAGE_CHAR, Image, Style};

/// What a rule puts in the place of the text that it matched.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Replacement {
    image: Option<Image>,
    text: Option<String>,
    link: Option<String>,
    style: Option<Style>,
}

impl Replacement {
    /// The matched text as it is, until the other methods change that.
    pub fn new() -> Self {
        Self::default()
    }

    /// Shows an image in place of the matched text, which it still copies as.
    pub fn image(self, image: Image) -> Self {
        Self { image: Some(image), ..self }
    }

    /// Shows this literal text in place of the matched text, after the image if there is one.
    pub fn text(self, text: impl Into<String>) -> Self {
        Self { text: Some(text.into()), ..self }
    }

    /// Makes it a link to `target`: in the parser's link style, unless it has a style of its own
    /// or is only an image.
    pub fn link(self, target: impl Into<String>) -> Self {
        Self { link: Some(target.into()), ..self }
    }

    /// Gives it a style.
    pub fn style(self, style: Style) -> Self {
        Self { style: Some(style), ..self }
    }
}

impl From<Image> for Replacement {
    fn from(image: Image) -> Self {
        Self::new().image(image)
    }
}

impl Typist<'_> {
    /// Writes `text` from `written` through the last match that stands, and returns where that
    /// ends. Tags inside a match take effect after it.
    pub(super) fn write_replacements(
        &mut self,
        text: &str,
        mut written: usize,
        tags: &mut Tags<'_>,
    ) -> usize {
        for (range, replacement) in self.rules.patterns.matches(text) {
            if range.start < written || text[range.clone()].contains(IMAGE_CHAR) {
                continue;
            }
            self.write_literal(text, written..range.start, tags);
            written = range.start;
            if replacement.image.is_none() || self.images_left > 0 {
                written = range.end;
                self.replace(&text[range], &replacement);
            }
        }
        written
    }

    fn replace(&mut self, typed: &str, replacement: &Replacement) {
        let Replacement { image, text, link, style: own_style } = replacement;
        let text = text.as_deref().or(image.is_none().then_some(typed));
        let link = link.as_ref().filter(|_| self.tags.style().paint.link.is_none());
        let link_style = link.and(text).map(|_| &self.tags.context().parser.link_style);
        let mut style = self.tags.style().clone();
        if let Some(inner) = own_style.as_ref().or(link_style) {
            style.apply(inner);
        }
        if let Some(target) = link {
            style.apply(&self.builder.open_link(target));
        }
        let start = self.builder.len();
        if let Some(mut image) = image.clone() {
            image.alt.get_or_insert_with(|| if text.is_some() { "" } else { typed }.into());
            self.images_left -= 1;
            self.builder.push_image(image, &style);
        }
        if let Some(text) = text {
            self.builder.push_text(text, &style);
            self.builder.isolate_replacement_from(start);
        }
    }
}
