//! Values as tags write them. Each reader says what it expected when it fails.

use super::action::Expected;
use crate::{Align, ImageAlign, Length, Size};

pub(super) fn text(value: &str) -> Result<&str, Expected> {
    if value.is_empty() { Err("a value") } else { Ok(value) }
}

pub(super) fn number(value: &str) -> Result<f32, Expected> {
    value.trim().parse().ok().filter(|number: &f32| number.is_finite()).ok_or("a number")
}

pub(super) fn index(value: &str) -> Result<usize, Expected> {
    value.trim().parse().map_err(|_| "a whole number from 0 up")
}

pub(super) fn switch(value: &str) -> Result<bool, Expected> {
    keyword(value, &[("0", false), ("1", true), ("false", false), ("true", true)]).ok_or("0 or 1")
}

/// A bare number, or a percentage of 1.
pub(super) fn ratio(value: &str) -> Result<f32, Expected> {
    value.strip_suffix('%').map_or_else(|| number(value), |percent| Ok(number(percent)? / 100.0))
}

pub(super) fn positive_ratio(value: &str) -> Result<f32, Expected> {
    ratio(value).ok().filter(|&ratio| ratio > 0.0).ok_or("a number above zero")
}

pub(super) fn length(value: &str) -> Result<Length, Expected> {
    let length = if value.ends_with('%') {
        ratio(value).map(Length::Fraction)
    } else if let Some(ems) = without_unit(value, "em") {
        number(ems).map(Length::Em)
    } else {
        number(without_pixels(value)).map(Length::Pixels)
    };
    length.map_err(|_| "a length, such as 12, 1.5em or 50%")
}

pub(super) fn positive_length(value: &str) -> Result<Length, Expected> {
    Some(length(value)?)
        .filter(|length| length.resolve(1.0, 1.0) > 0.0)
        .ok_or("a length above zero")
}

pub(super) fn size(value: &str) -> Result<Size, Expected> {
    const EXPECTED: Expected = "a size, such as 20, +4, 1.5em or 150%";
    let is_relative = value.starts_with(['+', '-']);
    Ok(match (length(value).map_err(|_| EXPECTED)?, is_relative) {
        (Length::Pixels(pixels), false) => Size::Pixels(pixels),
        (Length::Pixels(pixels), true) => Size::Plus(pixels),
        (Length::Em(factor) | Length::Fraction(factor), false) => Size::Times(factor),
        (Length::Em(factor) | Length::Fraction(factor), true) => Size::Times(1.0 + factor),
    })
}

pub(super) fn positive_size(value: &str) -> Result<Size, Expected> {
    Some(size(value)?).filter(|size| size.resolve(f32::MAX) > 0.0).ok_or("a size above zero")
}

pub(super) fn pixels(value: &str) -> Result<f32, Expected> {
    number(without_pixels(value)).ok().filter(|&pixels| pixels >= 0.0).ok_or("pixels, zero or more")
}

/// `x,y`, or one number for both.
pub(super) fn offset(value: &str) -> Result<[f32; 2], Expected> {
    let (x, y) = value.split_once(',').unwrap_or((value, value));
    Ok([number(x)?, number(y)?])
}

pub(super) fn weight(value: &str) -> Result<u16, Expected> {
    value.parse().ok().filter(|weight| (1..=1000).contains(weight)).ok_or("a weight from 1 to 1000")
}

pub(super) fn align(value: &str) -> Result<Align, Expected> {
    use Align::{Center, Flush, Justified, Left, Right};
    let unity = [
        ("left", Left),
        ("center", Center),
        ("right", Right),
        ("justified", Justified),
        ("flush", Flush),
    ];
    let godot = [("l", Left), ("c", Center), ("r", Right), ("f", Justified), ("fill", Justified)];
    keyword(value, &unity)
        .or(keyword(value, &godot))
        .ok_or("left, center, right, justified or flush")
}

pub(super) fn starts_with_ignoring_case(text: &str, start: &str) -> bool {
    text.as_bytes().get(..start.len()).is_some_and(|own| own.eq_ignore_ascii_case(start.as_bytes()))
}

pub(super) fn image_align(value: &str) -> Result<ImageAlign, Expected> {
    use ImageAlign::{Baseline, Bottom, Middle, Top};
    let names = [
        ("baseline", Baseline),
        ("middle", Middle),
        ("center", Middle),
        ("top", Top),
        ("bottom", Bottom),
    ];
    keyword(value, &names).ok_or("an alignment of baseline, middle, top or bottom")
}

pub(super) fn keyword<T: Copy>(value: &str, names: &[(&str, T)]) -> Option<T> {
    names.iter().find(|(name, _)| name.eq_ignore_ascii_case(value)).map(|&(_, meaning)| meaning)
}

/// To TextMeshPro, a point is a pixel.
fn without_pixels(value: &str) -> &str {
    without_unit(value, "px").or_else(|| without_unit(value, "pt")).unwrap_or(value)
}

fn without_unit<'a>(value: &'a str, unit: &str) -> Option<&'a str> {
    let (number, suffix) = value.split_at_checked(value.len().checked_sub(unit.len())?)?;
    suffix.eq_ignore_ascii_case(unit).then_some(number)
}
