//! The parts of a document that answer to a pointer.

use smol_str::SmolStr;
use std::ops::Range;

/// The position of a link among its document's [links](super::Document::links).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LinkId(pub(crate) u32);

impl LinkId {
    /// The index into [`Document::links`](super::Document::links).
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A stretch of text and images that answers to a pointer.
#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    pub(super) id: LinkId,
    pub(super) target: SmolStr,
    pub(super) range: Range<usize>,
}

impl Link {
    /// Tells this link from others in the document with the same target.
    pub fn id(&self) -> LinkId {
        self.id
    }

    /// What the link points to. The library never opens it.
    pub fn target(&self) -> &str {
        &self.target
    }

    /// The bytes of the document's text that the link covers.
    pub fn range(&self) -> Range<usize> {
        self.range.clone()
    }
}
