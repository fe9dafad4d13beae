//! Small pictures on the CPU, on their way to a texture, and what can be done to them.

mod apron;
mod dilate;
mod resample;

pub(crate) use apron::copy_with_apron;
pub(crate) use dilate::Brush;
pub(crate) use resample::Kernel;

use crate::Rect;
use glam::{UVec2, Vec2};

/// Rows of texels from the top, and the rectangle that they cover.
#[derive(Clone)]
pub(crate) struct Bitmap {
    /// For a glyph this is around its origin, with y down. A texel need not be one unit wide.
    pub bounds: Rect,
    pub size: UVec2,
    pub texels: Vec<u8>,
    pub ink: Ink,
}

/// What a bitmap's texels hold, and how the text's colour applies to them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ink {
    /// One byte of coverage, drawn in the text's colour.
    Mask,
    /// Premultiplied RGBA in shades of grey, multiplied by the text's colour.
    #[cfg_attr(
        not(feature = "bmfont"),
        expect(dead_code, reason = "only a BMFont has such glyphs")
    )]
    Shaded,
    /// Premultiplied RGBA with colours of its own, which takes only the text's alpha.
    Color,
}

impl Ink {
    pub fn channels(self) -> usize {
        if self == Self::Mask { 1 } else { 4 }
    }
}

impl Bitmap {
    /// A bitmap with its top left corner at `origin`, whose texels are one unit wide.
    pub fn new(origin: Vec2, size: UVec2, texels: Vec<u8>, ink: Ink) -> Self {
        Self { bounds: Rect::from_min_size(origin, size.as_vec2()), size, texels, ink }
    }

    /// The width and height of a texel, in the units of the bounds.
    pub fn texel_size(&self) -> Vec2 {
        self.bounds.size() / self.size.as_vec2()
    }

    /// The bounds with one clear texel all round, which is as far as smooth sampling spreads ink.
    pub fn bounds_with_margin(&self) -> Rect {
        self.bounds.expanded(self.texel_size())
    }

    /// The same texels, with their bounds scaled about the origin.
    pub fn scaled(self, factor: f32) -> Self {
        Self {
            bounds: Rect { min: self.bounds.min * factor, max: self.bounds.max * factor },
            ..self
        }
    }

    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.texels.chunks_exact(self.row_bytes())
    }

    /// Its alpha, as a mask.
    pub fn silhouette(self) -> Self {
        if self.ink == Ink::Mask {
            return self;
        }
        let texels = self.texels.as_chunks::<4>().0.iter().map(|texel| texel[3]).collect();
        Self { texels, ink: Ink::Mask, ..self }
    }

    fn row_bytes(&self) -> usize {
        self.size.x as usize * self.ink.channels()
    }
}
