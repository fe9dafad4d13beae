//! Unity's tags: UGUI, TextMeshPro and the inline-image plug-ins.

mod image;

use super::action::{Action, Expected, Reading, Refusal};
use super::tag::Tag;
use super::{color, value};
use crate::Style;

type Reader = for<'a> fn(&mut Tag<'a>) -> Result<Action<'a>, Expected>;

/// Reads the tag at the start of `source`.
pub(super) fn read(source: &str) -> Reading<'_> {
    let mut tag = Tag::scan(source, b'>').ok_or(Refusal::NotATag)?;
    let (attributes, reader) = definition(&tag.name).ok_or(Refusal::NotATag)?;
    if !tag.has_only(if tag.is_closer { &[] } else { attributes }) {
        return Err(Refusal::NotATag);
    }
    if tag.is_closer {
        return Ok((Action::Close(tag.name), tag.len));
    }
    if tag.name == "noparse" {
        let (text, len) = until_closer(&source[tag.len..], "</noparse>");
        return Ok((Action::Text(text), tag.len + len));
    }
    match reader(&mut tag) {
        Ok(action) => Ok((action, tag.len)),
        Err(expected) => Err(Refusal::BadValue { tag: tag.name, expected }),
    }
}

/// The attributes that the tag `name` may have, and what reads it.
fn definition(name: &str) -> Option<(&'static [&'static str], Reader)> {
    Some(match name {
        "b" => (&[], |tag| flag(tag, Style::new().bold())),
        "i" => (&[], |tag| flag(tag, Style::new().italic())),
        "u" => (&["color"], |tag| open(tag, Style::new().underline(line_color(tag)?))),
        "s" => (&["color"], |tag| open(tag, Style::new().strikethrough(line_color(tag)?))),
        "color" => (&[], |tag| open(tag, Style::new().color(tag.required(color::unity)?))),
        "size" => (&[], |tag| open(tag, Style::new().size(tag.required(value::size)?))),
        "br" => (&[], |_| Ok(Action::Text("\n"))),
        "noparse" => (&[], |_| Ok(Action::Text(""))),
        "link" => (&[], |tag| link(tag, tag.value, false)),
        "a" => (&["href"], |tag| link(tag, tag.attribute("href"), true)),
        "quad" => (image::QUAD_ATTRIBUTES, image::quad),
        "sprite" => (image::SPRITE_ATTRIBUTES, image::sprite),
        _ => return None,
    })
}

fn open<'a>(tag: &Tag<'a>, style: Style) -> Result<Action<'a>, Expected> {
    Ok(Action::Open(tag.name.clone(), style))
}

fn flag<'a>(tag: &Tag<'a>, style: Style) -> Result<Action<'a>, Expected> {
    if tag.value.is_some() { Err("no value") } else { open(tag, style) }
}

fn link<'a>(
    tag: &Tag<'a>,
    target: Option<&'a str>,
    in_link_style: bool,
) -> Result<Action<'a>, Expected> {
    Ok(Action::OpenLink { key: tag.name.clone(), target: target.ok_or("a target")?, in_link_style })
}

fn line_color(tag: &Tag<'_>) -> Result<Option<crate::Color>, Expected> {
    tag.value.or(tag.attribute("color")).map(color::unity).transpose()
}

/// The text before `closer`, or all of it, and the bytes that both take up.
fn until_closer<'a>(source: &'a str, closer: &str) -> (&'a str, usize) {
    let (bytes, closer) = (source.as_bytes(), closer.as_bytes());
    let is_closer = |&at: &usize| {
        bytes.get(at..at + closer.len()).is_some_and(|tag| tag.eq_ignore_ascii_case(closer))
    };
    match memchr::memchr_iter(closer[0], bytes).find(is_closer) {
        Some(end) => (&source[..end], end + closer.len()),
        None => (source, source.len()),
    }
}
