//! One entity's mesh on the GPU.

use crate::surplus::Surplus;
use bevy::prelude::*;
use bevy::render::render_resource::{BufferUsages, RawBufferVec};
use bevy::render::renderer::{RenderDevice, RenderQueue};
use quadtext::{Batch, Mesh, Vertex};

pub(super) struct Buffers {
    pub vertices: RawBufferVec<Vertex>,
    pub indices: RawBufferVec<u32>,
    pub batches: Vec<Batch>,
    /// Whether some camera sees it in this frame.
    pub is_seen: bool,
    is_new: bool,
    surplus: Surplus,
}

impl Buffers {
    pub fn new() -> Self {
        Self {
            vertices: labelled(BufferUsages::VERTEX),
            indices: labelled(BufferUsages::INDEX),
            batches: Vec::new(),
            is_seen: false,
            is_new: true,
            surplus: default(),
        }
    }

    /// Brings the buffers up to date with `mesh`, once in each frame.
    pub fn update(
        &mut self,
        mesh: &Mesh,
        is_changed: bool,
        device: &RenderDevice,
        queue: &RenderQueue,
    ) {
        let needed = size_of_val(mesh.vertices.as_slice());
        if self.surplus.has_lasted(self.vertices.capacity() * size_of::<Vertex>(), needed) {
            *self = Self::new();
        }
        if !(std::mem::take(&mut self.is_new) || is_changed) {
            return;
        }
        let bytes = needed.max(size_of_val(mesh.indices.as_slice())) as u64;
        let limit = device.limits().max_buffer_size;
        if bytes > limit {
            error!("a text needs a buffer of {bytes} bytes, and the device's limit is {limit}");
            return self.batches.clear();
        }
        write(&mut self.vertices, &mesh.vertices, device, queue);
        write(&mut self.indices, &mesh.indices, device, queue);
        self.batches.clone_from(&mesh.batches);
    }
}

/// An empty buffer that has our name in GPU debuggers and memory reports.
pub(super) fn labelled<T: bytemuck::Pod>(usage: BufferUsages) -> RawBufferVec<T> {
    let mut buffer = RawBufferVec::new(usage);
    buffer.set_label(Some("quadtext"));
    buffer
}

fn write<T: bytemuck::Pod + PartialEq>(
    buffer: &mut RawBufferVec<T>,
    items: &[T],
    device: &RenderDevice,
    queue: &RenderQueue,
) {
    if buffer.values() != items && !items.is_empty() {
        items.clone_into(buffer.values_mut());
        let most = device.limits().max_buffer_size / size_of::<T>() as u64;
        // With room to spare, text that is edited seldom needs a new buffer.
        buffer.reserve(most.min(items.len().next_power_of_two() as u64) as usize, device);
        buffer.write_buffer(device, queue);
    }
}
