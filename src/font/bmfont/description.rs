//! What a BMFont file says, in whichever syntax. Lengths are texels.

use encoding_rs::Encoding;
use glam::{I16Vec2, U16Vec2};
use std::collections::BTreeMap;

/// With the box for missing characters and a space, glyphs are numbered in 16 bits.
const MAX_CHARS: usize = u16::MAX as usize - 2;
/// The most units that an OpenType em can have.
const MAX_SIZE: u16 = 16384;

#[derive(Default)]
pub(super) struct Description {
    pub face: String,
    /// The font size at which a texel is a pixel.
    pub size: u16,
    pub is_bold: bool,
    pub is_italic: bool,
    /// The code page that numbers the characters, unless Unicode does.
    pub code_page: Option<&'static Encoding>,
    pub line_height: u16,
    /// From the top of a line down to the baseline.
    pub base: i16,
    /// Whether each channel of a page has glyphs of its own.
    pub is_packed: bool,
    /// What the alpha, red, green and blue channels hold: 0 the glyph, 1 its outline, 2 both, 3 all
    /// zeros, and 4 all ones.
    pub channels: [u8; 4],
    /// File names, by number.
    pub pages: BTreeMap<u16, String>,
    /// By code point. A character's glyph is its place here, counted from 1.
    pub chars: BTreeMap<u32, Char>,
    /// What the font shows for a character that it lacks.
    pub missing: Option<Char>,
    pub kerning: BTreeMap<(u32, u32), i16>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Char {
    pub page: u16,
    pub origin: U16Vec2,
    pub size: U16Vec2,
    /// From the pen, at the top of the line, to the picture's top left.
    pub offset: I16Vec2,
    pub advance: i16,
    /// Where a packed font has it: a bit each for blue, green, red and alpha.
    pub channels: u8,
}

/// The character sets that BMFont offers beside Unicode: the name in a text file, the number in a
/// binary one, and the code page.
pub(super) const CHARSETS: [(&str, u8, &Encoding); 10] = [
    ("ANSI", 0, encoding_rs::WINDOWS_1252),
    ("GREEK", 161, encoding_rs::WINDOWS_1253),
    ("TURKISH", 162, encoding_rs::WINDOWS_1254),
    ("VIETNAMESE", 163, encoding_rs::WINDOWS_1258),
    ("HEBREW", 177, encoding_rs::WINDOWS_1255),
    ("ARABIC", 178, encoding_rs::WINDOWS_1256),
    ("BALTIC", 186, encoding_rs::WINDOWS_1257),
    ("RUSSIAN", 204, encoding_rs::WINDOWS_1251),
    ("THAI", 222, encoding_rs::WINDOWS_874),
    ("EASTEUROPE", 238, encoding_rs::WINDOWS_1250),
];

impl Description {
    /// The number -1 is for the picture of a missing character.
    pub fn add_char(&mut self, id: i32, char: Char) {
        match self.code_point(id) {
            Some(code) => drop(self.chars.insert(code, char)),
            None => self.missing = Some(char),
        }
    }

    pub fn add_kerning(&mut self, first: i32, second: i32, amount: i16) {
        if let Some(pair) = self.code_point(first).zip(self.code_point(second)) {
            self.kerning.insert(pair, amount);
        }
    }

    /// Refuses what cannot be a font, and fills in what exporters leave out.
    pub fn checked(mut self) -> Result<Self, String> {
        if self.size == 0 {
            self.size = self.line_height;
        }
        if self.base <= 0 {
            self.base = self.line_height.min(MAX_SIZE) as i16;
        }
        if self.chars.is_empty() {
            return Err("it has no characters".to_owned());
        } else if self.chars.len() > MAX_CHARS {
            return Err(format!("it has more than {MAX_CHARS} characters"));
        } else if self.line_height == 0 {
            return Err("it gives no lineHeight".to_owned());
        } else if self.size.max(self.line_height) > MAX_SIZE {
            return Err(format!("its size or lineHeight is over {MAX_SIZE}"));
        }
        // A font of digits often has no space, which must not show as a box.
        let space = Char { advance: self.size.div_ceil(4) as i16, ..Char::default() };
        self.chars.entry(' '.into()).or_insert(space);
        Ok(self)
    }

    /// The characters in the order of their glyphs, from glyph 0.
    pub fn glyphs(&self) -> impl Iterator<Item = Char> {
        let empty_box = Char { advance: (self.size / 2 + 1) as i16, ..Char::default() };
        [self.missing.unwrap_or(empty_box)].into_iter().chain(self.chars.values().copied())
    }

    fn code_point(&self, id: i32) -> Option<u32> {
        match (self.code_page, u8::try_from(id)) {
            (Some(code_page), Ok(byte)) => {
                code_page.decode_without_bom_handling(&[byte]).0.chars().next().map(u32::from)
            }
            _ => id.try_into().ok(),
        }
    }
}
