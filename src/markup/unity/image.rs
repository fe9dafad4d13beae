//! The two image tags: the plug-ins' `<quad>` and TextMeshPro's `<sprite>`.

use crate::document::{ImageSize, ImageSource};
use crate::markup::action::{self, Context, Expected, Outcome};
use crate::markup::tag::Tag;
use crate::markup::{color, value};
use crate::{Color, Image, ImageAlign, Length, Rect};

pub(super) const QUAD_ATTRIBUTES: &[&str] = &[
    "name", "size", "width", "height", "des", "material", "x", "y", "color", "tint", "anim",
    "align",
];
pub(super) const SPRITE_ATTRIBUTES: &[&str] =
    &["name", "index", "width", "height", "des", "color", "tint", "anim", "align"];

pub(super) fn quad<'a>(tag: &mut Tag<'a>, _: Context<'_>) -> Outcome<'a> {
    tag.drop_closing_slash();
    let width = tag.optional("width", value::positive_ratio)?.unwrap_or(1.0);
    let height = tag.optional("height", value::positive_ratio)?.unwrap_or(1.0);
    let [x, y] = [tag.optional("x", value::ratio)?, tag.optional("y", value::ratio)?];
    let sheet = tag.optional("material", value::index)?;
    let source = match named_source(tag)? {
        Some(source) => source,
        None if sheet.is_none() && x.is_none() && y.is_none() => ImageSource::Empty,
        None => {
            let top = 1.0 - y.unwrap_or(0.0) - height;
            ImageSource::Region {
                sheet: sheet.unwrap_or(0),
                area: Rect::new(x.unwrap_or(0.0), top, width, height),
            }
        }
    };
    let mut image = Image::of(source).align(ImageAlign::Baseline);
    let size = tag.optional("size", value::positive_length)?.unwrap_or(Length::Em(1.0));
    image.size =
        ImageSize { height: Some(size), aspect: Some(width / height), ..ImageSize::default() };
    finish(tag, image)
}

pub(super) fn sprite<'a>(tag: &mut Tag<'a>, _: Context<'_>) -> Outcome<'a> {
    tag.drop_closing_slash();
    let by_index = tag.optional("index", value::index)?.map(ImageSource::Index);
    let mut image = match (named_source(tag)?.or(by_index), tag.value) {
        // A number in the tag's own place is an index, which an animation makes moot.
        (Some(source), Some(sheet)) if value::index(sheet).is_err() => {
            Image::of(source).sheet(sheet)
        }
        (Some(source), _) => Image::of(source),
        (None, Some(own)) if !own.is_empty() => {
            Image::of(value::index(own).map_or_else(|_| names(own), ImageSource::Index))
        }
        (None, _) => return Err("a name or an index"),
    };
    image.size.width = tag.optional("width", value::positive_length)?;
    image.size.height = tag.optional("height", value::positive_length)?;
    finish(tag, image)
}

fn named_source(tag: &Tag<'_>) -> Result<Option<ImageSource>, Expected> {
    let by_name = tag.optional("name", value::text)?.map(names);
    Ok(tag.optional("anim", animation)?.or(by_name))
}

fn names(value: &str) -> ImageSource {
    if value.contains('#') {
        ImageSource::Names(
            value.split('#').filter(|name| !name.is_empty()).map(Into::into).collect(),
        )
    } else {
        ImageSource::Name(value.trim_end().into())
    }
}

fn animation(value: &str) -> Result<ImageSource, Expected> {
    let read = || {
        let (first, rest) = value.split_once(',')?;
        let (last, rate) = rest.split_once(',')?;
        let (first, last) = (value::index(first).ok()?, value::index(last).ok()?);
        (first <= last).then_some(ImageSource::Indices {
            first,
            last,
            per_second: value::number(rate).ok()?,
        })
    };
    read().ok_or("an anim of first index, last index and frames a second")
}

fn finish<'a>(tag: &Tag<'a>, mut image: Image) -> Outcome<'a> {
    image.align = tag.optional("align", value::image_align)?.unwrap_or(image.align);
    image.color = tag.optional("color", color::unity)?.unwrap_or(Color::WHITE);
    image.takes_text_color = tag.optional("tint", value::switch)?.unwrap_or(false);
    action::image(image, tag.attribute("des").filter(|&target| !matches!(target, "0" | "")))
}
