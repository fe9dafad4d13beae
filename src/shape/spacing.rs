//! What changes advances after shaping: a pixel font's own spacing, letter spacing and even cells.

use super::{Plan, ShapedGlyph, whole_pixels};
use crate::analysis::FontSpan;

/// `scale` is in pixels per unit of the glyphs, whose clusters are offsets into `text`.
#[inline(always)]
pub(super) fn apply(
    plan: &Plan,
    span: &FontSpan,
    scale: f32,
    text: &str,
    glyphs: &mut [ShapedGlyph],
) {
    if plan.face.has_pixel_advances {
        whole_pixels::apply(&plan.face, span.size, glyphs);
    }
    if span.is_spaced() {
        space_out(plan, span, scale, text, glyphs);
    }
}

fn space_out(plan: &Plan, span: &FontSpan, scale: f32, text: &str, glyphs: &mut [ShapedGlyph]) {
    let units = |pixels: f32| (pixels / scale).round().clamp(-1e8, 1e8) as i32;
    let is_cursive = plan.key.script.is_cursive();
    for cluster in glyphs.chunk_by_mut(|a, b| a.cluster == b.cluster) {
        let own = cluster.iter().fold(0i32, |width, glyph| width.saturating_add(glyph.advance));
        // A gap would pull joined letters apart, and an invisible character has no cell.
        if own == 0 || (is_cursive && !text[cluster[0].offset()..].starts_with(char::is_whitespace))
        {
            continue;
        }
        let padding = span.cell_width.map_or(0, |cell| units(cell).saturating_sub(own));
        let padding = if span.cells_grow { padding.max(0) } else { padding };
        cluster
            .iter_mut()
            .for_each(|glyph| glyph.x_offset = glyph.x_offset.saturating_add(padding / 2));
        // On the rightmost glyph it moves none of the cluster's others.
        let rightmost = &mut cluster[if plan.key.right_to_left { 0 } else { cluster.len() - 1 }];
        let added = padding.saturating_add(units(span.letter_spacing)).max(own.saturating_neg());
        rightmost.advance = rightmost.advance.saturating_add(added);
    }
}
