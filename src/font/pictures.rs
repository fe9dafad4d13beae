//! Where a font's glyphs get their pictures, and which glyphs have none that can be drawn.

use super::{Font, GlyphId, pixel_grid, strikes};
use crate::bitmap::Bitmap;
use icu_properties::CodePointSetData;
use icu_properties::props::DefaultIgnorableCodePoint;
use skrifa::raw::TableProvider;
use skrifa::raw::model::glyph::bitmap::BitmapSource;

/// A font is taken to be of the kind that most of this many of its first glyphs are.
const SAMPLED_GLYPHS: usize = 64;

#[derive(Clone)]
pub(crate) enum Pictures {
    /// Contours, or layers of them in colour.
    Outlines,
    /// Colour bitmaps, with contours for the glyphs that have none.
    ColorStrikes,
    /// Masks at a few sizes, and no contours.
    MaskStrikes,
    /// Pictures that this build cannot draw, such as SVG. Only glyphs that have contours too are drawn.
    Unreadable,
    #[cfg(feature = "bmfont")]
    BmFont(std::sync::Arc<super::bmfont::Glyphs>),
}

/// A glyph's picture at the size at which its font holds it.
pub(crate) struct GlyphBitmap {
    /// Its bounds are in its own texels.
    pub bitmap: Bitmap,
    pub texels_per_em: f32,
}

impl Pictures {
    pub(super) fn of(font: &skrifa::Font) -> Self {
        let tables = font.tables();
        // A font of bitmaps may still have an outline table, with a few glyphs in it or none.
        let has_outlines = || {
            let sample = glyphs_in_strikes(font).take(SAMPLED_GLYPHS);
            sample.map(|glyph| if has_contours(font, glyph) { 1 } else { -1 }).sum::<i32>() >= 0
        };
        match font.bitmap_strikes().source() {
            Some(BitmapSource::Ebdt) if !has_outlines() => Self::MaskStrikes,
            Some(BitmapSource::Cbdt | BitmapSource::Sbix)
                if cfg!(feature = "image-files") && glyphs_in_strikes(font).next().is_some() =>
            {
                Self::ColorStrikes
            }
            _ if tables.colr().is_ok() => Self::Outlines,
            Some(BitmapSource::Cbdt | BitmapSource::Sbix) => Self::Unreadable,
            _ if tables.svg().is_ok() => Self::Unreadable,
            _ if font.outline_glyphs().is_empty() => Self::Unreadable,
            _ => Self::Outlines,
        }
    }

    /// The side in ems of the pixels that the font is drawn in, if it has the same at every size.
    pub(super) fn pixel_size(&self, font: &skrifa::Font) -> Option<f32> {
        match self {
            Self::Outlines => pixel_grid::measure(font),
            Self::MaskStrikes if font.bitmap_strikes().len() == 1 => strike_pixel_size(font, 1.0),
            #[cfg(feature = "bmfont")]
            Self::BmFont(glyphs) => glyphs.pixel_size(),
            _ => None,
        }
    }
}

impl Font {
    /// Whether the font has a glyph for `c` that can be drawn.
    pub fn has_char(&self, c: char) -> bool {
        let glyph = self.tables.charmap().map_unicode(c).filter(|glyph| glyph.to_u32() != 0);
        glyph.is_some_and(|glyph| match self.pictures {
            Pictures::MaskStrikes => {
                has_bitmap(&self.tables, glyph) || has_contours(&self.tables, glyph) || is_blank(c)
            }
            Pictures::Unreadable => has_contours(&self.tables, glyph) || is_blank(c),
            // The shapers draw Thai's and Lao's vowel AM as a ring and AA.
            #[cfg(feature = "bmfont")]
            Pictures::BmFont(_) => match c {
                '\u{e33}' => self.has_char('\u{e4d}') && self.has_char('\u{e32}'),
                '\u{eb3}' => self.has_char('\u{ecd}') && self.has_char('\u{eb2}'),
                _ => true,
            },
            _ => true,
        })
    }

    /// Whether some glyphs are bitmaps.
    #[inline]
    pub(crate) fn has_bitmaps(&self) -> bool {
        !matches!(self.pictures, Pictures::Outlines | Pictures::Unreadable)
    }

    /// The bitmap to draw `glyph` from at `size` pixels per em, if it is one and has ink.
    pub(crate) fn bitmap(&self, glyph: GlyphId, size: f32) -> Option<GlyphBitmap> {
        match &self.pictures {
            Pictures::Outlines | Pictures::Unreadable => None,
            Pictures::ColorStrikes | Pictures::MaskStrikes => {
                strikes::decode(&self.tables, &strikes::select(&self.tables, glyph, size)?)
            }
            #[cfg(feature = "bmfont")]
            Pictures::BmFont(glyphs) => glyphs.bitmap(glyph),
        }
    }

    /// The advance in ems of `glyph` in the strike for `size`. Each strike is spaced in its own
    /// whole pixels, which the font's one table of advances can only come near.
    pub(crate) fn strike_advance(&self, glyph: GlyphId, size: f32) -> Option<f32> {
        let Pictures::MaskStrikes = self.pictures else { return None };
        let bitmap = strikes::select(&self.tables, glyph, size)?;
        Some(bitmap.h_advance()? as f32 / f32::from(bitmap.ppem_x()))
    }

    /// The side in ems of one of a pixel font's pixels, when it is drawn at `size` pixels per em.
    #[inline]
    pub(crate) fn pixel_size_at(&self, size: f32) -> Option<f32> {
        match self.pictures {
            Pictures::MaskStrikes => strike_pixel_size(&self.tables, size),
            _ => self.pixel_size,
        }
    }
}

/// The glyphs that have a bitmap. An sbix table may hold JPEG or PDF pictures, which do not count.
fn glyphs_in_strikes(font: &skrifa::Font) -> impl Iterator<Item = skrifa::GlyphId> {
    (1..font.num_glyphs()).map(skrifa::GlyphId::new).filter(|&glyph| has_bitmap(font, glyph))
}

fn has_bitmap(font: &skrifa::Font, glyph: skrifa::GlyphId) -> bool {
    font.bitmap_strikes().select_bitmap(glyph, None).is_some()
}

fn strike_pixel_size(font: &skrifa::Font, size: f32) -> Option<f32> {
    let mut glyphs = (1..font.num_glyphs() as u16).take(SAMPLED_GLYPHS).map(GlyphId);
    let bitmap = glyphs.find_map(|glyph| strikes::select(font, glyph, size))?;
    strikes::is_pixel_art(&bitmap).then(|| f32::from(bitmap.ppem()).recip())
}

fn has_contours(font: &skrifa::Font, glyph: skrifa::GlyphId) -> bool {
    let extents = font.outline_glyphs().get(glyph).and_then(|outline| outline.extents().ok());
    extents.is_some_and(|extents| extents.width != 0.0 && extents.height != 0.0)
}

/// Whether `c` is meant to have no picture.
fn is_blank(c: char) -> bool {
    c.is_whitespace() || CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(c)
}
