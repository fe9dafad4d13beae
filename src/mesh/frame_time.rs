//! Tells an animation from changes that stand alone, by the host's clock and the engine's frames.

use std::time::Duration;

/// What has stayed the same for this long is at rest.
const REST_TIME: Duration = Duration::from_millis(100);
/// So is what has for this many frames while the host's clock is paused, or while it is slow.
const PAUSED_REST_FRAMES: u64 = 6;
const REST_FRAMES: u64 = 30;
/// A longer gap between two frames is a host that draws on demand, and not one that is struggling.
const LONGEST_FRAME: Duration = Duration::from_millis(400);

/// The host's time, and the number of the engine's frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct FrameTime {
    pub time: Duration,
    pub frame: u64,
}

impl FrameTime {
    /// Whether what last changed at `earlier` is at rest by now.
    pub fn is_long_after(self, earlier: Self) -> bool {
        let frames = if self.time == earlier.time { PAUSED_REST_FRAMES } else { REST_FRAMES };
        self.time.abs_diff(earlier.time) >= REST_TIME
            || self.frame.abs_diff(earlier.frame) >= frames
    }

    /// Whether changes at `earlier` and now are steps of one animation. Those of two successive
    /// frames are, or an animation that makes frames slow would never be noticed and made cheap.
    pub fn follows(self, earlier: Self) -> bool {
        !self.is_long_after(earlier)
            || (self.frame == earlier.frame + 1 && self.time.abs_diff(earlier.time) < LONGEST_FRAME)
    }

    /// When what changed now is at rest, if it changes no more.
    pub fn rest_time(self) -> Option<Duration> {
        self.time.checked_add(REST_TIME)
    }
}
