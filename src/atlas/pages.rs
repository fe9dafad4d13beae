//! The pages of the atlas: room on them, their use in the current frame, and eviction.

use super::packer::{Packer, Room};
use super::slots::Slots;
use crate::texture::{Filter, PageId, TexelFormat, Texture, TextureUpdates};
use glam::{UVec2, Vec2};

/// The side of the clear block at a page's origin, and of the white block to the right of it.
const BLOCK: u32 = 4;

pub(super) struct Pages {
    /// From the oldest.
    pages: Vec<Page>,
    side: u32,
    budget: usize,
    bytes: usize,
    frame: u64,
    /// The bytes of all the room that was ever handed out.
    bytes_allocated: u64,
    has_retired: bool,
}

/// Pictures share a page only with others of their kind.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct PageKind {
    pub format: TexelFormat,
    pub filter: Filter,
}

pub(super) struct Page {
    pub id: PageId,
    pub size: UVec2,
    /// The share of its area that pictures take up, dead or alive.
    pub filled: f32,
    kind: PageKind,
    /// It has the rows below the blocks. A page that was made for one large picture has none.
    packer: Option<Packer>,
    state: State,
    last_used: u64,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Serving,
    /// Its pictures are no longer handed out, but meshes may go on showing them.
    Draining,
    /// Meshes must leave it. It is freed once this frame has been rendered.
    Retired,
}

impl Page {
    pub fn bytes(&self) -> usize {
        self.size.as_usizevec2().element_product() * self.kind.format.bytes()
    }

    /// Whether it holds many pictures, and has the blocks.
    pub fn is_shared(&self) -> bool {
        self.packer.is_some()
    }

    fn allocate(&mut self, size: UVec2) -> Option<UVec2> {
        let corner = self.packer.as_mut()?.allocate(size)? + UVec2::Y * BLOCK;
        self.filled += (size.as_vec2() / self.size.as_vec2()).element_product();
        Some(corner)
    }

    fn takes(&self, kind: PageKind) -> bool {
        self.kind == kind && self.is_shared() && self.state == State::Serving
    }
}

impl Pages {
    pub fn new(side: u32, budget: usize) -> Self {
        let (pages, side) = (Vec::new(), side.clamp(64, 8192));
        Self { pages, side, budget, bytes: 0, frame: 0, bytes_allocated: 0, has_retired: false }
    }

    pub fn side(&self) -> u32 {
        self.side
    }

    /// The longest side of a picture that is sure to fit a new page, beside its padding and the page's
    /// blocks.
    pub fn max_side(&self) -> u32 {
        self.longest_room() - super::upload::PADDING
    }

    pub fn white_uv(&self) -> Vec2 {
        Vec2::new(1.5, 0.5) * BLOCK as f32 / self.side as f32
    }

    /// Finds room for `size`, and for one more texel to its right and below it. Returns the page and
    /// the room's top left.
    ///
    /// Pictures go onto the newest page, so that those which are needed together lie together. Gaps
    /// on older pages are used only to stay within the budget.
    pub fn allocate(
        &mut self,
        size: UVec2,
        kind: PageKind,
        updates: &mut TextureUpdates,
        slots: &mut Slots,
    ) -> (&Page, UVec2) {
        self.bytes_allocated += size.as_u64vec2().element_product() * kind.format.bytes() as u64;
        if size.max_element() > self.longest_room() {
            return (self.add(size + 1, kind, None, updates, slots), UVec2::ZERO);
        }
        let page_bytes = self.side as usize * self.side as usize * kind.format.bytes();
        let found = self.allocate_on_newest(1, size, kind).or_else(|| {
            self.make_room(page_bytes, updates, slots);
            let is_at_budget = self.bytes + page_bytes > self.budget;
            self.allocate_on_newest(if is_at_budget { usize::MAX } else { 0 }, size, kind)
        });
        let (index, corner) = found.unwrap_or_else(|| {
            self.add_shared(kind, updates, slots);
            self.allocate_on_newest(1, size, kind).expect("the size is within longest_room")
        });
        (&self.pages[index], corner)
    }

    /// The newest page that has the blocks.
    pub fn any(
        &mut self,
        format: TexelFormat,
        updates: &mut TextureUpdates,
        slots: &mut Slots,
    ) -> PageId {
        match self.pages.iter().rfind(|page| page.takes(page.kind)) {
            Some(page) => page.id,
            None => self.add_shared(PageKind { format, filter: Filter::Linear }, updates, slots),
        }
    }

    #[inline]
    pub fn keep(&mut self, id: PageId) -> bool {
        match self.pages.iter_mut().find(|page| page.id == id) {
            Some(page) if !(self.has_retired && page.state == State::Retired) => {
                page.last_used = self.frame;
                true
            }
            _ => false,
        }
    }

    pub fn contains(&self, id: PageId) -> bool {
        self.get(id).is_some()
    }

    /// Whether it is a page of many pictures, and not the newest of its kind.
    pub fn is_closed(&self, id: PageId) -> bool {
        self.get(id).is_some_and(|page| {
            let newest = self.pages.iter().rfind(|other| other.takes(page.kind));
            page.is_shared() && newest.is_none_or(|newest| newest.id != id)
        })
    }

    /// The room of the picture at `uv` on a shared page.
    pub fn room_at(&self, id: PageId, uv: Vec2) -> Option<Room> {
        let packer = self.get(id)?.packer.as_ref()?;
        let texel = (uv * self.side as f32).as_uvec2();
        packer.room_at(texel.with_y(texel.y.checked_sub(BLOCK)?))
    }

    pub fn drain(&mut self, id: PageId) {
        self.set_state(id, State::Draining);
    }

    pub fn retire(&mut self, id: PageId) {
        self.set_state(id, State::Retired);
        self.has_retired = true;
    }

    /// The pages that this frame has used so far.
    pub fn in_use(&self) -> impl Iterator<Item = &Page> {
        self.pages.iter().filter(|page| page.last_used == self.frame)
    }

    /// By how many bytes they are over the budget.
    pub fn excess_in_use(&self) -> usize {
        self.in_use().map(Page::bytes).sum::<usize>().saturating_sub(self.budget)
    }

    /// With under half of the budget taken there is nothing to evict or to compact.
    #[inline]
    pub fn may_need_care(&self) -> bool {
        self.bytes > self.budget / 2 || self.has_retired
    }

    /// Frees the retired pages. Then evicts those that this frame has not used, least recently used
    /// first, until `bytes` more would be within the budget.
    pub fn make_room(&mut self, bytes: usize, updates: &mut TextureUpdates, slots: &mut Slots) {
        loop {
            let is_over = self.bytes.saturating_add(bytes) > self.budget;
            let may_go = |page: &Page| {
                page.state == State::Retired || (is_over && page.last_used < self.frame)
            };
            // Nothing will come back to a drained page that meshes have left, so it goes early.
            let is_deserted =
                |page: &Page| page.state == State::Draining && page.last_used + 1 < self.frame;
            let candidates = self.pages.iter().enumerate().filter(|(_, page)| may_go(page));
            let first = candidates.min_by_key(|(_, page)| {
                (page.state != State::Retired, !is_deserted(page), page.last_used)
            });
            let Some((index, _)) = first else { break };
            let page = self.pages.remove(index);
            self.bytes -= page.bytes();
            updates.free(page.id.into());
            slots.forget(Some(page.id));
        }
        self.has_retired = false;
    }

    #[inline]
    pub fn next_frame(&mut self) {
        self.frame += 1;
    }

    pub fn clear(&mut self, updates: &mut TextureUpdates) {
        self.pages.drain(..).for_each(|page| updates.free(page.id.into()));
        self.bytes = 0;
    }

    #[inline]
    pub fn frame(&self) -> u64 {
        self.frame
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn bytes_allocated(&self) -> u64 {
        self.bytes_allocated
    }

    pub fn budget(&self) -> usize {
        self.budget
    }

    fn get(&self, id: PageId) -> Option<&Page> {
        self.pages.iter().find(|page| page.id == id)
    }

    fn longest_room(&self) -> u32 {
        self.side / 4 * 3 / 16 * 16
    }

    fn set_state(&mut self, id: PageId, state: State) {
        if let Some(page) = self.pages.iter_mut().find(|page| page.id == id) {
            page.state = state;
        }
    }

    /// Tries the newest `count` pages of `kind`. Returns the page's index, and the place on it.
    fn allocate_on_newest(
        &mut self,
        count: usize,
        size: UVec2,
        kind: PageKind,
    ) -> Option<(usize, UVec2)> {
        let suitable = self.pages.iter_mut().enumerate().rev().filter(|(_, page)| page.takes(kind));
        suitable.take(count).find_map(|(index, page)| Some((index, page.allocate(size)?)))
    }

    fn add_shared(
        &mut self,
        kind: PageKind,
        updates: &mut TextureUpdates,
        slots: &mut Slots,
    ) -> PageId {
        let packer = Packer::new(UVec2::new(self.side, self.side - BLOCK) - 1);
        let id = self.add(UVec2::splat(self.side), kind, Some(packer), updates, slots).id;
        let block_bytes = BLOCK as usize * kind.format.bytes();
        let blocks = updates.patch(id.into(), UVec2::ZERO, UVec2::new(2 * BLOCK, BLOCK));
        blocks.chunks_exact_mut(2 * block_bytes).for_each(|row| row[block_bytes..].fill(255));
        id
    }

    fn add(
        &mut self,
        size: UVec2,
        kind: PageKind,
        packer: Option<Packer>,
        updates: &mut TextureUpdates,
        slots: &mut Slots,
    ) -> &Page {
        let (id, filled) = (PageId::unique(kind.format), f32::from(packer.is_none()));
        let page =
            Page { id, size, filled, kind, packer, state: State::Serving, last_used: self.frame };
        self.make_room(page.bytes(), updates, slots);
        self.bytes += page.bytes();
        updates.create(Texture { id: id.into(), size, filter: kind.filter });
        self.pages.push_mut(page)
    }
}
