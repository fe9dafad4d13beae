//! The one style model behind the builder, every dialect and a label's defaults.
//!
//! Properties are grouped by the stage that reads them, so that a change redoes no more than it
//! must. Each is optional, and takes its value from the style around it when unset.

use super::LinkId;
use crate::Color;
use smol_str::SmolStr;

/// How text looks. Whatever is not set comes from the surrounding style, then from the label's.
///
/// ```
/// use quadtext::{Color, Style};
///
/// let warning = Style::new().bold().size(20.0).color(Color::rgb(255, 80, 0));
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Style {
    pub(crate) font: FontStyle,
    pub(crate) block: BlockStyle,
    pub(crate) paint: Paint,
}

/// Declares a group of optional properties that inherit one by one.
macro_rules! properties {
    ($(#[$doc:meta])* $group:ident { $($(#[$field_doc:meta])* $field:ident: $type:ty,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq)]
        pub(crate) struct $group {
            $($(#[$field_doc])* pub $field: Option<$type>,)*
        }

        impl $group {
            /// Takes every property that `inner` sets.
            pub fn apply(&mut self, inner: &Self) {
                $(if inner.$field.is_some() {
                    self.$field.clone_from(&inner.$field);
                })*
            }

            /// These properties under those of `inner`, copied only if there are any.
            pub fn under(&self, inner: Option<&Self>) -> std::borrow::Cow<'_, Self> {
                let mut both = std::borrow::Cow::Borrowed(self);
                if let Some(inner) = inner {
                    both.to_mut().apply(inner);
                }
                both
            }
        }
    };
}

properties! {
    /// What picks and sizes glyphs. A change splits a shaping run.
    FontStyle {
        family: SmolStr,
        language: SmolStr,
        size: Size,
        weight: u16,
        italic: bool,
        keep_words: bool,
    }
}

properties! {
    /// What places whole lines.
    BlockStyle {
        align: Align,
        direction: Direction,
    }
}

properties! {
    /// What only changes vertices. A change neither splits a shaping run nor allows a break.
    Paint {
        color: Color,
        underline: bool,
        underline_color: Color,
        strikethrough: bool,
        strikethrough_color: Color,
        highlight: Color,
        link: LinkId,
    }
}

impl Style {
    /// The size of text whose style names none, in pixels.
    pub const DEFAULT_SIZE: f32 = 16.0;

    /// A style that changes nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Names the font family to try first. Letter case is ignored.
    pub fn family(mut self, name: &str) -> Self {
        self.font.family = Some(name.into());
        self
    }

    /// Sets the language, as a BCP 47 tag such as `ja` or `zh-Hant`. It picks local letter forms.
    pub fn language(mut self, tag: &str) -> Self {
        self.font.language = Some(tag.into());
        self
    }

    /// Sets the font size: pixels per em, or a [`Size`] relative to the label's.
    pub fn size(mut self, size: impl Into<Size>) -> Self {
        self.font.size = Some(size.into());
        self
    }

    /// Sets the weight, from 1 to 1000. Regular is 400.
    pub fn weight(mut self, weight: u16) -> Self {
        self.font.weight = Some(weight.clamp(1, 1000));
        self
    }

    /// Sets the weight to 700.
    pub fn bold(self) -> Self {
        self.weight(700)
    }

    /// Uses the family's italic, or slants its upright face.
    pub fn italic(mut self) -> Self {
        self.font.italic = Some(true);
        self
    }

    /// Breaks Korean, Chinese and Japanese lines at spaces and punctuation only.
    pub fn keep_words(mut self) -> Self {
        self.font.keep_words = Some(true);
        self
    }

    /// Sets where lines stand in the label's width.
    pub fn align(mut self, align: Align) -> Self {
        self.block.align = Some(align);
        self
    }

    /// Sets the direction of paragraphs, which otherwise follows their first strong character.
    pub fn direction(mut self, direction: Direction) -> Self {
        self.block.direction = Some(direction);
        self
    }

    /// Sets the colour of the text. Its alpha applies to images too.
    pub fn color(mut self, color: Color) -> Self {
        self.paint.color = Some(color);
        self
    }

    /// Draws a line under the text, in `color` or, for `None`, the text's.
    pub fn underline(mut self, color: impl Into<Option<Color>>) -> Self {
        self.paint.underline = Some(true);
        self.paint.underline_color = color.into();
        self
    }

    /// Draws a line through the text, in `color` or, for `None`, the text's.
    pub fn strikethrough(mut self, color: impl Into<Option<Color>>) -> Self {
        self.paint.strikethrough = Some(true);
        self.paint.strikethrough_color = color.into();
        self
    }

    /// Fills the line behind the text and its images.
    pub fn highlight(mut self, color: Color) -> Self {
        self.paint.highlight = Some(color);
        self
    }

    /// Takes every property that `inner` sets.
    pub(crate) fn apply(&mut self, inner: &Self) {
        self.font.apply(&inner.font);
        self.block.apply(&inner.block);
        self.paint.apply(&inner.paint);
    }
}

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
        match self {
            Self::Pixels(pixels) => pixels,
            Self::Em(ems) => ems * em,
            Self::Fraction(fraction) => fraction * whole,
        }
    }
}

impl From<f32> for Length {
    fn from(pixels: f32) -> Self {
        Self::Pixels(pixels)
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

impl Paint {
    pub fn text_color(&self) -> Color {
        self.color.unwrap_or(Color::WHITE)
    }

    /// Whether anything solid is drawn behind, under or through the text.
    pub fn has_bars(&self) -> bool {
        self.highlight.is_some() || self.underline.is_some() || self.strikethrough.is_some()
    }
}
