//! Blends the pieces of one tile.
//!
//! Within a layer, a piece replaces what it covers, so two translucent outlines are as one. Between
//! layers, a piece hides what is under it by its colour's alpha alone, whatever its opacity.

use super::Piece;
use super::copies::{Copies, CopyId};
use crate::bitmap::{Bitmap, Ink};
use crate::mesh::device::nearest;
use crate::mesh::runs::Layer;
use glam::{IVec2, Mat2, UVec2, Vec2, Vec4};

/// Stamps lie on this many steps in a texel, so that rounding errors do not make equal tiles differ.
pub(super) const STEPS: i32 = 8;
pub(super) const STAMP_WORDS: usize = size_of::<Stamp>() / 4;
/// Stands for no picture.
const SOLID: u32 = u32::MAX;

/// A piece on a group's grid, as plain numbers that can be a recipe.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct Stamp {
    picture: u32,
    layer: u16,
    /// Of 255.
    opacity: u16,
    /// The top left corner, and the top and left edges from there, in steps.
    origin: [i32; 2],
    across: [i32; 2],
    down: [i32; 2],
    /// Premultiplied, in the order of a quad's vertices.
    colors: [[u8; 4]; 4],
}

impl Stamp {
    /// `corners` are in texels.
    pub fn new(
        piece: &Piece,
        [bottom_left, top_left, top_right, _]: [Vec2; 4],
        opacity: f32,
    ) -> Self {
        let steps =
            |texels: Vec2| (texels * STEPS as f32).to_array().map(|steps| nearest(steps) as i32);
        Self {
            picture: piece.picture.map_or(SOLID, |CopyId(id)| id),
            layer: piece.layer as u16,
            opacity: (opacity * 255.0 + 0.5) as u16,
            origin: steps(top_left),
            across: steps(top_right - top_left),
            down: steps(bottom_left - top_left),
            colors: piece.colors.map(crate::Color::premultiplied),
        }
    }

    pub fn moved(self, steps: IVec2) -> Self {
        Self { origin: (IVec2::from(self.origin) + steps).into(), ..self }
    }

    /// The first texel that it touches, and the one past the last.
    pub fn bounds(&self) -> [IVec2; 2] {
        let [origin, across, down] = [self.origin, self.across, self.down].map(IVec2::from);
        let min = origin + across.min(IVec2::ZERO) + down.min(IVec2::ZERO);
        let max = origin + across.max(IVec2::ZERO) + down.max(IVec2::ZERO);
        [min, max + STEPS - 1].map(|steps| steps.div_euclid(IVec2::splat(STEPS)))
    }

    /// Calls `visit` with the index of each texel of a tile of `size` that the stamp has ink on, that
    /// ink, and the stamp's colour there, both from 0 to 1.
    fn for_each_texel(
        &self,
        size: UVec2,
        copies: &Copies,
        mut visit: impl FnMut(usize, Vec4, Vec4),
    ) {
        let picture = (self.picture != SOLID).then(|| copies.get(CopyId(self.picture)));
        let [corner, end] = self.bounds();
        let (min, max) = (corner.max(IVec2::ZERO), end.min(size.as_ivec2()));
        let colors = self.colors.map(unit);
        let index = |at: IVec2| (at.y * size.x as i32 + at.x) as usize;

        if let Some(bitmap) = picture.filter(|bitmap| self.is_plain_copy_of(bitmap)) {
            // The margin is clear, and is skipped.
            let (min, max) = (min.max(corner + 1), max.min(end - 1));
            for y in min.y..max.y {
                for at in (min.x..max.x).map(|x| IVec2::new(x, y)) {
                    if let Some(ink) = texel(bitmap, at - corner - 1) {
                        visit(index(at), ink, colors[0]);
                    }
                }
            }
            return;
        }
        let [origin, across, down] = [self.origin, self.across, self.down]
            .map(|steps| IVec2::from(steps).as_vec2() / STEPS as f32);
        let to_quad = Mat2::from_cols(across, down).inverse_or_zero();
        for at in (min.y..max.y).flat_map(|y| (min.x..max.x).map(move |x| IVec2::new(x, y))) {
            let share = to_quad * (at.as_vec2() + 0.5 - origin);
            if to_quad != Mat2::ZERO
                && share.cmpge(Vec2::ZERO).all()
                && share.cmplt(Vec2::ONE).all()
            {
                let ink = picture.map_or(Vec4::ONE, |bitmap| sample(bitmap, share));
                let [left, right] =
                    [(1, 0), (2, 3)].map(|(top, bottom)| colors[top].lerp(colors[bottom], share.y));
                visit(index(at), ink, left.lerp(right, share.x));
            }
        }
    }

    /// Whether it lies texel for texel on the grid, in one colour.
    fn is_plain_copy_of(&self, bitmap: &Bitmap) -> bool {
        let size = (bitmap.size.as_ivec2() + 2) * STEPS;
        IVec2::from(self.origin) % STEPS == IVec2::ZERO
            && [self.across, self.down] == [[size.x, 0], [0, size.y]]
            && self.colors[1..] == self.colors[..3]
    }
}

#[derive(Default)]
pub(super) struct Blender {
    /// Premultiplied, from 0 to 1.
    tile: Vec<Vec4>,
    /// The colour of the layer that is being blended, and how much of what lies under it is hidden.
    layer: Vec<(Vec4, f32)>,
}

impl Blender {
    /// `stamps` are in drawing order.
    pub fn blend(&mut self, stamps: &[Stamp], size: UVec2, copies: &Copies) -> Bitmap {
        self.tile.clear();
        self.tile.resize(size.element_product() as usize, Vec4::ZERO);
        self.layer.resize(self.tile.len(), (Vec4::ZERO, 0.0));
        let first_of = |layer: Layer| stamps.partition_point(|stamp| stamp.layer < layer as u16);
        let (first_text, first_image) = (first_of(Layer::Shadow), first_of(Layer::Images));
        let same_layer = |a: &Stamp, b: &Stamp| a.layer == b.layer;

        for layer in stamps[first_text..first_image].chunk_by(same_layer) {
            self.add_layer(layer, size, copies, |under, color, hidden| {
                under * (1.0 - hidden) + color
            });
        }
        stamps[first_image..].iter().for_each(|image| self.cut_out(image, size, copies));
        // Highlights are no part of the text: they show through it where it is faint.
        for layer in stamps[..first_text].chunk_by(same_layer).rev() {
            self.add_layer(layer, size, copies, |over, color, _| over + color * (1.0 - over.w));
        }
        let mut texels = vec![[0; 4]; self.tile.len()];
        for (texel, color) in texels.iter_mut().zip(&self.tile).filter(|(_, color)| color.w > 0.0) {
            *texel = (color * 255.0 + 0.5).to_array().map(|channel| channel as u8);
        }
        Bitmap::new(Vec2::ZERO, size, texels.into_flattened(), Ink::Color)
    }

    /// `merge` is given a texel of the tile, the layer's colour there, and how much the layer hides.
    fn add_layer(
        &mut self,
        stamps: &[Stamp],
        size: UVec2,
        copies: &Copies,
        merge: impl Fn(Vec4, Vec4, f32) -> Vec4,
    ) {
        for stamp in stamps {
            let opacity = f32::from(stamp.opacity) / 255.0;
            stamp.for_each_texel(size, copies, |index, ink, color| {
                let (own, hidden) = &mut self.layer[index];
                *own = *own * (1.0 - ink.w) + ink * color * opacity;
                *hidden = *hidden * (1.0 - ink.w) + ink.w * color.w;
            });
        }
        for (texel, layer) in self.tile.iter_mut().zip(&mut self.layer) {
            let (color, hidden) = std::mem::take(layer);
            *texel = merge(*texel, color, hidden);
        }
    }

    /// An image is drawn later, from the sprite mesh, and lets some of the tile through if it is
    /// translucent. This leaves so much that just what an opaque image would not hide gets through.
    fn cut_out(&mut self, image: &Stamp, size: UVec2, copies: &Copies) {
        let opacity = f32::from(image.opacity) / 255.0;
        image.for_each_texel(size, copies, |index, ink, _| {
            self.tile[index] *= ((1.0 - ink.w) / (1.0 - ink.w * opacity)).min(1.0);
        });
    }
}

#[inline]
fn unit(bytes: [u8; 4]) -> Vec4 {
    Vec4::from(bytes.map(f32::from)) * (1.0 / 255.0)
}

/// `None` where it is clear, as it is all around the bitmap.
#[inline]
fn texel(bitmap: &Bitmap, at: IVec2) -> Option<Vec4> {
    let at = Some(at.as_uvec2()).filter(|at| at.cmplt(bitmap.size).all())?;
    let index = (at.y * bitmap.size.x + at.x) as usize;
    match bitmap.ink {
        Ink::Mask => Some(bitmap.texels[index])
            .filter(|&alpha| alpha > 0)
            .map(|alpha| Vec4::splat(f32::from(alpha) * (1.0 / 255.0))),
        Ink::Shaded | Ink::Color => Some(unit(bitmap.texels.as_chunks().0[index])),
    }
}

/// Smooth sampling at `share` of the way across and down the bitmap and its margin.
fn sample(bitmap: &Bitmap, share: Vec2) -> Vec4 {
    // Two texels further on, where it is positive and a cast rounds it down.
    let at = share * (bitmap.size.as_vec2() + 2.0) + 0.5;
    let (corner, weight) = (at.as_ivec2() - 2, at - at.as_ivec2().as_vec2());
    let row = |down| {
        let [left, right] = [0, 1]
            .map(|across| texel(bitmap, corner + IVec2::new(across, down)).unwrap_or_default());
        left.lerp(right, weight.x)
    };
    row(0).lerp(row(1), weight.y)
}
