//! Moves a glyph's contours outwards, for outlines and synthetic bold.
//!
//! A stroker's offset curves cross over themselves wherever the distance is more than a curve's
//! radius, and the loops cancel into holes. Here the new contour is the sum of three kinds of
//! shape: the old contour, a rectangle on each of its edges, and a wedge on each of its corners. Those
//! all wind the same way, so nothing cancels.

use super::contours::{Contours, TOLERANCE};
use glam::{Affine2, Vec2};

/// Corners that are closer than this many texels give their edge no direction.
const SAME: f32 = 1e-3;
/// An arc is halved at most this often, which is enough for the largest page.
const MOST_HALVINGS: u8 = 8;

/// Writes over `moved` with the rim of an ellipse with `radii` as it rolls along one side of `contours`.
/// That grows those that wind one way and shrinks the others, and `reversed` swaps the two.
pub(super) fn offset(contours: &Contours, radii: Vec2, reversed: bool, moved: &mut Contours) {
    // Stretched by this, the ellipse is a circle.
    let (distance, stretch) = (radii.x, radii.x / radii);
    moved.reset(1.0);
    let mut corners = Vec::new();
    for contour in contours.iter() {
        corners.clear();
        corners.extend(contour.iter().map(|corner| corner * stretch));
        corners.dedup_by(|a, b| a.abs_diff_eq(*b, SAME));
        while corners.len() > 1 && corners[0].abs_diff_eq(corners[corners.len() - 1], SAME) {
            corners.pop();
        }
        if reversed {
            corners.reverse();
        }
        if corners.len() > 1 {
            add_one_side(&corners, distance, moved);
        }
    }
    moved.transform(Affine2::from_scale(stretch.recip()));
}

/// Goes round `corners` at `distance` to one side of them.
fn add_one_side(corners: &[Vec2], distance: f32, moved: &mut Contours) {
    let offset = |from: Vec2, to: Vec2| (from - to).perp().normalize_or_zero() * distance;
    let mut before = offset(corners[corners.len() - 1], corners[0]);
    moved.start(corners[0] + before);
    for (&corner, &next) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let after = offset(corner, next);
        if before.perp_dot(after) < 0.0 {
            // On the inside of a turn the two rectangles overlap, and each must be closed off.
            moved.add(corner);
        } else {
            add_arc(corner, [before, after], distance, MOST_HALVINGS, moved);
        }
        moved.add(corner + after);
        moved.add(next + after);
        before = after;
    }
}

/// The points between two radii of a circle, found by halving the angle until the chords are close.
fn add_arc(center: Vec2, [from, to]: [Vec2; 2], radius: f32, halvings: u8, moved: &mut Contours) {
    if halvings > 0 && radius - (from + to).length() / 2.0 > TOLERANCE {
        let middle = (from - to).perp().normalize_or_zero() * radius;
        add_arc(center, [from, middle], radius, halvings - 1, moved);
        moved.add(center + middle);
        add_arc(center, [middle, to], radius, halvings - 1, moved);
    }
}
