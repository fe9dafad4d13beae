//! Bars and dials: the stretched sprite, cut where a moving line has got to.

use super::canvas::Canvas;
use crate::Rect;
use crate::mesh::append::cut_upright;
use crate::mesh::polygon::Polygon;
use crate::mesh::{Mesh, Vertex};
use glam::Vec2;
use std::f32::consts::FRAC_PI_2;
use std::ops::Range;

/// The way in which a [filled](super::Fill::filled) sprite is uncovered. Angles are those of a
/// square, and stretch with the rectangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sweep {
    /// From left to right.
    Horizontal,
    /// From bottom to top.
    Vertical,
    /// Clockwise around the bottom left corner, from the left edge.
    Radial90,
    /// Clockwise around the middle of the bottom edge, from the left.
    Radial180,
    /// Clockwise around the centre, from the top.
    Radial360,
}

/// A hand that turns clockwise.
struct Dial {
    /// In fractions of the rectangle.
    pivot: Vec2,
    /// From the pivot to the edges, in the same fractions.
    reach: Vec2,
    /// Where it starts and stops, in quarter turns from straight up.
    quarters: Range<i8>,
}

impl Sweep {
    /// Writes what lies between two fractions of the sweep.
    pub(super) fn write(self, [from, to]: [f32; 2], canvas: &Canvas, mesh: &mut Mesh) {
        let Some(quad) = canvas.whole().filter(|_| from < to) else { return };
        let (first, rect) = (mesh.vertices.len(), canvas.rect);
        let mut bar = |min: [f32; 2], max: [f32; 2]| {
            let part = Rect { min: point(rect, min.into()), max: point(rect, max.into()) };
            mesh.vertices.extend(cut_upright(quad, part).into_iter().flatten());
        };
        let dial = |pivot: [f32; 2], reach: [f32; 2], quarters| Dial {
            pivot: pivot.into(),
            reach: reach.into(),
            quarters,
        };
        match self {
            _ if to - from == 1.0 => mesh.vertices.extend(quad),
            Self::Horizontal => bar([from, 0.0], [to, 1.0]),
            Self::Vertical => bar([0.0, 1.0 - to], [1.0, 1.0 - from]),
            Self::Radial90 => {
                dial([0.0, 1.0], [1.0, 1.0], 0..1).write([from, to], quad, rect, mesh)
            }
            Self::Radial180 => {
                dial([0.5, 1.0], [0.5, 1.0], -1..1).write([from, to], quad, rect, mesh)
            }
            Self::Radial360 => {
                dial([0.5, 0.5], [0.5, 0.5], 0..4).write([from, to], quad, rect, mesh)
            }
        }
        mesh.index_quads(first..mesh.vertices.len(), canvas.sprite.texture.id);
    }
}

impl Dial {
    /// Quarter by quarter, since what a hand leaves of one is convex.
    fn write(&self, part: [f32; 2], quad: [Vertex; 4], rect: Rect, mesh: &mut Mesh) {
        let turns = self.quarters.len() as f32;
        let [from, to] = part.map(|share| f32::from(self.quarters.start) + share * turns);
        let pivot = point(rect, self.pivot);
        // How far clockwise of a hand a position is.
        let past = |hand: f32, position: Vec2| {
            let direction = Vec2::from_angle((hand - 1.0) * FRAC_PI_2) * self.reach;
            direction.perp_dot((position - pivot) / rect.size())
        };
        for quarter in self.quarters.clone() {
            let (start, end) = (f32::from(quarter), f32::from(quarter + 1));
            let outwards = [[1.0, -1.0], [1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0]]
                [quarter.rem_euclid(4) as usize];
            let corner = point(rect, self.pivot + self.reach * Vec2::from(outwards));
            let area = Rect { min: pivot.min(corner), max: pivot.max(corner) };
            let Some(piece) = cut_upright(quad, area).filter(|_| from < end && to > start) else {
                continue;
            };
            Polygon::new(&piece)
                .keep(|position| if from > start { past(from, position) } else { 0.0 })
                .keep(|position| if to < end { -past(to, position) } else { 0.0 })
                .push_quads(mesh);
        }
    }
}

/// The point at `fractions` of the way across and down.
fn point(rect: Rect, fractions: Vec2) -> Vec2 {
    rect.min * (1.0 - fractions) + rect.max * fractions
}
