//! Decides when buffers that grew for an unusually long text are given back.

/// Holding this much is never worth a reallocation. It is small, since each entity has its own.
const KEPT_BYTES: usize = 16 << 10;
/// Growth by doubling alone leaves up to twice what is needed.
const MOST_TIMES_NEEDED: usize = 4;
/// Text that comes back within this many frames finds its buffers still there.
const PATIENCE: u32 = 120;

/// Counts the frames in a row that needed only a small part of what is held.
#[derive(Default)]
pub(crate) struct Surplus {
    frames: u32,
}

impl Surplus {
    /// Takes one frame's figures, and returns whether it is time to let the buffers go.
    pub fn has_lasted(&mut self, held_bytes: usize, needed_bytes: usize) -> bool {
        let is_surplus = held_bytes > KEPT_BYTES && held_bytes / MOST_TIMES_NEEDED > needed_bytes;
        self.frames = if is_surplus { self.frames % PATIENCE + 1 } else { 0 };
        self.frames == PATIENCE
    }
}

pub(crate) fn held_bytes<T>(vector: &Vec<T>) -> usize {
    vector.capacity() * size_of::<T>()
}
