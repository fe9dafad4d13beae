//! Rasterised glyphs on fixed-size pages, under a byte budget. It knows nothing of text.
//!
//! Pages are evicted whole, least recently used first. A page's texture id is never used again,
//! so a mesh is current exactly when all the pages that it names still exist.

mod pages;
mod raster;
mod slots;

pub(crate) use raster::GlyphRequest;
pub use raster::Rasterizer;

use crate::GlyphId;
use crate::texture::{Filter, TextureId, TextureUpdates};
use glam::{UVec2, Vec2, Vec4};
use pages::Pages;
use raster::Rasterizers;
use slots::{GlyphKey, Slot, Slots, Strike};

/// How many positions a glyph can take within a device pixel.
pub(crate) const SUBPIXEL_STEPS: u32 = 4;
/// Clear texels around each glyph, so that filtering never reaches its neighbour.
const PADDING: u32 = 1;

pub(crate) struct Atlas {
    pages: Pages,
    slots: Slots,
    rasterizers: Rasterizers,
    quality: Quality,
    /// What the renderer has yet to be told.
    pub updates: TextureUpdates,
}

#[derive(Clone, Copy, PartialEq)]
enum Quality {
    Full,
    /// Some glyphs were drawn tiny, because a frame needed too many pages.
    Reduced,
    /// They are still there, but the need has passed.
    Recoverable,
}

impl GlyphRequest<'_> {
    #[inline]
    pub fn strike(&self) -> Strike {
        Strike::new(self.face.id, self.size, self.outline)
    }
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
            slots: Slots::new(),
            rasterizers: Rasterizers::new(rasterizer),
            quality: Quality::Full,
            updates: TextureUpdates::default(),
        }
    }

    /// The slot for `key`, if it is at hand. It is after [`fetch`](Self::fetch).
    #[inline]
    pub fn recent(&self, key: GlyphKey) -> Option<&Slot> {
        self.slots.recent(key)
    }

    /// Finds or draws `glyph`, `step` subpixel steps to the right. Returns its page if it has ink,
    /// which the caller must [`keep`](Self::keep) before fetching another.
    #[inline]
    pub fn fetch(
        &mut self,
        request: &GlyphRequest<'_>,
        glyph: GlyphId,
        step: u32,
    ) -> Option<PageId> {
        let key = request.strike().key(glyph, step);
        if let Some(slot) = self.slots.recall(key) {
            return slot.page;
        }
        let slot = self.rasterize(request, glyph, step).unwrap_or_default();
        self.slots.insert(key, slot);
        slot.page
    }

    #[cold]
    fn rasterize(&mut self, request: &GlyphRequest<'_>, glyph: GlyphId, step: u32) -> Option<Slot> {
        if self.pages.is_overloaded() {
            self.quality = Quality::Reduced;
        }
        let shift = step as f32 / SUBPIXEL_STEPS as f32;
        let bitmap =
            self.rasterizers.draw(request, glyph, shift, self.pages.max_side() - 2 * PADDING)?;
        let filter = if request.face.font.pixelated { Filter::Nearest } else { Filter::Linear };
        let padded = bitmap.size + 2 * PADDING;
        let evict = |page| self.slots.forget(Some(page));
        let (page, corner) = self.pages.allocate(padded, filter, &mut self.updates, evict);

        let rows =
            self.updates.patch(page.into(), corner, padded).chunks_exact_mut(padded.x as usize * 4);
        for (row, texels) in
            rows.skip(PADDING as usize).zip(bitmap.texels.chunks_exact(bitmap.size.x as usize * 4))
        {
            row[PADDING as usize * 4..][..texels.len()].copy_from_slice(texels);
        }
        let uv = |texels: UVec2| texels.as_vec2() / self.pages.side() as f32;
        let uv = Vec4::from((uv(corner + PADDING), uv(corner + PADDING + bitmap.size)));
        Some(Slot {
            page: Some(page),
            bounds: (bitmap.bounds.min, bitmap.bounds.max).into(),
            uv,
            is_color: bitmap.is_color,
        })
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
        if self.quality == Quality::Reduced && !self.pages.is_overloaded() {
            self.quality = Quality::Recoverable;
        }
        self.pages.end_frame(&mut self.updates, |page| self.slots.forget(Some(page)));
    }

    /// Call once the last frame's updates are handed over, since it may free pages that it drew from.
    #[inline]
    pub fn start_frame(&mut self) {
        if self.quality == Quality::Recoverable {
            self.clear();
        }
    }

    /// Drops every page.
    pub fn clear(&mut self) {
        self.quality = Quality::Full;
        self.pages.clear(&mut self.updates);
        self.slots = Slots::new();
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
