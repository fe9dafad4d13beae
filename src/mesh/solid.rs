//! Plain rectangles, drawn from the white block of a glyph page.

use super::Mesh;
use super::quads::quad;
use crate::atlas::Atlas;
use crate::{Color, Rect};

impl Mesh {
    /// Adds a rectangle of one colour, and keeps its page for this frame.
    pub(crate) fn push_solid(&mut self, rect: Rect, color: Color, atlas: &mut Atlas) {
        let first = self.vertices.len();
        self.vertices.extend(quad(rect, [atlas.white_uv(); 4], color.premultiplied()));
        self.index_quads(first..first + 4, atlas.any_page().into());
    }
}
