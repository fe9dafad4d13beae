//! Godot's tags that start a paragraph, as their closers do too.

use crate::markup::action::{Action, Context, Definition, Expected, Outcome};
use crate::markup::tag::Tag;
use crate::markup::value;
use crate::{Align, Direction, Length, Style};

const OPTIONS: &[&str] = &[
    "align",
    "direction",
    "dir",
    "language",
    "lang",
    "tab_stops",
    "bidi_override",
    "st",
    "justification_flags",
    "jst",
];

/// The width of one level of `[indent]`, in ems: about the four spaces that Godot gives it.
const INDENT: f32 = 1.0;
/// Godot repeats a list of tab stops without end. This many are enough for a line.
const TAB_STOPS: usize = 32;

pub(super) fn definition(name: &str) -> Option<Definition> {
    Some(match name {
        "left" => (&[], |tag, _| paragraph(tag, Style::new().align(Align::Left))),
        "center" => (&[], |tag, _| paragraph(tag, Style::new().align(Align::Center))),
        "right" => (&[], |tag, _| paragraph(tag, Style::new().align(Align::Right))),
        "fill" => (&[], |tag, _| paragraph(tag, Style::new().align(Align::Justified))),
        "indent" => (&[], indent),
        "p" => (OPTIONS, with_options),
        _ => return None,
    })
}

fn paragraph<'a>(tag: &Tag<'a>, style: Style) -> Outcome<'a> {
    if tag.value.is_some() {
        Err("no value")
    } else {
        Ok(Action::OpenParagraph(tag.name.clone(), style))
    }
}

fn indent<'a>(tag: &mut Tag<'a>, context: Context<'_>) -> Outcome<'a> {
    let outer = context.style.block.get().and_then(|block| block.indent);
    let outer_ems = outer.map_or(0.0, |indent| indent.length.resolve(1.0, 0.0));
    paragraph(tag, Style::new().indent(Length::Em(outer_ems + INDENT)))
}

fn with_options<'a>(tag: &mut Tag<'a>, _: Context<'_>) -> Outcome<'a> {
    let style = Style::new()
        .given(tag.first_of(&["direction", "dir"]).and_then(direction), Style::direction)
        .given(tag.optional("align", value::align)?, Style::align)
        .given(tag.optional("tab_stops", tab_stops)?, Style::tab_stops)
        .given(tag.first_of(&["language", "lang"]), Style::language);
    paragraph(tag, style)
}

fn direction(name: &str) -> Option<Direction> {
    use Direction::{LeftToRight as Ltr, RightToLeft as Rtl};
    value::keyword(name, &[("ltr", Ltr), ("l", Ltr), ("rtl", Rtl), ("r", Rtl)])
}

/// Godot lists the width of each column.
fn tab_stops(widths: &str) -> Result<Vec<f32>, Expected> {
    let widths = widths.split([',', ';']).map(value::pixels).collect::<Result<Vec<_>, _>>()?;
    let stops = widths.iter().cycle().scan(0.0, |stop, width| {
        *stop += width;
        Some(*stop)
    });
    Ok(stops.take(widths.len().max(TAB_STOPS)).collect())
}
