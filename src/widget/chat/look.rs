//! The bubble behind a message, and how a message fades with age.

use crate::{Color, Fill};
use glam::Vec2;
use smol_str::SmolStr;
use std::time::Duration;

/// What is drawn behind each message, wrapped tightly round its text.
#[derive(Clone, Debug, PartialEq)]
pub struct Bubble {
    pub(super) backdrop: Backdrop,
    pub(super) padding: Vec2,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Backdrop {
    Solid(Color),
    Sprite(SmolStr, Fill),
}

impl Bubble {
    const PADDING: Vec2 = Vec2::new(8.0, 4.0);

    /// A plain rectangle.
    pub fn solid(color: Color) -> Self {
        Self { backdrop: Backdrop::Solid(color), padding: Self::PADDING }
    }

    /// The engine's sprite called `name`, most often with [`Fill::sliced`]. Nothing is drawn while
    /// there is no such sprite, nor for a fill that is past its limit.
    pub fn sprite(name: &str, fill: Fill) -> Self {
        Self { backdrop: Backdrop::Sprite(name.into(), fill), padding: Self::PADDING }
    }

    /// Sets the pixels between the text and each side: 8 across and 4 down to begin with.
    pub fn padding(self, padding: impl Into<Vec2>) -> Self {
        Self { padding: padding.into().map(usable_gap), ..self }
    }
}

/// A gap that is negative or not finite is none.
pub(super) fn usable_gap(pixels: f32) -> f32 {
    if crate::geometry::is_positive(pixels) { pixels.min(1e6) } else { 0.0 }
}

/// How messages fade with age. They all show while the log is scrolled back, or has a selection or
/// a focused link.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fading {
    /// The age up to which a message is opaque.
    pub after: Duration,
    /// How long it then takes to vanish.
    pub over: Duration,
}

impl Fading {
    /// The opacity of a message from the time `sent`, and when that next changes.
    pub(super) fn at(self, sent: Duration, now: Duration) -> (f32, Option<Duration>) {
        let start = sent.saturating_add(self.after);
        match now.checked_sub(start) {
            None => (1.0, Some(start)),
            Some(fading) if fading >= self.over => (0.0, None),
            Some(fading) => {
                // Alpha has no finer steps than this.
                let step = (self.over / 255).max(Duration::from_nanos(1));
                (1.0 - fading.div_duration_f32(self.over), Some(now.saturating_add(step)))
            }
        }
    }
}
