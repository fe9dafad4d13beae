//! The texels that a glyph is drawn on.

use crate::Rect;
use glam::UVec2;

pub(super) struct Frame {
    /// In device pixels from the glyph's origin, with y down.
    pub bounds: Rect,
    pub size: UVec2,
    /// Texels for each device pixel: 1, unless the glyph is too large for a page.
    pub scale: f32,
}

impl Frame {
    /// The whole pixels around `area`, in at most `max_side` texels each way.
    pub fn around(area: Rect, max_side: u32) -> Option<Self> {
        let (min, pixels) = (area.min.floor(), area.max.ceil() - area.min.floor());
        if !(pixels.min_element() > 0.0 && pixels.is_finite()) {
            return None;
        }
        let scale = (max_side as f32 / pixels.max_element()).min(1.0);
        let size = (pixels * scale).ceil().as_uvec2().clamp(UVec2::ONE, UVec2::splat(max_side));
        Some(Self { bounds: Rect::from_min_size(min, size.as_vec2() / scale), size, scale })
    }
}
