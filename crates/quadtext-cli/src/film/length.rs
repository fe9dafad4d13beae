//! How long a GIF must be to show a scene's animations, and whether it then starts again.

use quadtext::Layout;
use std::ops::Range;
use std::time::Duration;

/// A GIF is cut here, even if its animations have not all come round together.
const LONGEST: Duration = Duration::from_secs(10);

/// Effects have no one period, so they get this long.
const EFFECT_PERIOD: Duration = Duration::from_secs(2);

/// How long the last frame of a clip that stops is shown.
const LAST_FRAME: Duration = Duration::from_millis(100);

pub struct Length {
    start: Duration,
    /// The time in which all that loops comes round together; zero if nothing loops.
    period: Duration,
    /// The time at which the last of the other clips stops.
    last_stop: Duration,
}

impl Length {
    pub fn starting_at(start: Duration) -> Self {
        Self { start, period: Duration::ZERO, last_stop: Duration::ZERO }
    }

    pub fn add_images(&mut self, layout: &Layout) {
        for clip in layout.images().filter_map(|image| image.clip) {
            match clip.stops_at() {
                Some(time) => self.last_stop = self.last_stop.max(time),
                None => self.period = common_period(self.period, clip.duration()),
            }
        }
    }

    pub fn add_effect(&mut self) {
        self.period = common_period(self.period, EFFECT_PERIOD);
    }

    pub fn loops(&self) -> bool {
        !self.period.is_zero()
    }

    pub fn times(&self) -> Range<Duration> {
        let until_stop = self.last_stop.saturating_sub(self.start).min(LONGEST);
        let length = match until_stop.as_nanos().checked_div(self.period.as_nanos()) {
            Some(periods) => self.period.saturating_mul((periods as u32).saturating_add(1)),
            None => until_stop + LAST_FRAME,
        };
        self.start..self.start.saturating_add(length.min(LONGEST))
    }
}

/// The time after which two loops are both back at their start.
fn common_period(a: Duration, b: Duration) -> Duration {
    let (short, long) = (a.min(b).as_millis(), a.max(b));
    let mut multiples =
        (1..).map(|count| long.saturating_mul(count)).take_while(|&time| time <= LONGEST);
    multiples.find(|time| short == 0 || time.as_millis() % short == 0).unwrap_or(LONGEST)
}
