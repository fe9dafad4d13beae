//! Where a sprite's pixels are in a texture, and where they belong in the picture it was cut from.

use super::reductions::Reductions;
use crate::Rect;
use crate::geometry::is_positive;
use crate::texture::Texture;
use glam::Vec2;

/// A rectangle of a texture.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sprite {
    /// The texture that holds it.
    pub texture: Texture,
    /// The texels that it takes up, as they lie in the texture.
    pub area: Rect,
    /// How the packer turned it.
    pub rotation: Rotation,
    /// The size of the picture before its clear edges were trimmed.
    pub source_size: Vec2,
    /// Where the top left of the kept part lies in that picture.
    pub trim_offset: Vec2,
    /// The edges of that picture that a [sliced fill](crate::Fill::sliced) does not stretch.
    pub borders: Borders,
    /// The texels for each pixel of its own size: 0.5 if the packer halved the art.
    pub scale: f32,
    /// The point that stays in place from one frame of a clip to the next, as fractions of the
    /// untrimmed picture from its top left. It is the centre to begin with.
    pub pivot: Vec2,
    /// The engine makes these for the smooth sprites of a sheet that it is given.
    pub(super) reductions: Option<Reductions>,
}

/// The widths of a nine-slice's edges, in texels of the untrimmed, upright picture.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Borders {
    /// The left edge.
    pub left: f32,
    /// The top edge.
    pub top: f32,
    /// The right edge.
    pub right: f32,
    /// The bottom edge.
    pub bottom: f32,
}

impl Borders {
    /// The same width on every side.
    pub const fn all(width: f32) -> Self {
        Self { left: width, top: width, right: width, bottom: width }
    }

    /// What `center` leaves of a picture of `size`.
    pub fn around(center: Rect, size: impl Into<Vec2>) -> Self {
        let rest = size.into() - center.max;
        Self { left: center.min.x, top: center.min.y, right: rest.x, bottom: rest.y }
    }
}

/// How a sprite was turned to pack it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Rotation {
    /// It is upright.
    #[default]
    None,
    /// A quarter turn clockwise.
    Clockwise,
    /// A quarter turn counter-clockwise.
    CounterClockwise,
    /// Upside down.
    HalfTurn,
}

impl Rotation {
    /// The size of a rectangle after this turn, or before it.
    pub(crate) fn turn(self, size: Vec2) -> Vec2 {
        match self {
            Self::None | Self::HalfTurn => size,
            Self::Clockwise | Self::CounterClockwise => Vec2::new(size.y, size.x),
        }
    }
}

impl Sprite {
    /// The upright, untrimmed sprite at `area`, in texels.
    pub fn new(texture: Texture, area: Rect) -> Self {
        Self {
            texture,
            area,
            rotation: Rotation::None,
            source_size: area.size(),
            trim_offset: Vec2::ZERO,
            borders: Borders::default(),
            scale: 1.0,
            pivot: Vec2::splat(0.5),
            reductions: None,
        }
    }

    /// All of `texture`.
    pub fn whole(texture: Texture) -> Self {
        Self::new(texture, Rect::from_min_size(Vec2::ZERO, texture.size.as_vec2()))
    }

    /// Says how the sprite lies in its area. Call this before [`trimmed`](Self::trimmed).
    pub fn rotated(mut self, rotation: Rotation) -> Self {
        self.rotation = rotation;
        self.source_size = self.upright_size();
        self
    }

    /// Says that the sprite is the part at `offset` of a larger picture of `source_size`.
    pub fn trimmed(self, offset: impl Into<Vec2>, source_size: impl Into<Vec2>) -> Self {
        Self { trim_offset: offset.into(), source_size: source_size.into(), ..self }
    }

    /// Makes the sprite a nine-slice.
    pub fn bordered(self, borders: Borders) -> Self {
        Self { borders, ..self }
    }

    /// Says that the packer resized the art by `scale`.
    pub fn scaled(self, scale: f32) -> Self {
        Self { scale, ..self }
    }

    /// Sets the [pivot](Self::pivot).
    pub fn pivoted(self, pivot: impl Into<Vec2>) -> Self {
        Self { pivot: pivot.into(), ..self }
    }

    /// The size in pixels of the picture as it was drawn, before it was trimmed and scaled.
    pub fn natural_size(&self) -> Vec2 {
        self.source_size / self.scale
    }

    /// The sprite that shows only `part` of the untrimmed, upright picture. It has no borders.
    pub fn cropped(&self, part: Rect) -> Self {
        let kept = Rect::from_min_size(self.trim_offset, self.upright_size());
        let kept = kept.intersection(part).unwrap_or(Rect { min: kept.min, max: kept.min });
        let [a, b] = [kept.min, kept.max].map(|corner| self.texel(corner - self.trim_offset));
        let area = Rect { min: a.min(b), max: a.max(b) };
        Self { area, borders: Borders::default(), ..*self }
            .rotated(self.rotation)
            .trimmed(kept.min - part.min, part.size())
    }

    /// The size of the kept part, turned upright.
    pub fn upright_size(&self) -> Vec2 {
        self.rotation.turn(self.area.size())
    }

    /// Where a point of the upright kept part lies in the texture.
    pub(super) fn texel(&self, point: Vec2) -> Vec2 {
        let Rect { min, max } = self.area;
        match self.rotation {
            Rotation::None => min + point,
            Rotation::Clockwise => Vec2::new(max.x - point.y, min.y + point.x),
            Rotation::CounterClockwise => Vec2::new(min.x + point.y, max.y - point.x),
            Rotation::HalfTurn => max - point,
        }
    }

    /// The reverse of [`texel`](Self::texel).
    pub(super) fn point_at(&self, texel: Vec2) -> Vec2 {
        let Rect { min, max } = self.area;
        match self.rotation {
            Rotation::None => texel - min,
            Rotation::Clockwise => Vec2::new(texel.y - min.y, max.x - texel.x),
            Rotation::CounterClockwise => Vec2::new(max.y - texel.y, texel.x - min.x),
            Rotation::HalfTurn => max - texel,
        }
    }

    /// Where the kept part goes when the whole picture fills `target`.
    pub(crate) fn kept_part(&self, target: Rect) -> Rect {
        if self.upright_size() == self.source_size && self.trim_offset == Vec2::ZERO {
            return target;
        }
        let scale = target.size() / self.source_size;
        Rect::from_min_size(target.min + self.trim_offset * scale, self.upright_size() * scale)
    }

    /// The UVs for a quad's corners, `inset` texels inside the sprite's edges.
    pub(crate) fn uvs(&self, inset: f32) -> [Vec2; 4] {
        let size = self.upright_size();
        let inset = Vec2::splat(inset).min(size / 2.0);
        Rect { min: inset, max: size - inset }.corners().map(|corner| self.uv(corner))
    }

    /// The UV of a point of the upright kept part.
    pub(crate) fn uv(&self, point: Vec2) -> Vec2 {
        self.texel(point) / self.texture.size.as_vec2()
    }

    /// Whether the area lies in the texture, and every size is usable.
    pub(crate) fn is_sound(&self) -> bool {
        let Rect { min, max } = self.area;
        min.cmpge(Vec2::ZERO).all()
            && min.cmple(max).all()
            && max.cmple(self.texture.size.as_vec2()).all()
            && self.texture.size.min_element() > 0
            && self.source_size.min_element() > 0.0
            && self.source_size.is_finite()
            && self.trim_offset.is_finite()
            && is_positive(self.scale)
            && self.pivot.is_finite()
    }
}
