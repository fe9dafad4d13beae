//! Godot's `[img]`, whose sprite is named by the text after it.

use super::file_name;
use crate::markup::action::{self, Context, Expected, Outcome};
use crate::markup::tag::Tag;
use crate::markup::{color, value};
use crate::{Image, ImageAlign, Length};

pub(super) const OPTIONS: &[&str] =
    &["width", "height", "color", "align", "region", "pad", "tooltip", "alt"];

pub(super) fn read<'a>(tag: &mut Tag<'a>, _: Context<'_>) -> Outcome<'a> {
    let path = value::text(tag.content()).map_err(|_| "the name of an image after it")?;
    let mut image = Image::sprite(file_name(path.trim()));
    image.size.is_natural = true;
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
    image.alt = tag.attribute("alt").map(Into::into);
    tag.take_content("[/img]");
    action::image(image, None)
}

/// Godot keeps the aspect for a side of 0.
fn side(value: &str) -> Result<Option<Length>, Expected> {
    match value::length(value)? {
        // It is of the label's width, which is not known yet when an image gets its size.
        Length::Fraction(_) => Err("a size in pixels or ems, not a percentage"),
        side => Ok(Some(side).filter(|side| side.resolve(1.0, 1.0) > 0.0)),
    }
}

/// Godot can name a point of the image and then one of the text, which is the one that counts here.
fn image_align(points: &str) -> Result<ImageAlign, Expected> {
    use ImageAlign::{Baseline, Bottom, Middle, Top};
    let point = points.rsplit(',').next().unwrap_or_default();
    value::keyword(point, &[("t", Top), ("c", Middle), ("l", Baseline), ("b", Bottom)])
        .map_or_else(|| value::image_align(point), Ok)
}
