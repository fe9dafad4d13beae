//! For the engines that stop at glyphs: the least that any renderer must add, which is a hash
//! look-up for each glyph and the quad that quadtext writes.

use foldhash::HashMap;
use quadtext::{Mesh, Vertex};
use std::hint::black_box;

#[derive(Default)]
pub struct Quads {
    atlas: HashMap<(u64, u32), [f32; 4]>,
    mesh: Mesh,
}

impl Quads {
    #[inline]
    pub fn push(&mut self, font: u64, glyph: u32, [x, y]: [f32; 2], color: [u8; 4]) {
        let [u0, v0, u1, v1] = *self.atlas.entry((font, glyph)).or_insert([0.0, 0.0, 0.01, 0.01]);
        let first = self.mesh.vertices.len() as u32;
        let corners = [
            ([x, y], [u0, v1]),
            ([x, y - 12.0], [u0, v0]),
            ([x + 9.0, y - 12.0], [u1, v0]),
            ([x + 9.0, y], [u1, v1]),
        ];
        self.mesh.vertices.extend(corners.map(|(position, uv)| Vertex { position, uv, color }));
        self.mesh.indices.extend([0, 1, 2, 2, 3, 0].map(|corner| first + corner));
    }

    /// Counts the quads, and starts over.
    pub fn finish(&mut self) -> usize {
        let quads = black_box(&self.mesh).vertices.len() / 4;
        self.mesh.clear();
        quads
    }
}
