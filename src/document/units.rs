//! The values that style properties take.

use smol_str::{SmolStr, StrExt};

/// A font size. Relative sizes start from the label's size, so nesting them does not compound.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Size {
    /// Pixels per em.
    Pixels(f32),
    /// The label's size times this.
    Times(f32),
    /// The label's size plus this many pixels.
    Plus(f32),
}

impl Size {
    pub(crate) fn resolve(self, base: f32) -> f32 {
        match self {
            Self::Pixels(pixels) => pixels,
            Self::Times(factor) => base * factor,
            Self::Plus(pixels) => base + pixels,
        }
    }
}

impl From<f32> for Size {
    fn from(pixels: f32) -> Self {
        Self::Pixels(pixels)
    }
}

/// A distance. A bare number is pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Length {
    /// Pixels.
    Pixels(f32),
    /// Multiples of the font size.
    Em(f32),
    /// A fraction, where 1 is the whole. Each property says of what.
    Fraction(f32),
}

impl Length {
    pub(crate) fn resolve(self, em: f32, whole: f32) -> f32 {
        bounded(match self {
            Self::Pixels(pixels) => pixels,
            Self::Em(ems) => ems * em,
            Self::Fraction(fraction) => fraction * whole,
        })
    }
}

impl From<f32> for Length {
    fn from(pixels: f32) -> Self {
        Self::Pixels(pixels)
    }
}

/// A length that a style holds. Markup fixes its ems to the font size at its tag, so that a later
/// change of size does not change the length.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Distance {
    pub length: Length,
    pub em: Option<Size>,
}

impl Distance {
    /// `own_em` counts unless the em is fixed. `whole` gives what a fraction is of, from the em.
    pub fn resolve(self, label_size: f32, own_em: f32, whole: impl FnOnce(f32) -> f32) -> f32 {
        let em = self.em.map_or(own_em, |size| size.resolve(label_size).max(0.0));
        self.length.resolve(em, whole(em))
    }
}

impl<T: Into<Length>> From<T> for Distance {
    fn from(length: T) -> Self {
        Self { length: length.into(), em: None }
    }
}

/// Where a line stands in the width that it is given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Align {
    /// At the left in a left-to-right paragraph, and at the right in the other kind.
    #[default]
    Start,
    /// Opposite [`Start`](Self::Start).
    End,
    /// At the left.
    Left,
    /// In the middle.
    Center,
    /// At the right.
    Right,
    /// Stretched to both edges, except a paragraph's last line.
    Justified,
    /// Stretched to both edges, a paragraph's last line too.
    Flush,
}

/// The direction in which a paragraph reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// As English does.
    LeftToRight,
    /// As Arabic and Hebrew do.
    RightToLeft,
}

/// A change of letter case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Case {
    /// Capitals.
    Upper,
    /// Small letters.
    Lower,
    /// Capitals, of a smaller size for what were small letters.
    SmallCaps,
}

/// Whether a line may break between two East Asian letters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Words {
    /// It may in Chinese and Japanese, but not in Korean, which has spaces between its words.
    #[default]
    ByScript,
    Whole,
    Split,
}

/// Smaller text off the baseline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tier {
    Subscript,
    Superscript,
}

/// `value` within what any screen could show, and zero if it is no number.
pub(crate) fn bounded(value: f32) -> f32 {
    const FAR: f32 = 1e6;
    if value.is_nan() { 0.0 } else { value.clamp(-FAR, FAR) }
}

/// The `zh` of the BCP 47 tag `zh-Hant`.
pub(crate) fn primary_language(tag: &str) -> SmolStr {
    tag.split('-').next().unwrap_or(tag).to_ascii_lowercase_smolstr()
}
