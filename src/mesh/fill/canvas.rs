//! A sprite, a rectangle and a fill's settings, checked and ready to give quads.

use super::axis::{Axis, Span};
use super::{Fill, Pattern, Repeat};
use crate::geometry::is_positive;
use crate::mesh::Vertex;
use crate::mesh::device::DeviceScale;
use crate::mesh::quads::quad;
use crate::{Borders, Filter, Rect, Sprite};
use glam::Vec2;

/// A reduction that is stretched by up to this much looks better than the next larger one does when
/// it is shrunk by the rest of an octave.
const MOST_ENLARGED: f32 = 1.15;

pub(super) struct Canvas<'a> {
    /// The sprite, or the reduction of it that suits the size at which it shows.
    pub sprite: Sprite,
    pub rect: Rect,
    pub fill: &'a Fill,
    pub x: Axis,
    pub y: Axis,
}

impl<'a> Canvas<'a> {
    /// Returns `None` if there is nothing to draw.
    pub fn new(sprite: &Sprite, rect: Rect, fill: &'a Fill) -> Option<Self> {
        let texel_size = fill.texel_size.unwrap_or(1.0 / sprite.scale);
        let lengths = [rect.width(), rect.height(), texel_size];
        let scale = DeviceScale::new(fill.display_scale)
            .filter(|_| sprite.is_sound() && lengths.into_iter().all(is_positive))?;
        let (sprite, share) =
            sprite.reduced(detail(sprite, rect, fill, texel_size) * scale.get() / MOST_ENLARGED);
        let Borders { left, top, right, bottom } = sprite.borders;
        let kept = Rect::from_min_size(sprite.trim_offset, sprite.upright_size());
        // A reduction lies in an apron, so only its slices can bleed into each other.
        let is_one_piece = share < 1.0 && sprite.borders == Borders::default();
        let may_bleed = sprite.texture.filter == Filter::Linear && !is_one_piece;
        let [x, y] = [(0, [left, right]), (1, [top, bottom])].map(|(axis, borders)| Axis {
            target: [rect.min[axis], rect.max[axis]],
            source_length: sprite.source_size[axis],
            kept: [kept.min[axis], kept.max[axis]],
            borders,
            is_flipped: fill.flip.test(axis),
            texel_size: texel_size / share,
            smoothed_at: may_bleed.then_some(scale),
        });
        Some(Self { sprite, rect, fill, x, y })
    }

    pub fn quad(&self, x: Span, y: Span) -> [Vertex; 4] {
        let rect = |x: [f32; 2], y: [f32; 2]| Rect {
            min: Vec2::new(x[0], y[0]),
            max: Vec2::new(x[1], y[1]),
        };
        let uvs = rect(x.texels, y.texels).corners().map(|corner| self.sprite.uv(corner));
        quad(rect(x.pixels, y.pixels), uvs, self.fill.tint.premultiplied())
    }

    /// The quad that stretches the whole picture over the whole rectangle.
    pub fn whole(&self) -> Option<[Vertex; 4]> {
        Some(self.quad(self.x.whole()?, self.y.whole()?))
    }
}

/// The pixels that a texel covers where it covers the most, so that nothing is blurred that has
/// room to be sharp.
fn detail(sprite: &Sprite, rect: Rect, fill: &Fill, texel_size: f32) -> f32 {
    let stretched = (rect.size() / sprite.source_size).max_element();
    match fill.pattern {
        Pattern::Swept(..) | Pattern::Grid(_) => stretched,
        Pattern::Slices(parts)
            if sprite.borders == Borders::default() && parts.center != Repeat::Tile =>
        {
            stretched
        }
        Pattern::Slices(_) | Pattern::Tiled => texel_size,
    }
}
