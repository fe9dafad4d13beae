//! The loaded sheets, in the order in which names are looked up.

use super::{Clip, SpriteSheet};
use crate::unique;
use std::sync::Arc;
use std::time::Duration;

/// Every sheet that an engine knows. Cloning is cheap, and a clone does not see later changes.
#[derive(Clone, Debug)]
pub struct Sprites {
    sheets: Vec<Arc<SpriteSheet>>,
    frame_interval: Duration,
    /// Changes whenever a name could come to mean something else.
    revision: u64,
}

impl Default for Sprites {
    fn default() -> Self {
        Self { sheets: Vec::new(), frame_interval: Self::DEFAULT_FRAME_INTERVAL, revision: 0 }
    }
}

impl Sprites {
    /// How long a frame lasts where nothing says.
    pub const DEFAULT_FRAME_INTERVAL: Duration = Duration::from_millis(200);

    /// The sheets, in the order in which they were added.
    pub fn sheets(&self) -> impl Iterator<Item = &SpriteSheet> {
        self.sheets.iter().map(Arc::as_ref)
    }

    /// The clip or sprite called `name`, from the first sheet that has one.
    pub fn clip(&self, name: &str) -> Option<&Clip> {
        self.sheets().find_map(|sheet| sheet.clip(name))
    }

    /// The sheet called `name`, or all of them.
    pub(crate) fn sheets_named<'a>(
        &'a self,
        name: Option<&str>,
    ) -> impl Iterator<Item = &'a SpriteSheet> {
        self.sheets().filter(move |sheet| name.is_none_or(|name| sheet.name() == name))
    }

    pub(crate) fn push(&mut self, sheet: SpriteSheet) {
        self.sheets.push(Arc::new(sheet));
        self.revision = unique::next();
    }

    pub(crate) fn frame_interval(&self) -> Duration {
        self.frame_interval
    }

    pub(crate) fn set_frame_interval(&mut self, interval: Duration) {
        self.frame_interval = interval;
        self.revision = unique::next();
    }

    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }
}
