//! A font made ready for one weight and slant: by its variation axes where it has them, and by
//! synthesis where it does not.

use super::pictures::Pictures;
use super::{Font, GlyphId, NamedFont};
use crate::Rect;
use glam::Vec2;
use skrifa::Tag;
use skrifa::raw::TableProvider;
use skrifa::raw::model::Variation;
use skrifa::raw::model::attribute::{Attributes, Style};
use skrifa::raw::types::F48Dot16;

const WEIGHT: Tag = Tag::new(b"wght");
const ITALIC: Tag = Tag::new(b"ital");
const SLANT: Tag = Tag::new(b"slnt");
const OPTICAL_SIZE: Tag = Tag::new(b"opsz");
const BOLD_FROM: f32 = 600.0;

/// What a style asks of the fonts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct FaceQuery {
    pub named: Option<NamedFont>,
    pub weight: Option<u16>,
    pub italic: bool,
    /// The font size in whole pixels, or 0 if no font has a design for each size.
    pub optical_size: u16,
}

/// Equal for faces that shape and draw alike, in any thread.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct FaceId(pub u64);

pub(crate) struct Face {
    pub id: FaceId,
    pub font: Font,
    /// The font's position in its [`Fonts`](super::Fonts).
    pub font_index: usize,
    /// The font's tables, at this face's place on its axes.
    pub tables: skrifa::Font,
    #[cfg(feature = "rustybuzz")]
    pub variations: Vec<Variation>,
    pub synthetic_bold: bool,
    pub synthetic_italic: bool,
    pub has_color: bool,
    /// Whether its advances are not simply those that the shaper gives.
    pub has_pixel_advances: bool,
    /// Whether its glyphs are plain outlines: no colour, bitmaps or pixel art.
    pub is_smooth: bool,
    pub units_per_em: f32,
    /// For a size of one pixel.
    pub metrics: Metrics,
}

/// Vertical distances from the baseline. Each is positive in its usual direction.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Metrics {
    pub ascent: f32,
    pub descent: f32,
    pub line_gap: f32,
    /// Down to the top of the underline.
    pub underline_depth: f32,
    pub underline_thickness: f32,
    /// Up to the top of the line through the text.
    pub strikethrough_height: f32,
    pub strikethrough_thickness: f32,
}

impl Face {
    pub fn new(font: &Font, font_index: usize, query: &FaceQuery) -> Self {
        let mut variations = font.variations.to_vec();
        let weight = font.nearest_weight(query.weight);
        let weight_is_set =
            query.weight.is_some() || !variations.iter().any(|axis| axis.tag == WEIGHT);
        if weight_is_set && font.axis(WEIGHT).is_some() {
            variations.push(Variation::new(WEIGHT, weight));
        }
        let needs_slant = query.italic && !font.is_italic();
        let slant = font.slanting_variation().filter(|_| needs_slant);
        variations.extend(slant);
        let optical_size = font
            .optical_sizes()
            .map(|(least, most)| f32::from(query.optical_size).max(least).min(most));
        variations.extend(optical_size.map(|size| Variation::new(OPTICAL_SIZE, size)));

        let tables = if variations.is_empty() {
            font.tables.clone()
        } else {
            font.tables.instance_builder().variations(&variations).build()
        };
        let has_color = font.has_color();
        let wants_bold = query.weight.is_some_and(|wanted| f32::from(wanted) >= BOLD_FROM);
        let synthetic_bold = wants_bold && weight < BOLD_FROM && !has_color;
        let synthetic_italic = needs_slant && slant.is_none() && !has_color;
        let variant = (optical_size.unwrap_or(0.0) as u64 & 0xfff) << 12
            | (weight as u64 & 0x3ff) << 2
            | u64::from(synthetic_bold) << 1
            | u64::from(needs_slant);
        Self {
            id: FaceId(font.id << 24 | variant),
            font: font.clone(),
            font_index,
            #[cfg(feature = "rustybuzz")]
            variations,
            synthetic_bold,
            synthetic_italic,
            has_color,
            has_pixel_advances: matches!(font.pictures, Pictures::MaskStrikes)
                || (synthetic_bold && font.pixel_size.is_some()),
            is_smooth: !(has_color
                || font.has_bitmaps()
                || font.pixelated
                || font.pixel_size.is_some()),
            units_per_em: f32::from(tables.units_per_em()),
            metrics: Metrics::read(&tables).on_grid(font.pixel_size),
            tables,
        }
    }

    /// Whether the face is drawn with hard edges on whole pixels at `size` device pixels per em.
    pub fn is_pixel_art_at(&self, size: f32) -> bool {
        // Font units seldom divide a pixel exactly.
        let is_whole = |pixels: f32| pixels > 0.5 && (pixels / pixels.round() - 1.0).abs() < 0.01;
        self.font.pixelated
            || self.font.pixel_size_at(size).is_some_and(|pixel| is_whole(pixel * size))
    }

    /// How far the ink of `glyph` reaches below its origin, in ems.
    pub fn depth_of(&self, glyph: GlyphId) -> f32 {
        let extents = self.tables.glyph_metrics().extents(glyph.into());
        extents.map_or(0.0, |it| (it.height - it.y_bearing) / self.units_per_em)
    }

    /// A rectangle around a glyph's origin that holds the ink of any glyph, in ems with y down.
    pub fn reach(&self) -> Rect {
        /// For synthetic styles, and for variations, which the font's own bounds leave out.
        const SLACK: f32 = 0.25;
        let em = |units: F48Dot16| units.to_f64() as f32 / self.units_per_em;
        let bounds = self.tables.metrics().bounds;
        let stated = Rect {
            min: Vec2::new(em(bounds.x_min), -em(bounds.y_max)),
            max: Vec2::new(em(bounds.x_max), -em(bounds.y_min)),
        };
        // Fonts of bitmaps often state no bounds.
        let Metrics { ascent, descent, .. } = self.metrics;
        stated.union(Rect::new(0.0, -ascent, 1.25, ascent + descent)).expanded([SLACK; 2])
    }
}

impl Font {
    /// How badly the font suits a weight, a slant and a `width` in per cent. The least within a
    /// family wins.
    pub(super) fn mismatch(
        &self,
        weight: Option<u16>,
        italic: bool,
        width: f32,
    ) -> (bool, u32, u32) {
        let can_slant = self.is_italic() || self.slanting_variation().is_some();
        let wrong_slant = if italic { !can_slant } else { self.is_italic() };
        let width_error = (self.width() - width).abs() as u32;
        // As in CSS, bold text would rather be heavier than lighter, and other text lighter.
        let wanted = f32::from(weight.unwrap_or(400));
        let excess = self.nearest_weight(weight) - wanted;
        let wrong_side = if wanted > 500.0 { excess < 0.0 } else { wanted + excess > 500.0 };
        (wrong_slant, width_error, excess.abs() as u32 + if wrong_side { 1000 } else { 0 })
    }

    /// Whether it may stand in for text of `script`, an ISO 15924 code.
    pub(crate) fn serves(&self, script: [u8; 4]) -> bool {
        self.only_for.is_none_or(|own| own == script)
    }

    pub(super) fn has_color(&self) -> bool {
        self.tables.tables().colr().is_ok() || matches!(self.pictures, Pictures::ColorStrikes)
    }

    /// In per cent of its family's normal width.
    pub(super) fn width(&self) -> f32 {
        self.attributes().width.percentage()
    }

    /// Its weight, unless an axis sets that.
    pub(super) fn fixed_weight(&self) -> Option<u16> {
        self.axis(WEIGHT).is_none().then(|| self.attributes().weight.value() as u16)
    }

    /// The range of its `opsz` axis, unless the host has fixed that.
    pub(super) fn optical_sizes(&self) -> Option<(f32, f32)> {
        self.axis(OPTICAL_SIZE).filter(|_| self.variations.iter().all(|it| it.tag != OPTICAL_SIZE))
    }

    fn attributes(&self) -> Attributes {
        Attributes::from_variations(&self.tables, self.variations.iter())
    }

    fn axis(&self, tag: Tag) -> Option<(f32, f32)> {
        self.tables.axes().get_by_tag(tag).map(|axis| (axis.min_value(), axis.max_value()))
    }

    pub(super) fn is_italic(&self) -> bool {
        self.attributes().style != Style::Normal
    }

    fn nearest_weight(&self, wanted: Option<u16>) -> f32 {
        let Some((lightest, heaviest)) = self.axis(WEIGHT) else {
            return self.attributes().weight.value();
        };
        let preset = self.variations.iter().rfind(|axis| axis.tag == WEIGHT).map(|axis| axis.value);
        wanted.map(f32::from).or(preset).unwrap_or(400.0).max(lightest).min(heaviest)
    }

    fn slanting_variation(&self) -> Option<Variation> {
        let italic = self.axis(ITALIC).map(|_| Variation::new(ITALIC, 1.0));
        let slant = self.axis(SLANT).filter(|&(most, _)| most < 0.0);
        italic.or(slant.map(|(most, _)| Variation::new(SLANT, most.max(-14.0))))
    }
}

impl Metrics {
    fn read(font: &skrifa::Font) -> Self {
        let em = |units: F48Dot16| units.to_f64() as f32 / f32::from(font.units_per_em());
        let line = font.metrics().h_line().filter(|line| line.ascender > line.descender);
        let (ascent, descent, line_gap) = line.map_or((0.8, 0.2, 0.0), |line| {
            (em(line.ascender), -em(line.descender), em(line.line_gap))
        });
        let style = font.style_metrics();
        // Fonts of bitmaps have been seen with an underline four ems thick.
        let is_sane = |&(position, thickness): &(f32, f32)| {
            position.abs() < 1.0 && 0.0 < thickness && thickness < 0.5
        };
        let [underline, strikethrough] = [style.underline, style.strike_through]
            .map(|line| line.map(|line| (em(line.position), em(line.thickness))).filter(is_sane));
        let (underline_height, underline_thickness) = underline.unwrap_or((-0.1, 0.05));
        let (strikethrough_height, strikethrough_thickness) = strikethrough.unwrap_or((0.3, 0.05));
        Self {
            ascent,
            descent,
            line_gap: line_gap.max(0.0),
            underline_depth: -underline_height,
            underline_thickness,
            strikethrough_height,
            strikethrough_thickness,
        }
    }

    /// With lines that are a whole number of a pixel font's pixels thick, and lie on its grid.
    fn on_grid(self, pixel_size: Option<f32>) -> Self {
        let Some(pixel) = pixel_size else { return self };
        let whole = |ems: f32| (ems / pixel).round().max(1.0) * pixel;
        Self {
            underline_depth: whole(self.underline_depth),
            underline_thickness: whole(self.underline_thickness),
            strikethrough_height: whole(self.strikethrough_height),
            strikethrough_thickness: whole(self.strikethrough_thickness),
            ..self
        }
    }

    pub fn line_height(&self) -> f32 {
        self.ascent + self.descent + self.line_gap
    }

    pub fn scaled(&self, size: f32) -> Self {
        Self {
            ascent: self.ascent * size,
            descent: self.descent * size,
            line_gap: self.line_gap * size,
            underline_depth: self.underline_depth * size,
            underline_thickness: self.underline_thickness * size,
            strikethrough_height: self.strikethrough_height * size,
            strikethrough_thickness: self.strikethrough_thickness * size,
        }
    }
}
