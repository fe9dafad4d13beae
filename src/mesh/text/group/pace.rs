//! Bounds the blending that text which keeps changing may cost in a frame.
//!
//! A label that waves, or changes size or colour, needs new tiles all the time. A few small ones can
//! have them. Any more are hurried: they get a quad for each glyph until they rest.

use crate::mesh::FrameTime;
use std::time::Duration;

/// About three tiles, which take from half a millisecond to two.
const TEXELS_PER_FRAME: f32 = 48_000.0;
/// What frames leave unspent is saved up to this, for hovers and other bursts.
const MOST_SAVED: f32 = 8.0 * TEXELS_PER_FRAME;

/// What all of an engine's changing groups may still blend.
#[derive(Default)]
pub(super) struct Allowance {
    /// The texels that frames have yet to pay off.
    spent: f32,
    frame: u64,
}

impl Allowance {
    pub fn spend(&mut self, texels: f32) {
        self.spent += texels;
    }

    pub fn is_used_up(&mut self, frame: u64) -> bool {
        let frames = frame - std::mem::replace(&mut self.frame, frame);
        self.spent = (self.spent - frames as f32 * TEXELS_PER_FRAME).max(0.0);
        self.spent > MOST_SAVED
    }
}

/// How one label's group has been changing. Its times are since the label's start.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pace {
    written: Option<FrameTime>,
    /// It lasts until the label rests, so that its look does not flicker.
    pub(in crate::mesh::text) is_hurried: bool,
}

impl Pace {
    /// Notes that the group is written `now`. Returns whether that is a step of an animation.
    pub(super) fn step(&mut self, now: FrameTime, allowance: &mut Allowance) -> bool {
        let is_step = !self.is_at_rest(now);
        self.is_hurried = is_step && (self.is_hurried || allowance.is_used_up(now.frame));
        self.written = Some(now);
        is_step
    }

    pub fn is_at_rest(&self, now: FrameTime) -> bool {
        !self.written.is_some_and(|then| now.follows(then))
    }

    pub fn rest_time(&self) -> Option<Duration> {
        self.written?.rest_time()
    }
}
