//! A sprite's texels on the CPU, for making other pictures of it.

use super::{Rotation, Sprite};
use crate::Rect;
use crate::bitmap::{Bitmap, Ink};
use crate::texture::Pixels;
use glam::{UVec2, Vec2};

/// A sprite, and the image that holds all of its texels.
pub(crate) struct SpriteTexels<'a> {
    pub(super) sprite: Sprite,
    pub(super) pixels: &'a Pixels,
    /// Where the image's top left lies in the sprite's texture.
    pub(super) origin: UVec2,
}

impl SpriteTexels<'_> {
    /// The texels that the sprite touches, as they lie. Its bounds are in the sprite's texture.
    pub(super) fn as_packed(&self) -> Bitmap {
        let Rect { min, max } = self.sprite.area;
        let (min, size) = (min.floor(), (max.ceil() - min.floor()).as_uvec2());
        Bitmap::new(min, size, self.pixels.part(min.as_uvec2() - self.origin, size), Ink::Color)
    }

    /// The same turned upright. Its bounds are in the untrimmed picture.
    pub fn upright(&self) -> Bitmap {
        let (packed, sprite) = (self.as_packed(), &self.sprite);
        let [a, b] = [packed.bounds.min, packed.bounds.max].map(|corner| sprite.point_at(corner));
        let (corner, size) = (a.min(b), (a - b).abs().round().as_uvec2());
        let texels = if sprite.rotation == Rotation::None {
            packed.texels
        } else {
            let source = packed.texels.as_chunks::<4>().0;
            let texel = |x: u32, y: u32| {
                let center = corner + Vec2::new(x as f32, y as f32) + 0.5;
                let at = (sprite.texel(center) - packed.bounds.min).as_uvec2();
                source[(at.y * packed.size.x + at.x) as usize]
            };
            (0..size.y).flat_map(|y| (0..size.x).flat_map(move |x| texel(x, y))).collect()
        };
        Bitmap::new(corner + sprite.trim_offset, size, texels, Ink::Color)
    }
}
