//! Finds which rectangles overlap, in a hashed grid whose cells are about as large as they are.
//! The work for one rectangle is bounded: where too many crowd a cell, the answer errs on the side
//! of overlap, which may cost a draw call but never changes the picture.

use crate::Rect;
use glam::{DVec2, I64Vec2};

/// The most cells that the average rectangle may cover.
const CELLS_EACH: i64 = 6;
/// The most rectangles to compare with in one cell.
const CROWD: usize = 64;
const NONE: u32 = u32::MAX;

/// Rectangles that are each drawn by some call. They are known by their place in drawing order.
#[derive(Clone, Debug, Default)]
pub(super) struct OverlapGrid {
    /// Each rectangle with its call.
    placed: Vec<(Rect, u32)>,
    cells_per_pixel: DVec2,
    /// The newest link of each bucket. There is a power of two of them.
    buckets: Vec<u32>,
    links: Vec<Link>,
}

#[derive(Clone, Copy, Debug)]
struct Link {
    rect: u32,
    older: u32,
    /// The latest call of this rectangle and all the older ones.
    latest_call: u32,
}

impl OverlapGrid {
    /// Empties the grid, and sizes its cells for `rects`.
    pub fn reset(&mut self, rects: impl ExactSizeIterator<Item = Rect> + Clone) {
        let count = rects.len().max(1);
        let sizes = rects.clone().map(|rect| rect.max.as_dvec2() - rect.min.as_dvec2());
        self.cells_per_pixel = count as f64 / sizes.sum::<DVec2>().max(DVec2::splat(1e-9));
        while rects.clone().map(|rect| self.cell_count(rect)).fold(0, i64::saturating_add)
            > CELLS_EACH * count as i64
        {
            self.cells_per_pixel /= 2.0;
        }
        self.placed.clear();
        self.links.clear();
        self.buckets.clear();
        self.buckets.resize((count * 2).next_power_of_two(), NONE);
    }

    /// The latest call that draws something under `rect`, or `floor` if that is later.
    pub fn latest_call_under(&self, rect: Rect, mut floor: u32) -> u32 {
        for bucket in self.buckets_of(rect) {
            for (seen, link) in self.chain(bucket).enumerate() {
                if link.latest_call <= floor || seen == CROWD {
                    floor = floor.max(link.latest_call);
                    break;
                }
                let (other, call) = self.placed[link.rect as usize];
                if call > floor && other.intersection(rect).is_some() {
                    floor = call;
                }
            }
        }
        floor
    }

    /// Adds the next rectangle in drawing order.
    pub fn push(&mut self, rect: Rect, call: u32) {
        self.placed.push((rect, call));
        self.buckets_of(rect).for_each(|bucket| self.link(bucket, self.placed.len() - 1));
    }

    /// Moves a rectangle, if its call is sure to keep it in order with all that it then overlaps.
    pub fn try_move(&mut self, index: usize, rect: Rect) -> bool {
        let (old, call) = self.placed[index];
        if rect == old {
            return true;
        }
        if self.cell_count(rect) > self.buckets.len().max(CROWD) as i64 {
            return false;
        }
        for bucket in self.buckets_of(rect) {
            let mut is_linked = false;
            for (seen, link) in self.chain(bucket).enumerate() {
                let (other, other_call) = self.placed[link.rect as usize];
                let is_in_order =
                    other_call == call || (other_call < call) == ((link.rect as usize) < index);
                if seen == CROWD || (!is_in_order && other.intersection(rect).is_some()) {
                    return false;
                }
                is_linked |= link.rect as usize == index;
            }
            if !is_linked {
                self.link(bucket, index);
            }
        }
        self.placed[index].0 = rect;
        true
    }

    fn link(&mut self, bucket: usize, rect: usize) {
        let before = self.chain(bucket).next().map_or(0, |link| link.latest_call);
        let older = std::mem::replace(&mut self.buckets[bucket], self.links.len() as u32);
        self.links.push(Link {
            rect: rect as u32,
            older,
            latest_call: before.max(self.placed[rect].1),
        });
    }

    /// From the newest link to the oldest.
    fn chain(&self, bucket: usize) -> impl Iterator<Item = &Link> {
        let newest = self.links.get(self.buckets[bucket] as usize);
        std::iter::successors(newest, |link| self.links.get(link.older as usize))
    }

    fn buckets_of(&self, rect: Rect) -> impl Iterator<Item = usize> + use<> {
        /// Scatters the rows, while the cells of one row stay side by side in memory.
        const ROW_STRIDE: i64 = 0x9e37_79b1;
        let ([first, last], mask) = (self.corner_cells(rect), self.buckets.len() - 1);
        (first.y..last.y + 1).flat_map(move |y| {
            (first.x..last.x + 1)
                .map(move |x| y.wrapping_mul(ROW_STRIDE).wrapping_add(x) as usize & mask)
        })
    }

    fn cell_count(&self, rect: Rect) -> i64 {
        let [first, last] = self.corner_cells(rect);
        let cells = last - first + 1;
        cells.x.saturating_mul(cells.y)
    }

    /// By way of 32 bits, so that the difference of two cells cannot overflow.
    fn corner_cells(&self, rect: Rect) -> [I64Vec2; 2] {
        [rect.min, rect.max]
            .map(|corner| (corner.as_dvec2() * self.cells_per_pixel).as_ivec2().as_i64vec2())
    }
}
