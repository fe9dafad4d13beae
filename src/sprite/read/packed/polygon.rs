//! Frames that are packed as polygons. Their rectangles overlap, so other sprites lie in their
//! corners, and such a frame is copied out without them.

use crate::Rect;
use crate::texture::Pixels;
use glam::Vec2;
use serde::Deserialize;

/// Triangles that cover their rectangle more often than this are no packer's work.
const MOST_OVERLAP: usize = 8;

#[derive(Deserialize)]
pub(super) struct Polygon {
    /// In texels of the page.
    #[serde(default, rename = "verticesUV")]
    corners: Vec<[f32; 2]>,
    #[serde(default)]
    triangles: Vec<[usize; 3]>,
}

impl Polygon {
    pub fn is_empty(&self) -> bool {
        self.corners.is_empty() || self.triangles.is_empty()
    }

    /// The texels of `area`, which lies in `page`, with those outside the polygon cleared.
    /// Returns `None` if they are all clear already.
    pub fn cut(&self, page: &Pixels, area: Rect) -> Result<Option<Pixels>, &'static str> {
        let (origin, size) = (area.min.as_uvec2(), area.size().as_uvec2());
        let inside = self.mask(origin.as_vec2(), size.x as usize, size.y as usize)?;
        let (mut texels, mut has_changed) = (page.part(origin, size), false);
        for (texel, is_inside) in texels.as_chunks_mut::<4>().0.iter_mut().zip(inside) {
            if !is_inside {
                has_changed |= std::mem::take(texel) != [0; 4];
            }
        }
        Ok(Pixels::from_premultiplied(size, texels).filter(|_| has_changed))
    }

    /// For each texel, row by row, whether its centre is in a triangle.
    fn mask(&self, origin: Vec2, width: usize, height: usize) -> Result<Vec<bool>, &'static str> {
        let mut inside = vec![false; width * height];
        let mut texels_left = MOST_OVERLAP * inside.len();
        for triangle in &self.triangles {
            let [Some(a), Some(b), Some(c)] = triangle.map(|index| self.corners.get(index)) else {
                return Err("has a triangle with a vertex that it does not list");
            };
            // From here on, the centres of texels are at whole numbers.
            let [a, b, c] = [a, b, c].map(|&corner| Vec2::from(corner) - origin - 0.5);
            for row in whole_numbers(a.y.min(b.y).min(c.y), a.y.max(b.y).max(c.y), height) {
                let (left, right) = crossing([a, b, c], row as f32);
                let columns = whole_numbers(left, right, width);
                let left = texels_left.checked_sub(columns.len().max(1));
                texels_left = left.ok_or("has triangles that lie over each other")?;
                inside[row * width..][columns].fill(true);
            }
        }
        Ok(inside)
    }
}

/// Where the line at `y` enters and leaves a triangle.
fn crossing([a, b, c]: [Vec2; 3], y: f32) -> (f32, f32) {
    let (mut left, mut right) = (f32::INFINITY, f32::NEG_INFINITY);
    for (start, end) in [(a, b), (b, c), (c, a)] {
        // Two triangles must find the same point on the edge that they share.
        let (top, bottom) = if start.y < end.y { (start, end) } else { (end, start) };
        if top.y < bottom.y && (top.y..=bottom.y).contains(&y) {
            let x = top.x + (bottom.x - top.x) * (y - top.y) / (bottom.y - top.y);
            (left, right) = (left.min(x), right.max(x));
        }
    }
    (left, right)
}

/// Those from `low` to `high` that are less than `limit`.
fn whole_numbers(low: f32, high: f32, limit: usize) -> std::ops::Range<usize> {
    let end = ((high.floor() + 1.0) as usize).min(limit);
    (low.ceil() as usize).min(end)..end
}
