//! Bounds the updates that pile up while the host draws but ends no frame, as it may on a server or
//! while its window is minimised.
//!
//! All of that would be one frame, whose pages may not be freed. Once the clock shows that it is
//! many, the atlas ends them itself.

use super::Atlas;
use std::time::Duration;

/// Labels may each have a clock of their own, so a few later times do not yet mean later frames.
const TICKS_OF_ONE_FRAME: u32 = 256;

/// How often the time has advanced since the host last ended a frame.
#[derive(Default)]
pub(super) struct Backlog {
    latest: Duration,
    ticks: u32,
}

impl Atlas {
    /// Call before writing a mesh for the time `now`.
    #[inline]
    pub fn note_time(&mut self, now: Duration) {
        if now > self.backlog.latest {
            self.backlog = Backlog { latest: now, ticks: self.backlog.ticks.saturating_add(1) };
            if self.backlog.ticks > TICKS_OF_ONE_FRAME {
                self.end_missed_frame();
            }
        }
    }

    #[cold]
    fn end_missed_frame(&mut self) {
        // Nothing is freed before there is a need, in case it is all one frame after all.
        if self.bytes() > self.budget() || self.updates.bytes() > self.budget() {
            self.next_frame();
        }
        if self.updates.bytes() > self.bytes() {
            self.updates.drop_short_lived();
        }
    }
}
