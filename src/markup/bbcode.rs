//! Godot's BBCode. A `res://` path names a sprite or a font by its file, and is never opened.

use super::action::{
    self, Action, Context, Definition, Outcome, Reading, Refusal, flag, interpret, link, open, text,
};
use super::tag::Tag;
use super::{color, common, value};
use crate::document::Fade;
use crate::{Align, Direction, Image, ImageAlign, Length, Style};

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

const FONT_ATTRIBUTES: &[&str] = &[
    "name",
    "n",
    "size",
    "s",
    "font",
    "f",
    "font_size",
    "color",
    "outline_size",
    "outline_color",
    "margins",
    "glyph_spacing",
    "gl",
    "opentype_features",
    "otf",
    "space_spacing",
    "sp",
    "top_spacing",
    "top",
    "bottom_spacing",
    "bt",
    "embolden",
    "emb",
    "face_index",
    "fi",
    "slant",
    "sln",
    "opentype_variation",
    "otv",
];

const PARAGRAPH_ATTRIBUTES: &[&str] = &[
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

/// The width of one level of `[indent]`, in ems.
const INDENT: f32 = 2.0;

pub(super) fn read<'a>(source: &'a str, context: Context<'_>) -> Reading<'a> {
    let tag = Tag::scan_with_spaces(source, &["url", "hint"]).ok_or(Refusal::NotATag)?;
    let name = tag.name.as_str();
    let definition = common::definition(name).or_else(|| inline(name)).or_else(|| paragraphs(name));
    interpret(tag, definition, context)
}

fn inline(name: &str) -> Option<Definition> {
    Some(match name {
        "code" => (&[], |tag, _| flag(tag, Style::new().family("monospace"))),
        "font" | "dropcap" => (FONT_ATTRIBUTES, font),
        "font_size" => (&[], |tag, _| open(tag, Style::new().size(tag.required(value::size)?))),
        "opentype_features" | "otf" => {
            (&[], |tag, _| open(tag, Style::new().features(tag.required(value::text)?)))
        }
        "bgcolor" => (&[], |tag, _| open(tag, Style::new().highlight(tag.required(color::godot)?))),
        "fgcolor" => (&[], |tag, _| {
            let cover = tag.required(color::godot)?;
            open(tag, Style::new().painted(|set| set.cover = Some(cover)))
        }),
        "outline_size" => {
            (&[], |tag, _| open(tag, outline_size(Style::new(), tag.required(value::pixels)?)))
        }
        "outline_color" => {
            (&[], |tag, _| open(tag, outline_color(Style::new(), tag.required(color::godot)?)))
        }
        "fade" => (&["start", "length"], |tag, _| {
            let (mut start, mut length) = (0.0, 10.0);
            tag.numbers([("start", &mut start), ("length", &mut length)])?;
            let fade = Fade { origin: 0, start: start as u8, length: length as u8 };
            flag(tag, Style::new().looks(|set| set.fade = Some(fade)))
        }),
        "url" => (&[], |tag, context| {
            link(tag, tag.value.or(Some("")), context.parser.link_style.clone())
        }),
        "hint" => (&[], |tag, _| {
            let target = format!("hint:{}", tag.required(value::text)?).into();
            Ok(Action::OpenLink { key: tag.name.clone(), target, style: Style::new() })
        }),
        "img" => (&["width", "height", "color", "align", "region", "pad", "tooltip", "alt"], image),
        "char" => (&[], |tag, _| {
            let code = tag
                .value
                .and_then(|digits| u32::from_str_radix(digits, 16).ok())
                .and_then(char::from_u32);
            Ok(Action::Text(code.ok_or("a character's number in hex")?.to_string().into()))
        }),

        _ => {
            value::keyword(name, &CHARACTERS)?;
            (&[], |tag, _| text(value::keyword(&tag.name, &CHARACTERS).unwrap_or_default()))
        }
    })
}

fn paragraphs(name: &str) -> Option<Definition> {
    Some(match name {
        "left" => (&[], |tag, _| paragraph(tag, Style::new().align(Align::Left))),
        "center" => (&[], |tag, _| paragraph(tag, Style::new().align(Align::Center))),
        "right" => (&[], |tag, _| paragraph(tag, Style::new().align(Align::Right))),
        "fill" => (&[], |tag, _| paragraph(tag, Style::new().align(Align::Justified))),
        "indent" => (&[], |tag, context| {
            let outer = context
                .style
                .block
                .get()
                .and_then(|block| block.indent)
                .map_or(0.0, |indent| indent.resolve(1.0, 0.0));
            paragraph(tag, Style::new().indent(Length::Em(outer + INDENT)))
        }),
        "p" => (PARAGRAPH_ATTRIBUTES, |tag, _| {
            let directions = [
                ("ltr", Direction::LeftToRight),
                ("l", Direction::LeftToRight),
                ("rtl", Direction::RightToLeft),
                ("r", Direction::RightToLeft),
            ];
            let direction = tag
                .first_of(&["direction", "dir"])
                .and_then(|name| value::keyword(name, &directions));
            let style = direction.into_iter().fold(Style::new(), Style::direction);
            let style = tag.optional("align", value::align)?.into_iter().fold(style, Style::align);
            let style =
                tag.optional("tab_stops", tab_stops)?.into_iter().fold(style, Style::tab_stops);
            paragraph(
                tag,
                tag.first_of(&["language", "lang"]).into_iter().fold(style, Style::language),
            )
        }),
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

/// Godot lists the width of each column.
fn tab_stops(widths: &str) -> Result<Vec<f32>, action::Expected> {
    let mut stop = 0.0;
    widths
        .split(',')
        .map(|width| value::pixels(width).inspect(|width| stop += width).map(|_| stop))
        .collect()
}

fn font<'a>(tag: &mut Tag<'a>, _: Context<'_>) -> Outcome<'a> {
    let family = tag.value.or(tag.first_of(&["name", "n", "font", "f"])).map(file_name);
    let size = tag.first_of(&["size", "s", "font_size"]).map(value::size).transpose()?;
    let spacing = tag.first_of(&["glyph_spacing", "gl"]).map(value::length).transpose()?;
    let style = family.into_iter().fold(Style::new(), Style::family);
    let style = size.into_iter().fold(style, Style::size);
    let style = spacing.into_iter().fold(style, Style::letter_spacing);
    let style =
        tag.first_of(&["opentype_features", "otf"]).into_iter().fold(style, Style::features);
    let style = tag.optional("color", color::godot)?.into_iter().fold(style, Style::color);
    let style = tag.optional("outline_size", value::pixels)?.into_iter().fold(style, outline_size);
    open(tag, tag.optional("outline_color", color::godot)?.into_iter().fold(style, outline_color))
}

/// Godot counts it in quarters of a pixel.
fn outline_size(style: Style, size: f32) -> Style {
    style.looks(|set| set.outline_width = Some(size / 4.0))
}

fn outline_color(style: Style, color: crate::Color) -> Style {
    style.looks(|set| set.outline_color = Some(color))
}

fn image<'a>(tag: &mut Tag<'a>, _: Context<'_>) -> Outcome<'a> {
    let path = value::text(tag.content()).map_err(|_| "the name of an image after it")?;
    let mut image = Image::sprite(file_name(path.trim()));
    image.size.is_natural = true;
    // Godot keeps the aspect for a side of 0.
    let side = |side: &str| {
        Ok::<_, action::Expected>(
            Some(value::length(side)?).filter(|side| side.resolve(1.0, 1.0) > 0.0),
        )
    };
    match tag.value {
        Some(size) if size.starts_with(|c: char| c.is_ascii_digit()) => {
            let (width, height) = size.split_once(['x', 'X']).unwrap_or((size, "0"));
            (image.size.width, image.size.height) = (side(width)?, side(height)?);
        }
        Some(align) => image.align = image_align(align)?,
        None => {}
    }
    image.size.width = tag.attribute("width").map_or(Ok(image.size.width), side)?;
    image.size.height = tag.attribute("height").map_or(Ok(image.size.height), side)?;
    image.align = tag.optional("align", image_align)?.unwrap_or(image.align);
    image.color = tag.optional("color", color::godot)?.unwrap_or(image.color);
    tag.take_content("[/img]");
    action::image(image, None)
}

/// Godot can name a point of the image and then one of the text, which is the one that counts here.
fn image_align(points: &str) -> Result<ImageAlign, action::Expected> {
    use ImageAlign::{Baseline, Bottom, Middle, Top};
    let point = points.rsplit(',').next().unwrap_or_default();
    value::keyword(point, &[("t", Top), ("c", Middle), ("l", Baseline), ("b", Bottom)])
        .map_or_else(|| value::image_align(point), Ok)
}

fn file_name(path: &str) -> &str {
    if path.contains("://") { path.rsplit('/').next().unwrap_or(path) } else { path }
}
