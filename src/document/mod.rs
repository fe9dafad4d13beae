//! What to lay out: plain text with U+FFFC for each image, styles over it, and tables of images
//! and links. A document knows nothing of tag syntax or fonts.

mod builder;
mod case;
mod effects;
mod image;
mod link;
mod marker;
mod packed;
mod plain;
mod properties;
mod source;
mod spans;
mod style;
mod units;

pub use builder::DocumentBuilder;
pub(crate) use effects::Fade;
pub use effects::{Effect, Pulse, Rainbow, Shake, Tornado, Wave};
pub use image::{Image, ImageAlign};
pub(crate) use image::{ImageSize, ImageSource};
pub use link::{Link, LinkId};
pub(crate) use marker::StyledMarker;
pub use marker::{Marker, Rule};
pub(crate) use packed::{Packed, Packer};
pub use plain::PlainText;
pub(crate) use properties::{Block, BlockStyle, FontStyle, Group, Looks, Paint, Typography};
pub(crate) use source::Source;
pub(crate) use spans::{SpanIndex, Spans};
pub use style::Style;
pub use units::{Align, Case, Direction, Length, Size};
pub(crate) use units::{Distance, Tier, Words, bounded, primary_language};

use crate::{Warning, WarningKind};
use smol_str::SmolStr;
use std::ops::Range;

/// The character that stands for an image in a document's text.
pub const IMAGE_CHAR: char = '\u{fffc}';

/// Whether a line must end after `c`.
pub(crate) fn is_newline(c: char) -> bool {
    matches!(c, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// Styled text with images and links.
///
/// Make one from a string, which is always taken literally; from tags, with
/// [`markup::parse`](crate::markup::parse); or piece by piece, with [`Document::builder`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Document {
    pub(crate) text: String,
    pub(crate) fonts: Spans<FontStyle>,
    pub(crate) paints: Spans<Paint>,
    pub(crate) blocks: Spans<BlockStyle>,
    /// Each image with the offset of its [`IMAGE_CHAR`], in text order.
    pub(crate) images: Vec<(usize, Image)>,
    /// Each marker with the offset that it stands before, in text order.
    pub(crate) markers: Vec<(usize, StyledMarker)>,
    /// Names for a reveal to report, each with the offset that it stands before.
    pub(crate) actions: Vec<(usize, SmolStr)>,
    pub(crate) links: Vec<Link>,
    /// The stretches of player text, in order. Each is a bidi isolate, with no character to say so.
    pub(crate) isolates: Vec<Range<usize>>,
    /// What rules put into player text, in order. Each is an isolate within one of the others.
    pub(crate) replacements: Vec<Range<usize>>,
    /// Each i or I that a change of case made without knowing the language.
    pub(crate) recased: Vec<usize>,
    /// The bytes of the values that a template was filled with, if it was.
    pub(crate) filled_bytes: Option<usize>,
    /// Text offsets, each with where the text from there on came from.
    pub(crate) sources: Vec<(usize, Source)>,
    pub(crate) warnings: Vec<Warning>,
}

impl Document {
    /// Starts an empty document.
    pub fn builder() -> DocumentBuilder {
        DocumentBuilder::default()
    }

    /// The plain text, with [`IMAGE_CHAR`] for each image and nowhere else.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The links, in the order in which they open.
    pub fn links(&self) -> &[Link] {
        &self.links
    }

    /// What was wrong with the markup that this document was parsed from.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// Its bytes of text, and its entries that need none. Memory grows in step with this.
    #[inline]
    pub(crate) fn size(&self) -> usize {
        self.text.len()
            + self.markers.len()
            + self.actions.len()
            + self.links.len()
            + self.warnings.len()
    }

    /// The length that [`Limits::message_bytes`](crate::Limits::message_bytes) bounds. A template's
    /// own words do not count, so a log takes whatever a template with the same limit gave.
    pub(crate) fn message_bytes(&self) -> usize {
        self.filled_bytes.unwrap_or(self.text.len())
    }

    /// Replaces the content with literal `text`, keeping the buffers.
    pub fn set_text(&mut self, text: &str) {
        self.clear();
        self.push_literal(text);
    }

    /// Becomes equal to `other`, keeping the buffers, as a derived `clone_from` would not.
    pub(crate) fn copy_from(&mut self, other: &Self) {
        let Self {
            text,
            fonts,
            paints,
            blocks,
            images,
            markers,
            actions,
            links,
            isolates,
            replacements,
            recased,
            filled_bytes,
            sources,
            warnings,
        } = other;
        self.text.clone_from(text);
        self.fonts.copy_from(fonts);
        self.paints.copy_from(paints);
        self.blocks.copy_from(blocks);
        self.images.clone_from(images);
        self.markers.clone_from(markers);
        self.actions.clone_from(actions);
        self.links.clone_from(links);
        self.isolates.clone_from(isolates);
        self.replacements.clone_from(replacements);
        self.recased.clone_from(recased);
        self.filled_bytes = *filled_bytes;
        self.sources.clone_from(sources);
        self.warnings.clone_from(warnings);
    }

    pub(crate) fn clear(&mut self) {
        self.text.clear();
        self.fonts.clear();
        self.paints.clear();
        self.blocks.clear();
        self.images.clear();
        self.markers.clear();
        self.actions.clear();
        self.links.clear();
        self.isolates.clear();
        self.replacements.clear();
        self.recased.clear();
        self.filled_bytes = None;
        self.sources.clear();
        self.warnings.clear();
    }

    /// Replaces every offset into the text, after the text has changed its length.
    fn move_offsets(&mut self, moved: impl Fn(usize) -> usize) {
        let Self {
            text: _,
            fonts,
            paints,
            blocks,
            images,
            markers,
            actions,
            links,
            isolates,
            replacements,
            recased,
            filled_bytes: _,
            sources,
            warnings: _,
        } = self;
        for paint in paints.values_mut().filter(|paint| paint.looks.get().is_some()) {
            paint.looks.edit().fade.iter_mut().for_each(|fade| fade.origin = moved(fade.origin));
        }
        let ranges =
            links.iter_mut().map(|link| &mut link.range).chain(isolates).chain(replacements);
        let offsets = (fonts.offsets_mut().chain(paints.offsets_mut()).chain(blocks.offsets_mut()))
            .chain(images.iter_mut().map(|(offset, _)| offset))
            .chain(markers.iter_mut().map(|(offset, _)| offset))
            .chain(actions.iter_mut().map(|(offset, _)| offset))
            .chain(sources.iter_mut().map(|(offset, _)| offset))
            .chain(ranges.flat_map(|Range { start, end }| [start, end]))
            .chain(recased);
        offsets.for_each(|offset| *offset = moved(*offset));
    }

    fn push_literal(&mut self, text: &str) {
        if may_hold_image_char(text.as_bytes()) {
            self.text.push_str(&text.replace(IMAGE_CHAR, "\u{fffd}"));
        } else {
            self.text.push_str(text);
        }
    }

    /// Whether [`set_text`](Self::set_text) with `text` would change nothing.
    pub(crate) fn is_literal(&self, text: &str) -> bool {
        self.text == text
            && self.fonts.is_empty()
            && self.paints.is_empty()
            && self.blocks.is_empty()
            && self.images.is_empty()
            && self.markers.is_empty()
            && self.actions.is_empty()
            && self.links.is_empty()
            && self.isolates.is_empty()
            && self.sources.is_empty()
            && self.warnings.is_empty()
    }

    /// Whether `other` differs in nothing but paint and links, and so has the same glyphs.
    pub(crate) fn shapes_like(&self, other: &Self) -> bool {
        self.text == other.text
            && self.fonts == other.fonts
            && self.blocks == other.blocks
            && self.images == other.images
            && self.markers == other.markers
            && self.isolates == other.isolates
            && self.replacements == other.replacements
    }

    /// The line properties at `offset`, and those of the label's `style` that they fall back on.
    #[inline]
    pub(crate) fn blocks_at<'a>(
        &'a self,
        style: &'a Style,
        offset: usize,
    ) -> [Option<&'a Block>; 2] {
        [self.blocks.at(offset).and_then(BlockStyle::get), style.block.get()]
    }

    /// Whether a marker, or the edge of an isolate, stands at `offset`.
    pub(crate) fn is_parted_at(&self, offset: usize) -> bool {
        let isolate =
            self.isolates.get(self.isolates.partition_point(|isolate| isolate.end < offset));
        isolate.is_some_and(|isolate| isolate.start == offset || isolate.end == offset)
            || self.markers.binary_search_by_key(&offset, |&(at, _)| at).is_ok()
    }

    /// A warning about the text at `offset`.
    pub(crate) fn warning(&self, offset: usize, kind: WarningKind) -> Warning {
        Warning { offset: self.source_offset(offset), kind }
    }
}

/// Looks for the first two bytes of [`IMAGE_CHAR`]. On a short message, blocks with no early exit
/// are much quicker than a library's search.
#[inline]
fn may_hold_image_char(text: &[u8]) -> bool {
    const BLOCK: usize = 17;
    let is_in = |part: &[u8]| {
        part.windows(2).fold(false, |found, pair| found | ((pair[0] == 0xef) & (pair[1] == 0xbf)))
    };
    let Some(last) = text.last_chunk::<BLOCK>() else { return is_in(text) };
    let blocks = text.array_windows::<BLOCK>().step_by(BLOCK - 1);
    blocks.fold(is_in(last), |found, block| found | is_in(block))
}

impl From<&str> for Document {
    fn from(text: &str) -> Self {
        let mut document = Self::default();
        document.push_literal(text);
        document
    }
}

impl From<String> for Document {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}
