//! Style properties, grouped by the stage that reads them, so that a change redoes no more than it
//! must. Each is optional, and takes its value from the style around it when unset.

use super::effects::{Fade, Pulse, Rainbow, Shake, Tornado, Wave};
use super::{Align, Case, Direction, Distance, LinkId, Size, Tier, Words};
use crate::Color;
use glam::Vec2;
use smol_str::SmolStr;
use std::borrow::Cow;
use std::sync::Arc;

/// Declares a group of optional properties that inherit one by one.
macro_rules! properties {
    ($(#[$doc:meta])* $group:ident { $($(#[$field_doc:meta])* $field:ident: $type:ty,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq)]
        pub(crate) struct $group {
            $($(#[$field_doc])* pub $field: Option<$type>,)*
        }

        impl Group for $group {
            #[inline]
            fn apply(&mut self, inner: &Self) {
                $(if inner.$field.is_some() {
                    self.$field.clone_from(&inner.$field);
                })*
            }
        }
    };
}

pub(crate) trait Group: Clone {
    /// Takes every property that `inner` sets.
    fn apply(&mut self, inner: &Self);

    /// These properties under those of `inner`, copied only if there are any.
    #[inline]
    fn under(&self, inner: Option<&Self>) -> Cow<'_, Self> {
        let mut both = Cow::Borrowed(self);
        if let Some(inner) = inner {
            both.to_mut().apply(inner);
        }
        both
    }
}

/// A group of properties that most text has none of. It is kept apart, so that the styles of such
/// text are small and quick to copy.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Rare<T>(Option<Arc<T>>);

impl<T> Default for Rare<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Group + Default> Rare<T> {
    #[inline]
    pub fn get(&self) -> Option<&T> {
        self.0.as_deref()
    }

    pub fn edit(&mut self) -> &mut T {
        Arc::make_mut(self.0.get_or_insert_default())
    }
}

impl<T: Group> Group for Rare<T> {
    #[inline]
    fn apply(&mut self, inner: &Self) {
        match (&mut self.0, &inner.0) {
            (_, None) => {}
            (None, inner) => self.0.clone_from(inner),
            (Some(own), Some(inner)) => Arc::make_mut(own).apply(inner),
        }
    }
}

/// What picks and sizes glyphs. A change splits a shaping run.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct FontStyle {
    pub size: Option<Size>,
    pub weight: Option<u16>,
    pub italic: Option<bool>,
    pub typography: Rare<Typography>,
}

impl FontStyle {
    #[inline]
    pub fn family(&self) -> Option<&SmolStr> {
        self.typography.get()?.family.as_ref()
    }
}

impl Group for FontStyle {
    #[inline]
    fn apply(&mut self, inner: &Self) {
        self.size = inner.size.or(self.size);
        self.weight = inner.weight.or(self.weight);
        self.italic = inner.italic.or(self.italic);
        self.typography.apply(&inner.typography);
    }
}

properties! {
    Typography {
        family: SmolStr,
        language: SmolStr,
        /// OpenType features, such as `tnum,liga=0`.
        features: SmolStr,
        case: Case,
        /// Set by the builder on the letters that small caps raised.
        was_lower_case: bool,
        tier: Tier,
        rise: Distance,
        stretch: f32,
        letter_spacing: Distance,
        cell_width: Distance,
        words: Words,
        no_break: bool,
    }
}

/// What places whole lines.
pub(crate) type BlockStyle = Rare<Block>;

properties! {
    Block {
        align: Align,
        direction: Direction,
        indent: Distance,
        first_line_indent: Distance,
        margin_left: Distance,
        margin_right: Distance,
        width: Distance,
        line_height: Distance,
        /// From a line's baseline to the next, as TextMeshPro's `<line-height>` sets it.
        line_advance: Distance,
        tab_stops: Arc<[f32]>,
    }
}

/// What only changes vertices. A change neither splits a shaping run nor allows a break.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Paint {
    pub color: Option<Color>,
    /// Whether the colour and the alpha multiply the label's, as in NGUI.
    pub is_tinted: Option<bool>,
    /// Whether such a colour takes only the label's alpha, as after NGUI's `[c]`.
    pub keeps_hue: Option<bool>,
    pub alpha: Option<u8>,
    /// The inner `None` is for the colour of the text.
    pub underline: Option<Option<Color>>,
    pub strikethrough: Option<Option<Color>>,
    pub highlight: Option<Color>,
    /// Drawn over the text.
    pub cover: Option<Color>,
    pub link: Option<LinkId>,
    pub looks: Rare<Looks>,
}

impl Group for Paint {
    #[inline(always)]
    fn apply(&mut self, inner: &Self) {
        self.color = inner.color.or(self.color);
        self.is_tinted = inner.is_tinted.or(self.is_tinted);
        self.keeps_hue = inner.keeps_hue.or(self.keeps_hue);
        self.alpha = inner.alpha.or(self.alpha);
        self.underline = inner.underline.or(self.underline);
        self.strikethrough = inner.strikethrough.or(self.strikethrough);
        self.highlight = inner.highlight.or(self.highlight);
        self.cover = inner.cover.or(self.cover);
        self.link = inner.link.or(self.link);
        self.looks.apply(&inner.looks);
    }
}

properties! {
    /// What takes a glyph off the quick path to its quad.
    Looks {
        outline_color: Color,
        outline_width: f32,
        shadow: (Color, Vec2),
        /// Top left, top right, bottom left, bottom right.
        gradient: [Color; 4],
        /// Degrees counter-clockwise.
        rotation: f32,
        wave: Wave,
        shake: Shake,
        tornado: Tornado,
        rainbow: Rainbow,
        pulse: Pulse,
        fade: Fade,
    }
}

impl Paint {
    /// The colour of text that has the paint `own` in a label with this one.
    #[inline(always)]
    pub fn text_color(&self, own: Option<&Self>) -> Color {
        let base = self.color.unwrap_or(Color::WHITE);
        let Some(own) = own else { return base };
        if own.is_tinted == Some(true) {
            return own.tinted_by(base);
        }
        let color = own.color.unwrap_or(base);
        color.with_alpha(own.alpha.unwrap_or(color.a))
    }

    #[inline(never)]
    fn tinted_by(&self, base: Color) -> Color {
        let tint =
            if self.keeps_hue == Some(true) { Color::WHITE.with_alpha(base.a) } else { base };
        let fade = Color::WHITE.with_alpha(self.alpha.unwrap_or(255));
        self.color.unwrap_or(Color::WHITE).tinted(tint).tinted(fade)
    }

    /// Whether anything solid is drawn behind, under, through or over the text.
    #[inline]
    pub fn has_bars(&self) -> bool {
        self.highlight.is_some() || self.has_lines() || self.cover.is_some()
    }

    #[inline]
    pub fn has_lines(&self) -> bool {
        self.underline.is_some() || self.strikethrough.is_some()
    }
}

impl Looks {
    /// Whether glyphs need more than the same colour and the same shift.
    pub fn varies_by_glyph(&self) -> bool {
        self.moves() || self.gradient.is_some() || self.rotation.is_some() || self.fade.is_some()
    }

    /// Whether glyphs leave the pixel grid.
    pub fn displaces_glyphs(&self) -> bool {
        self.wave.is_some()
            || self.shake.is_some()
            || self.tornado.is_some()
            || self.rotation.is_some()
    }

    /// Whether an effect makes glyphs translucent.
    pub fn varies_in_alpha(&self) -> bool {
        self.fade.is_some() || self.pulse.is_some_and(|pulse| pulse.color.a < 255)
    }

    /// Whether there is a shadow or an outline.
    pub fn has_underlay(&self) -> bool {
        self.shadow.is_some() || self.outline_width > Some(0.0)
    }

    pub fn moves(&self) -> bool {
        self.wave.is_some()
            || self.shake.is_some()
            || self.tornado.is_some()
            || self.rainbow.is_some()
            || self.pulse.is_some()
    }
}
