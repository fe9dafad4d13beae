//! Bounds the updates that pile up while the host draws but ends no frame, as it may on a server or
//! while its window is minimised.
//!
//! All of that would be one frame, whose pages may not be freed. Once the clock shows that it is
//! many, the atlas ends them itself.

use super::Atlas;
use std::ops::RangeInclusive;
use std::time::Duration;

/// A host may read its clock for each label, so only a step of the usual length counts as a frame.
const FRAME_STEP: RangeInclusive<Duration> = Duration::from_millis(4)..=Duration::from_secs(1);
/// Labels may also have clocks of their own, so a few such steps prove nothing.
const MOST_STEPS_IN_A_FRAME: u32 = 256;

/// How often the time has stepped on since the host last ended a frame.
#[derive(Default)]
pub(super) struct Backlog {
    latest: Duration,
    steps: u32,
}

impl Atlas {
    /// Call before writing a mesh for the time `now`.
    #[inline]
    pub fn note_time(&mut self, now: Duration) {
        if now > self.backlog.latest {
            self.note_later_time(now);
        }
    }

    #[inline(never)]
    fn note_later_time(&mut self, now: Duration) {
        let Backlog { latest, steps } = &mut self.backlog;
        if FRAME_STEP.contains(&(now - std::mem::replace(latest, now))) {
            *steps = steps.saturating_add(1);
            if *steps > MOST_STEPS_IN_A_FRAME {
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
