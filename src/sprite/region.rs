//! Where a sprite's pixels are in a texture, and where they belong in the picture it was cut from.

use crate::Rect;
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
        }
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

    /// The size of the kept part, turned upright.
    pub fn upright_size(&self) -> Vec2 {
        let size = self.area.size();
        if self.rotation == Rotation::None { size } else { Vec2::new(size.y, size.x) }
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
        let inset = Vec2::splat(inset).min(self.area.size() / 2.0);
        let mut corners = Rect { min: self.area.min + inset, max: self.area.max - inset }.corners();
        match self.rotation {
            Rotation::None => {}
            Rotation::Clockwise => corners.rotate_left(1),
            Rotation::CounterClockwise => corners.rotate_right(1),
        }
        corners.map(|texel| texel / self.texture.size.as_vec2())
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
    }
}
