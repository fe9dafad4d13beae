//! Finds room for rectangles on one page, in shelves, and can tell which one a texel belongs to.
//! Room is given back only all at once, by dropping the packer.

use glam::UVec2;

pub(super) struct Packer {
    size: UVec2,
    /// From the top down, with no gaps.
    shelves: Vec<Shelf>,
}

struct Shelf {
    top: u32,
    height: u32,
    /// The right edge and the height of each room, from the left, with no gaps.
    rooms: Vec<(u32, u32)>,
}

/// A rectangle that was handed out.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Room {
    pub corner: UVec2,
    pub size: UVec2,
}

impl Shelf {
    fn used_width(&self) -> u32 {
        self.rooms.last().map_or(0, |&(right, _)| right)
    }
}

impl Packer {
    pub fn new(size: UVec2) -> Self {
        Self { size, shelves: Vec::new() }
    }

    /// The top left corner of a free area of `size`.
    pub fn allocate(&mut self, size: UVec2) -> Option<UVec2> {
        let fits =
            |shelf: &Shelf| size.y <= shelf.height && shelf.used_width() + size.x <= self.size.x;
        let lowest = (0..self.shelves.len()).filter(|&index| fits(&self.shelves[index]));
        let lowest = lowest.min_by_key(|&index| self.shelves[index].height);
        let snug = lowest.filter(|&index| self.shelves[index].height <= size.y + size.y / 4 + 2);
        let index = snug.or_else(|| self.add_shelf(size)).or(lowest)?;
        let shelf = &mut self.shelves[index];
        let corner = UVec2::new(shelf.used_width(), shelf.top);
        shelf.rooms.push((corner.x + size.x, size.y));
        Some(corner)
    }

    pub fn room_at(&self, texel: UVec2) -> Option<Room> {
        let above = self.shelves.partition_point(|shelf| shelf.top + shelf.height <= texel.y);
        let Shelf { top, rooms, .. } = self.shelves.get(above)?;
        let (before, rest) = rooms.split_at(rooms.partition_point(|&(right, _)| right <= texel.x));
        let (left, &(right, height)) =
            (before.last().map_or(0, |&(right, _)| right), rest.first()?);
        Some(Room { corner: UVec2::new(left, *top), size: UVec2::new(right - left, height) })
    }

    /// Returns its index.
    fn add_shelf(&mut self, size: UVec2) -> Option<usize> {
        let top = self.shelves.last().map_or(0, |shelf| shelf.top + shelf.height);
        // A little taller than it need be, so that the glyphs of one size share few shelves.
        let height = (size.y + size.y / 16).next_multiple_of(2).min(self.size.y - top);
        (size.y <= height && size.x <= self.size.x).then(|| {
            self.shelves.push(Shelf { top, height, rooms: Vec::new() });
            self.shelves.len() - 1
        })
    }
}
