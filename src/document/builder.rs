//! Writes a document from left to right. Markup readers use the same builder as the host.

use super::{Document, IMAGE_CHAR, Image, Link, LinkId, Style};
use crate::{SourceOffset, Warning, WarningKind};

/// Builds a [`Document`] in code.
///
/// ```
/// use quadtext::{Document, Image, Style};
///
/// let document = Document::builder()
///     .text("You found ")
///     .link("item:42", |link| link.styled(&Style::new().bold(), |bold| bold.text("[Iron Sword]")))
///     .image(Image::sprite("sword"))
///     .build();
/// assert_eq!(document.text(), "You found [Iron Sword]\u{fffc}");
/// ```
#[derive(Debug, Default)]
pub struct DocumentBuilder {
    document: Document,
    style: Style,
}

impl DocumentBuilder {
    /// Appends literal text. A U+FFFC in it is no image, and becomes U+FFFD.
    pub fn text(&mut self, text: &str) -> &mut Self {
        let style = std::mem::take(&mut self.style);
        self.push_text(text, &style);
        self.style = style;
        self
    }

    /// Appends an image.
    pub fn image(&mut self, image: Image) -> &mut Self {
        self.push_image(image, &self.style.clone());
        self
    }

    /// Applies `style` to whatever `content` appends.
    pub fn styled(
        &mut self,
        style: &Style,
        content: impl FnOnce(&mut Self) -> &mut Self,
    ) -> &mut Self {
        let outer = self.style.clone();
        self.style.apply(style);
        content(self);
        self.style = outer;
        self
    }

    /// Makes whatever `content` appends a link to `target`, with no look of its own.
    pub fn link(
        &mut self,
        target: &str,
        content: impl FnOnce(&mut Self) -> &mut Self,
    ) -> &mut Self {
        let style = self.open_link(target);
        self.styled(&style, content)
    }

    /// Takes the document, and leaves the builder empty.
    pub fn build(&mut self) -> Document {
        std::mem::take(&mut self.document)
    }

    /// A builder that writes over `document`, keeping its buffers.
    pub(crate) fn reusing(mut document: Document) -> Self {
        document.clear();
        Self { document, style: Style::new() }
    }

    /// Adds a link that starts here, and returns the style that puts content into it.
    pub(crate) fn open_link(&mut self, target: &str) -> Style {
        let Document { text, links, .. } = &mut self.document;
        let id = LinkId(links.len() as u32);
        links.push(Link { id, target: target.into(), range: text.len()..text.len() });
        let mut style = Style::new();
        style.paint.link = Some(id);
        style
    }

    pub(crate) fn push_text(&mut self, text: &str, style: &Style) {
        if !text.is_empty() {
            self.append(style, |document| document.push_literal(text));
        }
    }

    pub(crate) fn push_image(&mut self, image: Image, style: &Style) {
        self.append(style, |document| {
            document.images.push((document.text.len(), image));
            document.text.push(IMAGE_CHAR);
        });
    }

    fn append(&mut self, style: &Style, write: impl FnOnce(&mut Document)) {
        let document = &mut self.document;
        let start = document.text.len();
        document.fonts.set_from(start, &style.font);
        document.blocks.set_from(start, &style.block);
        document.paints.set_from(start, &style.paint);
        write(document);
        if let Some(link) = style.paint.link {
            document.links[link.index()].range.end = document.text.len();
        }
    }

    /// Records that what is appended next comes from `source`.
    pub(crate) fn map_source(&mut self, source: SourceOffset) {
        self.document.sources.push((self.document.text.len(), source));
    }

    pub(crate) fn warn(&mut self, offset: SourceOffset, kind: WarningKind) {
        self.document.warnings.push(Warning { offset, kind });
    }
}
