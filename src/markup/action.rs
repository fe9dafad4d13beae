//! What a tag means, in terms that every dialect shares.

use crate::{Image, Style};
use smol_str::SmolStr;

/// The effect of one tag. A `Key` pairs an opening tag with its closer.
pub(super) enum Action<'a> {
    Open(Key, Style),
    OpenLink { key: Key, target: &'a str, in_link_style: bool },
    Close(Key),
    Image { image: Image, link: Option<&'a str> },
    Text(&'a str),
}

pub(super) type Key = SmolStr;

/// A tag's action, and how many bytes of the source it stands for.
pub(super) type Reading<'a> = Result<(Action<'a>, usize), Refusal>;

/// Why something that starts like a tag stays visible.
pub(super) enum Refusal {
    /// It is prose, such as `<3`.
    NotATag,
    BadValue {
        tag: SmolStr,
        expected: Expected,
    },
}

/// The kind of value that was needed, to finish the sentence "the tag needs…".
pub(super) type Expected = &'static str;
