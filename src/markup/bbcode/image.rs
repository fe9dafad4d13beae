//! Godot's `[img]`, whose sprite is named by the text after it.

use crate::markup::action::{self, Context, Expected, Outcome};
use crate::markup::tag::Tag;
use crate::markup::{color, value};
use crate::{Image, ImageAlign, Length, Rect};

pub(super) const OPTIONS: &[&str] =
    &["width", "height", "color", "align", "region", "pad", "tooltip", "alt"];

pub(super) fn read<'a>(tag: &mut Tag<'a>, _: Context<'_>) -> Outcome<'a> {
    let path = value::text(tag.content()).map_err(|_| "the name of an image after it")?;
    let mut image = Image::sprite(path.trim());
    match tag.value {
        Some(size) if size.starts_with(|c: char| c.is_ascii_digit() || c == 'x') => {
            let (width, height) = size.split_once(['x', 'X']).unwrap_or((size, ""));
            (image.size.width, image.size.height) = (side(width)?, side(height)?);
        }
        Some(points) => (image.anchor, image.align) = alignment(points)?,
        None => {}
    }
    let size = &mut image.size;
    size.width = tag.attribute("width").map_or(Ok(size.width), side)?;
    size.height = tag.attribute("height").map_or(Ok(size.height), side)?;
    size.is_natural = true;
    size.is_of_label =
        [size.width, size.height].iter().any(|side| matches!(side, Some(Length::Fraction(_))));
    (image.anchor, image.align) =
        tag.optional("align", alignment)?.unwrap_or((image.anchor, image.align));
    image.region = tag.optional("region", region)?.map(Box::new);
    image.color = tag.optional("color", color::godot)?.unwrap_or(image.color);
    image.alt = tag.attribute("alt").map(Into::into);
    tag.take_content("[/img]");
    action::image(image, None)
}

/// Godot keeps the aspect for a side that is 0 or left out.
fn side(value: &str) -> Result<Option<Length>, Expected> {
    let side = value::length(if value.is_empty() { "0" } else { value })?;
    Ok(Some(side).filter(|side| side.resolve(1.0, 1.0) > 0.0))
}

fn region(value: &str) -> Result<Rect, Expected> {
    let numbers = value.split(',').map(value::pixels).collect::<Result<Vec<_>, _>>();
    match numbers.as_deref() {
        Ok(&[x, y, width, height]) if width > 0.0 && height > 0.0 => {
            Ok(Rect::new(x, y, width, height))
        }
        _ => Err("a region of x, y, width and height"),
    }
}

/// A point of the text, or one of the image and then one of the text.
fn alignment(points: &str) -> Result<(Option<ImageAlign>, ImageAlign), Expected> {
    use ImageAlign::{Baseline, Bottom, Middle, Top};
    let point = |name: &str| {
        value::keyword(name, &[("t", Top), ("c", Middle), ("l", Baseline), ("b", Bottom)])
            .map_or_else(|| value::image_align(name), Ok)
    };
    let Some((of_image, of_text)) = points.split_once(',') else {
        return Ok((None, point(points)?));
    };
    Ok((Some(point(of_image)?), point(of_text)?))
}
