//! Wins room back from dead pictures that share a page with live ones.
//!
//! Meshes keep pages, not pictures, since that costs a label nothing for each glyph. So the atlas
//! does not know which pictures are alive until it asks. When the pages in use take over half of the
//! budget, every mesh of one frame is entered in a census, and pages that turn out to be mostly dead
//! are retired. Their labels then write their vertices again, which copies the survivors together.

use super::census::Census;
use super::pages::{Page, Pages};
use super::slots::Slots;
use crate::texture::PageId;

/// Pictures also die while none are added, so a census is taken at least this often under pressure.
const FRAMES_BETWEEN_CENSUSES: u64 = 120;
/// And whenever one part in this many of the budget has been filled.
const PARTS_BETWEEN_CENSUSES: u64 = 32;
/// How much of a page its pictures take up when the packer finds no more room on it.
const FULL: f32 = 0.8;
/// The share of its pictures that must be dead for a page to be retired.
const WASTEFUL: f32 = 0.5;
/// The same when less than a quarter of the budget is left.
const WASTEFUL_WHEN_TIGHT: f32 = 0.125;

#[derive(Default)]
pub(super) struct Compaction {
    /// `Some` during a frame whose meshes are counted.
    pub census: Option<Census>,
    last_census_frame: u64,
    /// How many bytes had been allocated once the survivors of that census were copied.
    allocated_then: u64,
}

impl Compaction {
    pub fn end_frame(&mut self, pages: &mut Pages, slots: &mut Slots) {
        let (budget, load) =
            (pages.budget(), pages.in_use().map(|page| load_of(page, pages)).sum());
        let frames_since = pages.frame() - self.last_census_frame;
        if frames_since == 1 {
            self.allocated_then = pages.bytes_allocated();
        }
        let growth = pages.bytes_allocated() - self.allocated_then;
        if let Some(mut census) = self.census.take() {
            let lately = pages.frame().saturating_sub(FRAMES_BETWEEN_CENSUSES);
            for (page, uv) in slots.recurring_since(lately) {
                census.enter(page, uv);
            }
            for page in wasteful_pages(census, pages, load) {
                pages.retire(page);
                slots.forget(Some(page));
            }
            self.last_census_frame = pages.frame();
        } else if load > budget / 2
            && (frames_since >= FRAMES_BETWEEN_CENSUSES
                || growth >= budget as u64 / PARTS_BETWEEN_CENSUSES)
        {
            self.census = Some(Census::default());
        }
    }
}

/// The bytes of a page that new pictures cannot have.
fn load_of(page: &Page, pages: &Pages) -> usize {
    let share = if pages.is_closed(page.id) { 1.0 } else { (page.filled / FULL).min(1.0) };
    (page.bytes() as f32 * share) as usize
}

/// The pages to retire, those with the least to copy first, until half of the budget is free.
fn wasteful_pages(census: Census, pages: &Pages, mut load: usize) -> Vec<PageId> {
    let (budget, populations) = (pages.budget(), census.count(pages));
    let live = |page: &Page| populations.get(&page.id).map_or(0.0, |population| population.share);
    let least_dead = if load > budget / 4 * 3 { WASTEFUL_WHEN_TIGHT } else { WASTEFUL };
    let is_wasteful =
        |page: &&Page| page.is_shared() && live(page) < page.filled * (1.0 - least_dead);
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
