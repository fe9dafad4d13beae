//! The seam between the atlas and a rasteriser: a glyph in, a bitmap out.

mod canvas;
mod colr;
mod contours;
mod embedded;
#[cfg(feature = "fontdue")]
mod fontdue;
mod frame;
mod offset;
mod outline;
mod scalers;

use super::{GlyphRequest, SUBPIXEL_STEPS};
use crate::GlyphId;
use crate::bitmap::{Bitmap, Brush};
use canvas::Canvas;
use outline::Filler;
use scalers::Scalers;
use std::sync::{Mutex, PoisonError};

/// A rasterising back end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rasterizer {
    /// skrifa's outlines, filled by ab_glyph_rasterizer, or by vello_cpu if they are in colour.
    #[default]
    Vello,
    /// fontdue, for plain glyphs of static fonts. The others go to the default. Nothing is hinted.
    #[cfg(feature = "fontdue")]
    Fontdue,
}

impl Rasterizer {
    pub(crate) fn can_hint(self) -> bool {
        self == Self::Vello
    }

    /// Whether it can draw a glyph between pixels.
    pub(crate) fn has_subpixels(self) -> bool {
        self == Self::Vello
    }
}

pub(super) struct Rasterizers {
    #[cfg_attr(not(feature = "fontdue"), expect(dead_code, reason = "there is no choice"))]
    chosen: Rasterizer,
    /// Never locked. It only makes the engine `Sync`, as an ECS resource must be.
    canvas: Mutex<Canvas>,
    scalers: Scalers,
    filler: Filler,
    #[cfg(feature = "fontdue")]
    fontdue: fontdue::Fontdue,
    /// Indexed by [`Rasterizer`].
    glyphs_drawn: [u64; 2],
}

impl Rasterizers {
    pub fn new(chosen: Rasterizer) -> Self {
        Self {
            chosen,
            canvas: Mutex::default(),
            scalers: Scalers::default(),
            filler: Filler::default(),
            #[cfg(feature = "fontdue")]
            fontdue: fontdue::Fontdue::default(),
            glyphs_drawn: [0; 2],
        }
    }

    pub fn glyphs_drawn_by(&self, rasterizer: Rasterizer) -> u64 {
        self.glyphs_drawn[rasterizer as usize]
    }

    /// Draws `glyph`, `step` subpixel steps to the right, in at most `max_side` texels each way.
    /// Returns `None` for a glyph without ink.
    pub fn draw(
        &mut self,
        request: &GlyphRequest<'_>,
        glyph: GlyphId,
        step: u32,
        max_side: u32,
    ) -> Option<Bitmap> {
        #[cfg(feature = "fontdue")]
        if self.chosen == Rasterizer::Fontdue
            && let Some(bitmap) = self.fontdue.draw(request, glyph, max_side)
        {
            self.glyphs_drawn[Rasterizer::Fontdue as usize] += 1;
            return Some(bitmap);
        }
        let canvas = self.canvas.get_mut().unwrap_or_else(PoisonError::into_inner);
        let face = request.face;
        let layered = face.has_color.then(|| face.tables.color_glyphs().get(glyph.into()));
        // The outline is added afterwards to all but a plain glyph, and needs its share of the side.
        let inner_side = (max_side as f32 * request.size / request.extent()) as u32;
        let inner_side =
            if request.outline() > 0.0 { inner_side.saturating_sub(2) } else { max_side };
        let bitmap = if let Some(layers) = layered.flatten() {
            finish(colr::draw(canvas, request, &layers, inner_side.max(1))?, request, max_side)
        } else if let Some(source) = face.font.bitmap(glyph, request.size) {
            finish(embedded::draw(source, request, inner_side.max(1))?, request, max_side)
        } else {
            self.scalers.trace(request, glyph, &mut self.filler.contours);
            let shift = step as f32 / SUBPIXEL_STEPS as f32;
            if face.is_pixel_art_at(request.size) {
                let bitmap = self.filler.draw(request, shift, 0.0, inner_side.max(1))?;
                finish(bitmap, request, max_side)
            } else {
                self.filler.draw(request, shift, request.outline(), max_side)?
            }
        };
        self.glyphs_drawn[Rasterizer::Vello as usize] += 1;
        Some(bitmap)
    }
}

/// Makes a glyph's picture into the silhouette and outline that `request` asks for, if any.
fn finish(bitmap: Bitmap, request: &GlyphRequest<'_>, max_side: u32) -> Bitmap {
    if request.outline() == 0.0 && !request.is_silhouette() {
        return bitmap;
    }
    let is_pixel_art = request.face.is_pixel_art_at(request.size);
    let room = (max_side - bitmap.size.max_element()) / 2;
    let radius = (request.outline() / bitmap.texel_size().max_element()).min(room as f32);
    bitmap.dilated(radius, if is_pixel_art { Brush::Square } else { Brush::Round })
}
