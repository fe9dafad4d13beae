//! Wins room back from dead pictures that share a page with live ones.
//!
//! Meshes keep pages, not pictures, since that costs a label nothing for each glyph. So the atlas
//! does not know which pictures are alive until it asks. When the pages in use take over half of the
//! budget, every mesh of one frame is entered in a census, and pages that turn out to be mostly dead
//! are retired. Their labels then write their vertices again, which copies the survivors together.

use super::pages::{Page, Pages};
use super::slots::Slots;
use crate::texture::PageId;
use foldhash::{HashMap, HashSet};
use glam::Vec2;

/// Pictures also die while none are added, so a census is taken at least this often under pressure.
const FRAMES_BETWEEN_CENSUSES: u64 = 120;
/// And whenever one part in this many of the budget has been filled.
const PARTS_BETWEEN_CENSUSES: u64 = 32;
/// How much of a page its pictures take up when the packer finds no more room on it.
const FULL: f32 = 0.7;
/// The share of its pictures that must be dead for a page to be retired.
const WASTEFUL: f32 = 0.5;
/// The same when less than a quarter of the budget is left.
const WASTEFUL_WHEN_TIGHT: f32 = 0.125;

/// Adds up the distinct pictures that some quads show on each page.
pub(crate) struct Census {
    /// The side of a texel in UVs.
    texel: f32,
    seen: HashSet<(PageId, [u32; 2])>,
    shares: HashMap<PageId, f32>,
}

impl Census {
    pub(super) fn new(page_side: u32) -> Self {
        Self { texel: 1.0 / page_side as f32, seen: HashSet::default(), shares: HashMap::default() }
    }

    /// Enters a quad by the UVs of two opposite corners.
    pub fn enter(&mut self, page: PageId, from: Vec2, to: Vec2) {
        if self.seen.insert((page, from.to_array().map(f32::to_bits))) {
            let with_outer_ring = (to - from).abs() + self.texel;
            *self.shares.entry(page).or_default() += with_outer_ring.element_product();
        }
    }

    /// The share of the page's area that was entered.
    pub fn share_of(&self, page: PageId) -> f32 {
        self.shares.get(&page).copied().unwrap_or(0.0)
    }
}

#[derive(Default)]
pub(super) struct Compaction {
    /// `Some` during a frame whose meshes are counted.
    pub census: Option<Census>,
    /// The frame of the last census, and how many bytes had been allocated by then.
    last: (u64, u64),
}

impl Compaction {
    pub fn end_frame(&mut self, pages: &mut Pages, slots: &mut Slots) {
        let (budget, load) =
            (pages.budget(), pages.in_use().map(|page| load_of(page, pages)).sum());
        let now = (pages.frame(), pages.bytes_allocated());
        if let Some(census) = self.census.take() {
            for page in wasteful_pages(&census, pages, load) {
                pages.retire(page);
                slots.forget(Some(page));
            }
            self.last = now;
        } else if load > budget / 2
            && (now.0 - self.last.0 >= FRAMES_BETWEEN_CENSUSES
                || now.1 - self.last.1 >= budget as u64 / PARTS_BETWEEN_CENSUSES)
        {
            self.census = Some(Census::new(pages.side()));
        }
    }
}

/// The bytes of a page that new pictures cannot have.
fn load_of(page: &Page, pages: &Pages) -> usize {
    let share = if pages.is_closed(page.id) { 1.0 } else { (page.filled / FULL).min(1.0) };
    (page.bytes() as f32 * share) as usize
}

/// The pages to retire, those with the least to copy first, until half of the budget is free.
fn wasteful_pages(census: &Census, pages: &Pages, mut load: usize) -> Vec<PageId> {
    let (budget, live) = (pages.budget(), |page: &Page| census.share_of(page.id));
    let least_dead = if load > budget / 4 * 3 { WASTEFUL_WHEN_TIGHT } else { WASTEFUL };
    let is_wasteful = |page: &&Page| live(page) < page.filled * (1.0 - least_dead);
    let mut candidates: Vec<_> = pages.in_use().filter(is_wasteful).collect();
    candidates.sort_by(|a, b| live(a).total_cmp(&live(b)));
    let mut chosen = Vec::new();
    for page in candidates {
        if load <= budget / 2 {
            break;
        }
        let survivors = (live(page) / FULL * page.bytes() as f32) as usize;
        load = (load + survivors).saturating_sub(load_of(page, pages));
        chosen.push(page.id);
    }
    chosen
}
