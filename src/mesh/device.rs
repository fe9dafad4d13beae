//! Layout pixels against the display's own.

use crate::atlas::SUBPIXEL_STEPS;
use crate::geometry::is_positive;
use glam::{Vec2, Vec2Swizzles, Vec4};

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
        let length = if length.is_nan() { 0.0 } else { length };
        nearest(length.clamp(-FAR, FAR) * self.0) / self.0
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

/// No position that is snapped lies further out than this, so scaling it cannot overflow.
const FAR: f32 = 1e30;

/// Adding this leaves a float no bits for a fraction, and its whole part in the lowest ones.
const ROUNDER: f32 = 1.5 * (1 << 23) as f32;

/// Rounds without the call into libm that `f32::round` is on a baseline x86-64 target.
/// Past four million it rounds more coarsely, where a position has lost its fraction anyway.
#[inline]
pub(super) fn nearest(value: f32) -> f32 {
    value + ROUNDER - ROUNDER
}

/// What to take off a rounded position to get back to the pixel's corner, by the subpixel step.
static SURPLUS: [Vec4; SUBPIXEL_STEPS as usize] =
    [surplus(0.0), surplus(1.0), surplus(2.0), surplus(3.0)];

const fn surplus(step: f32) -> Vec4 {
    Vec4::new(ROUNDER + step, ROUNDER, ROUNDER + step, ROUNDER)
}

/// The pixel corner that a glyph at `position` is drawn from at `scale`, as x, y, x, y, and how many
/// of the pixel's `STEPS` the glyph is to the right of it.
#[inline]
pub(super) fn pixel_and_step<const STEPS: u32>(position: Vec2, scale: f32) -> (Vec4, u32) {
    if STEPS == 1 {
        // Centred text often lies on exact halves, which must all round the same way.
        const BIAS: Vec4 = Vec4::new(1.0 / 64.0, 0.0, 1.0 / 64.0, 0.0);
        return (position.xyxy() * scale + BIAS + ROUNDER - ROUNDER, 0);
    }
    let per_pixel = Vec4::new(STEPS as f32, 1.0, STEPS as f32, 1.0);
    let steps = position.xyxy() * (per_pixel * scale) + ROUNDER;
    let step = steps.x.to_bits() % STEPS;
    ((steps - SURPLUS[step as usize]) / per_pixel, step)
}
