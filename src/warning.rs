//! Faults in the input that still leave something to draw.

use crate::TextTooLong;
use std::fmt;

/// A position in the markup that a document was parsed from, in UTF-8 bytes.
///
/// Positions in a document's plain text are bare `usize`s, so the two cannot be mixed up.
/// For literal text they are the same number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SourceOffset(pub usize);

/// Something wrong with the input, and where.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Warning {
    /// Where the cause begins.
    pub offset: SourceOffset,
    /// What is wrong.
    pub kind: WarningKind,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.kind.fmt(f)
    }
}

/// What a [`Warning`] is about. Messages quote the input with its control characters escaped.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum WarningKind {
    /// A known tag has a value that it cannot take, and shows as text.
    #[error("the tag {tag:?} needs {expected}, so it shows as text")]
    BadTagValue {
        /// The tag's name.
        tag: String,
        /// What it takes.
        expected: &'static str,
    },
    /// A tag in Godot's BBCode has a mistake. As in Godot, it does not show, and the rest of it counts.
    #[error("the tag {tag:?} needs {expected}, so that part of it is ignored")]
    IgnoredTagValue {
        /// The tag's name.
        tag: String,
        /// What it takes.
        expected: &'static str,
    },
    /// A template's hole gave a tag a value that it cannot take. The tag has no effect.
    #[error("the tag {tag:?} needs {expected}, which its hole did not give, so it is left out")]
    BadHoleValue {
        /// The tag's name.
        tag: String,
        /// What it takes.
        expected: &'static str,
    },
    /// A closing tag, named here, has no opening one and was dropped.
    #[error("the closing tag {0:?} has nothing to close")]
    NothingToClose(String),
    /// [`Limits::open_tags`](crate::Limits::open_tags) was reached.
    #[error("more than {0} tags are open, so this one shows as text")]
    TooManyOpenTags(usize),
    /// No sheet has this sprite. Its box stays empty.
    #[error("no sprite is named {0:?}")]
    UnknownSprite(String),
    /// No loaded font has this family name. The primary font stands in.
    #[error("no font family is named {0:?}")]
    UnknownFamily(String),
    /// No font has this character. It shows as a box.
    #[error("no font has U+{code:04X} {0:?}", code = u32::from(*.0))]
    MissingGlyph(char),
    /// There is no font at all, so nothing was laid out.
    #[error("no font is loaded")]
    NoFonts,
    /// [`Limits::marks_per_base`](crate::Limits::marks_per_base) was reached.
    #[error("more than {0} marks stand on one base; the rest are not drawn")]
    TooManyMarks(usize),
    /// A length was past its limit, and the limit was used.
    #[error("the {what} is clamped to the limit of {limit} px")]
    Clamped {
        /// Which length.
        what: &'static str,
        /// The limit, in pixels.
        limit: f32,
    },
    /// A length, named here, was zero, negative or not finite. What it applies to is not drawn.
    #[error("the {0} is not a positive, finite number")]
    BadLength(&'static str),
    /// The text was too long, so nothing was laid out.
    #[error(transparent)]
    TextTooLong(TextTooLong),
    /// [`Limits::runs`](crate::Limits::runs) was passed, so nothing was laid out.
    #[error("the text has more than the limit of {0} lines or runs")]
    TooManyRuns(usize),
    /// [`Limits::label_quads`](crate::Limits::label_quads) was reached.
    #[error("the text from here on is past the limit of {0} quads, and needs a viewport to show")]
    TooManyQuads(usize),
    /// One frame needed more glyph pages than the atlas's budget, in bytes, allows.
    #[error("the glyphs of one frame exceed the atlas budget of {0} bytes")]
    AtlasOverBudget(usize),
}
