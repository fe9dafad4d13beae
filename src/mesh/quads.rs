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

impl Mesh {
    /// Indexes `vertices` as quads, to be drawn with `texture`.
    pub(super) fn index_quads(&mut self, vertices: Range<usize>, texture: TextureId) {
        let start = self.indices.len();
        self.indices.resize(start + vertices.len() / 4 * 6, 0);
        let mut indices = [0, 1, 2, 2, 3, 0].map(|corner| vertices.start as u32 + corner);
        for quad in self.indices[start..].as_chunks_mut().0 {
            *quad = indices;
            indices = indices.map(|index| index + 4);
        }
        self.end_batch(texture);
    }
}
