//! Finds out how much of each page some quads show.

use super::pages::Pages;
use crate::texture::PageId;
use foldhash::{HashMap, HashSet};
use glam::Vec2;

/// The distinct UVs that were entered.
#[derive(Default)]
pub(crate) struct Census(HashSet<(PageId, [u32; 2])>);

/// The pictures of one page that a census found.
#[derive(Clone, Copy, Default)]
pub(crate) struct Population {
    /// How much of the page's area they take up.
    pub share: f32,
    /// The longest side among them, as a share of the page's.
    pub longest_side: f32,
}

impl Census {
    /// Enters the picture that `uv` lies in.
    pub fn enter(&mut self, page: PageId, uv: Vec2) {
        self.0.insert((page, uv.to_array().map(f32::to_bits)));
    }

    /// Each picture counts once and whole, however many quads show it and however they were cut.
    pub(super) fn count(self, pages: &Pages) -> HashMap<PageId, Population> {
        let room = |(page, uv): (PageId, [u32; 2])| {
            Some((page, pages.room_at(page, uv.map(f32::from_bits).into())?))
        };
        let mut populations = HashMap::<_, Population>::default();
        for (page, room) in self.0.into_iter().filter_map(room).collect::<HashSet<_>>() {
            let (population, size) =
                (populations.entry(page).or_default(), room.size.as_vec2() / pages.side() as f32);
            population.share += size.element_product();
            population.longest_side = population.longest_side.max(size.max_element());
        }
        populations
    }
}
