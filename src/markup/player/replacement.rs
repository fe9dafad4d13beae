//! What stands in for the text that a rule matched, and how it is written.

use super::typed::Typist;
use crate::{Image, Style};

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
    pub(super) fn write_literal(&mut self, text: &str) {
        let mut written = 0;
        for (range, replacement) in self.rules.patterns.matches(text) {
            if range.start >= written && (replacement.image.is_none() || self.images_left > 0) {
                self.builder.push_text(&text[written..range.start], self.tags.style());
                written = range.end;
                self.replace(&text[range], &replacement);
            }
        }
        self.builder.push_text(&text[written..], self.tags.style());
    }

    fn replace(&mut self, typed: &str, replacement: &Replacement) {
        let Replacement { image, text, link, style: own_style } = replacement;
        let text = text.as_deref().or(image.is_none().then_some(typed));
        let link = link.as_ref().filter(|_| self.may_link());
        let link_style = link.and(text).map(|_| &self.parser.link_style);
        let mut style = self.tags.style().clone();
        if let Some(inner) = own_style.as_ref().or(link_style) {
            style.apply(inner);
        }
        if let Some(target) = link {
            style.apply(&self.builder.open_link(target));
        }
        if let Some(mut image) = image.clone() {
            image.alt.get_or_insert_with(|| if text.is_some() { "" } else { typed }.into());
            self.images_left -= 1;
            self.builder.push_image(image, &style);
        }
        self.builder.push_text(text.unwrap_or_default(), &style);
    }
}
