//! A sprite, a rectangle and a fill's settings, checked and ready to give quads.

use super::Fill;
use super::axis::{Axis, Span};
use crate::geometry::is_positive;
use crate::mesh::Vertex;
use crate::mesh::device::DeviceScale;
use crate::mesh::quads::quad;
use crate::{Borders, Filter, Rect, Sprite};
use glam::Vec2;

pub(super) struct Canvas<'a> {
    pub sprite: &'a Sprite,
    pub rect: Rect,
    pub fill: &'a Fill,
    pub x: Axis,
    pub y: Axis,
}

impl<'a> Canvas<'a> {
    /// Returns `None` if there is nothing to draw.
    pub fn new(sprite: &'a Sprite, rect: Rect, fill: &'a Fill) -> Option<Self> {
        let lengths = [rect.width(), rect.height(), fill.texel_size];
        let scale = DeviceScale::new(fill.display_scale)
            .filter(|_| sprite.is_sound() && lengths.into_iter().all(is_positive))?;
        let Borders { left, top, right, bottom } = sprite.borders;
        let kept = Rect::from_min_size(sprite.trim_offset, sprite.upright_size());
        let [x, y] = [(0, [left, right]), (1, [top, bottom])].map(|(axis, borders)| Axis {
            target: [rect.min[axis], rect.max[axis]],
            source_length: sprite.source_size[axis],
            kept: [kept.min[axis], kept.max[axis]],
            borders,
            is_flipped: fill.flip.test(axis),
            texel_size: fill.texel_size,
            smoothed_at: (sprite.texture.filter == Filter::Linear).then_some(scale),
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
