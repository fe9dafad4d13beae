//! Pictures of glyphs and images on pages, under a byte budget. It knows nothing of text.
//!
//! A picture never moves or changes, and a page's texture id is never used again, so a mesh is
//! current exactly when all the pages that it names still exist. Room comes back only by whole
//! pages: one that nothing shows is evicted, and one that is mostly dead is [retired](compaction).
//! Whoever needs one of its pictures then has it drawn again, on the newest page.

mod backlog;
mod census;
mod compaction;
mod packer;
mod pages;
mod raster;
mod request;
mod slots;
mod upload;

pub(crate) use census::{Census, Population};
pub use raster::Rasterizer;
pub(crate) use request::{GlyphRequest, SUBPIXEL_STEPS};
pub(crate) use slots::{GlyphKey, Slot};

use crate::GlyphId;
use crate::bitmap::Bitmap;
use crate::texture::{Filter, PageId, TexelFormat, TextureUpdates};
use backlog::Backlog;
use compaction::Compaction;
use foldhash::HashMap;
use glam::Vec2;
use pages::Pages;
use raster::Rasterizers;
use slots::{Recent, Slots};

/// A few kilobytes of markup can ask for gigabytes of huge glyphs in one frame. With the frame's
/// pages this far over the budget, large pictures are refused.
const EXCESS_FOR_LARGE: usize = 96 << 20;
/// Ordinary text has more room, so that it stays sharp beside such markup.
const EXCESS_FOR_ORDINARY: usize = 128 << 20;
/// The longest side of an ordinary picture, in texels.
const ORDINARY_SIDE: f32 = 64.0;
/// Pictures up to this side are never refused, so that they can stand in for those that are.
pub(crate) const STAND_IN_SIDE: f32 = 16.0;

pub(crate) struct Atlas {
    pages: Pages,
    slots: Slots,
    rasterizers: Rasterizers,
    compaction: Compaction,
    backlog: Backlog,
    mask_format: TexelFormat,
    was_overloaded: bool,
    refusals: u64,
    /// What the renderer has yet to be told.
    pub updates: TextureUpdates,
}

/// Asks for a picture that is not a glyph.
pub(crate) struct Order<'a> {
    /// All that the picture depends on.
    pub recipe: &'a [u32],
    /// About its longest side, in texels.
    pub side: f32,
    /// Whether it will be needed again after frames that do not show it, as a clip's frames are.
    pub recurs: bool,
}

/// A picture was refused, since this frame's pages are far over the budget.
pub(crate) struct Overloaded;

impl Atlas {
    pub fn new(rasterizer: Rasterizer, page_side: u32, budget: usize) -> Self {
        Self {
            pages: Pages::new(page_side, budget),
            slots: Slots::new(),
            rasterizers: Rasterizers::new(rasterizer),
            compaction: Compaction::default(),
            backlog: Backlog::default(),
            mask_format: TexelFormat::Rgba8,
            was_overloaded: false,
            refusals: 0,
            updates: TextureUpdates::default(),
        }
    }

    /// The glyphs that can be found without hashing. After [`glyph`](Self::glyph), one is among them.
    #[inline]
    pub fn recent(&self) -> Recent<'_> {
        self.slots.recent()
    }

    /// Finds or draws `glyph`, `step` subpixel steps to the right. The caller must
    /// [`keep`](Self::keep) its page before asking for another picture.
    #[inline(always)]
    pub fn glyph(
        &mut self,
        request: &GlyphRequest<'_>,
        glyph: GlyphId,
        step: u32,
    ) -> Result<Slot, Overloaded> {
        match self.slots.recall(request.strike().key(glyph, step)) {
            Some(&slot) => Ok(slot),
            None => self.add_glyph(request, glyph, step),
        }
    }

    #[cold]
    fn add_glyph(
        &mut self,
        request: &GlyphRequest<'_>,
        glyph: GlyphId,
        step: u32,
    ) -> Result<Slot, Overloaded> {
        self.check_room_for(request.extent())?;
        let bitmap = self.rasterize(request, glyph, step);
        let slot = bitmap.map(|bitmap| self.upload(&bitmap, request.filter())).unwrap_or_default();
        self.slots.insert(request.strike().key(glyph, step), slot);
        Ok(slot)
    }

    /// Draws a glyph without putting it on a page. Returns `None` if it has no ink.
    pub fn rasterize(
        &mut self,
        request: &GlyphRequest<'_>,
        glyph: GlyphId,
        step: u32,
    ) -> Option<Bitmap> {
        self.rasterizers.draw(request, glyph, step, self.pages.max_side())
    }

    /// Finds any other picture by its `order`, or else draws it. Its page is kept for
    /// this frame.
    #[inline]
    pub fn picture(
        &mut self,
        order: Order<'_>,
        draw: impl FnOnce() -> Option<(Bitmap, Filter)>,
    ) -> Option<Slot> {
        let Order { recipe, side, recurs } = order;
        let recurring = recurs.then(|| self.frame());
        let slot = match self.slots.by_recipe(recipe, recurring) {
            Some(slot) => slot,
            None => {
                self.check_room_for(side).ok()?;
                let (bitmap, filter) = draw()?;
                let slot = self.upload(&bitmap, filter);
                self.slots.insert_recipe(recipe, slot, recurring);
                slot
            }
        };
        self.keep(slot.page?);
        Some(slot)
    }

    /// Forgets every recipe, for when what they name may have changed.
    pub fn forget_recipes(&mut self) {
        self.slots.forget_recipes();
    }

    /// The longest side of a picture that can share a page.
    pub fn max_side(&self) -> u32 {
        self.pages.max_side()
    }

    /// Some page, kept for this frame, for quads that use only the blocks that every page has.
    pub fn any_page(&mut self) -> PageId {
        let page = self.pages.any(self.mask_format, &mut self.updates, &mut self.slots);
        self.keep(page);
        page
    }

    /// The UV of a solid white texel on every page.
    pub fn white_uv(&self) -> Vec2 {
        self.pages.white_uv()
    }

    /// Protects a page from eviction until the frame ends. Returns whether meshes may still use it.
    #[inline]
    pub fn keep(&mut self, page: PageId) -> bool {
        self.pages.keep(page)
    }

    pub fn has_page(&self, page: PageId) -> bool {
        self.pages.contains(page)
    }

    /// Whether new pictures no longer go onto `page`, so that leaving it would take them elsewhere.
    pub fn is_closed(&self, page: PageId) -> bool {
        self.pages.is_closed(page)
    }

    /// Has each picture on `page` drawn again when it is next asked for. Meshes that already show
    /// them stay as they are, and the page lasts as long as they keep it.
    pub fn drain(&mut self, page: PageId) {
        self.pages.drain(page);
        self.slots.forget(Some(page));
    }

    /// The census that this frame's meshes must be entered in, if one is being taken.
    #[inline]
    pub fn census(&mut self) -> Option<&mut Census> {
        self.compaction.census.as_mut()
    }

    /// What `census` found on each page.
    pub fn count(&self, census: Census) -> HashMap<PageId, Population> {
        census.count(&self.pages)
    }

    /// How many pictures have been refused.
    #[inline]
    pub fn refusals(&self) -> u64 {
        self.refusals
    }

    /// How many frames have ended.
    #[inline]
    pub fn frame(&self) -> u64 {
        self.pages.frame()
    }

    /// Whether pictures may have been refused in this frame or the last.
    pub fn is_overloaded(&self) -> bool {
        self.was_overloaded || self.pages.excess_in_use() > EXCESS_FOR_LARGE
    }

    /// Call before the host takes the updates.
    #[inline]
    pub fn end_frame(&mut self) {
        self.backlog = Backlog::default();
        self.next_frame();
    }

    /// Drops the pages over the budget that this frame did not need, and retires wasteful ones.
    #[inline(always)]
    fn next_frame(&mut self) {
        if self.pages.may_need_care() || self.compaction.census.is_some() {
            self.was_overloaded = self.pages.excess_in_use() > EXCESS_FOR_LARGE;
            self.pages.make_room(0, &mut self.updates, &mut self.slots);
            self.compaction.end_frame(&mut self.pages, &mut self.slots);
        }
        self.pages.next_frame();
    }

    pub fn set_mask_format(&mut self, format: TexelFormat) {
        if std::mem::replace(&mut self.mask_format, format) != format {
            self.clear();
        }
    }

    /// Drops every page.
    pub fn clear(&mut self) {
        self.pages.clear(&mut self.updates);
        (self.slots, self.was_overloaded) = (Slots::new(), false);
    }

    pub fn bytes(&self) -> usize {
        self.pages.bytes()
    }

    pub fn budget(&self) -> usize {
        self.pages.budget()
    }

    pub fn glyphs_drawn_by(&self, rasterizer: Rasterizer) -> u64 {
        self.rasterizers.glyphs_drawn_by(rasterizer)
    }

    /// Whether new pictures with a longest side of `side` texels may be made.
    pub fn check_room_for(&mut self, side: f32) -> Result<(), Overloaded> {
        let allowed = match side {
            ..=STAND_IN_SIDE => usize::MAX,
            ..=ORDINARY_SIDE => EXCESS_FOR_ORDINARY,
            _ => EXCESS_FOR_LARGE,
        };
        let is_refused = self.pages.excess_in_use() > allowed;
        self.refusals += u64::from(is_refused);
        if is_refused { Err(Overloaded) } else { Ok(()) }
    }
}
