//! A sprite on a lattice of shared vertices.

use super::canvas::Canvas;
use super::{Mesh, TooManyQuads};
use crate::mesh::polygon::between;
use glam::UVec2;

/// `counts` is the columns and rows of vertices, at least two of each.
pub(super) fn write(counts: UVec2, canvas: &Canvas, mesh: &mut Mesh) -> Result<(), TooManyQuads> {
    let cells = counts - 1;
    canvas.fill.check(cells.as_u64vec2().element_product())?;
    let Some([bottom_left, top_left, top_right, bottom_right]) = canvas.whole() else {
        return Ok(());
    };
    let first = mesh.vertices.len() as u32;
    for row in 0..counts.y {
        let up = row as f32 / cells.y as f32;
        let (left, right) =
            (between(bottom_left, top_left, up), between(bottom_right, top_right, up));
        let vertex = |column| between(left, right, column as f32 / cells.x as f32);
        mesh.vertices.extend((0..counts.x).map(vertex));
    }
    for row in 0..cells.y {
        for below in (0..cells.x).map(|column| first + row * counts.x + column) {
            let above = below + counts.x;
            mesh.indices.extend([below, above, below + 1, below + 1, above, above + 1]);
        }
    }
    mesh.end_batch(canvas.sprite.texture.id);
    Ok(())
}
