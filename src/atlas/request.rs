//! What decides a glyph's picture, apart from the glyph and its place within a pixel.

use super::slots::Strike;
use crate::font::Face;
use crate::texture::Filter;

/// How many positions a glyph can take within a device pixel.
pub(crate) const SUBPIXEL_STEPS: u32 = 4;

/// The fields of [`GlyphRequest::treatment`].
const OUTLINE_QUARTERS: u16 = (1 << 12) - 1;
const HINTED: u16 = 1 << 12;
const SILHOUETTE: u16 = 1 << 13;

#[derive(Clone, Copy)]
pub(crate) struct GlyphRequest<'a> {
    pub face: &'a Face,
    /// Texels per em.
    pub size: f32,
    /// Fourteen bits, ready to go into a key.
    treatment: u16,
}

impl<'a> GlyphRequest<'a> {
    /// Hinting moves horizontal edges onto texel boundaries.
    #[inline]
    pub fn new(face: &'a Face, size: f32, is_hinted: bool) -> Self {
        Self { face, size, treatment: if is_hinted { HINTED } else { 0 } }
    }

    /// Asks for the shape alone, grown by `outline` texels all round, as a mask.
    #[inline]
    pub fn silhouette(self, outline: f32) -> Self {
        let quarters = ((outline * 4.0 + 0.99) as u16).min(OUTLINE_QUARTERS);
        // A glyph that is a mask anyway shares its picture with its shadow.
        let may_have_color = self.face.has_color || self.face.font.has_bitmaps();
        Self {
            treatment: self.treatment | quarters | if may_have_color { SILHOUETTE } else { 0 },
            ..self
        }
    }

    /// The same picture, unhinted, at `size` texels per em.
    pub fn resized(self, size: f32) -> Self {
        let resized = Self::new(self.face, size, false);
        let is_plain = self.treatment & !HINTED == 0;
        if is_plain { resized } else { resized.silhouette(self.outline() * size / self.size) }
    }

    pub fn outline(&self) -> f32 {
        f32::from(self.treatment & OUTLINE_QUARTERS) / 4.0
    }

    pub fn is_hinted(&self) -> bool {
        self.treatment & HINTED != 0
    }

    pub fn is_silhouette(&self) -> bool {
        self.treatment & SILHOUETTE != 0
    }

    /// About the longest side of its pictures, in texels.
    pub fn extent(&self) -> f32 {
        self.size + 2.0 * self.outline()
    }

    pub fn filter(&self) -> Filter {
        if self.face.font.pixelated { Filter::Nearest } else { Filter::Linear }
    }

    #[inline]
    pub fn strike(&self) -> Strike {
        Strike::new(self.face.id, self.size, self.treatment)
    }
}
