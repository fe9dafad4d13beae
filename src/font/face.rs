//! A font made ready for one weight and slant: by its variation axes where it has them, and by
//! synthesis where it does not.

use super::Font;
use skrifa::Tag;
use skrifa::raw::TableProvider;
use skrifa::raw::model::Variation;
use skrifa::raw::model::attribute::{Attributes, Style};
use skrifa::raw::types::F48Dot16;
use smol_str::SmolStr;

const WEIGHT: Tag = Tag::new(b"wght");
const ITALIC: Tag = Tag::new(b"ital");
const SLANT: Tag = Tag::new(b"slnt");
const BOLD_FROM: f32 = 600.0;

/// What a style asks of the fonts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct FaceQuery {
    pub family: Option<SmolStr>,
    pub weight: Option<u16>,
    pub italic: bool,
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

        let tables = if variations.is_empty() {
            font.tables.clone()
        } else {
            font.tables.instance_builder().variations(&variations).build()
        };
        let raw = tables.tables();
        let has_color = raw.colr().is_ok() || raw.cbdt().is_ok() || raw.sbix().is_ok();
        let wants_bold = query.weight.is_some_and(|wanted| f32::from(wanted) >= BOLD_FROM);
        let synthetic_bold = wants_bold && weight < BOLD_FROM && !has_color;
        let synthetic_italic = needs_slant && slant.is_none() && !has_color;
        let variant =
            (weight as u64 & 0x3ff) << 2 | u64::from(synthetic_bold) << 1 | u64::from(needs_slant);
        Self {
            id: FaceId(font.id << 12 | variant),
            font: font.clone(),
            font_index,
            #[cfg(feature = "rustybuzz")]
            variations,
            synthetic_bold,
            synthetic_italic,
            has_color,
            units_per_em: f32::from(tables.units_per_em()),
            metrics: Metrics::read(&tables),
            tables,
        }
    }
}

impl Font {
    /// How badly the font suits `query`; the least within a family wins.
    pub(super) fn mismatch(&self, query: &FaceQuery) -> (bool, u32, u32) {
        let can_slant = self.is_italic() || self.slanting_variation().is_some();
        let wrong_slant = if query.italic { !can_slant } else { self.is_italic() };
        let width_error = (self.attributes().width.percentage() - 100.0).abs() as u32;
        // As in CSS, bold text would rather be heavier than lighter, and other text lighter.
        let wanted = f32::from(query.weight.unwrap_or(400));
        let excess = self.nearest_weight(query.weight) - wanted;
        let wrong_side = if wanted > 500.0 { excess < 0.0 } else { wanted + excess > 500.0 };
        (wrong_slant, width_error, excess.abs() as u32 + if wrong_side { 1000 } else { 0 })
    }

    fn attributes(&self) -> Attributes {
        Attributes::from_variations(&self.tables, self.variations.iter())
    }

    fn axis(&self, tag: Tag) -> Option<(f32, f32)> {
        self.tables.axes().get_by_tag(tag).map(|axis| (axis.min_value(), axis.max_value()))
    }

    fn is_italic(&self) -> bool {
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
        let [underline, strikethrough] = [style.underline, style.strike_through].map(|line| {
            line.map(|line| (em(line.position), em(line.thickness))).filter(|line| line.1 > 0.0)
        });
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
