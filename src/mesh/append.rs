//! Joins meshes into one, whole or cut to a rectangle.

use super::polygon::{Polygon, between};
use super::{Batch, Mesh, Vertex};
use crate::Rect;
use glam::Vec2;
use std::ops::Range;

impl Mesh {
    /// Adds `other` on top, moved by `offset`. Returns the range of the new vertices.
    pub fn append(&mut self, other: &Self, offset: impl Into<Vec2>) -> Range<usize> {
        let (first, offset) = (self.vertices.len(), offset.into());
        if offset.is_finite() {
            self.vertices.extend(other.vertices.iter().map(|vertex| vertex.moved(offset)));
            for batch in &other.batches {
                let indices = other.indices_of(batch).iter();
                self.indices.extend(indices.map(|index| index.saturating_add(first as u32)));
                self.end_batch(batch.texture);
            }
        }
        first..self.vertices.len()
    }

    /// Like [`append`](Self::append), but adds only what lies in `clip` once it is moved, so that
    /// drawing needs no scissor. All that it adds is quads.
    pub fn append_clipped(
        &mut self,
        other: &Self,
        offset: impl Into<Vec2>,
        clip: Rect,
    ) -> Range<usize> {
        let (first, offset) = (self.vertices.len(), offset.into());
        let vertex = |index: u32| Some(other.vertices.get(index as usize)?.moved(offset));
        for batch in other.batches.iter().filter(|_| offset.is_finite()) {
            let (start, mut indices) = (self.vertices.len(), other.indices_of(batch));
            while let Some((&triangle, rest)) = indices.split_first_chunk::<3>() {
                if let Some(quad) = upright_quad(indices, vertex) {
                    self.vertices.extend(cut_upright(quad, clip).into_iter().flatten());
                    indices = &indices[6..];
                    continue;
                }
                if let [Some(a), Some(b), Some(c)] = triangle.map(vertex) {
                    cut_triangle([a, b, c], clip).push_quads(self);
                }
                indices = rest;
            }
            self.index_quads(start..self.vertices.len(), batch.texture);
        }
        first..self.vertices.len()
    }

    /// The whole triangles of a batch; none if it reaches past the indices.
    pub(crate) fn indices_of(&self, batch: &Batch) -> &[u32] {
        let indices = self.indices.get(batch.indices.start as usize..batch.indices.end as usize);
        indices.unwrap_or_default().as_chunks::<3>().0.as_flattened()
    }
}

/// Adds the vertices of what lies in `clip` of `quad`, as quads.
#[inline(always)]
pub(super) fn push_clipped_quad(mesh: &mut Mesh, quad @ [a, b, c, d]: [Vertex; 4], clip: Rect) {
    if is_upright(&quad) {
        mesh.vertices.extend(cut_upright(quad, clip).into_iter().flatten());
    } else {
        cut_triangle([a, b, c], clip).push_quads(mesh);
        cut_triangle([c, d, a], clip).push_quads(mesh);
    }
}

/// Cuts an upright quad to `clip` where it is. One that is outside shrinks to a point.
pub(super) fn clip_quad(quad: &mut [Vertex; 4], clip: Rect) {
    if !is_inside(quad, clip) {
        let position = Vec2::from(quad[0].position).clamp(clip.min, clip.max).into();
        *quad = cut_upright(*quad, clip).unwrap_or([Vertex { position, ..Vertex::default() }; 4]);
    }
}

pub(super) fn is_inside(quad: &[Vertex; 4], clip: Rect) -> bool {
    let mut corners = quad.iter().map(|vertex| Vec2::from(vertex.position));
    corners.all(|corner| corner.cmpge(clip.min).all() && corner.cmple(clip.max).all())
}

/// The quad that `indices` start with, if it is a rectangle with its corners in the usual order.
fn upright_quad(indices: &[u32], vertex: impl Fn(u32) -> Option<Vertex>) -> Option<[Vertex; 4]> {
    let &[a, b, c, again_c, d, again_a] = indices.first_chunk()?;
    let quad = [vertex(a)?, vertex(b)?, vertex(c)?, vertex(d)?];
    ((a, c) == (again_a, again_c) && is_upright(&quad)).then_some(quad)
}

pub(super) fn is_upright(quad: &[Vertex; 4]) -> bool {
    let rect = rect_of(quad);
    rect.min.cmple(rect.max).all()
        && rect.corners() == quad.map(|corner| Vec2::from(corner.position))
}

fn rect_of(quad: &[Vertex; 4]) -> Rect {
    Rect { min: quad[1].position.into(), max: quad[3].position.into() }
}

/// The part of an upright quad that lies in `clip`, which is one upright quad again.
pub(super) fn cut_upright(quad: [Vertex; 4], clip: Rect) -> Option<[Vertex; 4]> {
    let whole = rect_of(&quad);
    let kept = whole.intersection(clip)?;
    if kept == whole {
        return Some(quad);
    }
    let [bottom_left, top_left, top_right, bottom_right] = quad;
    let [from, to] = [kept.min, kept.max].map(|corner| (corner - whole.min) / whole.size());
    // An edge that is not cut needs no blending, and most cuts are of one edge.
    let part = |a, b, share| match share {
        0.0 => a,
        1.0 => b,
        _ => between(a, b, share),
    };
    let [left, right] = [from.x, to.x]
        .map(|share| (part(top_left, top_right, share), part(bottom_left, bottom_right, share)));
    let at = |(top, bottom), share, corner: Vec2| Vertex {
        position: corner.into(),
        ..part(top, bottom, share)
    };
    let [a, b, c, d] = kept.corners();
    Some([at(left, to.y, a), at(left, from.y, b), at(right, from.y, c), at(right, to.y, d)])
}

fn cut_triangle(corners: [Vertex; 3], clip: Rect) -> Polygon {
    Polygon::new(&corners)
        .keep(|point| point.x - clip.min.x)
        .keep(|point| clip.max.x - point.x)
        .keep(|point| point.y - clip.min.y)
        .keep(|point| clip.max.y - point.y)
}
