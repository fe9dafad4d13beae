//! The ways in which a sprite can cover a rectangle. Each treats the sprite as its untrimmed,
//! upright picture, and writes quads only where the texture has kept some of it.

mod axis;
mod canvas;
mod grid;
mod slices;
mod sweep;

pub use slices::{Parts, Repeat};
pub use sweep::Sweep;

use super::Mesh;
use crate::{Color, Limits, Rect, Sprite};
use canvas::Canvas;
use glam::{BVec2, UVec2};
use std::ops::Range;

/// How [`Mesh::fill`] covers a rectangle with a sprite.
///
/// ```
/// # use quadtext::*;
/// # let texture = Texture { id: TextureId::Host(1, AlphaMode::Straight), size: (24, 24).into(), filter: Filter::Linear };
/// let bubble = Sprite::whole(texture).bordered(Borders::all(8.0));
/// let mut mesh = Mesh::default();
/// let fill = Fill::sliced().tint(Color::rgb(40, 60, 90));
/// let written = mesh.fill(&bubble, Rect::new(0.0, 0.0, 200.0, 40.0), fill)?;
/// assert_eq!(written.len(), 9 * 4);
/// # Ok::<(), TooManyQuads>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fill {
    pattern: Pattern,
    tint: Color,
    flip: BVec2,
    /// `None` follows the sprite's scale.
    texel_size: Option<f32>,
    display_scale: f32,
    max_quads: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Pattern {
    Tiled,
    Slices(Parts),
    /// The part of a sweep between two fractions of it.
    Swept(Sweep, [f32; 2]),
    Grid(UVec2),
}

/// A fill was refused for its size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the fill needs {quads} quads, over the limit of {limit}")]
#[non_exhaustive]
pub struct TooManyQuads {
    /// What the fill would take.
    pub quads: u64,
    /// The most that is allowed.
    pub limit: usize,
}

impl Default for Fill {
    fn default() -> Self {
        Self::simple()
    }
}

impl Fill {
    /// One quad, stretched.
    pub fn simple() -> Self {
        Self::filled(Sweep::Horizontal, 1.0)
    }

    /// A nine-slice: the corners keep their size, and the edges and the centre stretch.
    /// [Borders](Sprite::borders) that do not fit shrink in proportion.
    pub fn sliced() -> Self {
        Self::advanced(Parts::all(Repeat::Stretch))
    }

    /// A nine-slice without its centre.
    pub fn hollow() -> Self {
        Self::advanced(Parts { center: Repeat::Hide, ..Parts::all(Repeat::Stretch) })
    }

    /// A nine-slice whose centre and edges are each hidden, stretched or tiled.
    pub fn advanced(parts: Parts) -> Self {
        Self::of(Pattern::Slices(parts))
    }

    /// What lies inside the sprite's borders, repeated from the top left. Edges that were trimmed
    /// off stay as gaps, and the last row and column are cut.
    pub fn tiled() -> Self {
        Self::of(Pattern::Tiled)
    }

    /// The first `amount` of a sweep, from 0 to 1: for bars and cooldown dials.
    pub fn filled(sweep: Sweep, amount: f32) -> Self {
        Self::of(Pattern::Swept(sweep, [0.0, amount.clamp(0.0, 1.0)]))
    }

    /// Like [`filled`](Self::filled), from the other end: leftwards, downwards or counter-clockwise.
    pub fn filled_inverted(sweep: Sweep, amount: f32) -> Self {
        Self::of(Pattern::Swept(sweep, [1.0 - amount.clamp(0.0, 1.0), 1.0]))
    }

    /// `columns` by `rows` shared vertices, at least two of each, for the caller to bend.
    /// They are numbered in rows from the bottom left.
    pub fn grid(columns: u32, rows: u32) -> Self {
        Self::of(Pattern::Grid(UVec2::new(columns, rows).max(UVec2::splat(2))))
    }

    /// Multiplies the sprite by `tint`.
    pub fn tint(self, tint: Color) -> Self {
        Self { tint, ..self }
    }

    /// Mirrors the sprite, with its borders, from left to right. A sweep keeps its direction.
    pub fn flip_horizontally(mut self) -> Self {
        self.flip.x ^= true;
        self
    }

    /// Mirrors the sprite, with its borders, from top to bottom. A sweep keeps its direction.
    pub fn flip_vertically(mut self) -> Self {
        self.flip.y ^= true;
        self
    }

    /// Sets the pixels that a texel of a border or a tile covers: 0.5 for art that was drawn at
    /// twice the size. To begin with, it is what gives the sprite its
    /// [natural size](crate::Sprite::natural_size).
    pub fn texel_size(self, texel_size: f32) -> Self {
        Self { texel_size: Some(texel_size), ..self }
    }

    /// Sets the device pixels per pixel that the mesh will be drawn at: 1 to begin with. Where
    /// texels do not line up with those, UVs stay half a texel inside, so no neighbour bleeds in.
    pub fn display_scale(self, display_scale: f32) -> Self {
        Self { display_scale, ..self }
    }

    /// Sets the bound on quads to that of `limits`.
    pub fn limits(self, limits: &Limits) -> Self {
        Self { max_quads: limits.fill_quads, ..self }
    }

    fn of(pattern: Pattern) -> Self {
        Self {
            pattern,
            tint: Color::WHITE,
            flip: BVec2::FALSE,
            texel_size: None,
            display_scale: 1.0,
            max_quads: Limits::default().fill_quads,
        }
    }

    fn check(&self, quads: u64) -> Result<(), TooManyQuads> {
        let limit = self.max_quads;
        if quads > limit as u64 { Err(TooManyQuads { quads, limit }) } else { Ok(()) }
    }
}

impl Mesh {
    /// Adds triangles that cover `rect` with `sprite`, and returns the range of their vertices, to
    /// bend or recolour. It is empty if a size or an amount is zero, negative or not a number.
    /// After an error the mesh is as it was.
    pub fn fill(
        &mut self,
        sprite: &Sprite,
        rect: Rect,
        fill: Fill,
    ) -> Result<Range<usize>, TooManyQuads> {
        let first = self.vertices.len();
        let Some(canvas) = Canvas::new(sprite, rect, &fill) else { return Ok(first..first) };
        match fill.pattern {
            Pattern::Tiled => slices::write(&[slices::tiles(&canvas)], &canvas, self)?,
            Pattern::Slices(parts) => slices::write(&parts.patches(&canvas), &canvas, self)?,
            Pattern::Swept(sweep, part) => sweep.write(part, &canvas, self),
            Pattern::Grid(counts) => grid::write(counts, &canvas, self)?,
        }
        Ok(first..self.vertices.len())
    }
}
