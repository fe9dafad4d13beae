//! Numbers that are never handed out twice, so that ids and revisions from different engines
//! cannot be mistaken for each other.

use std::sync::atomic::{AtomicU64, Ordering};

/// A number above zero that no earlier call returned.
pub(crate) fn next() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}
