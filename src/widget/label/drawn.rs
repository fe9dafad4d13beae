//! What drawing a label gives.

use super::Reveal;
use crate::{Layout, Mesh};
use glam::Vec2;
use std::time::Duration;

/// What to render for a label: [`text`](Self::text), then [`sprites`](Self::sprites), both moved
/// by [`origin`](Self::origin).
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Drawn<'a> {
    /// Highlights, glyphs, a clear placeholder for each image, and lines.
    pub text: &'a Mesh,
    /// The images.
    pub sprites: &'a Mesh,
    /// The label's position, snapped to device pixels.
    pub origin: Vec2,
    /// What differs from the last time that the label was drawn.
    pub changes: Changes,
    /// Equal stamps mean equal meshes, whichever labels they came from. A renderer that keeps no
    /// record of labels can tell by it what it has uploaded already.
    pub stamp: u64,
    /// The time at which drawing again will give something else, if it ever will by itself.
    /// For text with an effect it is the time that was given: every frame differs.
    pub next_change: Option<Duration>,
    /// The layout that the meshes show.
    pub layout: &'a Layout,
    pub(in crate::widget) reveal: &'a Option<Reveal>,
}

/// Which parts of a [`Drawn`] are new.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Changes {
    /// The text mesh was written again.
    pub text: bool,
    /// The sprite mesh was written again, or a frame changed.
    pub sprites: bool,
    /// The label moved.
    pub origin: bool,
}

impl Changes {
    /// Whether anything is new.
    pub fn any(self) -> bool {
        self.text || self.sprites || self.origin
    }
}
