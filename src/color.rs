//! Colours as people write them: sRGB with straight alpha. Only meshes and textures premultiply.

use std::fmt;

/// An sRGB colour with straight (not premultiplied) alpha. It prints as `#rrggbbaa`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Opacity: 0 is clear.
    pub a: u8,
}

impl Color {
    /// Opaque white, the colour of text that names none.
    pub const WHITE: Self = Self::rgb(255, 255, 255);
    /// Opaque black.
    pub const BLACK: Self = Self::rgb(0, 0, 0);
    /// No colour at all.
    pub const TRANSPARENT: Self = Self::rgba(0, 0, 0, 0);

    /// An opaque colour.
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self::rgba(r, g, b, 255)
    }

    /// A colour with opacity `a`.
    pub const fn rgba(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// Reads 3, 4, 6 or 8 hex digits, without a `#`.
    pub fn from_hex(digits: &str) -> Option<Self> {
        let value = digits.chars().try_fold(0u32, |value, c| Some(value << 4 | c.to_digit(16)?))?;
        let doubled = |nibbles: u32| [12, 8, 4, 0].map(|shift| (nibbles >> shift & 15) as u8 * 17);
        let [r, g, b, a] = match digits.len() {
            3 => doubled(value << 4 | 0xf),
            4 => doubled(value),
            6 => (value << 8 | 0xff).to_be_bytes(),
            8 => value.to_be_bytes(),
            _ => return None,
        };
        Some(Self { r, g, b, a })
    }

    /// The same colour with opacity `a`.
    pub const fn with_alpha(self, a: u8) -> Self {
        Self { a, ..self }
    }

    /// The same colour with its opacity scaled by `opacity`, from 0 to 1.
    pub fn faded(self, opacity: f32) -> Self {
        self.with_alpha((f32::from(self.a) * opacity.clamp(0.0, 1.0) + 0.5) as u8)
    }

    /// Each channel multiplied by that of `tint`.
    pub fn tinted(self, tint: Self) -> Self {
        let Self { r, g, b, a } = self;
        Self::rgba(product(r, tint.r), product(g, tint.g), product(b, tint.b), product(a, tint.a))
    }

    /// The bytes that a vertex or a texel holds: red, green and blue multiplied by alpha, then alpha.
    pub fn premultiplied(self) -> [u8; 4] {
        let Self { r, g, b, a } = self;
        [product(r, a), product(g, a), product(b, a), a]
    }
}

/// From 0 to 1, and 0 for what is no number.
pub(crate) fn usable_opacity(opacity: f32) -> f32 {
    if opacity > 0.0 { opacity.min(1.0) } else { 0.0 }
}

/// Multiplies two fractions of 255.
pub(crate) fn product(a: u8, b: u8) -> u8 {
    ((u16::from(a) * u16::from(b) + 127) / 255) as u8
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:08x}", u32::from_be_bytes([self.r, self.g, self.b, self.a]))
    }
}
