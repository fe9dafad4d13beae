//! The band of all points within some distance of a glyph's contours.
//!
//! A stroker's offset curves cross over themselves wherever the distance is more than a curve's
//! radius, and the loops cancel into holes. Here the band is the sum of a rectangle for each edge of
//! the flattened contour and a wedge for each corner. They all wind the same way, so nothing cancels.

use vello_cpu::kurbo::{self, BezPath, PathEl, Point, Vec2};

/// How far, in texels, a straight line may stray from the curve or the arc that it stands for.
const TOLERANCE: f64 = 0.05;

/// A path whose non-zero fill is everything within `distance` of `path`.
pub(super) fn band_around(path: &BezPath, distance: f64) -> BezPath {
    let (mut band, mut contour) = (BezPath::new(), Vec::new());
    let mut end_contour = |contour: &mut Vec<Point>| {
        contour.dedup_by(|a, b| is_same(*a, *b));
        if contour.len() > 1 && is_same(contour[0], contour[contour.len() - 1]) {
            contour.pop();
        }
        if contour.len() > 1 {
            add_one_side(contour, distance, &mut band);
            contour.reverse();
            add_one_side(contour, distance, &mut band);
        }
        contour.clear();
    };
    kurbo::flatten(path, TOLERANCE, |element| {
        if let PathEl::MoveTo(_) = element {
            end_contour(&mut contour);
        }
        contour.extend(element.end_point());
    });
    end_contour(&mut contour);
    band
}

fn is_same(a: Point, b: Point) -> bool {
    a.distance_squared(b) < 1e-12
}

/// Goes round `corners` at `distance` to one side of them.
fn add_one_side(corners: &[Point], distance: f64, band: &mut BezPath) {
    let offset = |from: Point, to: Point| (from - to).turn_90().normalize() * distance;
    let mut before = offset(corners[corners.len() - 1], corners[0]);
    band.move_to(corners[0] + before);
    for (&corner, &next) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let after = offset(corner, next);
        if before.cross(after) < 0.0 {
            // On the inside of a turn the two rectangles overlap, and each must be closed off.
            band.line_to(corner);
        } else {
            add_arc(corner, before, after, distance, band);
        }
        band.line_to(corner + after);
        band.line_to(next + after);
        before = after;
    }
    band.close_path();
}

/// The points between two radii of a circle, found by halving the angle until the chords are close.
fn add_arc(center: Point, from: Vec2, to: Vec2, radius: f64, band: &mut BezPath) {
    if radius - (from + to).length() / 2.0 > TOLERANCE {
        let middle = (from - to).turn_90().normalize() * radius;
        add_arc(center, from, middle, radius, band);
        band.line_to(center + middle);
        add_arc(center, middle, to, radius, band);
    }
}
