//! Rasterised glyphs on fixed-size pages, under a byte budget. It knows nothing of text.
//!
//! Pages are evicted whole, least recently used first. A page's texture id is never used again,
//! so a mesh is current exactly when all the pages that it names still exist.

mod pages;
mod raster;

pub(crate) use raster::GlyphRequest;
pub use raster::Rasterizer;

use crate::font::FaceId;
use crate::texture::{Filter, TextureId, TextureUpdates};
use crate::{GlyphId, Rect};
use foldhash::HashMap;
use glam::{UVec2, Vec2};
use pages::Pages;
use raster::Rasterizers;

/// How many positions a glyph can take within a device pixel.
pub(crate) const SUBPIXEL_STEPS: i32 = 4;
/// Clear texels around each glyph, so that filtering never reaches its neighbour.
const PADDING: u32 = 1;
/// Blank glyphs are on no page, so eviction never removes them. This many are kept.
const MAX_BLANKS: usize = 4096;

pub(crate) struct Atlas {
    pages: Pages,
    slots: HashMap<(FaceId, u64), Slot>,
    blanks: usize,
    rasterizers: Rasterizers,
    /// What the renderer has yet to be told.
    pub updates: TextureUpdates,
}

/// Where a glyph's picture is.
#[derive(Clone, Copy)]
pub(crate) struct Slot {
    /// `None` for a glyph without ink.
    pub page: Option<PageId>,
    /// The picture around the glyph's origin, in device pixels.
    pub bounds: Rect,
    pub uv: Rect,
    /// Whether the picture has colours of its own, and so takes only the text's alpha.
    pub is_color: bool,
}

/// The number of a page's managed texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PageId(std::num::NonZeroU64);

impl From<PageId> for TextureId {
    fn from(page: PageId) -> Self {
        Self::Managed(page.0.get())
    }
}

impl Atlas {
    pub fn new(rasterizer: Rasterizer, page_side: u32, budget: usize) -> Self {
        Self {
            pages: Pages::new(page_side, budget),
            slots: HashMap::default(),
            blanks: 0,
            rasterizers: Rasterizers::new(rasterizer),
            updates: TextureUpdates::default(),
        }
    }

    /// The slot for `glyph` of `request`, drawn `step` subpixel steps to the right.
    /// The caller must [`keep`](Self::keep) its page before asking for another.
    #[inline]
    pub fn slot(&mut self, request: &GlyphRequest<'_>, glyph: GlyphId, step: i32) -> Slot {
        let key = (
            request.face.id,
            u64::from(request.size.to_bits()) << 32 | u64::from(glyph.0) << 16 | step as u64,
        );
        match self.slots.get(&key) {
            Some(&slot) => slot,
            None => {
                let slot = self.rasterize(request, glyph, step);
                self.slots.insert(key, slot);
                slot
            }
        }
    }

    #[cold]
    fn rasterize(&mut self, request: &GlyphRequest<'_>, glyph: GlyphId, step: i32) -> Slot {
        let shift = step as f32 / SUBPIXEL_STEPS as f32;
        let Some(bitmap) =
            self.rasterizers.draw(request, glyph, shift, self.pages.max_side() - 2 * PADDING)
        else {
            self.blanks += 1;
            if self.blanks > MAX_BLANKS {
                self.slots.retain(|_, slot| slot.page.is_some());
                self.blanks = 1;
            }
            return Slot {
                page: None,
                bounds: Rect::default(),
                uv: Rect::default(),
                is_color: false,
            };
        };
        let filter = if request.face.font.pixelated { Filter::Nearest } else { Filter::Linear };
        let padded = bitmap.size + 2 * PADDING;
        let evict = |page| self.slots.retain(|_, slot| slot.page != Some(page));
        let (page, corner) = self.pages.allocate(padded, filter, &mut self.updates, evict);

        let rows =
            self.updates.patch(page.into(), corner, padded).chunks_exact_mut(padded.x as usize * 4);
        for (row, texels) in
            rows.skip(PADDING as usize).zip(bitmap.texels.chunks_exact(bitmap.size.x as usize * 4))
        {
            row[PADDING as usize * 4..][..texels.len()].copy_from_slice(texels);
        }
        let uv = |texels: UVec2| texels.as_vec2() / self.pages.side() as f32;
        let uv = Rect { min: uv(corner + PADDING), max: uv(corner + PADDING + bitmap.size) };
        Slot { page: Some(page), bounds: bitmap.bounds, uv, is_color: bitmap.is_color }
    }

    /// Some page, for quads that use only the blocks that every page has.
    pub fn any_page(&mut self) -> PageId {
        self.pages.any(&mut self.updates)
    }

    /// The UV of a solid white texel on every page.
    pub fn white_uv(&self) -> Vec2 {
        self.pages.white_uv()
    }

    /// Protects a page from eviction until the frame ends. Returns whether it still exists.
    pub fn keep(&mut self, page: TextureId) -> bool {
        self.pages.keep(page)
    }

    pub fn has_page(&self, page: TextureId) -> bool {
        self.pages.contains(page)
    }

    /// Whether the rasteriser can draw a glyph between pixels.
    pub fn has_subpixels(&self) -> bool {
        self.rasterizers.chosen() == Rasterizer::Vello
    }

    /// Drops the pages over the budget that this frame did not need.
    pub fn end_frame(&mut self) {
        self.pages.end_frame(&mut self.updates, |page| {
            self.slots.retain(|_, slot| slot.page != Some(page))
        });
    }

    /// Drops every page.
    pub fn clear(&mut self) {
        self.pages.clear(&mut self.updates);
        self.slots.clear();
    }

    pub fn bytes(&self) -> usize {
        self.pages.bytes()
    }

    /// The budget, if the pages exceed it.
    pub fn exceeded_budget(&self) -> Option<usize> {
        self.pages.exceeded_budget()
    }

    pub fn glyphs_drawn_by(&self, rasterizer: Rasterizer) -> u64 {
        self.rasterizers.glyphs_drawn_by(rasterizer)
    }
}
