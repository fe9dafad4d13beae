//! Frames in time. The frame depends only on the time since the start, so it cannot drift.

use super::Sprite;
use glam::Vec2;
use smol_str::SmolStr;
use std::sync::Arc;
use std::time::Duration;

/// A looping animation, or a single still frame. Clones share the frames.
#[derive(Clone, Debug, PartialEq)]
pub struct Clip {
    frames: Arc<[Frame]>,
}

/// One picture of a [`Clip`].
#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    name: SmolStr,
    sprite: Option<Sprite>,
    /// The time from the start of the clip until the next frame takes over.
    end: Duration,
}

impl Frame {
    /// The sprite's name in its sheet.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The sprite, unless no sheet has one of this name.
    pub fn sprite(&self) -> Option<&Sprite> {
        self.sprite.as_ref()
    }
}

impl Clip {
    /// Returns `None` if there are no frames.
    pub(crate) fn new(
        frames: impl IntoIterator<Item = (SmolStr, Option<Sprite>, Duration)>,
    ) -> Option<Self> {
        let mut end = Duration::ZERO;
        let timed = frames.into_iter().map(|(name, sprite, duration)| {
            end = end.saturating_add(duration);
            Frame { name, sprite, end }
        });
        let frames: Arc<[Frame]> = timed.collect();
        (!frames.is_empty()).then_some(Self { frames })
    }

    pub(crate) fn still(name: SmolStr, sprite: Sprite) -> Self {
        Self { frames: Arc::new([Frame { name, sprite: Some(sprite), end: Duration::ZERO }]) }
    }

    /// The frames, in the order in which they play. There is at least one.
    pub fn frames(&self) -> &[Frame] {
        &self.frames
    }

    /// How long the frames take to play once. It is zero for a still.
    pub fn duration(&self) -> Duration {
        self.frames[self.frames.len() - 1].end
    }

    /// The frame to show `elapsed` after the start.
    pub fn frame_at(&self, elapsed: Duration) -> &Frame {
        &self.frames[self.position(elapsed).0]
    }

    /// The index of the frame to show `elapsed` after the start, and the time since the start at
    /// which another is due.
    pub(crate) fn position(&self, elapsed: Duration) -> (usize, Option<Duration>) {
        let period = self.duration();
        if self.frames.len() == 1 || period.is_zero() {
            return (0, None);
        }
        let nanos = elapsed.as_nanos() % period.as_nanos();
        let within = Duration::new((nanos / 1_000_000_000) as u64, (nanos % 1_000_000_000) as u32);
        let index = self.frames.partition_point(|frame| frame.end <= within);
        (index, elapsed.checked_add(self.frames[index].end - within))
    }

    /// The source size of the first frame that has a sprite.
    pub(crate) fn source_size(&self) -> Option<Vec2> {
        self.frames.iter().find_map(|frame| Some(frame.sprite?.source_size))
    }
}
