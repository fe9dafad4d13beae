//! Writes items' vertices into the panel's buffer. Each item has a room of its own there, and only
//! the quads that come out different are written and reported.

use super::slots::{Entry, Slots};
use crate::Vertex;
use crate::buffer;
use crate::color::product;
use glam::Vec2;
use std::ops::Range;

#[derive(Clone, Debug, Default)]
pub(super) struct VertexWriter {
    /// What this frame has changed.
    written: Vec<Range<usize>>,
    /// The vertices that are in no item's room.
    abandoned: usize,
    scratch: Vec<Vertex>,
}

impl VertexWriter {
    pub fn start_frame(&mut self) {
        self.written.clear();
        buffer::trim(&mut self.scratch);
    }

    pub fn written(&self) -> &[Range<usize>] {
        &self.written
    }

    pub fn release(&mut self, entry: &Entry) {
        self.abandoned += entry.room.len();
    }

    /// Returns whether the item had to move to another room.
    pub fn write(&mut self, entry: &mut Entry, vertices: &mut Vec<Vertex>) -> bool {
        self.place(entry);
        entry.vertex_count = self.scratch.len();
        let is_roomy = buffer::is_oversized::<Vertex>(entry.room.len(), self.scratch.len());
        if self.scratch.len() > entry.room.len() || is_roomy {
            self.release(entry);
            entry.room = vertices.len()..vertices.len() + self.scratch.len();
            vertices.extend_from_slice(&self.scratch);
            note(&mut self.written, entry.room.clone());
            return true;
        }
        for (new, start) in self.scratch.chunks(4).zip(entry.room.clone().step_by(4)) {
            let range = start..start + new.len();
            if vertices[range.clone()] != *new {
                vertices[range.clone()].copy_from_slice(new);
                note(&mut self.written, range);
            }
        }
        false
    }

    /// Closes the gaps once they are most of the buffer. Returns whether it did.
    pub fn compact(&mut self, slots: &mut Slots, vertices: &mut Vec<Vertex>) -> bool {
        if self.abandoned * 2 <= vertices.len() {
            return false;
        }
        let old = std::mem::take(vertices);
        slots.for_each_back_to_front(|entry| {
            let start = vertices.len();
            vertices.extend_from_slice(&old[entry.room.clone()][..entry.vertex_count]);
            entry.room = start..vertices.len();
        });
        self.abandoned = 0;
        self.written.clear();
        self.written.extend((!vertices.is_empty()).then_some(0..vertices.len()));
        true
    }

    /// Fills the scratch buffer with the item's vertices as the panel shows them.
    fn place(&mut self, Entry { item, .. }: &Entry) {
        self.scratch.clear();
        if item.is_external || !item.is_shown() {
            return;
        }
        let tint = item.tint.faded(item.alpha).premultiplied();
        self.scratch.extend(item.mesh.vertices.iter().map(|vertex| Vertex {
            position: item.transform.transform_point2(vertex.position.into()).into(),
            uv: vertex.uv,
            color: std::array::from_fn(|channel| product(vertex.color[channel], tint[channel])),
        }));
        let is_finite = |vertex: &Vertex| {
            [vertex.position, vertex.uv].map(Vec2::from).iter().all(|pair| pair.is_finite())
        };
        if !self.scratch.iter().all(is_finite) {
            self.scratch.clear();
        }
    }
}

fn note(written: &mut Vec<Range<usize>>, range: Range<usize>) {
    match written.last_mut() {
        Some(last) if last.end == range.start => last.end = range.end,
        _ => written.push(range),
    }
}
