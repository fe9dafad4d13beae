//! The pages of the atlas: room on them, their use in the current frame, and eviction.

use super::PageId;
use crate::texture::{Filter, Packer, Texture, TextureId, TextureUpdates};
use crate::unique;
use glam::{UVec2, Vec2};
use std::num::NonZeroU64;

/// The side of the clear block at a page's origin, and of the white block to the right of it.
const BLOCK: u32 = 4;

/// A few kilobytes of markup can ask for gigabytes of huge glyphs in one frame. This far over the
/// budget, new ones are drawn tiny and scaled up.
const MAX_EXCESS_BYTES: usize = 128 << 20;
const SIDE_IN_EXCESS: u32 = 16;

pub(super) struct Pages {
    pages: Vec<Page>,
    side: u32,
    budget: usize,
    frame: u64,
}

struct Page {
    id: PageId,
    filter: Filter,
    packer: Packer,
    last_used: u64,
}

impl Page {
    /// The packer has the rows below the blocks.
    fn allocate(&mut self, size: UVec2) -> Option<(PageId, UVec2)> {
        Some((self.id, self.packer.allocate(size)? + UVec2::Y * BLOCK))
    }
}

impl Pages {
    pub fn new(side: u32, budget: usize) -> Self {
        Self { pages: Vec::new(), side: side.clamp(64, 8192), budget, frame: 0 }
    }

    pub fn side(&self) -> u32 {
        self.side
    }

    /// The longest side that a new picture may have: what is sure to fit a new page, beside its
    /// blocks and the packer's rounding, unless this frame is far over the budget.
    pub fn max_side(&self) -> u32 {
        if self.is_overloaded() { SIDE_IN_EXCESS } else { self.side / 4 * 3 / 16 * 16 }
    }

    /// Whether the pages that this frame uses are far over the budget.
    pub fn is_overloaded(&self) -> bool {
        let in_use = self.pages.iter().filter(|page| page.last_used == self.frame).count();
        in_use * self.page_bytes() > self.budget.saturating_add(MAX_EXCESS_BYTES)
    }

    pub fn white_uv(&self) -> Vec2 {
        Vec2::new(1.5, 0.5) * BLOCK as f32 / self.side as f32
    }

    /// Finds room for `size`, making a page if none has any. `evict` hears of each page dropped for it.
    pub fn allocate(
        &mut self,
        size: UVec2,
        filter: Filter,
        updates: &mut TextureUpdates,
        evict: impl FnMut(PageId),
    ) -> (PageId, UVec2) {
        let mut suitable = self.pages.iter_mut().rev().filter(|page| page.filter == filter);
        if let Some(found) = suitable.find_map(|page| page.allocate(size)) {
            return found;
        }
        self.evict_down_to(self.budget.saturating_sub(self.page_bytes()), updates, evict);
        self.add(filter, updates).allocate(size).expect("the size is within max_side")
    }

    pub fn any(&mut self, updates: &mut TextureUpdates) -> PageId {
        match self.pages.last() {
            Some(page) => page.id,
            None => self.add(Filter::Linear, updates).id,
        }
    }

    pub fn keep(&mut self, id: TextureId) -> bool {
        let page = self.pages.iter_mut().find(|page| id == page.id.into());
        page.map(|page| page.last_used = self.frame).is_some()
    }

    pub fn contains(&self, id: TextureId) -> bool {
        self.pages.iter().any(|page| id == page.id.into())
    }

    pub fn end_frame(&mut self, updates: &mut TextureUpdates, evict: impl FnMut(PageId)) {
        self.evict_down_to(self.budget, updates, evict);
        self.frame += 1;
    }

    pub fn clear(&mut self, updates: &mut TextureUpdates) {
        self.pages.drain(..).for_each(|page| updates.free(page.id.into()));
    }

    pub fn bytes(&self) -> usize {
        self.pages.len() * self.page_bytes()
    }

    pub fn exceeded_budget(&self) -> Option<usize> {
        (self.bytes() > self.budget).then_some(self.budget)
    }

    fn page_bytes(&self) -> usize {
        self.side as usize * self.side as usize * 4
    }

    fn add(&mut self, filter: Filter, updates: &mut TextureUpdates) -> &mut Page {
        let id = PageId(NonZeroU64::new(unique::next()).expect("unique numbers start at one"));
        updates.create(Texture { id: id.into(), size: UVec2::splat(self.side), filter });
        let packer = Packer::new(UVec2::new(self.side, self.side - BLOCK));
        let blocks = UVec2::new(2 * BLOCK, BLOCK);

        for row in
            updates.patch(id.into(), UVec2::ZERO, blocks).chunks_exact_mut(blocks.x as usize * 4)
        {
            row[BLOCK as usize * 4..].fill(255);
        }
        let index = self.pages.len();
        self.pages.push(Page { id, filter, packer, last_used: self.frame });
        &mut self.pages[index]
    }

    fn evict_down_to(
        &mut self,
        bytes: usize,
        updates: &mut TextureUpdates,
        mut evict: impl FnMut(PageId),
    ) {
        while self.bytes() > bytes {
            let idle =
                self.pages.iter().enumerate().filter(|(_, page)| page.last_used < self.frame);
            let Some((oldest, _)) = idle.min_by_key(|(_, page)| page.last_used) else { return };
            let page = self.pages.remove(oldest);
            updates.free(page.id.into());
            evict(page.id);
        }
    }
}
