//! Where an inline image lands on the device's pixels, and the pictures that are made of it.

use super::Moment;
use super::resizing::rung_above;
use crate::atlas::{Atlas, Order, Slot};
use crate::bitmap::{Bitmap, Brush, Kernel};
use crate::sprite::SheetUploads;
use crate::{Filter, ImageAlign, Rect, Sprite, TextureId};
use glam::{UVec2, Vec2};

/// Sizes that differ by less than this many device pixels are the same.
const CLOSE: f32 = 0.01;
/// No picture is made of a sprite with a longer side than this. No device has such a texture, so it
/// is nearly all trimmed away.
const LONGEST_SOURCE: f32 = 16384.0;
/// A very large sprite is resized from a reduction that has this many texels for each new one,
/// so that the time goes by the size of the result.
const OVERSAMPLING: f32 = 8.0;

/// An image's box, and what decides where a sprite goes in it.
#[derive(Clone, Copy, Debug)]
pub(super) struct ImageBox {
    pub rect: Rect,
    pub align: ImageAlign,
    /// Whether its size changes from frame to frame.
    pub is_resizing: bool,
}

pub(super) struct Fit {
    /// Where the untrimmed picture goes.
    pub rect: Rect,
    /// The size of a copy in the atlas to draw it from, unless its own texture will do.
    pub copy: Option<UVec2>,
}

impl ImageBox {
    pub fn fit(&self, sprite: &Sprite, moment: &Moment<'_>) -> Fit {
        let (pixels, source) = (self.rect.size() * moment.scale.get(), sprite.source_size);
        let is_managed = matches!(sprite.texture.id, TextureId::Managed(_));
        let (rect, copy) = if let Some(multiples) = whole_multiples(sprite, pixels) {
            (self.on_pixels(source * multiples, moment), None)
        } else if self.is_resizing {
            let share = rung_above((pixels / source).min_element(), 2);
            let size = (source * (pixels / source).map(|share| rung_above(share, 2))).ceil();
            (self.rect, (is_managed && share < 1.0).then_some(size))
        } else if pixels.abs_diff_eq(source, CLOSE) {
            // On its sheet it would be as sharp, until the mesh is moved by part of a pixel and
            // smooth sampling reads the next sprite.
            let has_neighbours = sprite.area.size() != sprite.texture.size.as_vec2();
            (self.on_pixels(source, moment), (is_managed && has_neighbours).then_some(source))
        } else if pixels.cmplt(source).any() && is_managed {
            let size = pixels.round().max(Vec2::ONE);
            (self.on_pixels(size, moment), Some(size))
        } else {
            (self.rect, None)
        };
        Fit { rect, copy: copy.map(|size| size.min(source.ceil()).max(Vec2::ONE).as_uvec2()) }
    }

    /// A rectangle of whole device `pixels` in the box, against the side that the image is aligned by.
    fn on_pixels(&self, pixels: Vec2, moment: &Moment<'_>) -> Rect {
        let size = pixels / moment.scale.get();
        let down = match self.align {
            ImageAlign::Top => 0.0,
            ImageAlign::Middle => 0.5,
            ImageAlign::Baseline | ImageAlign::Bottom => 1.0,
        };
        let corner = self.rect.min + (self.rect.size() - size) * Vec2::new(0.5, down);
        Rect::from_min_size(moment.scale.snap_point(corner), size)
    }
}

/// How many times nearest-filtered art fits into the device `pixels` that its box touches, each way.
fn whole_multiples(sprite: &Sprite, pixels: Vec2) -> Option<Vec2> {
    let (source, exact) = (sprite.source_size, pixels / sprite.source_size);
    if sprite.texture.filter != Filter::Nearest {
        return None;
    }
    let multiples = ((pixels - CLOSE).ceil() / source).floor();
    let keeps_aspect = (exact.x / exact.y - 1.0).abs() < CLOSE;
    let multiples = if keeps_aspect { Vec2::splat(multiples.min_element()) } else { multiples };
    (multiples.min_element() >= 1.0).then_some(multiples)
}

/// Equal for equal pictures of images. The recipe of a group's tile never has this length.
pub(super) type Recipe = [u32; 14];

/// A picture to make of a sprite's untrimmed, upright whole.
pub(super) struct ImagePicture<'a> {
    pub sprite: &'a Sprite,
    pub size: UVec2,
    /// For a silhouette, how far it is grown, in quarters of a texel.
    pub outline: Option<u32>,
    /// Whether it is a frame of a clip.
    pub recurs: bool,
}

impl ImagePicture<'_> {
    pub fn recipe(&self) -> Recipe {
        let Sprite { texture, area, rotation, source_size, trim_offset, .. } = *self.sprite;
        // No picture is made of a host's texture, and no managed one has the number 0.
        let number = if let TextureId::Managed(number) = texture.id { number } else { 0 };
        let bits = |pair: Vec2| pair.to_array().map(f32::to_bits);
        bytemuck::cast([
            [number as u32, (number >> 32) as u32],
            [rotation as u32, self.outline.unwrap_or(u32::MAX)],
            self.size.to_array(),
            bits(area.min),
            bits(area.max),
            bits(source_size),
            bits(trim_offset),
        ])
    }

    /// Its slot in `atlas`, where it is put if need be, after `finish` has been applied to it.
    #[inline]
    pub fn slot(
        &self,
        atlas: &mut Atlas,
        sheets: &SheetUploads,
        finish: fn(Bitmap) -> Bitmap,
    ) -> Option<Slot> {
        let side = self.size.max_element() as f32 + self.outline.unwrap_or(0) as f32 / 2.0;
        let order = Order { recipe: &self.recipe(), side, recurs: self.recurs };
        atlas.picture(order, || Some((finish(self.draw(sheets)?), Filter::Linear)))
    }

    /// Its bounds are in texels from the top left of the image. There is none of a host's texture.
    pub fn draw(&self, sheets: &SheetUploads) -> Option<Bitmap> {
        let share = (self.size.as_vec2() / self.sprite.source_size).max_element();
        let (sprite, _) = self.sprite.reduced(share * OVERSAMPLING);
        let texels = sheets
            .texels_of(&sprite)
            .filter(|_| sprite.source_size.max_element() <= LONGEST_SOURCE)?;
        let is_pixel_art = sprite.texture.filter == Filter::Nearest && share >= 1.0;
        let (kernel, brush) = if is_pixel_art {
            (Kernel::Area, Brush::Square)
        } else {
            (Kernel::Cubic, Brush::Round)
        };
        let whole = Rect::from_min_size(Vec2::ZERO, sprite.source_size);
        let source =
            if self.outline.is_some() { texels.upright().silhouette() } else { texels.upright() };
        let Bitmap { texels, ink, .. } = source.resampled(whole, self.size, kernel);
        let resized = Bitmap::new(Vec2::ZERO, self.size, texels, ink);
        Some(match self.outline {
            Some(quarters) => resized.dilated(quarters as f32 / 4.0, brush),
            None => resized,
        })
    }
}
