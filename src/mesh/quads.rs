//! The order of a quad's vertices and indices, written once.

use super::{Mesh, Vertex};
use crate::{Rect, TextureId};
use glam::Vec2;
use std::ops::Range;

/// The vertices that cover `rect`, given the UV at each of its [corners](Rect::corners).
#[inline]
pub(super) fn quad(rect: Rect, uvs: [Vec2; 4], color: [u8; 4]) -> [Vertex; 4] {
    let corners = rect.corners();
    std::array::from_fn(|corner| Vertex {
        position: corners[corner].into(),
        uv: uvs[corner].into(),
        color,
    })
}

/// The two triangles of the quad whose vertices start at `first`.
#[inline]
pub(super) fn quad_indices(first: u32) -> [u32; 6] {
    [0, 1, 2, 2, 3, 0].map(|corner| first + corner)
}

impl Mesh {
    /// Indexes `vertices` as quads, to be drawn with `texture`.
    pub(super) fn index_quads(&mut self, vertices: Range<usize>, texture: TextureId) {
        let written = self.indices.len();
        self.indices.resize(written + vertices.len() / 4 * 6, 0);
        for (indices, quad) in self.indices[written..].as_chunks_mut().0.iter_mut().zip(0..) {
            *indices = quad_indices(vertices.start as u32 + 4 * quad);
        }
        self.end_batch(texture);
    }
}
