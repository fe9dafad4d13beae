//! Notices which of a label's sizes change from frame to frame.
//!
//! Pictures for each passing size would fill the atlas and never be used again. While a size moves,
//! it is drawn from the next larger of a few fixed sizes, and once it rests it gets its own.

use super::{DeviceScale, FrameTime};
use crate::Layout;
use smallvec::SmallVec;
use std::time::Duration;

/// While the clock is paused, only a change of less than this share can be part of an animation.
const SMALL_STEP: f32 = 0.03;
/// No more of a label's distinct sizes are told apart. Any others move when one of these does.
const MOST_SIZES: usize = 16;

/// Font sizes, outline widths and the heights of images, in device pixels.
type Sizes = SmallVec<[f32; 4]>;

#[derive(Clone, Debug, Default)]
pub(crate) struct Resizing {
    sizes: Sizes,
    /// The sizes before they last changed.
    earlier: Sizes,
    changed: Option<FrameTime>,
    /// One change alone is no animation, and is drawn sharp at once.
    is_moving: bool,
}

impl Resizing {
    /// Call whenever the layout, its paint or the scale may have changed.
    #[inline]
    pub fn observe(&mut self, layout: &Layout, scale: DeviceScale, now: FrameTime) {
        let is_as_before = |size| self.sizes.contains(&size);
        if !all_sizes(layout, scale, is_as_before) {
            self.note_change(layout, scale, now);
        }
    }

    /// Returns whether the sizes were moving and have now come to rest.
    #[inline]
    pub fn settles(&mut self, now: FrameTime) -> bool {
        let settles = self.is_moving && self.changed.is_some_and(|then| now.is_long_after(then));
        self.is_moving &= !settles;
        settles
    }

    /// The time at which the sizes will be at rest if they change no more.
    #[inline]
    pub fn settles_at(&self) -> Option<Duration> {
        self.changed.filter(|_| self.is_moving)?.rest_time()
    }

    #[inline]
    pub fn is_moving(&self) -> bool {
        self.is_moving
    }

    /// Whether `size`, in device pixels, is one of those that move.
    #[inline]
    pub fn moves(&self, size: f32) -> bool {
        self.is_moving && !self.earlier.contains(&size)
    }

    #[inline(never)]
    fn note_change(&mut self, layout: &Layout, scale: DeviceScale, now: FrameTime) {
        let mut sizes = Sizes::new();
        all_sizes(layout, scale, |size| {
            if !sizes.contains(&size) {
                sizes.push(size);
            }
            sizes.len() < MOST_SIZES
        });
        if sizes == self.sizes {
            return;
        }
        let mut steps = sizes.iter().zip(&self.sizes).map(|(new, old)| (new / old - 1.0).abs());
        let is_small = steps.all(|step| step < SMALL_STEP);
        // With another number of sizes this is other text. With a jump in no time at all, one label
        // is being used to draw several.
        let is_step = sizes.len() == self.sizes.len() && (is_small || self.changed != Some(now));
        let follows = |then: FrameTime| {
            now.follows(then) && (self.is_moving || now.time != then.time || is_small)
        };
        self.is_moving = is_step && self.changed.is_some_and(follows);
        self.changed = is_step.then_some(now);
        self.earlier = std::mem::replace(&mut self.sizes, sizes);
    }
}

/// Visits each size of `layout` until `visit` returns false. Returns whether it never did.
#[inline]
fn all_sizes(layout: &Layout, scale: DeviceScale, mut visit: impl FnMut(f32) -> bool) -> bool {
    let mut visit = |length| visit(on_device(layout, scale, length));
    layout.shaped.spans.iter().all(|span| visit(span.size))
        && layout.paints().all(|paint| {
            let outlined = paint.looks.get().filter(|looks| looks.outline_width.is_some());
            outlined.is_none_or(|looks| visit(layout.outline_width(looks)))
        })
        && layout.shaped.images.iter().all(|image| visit(image.size.y))
}

/// A length in `layout`'s shaped text, in device pixels. Sizes are compared exactly, so all of them
/// must come from here.
#[inline]
pub(super) fn on_device(layout: &Layout, scale: DeviceScale, length: f32) -> f32 {
    length * layout.zoom * scale.get()
}

/// The least power of the `per_octave`th root of two that is at least `size`.
pub(super) fn rung_above(size: f32, per_octave: u8) -> f32 {
    ((size.log2() * f32::from(per_octave)).ceil() / f32::from(per_octave)).exp2()
}
