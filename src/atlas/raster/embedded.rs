//! Glyphs that a font holds as bitmaps: thickened and slanted if the face asks, then scaled to size.

use super::outline::{SYNTHETIC_SLANT, SYNTHETIC_WEIGHT, embolden_row, harden};
use crate::Rect;
use crate::atlas::GlyphRequest;
use crate::bitmap::{Bitmap, Ink, Kernel};
use crate::font::GlyphBitmap;
use glam::{UVec2, Vec2};

pub(super) fn draw(
    source: GlyphBitmap,
    request: &GlyphRequest<'_>,
    max_side: u32,
) -> Option<Bitmap> {
    let GlyphBitmap { mut bitmap, texels_per_em } = source;
    let (face, size) = (request.face, request.size);
    let has_hard_edges = face.font.pixelated || face.font.pixel_size_at(size).is_some();
    if face.synthetic_bold && has_hard_edges && bitmap.ink == Ink::Mask {
        bitmap = widened(&bitmap, 0.0, 1, |_, row, target| {
            target[..row.len()].copy_from_slice(row);
            embolden_row(target, 1);
        });
    } else if face.synthetic_bold {
        let smooth_width = (texels_per_em * SYNTHETIC_WEIGHT).round().max(1.0);
        bitmap = smeared(&bitmap, if has_hard_edges { 1 } else { smooth_width as usize });
    }
    if face.synthetic_italic {
        bitmap = slanted(&bitmap, has_hard_edges);
    }
    let (bitmap, factor) = (bitmap.scaled(size / texels_per_em), size / texels_per_em);
    let Rect { min, max } = bitmap.bounds;
    // Colour emoji are square and have no stems, so they are better sharp-edged than exactly placed.
    let window = if face.has_color {
        Rect::from_min_size(min.round(), bitmap.bounds.size().round().max(Vec2::ONE))
    } else {
        Rect { min: (min + 0.01).floor(), max: (max - 0.01).ceil() }
    };
    if !(window.size().is_finite() && window.size().min_element() >= 1.0) {
        return None;
    }
    let shrink = (max_side as f32 / window.size().max_element()).min(1.0);
    let texels = (window.size() * shrink).as_uvec2().clamp(UVec2::ONE, UVec2::splat(max_side));
    let kernel = if has_hard_edges && factor >= 1.0 { Kernel::Area } else { Kernel::Cubic };
    let bitmap = if face.has_color { Bitmap { bounds: window, ..bitmap } } else { bitmap };
    let mut resized = bitmap.resampled(window, texels, kernel);
    if face.font.pixelated && resized.ink.channels() == 1 && factor.fract() != 0.0 {
        harden(&mut resized.texels);
    }
    Some(resized)
}

/// The bitmap with copies of itself under it, up to `width` texels to the right.
fn smeared(bitmap: &Bitmap, width: usize) -> Bitmap {
    let channels = bitmap.ink.channels();
    widened(bitmap, 0.0, width, |_, row, target| {
        for copy in 0..=width {
            let target = &mut target[copy * channels..];
            target.iter_mut().zip(row).for_each(|(byte, &new)| *byte = new.max(*byte));
        }
    })
}

/// The bitmap with each row moved right by its height above the baseline.
fn slanted(bitmap: &Bitmap, by_whole_texels: bool) -> Bitmap {
    let channels = bitmap.ink.channels();
    let shift_of = |row: usize| {
        let shift = -(bitmap.bounds.min.y + row as f32 + 0.5) * SYNTHETIC_SLANT;
        if by_whole_texels { shift.round() } else { shift }
    };
    let least = shift_of(bitmap.size.y as usize - 1).floor();
    widened(bitmap, least, (shift_of(0) - least) as usize + 1, |y, row, target| {
        let shift = shift_of(y) - least;
        for (whole, share) in [(0, 1.0 - shift.fract()), (1, shift.fract())] {
            for (byte, &new) in target[(shift as usize + whole) * channels..].iter_mut().zip(row) {
                *byte = byte.saturating_add((f32::from(new) * share + 0.5) as u8);
            }
        }
    })
}

/// A bitmap that starts `shift` texels to the right and is `extra` wider. `fill` is given the
/// number of each row, its old texels, and its new ones, which are clear.
fn widened(
    bitmap: &Bitmap,
    shift: f32,
    extra: usize,
    fill: impl Fn(usize, &[u8], &mut [u8]),
) -> Bitmap {
    let size = bitmap.size + UVec2::X * extra as u32;
    let row_bytes = size.x as usize * bitmap.ink.channels();
    let mut texels = vec![0; row_bytes * size.y as usize];
    for (y, (row, target)) in bitmap.rows().zip(texels.chunks_exact_mut(row_bytes)).enumerate() {
        fill(y, row, target);
    }
    Bitmap::new(bitmap.bounds.min + Vec2::X * shift, size, texels, bitmap.ink)
}
