//! NGUI's tags.

use super::action::{
    self, Action, Context, Definition, Outcome, Reading, Refusal, flag, interpret, link, open,
    without_nesting,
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
    // Apart from colours and links, its tags are switches.
    without_nesting(interpret(tag, definition, context))
}

fn color_action(name: &str, context: Context<'_>) -> Option<Action<'static>> {
    Some(match name.len() {
        1 if name == "-" => Action::Close("color".into()),
        2 => common::alpha(color::alpha(name)?, tinted()),
        6 | 8 => {
            let paint = &context.style.paint;
            let mut color = Color::from_hex(name)?;
            if let (6, Some(outer)) = (name.len(), paint.color) {
                color.a = outer.a;
            }
            Action::Open("color".into(), tinted().color(color))
        }
        _ => return None,
    })
}

/// NGUI multiplies colours and alphas by the label's.
fn tinted() -> Style {
    Style::new().painted(|set| set.is_tinted = Some(true))
}

fn definition(name: &str) -> Option<Definition> {
    Some(match name {
        "sub" => (&[], |tag, _| tier(tag, Style::new().subscript())),
        "sup" => (&[], |tag, _| tier(tag, Style::new().superscript())),
        "y" => (&[], |tag, _| {
            open(tag, Style::new().size(Size::Times(tag.required(value::positive_ratio)?)))
        }),
        "c" => (&[], |tag, _| flag(tag, tinted().painted(|set| set.keeps_hue = Some(true)))),
        "t" => (&[], |tag, _| flag(tag, Style::new())),
        "url" => (&[], |tag, _| link(tag, tag.value, Style::new())),
        "sp" => (&[], |tag, context| {
            let image = Image::sprite(tag.required(value::text)?);
            action::image(if context.tags.is_open("t") { image.tinted() } else { image }, None)
        }),
        _ => return common::basic(name),
    })
}

fn tier<'a>(tag: &Tag<'a>, style: Style) -> Outcome<'a> {
    let scale = tag.value.map(value::positive_ratio).transpose()?;
    open(tag, style.given(scale.map(|scale| Size::Times(scale / TIER_SCALE)), Style::size))
}
