//! Advances for fonts that are drawn in pixels, which their tables of advances do not tell.

use super::ShapedGlyph;
use crate::font::Face;

/// Spaces `glyphs` as the strike for `size` does, and makes room for synthetic bold, which would
/// otherwise fill the one pixel between letters.
#[inline(never)]
pub(super) fn apply(face: &Face, size: f32, glyphs: &mut [ShapedGlyph]) {
    let units = |ems: f32| (ems * face.units_per_em).round() as i32;
    let boldness = face.font.pixel_size_at(size).filter(|_| face.synthetic_bold).map_or(0, units);
    let linear = face.tables.glyph_metrics();
    for glyph in glyphs {
        let linear = linear.h_advance(glyph.id.into()) as i32;
        // The shaper has hidden it, or it is a mark.
        if glyph.advance == 0 && linear != 0 {
            continue;
        }
        let own = face.font.strike_advance(glyph.id, size).map_or(linear, units);
        let added = own - linear + if own == 0 { 0 } else { boldness };
        glyph.advance = glyph.advance.saturating_add(added);
    }
}
