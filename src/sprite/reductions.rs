//! A sprite at a half, a quarter and so on of its size, for fills that show it that small.
//!
//! These are mipmaps that ask nothing of the renderer. They are made when a sheet is added, since
//! a fill is written with no engine at hand. All the levels of a sprite are one image: the first
//! on the left, and the others stacked to the right of it, each in an apron.

use super::{Borders, Sprite};
use crate::Rect;
use crate::bitmap::{Bitmap, copy_with_apron};
use crate::texture::{Pixels, Texture};
use glam::{UVec2, Vec2};

/// A level with no side longer than this is not halved again.
const SMALLEST_SIDE: u32 = 4;
/// A sprite with no side longer than this has too little detail to lose.
const LARGEST_UNREDUCED: u32 = 16;

/// Where a sprite's levels are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Reductions {
    pub texture: Texture,
    /// The top left of their image in that texture.
    pub origin: UVec2,
    /// The texture and the texels that they were made from.
    pub source: Texture,
    pub of: Rect,
}

impl Reductions {
    pub fn are_worth_making(size: UVec2) -> bool {
        size.max_element() > LARGEST_UNREDUCED
    }

    /// The image that holds all the levels of `full`.
    pub fn image(full: Bitmap) -> Pixels {
        let size = levels(full.size).fold(UVec2::ZERO, |all, (at, size)| all.max(at + size + 1));
        let stride = size.x as usize * 4;
        let mut texels = vec![0; stride * size.y as usize];
        levels(full.size).fold(full, |larger, (at, _)| {
            let (level, corner) = (larger.halved(), (at - 1).as_usizevec2());
            let target = &mut texels[corner.y * stride + corner.x * 4..];
            copy_with_apron(&level.texels, level.size, target, stride);
            level
        });
        Pixels::from_premultiplied(size, texels).expect("there is at least one level")
    }
}

/// The top left and the size of each level of a picture of `size`, from the largest.
fn levels(size: UVec2) -> impl Iterator<Item = (UVec2, UVec2)> {
    std::iter::successors(Some((UVec2::ONE, (size + 1) / 2)), |&(at, size)| {
        let is_first = at == UVec2::ONE;
        let next = at + (size + 2) * if is_first { UVec2::X } else { UVec2::Y };
        (size.max_element() > SMALLEST_SIDE).then_some((next, (size + 1) / 2))
    })
}

impl Sprite {
    /// The same picture from the smallest level that keeps at least `detail` of its texels along
    /// each side, and the share that it does keep. With no such level, this sprite and 1.
    pub(crate) fn reduced(&self, detail: f32) -> (Self, f32) {
        let shares = std::iter::successors(Some(0.5), |share| Some(share / 2.0));
        // The host may have pointed its copy of the sprite elsewhere.
        let is_ours =
            |made: &Reductions| made.source == self.texture && made.of.union(self.area) == made.of;
        let level = self.reductions.filter(is_ours).and_then(|reductions| {
            let levels = levels(reductions.of.size().as_uvec2()).zip(shares);
            Some((reductions, levels.take_while(|&(_, share)| share >= detail).last()?))
        });
        let Some((Reductions { texture, origin, of, .. }, ((at, _), share))) = level else {
            return (*self, 1.0);
        };
        let moved = |corner: Vec2| (origin + at).as_vec2() + (corner - of.min) * share;
        let Borders { left, top, right, bottom } = self.borders;
        let [left, top, right, bottom] = [left, top, right, bottom].map(|width| width * share);
        let sprite =
            Self::new(texture, Rect { min: moved(self.area.min), max: moved(self.area.max) })
                .rotated(self.rotation)
                .trimmed(self.trim_offset * share, self.source_size * share)
                .bordered(Borders { left, top, right, bottom });
        (sprite, share)
    }
}
