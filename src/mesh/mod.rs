//! Triangles for a renderer: the glyph mesh and the sprite mesh of a layout.

mod append;
mod device;
mod fill;
mod frame_time;
mod image;
mod moment;
mod pictures;
mod polygon;
mod quads;
mod resizing;
mod runs;
mod solid;
mod spatial;
mod sprites;
mod text;

pub(crate) use device::DeviceScale;
pub use fill::{Fill, Parts, Repeat, Sweep, TooManyQuads};
pub(crate) use frame_time::FrameTime;
pub(crate) use moment::Moment;
pub(crate) use pictures::Pictures;
pub(crate) use resizing::Resizing;
pub(crate) use runs::{Joiner, LayeredMesh, Part};
pub use spatial::{Mesh3d, Vertex3d, Winding};
pub(crate) use sprites::SpriteMesh;
pub(crate) use text::{Dependencies, fade_tiles, write_text};

use crate::{Rect, TextureId, buffer};
use glam::{Affine2, Vec2};
use std::ops::Range;

/// One corner of a triangle, laid out for a vertex buffer: 20 bytes, castable with bytemuck.
#[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Vertex {
    /// In pixels from the top left, y down.
    pub position: [f32; 2],
    /// In fractions of the texture, from its top left.
    pub uv: [f32; 2],
    /// Premultiplied sRGB RGBA, to multiply the texel by.
    pub color: [u8; 4],
}

impl Vertex {
    #[inline]
    fn moved(&self, offset: Vec2) -> Self {
        Self { position: (Vec2::from(self.position) + offset).into(), ..*self }
    }
}

/// Triangles that share a texture, and so can be one draw call.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Batch {
    /// The texture to sample.
    pub texture: TextureId,
    /// The part of [`Mesh::indices`] to draw.
    pub indices: Range<u32>,
}

/// Textured triangles, to draw batch by batch with premultiplied alpha and no depth writes.
///
/// A quad's vertices run bottom left, top left, top right, bottom right, and its indices are
/// 0 1 2, 2 3 0: clockwise on screen.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    /// The corners.
    pub vertices: Vec<Vertex>,
    /// Three for each triangle.
    pub indices: Vec<u32>,
    /// In drawing order. Together they cover the indices.
    pub batches: Vec<Batch>,
}

impl Mesh {
    /// Whether there is nothing to draw.
    pub fn is_empty(&self) -> bool {
        self.indices.is_empty()
    }

    /// Empties the mesh, keeping its buffers.
    pub fn clear(&mut self) {
        self.vertices.clear();
        self.indices.clear();
        self.batches.clear();
    }

    /// The smallest rectangle around the vertices, if there are any.
    pub fn bounds(&self) -> Option<Rect> {
        let points = self.vertices.iter().map(|vertex| Vec2::from(vertex.position));
        points.map(|point| Rect { min: point, max: point }).reduce(|all, point| all.union(point))
    }

    /// Moves every vertex. `Affine2::from_scale(Vec2::new(1.0, -1.0))` gives y-up output.
    pub fn transform(&mut self, transform: Affine2) {
        for vertex in &mut self.vertices {
            vertex.position = transform.transform_point2(vertex.position.into()).into();
        }
    }

    /// Gives back room that a much larger mesh has left.
    pub(crate) fn trim(&mut self) {
        buffer::trim(&mut self.vertices);
        buffer::trim(&mut self.indices);
    }

    /// Puts the indices that are in no batch yet into one for `texture`.
    pub(crate) fn end_batch(&mut self, texture: TextureId) {
        let indices =
            self.batches.last().map_or(0, |batch| batch.indices.end)..self.indices.len() as u32;
        match self.batches.last_mut() {
            _ if indices.is_empty() => {}
            Some(last) if last.texture == texture => last.indices.end = indices.end,
            _ => self.batches.push(Batch { texture, indices }),
        }
    }
}
