//! Layout pixels against the display's own.

use crate::geometry::is_positive;
use glam::Vec2;

/// Device pixels per layout pixel. It is always positive and finite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct DeviceScale(f32);

impl DeviceScale {
    pub const ONE: Self = Self(1.0);

    /// The bounds are far from any display, and keep every product with a length finite.
    pub fn new(scale: f32) -> Option<Self> {
        is_positive(scale).then(|| Self(scale.clamp(1.0 / 64.0, 64.0)))
    }

    pub fn get(self) -> f32 {
        self.0
    }

    /// The nearest position that lies on a device pixel's edge.
    pub fn snap(self, length: f32) -> f32 {
        nearest(length * self.0) as f32 / self.0
    }

    /// Whether `texels`, drawn over `length` from `start`, each cover exactly one device pixel.
    pub fn lines_up(self, start: f32, length: f32, texels: f32) -> bool {
        const CLOSE: f32 = 1e-3;
        (length * self.0 - texels).abs() <= CLOSE && (self.snap(start) - start).abs() <= CLOSE
    }

    pub fn snap_point(self, point: Vec2) -> Vec2 {
        Vec2::new(self.snap(point.x), self.snap(point.y))
    }
}

/// Rounds without the call into libm that `f32::round` is on a baseline x86-64 target.
#[inline]
pub(super) fn nearest(value: f32) -> i32 {
    (value + 0.5f32.copysign(value)) as i32
}
