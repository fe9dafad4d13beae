//! What is fixed when an engine is made.

use crate::{Limits, Rasterizer, Shaper};

/// Back ends, budgets and limits. Start from the default and change single fields.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct EngineOptions {
    /// What turns text into glyphs.
    pub shaper: Shaper,
    /// What turns glyphs into pixels.
    pub rasterizer: Rasterizer,
    /// Whether the horizontal edges of small text that stands still are moved onto whole pixels:
    /// yes. Layout is the same either way.
    pub hinting: bool,
    /// Whether characters and families that the engine's fonts lack are looked for among the
    /// installed fonts: no.
    #[cfg(feature = "system-fonts")]
    pub system_fonts: bool,
    /// The side of an atlas page in texels: 1,024, and from 64 to 8,192.
    pub atlas_page_side: u32,
    /// Bytes of texture for atlas pages: 32 MiB. Pages that one frame needs are kept regardless.
    pub atlas_bytes: usize,
    /// Bytes for each layouter's cache of shaped words: 8 MiB. With 0, every run is shaped whole.
    /// The glyphs are the same either way.
    pub shape_cache_bytes: usize,
    /// The bounds on input.
    pub limits: Limits,
}

impl Default for EngineOptions {
    fn default() -> Self {
        Self {
            shaper: Shaper::default(),
            rasterizer: Rasterizer::default(),
            hinting: true,
            #[cfg(feature = "system-fonts")]
            system_fonts: false,
            atlas_page_side: 1024,
            atlas_bytes: 32 << 20,
            shape_cache_bytes: 8 << 20,
            limits: Limits::default(),
        }
    }
}
