//! What a host lets player text do, beyond being text.

use smol_str::{SmolStr, StrExt};
use std::ops::RangeInclusive;

/// What may become an image, a link or a style in a [template's](super::Template) hole. To begin
/// with, nothing does.
///
/// ```
/// use quadtext::markup::{Rules, Template};
///
/// let template = Template::new("{text}").rules("text", Rules::new().allow_tags(["color"]));
/// let document = template.fill(&[("text", "<color=red><size=900>hey")])?;
/// assert_eq!(document.text(), "<size=900>hey");
/// # Ok::<(), quadtext::markup::FillError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Rules {
    /// In lower case.
    pub(super) tags: Vec<SmolStr>,
    pub(super) sizes: RangeInclusive<f32>,
    pub(super) max_images: usize,
    pub(super) max_line_breaks: usize,
    #[cfg(feature = "patterns")]
    pub(super) patterns: super::patterns::Patterns,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            tags: Vec::new(),
            sizes: 0.75..=1.5,
            max_images: 100,
            max_line_breaks: 0,
            #[cfg(feature = "patterns")]
            patterns: Default::default(),
        }
    }
}

impl Rules {
    /// Rules that leave text as it is.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lets players use the tags with these names, in the template's dialect, the host's own too.
    /// They end with the hole, and cannot close the template's. A tag that could move text or
    /// reach far from it stays text even if it is named here.
    pub fn allow_tags<'a>(mut self, names: impl IntoIterator<Item = &'a str>) -> Self {
        self.tags.extend(names.into_iter().map(StrExt::to_lowercase_smolstr));
        self
    }

    /// Bounds the sizes that allowed tags give, as multiples of the label's: 0.75 to 1.5 to begin
    /// with. A size in pixels counts as a multiple of 16.
    pub fn sizes(self, sizes: RangeInclusive<f32>) -> Self {
        Self { sizes, ..self }
    }

    /// Bounds the images in one hole, from rules and tags together: 100 to begin with. Further
    /// ones stay as typed.
    pub fn max_images(self, max_images: usize) -> Self {
        Self { max_images, ..self }
    }

    /// Keeps this many line breaks in one hole: none to begin with. Further ones become spaces.
    pub fn max_line_breaks(self, max_line_breaks: usize) -> Self {
        Self { max_line_breaks, ..self }
    }
}
