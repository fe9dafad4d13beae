//! A document as text alone, for the clipboard and for screen readers.

use super::{Document, IMAGE_CHAR, Image, ImageSource, Link};
use std::ops::Range;

/// What a document says, with words in the place of each image.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct PlainText {
    /// The text.
    pub text: String,
    /// The document's links that cover something, with their ranges in this text.
    pub links: Vec<Link>,
}

impl Document {
    /// The text in `range` as it should be copied: an image is its [`alt`](Image::alt), and any
    /// other named sprite is `:name:`. A character that the range cuts is left out.
    pub fn copy_text(&self, range: Range<usize>) -> String {
        let is_boundary = |&offset: &usize| self.text.is_char_boundary(offset);
        let mut inside = (range.start..=range.end.min(self.text.len())).filter(is_boundary);
        let Some(start) = inside.next() else { return String::new() };
        let mut copy = String::new();
        self.copy_into(start..inside.next_back().unwrap_or(start), &mut copy);
        copy
    }

    /// All the text as [`copy_text`](Self::copy_text) gives it, and where the links are in that.
    pub fn plain_text(&self) -> PlainText {
        let mut links = self.links.clone();
        links.retain(|link| !link.range.is_empty());
        let mut ends: Vec<_> = links
            .iter_mut()
            .flat_map(|link| [&mut link.range.start, &mut link.range.end])
            .collect();
        ends.sort_unstable();
        let (mut text, mut copied) = (String::new(), 0);
        for end in ends {
            self.copy_into(copied..*end, &mut text);
            copied = std::mem::replace(end, text.len());
        }
        self.copy_into(copied..self.text.len(), &mut text);
        PlainText { text, links }
    }

    fn copy_into(&self, range: Range<usize>, copy: &mut String) {
        let first = self.images.partition_point(|&(offset, _)| offset < range.start);
        let mut images = self.images[first..].iter();
        for (index, piece) in self.text[range].split(IMAGE_CHAR).enumerate() {
            if index > 0
                && let Some((_, image)) = images.next()
            {
                write_words_for(image, copy);
            }
            copy.push_str(piece);
        }
    }
}

fn write_words_for(image: &Image, copy: &mut String) {
    if let Some(alt) = &image.alt {
        return copy.push_str(alt);
    }
    let name = match &image.source {
        ImageSource::Name(name) => Some(name),
        ImageSource::Names(names) => names.first(),
        _ => None,
    };
    copy.extend(name.into_iter().flat_map(|name| [":", name, ":"]));
}
