//! Tags with mistakes in them. Godot draws what it can of one and shows none of it, so strings with
//! mistakes have shipped, and look right there.
//!
//! The tag is cut up as Godot cuts it. Each part is then kept if the strict reader takes it, either
//! as it is or less what follows its number.

use super::definition;
use crate::markup::action::{Action, Context, Outcome};
use crate::markup::tag::{HOLE_QUOTE, Tag};
use crate::{Color, Style};

/// No real tag is longer. The bound keeps text of many open brackets linear.
const LONGEST_TAG: usize = 512;

const QUOTES: [char; 3] = ['"', '\'', HOLE_QUOTE as char];

/// Godot reads these with any value after `=`.
const WITH_VALUE: [&str; 13] = [
    "color",
    "bgcolor",
    "fgcolor",
    "outline_color",
    "outline_size",
    "font",
    "font_size",
    "otf",
    "opentype_features",
    "lang",
    "char",
    "url",
    "hint",
];
/// It reads these with any words after a space.
const WITH_OPTIONS: [&str; 5] = ["u", "s", "p", "url", "font"];
/// It reads these with anything after the name.
const WITH_ANYTHING: [&str; 9] =
    ["img", "hr", "dropcap", "fade", "shake", "wave", "tornado", "rainbow", "pulse"];

/// The tag at the start of `source`, which the strict reader refused, if Godot would read it.
/// Gives its name, its action and its length.
#[cold]
pub(in crate::markup) fn read<'a>(
    source: &'a str,
    context: Context<'_>,
) -> Option<(&'a str, Action<'a>, usize)> {
    let name_len = source[1..].find(|c: char| !c.is_ascii_lowercase() && c != '_')?;
    let (name, rest) = source[1..].split_at(name_len);
    let is_read = match rest.chars().next()? {
        '=' => WITH_VALUE.contains(&name),
        ' ' => WITH_OPTIONS.contains(&name),
        ']' => false,
        _ => return None,
    };
    if !is_read && !WITH_ANYTHING.contains(&name) {
        return None;
    }
    let rest = &rest[..rest.floor_char_boundary(LONGEST_TAG)];
    let body = &rest[..rest.find(outside_quotes(']'))?];
    let (attributes, read) = definition(name)?;
    let mut tag = Tag::bare(name, source, name.len() + body.len() + 2);
    let attempt = |tag: &Tag<'a>| read(&mut tag.clone(), context);

    let mut words = body.split(outside_quotes(' '));
    if let Some(value) = words.next()?.strip_prefix('=') {
        let value = if WITH_VALUE.contains(&name) { &body[1..] } else { value };
        let suits = |value: &&'a str| attempt(&tag.clone().with_value(value)).is_ok();
        tag.value = readings(value).into_iter().find(suits);
    }
    for (key, value) in words.filter_map(|word| word.split_once('=')) {
        if attributes.contains(&key) && tag.attribute(key).is_none() {
            let with = |value| tag.clone().with_attribute(key, value);
            let better = readings(value).into_iter().map(with).find(|tag| attempt(tag).is_ok());
            tag = better.unwrap_or(tag);
        }
    }
    let action = read(&mut tag, context).or_else(|_| without_effect(&tag)).ok()?;
    Some((name, action, tag.len))
}

/// `value` without its quotes, and the number that it starts with.
fn readings(value: &str) -> [&str; 2] {
    let value = value.trim_matches(' ').trim_matches(QUOTES);
    let number = value.find(|c: char| !c.is_ascii_digit() && !matches!(c, '.' | '-' | '+'));
    [value, &value[..number.unwrap_or(value.len())]]
}

/// For a tag whose value is of no use. A colour that Godot does not know is the label's own.
fn without_effect<'a>(tag: &Tag<'a>) -> Outcome<'a> {
    Ok(match tag.name.as_str() {
        "char" => Action::Text("".into()),
        "color" => {
            let style = Style::new().color(Color::WHITE).painted(|set| set.is_tinted = Some(true));
            Action::Open(tag.name.clone(), style)
        }
        _ => Action::Open(tag.name.clone(), Style::new()),
    })
}

/// Finds `wanted` where it is not between quotes, when asked about each character in turn.
fn outside_quotes(wanted: char) -> impl FnMut(char) -> bool {
    let mut quote = None;
    move |c| {
        match quote {
            Some(open) if c == open => quote = None,
            None if QUOTES.contains(&c) => quote = Some(c),
            _ => {}
        }
        quote.is_none() && c == wanted
    }
}
