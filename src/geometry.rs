//! Rectangles, in pixels with the origin at the top left and y pointing down.

use glam::Vec2;

/// An axis-aligned rectangle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The top left corner.
    pub min: Vec2,
    /// The bottom right corner.
    pub max: Vec2,
}

impl Rect {
    /// The rectangle with its top left corner at `x`, `y`.
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { min: Vec2::new(x, y), max: Vec2::new(x + width, y + height) }
    }

    /// The rectangle with its top left corner at `min`.
    pub fn from_min_size(min: impl Into<Vec2>, size: impl Into<Vec2>) -> Self {
        let min = min.into();
        Self { min, max: min + size.into() }
    }

    /// Width and height.
    pub fn size(&self) -> Vec2 {
        self.max - self.min
    }

    /// The horizontal extent.
    pub fn width(&self) -> f32 {
        self.size().x
    }

    /// The vertical extent.
    pub fn height(&self) -> f32 {
        self.size().y
    }

    /// The middle.
    pub fn center(&self) -> Vec2 {
        self.min.midpoint(self.max)
    }

    /// Whether `point` is inside. The top and left edges are; the other two are not.
    pub fn contains(&self, point: impl Into<Vec2>) -> bool {
        let point = point.into();
        point.cmpge(self.min).all() && point.cmplt(self.max).all()
    }

    /// The smallest rectangle that holds both.
    pub fn union(&self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The part that lies in both, if it has any area.
    pub fn intersection(&self, other: Self) -> Option<Self> {
        let shared = Self { min: self.min.max(other.min), max: self.max.min(other.max) };
        shared.min.cmplt(shared.max).all().then_some(shared)
    }

    /// The same rectangle, moved by `offset`.
    pub fn translated(&self, offset: impl Into<Vec2>) -> Self {
        let offset = offset.into();
        Self { min: self.min + offset, max: self.max + offset }
    }

    /// The rectangle with each side moved out by `margin`, or in by a negative one.
    pub fn expanded(&self, margin: impl Into<Vec2>) -> Self {
        let margin = margin.into();
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// The rectangle moved as little as brings it inside `bounds`, or its top left if it is larger.
    pub fn kept_within(&self, bounds: Self) -> Self {
        Self::from_min_size(self.min.min(bounds.max - self.size()).max(bounds.min), self.size())
    }

    /// The corners in the order of a quad's vertices: bottom left, top left, top right, bottom right.
    pub fn corners(&self) -> [Vec2; 4] {
        [Vec2::new(self.min.x, self.max.y), self.min, Vec2::new(self.max.x, self.min.y), self.max]
    }
}

/// Whether `length` can be a size, a width or a scale.
pub(crate) fn is_positive(length: f32) -> bool {
    // The bits of positive floats are in their order. Comparing floats takes four times the work.
    (1..f32::INFINITY.to_bits()).contains(&length.to_bits())
}
