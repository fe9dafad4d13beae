//! Colours as tags write them.

use super::Dialect;
use super::action::{Context, Expected};
use super::value::keyword;
use crate::Color;
use vello_cpu::color::{self as css, Srgb};

const EXPECTED: Expected = "a colour, such as #ff8800 or orange";

/// The names that TextMeshPro, or else UGUI, gives another value than CSS does.
const UNITY_NAMES: [(&str, Color); 8] = [
    // These three are as in CSS, and are here because they are common.
    ("red", Color::rgb(0xff, 0x00, 0x00)),
    ("white", Color::WHITE),
    ("lime", Color::rgb(0x00, 0xff, 0x00)),
    ("green", Color::rgb(0x00, 0xff, 0x00)),
    ("orange", Color::rgb(0xff, 0x80, 0x00)),
    ("purple", Color::rgb(0xa0, 0x20, 0xf0)),
    ("yellow", Color::rgb(0xff, 0xeb, 0x04)),
    ("darkblue", Color::rgb(0x00, 0x00, 0xa0)),
];

/// Godot's names that CSS lacks, and those to which it gives their X11 value. With `web` in front,
/// the latter have the CSS one.
const GODOT_NAMES: [(&str, Color); 7] = [
    ("navyblue", Color::rgb(0x00, 0x00, 0x80)),
    ("lightgoldenrod", Color::rgb(0xfa, 0xfa, 0xd2)),
    ("transparent", Color::rgba(0xff, 0xff, 0xff, 0x00)),
    ("gray", Color::rgb(0xbe, 0xbe, 0xbe)),
    ("green", Color::rgb(0x00, 0xff, 0x00)),
    ("maroon", Color::rgb(0xb0, 0x30, 0x60)),
    ("purple", Color::rgb(0xa0, 0x20, 0xf0)),
];

/// Reads a colour as Unity's tags write it: `#` and 3, 4, 6 or 8 hex digits, or a name.
pub fn parse_color(text: &str) -> Option<Color> {
    match text.strip_prefix('#') {
        Some(digits) => Color::from_hex(digits),
        None => keyword(text, &UNITY_NAMES).or_else(|| css_name(text)),
    }
}

pub(super) fn unity(value: &str) -> Result<Color, Expected> {
    parse_color(value).ok_or(EXPECTED)
}

/// Godot needs no `#`, and ignores what separates the words of a name.
pub(super) fn godot(value: &str) -> Result<Color, Expected> {
    let named = || {
        let name = value.to_ascii_lowercase().replace([' ', '_', '-', '.', '\''], "");
        keyword(&name, &GODOT_NAMES).or_else(|| css_name(name.strip_prefix("web").unwrap_or(&name)))
    };
    Color::from_hex(value.strip_prefix('#').unwrap_or(value)).or_else(named).ok_or(EXPECTED)
}

/// The reader for the dialect in use.
pub(super) fn reader(context: Context<'_>) -> fn(&str) -> Result<Color, Expected> {
    if context.parser.dialect == Dialect::BbCode { godot } else { unity }
}

/// Two hex digits.
pub(super) fn alpha(digits: &str) -> Option<u8> {
    let [high, low] = digits
        .as_bytes()
        .try_into()
        .ok()
        .map(|pair: [u8; 2]| pair.map(|digit| char::from(digit).to_digit(16)))?;
    Some((high? << 4 | low?) as u8)
}

fn css_name(name: &str) -> Option<Color> {
    if !name.bytes().all(|byte| byte.is_ascii_alphabetic()) {
        return None;
    }
    // CSS has both spellings, and the parser only one.
    let is_british = name.len() >= 4 && name[name.len() - 4..].eq_ignore_ascii_case("grey");
    let american = is_british.then(|| format!("{}ay", &name[..name.len() - 2]));
    let [r, g, b, a] = css::parse_color(american.as_deref().unwrap_or(name))
        .ok()?
        .to_alpha_color::<Srgb>()
        .to_rgba8()
        .to_u8_array();
    Some(Color { r, g, b, a })
}
