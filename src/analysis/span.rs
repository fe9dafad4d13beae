//! A font style resolved into pixels.

use super::Script;
use crate::document::{Distance, Tier, Typography, Words};
use crate::font::Metrics;
use smol_str::SmolStr;

/// The size of subscripts and superscripts, and of small capitals, in ems of the text around them.
const TIER_SIZE: f32 = 0.65;
const SMALL_CAPS_SIZE: f32 = 0.8;
const SUBSCRIPT_RISE: f32 = -0.15;
const SUPERSCRIPT_RISE: f32 = 0.35;
/// The pitch of most monospaced fonts, in ems.
const MONOSPACE_CELL: f32 = 0.6;

/// A stretch of text with one font style.
#[derive(Clone, Debug, Default)]
pub(crate) struct FontSpan {
    pub end: usize,
    pub size: f32,
    /// Those of the primary font, so that a fallback glyph does not make its line jump.
    pub metrics: Metrics,
    /// The primary font's own line height, which a size of zero does not hide.
    pub line_height_in_ems: f32,
    /// Up from the line's baseline to the text's.
    pub rise: f32,
    pub stretch: f32,
    pub letter_spacing: f32,
    pub cell_width: Option<f32>,
    /// Whether a character that is wider than its cell keeps its own width.
    pub cells_grow: bool,
    pub options: Option<ShapingOptions>,
    pub words: Words,
    pub no_break: bool,
    pub(super) chain: usize,
}

/// What a style tells the shaper.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct ShapingOptions {
    pub language: Option<SmolStr>,
    pub features: Option<SmolStr>,
    /// Whether letters are spaced out, so that optional ligatures must not form.
    pub is_spaced: bool,
}

impl FontSpan {
    /// `metrics` are for a size of one pixel.
    #[inline]
    pub(super) fn new(end: usize, size: f32, metrics: &Metrics, chain: usize) -> Self {
        let (line_height_in_ems, metrics) = (metrics.line_height(), metrics.scaled(size));
        Self { end, size, metrics, line_height_in_ems, stretch: 1.0, chain, ..Self::default() }
    }

    pub(super) fn apply(&mut self, typography: &Typography, metrics: &Metrics, label_size: f32) {
        let em = self.size;
        let pixels = |distance: Option<Distance>| Some(distance?.resolve(label_size, em, |em| em));
        self.rise = pixels(typography.rise).unwrap_or(0.0);
        if let Some(tier) = typography.tier {
            self.size *= TIER_SIZE;
            self.metrics = metrics.scaled(self.size);
            self.rise +=
                em * if tier == Tier::Subscript { SUBSCRIPT_RISE } else { SUPERSCRIPT_RISE };
        }
        if typography.was_lower_case == Some(true) {
            self.size *= SMALL_CAPS_SIZE;
        }
        self.stretch = typography.stretch.unwrap_or(1.0);
        self.letter_spacing = pixels(typography.letter_spacing).unwrap_or(0.0);
        self.cell_width = pixels(typography.cell_width).filter(|&width| width > 0.0);
        self.words = typography.words.unwrap_or_default();
        self.no_break = typography.no_break == Some(true);
        let options = ShapingOptions {
            language: typography.language.clone(),
            features: typography.features.clone(),
            is_spaced: self.is_spaced(),
        };
        self.options = Some(options).filter(|options| *options != ShapingOptions::default());
    }

    pub(super) fn imitate_monospace(&mut self) {
        self.cells_grow = self.cell_width.is_none();
        self.cell_width.get_or_insert(self.size * MONOSPACE_CELL);
        self.options.get_or_insert_default().is_spaced = true;
    }

    pub fn is_shown(&self) -> bool {
        self.size > 0.0 && self.stretch > 0.0
    }

    /// The script to shape this span's text of `script` as.
    #[inline(always)]
    pub fn script_for(&self, script: Script) -> Script {
        match self.options.as_ref().and_then(|options| options.language.as_deref()) {
            Some(language) if script == Script::COMMON => Script::of_symbols_in(language),
            _ => script,
        }
    }

    pub fn is_spaced(&self) -> bool {
        self.letter_spacing != 0.0 || self.cell_width.is_some()
    }
}
