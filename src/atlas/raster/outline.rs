//! Plain glyphs: contours, slanted and thickened if their face asks, filled as a mask.

use super::contours::Contours;
use super::frame::Frame;
use super::offset::offset;
use crate::atlas::GlyphRequest;
use crate::bitmap::{Bitmap, Ink};
use ab_glyph_rasterizer::{Rasterizer, point};
use glam::{Affine2, Vec2};

/// The tangent of 12 degrees, as in common italics.
pub(super) const SYNTHETIC_SLANT: f32 = 0.2126;
/// How much thicker synthetic bold makes a stem, in ems.
pub(super) const SYNTHETIC_WEIGHT: f32 = 1.0 / 28.0;
/// The same across and down for a hinted glyph, whose horizontal edges must stay where they are.
const HINTED_WEIGHT: Vec2 = Vec2::new(1.0 / 20.0, 1.0 / 256.0);
/// Hinted glyphs are small, and their stems are just under a pixel wide. This much more contrast
/// makes those solid and clears the faintest fringe, and leaves the weight as it is.
const HINTED_CONTRAST: f32 = 1.05;

pub(super) struct Filler {
    /// The glyph to draw, in texels with y up.
    pub contours: Contours,
    grown: Contours,
    coverage: Rasterizer,
}

impl Default for Filler {
    fn default() -> Self {
        Self {
            contours: Contours::default(),
            grown: Contours::default(),
            coverage: Rasterizer::new(0, 0),
        }
    }
}

impl Filler {
    /// Fills the contours, moved right by `shift` and grown by `outline` texels.
    pub fn draw(
        &mut self,
        request @ &GlyphRequest { face, size, .. }: &GlyphRequest<'_>,
        shift: f32,
        outline: f32,
        max_side: u32,
    ) -> Option<Bitmap> {
        let (Self { contours, grown, coverage }, mut growth) = (self, Vec2::splat(outline));
        let (is_pixel_art, mut bold_width) = (face.is_pixel_art_at(size), 0.0);
        match face.font.pixel_size {
            Some(pixel) if face.synthetic_bold && is_pixel_art => {
                bold_width = (pixel * size).round()
            }
            Some(pixel) if face.synthetic_bold => contours.repeat(Vec2::X * pixel * size),
            None if face.synthetic_bold && request.is_hinted() => {
                growth += size * HINTED_WEIGHT / 2.0
            }
            None if face.synthetic_bold => growth += size * SYNTHETIC_WEIGHT / 2.0,
            _ => {}
        }
        if is_pixel_art && face.font.pixel_size.is_some() {
            // Some pixel fonts have bearings of half a pixel, which would double every stem.
            let corner = contours.bounds()?.min;
            contours.transform(Affine2::from_translation((corner + 0.25).floor() - corner));
        }
        let slant = if face.synthetic_italic { SYNTHETIC_SLANT } else { 0.0 };
        contours.transform(Affine2::from_cols_array(&[1.0, 0.0, slant, -1.0, shift, 0.0]));

        let mut bounds = contours.bounds()?.expanded(growth);
        bounds.max.x += bold_width;
        let frame = Frame::around(bounds, max_side)?;
        let mut texels = vec![0; frame.size.element_product() as usize];
        let contrast = if request.is_hinted() { HINTED_CONTRAST } else { 1.0 };
        if growth == Vec2::ZERO {
            fill(contours, &frame, contrast, coverage, &mut texels);
        } else {
            // Fonts wind either way, even within a glyph, so either side may be the outside.
            for reversed in [false, true] {
                offset(contours, growth, reversed, grown);
                fill(grown, &frame, contrast, coverage, &mut texels);
            }
        }
        if is_pixel_art {
            harden(&mut texels);
            let step = (bold_width * frame.scale).round() as usize;
            texels.chunks_exact_mut(frame.size.x as usize).for_each(|row| embolden_row(row, step));
        }
        Some(Bitmap { bounds: frame.bounds, size: frame.size, texels, ink: Ink::Mask })
    }
}

/// Makes each texel of a mask solid or clear.
pub(super) fn harden(texels: &mut [u8]) {
    texels.iter_mut().for_each(|texel| *texel = if *texel > 127 { 255 } else { 0 });
}

/// Makes a row of a pixel font's mask bold by drawing it again, `step` texels along. A gap of just
/// that width stays open, or an `m` would become a block.
pub(super) fn embolden_row(row: &mut [u8], step: usize) {
    for first in 0..step {
        let mut before = 0;
        for at in (first..row.len()).step_by(step) {
            let (own, is_gap) = (row[at], row.get(at + step).is_some_and(|&after| after > 0));
            row[at] = if is_gap { own } else { own.max(before) };
            before = own;
        }
    }
}

/// Raises each of `texels` to the share of it that `contours` wind around, either way.
fn fill(
    contours: &Contours,
    frame: &Frame,
    contrast: f32,
    coverage: &mut Rasterizer,
    texels: &mut [u8],
) {
    /// The rasteriser loses an edge that rounding takes past its left side.
    const INSIDE: Vec2 = Vec2::new(1e-3, 0.0);
    coverage.reset(frame.size.x as usize, frame.size.y as usize);
    let on_frame = |&corner: &Vec2| {
        let at = ((corner - frame.bounds.min) * frame.scale).max(INSIDE);
        point(at.x, at.y)
    };
    for contour in contours.iter() {
        contour.iter().map(on_frame).fold(on_frame(&contour[contour.len() - 1]), |from, to| {
            coverage.draw_line(from, to);
            to
        });
    }
    let (gain, bias) = (255.0 * contrast, 128.0 - 127.5 * contrast);
    coverage.for_each_pixel(|index, share| {
        texels[index] = texels[index].max((share * gain + bias) as u8)
    });
}
