//! Cuts a group into tiles. The atlas finds a tile by the list of what is in it, so when one letter
//! appears or moves, only its own tile is blended again.

use super::Piece;
use super::blend::{self, Blender, STEPS, Stamp};
use super::copies::Copies;
use crate::atlas::Order;
use crate::buffer;
use crate::mesh::DeviceScale;
use crate::mesh::runs::Layer;
use crate::mesh::text::direct::Direct;
use crate::mesh::text::surface::Tint;
use crate::{Color, Filter, Rect};
use glam::{IVec2, Vec2};
use std::ops::Range;

/// With its apron and padding, eight fit across a page of the default size.
const TILE_SIDE: u32 = 120;
/// The first tile starts this many texels before the group's origin, so that it holds the outlines
/// of the first letters too.
const LEAD: f32 = 16.0;
/// Outlines make pieces overlap. Their areas may add up to this many times the most that a group covers.
const MOST_OVERDRAW: f32 = 8.0;
/// Scattered pieces take more tiles than their lines would. This is how many times more they may.
const MOST_SPREAD: f32 = 1.5;
/// In texels. Further out a position has no fraction left.
const FAR: f32 = 1e6;
/// An image's cut-out depends on the opacity, which is rounded to this many levels for it.
const CUT_OUT_LEVELS: f32 = 16.0;

#[derive(Default)]
pub(super) struct Tiles {
    grid: Grid,
    /// The greatest opacity of any piece. The others are blended relative to it.
    pub opacity: u8,
    stamps: Vec<Stamp>,
    /// The row and column of a tile, and the index of a stamp that reaches it.
    contents: Vec<([i32; 2], u32)>,
    tiles: Vec<Tile>,
    recipe: Vec<u32>,
    blender: Blender,
}

struct Tile {
    /// The first texel with ink, and the one past the last.
    min: IVec2,
    max: IVec2,
    /// Indexes [`Tiles::contents`].
    contents: Range<usize>,
}

/// The texels that a group is blended on.
#[derive(Clone, Copy, Default)]
pub(super) struct Grid {
    /// In layout pixels.
    origin: Vec2,
    texels_per_pixel: f32,
}

impl Grid {
    pub fn of_device(scale: DeviceScale) -> Self {
        Self::new(Vec2::ZERO, scale.get())
    }

    /// On this grid, text that is being resized looks the same from frame to frame.
    pub fn of_first_picture(pieces: &[Piece], copies: &Copies) -> Option<Self> {
        pieces.iter().find_map(|Piece { picture, corners, .. }| {
            let texels = copies.get((*picture)?).size.y as f32 + 2.0;
            Some(Self::new(corners[1], texels / corners[0].distance(corners[1])))
        })
    }

    fn new(corner: Vec2, texels_per_pixel: f32) -> Self {
        Self { origin: corner - LEAD / texels_per_pixel, texels_per_pixel }
    }

    fn to_layout(self, texel: IVec2) -> Vec2 {
        self.origin + texel.as_vec2() / self.texels_per_pixel
    }
}

impl Tiles {
    /// Empties the scratch space that grows with the text.
    pub fn release(&mut self) {
        buffer::release(&mut self.stamps);
        buffer::release(&mut self.contents);
        buffer::release(&mut self.recipe);
    }

    /// Puts `pieces` on `grid`. Returns `None` if they are too large or too far out to blend.
    pub fn set_stamps(
        &mut self,
        pieces: &[Piece],
        grid: Grid,
        label_opacity: f32,
        most_texels: f32,
    ) -> Option<()> {
        self.grid = grid;
        self.opacity = pieces.iter().map(|piece| piece.opacity).max().unwrap_or(0);
        self.stamps.clear();
        let mut texels_left = MOST_OVERDRAW * most_texels;
        for piece in pieces {
            let corners = piece
                .corners
                .map(|corner| (corner - self.grid.origin) * self.grid.texels_per_pixel);
            if !corners.iter().all(|corner| corner.abs().cmplt(Vec2::splat(FAR)).all()) {
                return None;
            }
            let opacity = if piece.layer == Layer::Images {
                (f32::from(piece.opacity) / 255.0 * label_opacity * CUT_OUT_LEVELS).round()
                    / CUT_OUT_LEVELS
            } else {
                f32::from(piece.opacity) / f32::from(self.opacity)
            };
            let stamp = Stamp::new(piece, corners, opacity);
            let [min, max] = stamp.bounds();
            texels_left -= (max - min + 1).as_vec2().element_product();
            self.stamps.push(stamp);
        }
        (texels_left >= 0.0).then_some(())
    }

    /// Makes tiles that fit pictures of `longest_side`. Returns `None` if they would cover too much.
    pub fn cut(&mut self, longest_side: u32, most_texels: f32) -> Option<()> {
        let side = TILE_SIDE.min(longest_side - 2) as i32;
        self.sort_into_tiles(side);
        self.tiles.clear();
        let (mut start, mut texels) = (0, 0.0);
        for same in self.contents.chunk_by(|a, b| a.0 == b.0) {
            let (([row, column], _), contents) = (same[0], start..start + same.len());
            start = contents.end;
            let all = same.iter().map(|&(_, index)| self.stamps[index as usize].bounds());
            let [min, max] = all.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])?;
            let corner = IVec2::new(column, row) * side;
            let (min, max) = (min.max(corner), max.min(corner + side));
            if min.cmplt(max).all() {
                texels += (max - min).element_product() as f32;
                self.tiles.push(Tile { min, max, contents });
            }
        }
        (texels <= MOST_SPREAD * most_texels).then_some(())
    }

    /// Adds a quad for each tile, and blends those that the atlas does not have. Returns how many
    /// texels that was.
    pub fn write(&mut self, copies: &Copies, filter: Filter, direct: &mut Direct<'_>) -> f32 {
        let mut blended = 0.0;
        let Self { grid, opacity, stamps, contents, tiles, recipe, blender } = self;
        for &Tile { min, max, contents: ref own } in &*tiles {
            // The apron holds what is in the next tiles, so that no seam shows when the mesh is moved.
            let size = (max - min + 2).as_uvec2();
            let header = [size.x, size.y, filter as u32];
            recipe.clear();
            recipe.extend(header);
            for &(_, index) in &contents[own.clone()] {
                let stamp = stamps[index as usize].moved((1 - min) * STEPS);
                recipe.extend(bytemuck::cast::<_, [u32; blend::STAMP_WORDS]>(stamp));
            }
            let blend = || {
                blended += size.element_product() as f32;
                Some((
                    blender.blend(bytemuck::cast_slice(&recipe[header.len()..]), size, copies),
                    filter,
                ))
            };
            // The atlas had room when the group began, and half a group is no use, so none is refused.
            let slot = direct.atlas.picture(Order { recipe, side: 0.0, recurs: false }, blend);
            let Some((slot, page)) = slot.and_then(|slot| Some((slot, slot.page?))) else {
                continue;
            };
            let rect = Rect { min: grid.to_layout(min), max: grid.to_layout(max) };
            let tint = Tint { color: Color::WHITE, opacity: *opacity };
            direct.add_picture(page, slot.uvs_within_apron((max - min).as_vec2()), rect, tint);
        }
        blended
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
