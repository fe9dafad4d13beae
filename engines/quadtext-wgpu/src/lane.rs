//! A GPU buffer that is filled anew in every frame, but uploads only what differs.
//!
//! The n-th slice of a frame goes to the n-th slot and is compared with what that held. Comparing
//! needs no identity for a mesh, so it is right whatever the host draws and in whichever order.
//! Slots have room to spare, so that one that grows a little does not move those after it.

use crate::TooLarge;
use bytemuck::{Pod, cast_slice};
use std::ops::Range;

/// Items are compared this many at a time, so that one emote in a large panel is a small upload.
const CHUNK: usize = 512;
/// Each write costs about as much as copying this many bytes, so smaller gaps are written too.
const BRIDGED_BYTES: usize = 16 << 10;

/// What a [`Lane`] holds.
pub(crate) trait Item: Pod {
    /// What is added to each item of a slice on its way into the buffer.
    type Shift: Copy + PartialEq;
    const USAGE: wgpu::BufferUsages;

    fn shifted(self, shift: Self::Shift) -> Self;
}

pub(crate) struct Lane<T: Item> {
    slots: Vec<Slot<T>>,
    /// How many slots this frame has filled, and where the last of them ends.
    filled: usize,
    end: usize,
    /// What the buffer holds after the next upload. A slot's spare room is zeroed.
    items: Vec<T>,
    dirty: Vec<Range<usize>>,
    buffer: Option<wgpu::Buffer>,
}

struct Slot<T: Item> {
    source: Vec<T>,
    shift: T::Shift,
    room: Range<usize>,
}

impl<T: Item> Lane<T> {
    pub fn new() -> Self {
        Self {
            slots: Vec::new(),
            filled: 0,
            end: 0,
            items: Vec::new(),
            dirty: Vec::new(),
            buffer: None,
        }
    }

    pub fn start_frame(&mut self) {
        (self.filled, self.end) = (0, 0);
    }

    /// Puts `source` in the next slot, and returns the slot's place in the buffer.
    pub fn push(&mut self, source: &[T], shift: T::Shift) -> Range<u32> {
        if self.filled == self.slots.len() {
            self.slots.push(Slot { source: Vec::new(), shift, room: 0..0 });
        }
        let slot = &mut self.slots[self.filled];
        let fits = (source.len()..=source.len() * 4 + CHUNK).contains(&slot.room.len());
        let room = self.end..self.end + if fits { slot.room.len() } else { room_for(source.len()) };
        if room.end > self.items.len() {
            self.items.resize(room.end, T::zeroed());
        }
        if (&slot.room, slot.shift, slot.source.len()) == (&room, shift, source.len()) {
            slot.patch(source, &mut self.items, &mut self.dirty);
        } else {
            (slot.room, slot.shift) = (room.clone(), shift);
            slot.rewrite(source, &mut self.items, &mut self.dirty);
        }
        (self.filled, self.end) = (self.filled + 1, room.end);
        room.start as u32..room.end as u32
    }

    /// Brings the buffer up to date, and returns how many bytes that took.
    pub fn upload(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
    ) -> Result<usize, TooLarge> {
        self.slots.truncate(self.filled);
        let bytes = (self.end * size_of::<T>()) as u64;
        if bytes > self.buffer.as_ref().map_or(0, wgpu::Buffer::size) {
            self.grow(bytes, device)?;
        }
        let Some(buffer) = &self.buffer else { return Ok(0) };
        let write = |range: Range<usize>| {
            let bytes: &[u8] = cast_slice(&self.items[range.clone()]);
            queue.write_buffer(buffer, (range.start * size_of::<T>()) as u64, bytes);
            bytes.len()
        };
        Ok(self.dirty.drain(..).map(write).sum())
    }

    pub fn slice(&self) -> Option<wgpu::BufferSlice<'_>> {
        self.buffer.as_ref().map(|buffer| buffer.slice(..))
    }

    fn grow(&mut self, bytes: u64, device: &wgpu::Device) -> Result<(), TooLarge> {
        let limit = device.limits().max_buffer_size;
        if bytes > limit {
            *self = Self::new();
            return Err(TooLarge::Buffer { bytes, limit });
        }
        self.buffer = Some(device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("quadtext"),
            size: bytes.next_power_of_two().min(limit),
            usage: T::USAGE | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        }));
        self.dirty.clear();
        self.dirty.push(0..self.end);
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
                mark::<T>(dirty, start..start + new.len());
            }
        }
    }

    fn rewrite(&mut self, source: &[T], items: &mut [T], dirty: &mut Vec<Range<usize>>) {
        source.clone_into(&mut self.source);
        let room = &mut items[self.room.clone()];
        copy_shifted(source, self.shift, room);
        room[source.len()..].fill(T::zeroed());
        mark::<T>(dirty, self.room.clone());
    }
}

/// The size of a new slot for `len` items. Indices keep to whole triangles.
fn room_for(len: usize) -> usize {
    (len + len / 2).next_multiple_of(3)
}

fn copy_shifted<T: Item>(source: &[T], shift: T::Shift, target: &mut [T]) {
    target.iter_mut().zip(source).for_each(|(target, item)| *target = item.shifted(shift));
}

fn mark<T>(dirty: &mut Vec<Range<usize>>, range: Range<usize>) {
    match dirty.last_mut() {
        _ if range.is_empty() => {}
        Some(last) if (range.start - last.end) * size_of::<T>() <= BRIDGED_BYTES => {
            last.end = range.end
        }
        _ => dirty.push(range),
    }
}
