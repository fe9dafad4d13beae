//! Cuts convex shapes along straight lines, keeping their texture and colours where they were.

use super::{Mesh, Vertex};
use glam::Vec2;
use smallvec::SmallVec;

/// The corners of a convex shape, in order around it.
pub(super) struct Polygon(SmallVec<[Vertex; 8]>);

impl Polygon {
    pub fn new(corners: &[Vertex]) -> Self {
        Self(corners.into())
    }

    /// Keeps the part where `distance`, from some line, is not negative.
    pub fn keep(self, distance: impl Fn(Vec2) -> f32) -> Self {
        let mut kept = SmallVec::new();
        for (&from, &to) in self.0.iter().zip(self.0.iter().cycle().skip(1)) {
            let [here, there] = [from, to].map(|vertex| distance(vertex.position.into()));
            if here >= 0.0 {
                kept.push(from);
            }
            // Always from the inside out, so that two shapes cut a shared edge at one point.
            if here > 0.0 && there < 0.0 {
                kept.push(between(from, to, here / (here - there)));
            } else if here < 0.0 && there > 0.0 {
                kept.push(between(to, from, there / (there - here)));
            }
        }
        Self(kept)
    }

    /// Adds the vertices of a fan of quads. A triangle is a quad whose last two corners are one.
    pub fn push_quads(&self, mesh: &mut Mesh) {
        let corners = &self.0;
        for second in (1..corners.len().saturating_sub(1)).step_by(2) {
            let last = (second + 2).min(corners.len() - 1);
            mesh.vertices.extend([0, second, second + 1, last].map(|corner| corners[corner]));
        }
    }
}

/// The vertex `share` of the way from one to another.
pub(super) fn between(from: Vertex, to: Vertex, share: f32) -> Vertex {
    Vertex {
        position: std::array::from_fn(|axis| mix(from.position[axis], to.position[axis], share)),
        uv: std::array::from_fn(|axis| mix(from.uv[axis], to.uv[axis], share)),
        color: std::array::from_fn(|channel| {
            (mix(from.color[channel].into(), to.color[channel].into(), share) + 0.5) as u8
        }),
    }
}

/// Exact at both ends and between equal values, so that edges which met still meet.
pub(super) fn mix(from: f32, to: f32, share: f32) -> f32 {
    if from == to { from } else { from * (1.0 - share) + to * share }
}
