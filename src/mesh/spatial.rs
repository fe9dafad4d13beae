//! Flat meshes placed in a 3D world, for signs and name plates.

use super::{Batch, Mesh};
use glam::{Mat4, Vec3};
use std::ops::Range;

/// A [`Vertex`](super::Vertex) in space: 36 bytes, castable with bytemuck.
#[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Vertex3d {
    /// In the world's units.
    pub position: [f32; 3],
    /// Of unit length, towards the reader.
    pub normal: [f32; 3],
    /// In fractions of the texture, from its top left.
    pub uv: [f32; 2],
    /// Premultiplied sRGB RGBA.
    pub color: [u8; 4],
}

/// The order of a triangle's corners, seen from where its normal points, in right-handed axes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Winding {
    /// The front in Godot.
    Clockwise,
    /// The front in glTF and Bevy, and by default in OpenGL and wgpu.
    CounterClockwise,
}

/// Textured triangles in space, to draw as a [`Mesh`] is drawn.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh3d {
    /// The corners.
    pub vertices: Vec<Vertex3d>,
    /// Three for each triangle.
    pub indices: Vec<u32>,
    /// In drawing order. Together they cover the indices.
    pub batches: Vec<Batch>,
}

impl Mesh3d {
    /// Adds `mesh`, stood up so that its pixel `(x, y)` is at `(x, -y, 0)` facing +Z, and then
    /// moved by the affine `transform`. Returns the range of the new vertices, which is empty if
    /// the transform flattens the mesh or takes it to infinity.
    pub fn append(
        &mut self,
        mesh: &Mesh,
        transform: impl Into<Mat4>,
        winding: Winding,
    ) -> Range<usize> {
        let (first, transform) = (self.vertices.len(), transform.into());
        let [right, up, out] = [0, 1, 2].map(|axis| transform.col(axis).truncate());
        let across = right.normalize_or_zero().cross(up.normalize_or_zero());
        let Some(facing) = across.try_normalize() else { return first..first };
        let is_mirrored = facing.dot(out) < 0.0;
        let normal = if is_mirrored { -facing } else { facing }.into();
        self.vertices.extend(mesh.vertices.iter().map(|vertex| {
            let [x, y] = vertex.position;
            let position = (transform.w_axis.truncate() + right * x - up * y).into();
            Vertex3d { position, normal, uv: vertex.uv, color: vertex.color }
        }));
        if self.vertices[first..].iter().all(|vertex| Vec3::from(vertex.position).is_finite()) {
            self.index(mesh, first as u32, (winding == Winding::CounterClockwise) != is_mirrored);
        } else {
            self.vertices.truncate(first);
        }
        first..self.vertices.len()
    }

    /// Empties the mesh, keeping its buffers.
    pub fn clear(&mut self) {
        self.vertices.clear();
        self.indices.clear();
        self.batches.clear();
    }

    /// The least and the greatest corner of the box around the vertices, if there are any.
    pub fn bounds(&self) -> Option<(Vec3, Vec3)> {
        let points = self.vertices.iter().map(|vertex| Vec3::from(vertex.position));
        points.map(|point| (point, point)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
    }

    fn index(&mut self, mesh: &Mesh, first: u32, is_reversed: bool) {
        for batch in &mesh.batches {
            let start = self.indices.len() as u32;
            for &[a, b, c] in mesh.indices_of(batch).as_chunks().0 {
                let corners = if is_reversed { [a, c, b] } else { [a, b, c] };
                self.indices.extend(corners.map(|index| index.saturating_add(first)));
            }
            let indices = start..self.indices.len() as u32;
            self.batches.push(Batch { texture: batch.texture, indices });
        }
    }
}
