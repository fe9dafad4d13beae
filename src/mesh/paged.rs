//! Writes quads over an earlier text mesh, and batches them by atlas page.
//!
//! The old vertices serve as room for the new, and the old indices are still right, so a message
//! costs no more than its own vertices.

use super::quads::quad_indices;
use super::{Batch, Mesh, Vertex};
use crate::atlas::{Atlas, PageId};
use glam::Vec2;

pub(super) struct PagedQuads<'a> {
    mesh: &'a mut Mesh,
    count: usize,
    /// The page of the quads after the last batch. Until a glyph needs one, any page will do.
    page: Option<PageId>,
}

impl<'a> PagedQuads<'a> {
    pub fn over(mesh: &'a mut Mesh) -> Self {
        mesh.batches.clear();
        Self { mesh, count: 0, page: None }
    }

    pub fn page(&self) -> Option<PageId> {
        self.page
    }

    /// The next quads. They become part of the mesh through [`advance`](Self::advance).
    #[inline]
    pub fn room_for(&mut self, quads: usize) -> &mut [[Vertex; 4]] {
        let end = (self.count + quads) * 4;
        if self.mesh.vertices.len() < end {
            self.mesh.vertices.resize(end, bytemuck::Zeroable::zeroed());
        }
        self.mesh.vertices[self.count * 4..end].as_chunks_mut().0
    }

    pub fn advance(&mut self, quads: usize) {
        self.count += quads;
    }

    pub fn len(&self) -> usize {
        self.count
    }

    /// Moves the quads from the one numbered `first` on.
    pub fn shift_from(&mut self, first: usize, shift: Vec2) {
        for vertex in &mut self.mesh.vertices[first * 4..self.count * 4] {
            vertex.position = (Vec2::from(vertex.position) + shift).into();
        }
    }

    pub fn push(&mut self, quad: [Vertex; 4]) {
        self.room_for(1)[0] = quad;
        self.advance(1);
    }

    /// Draws the next quads from `page`, and keeps it for this frame.
    pub fn turn_to(&mut self, page: PageId, atlas: &mut Atlas) {
        if self.page != Some(page) {
            atlas.keep(page.into());
            self.end_batch();
            self.page = Some(page);
        }
    }

    pub fn finish(mut self, atlas: &mut Atlas) {
        if self.page.is_none() && self.count > 0 {
            self.turn_to(atlas.any_page(), atlas);
        }
        self.end_batch();
        self.mesh.vertices.truncate(self.count * 4);
        let indexed = self.mesh.indices.len() / 6;
        self.mesh.indices.truncate(self.count * 6);
        if indexed < self.count {
            self.mesh.indices.extend(
                (indexed as u32..self.count as u32).flat_map(|quad| quad_indices(quad * 4)),
            );
        }
    }

    fn end_batch(&mut self) {
        let indices =
            self.mesh.batches.last().map_or(0, |batch| batch.indices.end)..self.count as u32 * 6;
        if let Some(page) = self.page.filter(|_| !indices.is_empty()) {
            self.mesh.batches.push(Batch { texture: page.into(), indices });
        }
    }
}
