//! Double and triple clicks, for hosts whose window system reports only single presses.

use glam::Vec2;
use std::time::Duration;

/// Counts presses that come quickly in one place, for [`Pointer::clicks`](super::Pointer::clicks).
///
/// ```
/// use std::time::Duration;
///
/// let mut counter = quadtext::ClickCounter::default();
/// assert_eq!(counter.press((10.0, 10.0), Duration::from_millis(0)), 1);
/// assert_eq!(counter.press((11.0, 10.0), Duration::from_millis(200)), 2);
/// assert_eq!(counter.press((90.0, 10.0), Duration::from_millis(400)), 1);
/// assert_eq!(counter.press((90.0, 10.0), Duration::from_millis(999)), 1);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct ClickCounter {
    /// The longest wait between two presses of a series: 500 ms by default.
    pub interval: Duration,
    /// How far apart they may be, in pixels: 6 by default.
    pub distance: f32,
    last: Option<Press>,
}

#[derive(Clone, Copy, Debug)]
struct Press {
    position: Vec2,
    time: Duration,
    clicks: u32,
}

impl Default for ClickCounter {
    fn default() -> Self {
        Self { interval: Duration::from_millis(500), distance: 6.0, last: None }
    }
}

impl ClickCounter {
    /// Notes a press, and returns its place in its series, from 1.
    pub fn press(&mut self, position: impl Into<Vec2>, now: Duration) -> u32 {
        let position = position.into();
        let series = self.last.filter(|last| {
            now.abs_diff(last.time) <= self.interval
                && last.position.distance(position) <= self.distance
        });
        let clicks = series.map_or(1, |last| last.clicks.saturating_add(1));
        self.last = Some(Press { position, time: now, clicks });
        clicks
    }
}
