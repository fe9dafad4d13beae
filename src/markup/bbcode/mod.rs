//! Godot's BBCode. A `res://` path names a sprite or a font by its end, and is never opened.

mod font;
mod image;
pub(super) mod mistakes;
mod paragraph;

use super::action::{
    Action, Context, Definition, Outcome, Reading, Refusal, flag, interpret, link, open, text,
};
use super::tag::Tag;
use super::{color, common, value};
use crate::Style;
use crate::document::Fade;
use memchr::memmem;
use smol_str::{SmolStr, format_smolstr};

const CHARACTERS: [(&str, &str); 16] = [
    ("lb", "["),
    ("rb", "]"),
    ("wj", "\u{2060}"),
    ("zwnj", "\u{200c}"),
    ("lrm", "\u{200e}"),
    ("rlm", "\u{200f}"),
    ("alm", "\u{61c}"),
    ("lre", "\u{202a}"),
    ("rle", "\u{202b}"),
    ("pdf", "\u{202c}"),
    ("lro", "\u{202d}"),
    ("rlo", "\u{202e}"),
    ("lri", "\u{2066}"),
    ("rli", "\u{2067}"),
    ("fsi", "\u{2068}"),
    ("pdi", "\u{2069}"),
];

pub(super) fn scan(source: &str) -> Option<Tag<'_>> {
    common::scan(
        source,
        &["url", "hint"],
        &["font", "color", "bgcolor", "fgcolor", "outline_color"],
    )
}

pub(super) fn read<'a>(source: &'a str, context: Context<'_>) -> Reading<'a> {
    let tag = scan(source).ok_or(Refusal::NotATag)?;
    if tag.is_bare() && is_prose(&tag, source, context) {
        return Err(Refusal::NotATag);
    }
    let definition = definition(&tag.name);
    interpret(tag, definition, context)
}

/// Godot's tags are in lower case, so games write `Press [B]` and `[LB]` for buttons. A name with
/// capitals is a tag only where a closer follows, or if it is HTML's for a break or a rule.
fn is_prose(tag: &Tag<'_>, source: &str, context: Context<'_>) -> bool {
    /// The bound keeps text of many such names linear.
    const REACH: usize = 4096;
    let (name, typed) = (&tag.name, &source[1..=tag.name.len()]);
    if typed == name || definition(name).is_none() || matches!(name.as_str(), "br" | "hr") {
        return false;
    }
    let rest = &source.as_bytes()[..source.len().min(REACH)];
    let find = |part: SmolStr| memmem::find(rest, part.as_bytes());
    // A closer in lower case may be that of another tag, around this one or after it.
    let is_own = |closer| {
        !context.tags.is_open(name)
            && find(format_smolstr!("[{name}]")).is_none_or(|opener| closer < opener)
    };
    find(format_smolstr!("[/{typed}]")).is_none()
        && !find(format_smolstr!("[/{name}]")).is_some_and(is_own)
}

fn definition(name: &str) -> Option<Definition> {
    let definition = common::definition(name).or_else(|| font::definition(name));
    definition.or_else(|| paragraph::definition(name)).or_else(|| inline(name))
}

fn inline(name: &str) -> Option<Definition> {
    Some(match name {
        "bgcolor" => (&[], |tag, _| open(tag, Style::new().highlight(tag.required(color::godot)?))),
        "fgcolor" => (&[], |tag, _| {
            let cover = tag.required(color::godot)?;
            open(tag, Style::new().painted(|set| set.cover = Some(cover)))
        }),
        "fade" => (&["start", "length"], |tag, _| {
            let (mut start, mut length) = (0.0, 10.0);
            tag.numbers([("start", &mut start), ("length", &mut length)])?;
            let fade = Fade { origin: 0, start: start as u8, length: length as u8 };
            flag(tag, Style::new().looks(|set| set.fade = Some(fade)))
        }),
        "url" => (&["href", "underline", "tooltip"], url),
        "hint" => (&[], hint),
        "img" => (image::OPTIONS, image::read),
        "char" => (&[], |tag, _| {
            let code = tag
                .value
                .and_then(|digits| u32::from_str_radix(digits.trim_start_matches("0x"), 16).ok())
                .and_then(char::from_u32);
            Ok(Action::Text(code.ok_or("a character's number in hex")?.to_string().into()))
        }),
        _ => {
            value::keyword(name, &CHARACTERS)?;
            (&[], |tag, _| text(value::keyword(&tag.name, &CHARACTERS).unwrap_or_default()))
        }
    })
}

fn url<'a>(tag: &mut Tag<'a>, context: Context<'_>) -> Outcome<'a> {
    let is_underlined = |mode| {
        value::keyword(mode, &[("always", true), ("never", false), ("hover", false)])
            .ok_or("an underline of always, never or hover")
    };
    let mut style = context.parser.link_style.clone();
    if tag.optional("underline", is_underlined)? == Some(false) {
        style.paint.underline = None;
    }
    // An empty target stands for the link's own text.
    link(tag, tag.value.or(tag.attribute("href")).or(Some("")), style)
}

fn hint<'a>(tag: &mut Tag<'a>, context: Context<'_>) -> Outcome<'a> {
    let words = tag.required(value::text)?;
    // Text is in one link at a time, and a click matters more than a tooltip.
    if context.style.paint.link.is_some() {
        return open(tag, Style::new());
    }
    let target = format!("hint:{words}").into();
    Ok(Action::OpenLink { key: tag.name.clone(), target, style: Style::new() })
}
