//! Colour glyphs that a font holds as pictures (CBDT and sbix), scaled to the size asked for.

use super::{Bitmap, GlyphRequest};
use crate::{GlyphId, Rect};
use glam::{UVec2, Vec2};
use image::imageops::{self, FilterType};
use image::{ImageFormat, ImageReader, RgbaImage};
use skrifa::raw::model::glyph::bitmap::{BitmapGlyph, Pixels};

/// Far more than any emoji needs. A damaged font may claim any size.
const MAX_DECODED_BYTES: u64 = 16 << 20;

pub(super) fn find<'a>(request: &GlyphRequest<'a>, glyph: GlyphId) -> Option<BitmapGlyph<'a>> {
    let strikes = request.face.has_color.then(|| request.face.tables.bitmap_strikes())?;
    strikes.select_bitmap(glyph.into(), Some(request.size))
}

pub(super) fn draw<'a>(
    texels: &'a mut Vec<u8>,
    request: &GlyphRequest<'_>,
    picture: &BitmapGlyph<'_>,
    max_side: u32,
) -> Option<Bitmap<'a>> {
    let source = decode(picture)?;
    let extents = picture.extents();
    let pixels_per_unit = request.size / request.face.units_per_em;
    // An sbix picture stands at the corner of the glyph's outline, if that has one.
    let origin = Vec2::new(picture.x_bearing() as f32, -(picture.y_bearing() as f32));
    let top_left =
        ((origin + Vec2::new(extents.x_bearing, -extents.y_bearing)) * pixels_per_unit).round();
    let size = (UVec2::from(source.dimensions()).as_vec2() * request.size
        / f32::from(picture.ppem().max(1)))
    .round()
    .max(Vec2::ONE);
    let drawn = (size * (max_side as f32 / size.max_element()).min(1.0))
        .as_uvec2()
        .clamp(UVec2::ONE, UVec2::splat(max_side));
    *texels = imageops::resize(&source, drawn.x, drawn.y, FilterType::Triangle).into_raw();
    top_left.is_finite().then_some(Bitmap {
        bounds: Rect::from_min_size(top_left, size),
        size: drawn,
        texels,
        is_color: true,
    })
}

/// Premultiplied, so that scaling leaves no dark fringe.
fn decode(picture: &BitmapGlyph<'_>) -> Option<RgbaImage> {
    match picture.pixels() {
        Pixels::Png(bytes) => {
            let mut limits = image::Limits::default();
            limits.max_alloc = Some(MAX_DECODED_BYTES);
            let mut reader =
                ImageReader::with_format(std::io::Cursor::new(bytes), ImageFormat::Png);
            reader.limits(limits);
            let mut image = reader.decode().ok()?.into_rgba8();
            image.pixels_mut().for_each(|image::Rgba(texel)| {
                *texel = crate::Color::rgba(texel[0], texel[1], texel[2], texel[3]).premultiplied()
            });
            Some(image)
        }
        Pixels::Bgra(pixels) => {
            let texels = pixels.data().as_chunks().0.iter().flat_map(|&[b, g, r, a]| [r, g, b, a]);
            RgbaImage::from_raw(pixels.width(), pixels.height(), texels.collect())
        }
        Pixels::Mask(_) => None,
    }
}
