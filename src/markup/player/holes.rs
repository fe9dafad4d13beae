//! Finds the `{name}` holes of a template, and fills those that are in the values of tags.

use crate::markup::tag::{HOLE_QUOTE, Tag};
use smol_str::SmolStr;
use std::ops::Range;

#[derive(Clone, Debug)]
pub(super) struct Hole {
    pub range: Range<usize>,
    /// `None` for a doubled brace.
    pub name: Option<SmolStr>,
}

/// Each hole, with its braces, and its name. A doubled brace has no name, and stands for one.
/// Any other brace is text.
pub(super) fn find(source: &str) -> impl Iterator<Item = (Range<usize>, Option<&str>)> {
    let mut passed = 0;
    memchr::memchr2_iter(b'{', b'}', source.as_bytes()).filter_map(move |start| {
        let (brace, rest) = source[start..].split_at(1);
        let found = if start < passed {
            return None;
        } else if rest.starts_with(brace) {
            (start..start + 2, None)
        } else {
            let len =
                rest.find(|c: char| !(c.is_alphanumeric() || matches!(c, '_' | '-' | '.')))?;
            let is_hole = brace == "{" && len > 0 && rest[len..].starts_with('}');
            is_hole.then(|| (start..start + len + 2, Some(&rest[..len])))?
        };
        passed = found.0.end;
        Some(found)
    })
}

/// The text for each hole, by name.
#[derive(Clone, Copy)]
pub(super) struct Values<'a>(pub &'a [(&'a str, &'a str)]);

impl<'a> Values<'a> {
    pub fn get(self, name: &str) -> Option<&'a str> {
        self.0.iter().find(|(known, _)| *known == name).map(|&(_, value)| value)
    }

    /// One value of a tag, with its holes filled.
    pub fn fill(self, value: &str) -> String {
        let (mut filled, mut copied) = (String::new(), 0);
        for (hole, name) in find(value) {
            let text = name.map_or(Some(&value[hole.start..=hole.start]), |name| self.get(name));
            filled.extend([&value[copied..hole.start], text.unwrap_or(&value[hole.clone()])]);
            copied = hole.end;
        }
        filled + &value[copied..]
    }

    /// The source of `tag`, which starts `source`, with its holes filled. Each such value is put
    /// between quotes that it cannot contain, so the tag keeps its shape.
    pub fn fill_tag(self, tag: &Tag<'_>, source: &str) -> String {
        let (mut filled, mut copied) = (String::new(), 0);
        let quote = char::from(HOLE_QUOTE);
        for value in tag.values().filter(|value| find(value).next().is_some()) {
            let start = value.as_ptr().addr() - source.as_ptr().addr();
            let quotes = usize::from(source[..start].ends_with(['"', '\'', quote]));
            filled.push_str(&source[copied..start - quotes]);
            filled.push(quote);
            filled.push_str(&self.fill(value).replace(quote, "\u{fffd}"));
            filled.push(quote);
            copied = start + value.len() + quotes;
        }
        filled + &source[copied..tag.len]
    }
}
