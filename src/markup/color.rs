//! Colours as tags write them.

use super::action::Expected;
use super::value::keyword;
use crate::Color;
use vello_cpu::color::{self as css, Srgb};

/// The names that TextMeshPro, or else UGUI, gives another value than CSS does.
const UNITY_NAMES: [(&str, Color); 5] = [
    ("green", Color::rgb(0x00, 0xff, 0x00)),
    ("orange", Color::rgb(0xff, 0x80, 0x00)),
    ("purple", Color::rgb(0xa0, 0x20, 0xf0)),
    ("yellow", Color::rgb(0xff, 0xeb, 0x04)),
    ("darkblue", Color::rgb(0x00, 0x00, 0xa0)),
];

/// Reads a colour as Unity's tags write it: `#` and 3, 4, 6 or 8 hex digits, or a name.
pub fn parse_color(text: &str) -> Option<Color> {
    match text.strip_prefix('#') {
        Some(digits) => Color::from_hex(digits),
        None => keyword(text, &UNITY_NAMES).or_else(|| css_name(text)),
    }
}

pub(super) fn unity(value: &str) -> Result<Color, Expected> {
    parse_color(value).ok_or("a colour, such as #ff8800 or orange")
}

fn css_name(name: &str) -> Option<Color> {
    if !name.bytes().all(|byte| byte.is_ascii_alphabetic()) {
        return None;
    }
    let [r, g, b, a] =
        css::parse_color(name).ok()?.to_alpha_color::<Srgb>().to_rgba8().to_u8_array();
    Some(Color { r, g, b, a })
}
