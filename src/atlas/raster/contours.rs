//! A glyph's shape as closed polygons, flattened as the font gives it.

use crate::Rect;
use glam::{Affine2, Vec2};
use skrifa::PathSink;

/// How far, in texels, a straight edge may stray from the curve or the arc that it stands for.
pub(super) const TOLERANCE: f32 = 0.03;
/// Enough for a curve across the largest page. A damaged font's may be of any size.
const MOST_EDGES_IN_A_CURVE: u32 = 256;

#[derive(Default)]
pub(super) struct Contours {
    corners: Vec<Vec2>,
    /// Where each contour starts in `corners`.
    starts: Vec<usize>,
    /// Texels for each unit of what is drawn into it.
    scale: f32,
}

impl Contours {
    /// Empties it for a glyph whose units are `scale` texels.
    pub fn reset(&mut self, scale: f32) {
        self.corners.clear();
        self.starts.clear();
        self.scale = scale;
    }

    pub fn is_empty(&self) -> bool {
        self.corners.is_empty()
    }

    pub fn start(&mut self, corner: Vec2) {
        self.starts.push(self.corners.len());
        self.corners.push(corner);
    }

    pub fn add(&mut self, corner: Vec2) {
        self.corners.push(corner);
    }

    /// The corners of each contour. The last joins the first.
    pub fn iter(&self) -> impl Iterator<Item = &[Vec2]> {
        let ends = self.starts.iter().skip(1).copied().chain([self.corners.len()]);
        self.starts.iter().zip(ends).map(|(&start, end)| &self.corners[start..end])
    }

    pub fn transform(&mut self, transform: Affine2) {
        self.corners.iter_mut().for_each(|corner| *corner = transform.transform_point2(*corner));
    }

    /// Adds a copy of every contour, moved by `offset`.
    pub fn repeat(&mut self, offset: Vec2) {
        let (corners, contours) = (self.corners.len(), self.starts.len());
        self.corners.extend_from_within(..);
        self.corners[corners..].iter_mut().for_each(|corner| *corner += offset);
        self.starts.extend_from_within(..);
        self.starts[contours..].iter_mut().for_each(|start| *start += corners);
    }

    /// `None` unless it has some area, and a finite one.
    pub fn bounds(&self) -> Option<Rect> {
        let none = Rect { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };
        let bounds =
            self.corners.iter().fold(none, |all, &at| all.union(Rect { min: at, max: at }));
        Some(bounds).filter(|bounds| bounds.size().min_element() > 0.0 && bounds.size().is_finite())
    }

    fn point(&self, x: f32, y: f32) -> Vec2 {
        Vec2::new(x, y) * self.scale
    }

    /// Adds the curve `at`, from 0 to 1, whose second derivative is no longer than `bend`.
    fn add_curve(&mut self, bend: f32, end: Vec2, at: impl Fn(f32) -> Vec2) {
        let edges = ((bend / (8.0 * TOLERANCE)).sqrt() as u32).min(MOST_EDGES_IN_A_CURVE) + 1;
        self.corners.extend((1..edges).map(|edge| at(edge as f32 / edges as f32)));
        self.corners.push(end);
    }
}

impl PathSink for Contours {
    fn move_to(&mut self, x: f32, y: f32) {
        self.start(self.point(x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.add(self.point(x, y));
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        let Some(&from) = self.corners.last() else { return };
        let (control, to) = (self.point(cx, cy), self.point(x, y));
        let (linear, square) = (2.0 * (control - from), from - 2.0 * control + to);
        self.add_curve(2.0 * square.length(), to, |t| from + (linear + square * t) * t);
    }

    fn curve_to(&mut self, cx0: f32, cy0: f32, cx1: f32, cy1: f32, x: f32, y: f32) {
        let Some(&from) = self.corners.last() else { return };
        let (first, second, to) = (self.point(cx0, cy0), self.point(cx1, cy1), self.point(x, y));
        let (early, late) = (from - 2.0 * first + second, first - 2.0 * second + to);
        let bend = 6.0 * early.length_squared().max(late.length_squared()).sqrt();
        let (linear, square, cube) = (3.0 * (first - from), 3.0 * early, late - early);
        self.add_curve(bend, to, |t| from + (linear + (square + cube * t) * t) * t);
    }

    fn close(&mut self) {}
}
