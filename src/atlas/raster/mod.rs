//! The seam between the atlas and a rasteriser: a glyph in, premultiplied texels out.

#[cfg(feature = "image-files")]
mod bitmap;
mod canvas;
mod colr;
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
    /// How far to grow the shape, in quarters of a device pixel. It is below 2¹⁴.
    pub(super) outline: u16,
}

impl<'a> GlyphRequest<'a> {
    #[inline]
    pub fn new(face: &'a Face, size: f32) -> Self {
        Self { face, size, outline: 0 }
    }

    /// Asks for the shape grown by `width` device pixels all round.
    pub fn set_outline(&mut self, width: f32) {
        self.outline = ((width * 4.0).ceil() as u16).min((1 << 14) - 1);
    }

    fn outline_width(&self) -> f64 {
        f64::from(self.outline) / 4.0
    }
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
    #[cfg(feature = "image-files")]
    texels: Vec<u8>,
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
            #[cfg(feature = "image-files")]
            texels: Vec::new(),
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
        let bitmap = match request
            .face
            .has_color
            .then(|| request.face.tables.color_glyphs().get(glyph.into()))
            .flatten()
        {
            Some(painted) => colr::draw(canvas, request, &painted, max_side),
            #[cfg(feature = "image-files")]
            None if let Some(picture) = bitmap::find(request, glyph) => {
                bitmap::draw(&mut self.texels, request, &picture, max_side)
            }
            None => outline::draw(canvas, request, glyph, shift, max_side),
        }?;
        self.glyphs_drawn[Rasterizer::Vello as usize] += 1;
        Some(bitmap)
    }
}
