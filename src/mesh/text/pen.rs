//! Which pictures a run of glyphs is drawn from, and how they are set on the device's pixels.

use crate::Rect;
use crate::atlas::{GlyphRequest, STAND_IN_SIDE, SUBPIXEL_STEPS};
use crate::font::Face;
use crate::mesh::Moment;
use crate::mesh::device::pixel_and_step;
use crate::mesh::resizing::rung_above;
use crate::shape::Plan;
use glam::{Vec2, Vec4Swizzles};

/// From this many device pixels per em, half a pixel out of place no longer shows.
const WHOLE_PIXELS_FROM: f32 = 48.0;
/// Above this many device pixels per em, a soft edge is too small a part of a stroke to matter.
const HINTED_UP_TO: f32 = 36.0;
/// The sizes in an octave that moving text is drawn from. Smooth sampling can shrink a picture by
/// the step between two of them without losing a stem.
const SIZES_PER_OCTAVE: u8 = 2;
const OUTLINES_PER_OCTAVE: u8 = 6;

#[derive(Clone, Copy)]
pub(super) struct Pen<'a> {
    pub request: GlyphRequest<'a>,
    pub placement: Placement,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Placement {
    /// Texels lie on device pixels, and the fraction of a pixel that is left over is in the picture.
    Subpixel,
    /// Texels lie on device pixels, and the glyph's origin is moved to the nearest.
    WholePixel,
    /// The picture is of another size, and is scaled by this. Nothing is snapped, so nothing jumps.
    Scaled(f32),
}

impl<'a> Pen<'a> {
    /// For glyphs of `size` device pixels per em. Hinting would make text that is not `still` wobble.
    #[inline(always)]
    pub fn new(plan: &'a Plan, size: f32, is_still: bool, moment: &Moment<'_>) -> Self {
        let face = &*plan.face;
        if moment.resizing.moves(size) {
            return Self::stand_in(GlyphRequest::new(face, size, false), rung_for(face, size));
        }
        let is_hinted = moment.hints && is_still && size <= HINTED_UP_TO;
        if !face.is_smooth {
            let has_stems =
                !(face.has_color || face.font.has_bitmaps() || face.is_pixel_art_at(size));
            let request = GlyphRequest::new(face, size, is_hinted && has_stems);
            return Self { request, placement: Placement::WholePixel };
        }
        // Square characters are too many to draw four times each, and are spaced evenly anyway.
        let has_steps = moment.has_subpixels && size < WHOLE_PIXELS_FROM && !plan.is_east_asian;
        let placement = if has_steps { Placement::Subpixel } else { Placement::WholePixel };
        Self { request: GlyphRequest::new(face, size, is_hinted), placement }
    }

    /// Draws the glyphs' shapes alone, grown by `outline` device pixels.
    #[inline]
    pub fn silhouette(self, outline: f32, moment: &Moment<'_>) -> Self {
        let texels = match self.placement {
            Placement::Scaled(factor) => rung_near(outline / factor),
            _ if moment.resizing.moves(outline) => rung_near(outline),
            _ => outline,
        };
        Self { request: self.request.silhouette(texels), ..self }
    }

    /// The same glyphs from pictures so small that the atlas never refuses them.
    pub fn blurred(&self) -> Self {
        // Half of the side leaves room for the outline's rounding.
        let fitting = self.request.size * STAND_IN_SIDE / self.request.extent();
        let own = Self::stand_in(self.request, rung_above(fitting, 1) / 2.0);
        Self { placement: Placement::Scaled(own.factor() * self.factor()), ..own }
    }

    /// The device pixel at which the picture's origin goes for a glyph at `position`, and the
    /// picture's subpixel step.
    #[inline]
    pub fn locate(&self, position: Vec2, scale: f32) -> (Vec2, u32) {
        let (corner, step) = match self.placement {
            Placement::Subpixel => pixel_and_step::<SUBPIXEL_STEPS>(position, scale),
            Placement::WholePixel => pixel_and_step::<1>(position, scale),
            Placement::Scaled(_) => return (position * scale, 0),
        };
        (corner.xy(), step)
    }

    /// The device pixels that a picture with `bounds` covers if its origin is at `origin`.
    #[inline]
    pub fn cover(&self, origin: Vec2, bounds: Rect) -> Rect {
        Rect { min: origin + bounds.min * self.factor(), max: origin + bounds.max * self.factor() }
    }

    #[inline]
    fn factor(&self) -> f32 {
        if let Placement::Scaled(factor) = self.placement { factor } else { 1.0 }
    }

    #[cold]
    fn stand_in(request: GlyphRequest<'a>, size: f32) -> Self {
        Self { request: request.resized(size), placement: Placement::Scaled(request.size / size) }
    }
}

/// A pixel font is only itself at whole multiples of its own size.
#[cold]
fn rung_for(face: &Face, size: f32) -> f32 {
    match face.font.pixel_size {
        Some(pixel) => rung_above(size * pixel, 1).max(1.0) / pixel,
        None => rung_above(size, SIZES_PER_OCTAVE),
    }
}

/// The nearest of the few widths that a moving outline is drawn at.
#[cold]
pub(super) fn rung_near(outline: f32) -> f32 {
    let half_step = (0.5 / f32::from(OUTLINES_PER_OCTAVE)).exp2();
    rung_above(outline / half_step, OUTLINES_PER_OCTAVE)
}
