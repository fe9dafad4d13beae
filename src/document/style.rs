//! The one style model behind the builder, every dialect and a label's defaults.

use super::properties::{Block, Looks, Typography};
use super::units::bounded;
use super::{
    Align, BlockStyle, Case, Direction, Distance, Effect, FontStyle, Group, Length, Paint, Size,
    Tier, Words,
};
use crate::Color;
use glam::Vec2;
use smol_str::StrExt;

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

/// Fonts and letters.
impl Style {
    /// The size of text whose style names none, in pixels.
    pub const DEFAULT_SIZE: f32 = 16.0;

    /// A style that changes nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Names the font to try first: its family, or its file. Letter case is ignored.
    /// `monospace` is the first font with a fixed pitch, or else the primary in even cells.
    /// Within a document, `default` is the label's own.
    pub fn family(self, name: &str) -> Self {
        self.typography(|set| set.family = Some(name.into()))
    }

    /// Sets the language, as a BCP 47 tag such as `ja` or `zh-Hant`, or a locale such as `zh_TW`. It
    /// picks local letter forms.
    pub fn language(self, tag: &str) -> Self {
        self.typography(|set| set.language = Some(tag.replace_smolstr("_", "-")))
    }

    /// Turns OpenType features on or off, as in `"tnum,liga=0"`.
    pub fn features(self, list: &str) -> Self {
        self.typography(|set| set.features = Some(list.into()))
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

    /// Changes the case of text as it goes into a document. It does nothing in a label's own style.
    pub fn case(self, case: Case) -> Self {
        self.typography(|set| set.case = Some(case))
    }

    /// Sets the text small and low.
    pub fn subscript(self) -> Self {
        self.typography(|set| set.tier = Some(Tier::Subscript))
    }

    /// Sets the text small and high.
    pub fn superscript(self) -> Self {
        self.typography(|set| set.tier = Some(Tier::Superscript))
    }

    /// Lifts the text off the baseline. A fraction is of the font size.
    pub fn rise(self, rise: impl Into<Length>) -> Self {
        self.typography(|set| set.rise = Some(Distance::from(rise)))
    }

    /// Makes glyphs this many times as wide, from 1/16 to 16.
    pub fn stretch(self, factor: f32) -> Self {
        self.typography(|set| set.stretch = Some(bounded(factor).clamp(1.0 / 16.0, 16.0)))
    }

    /// Adds room beside each character, and turns optional ligatures off. Letters that join, as
    /// Arabic ones do, stay joined. A fraction is of the font size.
    pub fn letter_spacing(self, spacing: impl Into<Length>) -> Self {
        self.typography(|set| set.letter_spacing = Some(Distance::from(spacing)))
    }

    /// Centres each character in a cell of this width. A fraction is of the font size.
    pub fn cell_width(self, width: impl Into<Length>) -> Self {
        self.typography(|set| set.cell_width = Some(Distance::from(width)))
    }

    /// Breaks Chinese and Japanese lines at spaces and punctuation only, as Korean ones are anyway.
    pub fn keep_words(self) -> Self {
        self.typography(|set| set.words = Some(Words::Whole))
    }

    /// Lets Korean lines break between any two syllables, as narrow justified columns do.
    pub fn split_words(self) -> Self {
        self.typography(|set| set.words = Some(Words::Split))
    }

    /// Wraps the text as one word.
    pub fn no_break(self) -> Self {
        self.typography(|set| set.no_break = Some(true))
    }
}

/// Lines. A line takes these from its first character, and also any alignment, margin or width that
/// its last has. A fraction is of the label's width, and the ems of a width are of the label's font size.
impl Style {
    /// Sets where lines stand in the label's width.
    pub fn align(self, align: Align) -> Self {
        self.block(|set| set.align = Some(align))
    }

    /// Sets the direction of paragraphs, which otherwise follows their first strong character.
    pub fn direction(self, direction: Direction) -> Self {
        self.block(|set| set.direction = Some(direction))
    }

    /// Starts lines this far in. Within a line, it moves on to there, which hangs text after a bullet.
    pub fn indent(self, indent: impl Into<Length>) -> Self {
        self.block(|set| set.indent = Some(Distance::from(indent)))
    }

    /// Starts the first line of each paragraph this much further in.
    pub fn first_line_indent(self, indent: impl Into<Length>) -> Self {
        self.block(|set| set.first_line_indent = Some(Distance::from(indent)))
    }

    /// Keeps lines away from the left edge.
    pub fn margin_left(self, margin: impl Into<Length>) -> Self {
        self.block(|set| set.margin_left = Some(Distance::from(margin)))
    }

    /// Keeps lines away from the right edge.
    pub fn margin_right(self, margin: impl Into<Length>) -> Self {
        self.block(|set| set.margin_right = Some(Distance::from(margin)))
    }

    /// Wraps lines in no more than this width.
    pub fn max_width(self, width: impl Into<Length>) -> Self {
        self.block(|set| set.width = Some(Distance::from(width)))
    }

    /// Sets the height of lines, which images can still add to. A fraction is of the font's own.
    pub fn line_height(self, height: impl Into<Length>) -> Self {
        self.block(|set| set.line_height = Some(Distance::from(height)))
    }

    /// Sets where tabs stop, in pixels from the start of a line. Past the last, they stop every 2 em.
    pub fn tab_stops(self, stops: impl IntoIterator<Item = f32>) -> Self {
        let mut stops: Vec<_> = stops.into_iter().map(bounded).collect();
        stops.sort_by(f32::total_cmp);
        self.block(|set| set.tab_stops = Some(stops.into()))
    }
}

/// Paint. None of these moves a glyph in the layout.
impl Style {
    /// Sets the colour of the text. Its alpha applies to images, outlines and shadows too.
    pub fn color(mut self, color: Color) -> Self {
        self.paint.color = Some(color);
        self
    }

    /// Draws a line under the text, in `color` or, for `None`, the text's.
    pub fn underline(mut self, color: impl Into<Option<Color>>) -> Self {
        self.paint.underline = Some(color.into());
        self
    }

    /// Draws a line through the text, in `color` or, for `None`, the text's.
    pub fn strikethrough(mut self, color: impl Into<Option<Color>>) -> Self {
        self.paint.strikethrough = Some(color.into());
        self
    }

    /// Fills the line behind the text and its images.
    pub fn highlight(mut self, color: Color) -> Self {
        self.paint.highlight = Some(color);
        self
    }

    /// Draws a border of `width` pixels around each glyph.
    pub fn outline(self, color: Color, width: f32) -> Self {
        self.looks(|set| {
            (set.outline_color, set.outline_width) = (Some(color), Some(bounded(width)))
        })
    }

    /// Draws a copy of the text and its outline behind it, moved by `offset`.
    pub fn shadow(self, color: Color, offset: impl Into<Vec2>) -> Self {
        self.looks(|set| set.shadow = Some((color, offset.into().to_array().map(bounded).into())))
    }

    /// Multiplies each glyph by colours at its top left, top right, bottom left and bottom right.
    pub fn gradient(self, corners: [Color; 4]) -> Self {
        self.looks(|set| set.gradient = Some(corners))
    }

    /// Turns each glyph counter-clockwise about its middle.
    pub fn rotate(self, degrees: f32) -> Self {
        self.looks(|set| set.rotation = Some(bounded(degrees)))
    }

    /// Adds an effect. Those of different kinds combine.
    pub fn effect(self, effect: impl Into<Effect>) -> Self {
        self.looks(|set| match effect.into() {
            Effect::Wave(wave) => set.wave = Some(wave),
            Effect::Shake(shake) => set.shake = Some(shake),
            Effect::Tornado(tornado) => set.tornado = Some(tornado),
            Effect::Rainbow(rainbow) => set.rainbow = Some(rainbow),
            Effect::Pulse(pulse) => set.pulse = Some(pulse),
        })
    }
}

impl Style {
    /// The font size of a label with this style.
    #[inline]
    pub(crate) fn base_size(&self) -> f32 {
        self.font.size.map_or(Self::DEFAULT_SIZE, |size| size.resolve(Self::DEFAULT_SIZE))
    }

    pub(crate) fn language_tag(&self) -> Option<&str> {
        self.font.typography.get()?.language.as_deref()
    }

    /// Takes every property that `inner` sets.
    #[inline]
    pub(crate) fn apply(&mut self, inner: &Self) {
        self.font.apply(&inner.font);
        self.block.apply(&inner.block);
        self.paint.apply(&inner.paint);
    }

    pub(crate) fn typography(mut self, set: impl FnOnce(&mut Typography)) -> Self {
        set(self.font.typography.edit());
        self
    }

    pub(crate) fn block(mut self, set: impl FnOnce(&mut Block)) -> Self {
        set(self.block.edit());
        self
    }

    pub(crate) fn looks(mut self, set: impl FnOnce(&mut Looks)) -> Self {
        set(self.paint.looks.edit());
        self
    }

    pub(crate) fn painted(mut self, set: impl FnOnce(&mut Paint)) -> Self {
        set(&mut self.paint);
        self
    }
}
