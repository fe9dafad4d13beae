//! NGUI's tags.

use super::action::{
    self, Action, Context, Definition, Reading, Refusal, flag, interpret, link, open,
};
use super::tag::Tag;
use super::{color, common, value};
use crate::{Color, Image, Size, Style};

pub(super) fn scan(source: &str) -> Option<Tag<'_>> {
    Tag::scan_with_spaces(source, &["url", "sp"])
}

pub(super) fn read<'a>(source: &'a str, context: Context<'_>) -> Reading<'a> {
    let tag = scan(source).ok_or(Refusal::NotATag)?;
    // NGUI allows no spaces in these, and "[ 10 ]" should stay prose.
    if tag.is_bare()
        && tag.len == tag.name.len() + 2
        && let Some(action) = color_action(&tag.name, context)
    {
        return Ok((action, tag.len));
    }
    let definition = definition(&tag.name);
    interpret(tag, definition, context)
}

fn color_action(name: &str, context: Context<'_>) -> Option<Action<'static>> {
    Some(match name.len() {
        1 if name == "-" => Action::Close("color".into()),
        2 => common::alpha(color::alpha(name)?),
        6 | 8 => {
            let is_tinted = context.style.paint.is_tinted != Some(false);
            let style = Style::new().color(Color::from_hex(name)?);
            Action::Open(
                "color".into(),
                style.painted(|set| set.is_tinted = is_tinted.then_some(true)),
            )
        }
        _ => return None,
    })
}

fn definition(name: &str) -> Option<Definition> {
    Some(match name {
        "sub" => (&[], |tag, _| flag(tag, Style::new().subscript())),
        "sup" => (&[], |tag, _| flag(tag, Style::new().superscript())),
        "y" => (&[], |tag, _| {
            open(tag, Style::new().size(Size::Times(tag.required(value::positive_ratio)?)))
        }),
        "c" => (&[], |tag, _| flag(tag, Style::new().painted(|set| set.is_tinted = Some(false)))),
        "url" => (&[], |tag, _| link(tag, tag.value, Style::new())),
        "sp" => (&[], |tag, _| action::image(Image::sprite(tag.required(value::text)?), None)),
        _ => return common::basic(name),
    })
}
