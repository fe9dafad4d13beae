//! Numbers that are never handed out twice, so that ids and revisions from different engines
//! cannot be mistaken for each other.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

/// A number above zero that no earlier call returned.
pub(crate) fn next() -> u64 {
    reserve(1).start
}

fn reserve(count: u64) -> Range<u64> {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    let first = NEXT.fetch_add(count, Ordering::Relaxed);
    first..first + count
}

/// Such numbers in bulk, for a path too hot for an atomic operation each time.
#[derive(Default)]
pub(crate) struct Supply(Range<u64>);

impl Supply {
    #[inline]
    pub fn take(&mut self) -> u64 {
        if self.0.is_empty() {
            self.0 = reserve(1024);
        }
        self.0.start += 1;
        self.0.start - 1
    }
}
