//! The glyphs that a font file holds as bitmaps, in one strike for each size: masks (EBDT) and
//! colour pictures (CBDT and sbix).

use super::{GlyphBitmap, GlyphId};
use crate::bitmap::{Bitmap, Ink};
use glam::{UVec2, Vec2};
use skrifa::raw::model::glyph::bitmap::{BitmapGlyph, Pixels};

/// The bitmap to draw `glyph` from at `size` pixels per em. A strike of masks that the size is a
/// whole multiple of stays sharp, so it wins over one that is nearer.
pub(super) fn select(font: &skrifa::Font, glyph: GlyphId, size: f32) -> Option<BitmapGlyph<'_>> {
    let strikes = font.bitmap_strikes();
    let dividing = strikes.iter().filter(|strike| size % f32::from(strike.ppem()) == 0.0);
    let bitmaps = dividing.filter_map(|strike| strike.get(glyph.into()));
    let masks = bitmaps.filter(|bitmap| matches!(bitmap.pixels(), Pixels::Mask(_)));
    masks.max_by_key(BitmapGlyph::ppem).or_else(|| strikes.select_bitmap(glyph.into(), Some(size)))
}

/// Whether its texels are all either solid or clear.
pub(super) fn is_pixel_art(bitmap: &BitmapGlyph<'_>) -> bool {
    matches!(bitmap.pixels(), Pixels::Mask(mask) if mask.bits_per_pixel() == 1)
}

pub(super) fn decode(font: &skrifa::Font, glyph: &BitmapGlyph<'_>) -> Option<GlyphBitmap> {
    let size = UVec2::new(glyph.width(), glyph.height());
    let (size, texels, ink) = match glyph.pixels() {
        Pixels::Mask(mask) => (size, mask.pixels().collect(), Ink::Mask),
        Pixels::Bgra(pixels) => {
            let texels = pixels.data().as_chunks().0.iter().flat_map(|&[b, g, r, a]| [r, g, b, a]);
            (size, texels.collect(), Ink::Color)
        }
        Pixels::Png(bytes) => {
            let (size, texels) = decode_png(bytes)?;
            (size, texels, Ink::Color)
        }
    };
    let texels_per_em = f32::from(glyph.ppem());
    let texels_per_unit = texels_per_em / f32::from(font.units_per_em());
    let inner = Vec2::new(glyph.extents().x_bearing, -glyph.extents().y_bearing) * texels_per_unit;
    // An sbix picture stands at the corner of the glyph's outline, if that has one.
    let outer = Vec2::new(glyph.x_bearing() as f32, -(glyph.y_bearing() as f32)) * texels_per_unit;
    let is_whole = texels.len() == size.as_usizevec2().element_product() * ink.channels();
    (is_whole && !texels.is_empty()).then(|| GlyphBitmap {
        bitmap: Bitmap::new((outer + inner).round(), size, texels, ink),
        texels_per_em,
    })
}

/// The size, and premultiplied texels.
#[cfg(feature = "image-files")]
fn decode_png(bytes: &[u8]) -> Option<(UVec2, Vec<u8>)> {
    /// Far more than any emoji needs. A damaged font may claim any size.
    const MAX_DECODED_BYTES: u64 = 16 << 20;
    let mut limits = image::Limits::default();
    limits.max_alloc = Some(MAX_DECODED_BYTES);
    let mut reader =
        image::ImageReader::with_format(std::io::Cursor::new(bytes), image::ImageFormat::Png);
    reader.limits(limits);
    let mut image = reader.decode().ok()?.into_rgba8();
    for image::Rgba(texel) in image.pixels_mut() {
        *texel = crate::Color::rgba(texel[0], texel[1], texel[2], texel[3]).premultiplied();
    }
    Some((image.dimensions().into(), image.into_raw()))
}

#[cfg(not(feature = "image-files"))]
fn decode_png(_: &[u8]) -> Option<(UVec2, Vec<u8>)> {
    None
}
