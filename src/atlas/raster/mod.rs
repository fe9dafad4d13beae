//! The seam between the atlas and a rasteriser: a glyph in, premultiplied texels out.

mod canvas;
#[cfg(feature = "fontdue")]
mod fontdue;
mod outline;

use crate::font::Face;
use crate::{GlyphId, Rect};
use canvas::Canvas;
use glam::UVec2;
use std::sync::{Mutex, PoisonError};

/// A rasterising back end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rasterizer {
    /// skrifa's outlines, filled by vello_cpu.
    #[default]
    Vello,
    /// fontdue, for plain glyphs of static fonts. The others go to the default.
    #[cfg(feature = "fontdue")]
    Fontdue,
}

/// What the glyphs of a run have in common.
pub(crate) struct GlyphRequest<'a> {
    pub face: &'a Face,
    /// Device pixels per em.
    pub size: f32,
}

pub(super) struct Bitmap<'a> {
    /// Where the picture goes around the glyph's origin. It is larger than `size` for a glyph
    /// that had to be drawn smaller.
    pub bounds: Rect,
    pub size: UVec2,
    pub texels: &'a [u8],
    pub is_color: bool,
}

pub(super) struct Rasterizers {
    chosen: Rasterizer,
    /// Never locked. It only makes the engine `Sync`, as an ECS resource must be.
    canvas: Mutex<Canvas>,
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
            #[cfg(feature = "fontdue")]
            fontdue: fontdue::Fontdue::default(),
            glyphs_drawn: [0; 2],
        }
    }

    pub fn chosen(&self) -> Rasterizer {
        self.chosen
    }

    pub fn glyphs_drawn_by(&self, rasterizer: Rasterizer) -> u64 {
        self.glyphs_drawn[rasterizer as usize]
    }

    /// Draws `glyph`, moved right by `shift`, in at most `max_side` texels each way.
    /// Returns `None` for a glyph without ink.
    pub fn draw(
        &mut self,
        request: &GlyphRequest<'_>,
        glyph: GlyphId,
        shift: f32,
        max_side: u32,
    ) -> Option<Bitmap<'_>> {
        #[cfg(feature = "fontdue")]
        if self.chosen == Rasterizer::Fontdue
            && let Some(bitmap) = self.fontdue.draw(request, glyph, max_side)
        {
            self.glyphs_drawn[Rasterizer::Fontdue as usize] += 1;
            return Some(bitmap);
        }
        let canvas = self.canvas.get_mut().unwrap_or_else(PoisonError::into_inner);
        let bitmap = outline::draw(canvas, request, glyph, shift, max_side)?;
        self.glyphs_drawn[Rasterizer::Vello as usize] += 1;
        Some(bitmap)
    }
}
