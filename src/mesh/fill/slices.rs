//! The fills that are rows and columns of quads: nine-slices and tiles.

use super::axis::Band;
use super::canvas::Canvas;
use super::{Mesh, TooManyQuads};

/// How one part of an [advanced fill](super::Fill::advanced) covers its room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repeat {
    /// It is not drawn.
    Hide,
    /// Once, stretched.
    Stretch,
    /// As often as fits, with the last one cut.
    Tile,
}

/// The parts of an [advanced fill](super::Fill::advanced). A corner shows unless both edges that
/// meet in it are hidden.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parts {
    /// The middle.
    pub center: Repeat,
    /// The left edge.
    pub left: Repeat,
    /// The top edge.
    pub top: Repeat,
    /// The right edge.
    pub right: Repeat,
    /// The bottom edge.
    pub bottom: Repeat,
}

/// A band across and a band down.
type Patch = Option<[Band; 2]>;

impl Parts {
    /// The same for every part.
    pub const fn all(repeat: Repeat) -> Self {
        Self { center: repeat, left: repeat, top: repeat, right: repeat, bottom: repeat }
    }

    /// Row by row from the top left.
    pub(super) fn patches(self, canvas: &Canvas) -> [Patch; 9] {
        let Self { center, left, top, right, bottom } = self;
        let corner =
            |a, b| if [a, b] == [Repeat::Hide; 2] { Repeat::Hide } else { Repeat::Stretch };
        let repeats = [
            [corner(top, left), top, corner(top, right)],
            [left, center, right],
            [corner(bottom, left), bottom, corner(bottom, right)],
        ];
        let (columns, rows) = (canvas.x.bands(), canvas.y.bands());
        std::array::from_fn(|index| {
            let (column, row) = (index % 3, index / 3);
            let (x, y) = (columns[column], rows[row]);
            match repeats[row][column] {
                Repeat::Hide => None,
                Repeat::Stretch => Some([x, y]),
                Repeat::Tile => Some([
                    if column == 1 { canvas.x.tiled(x) } else { x },
                    if row == 1 { canvas.y.tiled(y) } else { y },
                ]),
            }
        })
    }
}

/// The middle of the sprite, repeated over the whole rectangle.
pub(super) fn tiles(canvas: &Canvas) -> Patch {
    Some([&canvas.x, &canvas.y].map(|axis| {
        let mut middle = axis.bands()[1];
        middle.pixels = axis.target;
        axis.tiled(middle)
    }))
}

pub(super) fn write(
    patches: &[Patch],
    canvas: &Canvas,
    mesh: &mut Mesh,
) -> Result<(), TooManyQuads> {
    let quads = |[x, y]: &[Band; 2]| x.count().saturating_mul(y.count());
    let patches = patches.iter().flatten().filter(|patch| quads(patch) > 0);
    canvas.fill.check(patches.clone().map(quads).fold(0, u64::saturating_add))?;
    let first = mesh.vertices.len();
    for &[across, down] in patches {
        for y in canvas.y.spans(down) {
            mesh.vertices.extend(canvas.x.spans(across).flat_map(|x| canvas.quad(x, y)));
        }
    }
    mesh.index_quads(first..mesh.vertices.len(), canvas.sprite.texture.id);
    Ok(())
}
