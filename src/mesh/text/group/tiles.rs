//! Cuts a group into tiles. The atlas finds a tile by the list of what is in it, so when one letter
//! appears or moves, only its own tile is blended again.

use super::Part;
use super::blend::{self, Blender, STEPS, Stamp};
use super::copies::Copies;
use crate::mesh::Moment;
use crate::mesh::runs::Layer;
use crate::mesh::text::direct::Direct;
use crate::mesh::text::surface::Tint;
use crate::{Color, Filter, Rect};
use glam::{IVec2, Vec2};

/// With its apron and padding, eight fit across a page of the default size.
const TILE_SIDE: u32 = 120;
/// The first tile starts this many texels before the group's origin, so that it holds the outlines
/// of the first letters too.
const LEAD: f32 = 16.0;
/// Outlines make parts overlap. Their areas may add up to this many times the most that a group covers.
const MOST_OVERDRAW: f32 = 8.0;
/// In texels. Further out a position has no fraction left.
const FAR: f32 = 1e6;
/// An image's cut-out depends on the opacity, which is rounded to this many levels for it.
const CUT_OUT_LEVELS: f32 = 16.0;

#[derive(Default)]
pub(super) struct Tiles {
    grid: Grid,
    /// The greatest opacity of any part. The others are blended relative to it.
    pub opacity: u8,
    stamps: Vec<Stamp>,
    /// The row and column of a tile, and the index of a stamp that reaches it.
    contents: Vec<([i32; 2], u32)>,
    recipe: Vec<u32>,
    blender: Blender,
}

/// The texels that a group is blended on.
#[derive(Clone, Copy, Default)]
struct Grid {
    /// In layout pixels.
    origin: Vec2,
    texels_per_pixel: f32,
}

impl Grid {
    /// The device's pixels. While text is being resized, it is the texels of its first picture, on
    /// which the group looks the same from frame to frame.
    fn new(parts: &[Part], copies: &Copies, moment: &Moment<'_>) -> Self {
        let of_picture = |part: &Part| {
            let texels = copies.get(part.picture?).size.y as f32 + 2.0;
            Some((part.corners[1], texels / part.corners[0].distance(part.corners[1])))
        };
        let first = parts.iter().find_map(of_picture).filter(|_| moment.resizing.is_moving());
        let (origin, texels_per_pixel) = first.unwrap_or((Vec2::ZERO, moment.scale.get()));
        Self { origin: origin - LEAD / texels_per_pixel, texels_per_pixel }
    }

    fn to_layout(self, texel: IVec2) -> Vec2 {
        self.origin + texel.as_vec2() / self.texels_per_pixel
    }
}

impl Tiles {
    /// Puts `parts` on a grid. Returns `None` if they are too large or too far out to blend.
    pub fn lay_out(
        &mut self,
        parts: &[Part],
        copies: &Copies,
        moment: &Moment<'_>,
        most_texels: f32,
    ) -> Option<()> {
        self.grid = Grid::new(parts, copies, moment);
        self.opacity = parts.iter().map(|part| part.opacity).max().unwrap_or(0);
        self.stamps.clear();
        let mut texels_left = MOST_OVERDRAW * most_texels;
        for part in parts {
            let corners =
                part.corners.map(|corner| (corner - self.grid.origin) * self.grid.texels_per_pixel);
            if !corners.iter().all(|corner| corner.abs().cmplt(Vec2::splat(FAR)).all()) {
                return None;
            }
            let opacity = if part.layer == Layer::Images {
                (f32::from(part.opacity) / 255.0 * moment.opacity * CUT_OUT_LEVELS).round()
                    / CUT_OUT_LEVELS
            } else {
                f32::from(part.opacity) / f32::from(self.opacity)
            };
            let stamp = Stamp::new(part, corners, opacity);
            let [min, max] = stamp.bounds();
            texels_left -= (max - min).as_vec2().element_product();
            self.stamps.push(stamp);
        }
        (texels_left >= 0.0).then_some(())
    }

    /// Adds a quad for each tile, and blends those that the atlas does not have.
    pub fn write(&mut self, copies: &Copies, filter: Filter, direct: &mut Direct<'_>) {
        let side = TILE_SIDE.min(direct.atlas.max_side() - 2) as i32;
        self.sort_into_tiles(side);
        let Self { grid, opacity, stamps, contents, recipe, blender } = self;
        for tile in contents.chunk_by(|a, b| a.0 == b.0) {
            let ([row, column], _) = tile[0];
            let stamps = tile.iter().map(|&(_, index)| stamps[index as usize]);
            let all = stamps.clone().map(|stamp| stamp.bounds());
            let Some([min, max]) = all.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]) else {
                continue;
            };
            let corner = IVec2::new(column, row) * side;
            let (min, max) = (min.max(corner), max.min(corner + side));
            if !min.cmplt(max).all() {
                continue;
            }
            // The apron holds what is in the next tiles, so that no seam shows when the mesh is moved.
            let (size, generation) = ((max - min + 2).as_uvec2(), copies.generation());
            let header =
                [size.x, size.y, filter as u32, generation as u32, (generation >> 32) as u32];
            recipe.clear();
            recipe.extend(header);
            for stamp in stamps {
                recipe.extend(bytemuck::cast::<_, [u32; blend::STAMP_WORDS]>(
                    stamp.moved((1 - min) * STEPS),
                ));
            }
            let blend = || {
                Some((
                    blender.blend(bytemuck::cast_slice(&recipe[header.len()..]), size, copies),
                    filter,
                ))
            };
            // A group's size is bounded, so no tile is refused.
            let Some(slot) = direct.atlas.picture(recipe, 0.0, blend) else { continue };
            let Some(page) = slot.page else { continue };
            let rect = Rect { min: grid.to_layout(min), max: grid.to_layout(max) };
            let tint = Tint { color: Color::WHITE, opacity: *opacity };
            direct.add_picture(page, slot.uvs_within_apron((max - min).as_vec2()), rect, tint);
        }
    }

    fn sort_into_tiles(&mut self, side: i32) {
        self.contents.clear();
        for (stamp, index) in self.stamps.iter().zip(0..) {
            let [min, max] = stamp.bounds();
            let [first, last] = [min - 1, max].map(|texel| texel.div_euclid(IVec2::splat(side)));
            for row in first.y..=last.y {
                self.contents.extend((first.x..=last.x).map(|column| ([row, column], index)));
            }
        }
        self.contents.sort_unstable();
    }
}
