//! Godot's tags for fonts and outlines.

use crate::markup::action::{Definition, Expected, flag, open};
use crate::markup::tag::Tag;
use crate::markup::{color, value};
use crate::{Color, Size, Style};

const OPTIONS: &[&str] = &[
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

/// The size of a drop cap that names none.
const DROP_CAP: Size = Size::Times(3.0);

pub(super) fn definition(name: &str) -> Option<Definition> {
    Some(match name {
        "code" => (&[], |tag, _| flag(tag, Style::new().family("monospace"))),
        "font" => (OPTIONS, |tag, _| open(tag, with_options(Style::new(), tag)?)),
        "dropcap" => (OPTIONS, |tag, _| open(tag, with_options(Style::new().size(DROP_CAP), tag)?)),
        "font_size" => {
            (&[], |tag, _| open(tag, Style::new().size(tag.required(value::positive_size)?)))
        }
        "opentype_features" | "otf" => {
            (&[], |tag, _| open(tag, Style::new().features(tag.required(value::text)?)))
        }
        "outline_size" => {
            (&[], |tag, _| open(tag, outline_size(Style::new(), tag.required(value::pixels)?)))
        }
        "outline_color" => {
            (&[], |tag, _| open(tag, outline_color(Style::new(), tag.required(color::godot)?)))
        }
        _ => return None,
    })
}

fn with_options(style: Style, tag: &Tag<'_>) -> Result<Style, Expected> {
    let family = tag.value.or(tag.first_of(&["name", "n", "font", "f"]));
    let size = tag.first_of(&["size", "s", "font_size"]).map(value::positive_size).transpose()?;
    let spacing = tag.first_of(&["glyph_spacing", "gl"]).map(value::length).transpose()?;
    Ok(style
        .given(family, Style::family)
        .given(size, Style::size)
        .given(spacing, Style::letter_spacing)
        .given(tag.first_of(&["opentype_features", "otf"]), Style::features)
        .given(tag.optional("color", color::godot)?, Style::color)
        .given(tag.optional("outline_size", value::pixels)?, outline_size)
        .given(tag.optional("outline_color", color::godot)?, outline_color))
}

/// Godot counts it in quarters of a pixel.
fn outline_size(style: Style, size: f32) -> Style {
    style.looks(|set| set.outline_width = Some(size / 4.0))
}

fn outline_color(style: Style, color: Color) -> Style {
    style.looks(|set| set.outline_color = Some(color))
}
