//! A GPU buffer that is filled anew in every frame, but uploads only what differs.
//!
//! The n-th slice of a frame goes to the n-th slot and is compared with what that held. Comparing
//! needs no identity for a mesh, so it is right whatever the host draws and in whichever order.
//! Slots have room to spare. One that outgrows it moves to the end, so the others stay as they are,
//! and now and then all are packed in order again.

use crate::surplus::Usage;
use crate::{Error, TooLarge};
use bytemuck::{Pod, cast_slice};
use std::ops::Range;

/// Items are compared this many at a time, so that one emote in a large panel is a small upload.
const CHUNK: usize = 512;
/// Each write costs about as much as copying this many bytes, so smaller gaps are written too.
const BRIDGED_BYTES: usize = 16 << 10;
/// A slot that is out of order shares no draw call with its neighbours, so only so many may be.
const MOST_MOVES: usize = 32;

/// What a [`Lane`] holds.
pub(crate) trait Item: Pod {
    /// What is added to each item of a slice on its way into the buffer.
    type Shift: Copy + PartialEq;
    const USAGE: wgpu::BufferUsages;

    fn shifted(self, shift: Self::Shift) -> Self;
}

pub(crate) struct Lane<T: Item> {
    slots: Vec<Slot<T>>,
    /// How many slots this frame has filled, and how much room they have.
    filled: usize,
    used: usize,
    /// How many slots have moved since all were packed.
    moves: usize,
    is_packing: bool,
    /// What the buffer holds after the next upload. A slot's spare room is zeroed.
    items: Vec<T>,
    dirty: Vec<Range<usize>>,
    buffer: Option<wgpu::Buffer>,
}

struct Slot<T: Item> {
    source: Vec<T>,
    stamp: Option<u64>,
    shift: T::Shift,
    room: Range<usize>,
}

impl<T: Item> Lane<T> {
    pub fn new() -> Self {
        let (slots, items, dirty) = Default::default();
        Self { slots, filled: 0, used: 0, moves: 0, is_packing: false, items, dirty, buffer: None }
    }

    pub fn start_frame(&mut self) {
        self.is_packing = self.moves > MOST_MOVES || self.items.len() > self.used * 2;
        (self.filled, self.used) = (0, 0);
        if self.is_packing {
            self.moves = 0;
            self.items.clear();
        }
    }

    /// Puts `source` in the next slot, and returns the slot's place in the buffer. It is not even
    /// read if the slot has its `stamp`.
    pub fn push(&mut self, source: &[T], stamp: Option<u64>, shift: T::Shift) -> Range<u32> {
        let is_new = self.filled == self.slots.len();
        if is_new {
            self.slots.push(Slot { source: Vec::new(), stamp, shift, room: 0..0 });
        }
        let Self { slots, items, dirty, .. } = self;
        let slot = &mut slots[self.filled];
        let fits = (source.len()..=(source.len() + CHUNK) * 4).contains(&slot.room.len());
        if self.is_packing || !fits {
            let start = items.len();
            items.resize(
                start + if fits { slot.room.len() } else { room_for(source.len()) },
                T::zeroed(),
            );
            slot.room = start..items.len();
            slot.rewrite(source, shift, slot.room.len(), items, dirty);
            self.moves += usize::from(!(self.is_packing || is_new));
        } else if (slot.shift, slot.source.len()) != (shift, source.len()) {
            slot.rewrite(source, shift, slot.source.len().max(source.len()), items, dirty);
        } else if stamp.is_none() || stamp != slot.stamp {
            slot.patch(source, items, dirty);
        }
        slot.stamp = stamp;
        (self.filled, self.used) = (self.filled + 1, self.used + slot.room.len());
        slot.room.start as u32..slot.room.end as u32
    }

    /// Brings the buffer up to date, and returns how many bytes that took. After an error the lane
    /// is empty, so the next frame starts afresh.
    pub fn upload(&mut self, device: &wgpu::Device, queue: &wgpu::Queue) -> Result<usize, Error> {
        self.write_dirty(device, queue).inspect_err(|_| *self = Self::new())
    }

    /// The largest of the lane's three copies of its items, against what the last frame filled.
    pub fn usage(&self) -> Usage {
        let sources: usize = self.slots.iter().map(|slot| slot.source.capacity()).sum();
        let on_cpu = sources.max(self.items.capacity()) * size_of::<T>();
        let on_gpu = self.buffer.as_ref().map_or(0, |buffer| buffer.size() as usize);
        let slots = Usage::of(&self.slots);
        Usage {
            held_bytes: on_cpu.max(on_gpu) + slots.held_bytes,
            needed_bytes: self.used * size_of::<T>() + slots.needed_bytes,
        }
    }

    pub fn slice(&self) -> Option<wgpu::BufferSlice<'_>> {
        self.buffer.as_ref().map(|buffer| buffer.slice(..))
    }

    fn write_dirty(&mut self, device: &wgpu::Device, queue: &wgpu::Queue) -> Result<usize, Error> {
        self.slots.truncate(self.filled);
        let bytes = size_of_val(self.items.as_slice()) as u64;
        if bytes > self.buffer.as_ref().map_or(0, wgpu::Buffer::size) {
            self.grow(bytes, device)?;
        }
        let Some(buffer) = &self.buffer else { return Ok(0) };
        self.dirty.retain(|range| !range.is_empty());
        self.dirty.sort_unstable_by_key(|range| range.start);
        self.dirty.dedup_by(|next, last| {
            let is_near = next.start <= last.end + BRIDGED_BYTES / size_of::<T>();
            last.end = if is_near { next.end } else { last.end };
            is_near
        });
        let write = |range: Range<usize>| {
            let bytes: &[u8] = cast_slice(&self.items[range.clone()]);
            write_buffer(queue, buffer, range.start * size_of::<T>(), bytes).map(|()| bytes.len())
        };
        self.dirty.drain(..).map(write).sum()
    }

    fn grow(&mut self, bytes: u64, device: &wgpu::Device) -> Result<(), TooLarge> {
        let limit = device.limits().max_buffer_size;
        if bytes > limit {
            return Err(TooLarge::Buffer { bytes, limit });
        }
        self.buffer = Some(device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("quadtext"),
            size: bytes.next_power_of_two().min(limit),
            usage: T::USAGE | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        }));
        self.dirty.clear();
        self.dirty.push(0..self.items.len());
        Ok(())
    }
}

impl<T: Item> Slot<T> {
    /// Writes the chunks that differ, of a slice as long as the last.
    fn patch(&mut self, source: &[T], items: &mut [T], dirty: &mut Vec<Range<usize>>) {
        let chunks = self.source.chunks_mut(CHUNK).zip(source.chunks(CHUNK));
        for ((old, new), start) in chunks.zip((self.room.start..).step_by(CHUNK)) {
            if cast_slice::<T, u8>(old) != cast_slice::<T, u8>(new) {
                old.copy_from_slice(new);
                copy_shifted(new, self.shift, &mut items[start..]);
                dirty.push(start..start + new.len());
            }
        }
    }

    /// Writes the first `len` items of the room: `source`, then zeroes.
    fn rewrite(
        &mut self,
        source: &[T],
        shift: T::Shift,
        len: usize,
        items: &mut [T],
        dirty: &mut Vec<Range<usize>>,
    ) {
        source.clone_into(&mut self.source);
        self.shift = shift;
        let written = self.room.start..self.room.start + len;
        let target = &mut items[written.clone()];
        copy_shifted(source, shift, target);
        target[source.len()..].fill(T::zeroed());
        dirty.push(written);
    }
}

/// Writes to a buffer in the one way that tells of a lost device. There, `create_buffer_init` panics,
/// and so does `Queue::write_buffer` if the buffer was made after the loss.
pub(crate) fn write_buffer(
    queue: &wgpu::Queue,
    buffer: &wgpu::Buffer,
    offset: usize,
    bytes: &[u8],
) -> Result<(), Error> {
    if let Some(size) = wgpu::BufferSize::new(bytes.len() as u64) {
        let view = queue.write_buffer_with(buffer, offset as u64, size);
        view.ok_or(Error::DeviceLost)?.copy_from_slice(bytes);
    }
    Ok(())
}

/// The size of a new slot for `len` items. Indices keep to whole triangles.
fn room_for(len: usize) -> usize {
    (len + len / 2).next_multiple_of(3)
}

fn copy_shifted<T: Item>(source: &[T], shift: T::Shift, target: &mut [T]) {
    target.iter_mut().zip(source).for_each(|(target, item)| *target = item.shifted(shift));
}
