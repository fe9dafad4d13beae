//! Plain rectangles, drawn from the white block of a glyph page.

use super::Mesh;
use super::quads::quad;
use crate::atlas::Atlas;
use crate::{Color, Rect, TextureId};

impl Mesh {
    /// Adds a rectangle of one colour. Returns its page, which later frames that show it must keep.
    pub(crate) fn push_solid(&mut self, rect: Rect, color: Color, atlas: &mut Atlas) -> TextureId {
        let (page, first) = (atlas.any_page().into(), self.vertices.len());
        atlas.keep(page);
        self.vertices.extend(quad(rect, [atlas.white_uv(); 4], color.premultiplied()));
        self.index_quads(first..first + 4, page);
        page
    }
}
