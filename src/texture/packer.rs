//! Finds room for rectangles on one page.

use etagere::{BucketedAtlasAllocator, size2};
use glam::UVec2;

/// Hands out parts of a page. They are given back only all at once, by dropping the packer.
pub(crate) struct Packer(BucketedAtlasAllocator);

impl Packer {
    pub fn new(size: UVec2) -> Self {
        Self(BucketedAtlasAllocator::new(size2(size.x as i32, size.y as i32)))
    }

    /// The top left corner of a free area of `size`.
    pub fn allocate(&mut self, size: UVec2) -> Option<UVec2> {
        let corner = self.0.allocate(size2(size.x as i32, size.y as i32))?.rectangle.min;
        Some(UVec2::new(corner.x as u32, corner.y as u32))
    }
}
