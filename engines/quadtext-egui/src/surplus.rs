//! Decides when a table that grew for unusually many widgets is made small again.

/// Room for this many widgets is never worth a reallocation.
const KEPT_WIDGETS: usize = 64;
/// A table that grows by doubling may well be twice as large as is needed.
const MOST_TIMES_NEEDED: usize = 4;
/// Widgets that come back within this many passes find their room still there.
const PATIENCE: u32 = 120;

/// Counts the passes in a row that showed only a small part of the most widgets that there were.
#[derive(Default)]
pub(crate) struct Surplus {
    /// A hash table's own capacity would not do, since it leaves out the slots of removed entries.
    peak: usize,
    passes: u32,
}

impl Surplus {
    /// Takes the number of widgets in one pass, and returns whether it is time to shrink.
    pub fn has_lasted(&mut self, widgets: usize) -> bool {
        self.peak = self.peak.max(widgets);
        let is_surplus = self.peak > KEPT_WIDGETS && self.peak / MOST_TIMES_NEEDED > widgets;
        self.passes = if is_surplus { self.passes + 1 } else { 0 };
        let has_lasted = self.passes == PATIENCE;
        if has_lasted {
            *self = Self::default();
        }
        has_lasted
    }
}
