//! Decides when buffers that grew for an unusually long text are given back.

/// Holding this much is never worth a reallocation.
const KEPT_BYTES: usize = 256 << 10;
/// Growth by doubling and slots that have moved can leave six times what a steady frame needs.
const MOST_TIMES_NEEDED: usize = 8;
/// Text that comes back within this many frames finds its buffers still there.
const PATIENCE: u32 = 120;

/// How much memory some buffers hold, and how much of it the last frame used.
#[derive(Clone, Copy)]
pub(crate) struct Usage {
    pub held_bytes: usize,
    pub needed_bytes: usize,
}

impl Usage {
    pub fn of<T>(vector: &Vec<T>) -> Self {
        Self {
            held_bytes: vector.capacity() * size_of::<T>(),
            needed_bytes: size_of_val(vector.as_slice()),
        }
    }
}

/// Counts the frames in a row that needed only a small part of what is held.
#[derive(Default)]
pub(crate) struct Surplus {
    frames: u32,
}

impl Surplus {
    /// Takes one frame's figures, and returns whether it is time to let the buffers go.
    pub fn has_lasted(&mut self, buffers: &[Usage]) -> bool {
        let held: usize = buffers.iter().map(|usage| usage.held_bytes).sum();
        let needed: usize = buffers.iter().map(|usage| usage.needed_bytes).sum();
        let is_surplus = held > KEPT_BYTES && held / MOST_TIMES_NEEDED > needed;
        self.frames = if is_surplus { self.frames % PATIENCE + 1 } else { 0 };
        self.frames == PATIENCE
    }
}
