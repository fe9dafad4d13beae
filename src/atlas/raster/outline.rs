//! Plain glyphs: contours, slanted and thickened if their face asks, filled as a mask.

use super::canvas::Canvas;
use super::offset;
use crate::atlas::GlyphRequest;
use crate::bitmap::{Bitmap, Ink};
use vello_cpu::color::palette::css::WHITE;
use vello_cpu::kurbo::Affine;

/// The tangent of 12 degrees, as in common italics.
pub(super) const SYNTHETIC_SLANT: f64 = 0.2126;
/// How much thicker synthetic bold makes a stem, in ems.
pub(super) const SYNTHETIC_WEIGHT: f64 = 1.0 / 28.0;

/// Fills the canvas's path, moved right by `shift` and grown by `outline` texels.
pub(super) fn draw(
    canvas: &mut Canvas,
    &GlyphRequest { face, size, .. }: &GlyphRequest<'_>,
    shift: f32,
    outline: f32,
    max_side: u32,
) -> Option<Bitmap> {
    let (path, mut growth) = (&mut canvas.path.0, f64::from(outline));
    match face.font.pixel_size {
        // A pixel font is made bold as its own kind is: by drawing it again, one pixel along.
        Some(pixel) if face.synthetic_bold => {
            path.extend(Affine::translate((f64::from(pixel * size), 0.0)) * path.clone());
        }
        None if face.synthetic_bold => growth += f64::from(size) * SYNTHETIC_WEIGHT / 2.0,
        _ => {}
    }
    let slant = if face.synthetic_italic { SYNTHETIC_SLANT } else { 0.0 };
    path.apply_affine(Affine::new([1.0, 0.0, slant, -1.0, f64::from(shift), 0.0]));

    let area = Some(path.control_box()).filter(|area| !area.is_zero_area())?;
    let is_aliased = face.is_pixel_art_at(size);
    canvas.draw(area.inflate(growth, growth), max_side, |context, path, to_texels| {
        context.set_transform(to_texels);
        context.set_aliasing_threshold(is_aliased.then_some(127));
        context.set_paint(WHITE);
        context.fill_path(path);
        if growth > 0.0 {
            context.fill_path(&offset::band_around(path, growth));
        }
        Ink::Mask
    })
}
