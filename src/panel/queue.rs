//! Numbers for draw calls, for engines that sort what is transparent by a render queue.

use super::{CallContent, DrawCall, ItemId};
use foldhash::HashMap;

/// Hands out numbers to the calls of several panels. Make one in each frame, and
/// [update](super::Panel::update_in) the panels in it from back to front.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RenderQueue {
    next: u32,
}

/// How a panel's calls are numbered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum QueueMode {
    /// One after another, following the highest number so far.
    #[default]
    Automatic,
    /// One after another, from this number.
    StartAt(u32),
    /// All with this number.
    Explicit(u32),
}

impl Default for RenderQueue {
    fn default() -> Self {
        Self::starting_at(3000)
    }
}

impl RenderQueue {
    /// A queue that starts at 3000, where Unity's transparent one does.
    pub fn new() -> Self {
        Self::default()
    }

    /// A queue whose first automatic number is `first`.
    pub fn starting_at(first: u32) -> Self {
        Self { next: first }
    }
}

/// One panel's numbers.
#[derive(Clone, Debug, Default)]
pub(super) struct Numbering {
    pub mode: QueueMode,
    /// The first number and the step that the calls have now.
    given: (u32, u32),
    externals: HashMap<ItemId, u32>,
    moved: Vec<(ItemId, u32)>,
}

impl Numbering {
    /// Returns whether it numbered the calls, which it does if they are new or must start elsewhere.
    pub fn number(
        &mut self,
        calls: &mut [DrawCall],
        are_new: bool,
        queue: &mut RenderQueue,
    ) -> bool {
        let (first, step) = match self.mode {
            QueueMode::Automatic => (queue.next, 1),
            QueueMode::StartAt(first) => (first, 1),
            QueueMode::Explicit(number) => (number, 0),
        };
        let has_shifted = std::mem::replace(&mut self.given, (first, step)) != (first, step);
        let must_number = are_new || (has_shifted && !calls.is_empty());
        self.moved.clear();
        if must_number {
            let before = std::mem::take(&mut self.externals);
            for (call, index) in calls.iter_mut().zip(0..) {
                call.queue = first.saturating_add(index * step);
                if let CallContent::External(item) = call.content {
                    self.externals.insert(item, call.queue);
                    self.moved.extend(
                        (before.get(&item) != Some(&call.queue)).then_some((item, call.queue)),
                    );
                }
            }
        }
        if let Some(last) = calls.last() {
            queue.next = queue.next.max(last.queue.saturating_add(1));
        }
        must_number
    }

    /// The external items that the last numbering gave a new number.
    pub fn moved(&self) -> &[(ItemId, u32)] {
        &self.moved
    }
}
