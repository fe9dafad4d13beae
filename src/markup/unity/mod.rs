//! Unity's tags: UGUI, TextMeshPro and the inline-image plug-ins.

mod image;

use super::action::{
    Action, Context, Definition, Expected, Outcome, Reading, Refusal, flag, interpret, link, open,
    text, without_nesting,
};
use super::common::{self, own_color};
use super::tag::Tag;
use super::{color, value};
use crate::document::{Block, Distance, Typography};
use crate::{Case, Color, Length, Marker, Size, Style};

/// TextMeshPro's, for a `<mark>` that names none.
const MARK_COLOR: Color = Color::rgba(255, 255, 0, 64);

#[inline]
pub(super) fn scan(source: &str) -> Option<Tag<'_>> {
    common::scan(source, &[], &["font", "link", "style", "gradient", "material", "name"])
}

pub(super) fn read<'a>(source: &'a str, context: Context<'_>) -> Reading<'a> {
    let mut tag = scan(source).ok_or(Refusal::NotATag)?;
    if let Some(digits) = tag.name.strip_prefix('#') {
        let color = Color::from_hex(digits).filter(|_| tag.is_bare()).ok_or(Refusal::NotATag)?;
        return Ok((Action::Open("color".into(), common::colored(color, context)), tag.len));
    }
    if tag.name == "noparse" && tag.is_bare() {
        let (literal, len) = until_closer(&source[tag.len..], "</noparse>");
        return Ok((Action::Literal(tag.len..tag.len + literal.len()), tag.len + len));
    }
    let name = tag.name.as_str();
    let definition = common::definition(name).or_else(|| letters(name)).or_else(|| content(name));
    let definition = definition.or_else(|| lines(name)).or_else(|| looks(name));
    match name {
        // TextMeshPro has closers for these, though they open nothing.
        "pos" | "action" if tag.is_closer && tag.attributes.is_empty() => {
            return Ok((Action::Text("".into()), tag.len));
        }
        // Tags for one property close each other.
        "allcaps" => tag.name = "uppercase".into(),
        "margin-left" | "margin-right" => tag.name = "margin".into(),
        _ => {}
    }
    if has_no_stack(&tag.name) {
        without_nesting(interpret(tag, definition, context))
    } else {
        interpret(tag, definition, context)
    }
}

/// TextMeshPro keeps one value for each of these, so a closer turns the property off.
fn has_no_stack(name: &str) -> bool {
    matches!(
        name,
        "voffset"
            | "cspace"
            | "mspace"
            | "scale"
            | "rotate"
            | "nobr"
            | "margin"
            | "width"
            | "line-height"
            | "line-indent"
    )
}

/// A length whose em is the font size at the tag.
fn distance(value: &str, context: Context<'_>) -> Result<Distance, Expected> {
    let length = value::length(value)?;
    let em = context.style.font.size.unwrap_or(Size::Times(1.0));
    Ok(Distance { length, em: (!matches!(length, Length::Pixels(_))).then_some(em) })
}

/// Opens a tag that gives one property of letters its length.
fn letter_length<'a>(
    tag: &Tag<'a>,
    context: Context<'_>,
    property: fn(&mut Typography) -> &mut Option<Distance>,
) -> Outcome<'a> {
    let distance = distance(tag.value.unwrap_or_default(), context)?;
    open(tag, Style::new().typography(|set| *property(set) = Some(distance)))
}

/// Opens a tag that gives one property of lines its length.
fn line_length<'a>(
    tag: &Tag<'a>,
    context: Context<'_>,
    property: fn(&mut Block) -> &mut Option<Distance>,
) -> Outcome<'a> {
    let distance = distance(tag.value.unwrap_or_default(), context)?;
    open(tag, Style::new().block(|set| *property(set) = Some(distance)))
}

fn content(name: &str) -> Option<Definition> {
    Some(match name {
        "link" => (&[], |tag, _| link(tag, tag.value, Style::new())),
        "a" => (&["href"], |tag, context| {
            link(tag, tag.attribute("href"), context.parser.link_style.clone())
        }),
        "quad" => (image::QUAD_ATTRIBUTES, image::quad),
        "sprite" => (image::SPRITE_ATTRIBUTES, image::sprite),
        "noparse" => (&[], |_, _| Err("no value")),
        "nbsp" => (&[], |_, _| text("\u{a0}")),
        "zwsp" => (&[], |_, _| text("\u{200b}")),
        "action" => (&[], |tag, _| Ok(Action::Cue(tag.required(value::text)?))),
        _ => return None,
    })
}

fn letters(name: &str) -> Option<Definition> {
    Some(match name {
        "size" => (&[], |tag, _| open(tag, Style::new().size(tag.required(value::size)?))),
        "font" => {
            (&["material"], |tag, _| open(tag, Style::new().family(tag.required(value::text)?)))
        }
        "font-weight" => {
            (&[], |tag, _| open(tag, Style::new().weight(tag.required(value::weight)?)))
        }
        "sub" => (&[], |tag, _| flag(tag, Style::new().subscript())),
        "sup" => (&[], |tag, _| flag(tag, Style::new().superscript())),
        "voffset" => (&[], |tag, context| letter_length(tag, context, |set| &mut set.rise)),
        "scale" => (&[], |tag, _| match tag.required(value::ratio)? {
            // Letters of no width are hidden.
            0.0 => open(tag, Style::new().typography(|set| set.stretch = Some(0.0))),
            _ => open(tag, Style::new().stretch(tag.required(value::positive_ratio)?)),
        }),
        "uppercase" | "allcaps" => (&[], |tag, _| flag(tag, Style::new().case(Case::Upper))),
        "lowercase" => (&[], |tag, _| flag(tag, Style::new().case(Case::Lower))),
        "smallcaps" => (&[], |tag, _| flag(tag, Style::new().case(Case::SmallCaps))),
        "cspace" => {
            (&[], |tag, context| letter_length(tag, context, |set| &mut set.letter_spacing))
        }
        "mspace" => {
            (&["duospace"], |tag, context| letter_length(tag, context, |set| &mut set.cell_width))
        }
        "nobr" => (&[], |tag, _| flag(tag, Style::new().no_break())),
        _ => return None,
    })
}

fn lines(name: &str) -> Option<Definition> {
    Some(match name {
        "align" => (&[], |tag, _| open(tag, Style::new().align(tag.required(value::align)?))),
        "indent" => (&[], |tag, context| line_length(tag, context, |set| &mut set.indent)),
        "line-indent" => {
            (&[], |tag, context| line_length(tag, context, |set| &mut set.first_line_indent))
        }
        "margin" => (&["left", "right"], margins),
        "margin-left" => {
            (&[], |tag, context| line_length(tag, context, |set| &mut set.margin_left))
        }
        "margin-right" => {
            (&[], |tag, context| line_length(tag, context, |set| &mut set.margin_right))
        }
        "width" => (&[], |tag, context| line_length(tag, context, |set| &mut set.width)),
        "line-height" => {
            (&[], |tag, context| line_length(tag, context, |set| &mut set.line_advance))
        }
        "space" => (&[], |tag, _| Ok(Action::Marker(Marker::Space(tag.required(value::length)?)))),
        "pos" => (&[], |tag, _| Ok(Action::Marker(Marker::MoveTo(tag.required(value::length)?)))),
        "cr" => (&[], |_, _| Ok(Action::Marker(Marker::Return))),
        "right" => (&[], |_, _| Ok(Action::Marker(Marker::FarEdge))),
        "page" => (&[], |_, _| Ok(Action::Marker(Marker::Page))),
        _ => return None,
    })
}

fn looks(name: &str) -> Option<Definition> {
    Some(match name {
        "alpha" => (&[], |tag, _| {
            let alpha = tag.value.and_then(|value| color::alpha(value.strip_prefix('#')?));
            alpha.map(|alpha| common::alpha(alpha, Style::new())).ok_or("# and two hex digits")
        }),
        "mark" => (&["color", "padding"], |tag, context| {
            open(tag, Style::new().highlight(own_color(tag, context)?.unwrap_or(MARK_COLOR)))
        }),
        "outline" => (&["color", "width"], |tag, context| {
            let width = tag.optional("width", value::pixels)?.unwrap_or(1.0);
            open(tag, Style::new().outline(own_color(tag, context)?.unwrap_or(Color::BLACK), width))
        }),
        "shadow" => (&["color", "offset"], |tag, context| {
            let offset = tag.optional("offset", value::offset)?.unwrap_or([1.0; 2]);
            open(tag, Style::new().shadow(own_color(tag, context)?.unwrap_or(Color::BLACK), offset))
        }),
        "rotate" => (&[], |tag, _| open(tag, Style::new().rotate(tag.required(value::number)?))),
        "gradient" => (&["tint"], gradient),
        "style" => (&[], |tag, context| {
            let style = context.parser.host.style(tag.required(value::text)?);
            open(tag, style.ok_or("the name of a style that the host defines")?.clone())
        }),
        "material" => (&[], |tag, _| open(tag, Style::new())),
        _ => return None,
    })
}

fn margins<'a>(tag: &mut Tag<'a>, context: Context<'_>) -> Outcome<'a> {
    let side = |name| tag.attribute(name).or(tag.value).map(|value| distance(value, context));
    let (left, right) = (side("left").transpose()?, side("right").transpose()?);
    left.or(right).ok_or("a length")?;
    open(tag, Style::new().block(|set| (set.margin_left, set.margin_right) = (left, right)))
}

fn gradient<'a>(tag: &mut Tag<'a>, context: Context<'_>) -> Outcome<'a> {
    let name = tag.required(value::text)?;
    if let Some(style) = context.parser.host.style(name) {
        return open(tag, style.clone());
    }
    let colors: Option<Vec<_>> =
        name.split(',').map(|color| color::parse_color(color.trim())).collect();
    match colors.as_deref() {
        Some(&[top, bottom]) => open(tag, Style::new().gradient([top, top, bottom, bottom])),
        Some(&[a, b, c, d]) => open(tag, Style::new().gradient([a, b, c, d])),
        _ => Err("a name that the host defines, or two or four colours"),
    }
}

/// The text before `closer`, or all of it, and the bytes that both take up.
fn until_closer<'a>(source: &'a str, closer: &str) -> (&'a str, usize) {
    let is_closer = |&at: &usize| value::starts_with_ignoring_case(&source[at..], closer);
    match memchr::memchr_iter(b'<', source.as_bytes()).find(is_closer) {
        Some(end) => (&source[..end], end + closer.len()),
        None => (source, source.len()),
    }
}
