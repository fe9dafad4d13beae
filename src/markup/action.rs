//! What a tag means, in terms that every dialect shares.

use super::Parser;
use super::stack::TagStack;
use super::tag::Tag;
use crate::{Image, Marker, Style};
use smol_str::SmolStr;
use std::borrow::Cow;

/// The effect of one tag. A `Key` pairs an opening tag with its closer.
#[derive(Clone)]
pub(super) enum Action<'a> {
    Open(Key, Style),
    /// Joins an open tag with the same key, for properties that an engine keeps no stack of. One
    /// closer ends both.
    Replace(Key, Style),
    /// Starts a line, as its closer will too.
    OpenParagraph(Key, Style),
    OpenLink {
        key: Key,
        target: Cow<'a, str>,
        style: Style,
    },
    Close(Key),
    Image {
        image: Image,
        link: Option<&'a str>,
    },
    Marker(Marker),
    /// A name for a reveal to report.
    Cue(&'a str),
    Text(Cow<'a, str>),
    /// This part of the source, counted from the start of the tag, as text.
    Literal(std::ops::Range<usize>),
}

pub(super) type Key = SmolStr;

/// A tag's action, and how many bytes of the source it stands for.
pub(super) type Reading<'a> = Result<(Action<'a>, usize), Refusal>;

/// The attributes that a tag may have, and what reads it.
pub(super) type Definition =
    (&'static [&'static str], for<'a> fn(&mut Tag<'a>, Context<'_>) -> Outcome<'a>);

pub(super) type Outcome<'a> = Result<Action<'a>, Expected>;

/// What a tag's meaning can depend on.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub parser: &'a Parser,
    /// That of the text before the tag.
    pub style: &'a Style,
    pub tags: &'a TagStack<'a>,
}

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

/// Reads a scanned tag by its definition.
#[inline]
pub(super) fn interpret<'a>(
    mut tag: Tag<'a>,
    definition: Option<Definition>,
    context: Context<'_>,
) -> Reading<'a> {
    let (attributes, read) = definition.ok_or(Refusal::NotATag)?;
    if !tag.has_only(if tag.is_closer { &[] } else { attributes }) {
        return Err(Refusal::NotATag);
    }
    if tag.is_closer {
        return Ok((Action::Close(tag.name), tag.len));
    }
    match read(&mut tag, context) {
        Ok(action) => Ok((action, tag.len)),
        Err(expected) => Err(Refusal::BadValue { tag: tag.name, expected }),
    }
}

pub(super) fn open<'a>(tag: &Tag<'a>, style: Style) -> Outcome<'a> {
    Ok(Action::Open(tag.name.clone(), style))
}

/// Makes a tag that opens [replace](Action::Replace) any other of its kind.
pub(super) fn without_nesting(reading: Reading<'_>) -> Reading<'_> {
    match reading? {
        (Action::Open(key, style), len) => Ok((Action::Replace(key, style), len)),
        other => Ok(other),
    }
}

/// Opens a tag that takes no value.
pub(super) fn flag<'a>(tag: &Tag<'a>, style: Style) -> Outcome<'a> {
    if tag.value.is_some() { Err("no value") } else { open(tag, style) }
}

pub(super) fn link<'a>(tag: &Tag<'a>, target: Option<&'a str>, style: Style) -> Outcome<'a> {
    Ok(Action::OpenLink { key: tag.name.clone(), target: target.ok_or("a target")?.into(), style })
}

pub(super) fn text(text: &str) -> Outcome<'_> {
    Ok(Action::Text(text.into()))
}

pub(super) fn image(image: Image, link: Option<&str>) -> Outcome<'_> {
    Ok(Action::Image { image, link })
}
