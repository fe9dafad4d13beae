//! Frames in time. The frame depends only on the time since the start, so it cannot drift.

use super::Sprite;
use crate::Rect;
use glam::Vec2;
use smol_str::SmolStr;
use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::Duration;

/// An animation, or a single still frame. Clones share the frames.
#[derive(Clone, Debug, PartialEq)]
pub struct Clip {
    frames: Arc<[Frame]>,
    /// How many times the frame changes before the clip stops, if it does.
    steps: Option<u64>,
}

/// How a [`Clip`] runs through its frames. The default is forward, for ever.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Playback {
    /// Which way.
    pub order: PlayOrder,
    /// How many times, after which the last frame shown stays; `None` loops for ever.
    /// Each way of a ping-pong counts as one, as in Aseprite.
    pub passes: Option<NonZeroU32>,
}

/// The direction of a [`Playback`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PlayOrder {
    /// First to last.
    #[default]
    Forward,
    /// Last to first.
    Reverse,
    /// First to last and back, showing each end once.
    PingPong,
    /// Last to first and back.
    ReversePingPong,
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
    /// A clip that loops for ever. Returns `None` if there are no frames.
    pub(crate) fn new(
        frames: impl IntoIterator<Item = (SmolStr, Option<Sprite>, Duration)>,
    ) -> Option<Self> {
        let mut end = Duration::ZERO;
        let timed = frames.into_iter().map(|(name, sprite, duration)| {
            end = end.saturating_add(duration);
            Frame { name, sprite, end }
        });
        let frames: Arc<[Frame]> = timed.collect();
        (!frames.is_empty()).then_some(Self { frames, steps: None })
    }

    /// The frames are lined up by their pivots, in one box that holds them all.
    pub(super) fn played(
        mut frames: Vec<(SmolStr, Sprite, Duration)>,
        Playback { order, passes }: Playback,
    ) -> Option<Self> {
        let count = frames.len();
        let turns = count.checked_sub(1)?;
        if matches!(order, PlayOrder::Reverse | PlayOrder::ReversePingPong) {
            frames.reverse();
        }
        let passes = passes.map(|passes| u64::from(passes.get()));
        let steps = if matches!(order, PlayOrder::PingPong | PlayOrder::ReversePingPong) {
            (1..turns).rev().for_each(|index| frames.push(frames[index].clone()));
            passes.map(|passes| passes * turns as u64)
        } else {
            passes.map(|passes| passes * count as u64 - 1)
        };
        line_up(&mut frames);
        let frames = frames.into_iter().map(|(name, sprite, time)| (name, Some(sprite), time));
        Some(Self { steps, ..Self::new(frames)? })
    }

    pub(crate) fn still(name: SmolStr, sprite: Sprite) -> Self {
        let frame = Frame { name, sprite: Some(sprite), end: Duration::ZERO };
        Self { frames: Arc::new([frame]), steps: None }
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

    /// The first time after `elapsed` at which another frame is due, if one ever is.
    pub fn next_change(&self, elapsed: Duration) -> Option<Duration> {
        self.position(elapsed).1
    }

    /// The time after the start from which the frame stays as it is; `None` if the clip loops.
    pub fn stops_at(&self) -> Option<Duration> {
        let count = self.frames.len() as u64;
        if count == 1 || self.duration().is_zero() {
            return Some(Duration::ZERO);
        }
        let (rounds, frames) = (self.steps? / count, self.steps? % count);
        let rest = self.frames[..frames as usize].last().map_or(Duration::ZERO, |frame| frame.end);
        Some(self.duration().saturating_mul(rounds as u32).saturating_add(rest))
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
        let count = self.frames.len() as u128;
        let step =
            (elapsed.as_nanos() / period.as_nanos()).min(u64::MAX.into()) * count + index as u128;
        match self.steps.map(u128::from) {
            Some(last) if step >= last => ((last % count) as usize, None),
            _ => (index, elapsed.checked_add(self.frames[index].end - within)),
        }
    }

    pub(crate) fn sprites_mut(&mut self) -> impl Iterator<Item = &mut Sprite> {
        Arc::make_mut(&mut self.frames).iter_mut().filter_map(|frame| frame.sprite.as_mut())
    }

    /// The natural size of the first frame that has a sprite.
    pub(crate) fn natural_size(&self) -> Option<Vec2> {
        self.frames.iter().find_map(|frame| Some(frame.sprite?.natural_size()))
    }
}

/// Pads each sprite, as if it had been trimmed, until all have one size and one pivot.
fn line_up(frames: &mut [(SmolStr, Sprite, Duration)]) {
    let Some(&(_, first, _)) = frames.first() else { return };
    // Measured in the first frame's texels and from its corner, frames that are alike stay exact.
    let place = |sprite: &Sprite| {
        let size = sprite.source_size * (first.scale / sprite.scale);
        let corner = first.pivot * first.source_size - sprite.pivot * size;
        // A file rounds its pivots, which must not move a frame by a sliver of a texel.
        Rect::from_min_size((corner * 2.0).round() / 2.0, size)
    };
    let canvas = frames.iter().fold(place(&first), |all, (_, sprite, _)| all.union(place(sprite)));
    for (_, sprite, _) in frames {
        let texels = sprite.scale / first.scale;
        let margin = (place(sprite).min - canvas.min) * texels;
        let size = canvas.size() * texels;
        let pivot = (margin + sprite.pivot * sprite.source_size) / size;
        *sprite = sprite.trimmed(sprite.trim_offset + margin, size).pivoted(pivot);
    }
}
