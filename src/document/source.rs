//! The way back from a document's text to the markup that it was parsed from.

use super::Document;
use crate::SourceOffset;

/// Where in the markup a stretch of text came from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Source {
    /// It was copied byte for byte from here on.
    CopiedFrom(usize),
    /// All of it stands for what starts here, such as a template's hole.
    MadeBy(usize),
}

impl Source {
    /// That of the text `bytes` further on.
    pub(super) fn after(self, bytes: usize) -> Self {
        match self {
            Self::CopiedFrom(start) => Self::CopiedFrom(start.saturating_add(bytes)),
            made => made,
        }
    }

    pub(super) fn offset(self) -> usize {
        let (Self::CopiedFrom(offset) | Self::MadeBy(offset)) = self;
        offset
    }
}

impl Document {
    /// Where the byte at `offset` in the plain text came from in the markup. All that fills a
    /// template's hole comes from that hole's opening brace.
    pub fn source_offset(&self, offset: usize) -> SourceOffset {
        SourceOffset(self.source_of(offset).offset())
    }

    pub(super) fn source_of(&self, offset: usize) -> Source {
        let known = self.sources.partition_point(|&(start, _)| start <= offset);
        let last = self.sources[..known].last();
        last.map_or(Source::CopiedFrom(offset), |&(start, source)| source.after(offset - start))
    }
}
