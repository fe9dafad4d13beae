//! NGUI's tags.

use super::action::{
    self, Action, Context, Definition, Outcome, Reading, Refusal, flag, interpret, link, open,
};
use super::tag::Tag;
use super::{color, common, value};
use crate::{Color, Image, Size, Style};

/// The scale that a bare `[sub]` or `[sup]` stands for.
const TIER_SCALE: f32 = 0.75;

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
            let paint = &context.style.paint;
            let mut color = Color::from_hex(name)?;
            if let (6, Some(outer)) = (name.len(), paint.color) {
                color.a = outer.a;
            }
            let is_tinted = (paint.is_tinted != Some(false)).then_some(true);
            let style = Style::new().color(color).painted(|set| set.is_tinted = is_tinted);
            Action::Open("color".into(), style)
        }
        _ => return None,
    })
}

fn definition(name: &str) -> Option<Definition> {
    Some(match name {
        "sub" => (&[], |tag, _| tier(tag, Style::new().subscript())),
        "sup" => (&[], |tag, _| tier(tag, Style::new().superscript())),
        "y" => (&[], |tag, _| {
            open(tag, Style::new().size(Size::Times(tag.required(value::positive_ratio)?)))
        }),
        "c" => (&[], |tag, context| {
            // With the label's colour left out and none pushed, white is all that remains.
            let white = context.style.paint.color.is_none().then_some(Color::WHITE);
            let style = Style::new().given(white, Style::color);
            flag(tag, style.painted(|set| set.is_tinted = Some(false)))
        }),
        "t" => (&[], |tag, _| flag(tag, Style::new())),
        "url" => (&[], |tag, _| link(tag, tag.value, Style::new())),
        "sp" => (&[], |tag, _| action::image(Image::sprite(tag.required(value::text)?), None)),
        _ => return common::basic(name),
    })
}

fn tier<'a>(tag: &Tag<'a>, style: Style) -> Outcome<'a> {
    let scale = tag.value.map(value::positive_ratio).transpose()?;
    open(tag, style.given(scale.map(|scale| Size::Times(scale / TIER_SCALE)), Style::size))
}
