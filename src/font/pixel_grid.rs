//! Recognises a pixel font among outline fonts: all its edges lie on one square grid.

use skrifa::{DrawMemory, GlyphId, PathSink, ScalerFont};

/// Round letters come first, so that a smooth font is known by its first glyph.
const SAMPLE: &str = "oeSg2&HA";
/// Fewer distinct edges than this could lie on a grid by chance.
const FEWEST_EDGES: usize = 4;
/// A finer grid than this is only the rounding of a smooth design.
const MOST_PIXELS_PER_EM: f32 = 48.0;

/// The side of one of the font's pixels in ems, if it is a pixel font.
pub(super) fn measure(font: &skrifa::Font) -> Option<f32> {
    let scaler = ScalerFont::force_unhinted(font.clone(), None);
    let letters = SAMPLE.chars().filter_map(|c| font.charmap().map_unicode(c));
    let mut edges = Edges::default();
    // A font without Latin letters is judged by its first glyphs.
    for glyph in letters.chain((1..font.num_glyphs()).map(GlyphId::new)).take(SAMPLE.len()) {
        scaler.outline(glyph)?.draw(DrawMemory::Scratch, &mut edges).ok()?;
        if edges.is_smooth {
            return None;
        }
        edges.end_glyph();
    }
    let em = f32::from(font.units_per_em());
    Some(edges.common_unit(em / MOST_PIXELS_PER_EM)? / em)
}

#[derive(Default)]
struct Edges {
    /// The x and the y of every corner of the glyph that is being drawn.
    corners: [Vec<f32>; 2],
    /// How far each edge of the finished glyphs is from its glyph's leftmost or lowest.
    offsets: Vec<f32>,
    is_smooth: bool,
}

impl Edges {
    fn end_glyph(&mut self) {
        for axis in &mut self.corners {
            let least = axis.iter().copied().fold(f32::INFINITY, f32::min);
            self.offsets.extend(axis.drain(..).map(|edge| edge - least));
        }
    }

    /// The largest length, down to `least`, of which every offset is nearly a multiple.
    /// Coordinates are whole font units, and a pixel need not be.
    fn common_unit(mut self, least: f32) -> Option<f32> {
        self.offsets.sort_by(f32::total_cmp);
        self.offsets.dedup();
        let longest = *self.offsets.last().filter(|_| self.offsets.len() >= FEWEST_EDGES)?;
        let units = (2..=64).map(|pixels| longest / pixels as f32);
        units.take_while(|&unit| unit >= least).find(|unit| {
            let misfit = |offset: &f32| (offset / unit - (offset / unit).round()).abs();
            self.offsets.iter().all(|offset| misfit(offset) < 0.04)
        })
    }
}

impl PathSink for Edges {
    fn move_to(&mut self, x: f32, y: f32) {
        self.corners[0].push(x);
        self.corners[1].push(y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let [xs, ys] = &self.corners;
        self.is_smooth |= xs.last() != Some(&x) && ys.last() != Some(&y);
        self.move_to(x, y);
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        // Some converters write a straight edge as a curve, with its control point on an end.
        let [xs, ys] = &self.corners;
        self.is_smooth |= (cx, cy) != (x, y) && (xs.last(), ys.last()) != (Some(&cx), Some(&cy));
        self.line_to(x, y);
    }

    fn curve_to(&mut self, _: f32, _: f32, _: f32, _: f32, _: f32, _: f32) {
        self.is_smooth = true;
    }

    fn close(&mut self) {}
}
